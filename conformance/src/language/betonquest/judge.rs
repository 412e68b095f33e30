//! Tells a wrong answer from one that the documentation permits.

use super::{Answer, Case, blame};
use crate::language::readings::{self, Trial};
use crate::verdict::{Cause, Verdict};
use crossroll_engine::Standing;
use crossroll_engine::betonquest::{
    Engine, Error, ErrorKind, FREES_ANSWER, FREES_FAILURE, FREES_SPELLING, Observer, Output, Rule, RuleSet, Settings,
};

/// Each inexact result can be nudged in three ways. With more of them than this, a case's result blames nobody.
const MAX_INEXACT: usize = 7;

pub fn judge(case: &Case, actual: &Answer) -> Option<Cause> {
    if actual.satisfies(&Answer::from(&case.solve(&mut Engine::new(&Settings::DEFAULT)))) {
        return None;
    }
    Some(excuse(case, Some(actual)).unwrap_or_else(|| blame::blame(case, actual)))
}

pub fn suspect(case: &Case, verdict: Verdict) -> Cause {
    excuse(case, None).unwrap_or_else(|| Cause::new(verdict, blame::suspect(case).info()))
}

/// The open rule under which `actual` is right. With no `actual`, the one under which no answer can be demanded.
fn excuse(case: &Case, actual: Option<&Answer>) -> Option<Cause> {
    let open = readings::excuse(&Settings::DEFAULT, Rule::info, Settings::with_reading, |settings| {
        let plain = Attempt::of(case, settings);
        if actual.is_some_and(|actual| actual.satisfies(&Answer::from(&plain.result))) {
            return Trial::Same;
        }
        // A reading that runs away, such as a recursion with no short circuit, says nothing for a value.
        if let Some(limit) = plain.limit().filter(|_| *settings == Settings::DEFAULT) {
            return Trial::Freed(limit);
        }
        plain.freeing(actual).map_or_else(|| with_noise(case, settings, actual, plain.met), Trial::Freed)
    });
    open.map(|rule| Cause::new(Verdict::Unspecified, rule.info()))
}

/// Tries every way in which the last bits of the inexact results may differ. A nudge can open a branch that has more.
fn with_noise(case: &Case, settings: &Settings, actual: Option<&Answer>, mut met: Met) -> Trial<Rule> {
    let mut nudges = 1;
    while nudges < 3_u32.pow(met.inexact.len().min(MAX_INEXACT) as u32) {
        let nudged = Attempt::of(case, &settings.clone().with_nudges(nudges));
        let is_same = actual.is_some_and(|actual| actual.satisfies(&Answer::from(&nudged.result)));
        if is_same || nudged.freeing(actual).is_some() {
            return Trial::Freed(met.inexact[nudges.ilog(3) as usize]);
        }
        nudged.met.rules.iter().for_each(|rule| met.rules.applied(rule));
        if nudged.met.inexact.len() > met.inexact.len() {
            met.inexact = nudged.met.inexact;
        }
        nudges += 1;
    }
    let is_value = actual.is_some_and(|actual| actual.error.is_none());
    match met.inexact.get(MAX_INEXACT) {
        Some(&rule) if is_value => Trial::Freed(rule),
        _ => Trial::Different(met.rules.iter().collect()),
    }
}

#[derive(Default)]
struct Met {
    rules: RuleSet,
    /// The rule of each inexact result, up to one more than can be nudged.
    inexact: Vec<Rule>,
}

impl Observer for Met {
    fn applied(&mut self, rule: Rule) {
        self.rules.applied(rule);
        if rule.is_last_bit() && self.inexact.len() <= MAX_INEXACT {
            self.inexact.push(rule);
        }
    }
}

/// What our engine makes of a case under some settings.
struct Attempt {
    result: Result<Output, Error>,
    met: Met,
}

impl Attempt {
    fn of(case: &Case, settings: &Settings) -> Self {
        let mut engine = Engine::observed(settings, Met::default());
        Self { result: case.solve(&mut engine), met: engine.observer }
    }

    /// The limit of ours that it ran into.
    fn limit(&self) -> Option<Rule> {
        self.result.as_ref().err().filter(|error| error.kind == ErrorKind::Limit).map(|error| error.rule)
    }

    /// The rule that frees the part in which `actual` differs.
    fn freeing(&self, actual: Option<&Answer>) -> Option<Rule> {
        self.met.rules.iter().find(|rule| match rule.info().standing {
            Standing::Frees(FREES_ANSWER) => true,
            Standing::Frees(FREES_FAILURE) => actual.is_none_or(|actual| actual.error.is_some()),
            Standing::Frees(FREES_SPELLING) => actual.is_some_and(|actual| actual.respells(&(&self.result).into())),
            _ => false,
        })
    }
}
