//! The engine's settings, and the handle through which its parts report rules.

use super::error::{Code, Fault, Outcome};
use super::{Observer, Rule};
use crate::Version;

/// Which spec the engine follows: its version, and a reading of each open rule.
///
/// ```
/// use crossroll_engine::ocf::{Engine, Rule, Settings};
///
/// let lenient = Settings::default().with_reading(Rule::WordAfterNumber, 1);
/// assert!(Engine::new(&Settings::default()).parse("5in[1]").is_err());
/// assert!(Engine::new(&lenient).parse("5in[1]").is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    /// The spec version. What later versions added is unknown to the engine.
    pub version: Version,
    readings: [u8; Rule::COUNT],
}

impl Settings {
    /// The newest spec version, read as the spec's reference engine reads it.
    pub const NEWEST: Settings = Settings::at(Version::new(0, 4));

    /// The given spec version, read as the spec's reference engine reads it.
    pub const fn at(version: Version) -> Self {
        Self { version, readings: [0; Rule::COUNT] }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::NEWEST
    }
}

/// Parses, prints, checks, evaluates and rolls under some [`Settings`], and tells an [`Observer`] what it does.
///
/// The methods of [`Formula`](super::Formula) and [`Dice`](super::Dice) are this engine with default settings.
///
/// ```
/// use crossroll_engine::ocf::{Context, Engine, Rule, RuleSet, Settings};
///
/// let mut engine = Engine::observed(&Settings::NEWEST, RuleSet::default());
/// let formula = engine.parse("1 / 128")?;
/// engine.evaluate(&formula, &Context::new())?;
/// assert!(engine.observer.contains(Rule::TiesAway));
/// # Ok::<(), crossroll_engine::ocf::Error>(())
/// ```
#[derive(Debug)]
pub struct Engine<'s, O = ()> {
    pub(super) settings: &'s Settings,
    /// What has heard the rules applied so far.
    pub observer: O,
}

crate::catalogue::readings!();

impl<O: Observer> Engine<'_, O> {
    #[inline]
    pub(super) fn guard(&mut self, rule: Rule, code: Code, holds: bool) -> Outcome<()> {
        self.apply(rule);
        if holds { Ok(()) } else { Err(Fault::new(code, rule)) }
    }

    /// Enforces a safety limit. Only a case that comes near it counts as having met the rule.
    #[inline]
    pub(super) fn limit(&mut self, rule: Rule, amount: usize, most: usize) -> Outcome<()> {
        self.apply_if(rule, || amount > most / 8);
        if amount <= most { Ok(()) } else { Err(Fault::new(Code::SafetyLimit, rule)) }
    }

    /// Whether the spec version has the rule.
    #[inline]
    pub(super) fn knows(&self, rule: Rule) -> bool {
        self.settings.version >= rule.info().since
    }
}
