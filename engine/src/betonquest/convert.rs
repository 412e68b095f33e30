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
    #[inline(always)]
    pub fn of(value: &Value, settings: &Settings) -> Self {
        match value {
            Value::Boolean(boolean) => Self::of_boolean(*boolean),
            Value::Integer(integer) => Self::of_number(*integer as f64),
            Value::Double(double) => Self::of_number(*double),
            Value::Numeral(text) => {
                let number = decimal(text).unwrap_or_else(|| parse(text));
                Self::of_digits(text, Self::of_number(number), settings)
            }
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
        if let Some(number) = decimal(text) {
            return Self::of_digits(text, spelling(number), settings);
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
    #[inline(always)]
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

/// The number, if the text is digits, perhaps with a minus sign, and perhaps with a point between two of them.
#[inline]
fn decimal(text: &str) -> Option<f64> {
    const POWERS_OF_TEN: [f64; 15] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let is_negative = text.starts_with('-');
    let unsigned = &text.as_bytes()[usize::from(is_negative)..];
    let (mut digits, mut places) = (0_i64, 0);
    for (position, byte) in unsigned.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits.wrapping_mul(10).wrapping_add((byte - b'0').into()),
            b'.' if places == 0 && position > 0 && position + 1 < unsigned.len() => {
                places = unsigned.len() - position - 1
            }
            _ => return None,
        }
    }
    match unsigned.len() {
        0 => None,
        // Both sides are exact, so the quotient is correctly rounded.
        1..=15 => Some(digits as f64 / POWERS_OF_TEN[places] * if is_negative { -1.0 } else { 1.0 }),
        _ => Some(parse(text)),
    }
}
