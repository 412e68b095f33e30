//! The unary and binary operators.

use super::Evaluator;
use super::last_bit::is_exact_power;
use super::operand::Operand;
use crate::betonquest::error::{Fault, Outcome};
use crate::betonquest::{Engine, Observer, Operator, Rule};
use std::cmp::Ordering;

impl<O: Observer> Evaluator<'_, '_, '_, O> {
    #[inline(always)]
    pub(super) fn binary(&mut self, operator: Operator) -> Outcome<()> {
        let (engine, [.., left, right]) = (&mut *self.engine, &self.stack[..]) else {
            unreachable!("each node follows its operands")
        };
        engine.apply(operator.rule());
        if let Operator::And | Operator::Or = operator {
            let decisive = operator == Operator::Or;
            let truth = if engine.truth(left) == decisive { decisive } else { engine.truth(right) };
            return self.give(2, Operand::boolean(truth));
        }
        let (a, b) = (engine.number(left), engine.number(right));
        let double = match operator {
            // Computing all three is quicker than a branch that cannot be predicted.
            Operator::Add | Operator::Subtract | Operator::Multiply => {
                [a + b, a - b, a * b][operator as usize - Operator::Add as usize]
            }
            Operator::Divide => engine.undefined_if(Rule::ZeroDivisor, b == 0.0, a / b)?,
            Operator::Remainder => engine.remainder(a, b)?,
            Operator::Power => self.power(a, b),
            comparison => {
                let order = engine.order(comparison, left, right);
                return self.give(2, Operand::boolean(holds(comparison, order)));
            }
        };
        self.give(2, Operand::double(double))
    }

    fn power(&mut self, base: f64, exponent: f64) -> f64 {
        let power = base.powf(exponent);
        // Here Java's `Math.pow` parts from C's.
        if power == 1.0 && !exponent.is_finite() {
            return if self.engine.reading(Rule::PowerOfOne) == 0 { f64::NAN } else { power };
        }
        if self.engine.reading_if(Rule::ZerothPower, || exponent == 0.0 && (base == 0.0 || !base.is_finite())) == 1 {
            return f64::NAN;
        }
        self.last_bit(Rule::PowerLastBit, power, || is_exact_power(base, exponent))
    }
}

impl<O: Observer> Engine<'_, O> {
    #[inline]
    pub(super) fn not(&mut self, operand: &Operand) -> Operand<'static> {
        self.apply(Rule::Not);
        Operand::boolean(!self.truth(operand))
    }

    #[inline]
    pub(super) fn negate(&mut self, operand: &Operand) -> Operand<'static> {
        self.apply(Rule::Negate);
        let number = -self.number(operand);
        let mut negated = match operand.as_integer() {
            Some(0) if self.reading(Rule::IntegerZero) == 1 => Operand::double(number),
            Some(i64::MIN) => {
                self.apply(Rule::NegateLeast);
                Operand::double(number)
            }
            Some(integer) => Operand::integer(-integer),
            None => Operand::double(number),
        };
        // The tempting mistake is to invert the operand's truth, which may itself be mistaken.
        let is_doubtful = operand.views.boolean_rule == Rule::NegatedTruth;
        if O::ACTIVE && (is_doubtful || negated.views.boolean == operand.views.boolean) {
            negated.views.boolean_rule = Rule::NegatedTruth;
        }
        negated
    }

    /// What an open rule makes of the result that IEEE 754 gives where mathematics has none.
    #[inline]
    pub(super) fn undefined_if(&mut self, rule: Rule, is_undefined: bool, result: f64) -> Outcome<f64> {
        match self.reading_if(rule, || is_undefined) {
            0 => Ok(result),
            1 => Ok(f64::NAN),
            _ => Err(Fault::refused(rule)),
        }
    }

    fn remainder(&mut self, dividend: f64, divisor: f64) -> Outcome<f64> {
        let rest = self.undefined_if(Rule::ZeroDivisor, divisor == 0.0, dividend % divisor)?;
        let has_sign = || !rest.is_nan() && (dividend.is_sign_negative() || divisor < 0.0);
        Ok(match self.reading_if(Rule::RemainderSign, has_sign) {
            0 => rest,
            1 if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) => rest + divisor,
            1 => rest.copysign(divisor),
            _ => dividend.rem_euclid(divisor).abs(),
        })
    }

    #[inline]
    fn order(&mut self, comparison: Operator, left: &Operand, right: &Operand) -> Option<Ordering> {
        let (a, b) = (left.views.number, right.views.number);
        let order = a.partial_cmp(&b);
        let is_equality = || comparison.rule() == Rule::Equality;
        let both_strings = || left.is_string() && right.is_string();
        let as_text = match self.reading_if(Rule::CompareStrings, || left.is_string() || right.is_string()) {
            0 => false,
            1 => is_equality() && order.is_none(),
            2 => is_equality() && both_strings(),
            _ => both_strings(),
        };
        if as_text {
            Some(text_order(left, right))
        } else if self.reading_if(Rule::CompareNan, || order.is_none()) == 1 {
            Some(a.is_nan().cmp(&b.is_nan()))
        } else {
            order
        }
    }
}

#[cold]
fn text_order(left: &Operand, right: &Operand) -> Ordering {
    left.value().to_string().cmp(&right.value().to_string())
}

#[inline]
fn holds(comparison: Operator, order: Option<Ordering>) -> bool {
    // A table is quicker than a branch that cannot be predicted.
    let [less, equal, greater, unordered] = match comparison {
        Operator::Less => [true, false, false, false],
        Operator::Greater => [false, false, true, false],
        Operator::LessOrEqual => [true, true, false, false],
        Operator::GreaterOrEqual => [false, true, true, false],
        Operator::Equal => [false, true, false, false],
        _ => [true, false, true, true],
    };
    [less, equal, greater, unordered][order.map_or(3, |order| (order as isize + 1) as usize)]
}
