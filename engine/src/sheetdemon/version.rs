//! Strict versions, and npm's ranges.

use super::limits;

pub type Triple = [u64; 3];

fn number(text: &str) -> Option<u64> {
    let plain = text.bytes().all(|byte| byte.is_ascii_digit()) && (text == "0" || !text.starts_with('0'));
    text.parse().ok().filter(|&number| plain && number < 1 << 53)
}

/// Reads exactly `MAJOR.MINOR.PATCH`.
pub fn strict(text: &str) -> Option<Triple> {
    let mut parts = text.split('.').map(number);
    let triple = [parts.next()??, parts.next()??, parts.next()??];
    parts.next().is_none().then_some(triple)
}

/// A range. It holds nothing if it is well formed but no version can meet it, which the library calls an error.
pub struct Range(Option<nodejs_semver::Range>);

impl Range {
    /// The library skips what it cannot read, so the grammar is checked here first.
    pub fn parse(text: &str) -> Option<Self> {
        let well_formed = text.len() <= limits::RANGE_BYTES && text.split("||").all(is_comparator_set);
        well_formed.then(|| Self(nodejs_semver::Range::parse(text).ok()))
    }

    pub fn allows(&self, [major, minor, patch]: Triple) -> bool {
        self.0.as_ref().is_some_and(|range| range.satisfies(&(major, minor, patch).into()))
    }
}

/// Whether both are well formed, and the version is in the range.
pub fn allows(range: &str, version: &str) -> bool {
    Range::parse(range).zip(strict(version)).is_some_and(|(range, version)| range.allows(version))
}

fn is_comparator_set(text: &str) -> bool {
    let words: Vec<_> = text.split_ascii_whitespace().collect();
    if let [low, "-", high] = words[..] {
        return is_partial(low) && is_partial(high);
    }
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let operand = [">=", "<=", "~>", ">", "<", "=", "~", "^"].iter().find_map(|sign| word.strip_prefix(sign));
        let operand = if operand == Some("") { words.next() } else { operand.or(Some(word)) };
        if !operand.is_some_and(is_partial) {
            return false;
        }
    }
    true
}

/// A version that may stop early or hold wildcards, such as `1.x`.
fn is_partial(text: &str) -> bool {
    let text = text.strip_prefix('v').unwrap_or(text);
    let (core, tail) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let parts = core.split('.').count();
    let is_label = |label: &str| !label.is_empty() && label.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
    core.split('.').all(|part| matches!(part, "x" | "X" | "*") || number(part).is_some())
        && if tail.is_empty() { parts <= 3 } else { parts == 3 && tail[1..].split(['.', '+']).all(is_label) }
}
