//! Arithmetic, and the other operators on values that are already evaluated.

use crate::ocf::error::{Fault, Outcome};
use crate::ocf::limits::MAX_VALUE_SIZE;
use crate::ocf::value::Room;
use crate::ocf::{Code, Engine, Observer, Operator, Rule, Value};

impl<O: Observer> Engine<'_, O> {
    #[inline]
    pub(super) fn negate(&mut self, operand: Value) -> Outcome<Value> {
        self.apply(Rule::Negate);
        match operand {
            Value::Int(value) => Ok(Value::Int(-value)),
            Value::Decimal(value) => Ok(Value::Decimal(self.round(-value, Rule::SixPlacesResult))),
            Value::Dice(dice) => {
                self.apply(Rule::DiceSum);
                Ok(Value::Dice(dice.negated()))
            }
            _ => Err(Fault::mismatch(Rule::Negate)),
        }
    }

    /// Any operator but `&&` and `||`.
    #[inline(always)]
    pub(super) fn binary(&mut self, op: Operator, left: &Value, right: &Value) -> Outcome<Value> {
        self.apply(op.rule());
        let truth = match op {
            Operator::Less => self.order(left, right)?.is_lt(),
            Operator::LessOrEqual => self.order(left, right)?.is_le(),
            Operator::Greater => self.order(left, right)?.is_gt(),
            Operator::GreaterOrEqual => self.order(left, right)?.is_ge(),
            Operator::Equal | Operator::NotEqual => self.compare(left, right)? == (op == Operator::Equal),
            Operator::In => match right {
                Value::List(items) => self.position(items, left)?.is_some(),
                _ => return Err(Fault::mismatch(Rule::Membership)),
            },
            _ => {
                return match (left, right) {
                    (&Value::Int(a), &Value::Int(b)) if op != Operator::Divide => self.ints(op, a, b).map(Value::Int),
                    _ => match left.as_number().zip(right.as_number()) {
                        Some((a, b)) => self.decimals(op, a, b, Rule::SixPlacesResult).map(Value::Decimal),
                        None => self.collections(op, left.clone(), right.clone()),
                    },
                };
            }
        };
        Ok(Value::Bool(truth))
    }

    #[inline]
    fn ints(&mut self, op: Operator, a: i64, b: i64) -> Outcome<i64> {
        let exact = match op {
            Operator::Add => i128::from(a + b),
            Operator::Subtract => i128::from(a - b),
            Operator::Multiply => i128::from(a) * i128::from(b),
            _ => {
                self.guard(Rule::DivisionByZero, Code::DivisionByZero, b != 0)?;
                self.apply_if(Rule::RemainderSign, || a < 0 || b < 0);
                return Ok(a % b);
            }
        };
        self.int(exact, Rule::IntOverflow)
    }

    /// Arithmetic with a decimal result, rounded at the place that `site` names.
    pub(super) fn decimals(&mut self, op: Operator, a: f64, b: f64, site: Rule) -> Outcome<f64> {
        let value = match op {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide => self.guard(Rule::DivisionByZero, Code::DivisionByZero, b != 0.0).map(|()| a / b)?,
            _ => return Err(Fault::mismatch(op.rule())),
        };
        self.guard(Rule::DecimalOverflow, Code::Overflow, value.is_finite())?;
        Ok(self.round_exactly(value, site, (a, b), |a, b| match op {
            Operator::Add => Some(a + b),
            Operator::Subtract => Some(a - b),
            Operator::Multiply => (a * b % 1_000_000 == 0).then_some(a * b / 1_000_000),
            _ => None,
        }))
    }

    /// Arithmetic on strings, lists and dice.
    #[inline(never)]
    fn collections(&mut self, op: Operator, left: Value, right: Value) -> Outcome<Value> {
        match (op, left, right) {
            (Operator::Add, Value::String(mut text), Value::String(more)) => {
                self.apply(Rule::JoinStrings);
                if text.len() + more.len() > MAX_VALUE_SIZE {
                    return Err(self.too_large());
                }
                text.push_str(&more);
                Ok(Value::String(text))
            }
            (Operator::Add, Value::List(mut items), Value::List(more)) => {
                self.apply(Rule::JoinLists);
                let mut room = Room::new();
                items.iter().chain(&more).try_for_each(|item| self.admit(&mut room, item))?;
                items.extend_from_slice(&more);
                Ok(Value::List(items))
            }
            (Operator::Multiply, Value::Dice(dice), Value::Int(factor))
            | (Operator::Multiply, Value::Int(factor), Value::Dice(dice)) => {
                self.scale_dice(dice, factor).map(Value::Dice)
            }
            (Operator::Add | Operator::Subtract, left, right) => {
                let (left, right) = left.into_dice().zip(right.into_dice()).ok_or(Fault::mismatch(op.rule()))?;
                self.add_dice(left, if op == Operator::Add { right } else { right.negated() }).map(Value::Dice)
            }
            _ => Err(Fault::mismatch(op.rule())),
        }
    }

    #[inline]
    pub(super) fn admit(&mut self, room: &mut Room, element: &Value) -> Outcome<()> {
        if room.admit(element) { Ok(()) } else { Err(self.too_large()) }
    }
}
