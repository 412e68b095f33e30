//! JSON as engines really send it: deeper than serde_json allows by default, and with lone surrogates.
//!
//! A Rust string cannot hold half of a surrogate pair. While it is in memory, a private-use character stands in for it.

use crate::protocol::without_bom;
use serde::de::{DeserializeOwned, Error as _, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Error};
use std::ops::RangeInclusive;
use std::path::Path;

/// How deep JSON may nest. The tree of the deepest OCF formula takes about 130 levels.
pub const MAX_DEPTH: usize = 400;

const MAX_STORED_BYTES: u64 = 1 << 30;

const SURROGATES: RangeInclusive<u32> = 0xd800..=0xdfff;
const STAND_INS: RangeInclusive<char> = '\u{10f000}'..='\u{10f7ff}';

/// The surrogate that `character` stands in for.
pub fn surrogate(character: char) -> Option<u32> {
    STAND_INS.contains(&character).then(|| u32::from(character) - u32::from(*STAND_INS.start()) + SURROGATES.start())
}

pub fn holds_surrogate(value: &impl Serialize) -> bool {
    let json = serde_json::to_string(value).expect("our types have string keys");
    !json.is_ascii() && json.contains(|character| STAND_INS.contains(&character))
}

/// For a key whose null is a value, and not the same as leaving the key out.
pub fn present<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

pub fn from_slice<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    within_depth(json, MAX_DEPTH)
}

/// Reads a file of ours in the format `version`. It holds cases and answers, and so nests a little deeper.
pub fn read_stored<T: DeserializeOwned>(path: &Path, version: u64) -> anyhow::Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        crossroll: u64,
    }
    let (bytes, depth) = (crate::input::bytes(path, MAX_STORED_BYTES)?, MAX_DEPTH + 16);
    let Versioned { crossroll } = within_depth(without_bom(&bytes), depth)?;
    anyhow::ensure!(crossroll == version, "it is in format {crossroll}, which needs a newer Crossroll");
    Ok(within_depth(without_bom(&bytes), depth)?)
}

fn within_depth<T: DeserializeOwned>(json: &[u8], max_depth: usize) -> Result<T, Error> {
    serde_json::from_slice(json).or_else(|_| {
        let json = mended(json, max_depth)?;
        let mut deserializer = Deserializer::from_slice(&json);
        deserializer.disable_recursion_limit();
        T::deserialize(&mut deserializer).and_then(|value| deserializer.end().map(|()| value))
    })
}

/// Replaces each lone surrogate escape by its stand-in, and enforces `max_depth`.
fn mended(mut json: &[u8], max_depth: usize) -> Result<Vec<u8>, Error> {
    let unit = |json: &[u8]| u32::from_str_radix(str::from_utf8(json.strip_prefix(b"\\u")?.get(..4)?).ok()?, 16).ok();
    let (mut out, mut depth, mut in_string) = (Vec::with_capacity(json.len()), 0usize, false);
    while let Some(&byte) = json.first() {
        let mut width = 1;
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'[' | b'{', false) if depth == max_depth => {
                return Err(Error::custom(format!("nested deeper than {max_depth}")));
            }
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            (b'\\', true) => match (unit(json), json.get(6..).and_then(unit)) {
                (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => width = 12,
                (Some(lone @ 0xd800..=0xdfff), _) => {
                    let stand_in = STAND_INS.clone().nth((lone - SURROGATES.start()) as usize).unwrap_or_default();
                    out.extend(stand_in.encode_utf8(&mut [0; 4]).bytes());
                    json = &json[6..];
                    continue;
                }
                _ => width = json.len().min(2),
            },
            _ => {}
        }
        out.extend(&json[..width]);
        json = &json[width..];
    }
    Ok(out)
}

/// A map's entries in order, with keys of any type.
pub struct Entries<K, V>(pub Vec<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| access.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}

/// Appends `value` as one line.
pub fn write_line(out: &mut Vec<u8>, value: &impl Serialize) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value).expect("our types have string keys");
    // Some languages split lines at U+0085, U+2028 and U+2029 too, so those are escaped along with the stand-ins.
    if memchr::memchr3(0xf4, 0xe2, 0xc2, &out[start..]).is_some() {
        let line = escaped(&String::from_utf8_lossy(&out.split_off(start)));
        out.extend(line.bytes());
    }
    out.push(b'\n');
}

pub fn to_string(value: &impl Serialize) -> String {
    escaped(&serde_json::to_string(value).expect("our types have string keys"))
}

pub fn to_string_pretty(value: &impl Serialize) -> String {
    escaped(&serde_json::to_string_pretty(value).expect("our types have string keys"))
}

pub fn to_value(value: &impl Serialize) -> serde_json::Value {
    serde_json::to_value(value).expect("our types have string keys")
}

fn escaped(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for character in json.chars() {
        match surrogate(character)
            .or(matches!(character, '\u{85}' | '\u{2028}' | '\u{2029}').then_some(character.into()))
        {
            Some(unit) => out.push_str(&format!("\\u{unit:04x}")),
            None => out.push(character),
        }
    }
    out
}

/// A digest that is the same on every machine and in every version, so that it can be stored (FNV-1a).
pub fn digest(value: &impl Serialize) -> u64 {
    let json = serde_json::to_vec(value).expect("our types have string keys");
    json.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn lone_surrogates_survive_a_round_trip() {
        let json = r#"["a\ud800b","\udfff\ud83d","\\ud800","😀"]"#;
        assert_eq!(to_string(&from_slice::<Value>(json.as_bytes()).unwrap()), json);
    }

    #[test]
    fn a_pair_beside_a_lone_surrogate_is_one_character() {
        let text: String = from_slice(br#""\ud83d\ud83d\ude00""#).unwrap();
        assert_eq!(text.chars().map(surrogate).collect::<Vec<_>>(), [Some(0xd83d), None]);
        assert!(text.ends_with('😀'));
    }

    #[test]
    fn nesting_is_read_up_to_the_limit() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(from_slice::<Value>(nested(MAX_DEPTH).as_bytes()).is_ok());
        assert!(from_slice::<Value>(nested(1_000_000).as_bytes()).unwrap_err().to_string().contains("nested deeper"));
    }
}
