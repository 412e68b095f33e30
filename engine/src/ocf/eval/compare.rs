//! Equality, order and searching.

use crate::ocf::error::{Fault, Outcome};
use crate::ocf::{Engine, Observer, Rule, Value};
use std::cmp::Ordering;

impl<O: Observer> Engine<'_, O> {
    #[inline]
    pub(super) fn order(&mut self, left: &Value, right: &Value) -> Outcome<Ordering> {
        if let (Value::String(a), Value::String(b)) = (left, right) {
            // UTF-8 bytes sort as their code points do.
            let order = a.cmp(b);
            self.apply(Rule::StringOrder);
            self.apply_if(Rule::AstralOrder, || a.encode_utf16().cmp(b.encode_utf16()) != order);
            return Ok(order);
        }
        self.observe_closeness(left, right);
        let numbers = left.as_number().zip(right.as_number());
        numbers.and_then(|(a, b)| a.partial_cmp(&b)).ok_or(Fault::mismatch(Rule::Order))
    }

    #[inline]
    fn observe_closeness(&mut self, left: &Value, right: &Value) {
        let are_close = |(a, b): (f64, f64)| a != b && (a - b).abs() < 1.5e-6 * a.abs().max(1.0);
        self.apply_if(Rule::CloseNumbers, || left.as_number().zip(right.as_number()).is_some_and(are_close));
    }

    /// `==`.
    #[inline]
    pub(super) fn compare(&mut self, left: &Value, right: &Value) -> Outcome<bool> {
        match self.reading_if(Rule::DiceInList, || left.holds_dice() || right.holds_dice()) {
            1 => Err(Fault::mismatch(Rule::DiceCompared)),
            _ => self.equal(left, right),
        }
    }

    #[inline]
    fn equal(&mut self, left: &Value, right: &Value) -> Outcome<bool> {
        self.observe_closeness(left, right);
        let (rule, equal) = match (left, right) {
            (Value::Int(a), Value::Int(b)) => return Ok(a == b),
            (Value::Decimal(a), Value::Decimal(b)) => return Ok(a == b),
            (Value::Bool(a), Value::Bool(b)) => return Ok(a == b),
            (Value::Null, Value::Null) => return Ok(true),
            (Value::String(a), Value::String(b)) => (Rule::EqualStrings, a == b),
            (&Value::Int(a), &Value::Decimal(b)) | (&Value::Decimal(b), &Value::Int(a)) => {
                (Rule::EqualNumbers, a as f64 == b)
            }
            (Value::Dice(_), _) | (_, Value::Dice(_)) => return Err(Fault::mismatch(Rule::DiceCompared)),
            (Value::List(a), Value::List(b)) => return self.equal_lists(a, b),
            (Value::Object(a), Value::Object(b)) => (Rule::EqualObjects, a == b),
            _ => (Rule::EqualKinds, false),
        };
        self.apply(rule);
        Ok(equal)
    }

    #[inline(never)]
    fn equal_lists(&mut self, left: &[Value], right: &[Value]) -> Outcome<bool> {
        self.apply(Rule::EqualLists);
        if left.len() != right.len() {
            return Ok(false);
        }
        for (a, b) in left.iter().zip(right) {
            if !self.equal(a, b)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first position of an element equal to `value`.
    pub(super) fn position(&mut self, items: &[Value], value: &Value) -> Outcome<Option<usize>> {
        self.search(items, value, true).map(|(first, _)| first)
    }

    /// The first position of an element equal to `value`, and how many were found before stopping.
    pub(super) fn search(
        &mut self,
        items: &[Value],
        value: &Value,
        stop_early: bool,
    ) -> Outcome<(Option<usize>, usize)> {
        let reading = self.reading_if(Rule::DiceInList, || value.holds_dice() || items.iter().any(Value::holds_dice));
        if reading == 1 || (reading == 2 && matches!(value, Value::Dice(_))) {
            return Err(Fault::mismatch(Rule::DiceCompared));
        }
        let (mut first, mut found) = (None, 0);
        for (position, item) in items.iter().enumerate() {
            if self.equal(item, value)? {
                (first, found) = (first.or(Some(position)), found + 1);
                if stop_early && reading != 3 {
                    break;
                }
            }
        }
        Ok((first, found))
    }
}
