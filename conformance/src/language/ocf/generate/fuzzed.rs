//! Cases from a fuzzer's input: formula text, then after a byte 0xFF the choices of a generator.
//!
//! With no text, the formula is generated too. So a seed is just a formula, and a dictionary helps with the text.

use super::super::Case;
use super::super::Operation::{self, Evaluate, Parse, Roll};
use super::{boundaries, context, family, noise, typed, values};
use crate::language::choose::Choose;
use arbitrary::Unstructured;
use crossroll_engine::{Data, Map};

fn split(input: &[u8]) -> (Option<&str>, Unstructured<'_>) {
    let text = input.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    ((!text.is_empty()).then_some(text), Unstructured::new(input.get(text.len() + 1..).unwrap_or_default()))
}

/// Any case that a hunt might send.
pub fn any(input: &[u8]) -> Option<Case> {
    let (text, mut u) = split(input);
    match (text, u.below(4)) {
        (Some(text), operation) => context::furnish(&mut u, [Evaluate, Operation::Check, Roll, Parse][operation], text),
        (None, 0) => {
            let position = u.below(family::listed_len());
            family::listed(&mut u, position, 0)
        }
        (None, _) => super::fresh(&mut u, u64::MAX),
    }
}

pub fn syntax(input: &[u8]) -> Option<Case> {
    let (text, mut u) = split(input);
    if let Some(text) = text {
        return Some(Case::bare(Parse, text));
    }
    let text = typed::formula(&mut u, u64::MAX, Parse);
    Some(Case::bare(Parse, &if u.one_in(4) { noise::laid_out(&mut u, &text) } else { text }))
}

/// Up to two operations on literals, a field and root data, which can each be any double.
pub fn arithmetic(input: &[u8]) -> Option<Case> {
    let (text, mut u) = split(input);
    let double = |u: &mut Unstructured| match u.below(2) {
        0 => u.arbitrary().ok().filter(|value: &f64| value.is_finite()).unwrap_or(-0.0),
        _ => values::number(u),
    };
    let operand = |u: &mut Unstructured| match u.below(6) {
        0 => values::signed_int(u).to_string(),
        1 => "w".into(),
        2 => "item.w".into(),
        _ => {
            let value = double(u);
            format!("{value}{}", if value.fract() == 0.0 { ".0" } else { "" })
        }
    };
    let forms = [
        "A + B",
        "A - B",
        "A * B",
        "A / B",
        "-(A)",
        "abs(A)",
        "min(A, B)",
        "max(B, A)",
        "floor(A)",
        "ceil(A)",
        "round(A)",
        "trunc(A)",
    ];
    let text = text.map(String::from).unwrap_or_else(|| {
        let first = operand(&mut u);
        (0..u.below(3)).fold(first, |text, _| u.pick(&forms).replace('A', &text).replace('B', &operand(&mut u)))
    });
    if !text.contains('w') {
        return Some(Case::bare(Evaluate, &text));
    }
    let field = Data::map([("type", "decimal".into()), ("value", double(&mut u).into())]);
    let item = Data::map([("w", double(&mut u).into())]);
    let context = [("fields", Data::map([("w", field)])), ("roots", Data::map([("item", item)]))];
    Case::new(Evaluate, &text, context.into_iter().collect()).ok()
}

pub fn roll(input: &[u8]) -> Option<Case> {
    let (text, mut u) = split(input);
    let text = match (text, u.below(16)) {
        (Some(text), _) => text.into(),
        (None, 15) => {
            let (family, position) = (u.pick(boundaries::OF_ROLLS), u.below(1 << 16));
            let sketch = family(&mut crate::language::choose::Odometer::at(position))?;
            return family::furnished(&mut u, family::Sketch { operation: Roll, ..sketch });
        }
        (None, _) => typed::formula(&mut u, u64::MAX, Roll),
    };
    context::furnish(&mut u, Roll, &text)
}

/// A case to evaluate whose roots have the types of their data, so that it can be checked as well.
pub fn well_typed(input: &[u8]) -> Option<Case> {
    let (text, mut u) = split(input);
    let text = text.map_or_else(|| typed::formula(&mut u, u64::MAX, Evaluate), String::from);
    let case = context::furnish(&mut u, Evaluate, &text)?;
    let Some(Data::Map(roots)) = case.context().get("roots") else { return Some(case) };
    let mut context = case.context().clone();
    context.insert("rootTypes", types_of(roots));
    Case::new(Evaluate, &text, context).ok()
}

/// The text, if there is one, is the formula of one more field.
pub fn ruleset(input: &[u8]) -> Option<Case> {
    let (text, mut u) = split(input);
    let case = super::rulesets::fresh(&mut u)?;
    let Some(text) = text else { return Some(case) };
    let mut context = serde_json::to_value(case.context()).ok()?;
    let fields = context.pointer_mut("/packs/0/rules/fields")?;
    fields[u.pick(&["a", "b", "s.{k}"])] = serde_json::json!({ "type": "integer", "formula": text });
    super::rulesets::case(case.operation, &case.text, context)
}

fn types_of(map: &Map) -> Data {
    Data::map(map.iter().map(|(key, data)| (key.as_str(), type_of(data))))
}

fn type_of(data: &Data) -> Data {
    match data {
        Data::Null => "null".into(),
        Data::Bool(_) => "bool".into(),
        Data::Number(number) => if number.fract() == 0.0 { "int" } else { "decimal" }.into(),
        Data::String(_) => "string".into(),
        Data::Map(map) => Data::map([("object", types_of(map))]),
        Data::List(items) => {
            let element = items.first().map(type_of).filter(|first| items.iter().all(|item| type_of(item) == *first));
            format!("list<{}>", element.as_ref().and_then(Data::as_str).unwrap_or("dyn")).as_str().into()
        }
    }
}
