//! A result, with the parts of it that rest on inference.

use super::json::Path;
use super::{Report, Rule, RuleSet};
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// An operation's answer, or why it was refused.
pub type Outcome = Result<Answer, Report>;

/// What an operation gives.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Answer {
    /// The result.
    pub value: Value,
    /// The open rules that parts of the result rest on, by JSON Pointer. All else follows from Part A.
    pub inferred: BTreeMap<String, Vec<Rule>>,
}

impl Answer {
    /// Notes that the part at `at` rests on those of `rules` that are open.
    pub(super) fn rests_on(&mut self, at: &Path, rules: RuleSet) {
        let mut open = rules.iter().filter(|rule| rule.info().is_open()).peekable();
        if open.peek().is_some() {
            self.inferred.insert(at.to_string(), open.collect());
        }
    }
}

impl RuleSet {
    pub(super) fn with(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        rules.into_iter().for_each(|rule| super::Observer::applied(&mut self, rule));
        self
    }
}
