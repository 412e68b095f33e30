//! Runs a suite through engines. Work is cut into the same batches whatever the number of threads, so the report is too.

use crate::engines::Engine;
use crate::examine::{Outcome, assess, examine};
use crate::language::{Language, Laws};
use crate::ledger::{Ledger, fingerprint, stance};
use crate::shrink::shrink;
use crate::suite::{Item, Source, Suite};
use crate::verdict::Verdict;
use crate::{interrupt, json};
use rayon::prelude::*;
use std::collections::HashMap;

const BATCH: usize = 256;
/// How many wrong answers are traced to the smallest part that diverges, and with what budget each.
const TRACED: usize = 1000;
const TRACE_BUDGET: u64 = 600;

/// The outcome of each engine that had a say on a case, by its position in the ledger.
type Row<L> = Vec<(usize, Outcome<L>)>;

pub struct Run<'a, L: Language> {
    pub engines: &'a [Engine<L>],
    /// Whether the engines are also sent the cases of recordings.
    pub replay: bool,
    /// Told of each batch's number of cases when it is done.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

impl<L: Language> Run<'_, L> {
    /// The ledger must have the engines first, and then the suite's recordings.
    pub fn run(&self, suite: &mut Suite<L>, ledger: &mut Ledger<L>) {
        let mut comparison = (self.engines.len() + suite.recorded.len() > 1).then(Comparison::default);
        let mut untraced = TRACED;
        while let Some(wave) = suite.next_wave().filter(|_| !interrupt::requested()) {
            let mut rows: Vec<Row<L>> =
                wave.par_chunks(BATCH).flat_map_iter(|batch| self.judge(batch, suite)).collect();
            self.trace(&mut rows, &mut untraced);
            let trails: Vec<_> = wave.par_iter().map(|item| L::trail(&item.case)).collect();
            for ((item, row), trail) in wave.iter().zip(rows).zip(trails) {
                ledger.cover(&trail);
                if let Some(comparison) = &mut comparison {
                    comparison.add(ledger, item, &row, suite.recorded.len() > 1);
                }
                for (engine, outcome) in row {
                    if let Some(failure) = ledger.count(engine, trail.area, outcome) {
                        ledger.file(engine, failure, Some(item.place.clone()));
                    }
                }
            }
        }
        comparison.inspect(|comparison| comparison.annotate(ledger));
    }

    fn judge(&self, batch: &[Item<L>], suite: &Suite<L>) -> Vec<Row<L>> {
        let recorded = |item: &Item<L>| match &item.source {
            Source::Recording(position, reply) => {
                vec![(
                    self.engines.len() + position,
                    assess((&item.case, None), reply.clone(), suite.recorded[*position].spec),
                )]
            }
            Source::Fixture(_) => Vec::new(),
        };
        let mut rows: Vec<Row<L>> = batch.iter().map(recorded).collect();
        for (position, engine) in self.engines.iter().enumerate() {
            let (mut asked, mut questions) = (Vec::new(), Vec::new());
            for (row, item) in rows.iter_mut().zip(batch) {
                match &item.source {
                    _ if engine.profile.opts_out::<L>(&item.case) => continue,
                    Source::Recording(..) if !self.replay => continue,
                    Source::Recording(..) => questions.push((&item.case, None)),
                    Source::Fixture(expectation) if item.holds_at(engine.profile.spec) => {
                        questions.push((&item.case, Some(expectation)))
                    }
                    Source::Fixture(_) => {
                        row.push((
                            position,
                            Outcome::Unsupported(format!("the case needs a spec newer than {}", engine.profile.spec)),
                        ));
                        continue;
                    }
                }
                asked.push(row);
            }
            let outcomes = examine(engine, &questions, |_| Laws::OfFixtures);
            asked.into_iter().zip(outcomes).for_each(|(row, outcome)| row.push((position, outcome)));
        }
        (self.progress)(batch.len());
        rows
    }

    /// Blames each wrong answer of a live engine on what its shrunk form breaks. The case itself is reported as it is.
    fn trace(&self, rows: &mut [Row<L>], untraced: &mut usize) {
        let wrong = rows.iter_mut().flatten().filter_map(|(engine, outcome)| match outcome {
            Outcome::Failed(failure) if failure.cause.verdict == Verdict::Wrong && failure.cause.kind != "fixture" => {
                Some((self.engines.get(*engine)?, failure))
            }
            _ => None,
        });
        let wrong: Vec<_> = wrong.take(*untraced).collect();
        *untraced -= wrong.len();
        wrong.into_par_iter().for_each(|(engine, failure)| {
            failure.cause = shrink(engine, (**failure).clone(), TRACE_BUDGET).smallest.cause
        });
    }
}

/// Who agrees with whom. Two recordings meet only through the digests of their cases.
struct Comparison<L: Language> {
    recorded: HashMap<u64, Vec<(usize, u64)>>,
    /// The outcomes of the cases that some engine failed.
    disputed: HashMap<u64, Row<L>>,
}

impl<L: Language> Default for Comparison<L> {
    fn default() -> Self {
        Self { recorded: HashMap::new(), disputed: HashMap::new() }
    }
}

impl<L: Language> Comparison<L> {
    const MAX_DISPUTED: usize = 50_000;

    fn add(&mut self, ledger: &mut Ledger<L>, item: &Item<L>, row: &Row<L>, several_recordings: bool) {
        let answers: Vec<_> =
            row.iter().filter_map(|(engine, outcome)| Some((*engine, fingerprint(outcome)?))).collect();
        ledger.compare(&answers);
        let disputed = answers.iter().any(|&(_, answer)| answer != 0) && self.disputed.len() < Self::MAX_DISPUTED;
        if !disputed && !several_recordings {
            return;
        }
        let digest = json::digest(&item.case);
        if let (Source::Recording(..), Some(&own), true) = (&item.source, answers.first(), several_recordings) {
            let earlier = self.recorded.entry(digest).or_default();
            earlier.iter().filter(|other| other.0 != own.0).for_each(|&other| ledger.compare(&[other, own]));
            if earlier.iter().all(|other| other.0 != own.0) {
                earlier.push(own);
            }
        }
        if disputed {
            let copy = |(engine, outcome): &(usize, Outcome<L>)| match outcome {
                Outcome::Pass => Some((*engine, Outcome::Pass)),
                Outcome::Failed(failure) => Some((*engine, Outcome::Failed(failure.clone()))),
                _ => None,
            };
            self.disputed.entry(digest).or_default().extend(row.iter().filter_map(copy));
        }
    }

    fn annotate(&self, ledger: &mut Ledger<L>) {
        let mut entries = std::mem::take(&mut ledger.entries);
        for ((engine, _), entry) in &mut entries {
            let digest = json::digest(&entry.witness.case);
            let passed = self.recorded.get(&digest).into_iter().flatten().filter(|(_, answer)| *answer == 0);
            let passed: Row<L> = passed.map(|&(other, _)| (other, Outcome::Pass)).collect();
            let mut others: Vec<_> = self
                .disputed
                .get(&digest)
                .into_iter()
                .flatten()
                .chain(&passed)
                .filter(|(other, _)| other != engine)
                .collect();
            others.sort_by_key(|(other, _)| *other);
            others.dedup_by_key(|(other, _)| *other);
            entry.others = others
                .into_iter()
                .filter_map(|(other, outcome)| stance(ledger.name(*other), &entry.witness, outcome))
                .collect();
        }
        ledger.entries = entries;
    }
}
