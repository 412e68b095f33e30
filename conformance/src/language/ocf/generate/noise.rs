//! Edits of formula text: odd layout, near misses, other numbers, and parts of other formulas.

use super::values;
use super::words::{CHARACTERS, MODIFIERS, NEAR_MISSES, TOKENS};
use crate::language::choose::Choose;
use crate::language::text::{runs, spliced};
use arbitrary::Unstructured;
use crossroll_engine::ocf::{Formula, RESERVED_WORDS};
use std::ops::Range;

/// A place between two characters.
fn gap(u: &mut Unstructured, text: &str) -> usize {
    let at = u.below(text.len() + 1);
    (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// One subexpression; or all of the text, if it does not parse.
fn part(u: &mut Unstructured, text: &str) -> Range<usize> {
    let Ok(formula) = Formula::parse(text) else { return 0..text.len() };
    let mut expression = formula.expression();
    while let children @ 1.. = expression.children().count()
        && !u.one_in(4)
    {
        expression = expression.children().nth(u.below(children)).unwrap_or(expression);
    }
    expression.range()
}

/// Mostly the same formula, in another layout.
pub fn laid_out(u: &mut Unstructured, text: &str) -> String {
    const SPACES: [&str; 7] = ["", "", " ", "  ", "\t", "\n", "\r\n"];
    if u.one_in(4) {
        let range = part(u, text);
        return spliced(text, range.clone(), &format!("(({}))", &text[range]));
    }
    let mut out = String::from(u.pick(&SPACES));
    for character in text.chars() {
        match character {
            ' ' => out.push_str(u.pick(&SPACES)),
            '(' | ')' | '[' | ']' | ',' | '.' if u.one_in(4) => {
                out.extend([u.pick(&SPACES), &character.to_string(), u.pick(&SPACES)])
            }
            _ => out.push(character),
        }
    }
    out + u.pick(&SPACES)
}

/// With one thing added, dropped or replaced.
pub fn spoilt(u: &mut Unstructured, text: &str) -> String {
    let with = match u.below(8) {
        0 | 1 => String::new(),
        2 | 3 => u.pick(TOKENS).into(),
        4 => u.pick(NEAR_MISSES).into(),
        5 => u.pick(MODIFIERS).into(),
        6 => u.pick(RESERVED_WORDS).into(),
        _ if u.one_in(2) => u.pick(CHARACTERS).into(),
        _ => char::from(u.below(128) as u8).into(),
    };
    let at = gap(u, text);
    let range = match u.below(3) {
        0 if !with.is_empty() => at..at,
        1 => part(u, text),
        _ => at..at + text[at..].chars().next().map_or(0, char::len_utf8),
    };
    spliced(text, range, &with)
}

/// With one run of digits nudged or replaced.
pub fn renumbered(u: &mut Unstructured, text: &str) -> String {
    let numbers = runs(text, |character| character.is_ascii_digit());
    let Some(run) = numbers.get(u.below(numbers.len().max(1))).cloned() else { return text.into() };
    let old: i64 = text[run.clone()].parse().unwrap_or(0);
    let options = [old.saturating_add(1), (old - 1).max(0), values::int(u), values::int(u)];
    spliced(text, run, &u.pick(&options).to_string())
}

/// With one subexpression replaced by a part of `donor`.
pub fn grafted(u: &mut Unstructured, text: &str, donor: &str) -> String {
    let graft = format!("({})", &donor[part(u, donor)]);
    spliced(text, part(u, text), &graft)
}
