//! Cases at the edges of the rules: each odd value in each use, and each odd spelling in each place.

use super::words::*;
use crate::language::betonquest::{Case, argument};
use crate::language::choose::{Choose, Odometer};
use crate::language::listing::Family;
use crossroll_engine::betonquest::{Subroutine, Value};

pub const FAMILIES: &[Family<Case>] =
    &[arguments, literals, defaults, misspellings, characters, ids, argument_counts, bindings, long_lists, depths];

/// The ways in which the value `X` can be used.
const USES: &[&str] = &[
    "X",
    "X + 0",
    "-X",
    "--X",
    "!X",
    "X ? 1 : 2",
    "-X ? 1 : 2",
    "X & true",
    "false | X",
    "X = X",
    "X > 0",
    "abs(X)",
    "round(X)",
    "floor(X)",
    "ceil(X)",
    "sqrt(X)",
    "sum(X, X)",
    "avg(X, X)",
    "min(X, 1)",
    "max(1, X)",
    "clamp(X, 0, 9)",
    "clamp(5, X, 6)",
    "{g}(X)",
    "X % 2",
    "X ^ 2",
];

/// `g` gives its argument back.
pub fn with_g(case: Case) -> Option<Case> {
    let calls_g = case.functions.iter().any(|(_, text)| text.contains("{g}"));
    Some(if calls_g { case.with_function("g", "f(x) = x") } else { case })
}

fn from_lists(choices: &mut Odometer, lists: &[&[&'static str]]) -> (usize, &'static str) {
    let all = lists.iter().enumerate().flat_map(|(list, words)| words.iter().map(move |&word| (list, word)));
    choices.pick(&all.collect::<Vec<_>>())
}

fn literal(choices: &mut Odometer) -> String {
    match from_lists(choices, &[STRINGS, NUMBERS, EDGE_NUMBERS, &["true", "false"]]) {
        (0, string) => format!("\"{string}\""),
        (_, other) => other.into(),
    }
}

fn arguments(choices: &mut Odometer) -> Option<Case> {
    let value = match from_lists(choices, &[STRINGS, ARGUMENTS, EDGE_ARGUMENTS]) {
        (0, string) => Value::Text(string.into()),
        (_, json) => argument(json),
    };
    with_g(Case { args: vec![value], ..Case::of_expression(&choices.pick(USES).replace('X', "a")) })
}

fn literals(choices: &mut Odometer) -> Option<Case> {
    with_g(Case::of_expression(&choices.pick(USES).replace('X', &literal(choices))))
}

fn defaults(choices: &mut Odometer) -> Option<Case> {
    let text = format!("f(a, b: {}) = {}", literal(choices), choices.pick(USES).replace('X', "b"));
    with_g(Case::single(&text, vec![Value::Integer(0)]))
}

/// The places in a definition where `X` can stand.
const PLACES: &[&str] = &[
    "Xf(a) = 1",
    "fX(a) = 1",
    "f(X) = 1",
    "f(aX) = 1",
    "f(a, X) = 1",
    "f(a, b: X) = b",
    "f(a, b: 1X) = b",
    "f(a)X= 1",
    "f(a) = X",
    "f(a) = X1",
    "f(a) = 1X",
    "f(a) = 1X2",
    "f(a) = (1 X 2)",
    "f(a) = (aX)",
    "f(a) = \"X\"",
    "f(a) = max(1X 2)",
    "f(a) = {gX}(1)",
    "f(a) = {g}X(1)",
];

fn placed(place: &str, text: &str) -> Option<Case> {
    Some(Case::single(&place.replace('X', text), vec![Value::Integer(3)]).with_function("g", "f(x) = x"))
}

fn misspellings(choices: &mut Odometer) -> Option<Case> {
    placed(choices.pick(PLACES), from_lists(choices, &[NEAR_MISSES, TOKENS, &["-1", "1 + 1", "false"]]).1)
}

fn characters(choices: &mut Odometer) -> Option<Case> {
    placed(choices.pick(PLACES), &char::from(choices.below(128) as u8).to_string())
}

fn ids(choices: &mut Odometer) -> Option<Case> {
    let id = from_lists(choices, &[IDS, ODD_IDS]).1;
    let (caller, is_called) = (Case::of_expression(&format!("{{{id}}}(2)")), choices.one_in(2));
    let case = caller.with_function(id, choices.pick(&["f(x) = x", "f(x) = ", "f(x) = a", "f(x) = x 1"]));
    Some(if is_called { Case { call: id.into(), ..case } } else { case })
}

fn argument_counts(choices: &mut Odometer) -> Option<Case> {
    let (name, count) = (choices.pick(Subroutine::ALL).name(), choices.below(5));
    let call = format!("{name}({})", ["4", "2", "8", "1"][..count].join(", "));
    Some(Case::of_expression(&choices.pick(&["X", "true | X", "1 ? 2 : X"]).replace('X', &call)))
}

fn bindings(choices: &mut Odometer) -> Option<Case> {
    let parameters = ["a", "b", "c"].map(|name| choices.pick(&["X", "X: 7", "a"]).replace('X', name));
    let definition = format!("f({}) = {}", parameters.join(", "), choices.pick(&["a", "c", "a * 100 + b * 10 + c"]));
    let args: Vec<_> = (1..=choices.below(5) as i64).map(Value::Integer).collect();
    let list = args.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
    Some(match choices.one_in(2) {
        true => Case::of_expression(&format!("{{g}}({list})")).with_function("g", &definition),
        false => Case::single(&definition, args),
    })
}

/// An engine that keeps arguments by name or in a hash table loses their order only in a long list.
fn long_lists(choices: &mut Odometer) -> Option<Case> {
    let count = choices.pick(&[9, 11, 13, 17, 30]);
    let list = |item: fn(usize) -> String| (1..=count).map(item).collect::<Vec<_>>().join(", ");
    let (numbers, names) = (list(|nth| (nth * 7 % 31).to_string()), list(|nth| format!("p{nth}")));
    let name = choices.pick(&["sum", "avg", "min", "max", "clamp", "log", "{g}"]);
    let callee = format!("f({names}) = p{}", choices.pick(&[1, 2, count - 1, count]));
    let case = Case::of_expression(&format!("{name}({numbers})"));
    Some(if name == "{g}" { case.with_function("g", &callee) } else { case })
}

fn depths(choices: &mut Odometer) -> Option<Case> {
    let (depth, shape) = (choices.pick(&[2, 10, 25, 100]), choices.below(8));
    let nestings = [("(", ")"), ("abs(", ")"), ("-", ""), ("1 ^ ", ""), ("0 ? 0 : ", ""), ("1 + ", "")];
    let recursions = ["f(n) = n > 0 ? n + {f}(n - 1) : 0", "f(n, s: 0) = n < 1 ? s : {f}(n - 1, s + n)"];
    Some(match nestings.get(shape) {
        Some((before, after)) => Case::of_expression(&format!("{}1{}", before.repeat(depth), after.repeat(depth))),
        None => Case::single(recursions[shape - nestings.len()], vec![Value::Integer(depth as i64)]),
    })
}
