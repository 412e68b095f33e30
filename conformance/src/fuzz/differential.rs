//! Coverage of the built-in engine steers cases that another engine answers too.

use super::{Breach, Property, Tested};
use crate::engines::Engine;
use crate::examine::{Failure, examine_one};
use crate::json;
use crate::known::Known;
use crate::language::Language;
use crate::ledger::Ledger;
use crate::shrink::{THOROUGH, shrink};
use anyhow::Result;
use std::env;
use std::path::Path;
use std::time::Duration;

/// Generous, as a fuzzer's machine is busy.
const TIMEOUT: Duration = Duration::from_secs(10);

/// With no outside engine, the other one is ours under other readings of the open rules, and must never be blamed.
pub const fn of_readings<L: Language>() -> Property<L> {
    Property { name: "differential", case: fair::<L>, test: never_blamed::<L> }
}

fn fair<L: Language>(input: &[u8]) -> Option<L::Case> {
    L::fuzzed(input).filter(|case| L::is_fair(case, &L::trail(case)))
}

fn never_blamed<L: Language>(case: &L::Case) -> Tested<L> {
    let open: Vec<_> = L::explain(case, L::NEWEST).into_iter().filter(|rule| !rule.readings().is_empty()).collect();
    for number in 1..open.iter().map(|rule| rule.readings().len()).max().unwrap_or(0) {
        let answer = L::answer(case, &L::settings(L::NEWEST, &L::every_reading(number)));
        if let Some(cause) = L::judge(case, L::NEWEST, &answer).filter(|cause| cause.verdict.fails()) {
            let why = format!("{} is blamed, though `--reading all={number}` gives it", json::to_string(&answer));
            return Err(Box::new(Breach { rule: cause.rule, why, expected: Default::default() }));
        }
    }
    Ok(())
}

/// The engine that `CROSSROLL_ENGINE` names, and the known list in `CROSSROLL_KNOWN`.
pub struct Rival<L: Language>(Option<([Engine<L>; 1], Known)>);

impl<L: Language> Rival<L> {
    pub fn from_environment() -> Result<Self> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let Some(command) = variable("CROSSROLL_ENGINE") else { return Ok(Self(None)) };
        let engines = [Engine::start(&command, TIMEOUT)?];
        let known = variable("CROSSROLL_KNOWN").map(|path| Known::read::<L>(Path::new(&path)));
        let mut known = known.transpose()?.unwrap_or_default();
        known.replay(&engines, &mut Ledger::of(&engines), false);
        Ok(Self(Some((engines, known))))
    }

    /// The body of a fuzz target.
    pub fn fuzz(&self, input: &[u8]) {
        let Some(([engine], known)) = &self.0 else { return of_readings::<L>().fuzz(input) };
        let Some(case) = fair::<L>(input).filter(|case| engine.profile.takes::<L>(case)) else { return };
        let is_new = |failure: &Failure<L>| {
            failure.cause.verdict.fails() && known.entry(&engine.profile.name, &failure.cause.id()).is_none()
        };
        // Only a shrunk case shows its real cause, which may be a known one.
        let failure = examine_one(engine, &case).into_failure().filter(is_new);
        if let Some(new) = failure.map(|failure| shrink(engine, failure, THOROUGH).smallest).filter(is_new) {
            let [case, actual] = [json::to_string(&new.case), json::to_string(&new.actual.to_value())];
            panic!("{}: {case} gives {actual}", new.cause.id());
        }
        assert!(!engine.is_abandoned(), "the engine was lost too often to go on");
    }
}
