//! The engine's settings, and the handle through which its parts report rules.

use super::error::{ErrorKind, Fault, Outcome};
use super::{Observer, Rule};

/// A reading of each open rule. Parse and call under the same settings: literals are converted as they are parsed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    readings: [u8; Rule::COUNT],
    pub(super) nudges: u32,
}

impl Settings {
    /// Each open rule read as the Java engine reads it.
    pub const DEFAULT: Settings = Settings { readings: [0; Rule::COUNT], nudges: 0 };

    /// Moves the [last bits](Rule::is_last_bit) of a call's inexact results, as another maths library might.
    ///
    /// Each takes the next digit of `nudges` in base 3, from the lowest: 1 moves it up by an ulp, and 2 down.
    pub fn with_nudges(self, nudges: u32) -> Self {
        Self { nudges, ..self }
    }

    /// The reading to follow, for work that is done before it is known whether the rule will be met.
    pub(super) fn chosen(&self, rule: Rule) -> u8 {
        self.readings[rule as usize]
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Parses and calls under some [`Settings`], and tells an [`Observer`] what it does.
///
/// ```
/// use crossroll_engine::betonquest::{Engine, Rule, RuleSet, Settings, Value};
///
/// let to_even = Settings::default().with_reading(Rule::RoundTie, 2);
/// let mut engine = Engine::observed(&to_even, RuleSet::default());
/// let package = engine.define([("nearest", "f(x) = round(x)")]);
/// assert_eq!(engine.call(&package, "nearest", &[Value::Double(2.5)])?.value, Value::Integer(2));
/// assert!(engine.observer.contains(Rule::RoundTie));
/// # Ok::<(), crossroll_engine::betonquest::Error>(())
/// ```
#[derive(Debug)]
pub struct Engine<'s, O = ()> {
    pub(super) settings: &'s Settings,
    /// What has heard the rules applied so far.
    pub observer: O,
}

crate::catalogue::readings!();

impl<O: Observer> Engine<'_, O> {
    /// Enforces one of our limits. Another engine's may be far lower, so the rule is met well before it.
    #[inline]
    pub(super) fn limit(&mut self, rule: Rule, amount: usize, most: usize) -> Outcome<()> {
        self.apply_if(rule, || amount > most / 16);
        if amount <= most { Ok(()) } else { Err(Fault::new(ErrorKind::Limit, rule)) }
    }
}
