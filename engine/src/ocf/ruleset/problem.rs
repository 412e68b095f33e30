//! Mistakes in packs, and where they are.

use crate::ocf::{Code, Rule};
use std::ops::Range;

/// How many problems get a "did you mean", which looks at every name.
pub(super) const SUGGESTED: usize = 100;

/// One of a pack's documents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Document {
    /// The manifest.
    Manifest,
    /// The rules document at this position.
    Rules(usize),
    /// The content item at this position.
    Content(usize),
}

/// A value in a pack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    /// The pack's position in load order.
    pub pack: usize,
    /// The document that has it.
    pub document: Document,
    /// A JSON Pointer into that document.
    pub pointer: String,
}

impl Spot {
    pub(super) fn new(pack: usize, document: Document) -> Self {
        Self { pack, document, pointer: String::new() }
    }

    pub(super) fn child(&self, key: &str) -> Self {
        let mut pointer = String::with_capacity(self.pointer.len() + key.len() + 1);
        pointer.push_str(&self.pointer);
        push_step(&mut pointer, key);
        Self { pointer, ..*self }
    }
}

pub(super) fn push_step(pointer: &mut String, key: &str) {
    pointer.push('/');
    pointer.push_str(&crate::pointer::escape(key));
}

/// A mistake in a pack.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Where it is in the pack as written, before families are expanded.
    pub spot: Spot,
    /// The bytes at fault, if the value is a formula. Otherwise the value is at fault as a whole, or its key.
    pub range: Option<Range<usize>>,
    /// The spec's code.
    pub code: Code,
    /// The rule that is broken.
    pub rule: Rule,
    /// What is wrong.
    pub message: String,
    /// What may have been meant.
    pub help: Option<String>,
    /// Whether the pack is sound all the same.
    pub is_warning: bool,
}

impl Problem {
    pub(super) fn new(spot: Spot, code: Code, rule: Rule, message: String) -> Self {
        Self { spot, range: None, code, rule, message, help: None, is_warning: false }
    }

    pub(super) fn suggesting<'c>(self, written: &str, candidates: impl IntoIterator<Item = &'c str>) -> Self {
        let (most, lowercase) = (written.len().div_ceil(4).min(4), written.to_lowercase());
        let near =
            candidates.into_iter().filter(|other| other.len().abs_diff(written.len()) <= most && *other != written);
        let distances = near.map(|other| (strsim::osa_distance(&lowercase, &other.to_lowercase()), other));
        let nearest = distances.filter(|(distance, _)| *distance <= most).min();
        Self { help: nearest.map(|(_, other)| format!("did you mean `{other}`?")).or(self.help), ..self }
    }
}
