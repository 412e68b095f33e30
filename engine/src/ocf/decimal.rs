//! Rounding to six places, decided on a double's exact value.

use super::{Engine, Observer, Rule};

const MILLION: f64 = 1e6;

/// From 2^33 up, doubles are so far apart that each is already the nearest to its own rounding.
const COARSE: f64 = (1u64 << 33) as f64;

/// Rounds to the nearest multiple of 0.000001, ties away from zero, and never gives -0.
///
/// ```
/// use crossroll_engine::ocf::round_six;
///
/// assert_eq!(round_six(0.0078125), 0.007813); // exactly a tie
/// assert_eq!(round_six(0.0000005), 0.0); // the double is a little below the tie
/// ```
#[inline]
pub fn round_six(value: f64) -> f64 {
    if value.is_nan() || value.abs() >= COARSE {
        return value;
    }
    let (scaled, shift) = millionths(value);
    let rounded = ((scaled >> (shift - 1)) as i64 + 1) >> 1;
    // Both operands are exact, so the division gives the double nearest the decimal. An integer 0 has no sign.
    (if value < 0.0 { -rounded } else { rounded }) as f64 / MILLION
}

/// The magnitude times a million, exactly, as `scaled / 2^shift`.
#[inline]
fn millionths(value: f64) -> (u128, u32) {
    let bits = value.to_bits();
    let significand = bits & ((1 << 52) - 1) | 1 << 52;
    let exponent = (bits >> 52) as u32 & 0x7ff;
    // Anything that needs a longer shift is far below a half, and stays so.
    (u128::from(significand) * 1_000_000, (1075 - exponent).min(100))
}

/// The rule that decides a close call, if rounding `value` is one.
fn close_call(value: f64) -> Option<Rule> {
    // Scaling a large double loses digits, so that careless rounding can move a value that needs none.
    if value.abs() >= COARSE / 4.0 {
        let scaled = (value * MILLION).round() / MILLION;
        return (scaled != round_six(value) || scaled != value).then_some(Rule::ExactValue);
    }
    let (scaled, shift) = millionths(value);
    let from_tie = (scaled & ((1 << shift) - 1)).abs_diff(1 << (shift - 1));
    match from_tie {
        0 => Some(Rule::TiesAway),
        _ if from_tie <= scaled >> 50 => Some(Rule::ExactValue),
        _ => None,
    }
}

impl<O: Observer> Engine<'_, O> {
    /// Rounds a finite number at the place that `site` names.
    #[inline]
    pub(super) fn round(&mut self, value: f64, site: Rule) -> f64 {
        let rounded = round_six(value);
        if O::ACTIVE {
            self.apply_if(site, || rounded != value);
            self.apply_if(Rule::NoNegativeZero, || rounded == 0.0 && value.is_sign_negative());
            if let Some(rule) = close_call(value) {
                self.apply(rule);
            }
        }
        rounded
    }

    /// Rounds the sum or product `value`. `exact` does the same arithmetic on whole millionths.
    #[inline]
    pub(super) fn round_exactly(
        &mut self,
        value: f64,
        site: Rule,
        (a, b): (f64, f64),
        exact: impl FnOnce(i128, i128) -> Option<i128>,
    ) -> f64 {
        /// Where the spec promises exact results.
        const PROMISED: f64 = (1u64 << 53) as f64 / MILLION;
        let rounded = self.round(value, site);
        let largest = a.abs().max(b.abs()).max(value.abs());
        if !(1e3..=PROMISED).contains(&largest) {
            return rounded;
        }
        let whole = |n: f64| n.trunc() as i128 * 1_000_000 + (n.fract() * MILLION).round() as i128;
        match exact(whole(a), whole(b)).map(|millionths| millionths as f64 / MILLION) {
            Some(exact) if exact != rounded && self.reading(Rule::LargeExact) == 1 => exact,
            _ => rounded,
        }
    }
}
