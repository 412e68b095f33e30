//! Makes a failing case as small as it can be while it fails for the same reason.

use crate::engines::Engine;
use crate::examine::{Failure, examine};
use crate::language::{Language, Laws};
use crate::verdict::Verdict;
use crate::{interrupt, json};
use std::collections::HashSet;

/// The budget for shrinking one failure well. Budgets count steps, not time, so that results can be repeated.
pub const THOROUGH: u64 = 4000;

/// What a lost process costs, in steps. A step is one short case answered.
const DEATH: u64 = 200;
const HANG: u64 = 2000;

/// Gives the smallest failure found within `budget`.
pub fn shrink<L: Language>(engine: &Engine<L>, mut best: Failure<L>, mut budget: u64) -> Failure<L> {
    let mut tried = HashSet::new();
    while let Some(smaller) = step(engine, &best, &mut tried, &mut budget) {
        best = smaller;
    }
    best
}

fn step<L: Language>(
    engine: &Engine<L>,
    current: &Failure<L>,
    tried: &mut HashSet<u64>,
    budget: &mut u64,
) -> Option<Failure<L>> {
    let spec = engine.profile.spec;
    let size = L::size(&current.case);
    let rules = L::explain(&current.case, spec);
    let same_reason = |candidate: &Failure<L>| match (current.cause.verdict, candidate.cause.verdict) {
        _ if candidate.cause.key() == current.cause.key() => candidate.errors() <= current.errors(),
        (_, Verdict::Unspecified) => false,
        // Shrinking only takes rules away. Blame on one that the case did not meet is another fault.
        // An open rule can excuse a real fault by chance, which a smaller case then shows.
        (verdict, other) => {
            (verdict == other || (verdict, other) == (Verdict::Unspecified, Verdict::Wrong))
                && (candidate.cause.rule == current.cause.rule || rules.contains(&candidate.cause.rule))
        }
    };
    let laws = if current.note.is_some() { Laws::All } else { Laws::None };
    let mut candidates =
        L::reductions(&current.case, spec).filter(|case| engine.profile.accepts::<L>(case) && L::size(case) < size);

    // Asking many at once saves round trips, unless each may cost a process.
    let mut width = if current.actual.is_fatal() { 1 } else { 8 };
    while *budget > 0 && !interrupt::requested() && !engine.is_overdue() {
        let batch: Vec<_> =
            candidates.by_ref().filter(|case| !tried.contains(&json::digest(case))).take(width).collect();
        if batch.is_empty() {
            break;
        }
        let questions: Vec<_> = batch.iter().map(|case| (case, None)).collect();
        let mut kept = Vec::new();
        for (case, outcome) in batch.iter().zip(examine(engine, &questions, |_| laws)) {
            let failure = outcome.into_failure();
            let cost = match &failure {
                Some(failure) if failure.cause.verdict == Verdict::Timeout => HANG,
                Some(failure) if failure.actual.is_fatal() => DEATH,
                _ => 1 + size / 50_000,
            };
            *budget = budget.saturating_sub(cost);
            match failure.filter(same_reason) {
                Some(failure) => kept.push(failure),
                None => _ = tried.insert(json::digest(case)),
            }
        }
        if let Some(smallest) = kept
            .into_iter()
            .filter(|failure| L::size(&failure.case) < size)
            .min_by_key(|failure| L::size(&failure.case))
        {
            return Some(smallest);
        }
        width = if current.actual.is_fatal() { 1 } else { (width * 2).min(64) };
    }
    None
}
