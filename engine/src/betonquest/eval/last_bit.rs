//! The last bit of a library function's result, in which sound engines may differ.

use super::Evaluator;
use crate::betonquest::{Observer, Rule};

impl<O: Observer> Evaluator<'_, '_, '_, O> {
    /// Meets `rule` unless the result is exact, and moves the result as the next nudge says.
    #[inline]
    pub(super) fn last_bit(&mut self, rule: Rule, result: f64, is_exact: impl FnOnce() -> bool) -> f64 {
        let matters = O::ACTIVE || self.nudges != 0;
        if !matters || !result.is_finite() || result == 0.0 || is_exact() {
            return result;
        }
        self.engine.apply(rule);
        let nudge = self.nudges % 3;
        self.nudges /= 3;
        [result, result.next_up(), result.next_down()][nudge as usize]
    }
}

/// Whether a double holds the power exactly, given that it is finite and not zero.
pub(super) fn is_exact_power(mut base: f64, mut exponent: f64) -> bool {
    if exponent == 0.0 || base.abs() == 1.0 {
        return true;
    }
    // A double's fraction is made of halves, so it can be traded for square roots. Few of those are exact in a row.
    while exponent.fract() != 0.0 {
        let root = base.sqrt();
        if exact_product(root, root) != Some(base) {
            return false;
        }
        (base, exponent) = (root, exponent * 2.0);
    }
    let power = exact_whole_power(base, exponent.abs() as u64);
    power.is_some_and(|power| exponent > 0.0 || exact_product(power, power.recip()) == Some(1.0))
}

fn exact_whole_power(base: f64, exponent: u64) -> Option<f64> {
    (0..=exponent.ilog2()).rev().try_fold(1.0, |power, bit| {
        let square = exact_product(power, power)?;
        if exponent >> bit & 1 == 1 { exact_product(square, base) } else { Some(square) }
    })
}

/// Counts bits, because the error of a tiny product is too small for a double to show.
fn exact_product(a: f64, b: f64) -> Option<f64> {
    let odd_part = |number: f64| {
        let significand = number.to_bits() & ((1 << 52) - 1) | 1 << 52;
        u128::from(significand >> significand.trailing_zeros())
    };
    let product = a * b;
    ([a, b, product].into_iter().all(f64::is_normal) && odd_part(a) * odd_part(b) == odd_part(product))
        .then_some(product)
}
