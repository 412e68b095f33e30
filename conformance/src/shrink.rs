//! Makes a failing case as small as it can be while it fails for the same reason.

use crate::engines::Engine;
use crate::examine::{Failure, examine};
use crate::language::{Language, Laws};
use crate::verdict::Verdict;
use crate::{interrupt, json};
use crossroll_engine::RuleInfo;
use std::collections::HashSet;

/// The budget for shrinking one failure well. Budgets count steps, not time, so that results can be repeated.
pub const THOROUGH: u64 = 4000;

/// What a lost process costs, in steps. A step is one short case answered.
const DEATH: u64 = 200;
const HANG: u64 = 2000;

pub struct Shrunk<L: Language> {
    /// The smallest failure found with the same cause.
    pub smallest: Failure<L>,
    /// A variation that cost the engine its process, for another reason. It is too dear to find twice.
    pub accident: Option<Failure<L>>,
}

pub fn shrink<L: Language>(engine: &Engine<L>, failure: Failure<L>, budget: u64) -> Shrunk<L> {
    let mut shrinker = Shrinker { engine, budget, tried: HashSet::new(), accident: None };
    let mut smallest = failure;
    while let Some(smaller) = shrinker.step(&smallest) {
        smallest = smaller;
    }
    Shrunk { smallest, accident: shrinker.accident }
}

struct Shrinker<'a, L: Language> {
    engine: &'a Engine<L>,
    budget: u64,
    /// The digests of the variations that were no use.
    tried: HashSet<u64>,
    accident: Option<Failure<L>>,
}

impl<L: Language> Shrinker<'_, L> {
    fn step(&mut self, current: &Failure<L>) -> Option<Failure<L>> {
        let (engine, size) = (self.engine, L::size(&current.case));
        let rules = L::explain(&current.case, engine.profile.spec);
        let laws = if current.note.is_some() { Laws::All } else { Laws::None };
        let mut candidates = L::reductions(&current.case, engine.profile.spec)
            .filter(|case| engine.profile.accepts::<L>(case) && L::size(case) < size);

        // Asking many at once saves round trips, unless each may cost a process.
        let mut width = 4;
        while self.budget > 0 && !interrupt::requested() && !engine.is_overdue() {
            width = if current.actual.is_fatal() { 1 } else { (width * 2).min(64) };
            let untried = candidates.by_ref().filter(|case| !self.tried.contains(&json::digest(case)));
            let batch: Vec<_> = untried.take(width).collect();
            if batch.is_empty() {
                break;
            }
            let questions: Vec<_> = batch.iter().map(|case| (case, None)).collect();
            let mut kept = Vec::new();
            for (case, outcome) in batch.iter().zip(examine(engine, &questions, |_| laws)) {
                let failure = outcome.into_failure();
                self.budget = self.budget.saturating_sub(cost(failure.as_ref(), size));
                match failure {
                    Some(failure) if has_same_cause(current, &rules, &failure) => kept.push(failure),
                    other => {
                        self.tried.insert(json::digest(case));
                        self.accident = self.accident.take().or(other.filter(|other| other.actual.is_fatal()));
                    }
                }
            }
            // A law's follow-up can stand in for its case, and need not be smaller.
            kept.retain(|failure| L::size(&failure.case) < size);
            if let Some(smallest) = kept.into_iter().min_by_key(|failure| L::size(&failure.case)) {
                return Some(smallest);
            }
        }
        None
    }
}

fn cost<L: Language>(failure: Option<&Failure<L>>, size: u64) -> u64 {
    match failure {
        Some(failure) if failure.cause.verdict == Verdict::Timeout => HANG,
        Some(failure) if failure.actual.is_fatal() => DEATH,
        _ => 1 + size / 50_000,
    }
}

/// `rules` are those that the current case meets. Shrinking only takes rules away, so blame on any other is another fault.
fn has_same_cause<L: Language>(current: &Failure<L>, rules: &[&RuleInfo], candidate: &Failure<L>) -> bool {
    let was_met = candidate.cause.rule == current.cause.rule || rules.contains(&candidate.cause.rule);
    match (current.cause.verdict, candidate.cause.verdict) {
        _ if candidate.cause.key() == current.cause.key() => candidate.errors() <= current.errors(),
        (_, Verdict::Unspecified) => false,
        // Our engine stops at the first error, so the rules of a later part are not among those met.
        (verdict, other)
            if verdict == other && L::is_error(&current.expected) && L::is_part(&candidate.case, &current.case) =>
        {
            true
        }
        // An open rule can excuse a real fault by chance, which a smaller case then shows.
        (Verdict::Wrong | Verdict::Unspecified, Verdict::Wrong) => was_met,
        // A crash on the way to one error is not the crash on the way to another.
        (verdict, other) => {
            verdict == other && was_met && !(L::is_error(&current.expected) && L::is_error(&candidate.expected))
        }
    }
}
