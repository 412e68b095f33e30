//! Which rules the cases of a run met, and from which side.

use super::text::grouped;
use crate::language::registry;
use crossroll_engine::RuleInfo;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub type Coverage = BTreeMap<String, Tally>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    /// How many cases met the rule.
    pub cases: u64,
    /// To how many of those it gave an error.
    pub refused: u64,
}

impl Tally {
    pub fn add(&mut self, other: Tally) {
        (self.cases, self.refused) =
            (self.cases.saturating_add(other.cases), self.refused.saturating_add(other.refused));
    }

    pub fn describe(&self) -> String {
        let cases = super::text::plural(self.cases, "case");
        if self.refused == 0 { cases } else { format!("{cases}, {} refused", grouped(self.refused)) }
    }
}

/// The stated rules of one section of a spec.
pub struct Section {
    pub title: &'static str,
    pub rules: Vec<(&'static RuleInfo, Tally)>,
}

impl Section {
    pub fn met(&self) -> usize {
        self.rules.iter().filter(|(_, tally)| tally.cases > 0).count()
    }
}

/// The sections of each language that has any rule in `coverage`.
pub fn sections(coverage: &Coverage) -> Vec<Section> {
    let language = |id: &str| id.split('/').next().map(str::to_owned);
    let mut languages: Vec<_> = coverage.keys().map(|id| language(id)).collect();
    languages.dedup();
    let mut sections: Vec<Section> = Vec::new();
    for rule in registry::rules().filter(|rule| !rule.is_open() && languages.contains(&language(rule.id))) {
        let entry = (rule, coverage.get(rule.id).copied().unwrap_or_default());
        match sections.last_mut().filter(|section| section.title == rule.section) {
            Some(section) => section.rules.push(entry),
            None => sections.push(Section { title: rule.section, rules: vec![entry] }),
        }
    }
    sections
}

/// Such as `190 of 205 stated rules`.
pub fn in_words(sections: &[Section]) -> String {
    let (met, all) =
        sections.iter().fold((0, 0), |(met, all), section| (met + section.met(), all + section.rules.len()));
    format!("{met} of {all} stated rules")
}
