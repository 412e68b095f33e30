//! What our own engine can tell about a case before it is sent.

use super::Case;
use super::case::Operation;
use crate::json;
use crate::language::Trail;
use crossroll_engine::sheetdemon::{Rule, Settings};

pub const AREAS: [&str; 6] = ["lint", "merge", "layout", "archives", "sx", "sheets"];

pub fn trail(case: &Case) -> Trail {
    let solved = case.solve(&Settings::DEFAULT);
    let area = match case.operation {
        Operation::Lint => 0,
        Operation::Merge | Operation::Lock => 1,
        Operation::ResolveLayout | Operation::SizeClass => 2,
        Operation::Open => 3,
        Operation::Evaluate => 4,
        _ => 5,
    };
    let refusal = solved.report.errors.first().map(|error| error.rule as usize);
    Trail { rules: solved.met.iter().map(|rule| rule as usize).collect(), refusal, area }
}

pub fn is_fair(case: &Case, trail: &Trail) -> bool {
    trail.refusal.is_none_or(|rule| case.operation.checks_packs() && rule != Rule::OwnLimit as usize)
        && !json::holds_surrogate(case)
}
