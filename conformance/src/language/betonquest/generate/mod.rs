//! Makes cases. Every choice is read from an [`Unstructured`], so that hunts, fuzzers and property tests share them.

mod boundaries;
mod noise;
mod random;
mod small;
mod words;

use super::{Case, argument};
use crate::language::choose::Choose;
use crate::language::listing::Listing;
use arbitrary::Unstructured;
use std::sync::LazyLock;

pub static LISTING: LazyLock<Listing<Case>> = LazyLock::new(|| Listing::new(boundaries::FAMILIES, small::FAMILIES));

/// A well-formed case, now and then spoilt. Each bit of `features` switches some constructs on.
pub fn fresh(u: &mut Unstructured, features: u64) -> Case {
    let case = random::case(u, features);
    match u.below(16) {
        15 => edited(u, &case, noise::spoilt),
        14 => edited(u, &case, noise::laid_out),
        _ => case,
    }
}

/// With the text of one function changed.
fn edited(u: &mut Unstructured, case: &Case, edit: impl FnOnce(&mut Unstructured, &str) -> String) -> Case {
    let Some((id, text)) = case.functions.iter().nth(u.below(case.functions.len().max(1))) else { return case.clone() };
    case.with_function(id, &edit(u, text))
}

/// A variation on `case`, perhaps with a part of `other`.
pub fn mutated(u: &mut Unstructured, case: &Case, other: &Case) -> Option<Case> {
    let donor = other.functions.get(&other.call)?;
    let is_long = case.functions.iter().map(|(_, text)| text.len()).sum::<usize>() + donor.len() > 500;
    let mutant = match u.below(8) {
        _ if is_long => return None,
        0 => edited(u, case, noise::spoilt),
        1 => edited(u, case, noise::laid_out),
        2 | 3 => edited(u, case, |u, text| noise::grafted(u, text, donor)),
        4 | 5 => {
            let donor = format!("f(a) = {}", random::expression(u));
            edited(u, case, |u, text| noise::grafted(u, text, &donor))
        }
        _ => Case { args: case.args.iter().map(|_| random::argument(u)).collect(), ..case.clone() },
    };
    // A small fault in an engine can keep a recursion from ending, so only those that were made for it are sent.
    Some(mutant).filter(|mutant| !mutant.may_recurse())
}

/// The case of a fuzzer's input: text, then after a byte 0xFF the choices of a generator.
///
/// The text is the definition of `f`, then perhaps a line `@` before each of `g`'s definition and the arguments, which
/// have a line each. With no text, the whole case is generated.
pub fn fuzzed(input: &[u8]) -> Option<Case> {
    let text = input.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let mut u = Unstructured::new(input.get(text.len() + 1..).unwrap_or_default());
    if text.is_empty() {
        let position = u.below(LISTING.positions() * 4);
        return if position % 4 == 3 { LISTING.get(position / 4, 0) } else { Some(fresh(&mut u, u64::MAX)) };
    }
    let mut parts = text.splitn(3, "\n@\n");
    let mut case = Case::single(parts.next()?, Vec::new());
    if let Some(callee) = parts.next() {
        case = case.with_function("g", callee);
    }
    case.args = match parts.next() {
        Some(lines) => lines.lines().map(argument).collect(),
        None => (0..case.called().map_or(1, |f| f.required())).map(|_| random::argument(&mut u)).collect(),
    };
    Some(case)
}
