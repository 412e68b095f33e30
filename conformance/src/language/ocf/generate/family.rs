//! Families of cases that are listed rather than drawn, so that none is left to luck.

use super::super::{Case, Operation};
use super::{boundaries, context, small};
use crate::language::listing::{self, Listing};
use arbitrary::Unstructured;
use crossroll_engine::Map;
use std::sync::LazyLock;

pub type Family = listing::Family<Sketch>;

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

static LISTING: LazyLock<Listing<Sketch>> = LazyLock::new(|| Listing::new(boundaries::FAMILIES, small::FAMILIES));

pub fn listed_len() -> usize {
    LISTING.positions()
}

pub fn listed(u: &mut Unstructured, position: usize, shuffle: u64) -> Option<Case> {
    furnished(u, LISTING.get(position, shuffle)?)
}

pub fn furnished(u: &mut Unstructured, sketch: Sketch) -> Option<Case> {
    match sketch {
        Sketch { operation, text, context: Some(context) } => Case::new(operation, &text, context).ok(),
        Sketch { operation, text, context: None } => context::furnish(u, operation, &text),
    }
}
