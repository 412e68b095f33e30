//! Text from formulas and engines, made safe and legible.

use crate::json;
use serde_json::Value;
use similar::{ChangeTag, TextDiff};
use std::fmt::Write;
use std::ops::Range;
use std::time::Duration;

/// How much of a long line is shown.
const WIDTH: usize = 200;
/// How much of it on either side of a fault.
const CONTEXT: usize = 70;
const MAX_DIFF_LINES: usize = 30;

/// Escapes what a terminal would obey or a reader would miss: control codes, odd spaces, marks that have no width.
pub fn visible(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match (character, json::surrogate(character)) {
            (' '..='~', _) => out.push(character),
            (_, Some(surrogate)) => _ = write!(out, "\\u{{{surrogate:x}}}"),
            _ => out.extend(character.escape_debug()),
        }
    }
    out
}

/// As [`visible`], but lines stay lines.
pub fn visible_lines(text: &str) -> String {
    text.lines().map(visible).collect::<Vec<_>>().join("\n")
}

/// Visible, and with the middle of a long text left out.
pub fn brief(text: &str) -> String {
    abridged(text, WIDTH)
}

/// As [`brief`], for the end of a line that already says much.
pub fn glimpse(text: &str) -> String {
    abridged(text, WIDTH / 4)
}

fn abridged(text: &str, width: usize) -> String {
    let length = text.chars().count();
    if length <= width {
        return visible(text);
    }
    let (head, tail): (String, String) =
        (text.chars().take(width / 2).collect(), text.chars().skip(length - width / 4).collect());
    format!("{} … {} ({length} characters)", visible(&head), visible(&tail))
}

/// The line that `range` starts on, cut down and made visible; and the bytes of that which stand for the range.
pub fn excerpt(text: &str, range: Range<usize>) -> (String, Range<usize>) {
    let in_line = |character: &char| !matches!(character, '\r' | '\n');
    let before: Vec<_> = text[..range.start].chars().rev().take_while(in_line).take(CONTEXT).collect();
    let rest: String = text[range.start..].chars().take_while(in_line).take(CONTEXT).collect();
    let (marked, after) = rest.split_at(range.len().min(rest.len()));
    let [before, marked, after] =
        [&String::from_iter(before.iter().rev()), marked, after].map(|part| visible(&part.replace('\t', " ")));
    (format!("{before}{marked}{after}"), before.len()..before.len() + marked.len())
}

pub fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// With commas between thousands.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// JSON as lines, broken up only where it is long.
fn lay_out(label: &str, value: &Value, indent: usize, lines: &mut Vec<String>) {
    let compact = json::to_string(value);
    let parts: Vec<(String, &Value)> = match value {
        Value::Object(map) if compact.len() > 60 || indent == 0 => {
            map.iter().map(|(key, part)| (format!("{key}: "), part)).collect()
        }
        Value::Array(items) if compact.len() > 60 => {
            items.iter().enumerate().map(|(at, part)| (format!("[{at}] "), part)).collect()
        }
        _ => return lines.push(format!("{:width$}{label}{compact}", "", width = indent.saturating_sub(2))),
    };
    if indent > 0 {
        lines.push(format!("{:width$}{}", "", label.trim_end(), width = indent - 2));
    }
    parts.into_iter().for_each(|(label, part)| lay_out(&label, part, indent + 2, lines));
}

/// A case's first value, which says what it is about.
pub fn formula(case: &Value) -> String {
    case_lines(case).into_iter().next().map(|(_, text)| text).unwrap_or_default()
}

/// Each key of a case, made visible, and its value, which is not.
pub fn case_lines(case: &Value) -> Vec<(String, String)> {
    let text = |value: &Value| value.as_str().map_or_else(|| json::to_string(value), str::to_owned);
    case.as_object().into_iter().flatten().map(|(key, value)| (visible(key), text(value))).collect()
}

/// Which answer a line of a difference is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Expected,
    Actual,
    Both,
}

impl Side {
    pub fn name(self) -> &'static str {
        ["expected", "actual", ""][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["- expected", "+ actual  ", "          "][self as usize]
    }
}

/// The lines of a diff, made visible. What a fixture does not compare is no part of it.
pub fn difference(expected: &Value, actual: &Value) -> Vec<(Side, String)> {
    let empty = Value::Object(Default::default());
    let mut actual = actual.clone();
    if let Some(keys) = actual.as_object_mut().filter(|keys| keys.keys().any(|key| expected.get(key).is_some())) {
        keys.retain(|key, _| key == "error" || expected.get(key).is_some());
    }
    diff(if expected.is_null() { &empty } else { expected }, &actual)
}

fn diff(expected: &Value, actual: &Value) -> Vec<(Side, String)> {
    let lines = [expected, actual].map(|value| {
        // An engine may order its keys as it likes.
        let mut value = value.clone();
        value.sort_all_objects();
        let mut lines = Vec::new();
        lay_out("", &value, 0, &mut lines);
        lines
    });
    let [old, new] = [0, 1].map(|side| lines[side].iter().map(String::as_str).collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&old, &new);
    let mut out = Vec::new();
    for (position, group) in diff.grouped_ops(2).iter().enumerate() {
        out.extend((position > 0).then(|| (Side::Both, "…".to_owned())));
        for change in group.iter().flat_map(|op| diff.iter_changes(op)) {
            let mark = match change.tag() {
                ChangeTag::Delete => Side::Expected,
                ChangeTag::Insert => Side::Actual,
                ChangeTag::Equal => Side::Both,
            };
            out.push((mark, brief(change.value())));
        }
    }
    if out.len() > MAX_DIFF_LINES {
        let more = out.len() - MAX_DIFF_LINES;
        out.splice(MAX_DIFF_LINES.., [(Side::Both, format!("… {}", plural(more as u64, "more line")))]);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn control_codes_and_invisible_characters_are_escaped() {
        assert_eq!(visible("a\u{1b}[2J\u{a0}\u{200b}\u{202e}\n'é😀\\"), r"a\u{1b}[2J\u{a0}\u{200b}\u{202e}\n'é😀\");
    }

    #[test]
    fn a_diff_marks_only_what_differs() {
        let lines = diff(&json!({"value": 1, "valueType": "int"}), &json!({"valueType": "int", "value": 2}));
        assert_eq!(
            lines,
            [
                (Side::Expected, "value: 1".into()),
                (Side::Actual, "value: 2".into()),
                (Side::Both, "valueType: \"int\"".into())
            ]
        );
    }
}
