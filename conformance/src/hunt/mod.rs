//! Generates cases, finds divergences, and reports each cause once.
//!
//! A hunt goes in rounds. In each, every lane makes a batch and has it judged; then the failures are triaged in lane
//! order. Threads only divide that work, so they change no result.

pub mod corpus;
mod hazard;
mod lane;
mod novelty;
mod triage;

use crate::engines::{Engine, Profile};
use crate::examine::{Outcome, examine, examine_one};
use crate::language::{Language, Laws, Trail};
use crate::ledger::{Ledger, fingerprint, stance};
use crate::report::HuntRecord;
use crate::shard::Shard;
use crate::{interrupt, json};
use hazard::{Hazard, Hazards};
pub use lane::{Lane, Plan, SplitMix};
use rayon::prelude::*;
use std::hash::{BuildHasher, RandomState};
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
const LAW_EVERY: u64 = 8;

/// When a hunt ends: at the deadline, or when each lane has made its share of cases.
pub struct Extent {
    pub deadline: Option<Instant>,
    pub shares: [u64; LANES],
}

impl Extent {
    pub fn shares_of(cases: u64) -> [u64; LANES] {
        std::array::from_fn(|lane| cases / LANES as u64 + u64::from((lane as u64) < cases % LANES as u64))
    }

    /// Leaves the other shards' lanes to them.
    pub fn within(mut self, shard: Shard) -> Self {
        (0..LANES).filter(|&lane| !shard.owns(lane as u64)).for_each(|lane| self.shares[lane] = 0);
        self
    }

    fn is_over(&self) -> bool {
        interrupt::requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Short enough to type, and for any JSON reader to keep exact.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) >> 32
}

/// The version of the generator: Crossroll's own, and a digest of what this build makes of a seed and of its rules.
pub fn generator<L: Language>() -> String {
    let plan = Plan::<L> { seed: 0, corpus: Vec::new(), profiles: vec![Profile::built_in::<L>(L::NEWEST)] };
    let mut lane = Lane::new(0, 0);
    let sample: Vec<_> = (0..512).map(|_| lane.next(&plan).0).collect();
    let rules: Vec<_> = L::rules().iter().map(|rule| (rule.id, rule.readings())).collect();
    let suite: Vec<_> = crossroll_fixtures::of(L::NAME)
        .into_iter()
        .map(|(_, text)| json::digest(&text.lines().collect::<Vec<_>>()))
        .collect();
    format!("{}+{:016x}", env!("CARGO_PKG_VERSION"), json::digest(&(sample, L::listed_len(), rules, suite)))
}

/// The outcomes of one batch, for each engine: nothing where a case was not one for that engine.
type Judged<L> = Vec<Vec<Option<Outcome<L>>>>;

pub struct Hunt<'a, L: Language> {
    engines: &'a [Engine<L>],
    plan: Plan<L>,
    lanes: Vec<Lane<L>>,
    triage: Triage,
    hazards: Hazards,
    began: Instant,
    pub ledger: Ledger<L>,
}

impl<'a, L: Language> Hunt<'a, L> {
    pub fn new(engines: &'a [Engine<L>], seed: u64, corpus: Vec<L::Case>, ledger: Ledger<L>) -> Self {
        let profiles: Vec<_> = engines.iter().map(|engine| engine.profile.clone()).collect();
        let lanes = (0..LANES).map(|number| Lane::new(seed, number)).collect();
        Self {
            engines,
            plan: Plan { seed, corpus, profiles },
            lanes,
            triage: Triage::default(),
            hazards: Hazards::default(),
            began: Instant::now(),
            ledger,
        }
    }

    /// Makes cases for every published operation, so that one that an engine does not declare counts against it.
    pub fn insist(&mut self) {
        self.plan.profiles.iter_mut().for_each(|profile| profile.operations.extend(L::OPERATIONS));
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
                let first = lane.made;
                let (cases, trails): (Vec<_>, Vec<_>) = (0..count).map(|_| lane.next(plan)).unzip();
                let examinees = engines.iter().zip(&plan.profiles).zip(&hazards);
                let judged: Judged<L> = examinees
                    .map(|((engine, profile), hazards)| judge(&cases, first, engine, profile, hazards))
                    .collect();
                let leads = leads(&judged, engines);
                ((judged, trails), leads)
            });
            let (judged, leads): (Vec<_>, Vec<_>) = rounds.unzip();
            judged.into_iter().for_each(|(judged, trails)| self.count(judged, &trails));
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

    fn count(&mut self, judged: Judged<L>, trails: &[Trail]) {
        trails.iter().for_each(|trail| self.ledger.cover(trail));
        for case in 0..judged.get(1).map_or(0, Vec::len) {
            let answers = judged
                .iter()
                .enumerate()
                .filter_map(|(engine, outcomes)| Some((engine, fingerprint(outcomes[case].as_ref()?)?)));
            self.ledger.compare(&answers.collect::<Vec<_>>());
        }
        for (engine, outcomes) in judged.into_iter().enumerate() {
            for (outcome, trail) in outcomes.into_iter().zip(trails) {
                outcome.and_then(|outcome| self.ledger.count(engine, trail.area, outcome));
            }
        }
    }

    /// How many cases each lane has made.
    pub fn made(&self) -> Vec<u64> {
        self.lanes.iter().map(|lane| lane.made).collect()
    }

    pub fn record(&self) -> HuntRecord {
        HuntRecord {
            seed: self.plan.seed,
            lanes: self.made(),
            start: corpus::digest::<L>(&self.plan.corpus),
            generator: generator::<L>(),
            seconds: self.began.elapsed().as_secs_f64(),
            interrupted: interrupt::requested(),
            added_to_corpus: None,
        }
    }
}

/// `first` is the first case's number in its lane. It decides where laws are tested, however the lane is cut into batches.
fn judge<L: Language>(
    cases: &[L::Case],
    first: u64,
    engine: &Engine<L>,
    profile: &Profile,
    hazards: &[Hazard<L>],
) -> Vec<Option<Outcome<L>>> {
    let is_safe = |case: &L::Case| !hazards.iter().any(|hazard| hazard.threatens(case, profile.spec));
    let plans: Vec<_> = cases.iter().map(|case| profile.takes::<L>(case).then(|| is_safe(case))).collect();
    let sent = cases.iter().zip(first..).zip(&plans).filter(|(_, sent)| **sent == Some(true));
    let (questions, numbers): (Vec<_>, Vec<_>) = sent.map(|((case, number), _)| ((case, None), number)).unzip();
    let laws = |nth: usize| if numbers[nth] % LAW_EVERY == 0 { Laws::All } else { Laws::None };
    let mut outcomes = examine(engine, &questions, laws).into_iter();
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
