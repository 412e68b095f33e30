//! Expands the keys of rules documents that hold `{family}`, and remembers how each entry was written.

use super::names::{Kind, Names};
use super::problem::{Problem, SUGGESTED, Spot, push_step};
use crate::ocf::limits::{MAX_EXPANSION, MAX_PACK_DEPTH};
use crate::ocf::{Code, Rule};
use crate::{Data, Text};
use std::collections::HashMap;
use std::ops::Range;

type Bindings = Vec<(Text, Text)>;

/// For each entry that was expanded: its key and value as written, and the value of each placeholder in that key.
#[derive(Debug, Default)]
pub struct Origins(HashMap<Spot, (Text, Data, Bindings)>);

pub struct Expander<'a> {
    pub names: &'a Names,
    pub origins: Origins,
    pub problems: &'a mut Vec<Problem>,
    /// What is left of [`MAX_EXPANSION`].
    pub room: usize,
}

/// The range of each `{name}` in a text, braces included.
pub fn placeholders(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let name = &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?];
        let is_one = name.starts_with(|c: char| c.is_ascii_lowercase()) && rest[name.len()..].starts_with('}');
        is_one.then(|| (start..start + name.len() + 2, name))
    })
}

/// Replaces each placeholder that `value` knows.
pub fn filled<'v>(text: &str, value: impl Fn(&str) -> Option<&'v str>) -> Text {
    let (mut out, mut copied) = (Text::new(), 0);
    for (range, value) in placeholders(text).filter_map(|(range, name)| Some((range, value(name)?))) {
        out.extend([&text[copied..range.start], value]);
        copied = range.end;
    }
    out + &text[copied..]
}

fn bound<'b>(bindings: &'b Bindings, name: &str) -> Option<&'b str> {
    bindings.iter().find(|(bound, _)| bound == name).map(|(_, value)| value.as_str())
}

/// Every combination of one value from each list, the first list varying slowest.
pub fn combinations<T: Clone>(lists: Vec<Vec<T>>) -> impl Iterator<Item = Vec<T>> {
    (0..lists.iter().fold(1usize, |all, list| all.saturating_mul(list.len()))).map(move |mut number| {
        let mut chosen = Vec::with_capacity(lists.len());
        for list in lists.iter().rev() {
            chosen.insert(0, list[number % list.len()].clone());
            number /= list.len();
        }
        chosen
    })
}

/// In units of about one small value. `None` means that it nests too deep.
pub fn size(data: &Data, depth: usize) -> Option<usize> {
    let inner = |data| if depth < MAX_PACK_DEPTH { size(data, depth + 1) } else { None };
    Some(
        1 + match data {
            Data::String(text) => text.len() / 32,
            Data::List(items) => items.iter().map(inner).sum::<Option<_>>()?,
            Data::Map(map) => map.iter().map(|(key, value)| Some(key.len() / 32 + inner(value)?)).sum::<Option<_>>()?,
            _ => 0,
        },
    )
}

impl Expander<'_> {
    /// `spot` is where `data` will be once it is expanded.
    pub fn expand(&mut self, data: &Data, spot: &mut Spot, bindings: &mut Bindings) -> Data {
        match data {
            Data::String(text) if !bindings.is_empty() => filled(text, |name| bound(bindings, name)).into(),
            Data::List(items) => Data::list(
                items
                    .iter()
                    .enumerate()
                    .map(|(at, item)| self.below(itoa::Buffer::new().format(at), item, spot, bindings)),
            ),
            Data::Map(map) => {
                let mut entries = Vec::with_capacity(map.len());
                for (key, value) in map.iter() {
                    self.entry(key, value, spot, bindings, &mut entries);
                }
                Data::Map(entries.into_iter().collect())
            }
            _ => data.clone(),
        }
    }

    fn below(&mut self, key: &str, data: &Data, spot: &mut Spot, bindings: &mut Bindings) -> Data {
        let length = spot.pointer.len();
        push_step(&mut spot.pointer, key);
        let expanded = self.expand(data, spot, bindings);
        spot.pointer.truncate(length);
        expanded
    }

    fn entry(
        &mut self,
        key: &Text,
        value: &Data,
        spot: &mut Spot,
        bindings: &mut Bindings,
        out: &mut Vec<(Text, Data)>,
    ) {
        if placeholders(key).next().is_none() {
            return out.push((key.clone(), self.below(key, value, spot, bindings)));
        }
        let (outer, mut lists) = (bindings.len(), Vec::<Bindings>::new());
        for (_, name) in placeholders(key).filter(|(_, name)| bound(bindings, name).is_none()) {
            let Some(family) = self.names.family(spot.pack, name) else {
                let problem = Problem::new(
                    spot.child(key),
                    Code::InvalidFamily,
                    Rule::InvalidFamily,
                    format!("no family is named `{name}`"),
                );
                let (families, suggest) =
                    (self.names.visible(spot.pack, Kind::Family), self.problems.len() < SUGGESTED);
                return self.problems.push(problem.suggesting(name, families.take_while(|_| suggest)));
            };
            if lists.iter().all(|list| list.first().is_none_or(|(other, _)| other != name)) {
                lists.push(family.declared().map(|value| (name.into(), value.clone())).collect());
            }
        }
        // A long key makes every string that it is put into long.
        let longest = lists.iter().chain([&*bindings]).flatten().map(|(_, value)| value.len()).max().unwrap_or(0);
        let each = (size(value, 0).unwrap_or(MAX_EXPANSION) + 1 + key.len() / 32).saturating_mul(1 + longest / 32);
        let needed = lists.iter().fold(each, |all, list| all.saturating_mul(list.len()));
        let Some(room) = self.room.checked_sub(needed) else {
            let message = format!("expanding this key would take the ruleset past {MAX_EXPANSION} values");
            let first = std::mem::take(&mut self.room) > 0;
            return self
                .problems
                .extend(first.then(|| Problem::new(spot.child(key), Code::SafetyLimit, Rule::RulesetSize, message)));
        };
        self.room = room;
        for chosen in combinations(lists) {
            bindings.extend_from_slice(&chosen);
            let expanded = filled(key, |name| bound(bindings, name));
            self.origins.0.insert(spot.child(&expanded), (key.clone(), value.clone(), chosen));
            out.push((expanded.clone(), self.below(&expanded, value, spot, bindings)));
            bindings.truncate(outer);
        }
    }
}

impl Origins {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, spot: &Spot) -> bool {
        self.0.contains_key(spot)
    }

    /// Moves a problem from the expanded pack to the written one.
    pub fn trace(&self, problem: &mut Problem) {
        let (mut expanded, mut pointer) = (Spot::new(problem.spot.pack, problem.spot.document), String::new());
        let (mut bindings, mut written) = (Bindings::new(), None);
        for step in problem.spot.pointer.split('/').skip(1) {
            expanded.pointer.extend(["/", step]);
            match self.0.get(&expanded) {
                Some((key, value, chosen)) => {
                    push_step(&mut pointer, key);
                    bindings.extend_from_slice(chosen);
                    written = Some((value, pointer.len()));
                }
                None => pointer.extend(["/", step]),
            }
        }
        if let (Some(range), Some((entry, above))) = (&mut problem.range, written) {
            let text = entry.pointer(&pointer[above..]).and_then(Data::as_str).unwrap_or_default();
            *range =
                before_filling(text, &bindings, range.start, false)..before_filling(text, &bindings, range.end, true);
        }
        problem.spot.pointer = pointer;
    }
}

/// The offset in `text` that became `offset`. One inside a value goes to the start of its placeholder, or its end.
fn before_filling(text: &str, bindings: &Bindings, mut offset: usize, to_end: bool) -> usize {
    for (range, value) in placeholders(text).filter_map(|(range, name)| Some((range, bound(bindings, name)?))) {
        if offset <= range.start {
            break;
        } else if offset < range.start + value.len() {
            return if to_end { range.end } else { range.start };
        }
        offset = offset + range.len() - value.len();
    }
    offset
}
