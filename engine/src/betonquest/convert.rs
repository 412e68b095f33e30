//! The conversion table.

use super::{Rule, Settings, Value};

/// A value as a number and as a boolean, each with the rule to report if it is ever used as one.
///
/// Converting at once means that no string is parsed twice. Reporting later means that a narrow rule is met only by
/// a case whose answer depends on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Views {
    pub number: f64,
    pub boolean: bool,
    pub number_rule: Rule,
    pub boolean_rule: Rule,
}

impl Views {
    #[inline]
    pub fn of(value: &Value, settings: &Settings) -> Self {
        match value {
            Value::Boolean(boolean) => Self::of_boolean(*boolean),
            Value::Integer(integer) => Self::of_number(*integer as f64),
            Value::Double(double) => Self::of_number(*double),
            Value::Numeral(text) => Self::of_digits(text, Self::of_number(parse(text)), settings),
            Value::Text(text) => Self::of_text(text, settings),
        }
    }

    #[inline]
    pub fn of_boolean(boolean: bool) -> Self {
        Self { number: boolean.into(), boolean, number_rule: Rule::BooleanToNumber, boolean_rule: Rule::Unconverted }
    }

    #[inline]
    pub fn of_number(number: f64) -> Self {
        Self { number, boolean: number > 0.0, number_rule: Rule::Unconverted, boolean_rule: Rule::NumberToBoolean }
    }

    fn of_text(text: &str, settings: &Settings) -> Self {
        let spelling = |number| Self::of_number(number).under(Rule::StringToNumber, Rule::StringToBoolean);
        if is_decimal(text) {
            return Self::of_digits(text, spelling(parse(text)), settings);
        }
        if text == "true" {
            return Self { boolean: true, ..spelling(f64::NAN) };
        }
        if text.eq_ignore_ascii_case("true") {
            return Self { boolean_rule: Rule::TrueCase, ..spelling(f64::NAN) };
        }
        let loose = parse(text.trim());
        if loose.is_nan() {
            return spelling(f64::NAN);
        }
        let number = match settings.chosen(Rule::LooseNumber) {
            0 => f64::NAN,
            1 => parse(text),
            _ => loose,
        };
        Self::of_number(number).under(Rule::LooseNumber, Rule::LooseNumber)
    }

    /// Digits with no point are an integer to the Java engine, which shows at the ends of the range and at zero.
    #[inline]
    fn of_digits(text: &str, views: Self, settings: &Settings) -> Self {
        let is_whole = || !text.contains(['.', 'e', 'E']);
        if views.number.abs() >= INTEGER_END && is_whole() && text.parse::<i64>().is_err() {
            views.under(Rule::LongDigits, Rule::LongDigits)
        } else if is_negative_zero(views.number) && is_whole() {
            let number = if settings.chosen(Rule::IntegerZero) == 0 { 0.0 } else { -0.0 };
            Self { number, number_rule: Rule::IntegerZero, ..views }
        } else {
            views
        }
    }

    fn under(self, number_rule: Rule, boolean_rule: Rule) -> Self {
        Self { number_rule, boolean_rule, ..self }
    }
}

/// 2^63. The greatest 64-bit integer is one less, but as a double it is this.
pub(super) const INTEGER_END: f64 = i64::MAX as f64;

pub(super) fn is_negative_zero(number: f64) -> bool {
    number == 0.0 && number.is_sign_negative()
}

fn parse(text: &str) -> f64 {
    text.parse().unwrap_or(f64::NAN)
}

/// Whether the text is digits, perhaps with a minus sign, and perhaps with a point between two of them.
fn is_decimal(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let mut parts = unsigned.splitn(2, |&byte| byte == b'.');
    parts.all(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}
