//! Causes that cost the engine its process. Cases that would run into one again are skipped, or they would take all
//! the time there is.

use crate::examine::Failure;
use crate::language::Language;
use crate::ledger::{Key, Ledger};
use crate::verdict::Verdict;
use crossroll_engine::Version;
use std::collections::HashMap;

/// After striking in this many rounds, a cause has shown that it does not need its witness's spelling.
const STRIKES: u32 = 3;

pub struct Hazard<L: Language> {
    witness: Failure<L>,
    is_wide: bool,
}

impl<L: Language> Hazard<L> {
    pub fn threatens(&self, case: &L::Case, spec: Version) -> bool {
        let rule = self.witness.cause.rule;
        let meets_rule = || {
            L::suspect(case, spec, Verdict::Crash).rule == rule
                || (self.witness.spreads() && L::explain(case, spec).contains(&rule))
        };
        (self.is_wide || L::resembles(case, &self.witness.case)) && meets_rule()
    }
}

/// For each fatal cause: its count when last seen, and the number of rounds in which that grew.
#[derive(Default)]
pub struct Hazards(HashMap<Key, (u64, u32)>);

impl Hazards {
    /// An engine's hazards for the coming round.
    pub fn of<L: Language>(&mut self, engine: usize, ledger: &Ledger<L>) -> Vec<Hazard<L>> {
        let fatal =
            ledger.entries.iter().filter(|((owner, _), entry)| *owner == engine && entry.witness.actual.is_fatal());
        let hazards = fatal.map(|(key, entry)| {
            let (count, strikes) = self.0.entry(*key).or_default();
            (*strikes, *count) = (*strikes + u32::from(entry.count > *count), entry.count);
            Hazard { witness: entry.witness.clone(), is_wide: *strikes >= STRIKES }
        });
        hazards.collect()
    }
}
