//! Laws of the built-in engine, for fuzzers and property tests.

mod dice_limits;
mod round_trip;
mod rulesets;
mod six_places;
mod type_soundness;

use super::{Answer, Ocf, generate};
use crate::fuzz::{Breach, Property, Tested};
use crossroll_engine::ocf::Rule;

pub const ROUND_TRIP: Property<Ocf> =
    Property { name: "round_trip", case: generate::fuzzed::syntax, test: round_trip::test };
pub const SIX_PLACES: Property<Ocf> =
    Property { name: "six_places", case: generate::fuzzed::arithmetic, test: six_places::test };
pub const DICE_LIMITS: Property<Ocf> =
    Property { name: "dice_limits", case: generate::fuzzed::roll, test: dice_limits::test };
pub const TYPE_SOUNDNESS: Property<Ocf> =
    Property { name: "type_soundness", case: generate::fuzzed::well_typed, test: type_soundness::test };

pub const RULESETS: Property<Ocf> =
    Property { name: "rulesets", case: generate::fuzzed::ruleset, test: rulesets::test };

fn breach(rule: Rule, why: String, expected: Answer) -> Tested<Ocf> {
    Err(Box::new(Breach { rule: rule.info(), why, expected }))
}
