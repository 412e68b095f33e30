//! The engine's settings, and the handle through which its parts report rules.

use super::{Observer, Rule, RuleSet, version};

/// The version that the engine claims to be, and a reading of each open rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    pub(super) version: version::Triple,
    readings: [u8; Rule::COUNT],
}

impl Settings {
    /// Engine version 1.0.0, and the first reading of each open rule.
    pub const DEFAULT: Settings = Settings { version: [1, 0, 0], readings: [0; Rule::COUNT] };

    /// Sets the version that a pack's `engine` range must allow. `None` unless it is `MAJOR.MINOR.PATCH`.
    pub fn with_engine_version(self, version: &str) -> Option<Self> {
        Some(Self { version: version::strict(version)?, ..self })
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Runs each operation under some [`Settings`], and tells an [`Observer`] which rules it met, once each.
///
/// ```
/// use crossroll_engine::sheetdemon::{Engine, Rule, RuleSet, Settings};
///
/// let mut engine = Engine::observed(&Settings::DEFAULT, RuleSet::default());
/// let report = engine.lint(&serde_json::json!({ "schemaVersion": 2 }));
/// assert_eq!(report.errors[0].rule, Rule::SchemaVersion);
/// assert!(engine.observer.contains(Rule::SchemaVersion));
/// ```
#[derive(Debug)]
pub struct Engine<'s, O = ()> {
    pub(super) settings: &'s Settings,
    /// What has heard the rules applied so far.
    pub observer: O,
}

crate::catalogue::readings!();

/// The engine that does the work. Rules are always collected, since an answer says which of them it rests on.
pub(super) type Core<'s> = Engine<'s, RuleSet>;

impl<'s, O: Observer> Engine<'s, O> {
    pub(super) fn run<T>(&mut self, operation: impl FnOnce(&mut Core<'s>) -> T) -> T {
        let mut core = Engine::observed(self.settings, RuleSet::default());
        let result = operation(&mut core);
        self.apply_all(core.observer);
        result
    }

    pub(super) fn apply_all(&mut self, rules: RuleSet) {
        rules.iter().for_each(|rule| self.apply(rule));
    }
}
