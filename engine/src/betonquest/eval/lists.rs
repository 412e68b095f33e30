//! The subroutines that take any number of arguments. Each is given at least one.

use super::operand::Operand;
use crate::betonquest::{Engine, Observer, Rule};
use std::cmp::Ordering;

/// The Java engine takes a longer list of arguments in an order of its own.
const MOST_IN_ORDER: usize = 12;

impl<O: Observer> Engine<'_, O> {
    /// The argument that lies furthest to one side.
    pub(super) fn extreme(&mut self, arguments: &[Operand], side: Ordering) -> Operand<'static> {
        let is_nan = |argument: &Operand| argument.views.number.is_nan();
        let Some(mut best) = furthest(arguments, side) else { return Operand::double(f64::NAN) };
        if let Some(last_nan) = arguments.iter().rposition(is_nan) {
            let after = furthest(&arguments[last_nan + 1..], side);
            let gives_nan = match self.reading(Rule::ExtremeOfNan) {
                0 => after.is_none(),
                1 => true,
                2 => false,
                _ => is_nan(&arguments[0]),
            };
            // An engine that starts afresh at a NaN is right only if the extreme comes again.
            let again = after.filter(|after| after.views.number == best.views.number);
            let is_lost = after.is_some() && again.is_none();
            self.apply_if(Rule::ExtremeBeforeNan, || is_lost || arguments.len() > MOST_IN_ORDER);
            if gives_nan {
                return Operand::double(f64::NAN);
            }
            best = again.unwrap_or(best);
        }
        let number = best.views.number;
        let is_twin = |other: &Operand| other.views.number.to_bits() == (-number).to_bits();
        match self.reading_if(Rule::ExtremeOfZeros, || number == 0.0 && arguments.iter().any(is_twin)) {
            0 => best.numeric(),
            _ => Operand::double(-number),
        }
    }

    pub(super) fn sum(&mut self, arguments: &[Operand]) -> Operand<'static> {
        let total = self.total(arguments);
        let is_integer = arguments.iter().all(|argument| argument.as_integer().is_some());
        if is_integer { self.whole(total, Rule::HugeSum) } else { Operand::double(total) }
    }

    pub(super) fn average(&mut self, arguments: &[Operand]) -> f64 {
        let (total, count) = (self.total(arguments), arguments.len() as f64);
        match self.reading_if(Rule::AverageOverflow, || total.is_infinite() && numbers(arguments).all(f64::is_finite)) {
            0 => total / count,
            _ => numbers(arguments).map(|number| number / count).sum(),
        }
    }

    /// Adds as Java's `DoubleStream.sum` does.
    fn total(&mut self, arguments: &[Operand]) -> f64 {
        self.apply_if(Rule::ArgumentOrder, || arguments.len() > MOST_IN_ORDER && !adds_in_any_order(arguments));
        let (mut plain, mut sum, mut excess) = (-0.0_f64, 0.0_f64, 0.0);
        for number in numbers(arguments) {
            let corrected = number - excess;
            let next = sum + corrected;
            (plain, sum, excess) = (plain + number, next, (next - sum) - corrected);
        }
        // An infinity makes the compensation NaN.
        let compensated = if (sum - excess).is_nan() && plain.is_infinite() { plain } else { sum - excess };
        let differs = || compensated.to_bits() != plain.to_bits() && !plain.is_nan();
        if self.reading_if(Rule::Summation, differs) == 0 { compensated } else { plain }
    }
}

fn numbers(arguments: &[Operand]) -> impl Iterator<Item = f64> {
    arguments.iter().map(|argument| argument.views.number)
}

/// The earliest of the numbers that lie furthest to one side, leaving NaN out.
fn furthest<'o, 'a>(arguments: &'o [Operand<'a>], side: Ordering) -> Option<&'o Operand<'a>> {
    let numbers = arguments.iter().filter(|argument| !argument.views.number.is_nan());
    numbers
        .reduce(|best, next| if next.views.number.partial_cmp(&best.views.number) == Some(side) { next } else { best })
}

/// Whether no order of adding can round: there is a NaN, or all are multiples of 1/1024 with a small enough total.
fn adds_in_any_order(arguments: &[Operand]) -> bool {
    let units = || numbers(arguments).map(|number| number.abs() * 1024.0);
    units().any(f64::is_nan) || units().all(|units| units.fract() == 0.0) && units().sum::<f64>() < (1_u64 << 53) as f64
}
