//! From a JSON Pointer to bytes of a YAML or JSON file. Only files that have diagnostics are read this way.

use super::Part;
use crate::yaml;
use crossroll_engine::pointer::unescape;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;
use std::collections::HashMap;
use std::ops::Range;

/// A file's values, with only what it takes to find them.
#[derive(Default)]
struct Node {
    text: Option<String>,
    /// By key or index, each with the range of its key.
    children: HashMap<String, (Range<usize>, Spanned<Node>)>,
}

pub struct Outline<'t> {
    source: &'t str,
    root: Option<Spanned<Node>>,
}

impl<'t> Outline<'t> {
    pub fn of(source: &'t str) -> Self {
        Self { source, root: yaml::from_str(source).ok() }
    }

    pub fn locate(&self, pointer: &str, part: &Part) -> Range<usize> {
        if let Part::Bytes(range) = part {
            return self.source.get(range.clone()).map_or(0..0, |_| range.clone());
        }
        let Some(mut node) = self.root.as_ref() else { return 0..0 };
        let (mut key, mut part) = (range(node), part);
        for step in pointer.split('/').skip(1) {
            match node.value.children.get(&unescape(step)) {
                Some(child) => (key, node) = (child.0.clone(), &child.1),
                None => {
                    part = &Part::Key;
                    break;
                }
            }
        }
        let found = match (part, &node.value.text, range(node)) {
            (Part::Text(inner), Some(text), whole) => within(self.source, whole, text, inner),
            (Part::Value | Part::Text(_), _, whole) if node.value.children.is_empty() && !whole.is_empty() => whole,
            _ => key,
        };
        self.source.get(found.clone()).map_or(0..0, |_| found)
    }
}

/// Where an alias stands for a value, that is where the value is written.
fn range<T>(spanned: &Spanned<T>) -> Range<usize> {
    let span = spanned.defined.span();
    let start = span.byte_offset().unwrap_or(0) as usize;
    start..start + span.byte_len().unwrap_or(0) as usize
}

/// Folding and indentation change only whitespace, so the Nth other character of a string is the Nth that is written.
fn within(source: &str, whole: Range<usize>, text: &str, inner: &Range<usize>) -> Range<usize> {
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
    let before = |offset| solid(text.get(..offset).unwrap_or(text));
    let (first, end) = (before(inner.start), before(inner.end));
    match (characters.get(first), end.checked_sub(1).and_then(|last| characters.get(last))) {
        (Some(first), Some(last)) => first.start..last.end.max(first.end),
        (Some(only), None) => only.clone(),
        (None, Some(last)) => last.end..last.end,
        (None, None) => whole,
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

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut access: A) -> Result<Node, A::Error> {
        while let Some(item) = access.next_element::<Spanned<Node>>()? {
            self.children.insert(self.children.len().to_string(), (range(&item), item));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut access: A) -> Result<Node, A::Error> {
        while let Some((key, value)) = access.next_entry::<Spanned<String>, _>()? {
            self.children.insert(key.value.clone(), (range(&key), value));
        }
        Ok(self)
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
    fn a_missing_value_is_shown_at_the_key_above_it() {
        let source = r#"{"a": {"b": 12}}"#;
        let found = |pointer, part| &source[Outline::of(source).locate(pointer, &part)];
        assert_eq!(
            [found("/a/c", Part::Value), found("/a/b", Part::Value), found("/a/b", Part::Key)],
            [r#""a""#, "12", r#""b""#]
        );
    }
}
