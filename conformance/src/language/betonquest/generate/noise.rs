//! Edits of a definition's text: odd layout, near misses, and parts of other definitions.

use super::words::{NEAR_MISSES, TOKENS};
use crate::language::choose::Choose;
use crate::language::text::spliced;
use arbitrary::Unstructured;
use crossroll_engine::betonquest::Function;
use std::ops::Range;

/// One part of the body; or the end of the text, if it does not parse.
fn part(u: &mut Unstructured, text: &str) -> Range<usize> {
    let parts = Function::parse(text).map(|function| function.expressions().map(|part| part.range()).collect());
    let mut parts: Vec<_> = parts.unwrap_or_default();
    if parts.is_empty() { text.len()..text.len() } else { parts.swap_remove(u.below(parts.len())) }
}

/// Mostly the same definition, in another layout.
pub fn laid_out(u: &mut Unstructured, text: &str) -> String {
    const SPACES: [&str; 8] = ["", "", "", " ", "  ", "\t", "\n", "\r\n"];
    let pieces = text.chars().map(|character| match character {
        ' ' => u.pick(&SPACES).to_owned(),
        '(' | ')' | ',' | ':' if u.one_in(3) => format!("{}{character}{}", u.pick(&SPACES), u.pick(&SPACES)),
        _ => character.into(),
    });
    pieces.collect::<String>() + u.pick(&SPACES)
}

/// With one thing added, dropped or replaced.
pub fn spoilt(u: &mut Unstructured, text: &str) -> String {
    let with = [u.pick(TOKENS), u.pick(NEAR_MISSES), ""][u.below(3)];
    let nth = u.below(text.chars().count() + 1);
    let (at, width) = text.char_indices().nth(nth).map_or((text.len(), 0), |(at, found)| (at, found.len_utf8()));
    let is_added = !with.is_empty() && u.one_in(2);
    spliced(text, at..if is_added { at } else { at + width }, with)
}

/// With one part replaced by a part of `donor`.
pub fn grafted(u: &mut Unstructured, text: &str, donor: &str) -> String {
    let graft = format!("({})", &donor[part(u, donor)]);
    spliced(text, part(u, text), &graft)
}
