//! Arithmetic agrees with an oracle that rounds in big integers.

use super::super::{Answer, Case, Ocf, Operation};
use super::breach;
use crate::fuzz::Tested;
use crossroll_engine::Data;
use crossroll_engine::ocf::limits::MAX_INT;
use crossroll_engine::ocf::{Code, Expression, Formula, Rule, Value};
use num_bigint::BigInt;
use num_traits::{Float, FromPrimitive, ToPrimitive};

/// Below this, doubles are so dense that sums of six-place decimals must be exact.
const DENSE: f64 = (1u64 << 31) as f64;

#[derive(Clone, Copy)]
struct Number {
    value: f64,
    is_int: bool,
}

/// An error of `None` means that the formula is not plain arithmetic.
type Computed = Result<Number, Option<Code>>;

pub fn test(case: &Case) -> Tested<Ocf> {
    let (Operation::Evaluate, Ok(formula)) = (case.operation, Formula::parse(&case.text)) else { return Ok(()) };
    let expected = match compute(formula.expression(), case) {
        Ok(Number { value, is_int: true }) => Ok(Value::Int(value as i64)),
        Ok(Number { value, .. }) => Ok(Value::Decimal(value)),
        Err(Some(code)) => Err(code),
        Err(None) => return Ok(()),
    };
    let actual = formula.evaluate(case.engine_context()).map_err(|error| error.code);
    let rule = match actual {
        _ if actual != expected => Rule::SixPlacesResult,
        Ok(Value::Decimal(zero)) if zero == 0.0 && zero.is_sign_negative() => Rule::NoNegativeZero,
        _ => return Ok(()),
    };
    let why = format!("it gives {actual:?}, and exact arithmetic {expected:?}");
    breach(rule, why, expected.map_or_else(Answer::failure, |value| Answer::of_value(&value)))
}

/// The whole number of millionths nearest to a double's exact value, ties away from zero.
fn millionths(value: f64) -> BigInt {
    let (significand, exponent, sign) = value.integer_decode();
    let doubled = BigInt::from(significand) * 2_000_000u32;
    let doubled = if exponent < 0 { doubled >> exponent.unsigned_abs() } else { doubled << exponent };
    ((doubled + 1u8) >> 1u8) * sign
}

fn of_millionths(millionths: &BigInt) -> Computed {
    // The standard library reads a decimal as the double nearest to it.
    Ok(Number { value: format!("{millionths}e-6").parse().map_err(|_| None)?, is_int: false })
}

fn decimal(value: f64) -> Computed {
    if value.is_finite() { of_millionths(&millionths(value)) } else { Err(Some(Code::Overflow)) }
}

fn int(value: Option<BigInt>) -> Computed {
    let value = value.and_then(|value| value.to_i64()).filter(|value| (-MAX_INT..=MAX_INT).contains(value));
    value.map(|value| Number { value: value as f64, is_int: true }).ok_or(Some(Code::Overflow))
}

fn of_kind(value: f64, is_int: bool) -> Computed {
    if is_int { int(BigInt::from_f64(value)) } else { decimal(value) }
}

/// It takes the shape of the tree from the parser, and every number from the text.
fn compute(expression: Expression, case: &Case) -> Computed {
    let text = &case.text[expression.range()];
    let operands = || expression.children().map(|child| compute(child, case)).collect::<Result<Vec<_>, _>>();
    let given = |path: &[&str]| match path[1..].iter().try_fold(case.context().get(path[0])?, |at, key| at.get(key))? {
        Data::Number(value) => Some(*value),
        _ => None,
    };
    let declared = |id| case.context().get("fields")?.get(id)?.get("type")?.as_str();
    match (expression.kind(), text.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default()) {
        (kind @ ("int" | "decimal"), _) => of_kind(text.parse().map_err(|_| None)?, kind == "int"),
        ("name", _) if text == "w" && declared("w") == Some("decimal") => {
            decimal(given(&["fields", "w", "value"]).ok_or(None)?)
        }
        ("name", _) if text == "item.w" => {
            given(&["roots", "item", "w"]).ok_or(None).and_then(|value| of_kind(value, value.fract() == 0.0))
        }
        ("unary", _) if text.starts_with('-') => operands().and_then(|only| of_kind(-only[0].value, only[0].is_int)),
        ("binary", _) => {
            let ends: Vec<_> = expression.children().map(Expression::range).collect();
            let between = case.text.get(ends[0].end..ends[1].start).ok_or(None)?;
            let operator = between.matches(['+', '-', '*', '/']).next().ok_or(None)?;
            operands().and_then(|sides| binary(operator, sides[0], sides[1]))
        }
        ("call", name @ ("min" | "max")) if expression.children().count() > 0 => {
            let operands = operands()?;
            let best =
                operands.iter().map(|operand| operand.value).reduce(if name == "min" { f64::min } else { f64::max });
            of_kind(best.ok_or(None)?, operands.iter().all(|operand| operand.is_int))
        }
        ("call", name) if expression.children().count() == 1 => {
            let functions = [
                ("abs", f64::abs as fn(f64) -> f64),
                ("floor", f64::floor),
                ("ceil", f64::ceil),
                ("round", f64::round),
                ("trunc", f64::trunc),
            ];
            let (_, function) = functions.into_iter().find(|(known, _)| *known == name).ok_or(None)?;
            operands().and_then(|only| of_kind(function(only[0].value), only[0].is_int || name != "abs"))
        }
        _ => Err(None),
    }
}

fn binary(operator: &str, left: Number, right: Number) -> Computed {
    let (a, b) = (left.value, if operator == "-" { -right.value } else { right.value });
    let ints = (left.is_int && right.is_int).then(|| (BigInt::from(a as i64), BigInt::from(b as i64)));
    match (operator, ints) {
        ("/", _) if b == 0.0 => Err(Some(Code::DivisionByZero)),
        ("/", _) => decimal(a / b),
        ("*", Some((a, b))) => int(Some(a * b)),
        ("*", None) => decimal(a * b),
        (_, Some((a, b))) => int(Some(a + b)),
        _ if a.abs() + b.abs() < DENSE => of_millionths(&(millionths(a) + millionths(b))),
        _ => decimal(a + b),
    }
}
