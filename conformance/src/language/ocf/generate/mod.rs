//! Makes cases. Every choice is read from an [`Unstructured`], so that hunts, fuzzers and property tests share them.

mod boundaries;
mod context;
mod family;
pub mod fuzzed;
mod noise;
mod small;
mod typed;
mod values;
mod words;

use super::{Case, Operation};
use crate::language::choose::Choose;
use arbitrary::Unstructured;
pub use family::{listed, listed_len};

/// A type-directed case, now and then spoilt. Each bit of `features` switches some constructs on.
pub fn fresh(u: &mut Unstructured, features: u64) -> Option<Case> {
    use Operation::*;
    let operation = u.pick(&[Parse, Parse, Check, Check, Evaluate, Evaluate, Evaluate, Evaluate, Roll, Roll]);
    let text = typed::formula(u, features, operation);
    let text = match (operation, u.below(24)) {
        (Parse, ..10) | (_, 0) => noise::spoilt(u, &text),
        (Parse, 10..16) | (_, 1) => noise::laid_out(u, &text),
        _ => text,
    };
    context::furnish(u, operation, &text)
}

/// A variation on `case`, perhaps with a part of `other`.
pub fn mutated(u: &mut Unstructured, case: &Case, other: &Case) -> Option<Case> {
    // A long case is there for a limit, which has its own family, and costs as much as hundreds of others.
    if case.text.len().max(other.text.len()) > 300 {
        return None;
    }
    let text = match u.below(8) {
        0 => noise::spoilt(u, &case.text),
        1 | 2 => noise::renumbered(u, &case.text),
        3 => noise::grafted(u, &case.text, &other.text),
        4 | 5 => {
            let part = typed::formula(u, u64::MAX, Operation::Evaluate);
            noise::grafted(u, &case.text, &part)
        }
        6 => return context::furnish(u, case.operation, &case.text),
        _ => {
            let operation = u.pick(&Operation::ALL);
            return context::furnish(u, operation, &case.text);
        }
    };
    // A fixture's own context has names that we would not know how to furnish.
    let keeps_context = case.operation != Operation::Roll && u.one_in(2);
    if keeps_context { Some(case.with_text(&text)) } else { context::furnish(u, case.operation, &text) }
}
