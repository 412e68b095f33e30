//! Boundaries by construction: each limit and edge, just below it, at it and just above it.

use super::super::Operation::{Check, Evaluate, Parse, Roll};
use super::family::{Family, Sketch, sketch, with};
use super::values::{DECIMAL_EDGES, INT_EDGES};
use crate::language::choose::{Choose, Odometer};
use crossroll_engine::ocf::HOST_NAMES;
use crossroll_engine::ocf::limits::{MAX_DEPTH, MAX_DICE, MAX_EXPLOSIONS, MAX_INT, MAX_LENGTH, MAX_NESTING};
use serde_json::json;

pub const FAMILIES: &[Family] = &[
    length,
    depth,
    parentheses,
    width,
    dice_count,
    extra_faces,
    face_range,
    rounding,
    halves,
    long_sums,
    neighbours,
    huge_decimals,
    wide_ints,
    overflow,
    long_lists,
    host_names,
];

pub const OF_ROLLS: &[Family] = &[dice_count, extra_faces, face_range];

fn around(choose: &mut Odometer, limit: usize) -> usize {
    limit + choose.below(3) - 1
}

fn rolled(text: String, faces: impl IntoIterator<Item = i64>) -> Option<Sketch> {
    with(Roll, text, json!({ "faces": Vec::from_iter(faces) }))
}

/// In each unit that an engine might count: bytes, UTF-16 units, code points, graphemes, trimmed or unescaped text.
fn length(choose: &mut Odometer) -> Option<Sketch> {
    let (before, filler, after) = choose.pick(&[
        ("1", " ", ""),
        ("", " ", "1"),
        ("1", "\r\n", ""),
        ("", "a", ""),
        ("0.", "0", "1"),
        ("[", "1, ", "1]"),
        ("size('", "a", "')"),
        ("size('", "é", "')"),
        ("size('", "名", "')"),
        ("size('", "😀", "')"),
        ("size('", "e\u{301}", "')"),
        ("size('", r"\n", "')"),
    ]);
    let units =
        choose.pick::<fn(&str) -> usize>(&[|text| text.encode_utf16().count(), |text| text.chars().count(), str::len]);
    let room = around(choose, MAX_LENGTH) - before.len() - after.len();
    let text = [before, &filler.repeat(room / units(filler)), after, &" ".repeat(room % units(filler))].concat();
    sketch(choose.pick(&[Parse, Evaluate]), text)
}

/// Through each place where one node can hold another.
fn depth(choose: &mut Odometer) -> Option<Sketch> {
    let (before, leaf, after) = choose.pick(&[
        ("-", "1", ""),
        ("!", "true", ""),
        ("", "1", "+1"),
        ("", "true", "&&true"),
        ("1*(", "1", ")"),
        ("[", "1", "]"),
        ("[0,", "1", "]"),
        ("abs(", "1", ")"),
        ("max(0,", "1", ")"),
        ("", "f()", ".k"),
        ("", "a", ".k"),
        ("", "[]", "[0]"),
        ("a[", "0", "]"),
        ("(", "n", ")d6"),
        ("false?0:", "1", ""),
        ("true?(", "1", "):0"),
        ("(", "true", ")?true:false"),
    ]);
    // The deepest that the length limit lets through overflows the stack of a parser that measures only afterwards.
    let deepest = (MAX_LENGTH - leaf.len()) / (before.len() + after.len());
    let levels = choose.pick(&[MAX_DEPTH - 2, MAX_DEPTH - 1, MAX_DEPTH, MAX_DEPTH + 1, MAX_DEPTH + 2, 200, deepest]);
    sketch(choose.pick(&[Parse, Check, Evaluate]), [&before.repeat(levels), leaf, &after.repeat(levels)].concat())
}

fn parentheses(choose: &mut Odometer) -> Option<Sketch> {
    let limit = choose.pick(&[MAX_DEPTH - 2, MAX_DEPTH + 1, MAX_NESTING, 2000]);
    let levels = around(choose, limit);
    sketch(Parse, ["(".repeat(levels), "1".into(), ")".repeat(levels)].concat())
}

/// Wide but shallow, which trips a depth counter that is not wound back.
fn width(choose: &mut Odometer) -> Option<Sketch> {
    let item = choose.pick(&["1", "(1)", "-1", "[1][0]", "abs(1)", "true?1:0", "1+1"]);
    let items = vec![item; choose.pick(&[70, 300])].join(",");
    let (before, after) = choose.pick(&[("[", "]"), ("max(", ")")]);
    sketch(choose.pick(&[Parse, Evaluate]), [before, &items, after].concat())
}

fn dice_count(choose: &mut Odometer) -> Option<Sketch> {
    let count =
        choose.pick(&[MAX_DICE - 1, MAX_DICE, MAX_DICE + 1, 0, 65_537, (1 << 31) + 1, (1 << 32) + 1, MAX_INT as usize]);
    let template = choose.pick(&[
        "Nd6",
        "NdF",
        "Nd6!",
        "(N)d6",
        "(N + 0)d6",
        "(-N)d6",
        "1d6 * N",
        "N * 1d6",
        "0d6 * N",
        "(1d4 + 1d6 * N) * 1",
        "(0d4 + 1d6) * N",
        "dieOf(1d6, N)",
        "dieOf(Nd6)",
        "Nd2 + Nd2",
        "Nd2 - 1d2",
        "maxOf(Nd6)",
        "false ? Nd6 : 1",
        "1dN",
        "2d6khN",
    ]);
    sketch(choose.pick(&[Parse, Check, Evaluate, Roll]), template.replace('N', &count.to_string()))
}

/// On a d3, 1 is rerolled, 3 explodes and 2 ends it. Rerolls and explosions have the same limit.
fn extra_faces(choose: &mut Odometer) -> Option<Sketch> {
    let extra = around(choose, MAX_EXPLOSIONS);
    let (half, rest) = (extra / 2, extra - extra / 2);
    let throws: &[(&str, &[(i64, usize)])] = &[
        ("1d3r1", &[(1, extra)]),
        ("1d3!", &[(3, extra)]),
        ("1d3!!", &[(3, extra)]),
        ("2d3r1", &[(1, 1 + half), (2, 1), (1, rest - 1)]),
        ("2d3!!", &[(3, 1 + half), (2, 1), (3, rest - 1)]),
        ("2d3!", &[(3, extra)]),
        ("150d3!", &[(3, extra), (2, 200)]),
        ("150d3!!", &[(3, extra), (2, 200)]),
        ("150d3r1", &[(1, extra), (2, 200)]),
        ("150d3ro1", &[(1, extra), (2, 200)]),
        ("1d3r1!", &[(1, 100), (3, extra)]),
        ("1d3r1!!", &[(1, extra), (3, 100)]),
        ("1d3r1 + 1d3r1", &[(1, 100), (2, 1), (1, extra)]),
        ("1d3! + 1d3!", &[(3, 100), (2, 1), (3, extra)]),
        ("1d3!! - 1d3!!", &[(3, 100), (2, 1), (3, extra)]),
        ("1000d3!", &[(3, extra), (2, 1000)]),
    ];
    let (text, runs) = choose.pick(throws);
    rolled(text.into(), runs.iter().flat_map(|&(face, count)| std::iter::repeat_n(face, count)).chain([2; 4]))
}

/// A face at or past either end of its die, wherever a face is asked for.
fn face_range(choose: &mut Odometer) -> Option<Sketch> {
    let (die, low, high) = choose.pick(&[("d6", 1, 6), ("d6z", 0, 5), ("dF", -1, 1), ("d%", 1, 100)]);
    let face = choose.pick(&[Some(low - 1), Some(low), Some(high), Some(high + 1), None]);
    let (count, modifier) =
        choose.pick(&[(1, ""), (2, ""), (1, "r1"), (1, "ro1"), (1, "!1"), (1, "!!1"), (2, "kh"), (2, "min1max1")]);
    let before = (count > 1 || !modifier.is_empty()).then_some(1);
    rolled(format!("{count}{die}{modifier}"), before.into_iter().chain(face).chain(face.map(|_| low.max(0) + 1)))
}

/// Each close call, at each place that rounds.
fn rounding(choose: &mut Odometer) -> Option<Sketch> {
    let (sign, digits) = (choose.pick(&["", "-"]), choose.pick(DECIMAL_EDGES));
    let place = choose.below(14);
    let number: f64 =
        format!("{sign}{digits}").parse().ok().filter(|number: &f64| *number != 0.0 || sign.is_empty())?;
    // The seventh place can only come from arithmetic, as a literal would lose it.
    let tenfold = format!("{sign}{:.6}", number.abs() * 10.0);
    let (text, context) = match place {
        0 => return sketch(Parse, digits),
        1 => (format!("{tenfold} / 10"), json!({})),
        2 => (format!("{tenfold} * 0.1"), json!({})),
        3 => ("w".into(), json!({ "fields": { "w": { "type": "decimal", "value": number } } })),
        4 => ("item.w".into(), json!({ "roots": { "item": { "w": number } } })),
        5 => ("item.ws".into(), json!({ "roots": { "item": { "ws": [number] } } })),
        6 => (
            "itemField('a', 'w')".into(),
            json!({ "character": { "content": { "a": { "fields": { "w": number } } } } }),
        ),
        7 => (format!("sumList([{sign}{digits}, 0.1, 0.2], x)"), json!({})),
        8 => (format!("{sign}{digits} - 0.000001"), json!({})),
        _ => (format!("{}({sign}{digits})", ["floor", "ceil", "round", "trunc", "abs"][place - 9]), json!({})),
    };
    with(Evaluate, text, context)
}

/// Half of an odd number of millionths is a tie on paper, and a little off one as a double.
fn halves(choose: &mut Odometer) -> Option<Sketch> {
    let number = format!("{}.{:06}", choose.pick(&["0", "-0", "1", "1000"]), 2 * choose.below(8) + 1);
    sketch(Evaluate, format!("{number} {}", choose.pick(&["* 0.5", "/ 2", "* 1.5"])))
}

/// Beside a large total, the error of each addition piles up unless each step is rounded.
fn long_sums(choose: &mut Odometer) -> Option<Sketch> {
    let large = choose.pick(&["100000000", "500000000", "1000000000", "2000000000", "4000000000"]);
    let terms = [vec![large], vec![choose.pick(&["0.1", "0.2", "0.7", "0.000001"]); choose.pick(&[4, 50])]].concat();
    sketch(Evaluate, if choose.one_in(2) { terms.join(" + ") } else { format!("sumList([{}], x)", terms.join(", ")) })
}

/// Numbers as close as two can be, which a tolerance or a narrower type would take for equal.
fn neighbours(choose: &mut Odometer) -> Option<Sketch> {
    let (a, b) = choose.pick(&[
        ("0.0", "0.000001"),
        ("1", "1.000001"),
        ("1000.0", "1000.000001"),
        ("1000000000.0", "1000000000.000001"),
        ("16777216", "16777217"),
        ("4503599627370495", "4503599627370495.5"),
        ("9007199254740990", "9007199254740991"),
        ("9007199254740991", "9007199254740992.0"),
    ]);
    let template = choose.pick(&[
        "A == B",
        "B != A",
        "A < B",
        "B <= A",
        "A in [B]",
        "[A] == [B]",
        "count([A], B)",
        "max(A, B)",
        "min(B, A)",
        "sortList([B, A])",
        "maxList([A, B], x)",
    ]);
    sketch(Evaluate, template.replace('A', a).replace('B', b))
}

fn huge_decimals(choose: &mut Odometer) -> Option<Sketch> {
    let huge = format!("{}{}.0", choose.pick(&["1", "17"]), "0".repeat(choose.pick(&[29, 154, 302, 307, 308])));
    let template = choose.pick(&[
        "H",
        "H + H",
        "-H - H",
        "H * H",
        "H * 1",
        "H / 0.000001",
        "H / 1",
        "floor(H)",
        "sumList([H, H], x)",
        "H > 1",
        "-H",
    ]);
    sketch(choose.pick(&[Parse, Evaluate]), template.replace('H', &huge))
}

/// Each edge of 32, 53 and 64 bits, wherever an int goes.
fn wide_ints(choose: &mut Odometer) -> Option<Sketch> {
    let (sign, edge) = (choose.pick(&["", "-"]), choose.pick(INT_EDGES));
    let template = choose.pick(&[
        "N",
        "string(N)",
        "abs(N)",
        "floor(N)",
        "round(N)",
        "ceil(N + 0.0)",
        "min(N, 1)",
        "max(N, 0.5)",
        "N / 1",
        "N == N + 0.0",
        "[0, 1][N]",
        "1d6 + N",
        "maxOf(1d6 + N)",
        "maxList([N], x)",
        "minList([N], x)",
        "sumList([N], x)",
        "sortList([N, 0, -N, 1])",
        "N in [N - 1]",
        "item.n",
        "n",
    ]);
    let number = edge * if sign.is_empty() { 1 } else { -1 };
    let context = match template {
        "item.n" => json!({ "roots": { "item": { "n": number } } }),
        "n" => json!({ "fields": { "n": { "type": "integer", "value": number } } }),
        _ => json!({}),
    };
    with(Evaluate, template.replace('N', &format!("{sign}{edge}")), context)
}

/// Results at and just past the largest int, and running totals that pass it and come back.
fn overflow(choose: &mut Odometer) -> Option<Sketch> {
    let template = choose.pick(&[
        "N + 2",
        "-N - 2",
        "2 - -N",
        "1d6 + N + 2",
        "1d6 - N - 2",
        "(1d6 + N) - (1d6 - 2)",
        "(1d6 + N) * 1",
        "(1d6 + N) * 2",
        "(1d6 - N) * 2",
        "sumList([N, 2], x)",
        "sumList([-N, -2], x)",
        "sumList([N, 4, -5], x)",
        "sumList([N, 2, 0.5], x)",
        "maxOf(1d2 + N)",
        "minOf(-1d2 - N)",
        "maxOf(2dN)",
        "maxOf(1dN + 1d4 - 5d1)",
        "maxOf(3dN - N - N - 0)",
        "maxOf(1d4 + N - 5d1)",
        "floor(N.0 + 2)",
        "ceil(-N.0 - 2)",
        "2d1 + N",
        "-2d1 - N",
        "4d1 + N - 5d1",
        "1d1minN + 2d1",
        "2d1minN",
        "1d1minN + 4d1 - 5d1",
    ]);
    let text = template.replace('N', &(MAX_INT - choose.below(4) as i64).to_string());
    if template.contains("d1") && !template.contains("Of(") { rolled(text, [1; 10]) } else { sketch(Evaluate, text) }
}

/// Library sorts are stable by accident up to 12, 16, 20 or 32 elements.
fn long_lists(choose: &mut Odometer) -> Option<Sketch> {
    let len = choose.pick(&[3, 7, 11, 13, 17, 21, 33, 65, 130, 300]);
    let (step, form) = (choose.pick(&[1, len - 1, 19]), choose.below(9));
    let shuffled = (0..len).map(|position| position * step % len);
    let list = shuffled.clone().map(|number| number.to_string()).collect::<Vec<_>>().join(", ");
    match form {
        0..5 => {
            sketch(Evaluate, format!("sortList([{list}], {})", ["x", "0", "x % 3", "-(x % 2)", "string(x % 3)"][form]))
        }
        _ => rolled(
            format!("{len}d3{}{}", ["kh", "kl", "dh", "dl"][form - 5], len / 2),
            shuffled.map(|number| number as i64 % 3 + 1),
        ),
    }
}

/// Wherever a formula gives a name that an engine may look up in a host object.
fn host_names(choose: &mut Odometer) -> Option<Sketch> {
    let template = choose.pick(&[
        "H",
        "H.k",
        "has(H)",
        "H(1)",
        "H()",
        "item.H",
        "has(item.H)",
        "item.m.H",
        "item.l.H",
        "item.s.H",
        "has(item.l.H)",
        "item.rows[0].H",
        "has(item.rows[0].H)",
        "[1].H",
        "'a'.H",
        "(1d6).H",
        "mapList(item.rows, x.H)",
        "countCopies(has(copy.state.H))",
        "countCopies(copy.H == 1)",
        "sumFields(f.H)",
        "countPicks(pick.H == 1)",
        "picksOf('H')",
        "picksOf('H', 'a')",
        "picksOf('a', 'H')",
        "picksOf('rules', 'H')",
        "grantedPicksOf('H', 'name')",
        "grantedPicksOf('a', 'H')",
        "itemField('a', 'H')",
        "itemField('H', 'n', 0)",
        "itemField('a', 'H', 0)",
        "itemTags('H')",
        "countState('H')",
        "sumState('a', 'H')",
        "hasChoice('H')",
        "keysOf('H')",
        "'H' in ['a']",
        "@H",
    ]);
    let text = template.replace('H', choose.pick(HOST_NAMES));
    sketch(choose.pick(&[Check, Evaluate]), text)
}
