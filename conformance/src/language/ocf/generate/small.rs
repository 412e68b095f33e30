//! Every small case: each operator and function on each kind of operand, each pair of tokens, nodes and modifiers.

use super::super::Operation::{Check, Evaluate, Parse, Roll};
use super::family::{Family, Sketch, sketch, with};
use super::values::INT_EDGES;
use super::words::{CHARACTERS, MODIFIERS, NEAR_MISSES, STRINGS, TOKENS};
use crate::language::choose::{Choose, Odometer};
use crossroll_engine::ocf::{Function, Operator, RESERVED_WORDS, quote};
use serde_json::json;

pub const FAMILIES: &[Family] = &[
    binary,
    pairs,
    single,
    expected,
    arguments,
    arity,
    places,
    nesting,
    filter_reads,
    outer_roots,
    paths,
    gaps,
    int_pairs,
    string_pairs,
    strings,
    node_pairs,
    token_pairs,
    token_triples,
    quoted_tokens,
    object_pairs,
    words,
    characters,
    modifier_pairs,
    modifier_spelling,
];

/// One of each kind and type, the values that other languages coerce, and an error.
#[rustfmt::skip]
const OPERANDS: &[&str] = &[
    "0", "1", "(-3)", "2", "1.0", "0.0", "(-2.5)", "true", "false", "''", "'1'", "null", "[]", "[1]", "[0.5]", "['a']", "[[1]]", "1d6", "(2d4 - 1)",
    "item.n", "item.m", "[][0]",
];

/// The arguments of a sound call.
#[rustfmt::skip]
fn sound_arguments(function: Function) -> &'static [&'static str] {
    use Function::*;
    match function {
        Min | Max => &["1", "2", "3"],
        Floor | Ceil | Round | Trunc | Abs | String => &["1"],
        Size => &["[1]"],
        Count | IndexOf => &["[1, 2, 1]", "1"],
        Has => &["item.n"],
        MaxOf | MinOf | CountOf => &["2d6"],
        DieOf => &["2d6", "3"],
        FieldOf | FieldId => &["'a.{b}'", "'c'"],
        KeysOf | HasChoice | CountEquipped | ItemTags => &["'a'"],
        CountState => &["'on'"],
        SumState => &["'a'", "'n'"],
        PicksOf | GrantedPicksOf => &["'a'", "'a'"],
        ItemField => &["'a'", "'n'", "0"],
        CountCopies | CountFields | CountPicks | CountGrants => &["true"],
        SumCopies | MaxCopies | MinCopies | SumFields | MaxFields | MinFields => &["1", "true"],
        CountList | FilterList => &["[2, 1]", "true"],
        SumList | MaxList | MinList => &["[2, 1]", "x", "true"],
        MapList | SortList => &["[2, 1]", "x"],
    }
}

fn call(function: Function, arguments: &[&str]) -> String {
    format!("{}({})", function.name(), arguments.join(", "))
}

/// A sound call with every optional argument, or with its last left out.
fn sound_call(choose: &mut Odometer) -> Option<(Function, Vec<&'static str>)> {
    let (function, shortened) = (choose.pick(Function::ALL), choose.below(2));
    let all = sound_arguments(function);
    let arguments = &all[..all.len() - shortened];
    (function.arity().contains(&arguments.len()) && !arguments.is_empty()).then(|| (function, arguments.to_vec()))
}

fn binary(choose: &mut Odometer) -> Option<Sketch> {
    let text = format!("{} {} {}", choose.pick(OPERANDS), choose.pick(&Operator::ALL).symbol(), choose.pick(OPERANDS));
    sketch(choose.pick(&[Check, Evaluate]), text)
}

/// Everything else that takes two values.
fn pairs(choose: &mut Odometer) -> Option<Sketch> {
    let template = choose.pick(&[
        "true ? A : B",
        "[A, B]",
        "A[B]",
        "[A] == [B]",
        "A in [B]",
        "count([A], B)",
        "indexOf([0, A], B)",
        "max(A, B)",
        "sortList([A, B])",
        "sumList([A, B], x)",
    ]);
    let text = template.replace('A', choose.pick(OPERANDS)).replace('B', choose.pick(OPERANDS));
    sketch(choose.pick(&[Check, Evaluate]), text)
}

fn single(choose: &mut Odometer) -> Option<Sketch> {
    let template = choose.pick(&[
        "A",
        "-A",
        "!A",
        "(A)d6",
        "(A).k",
        "has((A).k)",
        "A ? 1 : 2",
        "false ? A : 1",
        "mapList([A], x)",
        "filterList([A], true)",
        "countList([A], true)",
        "minList([A], x)",
        "maxList([A], x)",
        "sortList([A])",
        "[A][0]",
        "-(A) + 0",
        "abs(A)[0]",
    ]);
    sketch(choose.pick(&[Check, Evaluate, Roll]), template.replace('A', choose.pick(OPERANDS)))
}

fn expected(choose: &mut Odometer) -> Option<Sketch> {
    let ty = choose.pick(&[
        "int",
        "decimal",
        "bool",
        "string",
        "dice",
        "dyn",
        "null",
        "list<int>",
        "list<string>",
        "list<dyn>",
        "list<list<int>>",
    ]);
    with(Check, choose.pick(OPERANDS), json!({ "roots": ["item"], "expect": ty }))
}

/// Each operand in each position of an otherwise sound call.
fn arguments(choose: &mut Odometer) -> Option<Sketch> {
    let (operation, operand, position) = (choose.pick(&[Check, Evaluate]), choose.pick(OPERANDS), choose.below(3));
    let (function, mut arguments) = sound_call(choose)?;
    *arguments.get_mut(position)? = operand;
    sketch(operation, call(function, &arguments))
}

fn arity(choose: &mut Odometer) -> Option<Sketch> {
    let (function, count) = (choose.pick(Function::ALL), choose.below(5));
    let sound = sound_arguments(function);
    let arguments: Vec<_> = (0..count).map(|position| sound[position.min(sound.len() - 1)]).collect();
    sketch(choose.pick(&[Check, Evaluate]), call(function, &arguments))
}

/// Each function in each kind of place.
fn places(choose: &mut Odometer) -> Option<Sketch> {
    let operation = choose.pick(&[Check, Evaluate]);
    let place = choose.pick(&[
        r#"{}"#,
        r#"{"character":false}"#,
        r#"{"activation":true}"#,
        r#"{"character":{"choices":[]}}"#,
        r#"{"picks":{"a":[]},"granted":{}}"#,
        r#"{"picks":{"a":[]},"granted":{},"activation":true}"#,
    ]);
    let content = choose.pick(&["'a'", "'rules'", "'p:rules'", "'rules.a'", "'arules'"]);
    let (function, mut arguments) = sound_call(choose)?;
    match (function, &mut arguments[..]) {
        (Function::PicksOf, [first, _]) => *first = content,
        _ if content != "'a'" => return None,
        _ => {}
    }
    with(operation, call(function, &arguments), serde_json::from_str(place).ok()?)
}

/// Each function in each argument of each kind of aggregate.
fn nesting(choose: &mut Odometer) -> Option<Sketch> {
    let (operation, outer) = (choose.pick(&[Check, Evaluate]), choose.pick(AGGREGATE_HOLES));
    let (function, arguments) = sound_call(choose)?;
    sketch(operation, outer.replace('A', &call(function, &arguments)))
}

#[rustfmt::skip]
const AGGREGATE_HOLES: &[&str] = &[
    "mapList([A], 1)", "mapList([1], A)", "countList([1], [A] != [])", "sortList([1], size([A]))", "sumList([1], 1, [A] != [])", "sumCopies(size([A]))",
    "countCopies([A] != [])", "sumFields(size([A]))", "countFields([A] != [])", "maxFields(1, [A] != [])", "countPicks([A] != [])", "countGrants([A] != [])",
    "mapList([1], countPicks([A] != []))", "sumCopies(countGrants([A] != []))", "[countList([1], true), A]", "[countCopies(true), countFields(true), A]",
];

/// Each root and key, inside and after each kind of aggregate.
fn filter_reads(choose: &mut Odometer) -> Option<Sketch> {
    let name = choose.pick(&[
        "x",
        "i",
        "f",
        "f.id",
        "f.type",
        "f.tags",
        "f.value",
        "f.nope",
        "has(f.value)",
        "has(f.id)",
        "has(x)",
        "n",
        "item.n",
        "nope",
        "@a",
        "copy.id",
        "copy.item",
        "copy.type",
        "copy.tags",
        "copy.templates",
        "copy.equipped",
        "copy.quantity",
        "copy.state",
        "copy.fields",
        "copy.nope",
        "pick.item",
        "pick.type",
        "pick.tags",
        "pick.state",
        "pick.fields",
        "pick.id",
        "grant.item",
        "grant.type",
        "grant.tags",
        "grant.state",
        "grant.fields",
        "grant.id",
    ]);
    // Each use tells one type from the others.
    let used = choose.pick(&["A", "A + 1", "A + ''", "!A", "A[0] + 1", "A[0] + ''", "string(A)"]).replace('A', name);
    let outer = choose.pick(AGGREGATE_HOLES);
    let telling = used == name
        || outer.starts_with(["sum", "count"][usize::from(name.contains("pick") || name.contains("grant"))]);
    sketch(choose.pick(&[Check, Evaluate]), outer.replace('A', &used)).filter(|_| telling)
}

/// A root of the place that has the name of an aggregate's own.
fn outer_roots(choose: &mut Odometer) -> Option<Sketch> {
    let (root, operation) = (choose.pick(&["x", "i", "pick"]), choose.pick(&[Check, Evaluate]));
    let text = choose.pick(AGGREGATE_HOLES).replace('A', &choose.pick(&["A", "A + ''"]).replace('A', root));
    let held = json!([{ "type": "a", "item": "b" }]);
    let context = match operation {
        Check => json!({ "roots": [root], "rootTypes": { root: "string" } }),
        _ => json!({ "roots": { root: "outer" }, "fields": { "n": { "type": "integer", "value": 1 } },
            "character": { "copies": [{ "type": "a" }], "picks": held, "grants": held } }),
    };
    with(operation, text, context)
}

/// A path through each kind of data, read and tested.
fn paths(choose: &mut Odometer) -> Option<Sketch> {
    let start = choose.pick(&[
        "item.n",
        "item.w",
        "item.ok",
        "item.s",
        "item.z",
        "item.l",
        "item.m",
        "item.nope",
        "item.rows[0]",
        "item.l[0]",
        "slot",
        "s",
        "tags",
        "dmg",
    ]);
    let path = [start, choose.pick(&["", ".k", ".k.j", ".length", ".size", ".nope.k"])].concat();
    sketch(
        choose.pick(&[Check, Evaluate]),
        choose.pick(&["A", "has(A)", "mapList([A], has(x))", "mapList([A], has(x.k))"]).replace('A', &path),
    )
}

/// Each list function over nulls, with arguments that tell one position from another.
fn gaps(choose: &mut Odometer) -> Option<Sketch> {
    let list = choose.pick::<&[_]>(&[
        &[None, Some(5), Some(6)],
        &[Some(5), None, Some(6)],
        &[Some(5), Some(6), None],
        &[None],
        &[Some(0), None, None, Some(0), Some(7)],
    ]);
    let template = choose.pick(&[
        "countList(A, i == N)",
        "sumList(A, i + N)",
        "sumList(A, x, i != N)",
        "maxList(A, i, i > N)",
        "minList(A, i - N)",
        "filterList(A, i != N)",
        "mapList(A, [i, x, N])",
        "sortList(A, i == N ? 0 : 1)",
        "indexOf(A, A[N])",
        "size(A + [N])",
    ]);
    let text = template.replace('A', "item.l").replace('N', choose.pick(&["0", "1", "2"]));
    with(Evaluate, text, json!({ "roots": { "item": { "l": list } } }))
}

fn int_pairs(choose: &mut Odometer) -> Option<Sketch> {
    let [a, b] = [(); 2].map(|()| format!("{}{}", choose.pick(&["", "-"]), choose.pick(INT_EDGES)));
    sketch(Evaluate, format!("{a} {} {b}", choose.pick(&["+", "*", "/", "%", "<"])))
}

fn string_pairs(choose: &mut Odometer) -> Option<Sketch> {
    let (first, second) = (choose.below(STRINGS.len()), choose.below(STRINGS.len()));
    let (a, b) = (quote(STRINGS[first]), quote(STRINGS[second]));
    // Each pair comes up twice, once in each order, and is put to other uses each time.
    sketch(
        Evaluate,
        if first < second { format!("[{a} < {b}, {a} == {b}, {a} in [{b}]]") } else { format!("sortList([{a}, {b}])") },
    )
}

fn strings(choose: &mut Odometer) -> Option<Sketch> {
    let (operation, template) = choose.pick(&[
        (Parse, "A"),
        (Evaluate, "size(A)"),
        (Evaluate, "string(A)"),
        (Evaluate, "A + A"),
        (Evaluate, "A >= 'a'"),
        (Evaluate, "'\u{e000}' > A"),
        (Evaluate, "A == 1"),
        (Evaluate, "countEquipped(A)"),
        (Evaluate, "hasChoice(A)"),
        (Check, "fieldOf(A + '', 1)"),
        (Check, "fieldOf(A, 1)"),
    ]);
    sketch(operation, template.replace('A', &quote(choose.pick(STRINGS))))
}

/// Each kind of node in each slot of each other, with and without parentheses.
fn node_pairs(choose: &mut Odometer) -> Option<Sketch> {
    #[rustfmt::skip]
    const SHAPES: &[&str] = &[
        "-A", "!A", "A ? b : c", "a ? A : c", "a ? b : A", "A.k", "A[0]", "a[A]", "[A]", "[a, A]", "f(A)", "f(a, A)", "(A)d6", "(A)d6!",
        "A || b", "a || A", "A && b", "a && A", "A < b", "a < A", "A >= b", "a <= A", "A > b", "A == b", "a != A", "A in b", "a in A", "A + b", "a + A",
        "A - b", "a - A", "A * b", "a * A", "A / b", "a / A", "A % b", "a % A",
    ];
    const LEAVES: &[&str] = &["1", "0.5", "'s'", "@a", "true", "null", "a.b", "1d6", "1d6!", "1dF", "[]", "f()"];
    let (outer, inner) = (choose.pick(SHAPES), choose.below(SHAPES.len() + LEAVES.len()));
    let inner = SHAPES.get(inner).map_or_else(|| LEAVES[inner - SHAPES.len()].into(), |shape| shape.replace('A', "e"));
    sketch(Parse, outer.replace('A', &choose.pick(&["(A)", "A"]).replace('A', &inner)))
}

fn token_pairs(choose: &mut Odometer) -> Option<Sketch> {
    let pair = [choose.pick(TOKENS), choose.pick(TOKENS)].concat();
    sketch(Parse, choose.pick(&["A", "a A b"]).replace('A', &pair))
}

fn token_triples(choose: &mut Odometer) -> Option<Sketch> {
    sketch(Parse, [(); 3].map(|()| choose.pick(&TOKENS[..15])).join(" "))
}

/// A string spelt like a token, where that token would do. It fools a parser that compares only the text of tokens.
fn quoted_tokens(choose: &mut Odometer) -> Option<Sketch> {
    let formula = choose.pick(&[
        "1 + 2 * 3 - 4 / 5 % 6",
        "1 < 2 == 3 >= 4 != 5 in a",
        "1 <= 2 && 3 > 4 || ! true",
        "a ? - 1 : null",
        "( 1 ) [ 0 ] . k",
        "f ( 1 , a . b )",
        "[ 1d6 , @a ]",
    ]);
    let mut tokens: Vec<_> = formula.split(' ').map(String::from).collect();
    let token = tokens.get_mut(choose.below(11))?;
    *token = quote(token);
    sketch(Parse, tokens.join(" "))
}

fn object_pairs(choose: &mut Odometer) -> Option<Sketch> {
    let [a, b] = [(); 2].map(|()| json!({ "object": { choose.pick(&["k", "j"]): choose.pick(&["int", "string"]) }, "open": choose.one_in(2) }));
    let text = choose.pick(&["(true ? item : self).k", "[item, self][0].k", "item == self", "mapList([item], x.k)"]);
    with(Check, text, json!({ "roots": ["item", "self"], "rootTypes": { "item": a, "self": b } }))
}

/// Each near miss and reserved word, wherever a token can stand.
fn words(choose: &mut Odometer) -> Option<Sketch> {
    let all = NEAR_MISSES
        .iter()
        .chain(RESERVED_WORDS)
        .chain(&["true", "false", "null", "in", "this", "new", "class", "do", "then", "def", "d", "dF"]);
    let word = all.clone().nth(choose.below(all.count()))?;
    sketch(Parse, choose.pick(&["A", "a A b", "A a", "a.A", "f().A", "A(1)", "A.a", "Aa", "[1, A]"]).replace('A', word))
}

/// Each ASCII character and each odd one, in each state of a lexer.
fn characters(choose: &mut Odometer) -> Option<Sketch> {
    let position = choose.below(128 + CHARACTERS.len());
    let character =
        CHARACTERS.get(position).copied().unwrap_or_else(|| char::from((position - CHARACTERS.len()) as u8));
    let template = choose.pick(&[
        "A",
        "A1",
        "1A",
        "1 +A2",
        "aAb",
        "1.A",
        "1.5A",
        "'A'",
        "\"A\"",
        r"'\A'",
        r"'\u004A'",
        "@aA",
        "@A",
        "1dA",
        "1d6A",
        "1d6khA",
        "(a)Ad6",
    ]);
    sketch(Parse, template.replace('A', character.encode_utf8(&mut [0; 4])))
}

fn modifier_pairs(choose: &mut Odometer) -> Option<Sketch> {
    let (operation, template) = choose.pick(&[
        (Parse, "4d4A"),
        (Parse, "(n)dFA"),
        (Roll, "4d4A"),
        (Roll, "-3d4zA"),
        (Roll, "4dFA"),
        (Evaluate, "[maxOf(3d4A), minOf(3d4A)]"),
        (Evaluate, "3d4A * 2"),
    ]);
    sketch(operation, template.replace('A', &[choose.pick(MODIFIERS), choose.pick(MODIFIERS)].concat()))
}

fn modifier_spelling(choose: &mut Odometer) -> Option<Sketch> {
    let name = choose.pick(&[
        "kh", "kl", "dh", "dl", "!", "!!", "r", "ro", "cs", "cf", "min", "max", "k", "c", "m", "mi", "rr", "z", "",
    ]);
    let compare = choose.pick(&["", "=", "<", "<=", ">", ">=", "==", "!=", " "]);
    let number = choose.pick(&["", "0", "3", "03", "-1", "1.5", "4294967297", "9007199254740992"]);
    sketch(Parse, ["2d6", name, compare, number].concat())
}
