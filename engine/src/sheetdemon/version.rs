//! Strict versions, and npm's ranges.

use super::limits;

const ANY: &str = ">=0.0.0";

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
    /// The library skips what it cannot read, and parts from npm at some wildcards. So it gets only plain forms.
    pub fn parse(text: &str) -> Option<Self> {
        (text.len() <= limits::RANGE_BYTES).then_some(())?;
        let sets = text.split("||").map(plain_set).collect::<Option<Vec<_>>>()?;
        Some(Self(nodejs_semver::Range::parse(sets.join(" || ")).ok()))
    }

    pub fn allows(&self, [major, minor, patch]: Triple) -> bool {
        self.0.as_ref().is_some_and(|range| range.satisfies(&(major, minor, patch).into()))
    }
}

/// Whether both are well formed, and the version is in the range.
pub fn allows(range: &str, version: &str) -> bool {
    Range::parse(range).zip(strict(version)).is_some_and(|(range, version)| range.allows(version))
}

/// A set of comparators with no wildcards in their versions, if it is well formed.
fn plain_set(text: &str) -> Option<String> {
    let words: Vec<_> = text.split_ascii_whitespace().collect();
    if let [low, "-", high] = words[..] {
        return Some(format!("{} {}", plain(">=", low)?, plain("<=", high)?));
    }
    let (mut words, mut set) = (words.into_iter(), vec![ANY.to_owned()]);
    while let Some(word) = words.next() {
        let sign = [">=", "<=", "~>", ">", "<", "=", "~", "^"].into_iter().find(|sign| word.starts_with(sign));
        let (sign, operand) = word.split_at(sign.map_or(0, str::len));
        set.push(plain(sign, if operand.is_empty() { words.next()? } else { operand })?);
    }
    Some(set.join(" "))
}

/// Nothing after a wildcard counts.
fn plain(sign: &str, version: &str) -> Option<String> {
    is_partial(version).then_some(())?;
    let parts = version.trim_start_matches('v').split('.').take_while(|part| !part.starts_with(['x', 'X', '*']));
    Some(match (sign, parts.collect::<Vec<_>>().join(".").as_str()) {
        (">" | "<", "") => "<0.0.0".into(),
        (_, "") => ANY.into(),
        (_, version) => format!("{sign}{version}"),
    })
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
