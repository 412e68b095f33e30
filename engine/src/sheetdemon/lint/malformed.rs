//! Tells a formula that no grammar could accept from one in a form that we do not know.

use std::ops::Range;

/// These need an operand on their right. `!`, `%` and `?` do not, since some notations end in them, as `1d6!` does.
const NEEDS_RIGHT: &str = "+-*/<>=&|";
/// These need one on their left.
const NEEDS_LEFT: &str = "*/<>=&|,";

/// The bytes at fault, and what is wrong with them.
pub fn flaw(text: &str) -> Option<(Range<usize>, &'static str)> {
    let fault = |at: usize, message| Some((at..at + 1, message));
    let (mut open, mut last) = (Vec::new(), None::<(usize, char)>);
    let mut characters = text.char_indices().filter(|(_, character)| !character.is_whitespace());
    while let Some((at, character)) = characters.next() {
        // Symbols that touch may be one operator, such as `**` or `->`.
        let dangling = last.filter(|&(_, last)| NEEDS_RIGHT.contains(last));
        let is_apart = dangling.is_some_and(|(before, _)| before + 1 < at || character == ',');
        match character {
            '"' | '\'' if !closes(&mut characters, character) => return fault(at, "this quote is never closed"),
            '(' | '[' | '{' => open.push((at, character)),
            ')' | ']' | '}' => match (open.pop(), dangling) {
                (None, _) => return fault(at, "this closes no bracket"),
                (_, Some((before, _))) => return fault(before, "this operator has no operand after it"),
                _ => {}
            },
            _ if NEEDS_LEFT.contains(character) && (is_apart || last.is_none_or(|(_, last)| "(,".contains(last))) => {
                return fault(at, "an operand is missing before this");
            }
            _ => {}
        }
        last = Some((at, character));
    }
    match (last, open.pop()) {
        (None, _) => Some((0..text.len(), "the formula is empty")),
        (Some((at, last)), _) if NEEDS_RIGHT.contains(last) => fault(at, "this operator has no operand after it"),
        (_, bracket) => fault(bracket?.0, "this bracket is never closed"),
    }
}

/// Skips a string, and gives whether it ends.
fn closes(characters: &mut impl Iterator<Item = (usize, char)>, quote: char) -> bool {
    while let Some((_, character)) = characters.next() {
        if character == quote {
            return true;
        } else if character == '\\' {
            characters.next();
        }
    }
    false
}
