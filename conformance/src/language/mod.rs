//! What the harness needs to know about a formula language.

pub mod ocf;

use crate::verdict::{Cause, Verdict};
use arbitrary::Unstructured;
use crossroll_engine::{Map, RuleInfo, Version};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::path::Path;

/// A language: its cases and answers, its built-in engine, and how other engines are judged.
pub trait Language: Sized + Send + Sync + 'static {
    /// Its name on the protocol.
    const NAME: &str;
    /// The newest spec version.
    const NEWEST: Version;
    /// The operations that an engine has unless its greeting says otherwise.
    const OPERATIONS: &[&str];

    type Case: Clone + Debug + Send + Sync + Serialize + DeserializeOwned;
    /// An engine's answer, or a fixture's expectation, which may leave parts out.
    type Answer: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// A spec version, and readings of open rules, for the built-in engine.
    type Settings: Clone + Send + Sync;

    fn rules() -> &'static [RuleInfo];

    /// The path and text of each file of the embedded suite.
    fn suite() -> Vec<(&'static Path, &'static str)>;

    /// Splits a fixture's case, less its name, into the case and its expectation.
    fn fixture(entries: Map) -> Result<(Self::Case, Self::Answer), String>;

    /// `readings` are positions in the rules' lists of readings.
    fn settings(version: Version, readings: &[(&RuleInfo, usize)]) -> Self::Settings;

    fn operation(case: &Self::Case) -> &'static str;

    /// A case so plain that an engine that fails on it fails on everything.
    fn probe(operation: &str) -> Self::Case;

    /// The built-in engine's answer.
    fn answer(case: &Self::Case, settings: &Self::Settings) -> Self::Answer;

    /// The rules that the built-in engine applies to a case, in order.
    fn explain(case: &Self::Case, version: Version) -> Vec<&'static RuleInfo>;

    /// Whether an answer has everything that an expectation asks for.
    fn satisfies(actual: &Self::Answer, expected: &Self::Answer) -> bool;

    /// What an answer lacks to be one for this case at all.
    fn malformed(case: &Self::Case, answer: &Self::Answer) -> Option<String>;

    /// Judges a well-formed answer by the spec. `None` is a pass.
    fn judge(case: &Self::Case, version: Version, actual: &Self::Answer) -> Option<Cause>;

    /// The cause to name when an engine gives no answer: `unspecified`, if none can be demanded.
    fn suspect(case: &Self::Case, version: Version, verdict: Verdict) -> Cause;

    /// A second case whose answer must, by some law, agree with this one.
    fn follow_up(case: &Self::Case, answer: &Self::Answer, laws: Laws) -> Option<Self::Case>;

    /// The law that the answers to a case and its follow-up break.
    fn broken_law(case: &Self::Case, answer: &Self::Answer, followed: &Self::Answer) -> Option<Cause>;

    fn is_error(answer: &Self::Answer) -> bool;

    /// A random case. Each bit of `features` switches some of the language's constructs on.
    fn fresh(u: &mut Unstructured, features: u64) -> Option<Self::Case>;

    /// A variation on `case`, perhaps with a part of `other`.
    fn mutated(u: &mut Unstructured, case: &Self::Case, other: &Self::Case) -> Option<Self::Case>;

    /// How many positions [`listed`](Self::listed) has.
    fn listed_len() -> usize;

    /// The boundaries and small cases that are not left to luck, in an order that `shuffle` decides.
    fn listed(u: &mut Unstructured, position: usize, shuffle: u64) -> Option<Self::Case>;

    /// The positions in [`rules`](Self::rules) of those that a case meets; or nothing, if it is no case to send.
    fn rules_met(case: &Self::Case) -> Option<impl Iterator<Item = usize>>;

    /// Whether a case keeps to what a spec version has.
    fn within(case: &Self::Case, version: Version) -> bool;

    /// Whether a case is spelt with all the words and symbols of a shrunk one.
    fn resembles(case: &Self::Case, witness: &Self::Case) -> bool;

    /// Whether a case is a proper part of another.
    fn is_part(part: &Self::Case, whole: &Self::Case) -> bool;

    /// What shrinking minimises.
    fn size(case: &Self::Case) -> u64;

    /// Variations on a case that may be smaller, the boldest first.
    fn reductions(case: &Self::Case, version: Version) -> impl Iterator<Item = Self::Case>;

    /// Whether a wrong answer here would reach users unnoticed, as a value from a formula that checks.
    fn is_silent(case: &Self::Case, actual: &Self::Answer) -> bool;
}

/// Which laws to test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Laws {
    None,
    /// Those that the fixture format itself demands.
    OfFixtures,
    All,
}
