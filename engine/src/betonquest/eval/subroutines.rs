//! Calls a subroutine. Those that take any number of arguments are in `lists`.

use super::Evaluator;
use super::operand::Operand;
use crate::betonquest::error::{Fault, Outcome};
use crate::betonquest::{Engine, ErrorKind, Observer, Rule, Subroutine};
use std::cmp::Ordering;

impl<'a, O: Observer> Evaluator<'a, '_, '_, O> {
    /// Replaces `count` arguments on the stack with the subroutine's result.
    pub(super) fn subroutine(&mut self, subroutine: Subroutine, count: usize) -> Outcome<()> {
        let base = self.stack.len() - count;
        match subroutine.arity() {
            Some(arity) => {
                self.drop_surplus(count, arity)?;
                for _ in count..arity {
                    self.missing_argument()?;
                }
            }
            None if count > 0 => {}
            None if self.engine.reading(Rule::EmptyCall) == 1 => self.stack.push(Operand::integer(0)),
            None => return Err(Fault::new(ErrorKind::ArgumentCount, Rule::EmptyCall)),
        }
        // Each subroutine uses all of its arguments as numbers.
        self.stack[base..].iter().for_each(|argument| self.engine.apply(argument.views.number_rule));
        self.engine.apply(subroutine.rule());
        let result = self.compute(subroutine, base)?;
        self.give(self.stack.len() - base, result)
    }

    #[inline]
    fn compute(&mut self, subroutine: Subroutine, base: usize) -> Outcome<Operand<'a>> {
        let (engine, arguments) = (&mut *self.engine, &self.stack[base..]);
        let x = arguments[0].views.number;
        let double = match subroutine {
            Subroutine::Abs => return Ok(engine.abs(&arguments[0])),
            Subroutine::Ceil => return engine.rounded(x.ceil()),
            Subroutine::Floor => return engine.rounded(x.floor()),
            Subroutine::Round => return engine.round(x),
            Subroutine::Clamp => return Ok(engine.clamp(&arguments[0], &arguments[1], &arguments[2])),
            Subroutine::Max => return Ok(engine.extreme(arguments, Ordering::Greater)),
            Subroutine::Min => return Ok(engine.extreme(arguments, Ordering::Less)),
            Subroutine::Sum => return Ok(engine.sum(arguments)),
            Subroutine::Avg => engine.average(arguments),
            Subroutine::Sqrt => engine.undefined_if(Rule::Domain, x < 0.0, x.sqrt())?,
            Subroutine::Exp => self.last_bit(Rule::ExpLastBit, x.exp(), || x == 0.0),
            Subroutine::Cos => self.of_angle(Rule::CosLastBit, x, x.cos())?,
            Subroutine::Sin => self.of_angle(Rule::SinLastBit, x, x.sin())?,
            Subroutine::Tan => self.of_angle(Rule::TanLastBit, x, x.tan())?,
            Subroutine::Log => self.log(x, arguments[1].views.number)?,
        };
        Ok(Operand::double(double))
    }

    fn of_angle(&mut self, last_bit: Rule, angle: f64, result: f64) -> Outcome<f64> {
        let result = self.engine.undefined_if(Rule::Domain, angle.is_infinite(), result)?;
        Ok(self.last_bit(last_bit, result, || angle == 0.0))
    }

    fn log(&mut self, base: f64, value: f64) -> Outcome<f64> {
        let (of_value, of_base) = (value.ln(), base.ln());
        let quotient = of_value / of_base;
        // No error in the two logarithms shows in such a quotient.
        let is_exact = base == value || quotient == 0.0 || !quotient.is_finite();
        let quotient = self.last_bit(Rule::LogValueLastBit, of_value, || is_exact)
            / self.last_bit(Rule::LogBaseLastBit, of_base, || is_exact);
        let quotient = self.last_bit(Rule::LogLastBit, quotient, || is_exact);
        self.engine.undefined_if(Rule::Domain, base <= 0.0 || base == 1.0 || value <= 0.0, quotient)
    }
}

impl<O: Observer> Engine<'_, O> {
    fn abs(&mut self, operand: &Operand) -> Operand<'static> {
        let integer = operand.as_integer().filter(|_| !operand.is_boolean());
        self.apply_if(Rule::AbsOfLeast, || integer == Some(i64::MIN));
        integer.and_then(i64::checked_abs).map_or(Operand::double(operand.views.number.abs()), Operand::integer)
    }

    fn round(&mut self, number: f64) -> Outcome<Operand<'static>> {
        let away = number.round();
        let is_tie = (away - number).abs() == 0.5;
        let nearest = match self.reading_if(Rule::RoundTie, || is_tie) {
            0 if is_tie => number.ceil(),
            2 => number.round_ties_even(),
            _ => away,
        };
        self.rounded(nearest)
    }

    fn rounded(&mut self, whole: f64) -> Outcome<Operand<'static>> {
        if whole.is_finite() {
            return Ok(self.whole(whole, Rule::HugeRounding));
        }
        let rule = if whole.is_nan() { Rule::RoundNan } else { Rule::RoundInfinity };
        match self.reading(rule) {
            0 => Ok(Operand::integer(whole as i64)),
            1 => Ok(Operand::double(whole)),
            _ => Err(Fault::refused(rule)),
        }
    }

    fn clamp(&mut self, value: &Operand, min: &Operand, max: &Operand) -> Operand<'static> {
        self.apply_if(Rule::ClampReversed, || min.views.number > max.views.number);
        let chosen = match (value.views.number < min.views.number, value.views.number > max.views.number) {
            (true, true) if self.reading(Rule::ClampBeyondBoth) == 1 => max,
            (true, _) => min,
            (false, true) => max,
            (false, false) => value,
        };
        chosen.numeric()
    }
}
