//! Smaller variations on a case, for the shrinker to try.

use super::Case;
use crate::language::text::{self, deletions, runs, spliced};
use crossroll_engine::Text;
use crossroll_engine::betonquest::{Engine, Expression, Function, Settings, Shape, Subroutine, Value};
use std::ops::Range;

/// How many parts of one definition are worked on in a step. Deleting text deals with longer ones.
const MAX_PARTS: usize = 48;

/// Roughly, the effort of reading the case. Among equals, small digits, usual names and regular layout win.
pub fn size(case: &Case) -> u64 {
    let definition = |text: &str| {
        let (parts, is_regular) = match Function::parse(text) {
            Ok(function) => (function.expressions().len(), function.to_string() == text),
            Err(_) => (text.len() / 2, false),
        };
        let layout = if is_regular { 0 } else { 20 + 10 * text.matches(' ').count() as u64 };
        500 * parts as u64 + text::size(text) + layout + if text.starts_with("f(") { 0 } else { 200 }
    };
    let functions = case.functions.iter().map(|(id, text)| 1000 + text::size(id) + definition(text));
    let arguments = case.args.iter().map(|argument| {
        100 + text::size(&argument.to_string()) + u64::from(!matches!(argument, Value::Integer(_))) * 150
    });
    functions.chain(arguments).sum::<u64>() + if case.call == "f" { 0 } else { 50 }
}

pub fn reductions(case: &Case) -> impl Iterator<Item = Case> {
    let edited = move |edits: fn(&Case, &str, &str) -> Vec<Case>| {
        case.functions.iter().rev().flat_map(move |(id, text)| edits(case, id, text))
    };
    let respelt =
        case.functions.iter().rev().flat_map(move |(id, text)| {
            text::reductions(text.to_string()).map(move |text| case.with_function(id, &text))
        });
    edited(without_function)
        .chain(case.called().into_iter().flat_map(move |function| extracted(case, &function)))
        .chain(edited(with_simpler_part))
        .chain(edited(with_fewer_parameters))
        .chain(with_simpler_arguments(case))
        .chain(edited(renamed))
        .chain(respelt)
}

fn without_function(case: &Case, id: &str, _: &str) -> Vec<Case> {
    let mut fewer = case.clone();
    fewer.functions.remove(id);
    if id == case.call { Vec::new() } else { vec![fewer, Case { call: id.into(), ..case.clone() }] }
}

/// The outermost come first.
fn parts(function: &Function) -> impl Iterator<Item = Expression<'_>> {
    function.expressions().rev().take(MAX_PARTS)
}

fn with_body(function: &Function, body: Expression) -> String {
    spliced(function.source(), function.body().outer_range(), &function.source()[body.range()])
}

/// What a part of the called function comes to, as an argument.
fn value_of(case: &Case, function: &Function, part: Expression) -> Option<Value> {
    let alone = case.with_function(&case.call, &with_body(function, part));
    match alone.solve(&mut Engine::new(&Settings::DEFAULT)).ok()?.value {
        Value::Double(double) if double.is_nan() => Some(Value::Text("a".into())),
        Value::Double(double) if double.is_infinite() => None,
        Value::Numeral(text) => Some(Value::Text(text)),
        value => Some(value),
    }
}

/// Each part of the called function as the whole of it, and each call that it makes as the call from outside.
fn extracted(case: &Case, function: &Function) -> Vec<Case> {
    let mut cases = Vec::new();
    for part in parts(function) {
        cases.push(case.with_function(&case.call, &with_body(function, part)));
        if let Shape::Call(id) = part.shape() {
            let args: Option<_> = part.operands().map(|operand| value_of(case, function, operand)).collect();
            cases.extend(args.map(|args| Case { call: id.into(), args, ..case.clone() }));
        }
    }
    // A value that no literal has, such as an integer, can still come in as the only argument.
    for part in parts(function).skip(1) {
        let Some(value) = value_of(case, function, part) else { continue };
        let body = function.body().range();
        let source = function.source();
        let text =
            format!("f(a) = {}a{}", &source[body.start..part.range().start], &source[part.range().end..body.end]);
        cases.push(Case { args: vec![value], ..case.with_function(&case.call, &text) });
    }
    cases
}

fn literal(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("\"{text}\""),
        Value::Double(double) => double.to_string(),
        other => other.to_string(),
    }
}

fn with_simpler_part(case: &Case, id: &str, text: &str) -> Vec<Case> {
    let Ok(function) = Function::parse(text) else { return with_plain_side(case, id, text) };
    let mut texts = vec![function.to_string()];
    for part in parts(&function) {
        let operands: Vec<_> = part.operands().take(MAX_PARTS).map(Expression::outer_range).collect();
        let value = (id == case.call).then(|| value_of(case, &function, part)).flatten().map(|value| literal(&value));
        let simpler = operands.iter().map(|operand| &text[operand.clone()]).chain(value.as_deref()).chain(["0", "1"]);
        texts.extend(simpler.map(|simpler| spliced(text, part.outer_range(), simpler)));
        if matches!(part.shape(), Shape::Subroutine(_) | Shape::Call(_)) {
            texts.extend(deletions(operands.len()).filter_map(|run| without_items(text, &operands, run)));
        }
    }
    texts.iter().map(|text| case.with_function(id, text)).collect()
}

/// A text that does not parse is at fault on one side of its `=`, so the other can be the plainest there is.
fn with_plain_side(case: &Case, id: &str, text: &str) -> Vec<Case> {
    let Some((head, body)) = text.split_once('=') else { return Vec::new() };
    let rest = Function::parse(text).err().and_then(|error| text.get(error.range.start..)).unwrap_or_default();
    let texts = [format!("f(a)={body}"), format!("{head}=0"), format!("f(a)=0 {rest}"), format!("f(a){rest}")];
    texts.iter().map(|text| case.with_function(id, text)).collect()
}

/// The text without a run of a list's items, unless that is all of them.
fn without_items(text: &str, items: &[Range<usize>], run: Range<usize>) -> Option<String> {
    let range = match items.get(run.end) {
        Some(next) => items[run.start].start..next.start,
        None => items[run.start.checked_sub(1)?].end..items[run.end - 1].end,
    };
    Some(spliced(text, range, ""))
}

fn with_fewer_parameters(case: &Case, id: &str, text: &str) -> Vec<Case> {
    let Ok(function) = Function::parse(text) else { return Vec::new() };
    let ranges: Vec<_> = function.parameters().map(|parameter| parameter.range).collect();
    let mut cases = Vec::new();
    for (position, parameter) in function.parameters().enumerate() {
        let mut fewer = case.clone();
        if id == case.call && position < case.args.len() {
            fewer.args.remove(position);
        }
        cases.extend(without_items(text, &ranges, position..position + 1).map(|text| fewer.with_function(id, &text)));
        cases.push(case.with_function(id, &spliced(text, parameter.range, parameter.name)));
    }
    cases
}

fn with_simpler_arguments(case: &Case) -> impl Iterator<Item = Case> {
    let fewer = deletions(case.args.len()).map(|run| [&case.args[..run.start], &case.args[run.end..]].concat());
    let simpler = case.args.iter().enumerate().take(MAX_PARTS).flat_map(move |(position, argument)| {
        let others: Vec<_> = match argument {
            Value::Text(text) => text::reductions(text.to_string()).map(|text| Value::Text(text.into())).collect(),
            Value::Double(double) => vec![Value::Integer(*double as i64), Value::Double(double.trunc())],
            Value::Integer(integer) => {
                let (size, round) = (integer.unsigned_abs(), 10_u64.pow(integer.unsigned_abs().max(1).ilog10()));
                let smaller = text::smaller(size).chain([size / round * round]);
                smaller.map(|size| Value::Integer(size as i64 * integer.signum())).collect()
            }
            _ => Vec::new(),
        };
        [0, 1].map(Value::Integer).into_iter().chain(others).map(move |other| {
            let mut args = case.args.clone();
            args[position] = other;
            args
        })
    });
    fewer.chain(simpler).map(|args| Case { args, ..case.clone() })
}

/// With the function's ID, or one of its names, changed wherever it stands.
fn renamed(case: &Case, id: &str, text: &str) -> Vec<Case> {
    let with_id = |new: &str| {
        let rename = |other: &str| Text::from(if other == id { new } else { other });
        let recall = |text: &str| text.replace(&format!("{{{id}}}"), &format!("{{{new}}}")).into();
        let functions = case.functions.iter().map(|(other, text)| (rename(other), recall(text))).collect();
        Case { functions, call: rename(&case.call), args: case.args.clone() }
    };
    let unused = ["f", "g", "a_b"].into_iter().filter(|new| case.functions.get(new).is_none());
    let mut cases: Vec<_> = unused.map(with_id).collect();

    let words = runs(text, char::is_alphanumeric);
    cases.extend(words.first().map(|name| case.with_function(id, &spliced(text, name.clone(), "f"))));
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && Subroutine::from_name(word).is_none();
    let mut seen = std::collections::HashSet::new();
    let names = words.iter().skip(1).take(MAX_PARTS).map(|word| &text[word.clone()]).filter(is_name);
    for name in names.filter(|name| seen.insert(*name)) {
        for new in ["a", "b"] {
            let uses = words.iter().rev().filter(|&word| text[word.clone()] == *name);
            cases.push(
                case.with_function(id, &uses.fold(text.into(), |text: String, word| spliced(&text, word.clone(), new))),
            );
        }
    }
    cases
}
