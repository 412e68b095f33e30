//! Families of cases that are listed rather than drawn, so that none is left to luck.

use super::super::{Case, Operation};
use super::choose::Odometer;
use super::{boundaries, context, small};
use arbitrary::Unstructured;
use crossroll_engine::Map;
use std::sync::LazyLock;

/// Makes one member from its choices. It must make the same number of the same choices every time.
pub type Family = fn(&mut Odometer) -> Option<Sketch>;

/// A case whose context, unless it is given, is still to be furnished.
pub struct Sketch {
    pub operation: Operation,
    pub text: String,
    pub context: Option<Map>,
}

pub fn sketch(operation: Operation, text: impl Into<String>) -> Option<Sketch> {
    Some(Sketch { operation, text: text.into(), context: None })
}

pub fn with(operation: Operation, text: impl Into<String>, context: serde_json::Value) -> Option<Sketch> {
    Some(Sketch { operation, text: text.into(), context: Some(serde_json::from_value(context).ok()?) })
}

/// Each family, and the position at which it ends. Boundaries come first: each is likelier to find something.
static FAMILIES: LazyLock<[Vec<(Family, usize)>; 2]> = LazyLock::new(|| {
    [boundaries::FAMILIES, small::FAMILIES].map(|families| {
        let ends = families.iter().scan(0, |end, family| {
            let mut choices = Odometer::at(0);
            family(&mut choices);
            *end += choices.combinations;
            Some((*family, *end))
        });
        ends.collect()
    })
});

fn len(tier: &[(Family, usize)]) -> usize {
    tier.last().map_or(0, |&(_, end)| end)
}

pub fn listed_len() -> usize {
    FAMILIES.iter().map(|tier| len(tier)).sum()
}

/// The case at `position`; some combinations make none. Each tier is shuffled, so that a short hunt samples all of it.
pub fn listed(u: &mut Unstructured, position: usize, shuffle: u64) -> Option<Case> {
    /// Larger than any tier, and so coprime to its length.
    const PRIME: u64 = 2_654_435_761;
    let [boundaries, small] = &*FAMILIES;
    let (families, position) =
        position.checked_sub(len(boundaries)).map_or((boundaries, position), |rest| (small, rest));
    let position = ((position as u64 * PRIME + shuffle % PRIME) % len(families) as u64) as usize;
    let nth = families.partition_point(|&(_, end)| end <= position);
    let start = nth.checked_sub(1).map_or(0, |before| families[before].1);
    furnished(u, families.get(nth)?.0(&mut Odometer::at(position - start))?)
}

pub fn furnished(u: &mut Unstructured, sketch: Sketch) -> Option<Case> {
    match sketch {
        Sketch { operation, text, context: Some(context) } => Case::new(operation, &text, context).ok(),
        Sketch { operation, text, context: None } => context::furnish(u, operation, &text),
    }
}
