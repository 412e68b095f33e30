//! What the harness needs to know about a formula language.

pub mod betonquest;
mod choose;
mod listing;
pub mod ocf;
mod readings;
pub mod registry;
pub mod sheetdemon;
mod text;
mod trace;

use crate::check::{Checked, Request};
use crate::fuzz::Property;
use crate::verdict::{Cause, Verdict};
use arbitrary::Unstructured;
use crossroll_engine::{Map, RuleInfo, Version};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

/// The most cases that [`Language::cases_of`] makes.
const MAX_CONTENT_CASES: usize = 30_000;

/// A language: its cases and answers, its built-in engine, and how other engines are judged.
pub trait Language: Sized + Send + Sync + 'static {
    /// Its name on the protocol.
    const NAME: &str;
    /// The newest spec version.
    const NEWEST: Version;
    /// The operations that an engine has unless its greeting says otherwise.
    const OPERATIONS: &[&str];
    /// Operations of our own, which an engine has only if its greeting names them.
    const EXTENSIONS: &[&str] = &[];
    /// The parts of the language that results are given by.
    const AREAS: &[&str];
    const PROPERTIES: &[Property<Self>];
    /// How many cases an exam generates: enough for all that are [`listed`](Self::listed), in about ten seconds.
    const EXAM_CASES: u64 = 200_000;
    /// Whether [`check`](Self::check) merges its paths, and so heeds all of its [`Request`].
    const MERGES: bool = false;

    type Case: Clone + Debug + Send + Sync + Serialize + DeserializeOwned + JsonSchema;
    /// An engine's answer, or a fixture's expectation, which may leave parts out.
    type Answer: Clone + Debug + Default + PartialEq + Send + Sync + Serialize + DeserializeOwned + JsonSchema;
    /// A spec version, and readings of open rules, for the built-in engine.
    type Settings: Clone + Send + Sync;
    /// What a fixture's values are read as. `Data` is the cheapest, but does not tell `1` from `1.0`.
    type Datum: Clone + Serialize + DeserializeOwned;

    fn rules() -> &'static [RuleInfo];

    /// The rule to name when the built-in engine itself fails, and so can name none.
    fn general_rule() -> &'static RuleInfo;

    /// Splits a fixture's case, less its name, into the case and its expectation.
    fn fixture(entries: Map<Self::Datum>) -> Result<(Self::Case, Self::Answer), String>;

    /// `readings` are positions in the rules' lists of readings.
    fn settings(version: Version, readings: &[(&RuleInfo, usize)]) -> Self::Settings;

    /// The reading with this number of every open rule, or its last.
    fn every_reading(number: usize) -> Vec<(&'static RuleInfo, usize)> {
        let last = |rule: &RuleInfo| rule.readings().len().checked_sub(1);
        Self::rules().iter().filter_map(|rule| Some((rule, last(rule)?.min(number)))).collect()
    }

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

    /// The case that a fuzzer's input stands for.
    fn fuzzed(input: &[u8]) -> Option<Self::Case>;

    /// It is asked of every case, so it must be quick.
    fn trail(case: &Self::Case) -> Trail;

    /// Whether a generated case is one to send: every engine can read it, and has bounded work to do.
    fn is_fair(case: &Self::Case, trail: &Trail) -> bool;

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

    /// Whether a path holds real content of this language, such as a pack.
    fn recognises(path: &Path) -> bool;

    /// Checks real content. An error means that it could not be read at all.
    fn check(request: &Request) -> anyhow::Result<Checked>;

    /// Cases made from real content, for a hunt to start from.
    fn cases_of(paths: &[PathBuf]) -> anyhow::Result<Vec<Self::Case>> {
        anyhow::bail!("{}: a hunt in {} starts only from fixtures and recordings", paths[0].display(), Self::NAME)
    }
}

/// The way that the built-in engine takes through a case. Rules are positions in [`Language::rules`].
pub struct Trail {
    pub rules: Vec<usize>,
    /// The rule that gives its error, if it has one.
    pub refusal: Option<usize>,
    /// A position in [`Language::AREAS`].
    pub area: usize,
}

/// Which laws to test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Laws {
    None,
    /// Those that the fixture format itself demands.
    OfFixtures,
    All,
}
