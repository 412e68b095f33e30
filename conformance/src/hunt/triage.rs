//! From many failures to few causes. Shrinking is dear, so it goes first to failures that no known cause explains.

use crate::engines::Engine;
use crate::examine::Failure;
use crate::language::Language;
use crate::ledger::{Key, Ledger};
use crate::shrink::{self, Shrunk, shrink};
use crate::verdict::Verdict;
use crossroll_engine::RuleInfo;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};

/// How many failures are shrunk side by side. It is fixed, so that the findings do not depend on `--jobs`.
const ABREAST: usize = 4;
/// How many failures that seem explained are shrunk all the same in each round, in case they have a cause of their own.
const SECOND_LOOKS: usize = 8;

/// A failure, with what triage needs to know about its case.
pub struct Lead<L: Language> {
    engine: usize,
    failure: Failure<L>,
    size: u64,
    rules: Vec<&'static RuleInfo>,
}

impl<L: Language> Lead<L> {
    pub fn new(position: usize, engine: &Engine<L>, failure: Failure<L>) -> Self {
        let rules =
            if failure.cause.verdict.fails() { L::explain(&failure.case, engine.profile.spec) } else { Vec::new() };
        Self { engine: position, size: L::size(&failure.case), rules, failure }
    }

    /// What it would be filed under if it were not shrunk.
    fn key(&self) -> Key {
        (self.engine, self.failure.cause.key())
    }

    /// The cause in the ledger that is likely to be its own.
    fn explanation(&self, ledger: &Ledger<L>) -> Option<Key> {
        if ledger.entries.contains_key(&self.key()) {
            return Some(self.key());
        }
        let explaining = ledger.entries.iter().filter(|((engine, _), entry)| {
            let cause = entry.witness.cause;
            *engine == self.engine
                && cause.verdict == self.failure.cause.verdict
                && entry.witness.spreads()
                && self.rules.contains(&cause.rule)
        });
        explaining.max_by_key(|(_, entry)| entry.witness.cause.rule.focus).map(|(key, _)| *key)
    }
}

#[derive(Default)]
pub struct Triage {
    /// How many second looks the failures with each first impression have had.
    looks: HashMap<Key, u32>,
}

impl Triage {
    /// Files every lead under a cause.
    pub fn file<L: Language>(&mut self, mut leads: Vec<Lead<L>>, engines: &[Engine<L>], ledger: &mut Ledger<L>) {
        leads.sort_by_key(|lead| lead.size);
        let mut explained = Vec::new();
        while !leads.is_empty() {
            let (mut chosen, mut waiting) = (Vec::<Lead<L>>::new(), Vec::new());
            for lead in leads {
                match lead.explanation(ledger) {
                    Some(key) => explained.push((key, lead)),
                    None if chosen.len() < ABREAST && chosen.iter().all(|other| other.key() != lead.key()) => {
                        chosen.push(lead)
                    }
                    None => waiting.push(lead),
                }
            }
            let causes = shrink_and_file(&chosen, engines, ledger);
            // Those that look just like one that was shrunk are taken to have its cause, so each look is tried once.
            leads = Vec::new();
            for lead in waiting {
                match chosen.iter().position(|other| other.key() == lead.key()) {
                    Some(position) => explained.push((causes[position], lead)),
                    None => leads.push(lead),
                }
            }
        }
        let doubted = self.doubt(&mut explained, ledger);
        shrink_and_file(&doubted, engines, ledger);
        for (key, _) in explained {
            ledger.entries.entry(key).and_modify(|entry| entry.count += 1);
        }
    }

    /// Takes out the leads to look at again: the smallest with each first impression, the least tried first.
    fn doubt<L: Language>(&mut self, explained: &mut Vec<(Key, Lead<L>)>, ledger: &Ledger<L>) -> Vec<Lead<L>> {
        let mut smallest = BTreeMap::new();
        for (position, (key, lead)) in explained.iter().enumerate() {
            let entry = &ledger.entries[key];
            let errors = lead.failure.errors();
            let beats_witness = lead.key() == *key && (errors, lead.size) < (entry.witness.errors(), entry.size);
            if beats_witness || (lead.failure.cause.verdict != Verdict::Unspecified && !lead.failure.actual.is_fatal())
            {
                let looks = if beats_witness { 0 } else { self.looks.get(&lead.key()).map_or(1, |looks| looks + 1) };
                let rank = (looks, (errors, lead.size), position);
                smallest.entry(lead.key()).and_modify(|best| *best = rank.min(*best)).or_insert(rank);
            }
        }
        let mut ranks: Vec<_> = smallest.into_values().collect();
        ranks.sort_unstable();
        ranks.truncate(SECOND_LOOKS);
        ranks.sort_unstable_by_key(|&(_, _, position)| std::cmp::Reverse(position));
        let doubted: Vec<_> = ranks.into_iter().map(|(_, _, position)| explained.swap_remove(position).1).collect();
        doubted.iter().for_each(|lead| *self.looks.entry(lead.key()).or_default() += 1);
        doubted
    }
}

/// Gives the cause that each lead turned out to have.
fn shrink_and_file<L: Language>(leads: &[Lead<L>], engines: &[Engine<L>], ledger: &mut Ledger<L>) -> Vec<Key> {
    let shrunk = leads
        .par_iter()
        .map(|lead| (lead.engine, shrink(&engines[lead.engine], lead.failure.clone(), shrink::THOROUGH)));
    let file = |(engine, Shrunk { smallest, accident }): (usize, Shrunk<L>)| {
        let key = (engine, smallest.cause.key());
        ledger.file(engine, smallest, None);
        // It is a variation on a case that was already small, so it goes in as it is.
        if let Some(lead) = accident.map(|accident| Lead::new(engine, &engines[engine], accident))
            && lead.explanation(ledger).is_none()
        {
            ledger.file(engine, lead.failure, None);
        }
        key
    };
    shrunk.collect::<Vec<_>>().into_iter().map(file).collect()
}
