//! From a JSON Pointer to bytes of a YAML or JSON file. Only files that have diagnostics are read this way.

use super::Part;
use crate::json::{self, Entries};
use crate::yaml;
use crossroll_engine::pointer::unescape;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_saphyr::Spanned;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

/// A file's values, with only what it takes to find them.
#[derive(Default)]
struct Node {
    range: Range<usize>,
    text: Option<String>,
    /// YAML is read whole. JSON is read only along the pointers, which is many times faster.
    children: OnceCell<Children>,
    /// One string can have thousands of faults.
    spelling: OnceCell<Spelling>,
}

/// By key or index, each with the range of its key.
type Children = HashMap<String, (Range<usize>, Node)>;

pub struct Outline<'t> {
    source: &'t str,
    root: Option<Node>,
}

impl<'t> Outline<'t> {
    pub fn of(source: &'t str) -> Self {
        let json = serde_json::from_str(source).map(|raw| Node::of_json(source, raw));
        Self { source, root: json.or_else(|_| yaml::from_str(source).map(Node::of_yaml)).ok() }
    }

    pub fn locate(&self, pointer: &str, part: &Part) -> Range<usize> {
        if let Part::Bytes(range) = part {
            return self.source.get(range.clone()).map_or(0..0, |_| range.clone());
        }
        let Some(mut node) = self.root.as_ref() else { return 0..0 };
        let (mut key, mut part) = (node.opening(self.source), part);
        for step in pointer.split('/').skip(1) {
            match node.children(self.source).get(&unescape(step)) {
                Some(child) => (key, node) = (child.0.clone(), &child.1),
                None => {
                    part = &Part::Key;
                    break;
                }
            }
        }
        let found = match (part, &node.text, node.range.clone()) {
            (Part::Text(inner), Some(text), whole) => node
                .spelling
                .get_or_init(|| Spelling::of(self.source, whole.clone(), text))
                .find(inner)
                .unwrap_or(whole),
            (Part::Value | Part::Text(_), _, whole) if node.children(self.source).is_empty() && !whole.is_empty() => {
                whole
            }
            _ => key,
        };
        self.source.get(found.clone()).map_or(0..0, |_| found)
    }
}

impl Node {
    fn of_yaml(spanned: Spanned<Node>) -> Self {
        spanned.value.children.get_or_init(Children::new);
        Self { range: range(&spanned), ..spanned.value }
    }

    fn of_json(source: &str, raw: &RawValue) -> Self {
        let (written, start) = (raw.get(), raw.get().as_ptr().addr() - source.as_ptr().addr());
        let text = written.starts_with('"').then(|| json::from_slice(written.as_bytes()).ok()).flatten();
        Self { range: start..start + written.len(), text, ..Self::default() }
    }

    /// What stands for the key of a value that has none.
    fn opening(&self, source: &str) -> Range<usize> {
        let is_bracketed = source.get(self.range.clone()).is_some_and(|written| written.starts_with(['{', '[']));
        if is_bracketed { self.range.start..self.range.start + 1 } else { self.range.clone() }
    }

    fn children(&self, source: &str) -> &Children {
        self.children.get_or_init(|| {
            let (written, node) = (&source[self.range.clone()], |raw| Node::of_json(source, raw));
            let items = serde_json::from_str::<Vec<_>>(written).unwrap_or_default().into_iter().map(node);
            let items = items.enumerate().map(|(index, item)| (index.to_string(), (item.opening(source), item)));
            let entries = serde_json::from_str(written).map_or(Vec::new(), |Entries(entries)| entries);
            let entries = entries.into_iter().map(|(key, value)| (node(key), node(value)));
            items.chain(entries.filter_map(|(key, value)| Some((key.text?, (key.range, value))))).collect()
        })
    }
}

/// Where an alias stands for a value, that is where the value is written.
fn range<T>(spanned: &Spanned<T>) -> Range<usize> {
    let span = spanned.defined.span();
    let start = span.byte_offset().unwrap_or(0) as usize;
    start..start + span.byte_len().unwrap_or(0) as usize
}

/// Folding and indentation change only whitespace, so the Nth other character of a string is the Nth that is written.
struct Spelling {
    /// Where each of those characters starts in the string.
    offsets: Vec<usize>,
    /// The bytes of the file that spell each.
    characters: Vec<Range<usize>>,
}

impl Spelling {
    fn of(source: &str, whole: Range<usize>, text: &str) -> Self {
        let written = source.get(whole.clone()).unwrap_or_default();
        // A block scalar may start with a quote too, but has nothing in it that is not text.
        let solid = |text: &str| text.chars().filter(|character| !character.is_whitespace()).count();
        let quote = written.chars().next().filter(|first| matches!(first, '"' | '\'') && solid(written) > solid(text));
        let (mut at, mut characters) = (usize::from(quote.is_some()), Vec::new());
        while let Some(first) = written.get(at..).and_then(|rest| rest.chars().next()) {
            let next = written[at + first.len_utf8()..].chars().next().unwrap_or(' ');
            let (width, is_space) = match (quote, first) {
                (Some('"'), '\\') if next.is_whitespace() || "nrt".contains(next) => (2, true),
                (Some('"'), '\\') => (
                    ["x", "u", "U"].iter().position(|kind| kind.starts_with(next)).map_or(2, |kind| 2 + (2 << kind)),
                    false,
                ),
                (Some('\''), '\'') if next == '\'' => (2, false),
                _ => (first.len_utf8(), first.is_whitespace()),
            };
            characters.extend((!is_space).then_some(whole.start + at..whole.start + at + width));
            at += width;
        }
        let offsets = text.char_indices().filter(|(_, character)| !character.is_whitespace()).map(|(at, _)| at);
        Self { offsets: offsets.collect(), characters }
    }

    fn find(&self, inner: &Range<usize>) -> Option<Range<usize>> {
        let [first, end] = [inner.start, inner.end].map(|offset| self.offsets.partition_point(|&at| at < offset));
        match (self.characters.get(first), end.checked_sub(1).and_then(|last| self.characters.get(last))) {
            (Some(first), Some(last)) => Some(first.start..last.end.max(first.end)),
            (Some(only), None) => Some(only.clone()),
            (None, last) => last.map(|last| last.end..last.end),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Node::default())
    }
}

macro_rules! scalars {
    ($($visit:ident($($scalar:ty)?)),*) => {$(
        fn $visit<E>(self, $(_: $scalar)?) -> Result<Node, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Node {
    type Value = Node;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("any value")
    }

    scalars!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node { text: Some(text.into()), ..self })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut children = Children::new();
        while let Some(item) = access.next_element()? {
            children.insert(children.len().to_string(), (range(&item), Node::of_yaml(item)));
        }
        Ok(Node { children: children.into(), ..self })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut children = Children::new();
        while let Some((key, value)) = access.next_entry::<Spanned<String>, _>()? {
            children.insert(key.value.clone(), (range(&key), Node::of_yaml(value)));
        }
        Ok(Node { children: children.into(), ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_string_is_found_however_the_string_is_written() {
        let text = "'é' + nope * 2";
        let nope = Part::Text(text.find("nope").unwrap()..text.find(" *").unwrap());
        for written in [
            r#""'é' + nope * 2""#,
            r#""'\u00e9' + nope * 2""#,
            "'''é'' + nope * 2'",
            ">-\n      'é' +\n      nope * 2\n",
            "|-\r\n      'é' + nope * 2\r\n",
        ] {
            let source = format!("# é\na/b:\n  - 1\n  - k: {written}");
            assert_eq!(&source[Outline::of(&source).locate("/a~1b/1/k", &nope)], "nope", "{source}");
        }
    }

    #[test]
    fn json_gives_the_places_that_it_would_as_yaml() {
        let json = r#" {"a/b": [{"k\u0065y": "x \"é\" y"}, 12, [], null]}"#;
        let yaml = format!("{json} # no JSON");
        for pointer in ["", "/a~1b", "/a~1b/0", "/a~1b/0/key", "/a~1b/1", "/a~1b/3", "/a~1b/9"] {
            for part in [Part::Value, Part::Key, Part::Text(2..6)] {
                let [of_json, of_yaml] = [json, &yaml].map(|source| Outline::of(source).locate(pointer, &part));
                assert_eq!(of_json, of_yaml, "{pointer} {part:?}");
            }
        }
    }

    #[test]
    fn a_missing_value_is_shown_at_the_key_above_it() {
        let source = r#"{"a": {"b": 12}}"#;
        let found = |pointer, part| &source[Outline::of(source).locate(pointer, &part)];
        assert_eq!(
            [found("/a/c", Part::Value), found("/a/b", Part::Value), found("/a/b", Part::Key)],
            [r#""a""#, "12", r#""b""#]
        );
    }
}
