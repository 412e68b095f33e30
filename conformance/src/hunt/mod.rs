//! Generates cases, finds divergences, and reports each cause once.
//!
//! A hunt goes in rounds. In each, every lane makes a batch and has it judged; then the failures are triaged in lane
//! order. Threads only divide that work, so they change no result.

pub mod corpus;
mod hazard;
mod lane;
mod novelty;
mod triage;

use crate::engines::Engine;
use crate::examine::{Outcome, examine, examine_one};
use crate::interrupt;
use crate::language::{Language, Laws};
use crate::ledger::{Ledger, fingerprint, stance};
use hazard::{Hazard, Hazards};
use lane::{Lane, Plan};
use rayon::prelude::*;
use std::ops::ControlFlow;
use std::time::Instant;
use triage::{Lead, Triage};

pub const LANES: usize = 64;
/// Batches start small, so that an engine that often dies or hangs is found out before it has cost much.
const FIRST_BATCH: u64 = 2;
const BATCH: u64 = 1024;
/// A round's failures are all in memory at once, so batches shrink when there are more than this.
const MAX_LEADS: usize = 4000;
/// Laws cost a second request, so they are tested on one case in this many.
const LAW_EVERY: usize = 8;

/// When a hunt ends: at the deadline, or when each lane has made its share of cases.
pub struct Extent {
    pub deadline: Option<Instant>,
    pub shares: [u64; LANES],
}

impl Extent {
    pub fn shares_of(cases: u64) -> [u64; LANES] {
        std::array::from_fn(|lane| cases / LANES as u64 + u64::from((lane as u64) < cases % LANES as u64))
    }

    fn is_over(&self) -> bool {
        interrupt::requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The outcomes of one batch, for each engine: nothing where a case was not one for that engine.
type Judged<L> = Vec<Vec<Option<Outcome<L>>>>;

pub struct Hunt<'a, L: Language> {
    engines: &'a [Engine<L>],
    plan: Plan<L>,
    lanes: Vec<Lane<L>>,
    triage: Triage,
    hazards: Hazards,
    pub ledger: Ledger<L>,
}

impl<'a, L: Language> Hunt<'a, L> {
    pub fn new(engines: &'a [Engine<L>], seed: u64, corpus: Vec<L::Case>) -> Self {
        let profiles: Vec<_> = engines.iter().map(|engine| engine.profile.clone()).collect();
        let ledger = Ledger::new(profiles.clone());
        let lanes = (0..LANES).map(|number| Lane::new(seed, number)).collect();
        Self {
            engines,
            plan: Plan { seed, corpus, profiles },
            lanes,
            triage: Triage::default(),
            hazards: Hazards::default(),
            ledger,
        }
    }

    /// Hunts to the end of `extent`, unless `after_round` breaks off.
    pub fn run(&mut self, extent: &Extent, after_round: impl Fn(&Self) -> ControlFlow<()>) {
        let mut batch = FIRST_BATCH;
        let unfinished = |lanes: &[Lane<L>]| lanes.iter().zip(extent.shares).any(|(lane, share)| lane.made < share);
        while !extent.is_over() && unfinished(&self.lanes) && !self.engines.iter().all(Engine::is_abandoned) {
            let (engines, plan) = (self.engines, &self.plan);
            let hazards: Vec<_> = (0..engines.len()).map(|engine| self.hazards.of(engine, &self.ledger)).collect();
            let rounds = self.lanes.par_iter_mut().zip(extent.shares).with_max_len(1).map(|(lane, share)| {
                let count = if extent.is_over() { 0 } else { batch.min(share - lane.made) };
                let cases: Vec<_> = (0..count).map(|_| lane.next(plan)).collect();
                let judged: Judged<L> =
                    engines.iter().zip(&hazards).map(|(engine, hazards)| judge(&cases, engine, hazards)).collect();
                let leads = leads(&judged, engines);
                (judged, leads)
            });
            let (judged, leads): (Vec<_>, Vec<_>) = rounds.unzip();
            judged.into_iter().for_each(|judged| self.count(judged));
            let leads: Vec<_> = leads.into_iter().flatten().collect();
            let is_crowded = leads.len() > MAX_LEADS;
            self.triage.file(leads, self.engines, &mut self.ledger);
            if after_round(self).is_break() {
                return;
            }
            // Growing slowly keeps the lanes level while they share out the listed cases.
            batch = if is_crowded { batch * 3 / 4 + 1 } else { (batch + batch.min(64)).min(BATCH) };
        }
    }

    fn count(&mut self, judged: Judged<L>) {
        for case in 0..judged.get(1).map_or(0, Vec::len) {
            let answers = judged
                .iter()
                .enumerate()
                .filter_map(|(engine, outcomes)| Some((engine, fingerprint(outcomes[case].as_ref()?)?)));
            self.ledger.compare(&answers.collect::<Vec<_>>());
        }
        for (engine, outcomes) in judged.into_iter().enumerate() {
            outcomes.into_iter().flatten().for_each(|outcome| _ = self.ledger.count(engine, outcome));
        }
    }

    /// How many cases each lane has made.
    pub fn made(&self) -> Vec<u64> {
        self.lanes.iter().map(|lane| lane.made).collect()
    }

    pub fn rules_reached(&self) -> usize {
        (0..L::rules().len()).filter(|&rule| self.lanes.iter().any(|lane| lane.novelty.has_reached(rule))).count()
    }
}

fn judge<L: Language>(cases: &[L::Case], engine: &Engine<L>, hazards: &[Hazard<L>]) -> Vec<Option<Outcome<L>>> {
    let is_safe = |case: &L::Case| !hazards.iter().any(|hazard| hazard.threatens(case, engine.profile.spec));
    let plans: Vec<_> = cases.iter().map(|case| engine.profile.takes::<L>(case).then(|| is_safe(case))).collect();
    let questions: Vec<_> =
        cases.iter().zip(&plans).filter(|(_, sent)| **sent == Some(true)).map(|(case, _)| (case, None)).collect();
    let mut outcomes =
        examine(engine, &questions, |nth| if nth % LAW_EVERY == 0 { Laws::All } else { Laws::None }).into_iter();
    plans.into_iter().map(|sent| if sent? { outcomes.next() } else { Some(Outcome::Skipped) }).collect()
}

fn leads<L: Language>(judged: &Judged<L>, engines: &[Engine<L>]) -> Vec<Lead<L>> {
    let outcomes = judged
        .iter()
        .enumerate()
        .flat_map(|(engine, outcomes)| outcomes.iter().flatten().map(move |outcome| (engine, outcome)));
    let lead = |(engine, outcome): (usize, &Outcome<L>)| match outcome {
        Outcome::Failed(failure) => Some(Lead::new(engine, &engines[engine], (**failure).clone())),
        _ => None,
    };
    outcomes.filter_map(lead).collect()
}

/// Asks each finding's case again: its own engine, to see whether it is flaky, and the others, to see who agrees.
pub fn confirm<L: Language>(engines: &[Engine<L>], ledger: &mut Ledger<L>) {
    let names: Vec<String> = (0..engines.len()).map(|engine| ledger.name(engine).into()).collect();
    ledger.entries.par_iter_mut().for_each(|(&(owner, _), entry)| {
        let witness = &entry.witness;
        for (position, engine) in
            engines.iter().enumerate().filter(|(_, engine)| engine.profile.takes::<L>(&witness.case))
        {
            // A lost process was confirmed when its case was blamed.
            if position == owner && witness.actual.is_fatal() {
                continue;
            }
            match stance(&names[position], witness, &examine_one(engine, &witness.case)) {
                Some(again) if position == owner => entry.flaky = !again.agrees,
                other => entry.others.extend(other),
            }
        }
    });
}
