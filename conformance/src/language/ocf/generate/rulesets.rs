//! Cases of the opt-in extensions: small rulesets, formulas at places, and formulas that are passed on.

use super::super::Operation::{Check, Evaluate, Parse};
use super::super::{Case, Operation};
use super::{places, typed, values};
use crate::language::choose::Choose;
use arbitrary::Unstructured;
use serde_json::{Value, json};

const PACKS: [&str; 3] = ["core", "add-on", "p3"];
/// `F` in a template is one of these.
const NAMES: &[&str] = &["a", "b", "c", "a", "b", "d.e", "s.u", "s.v"];

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "F + 1", "F * F", "F - F", "F / 2", "-F / 4", "F * 0.35", "7", "2.5", "-2.5", "1 / (F - F)", "false ? F : 1", "F > 1 && F > 2 ? 1 : 0", "has(F) ? 1 : 0",
    "sumFields(f.value, 't' in f.tags)", "maxFields(f.value, 'u' in f.tags)", "countFields(true)", "countFields(f.id == @F)", "fieldOf('s.{k}', K)",
    "sumList(keysOf('k'), fieldOf('s.{k}', x))", "fieldOf('t.{k}.r{n}', K, N)", "size(keysOf('n'))", "9007199254740991 + F", "[F, 'a'][1]",
];

#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "F", "F", "F", "[F, F, F]", "z", "z", "has(F)", "@F", "@I", "@I", "@P:I", "@P:F", "@gone:F", "keysOf('k')", "keysOf('n')", "keysOf('nope')",
    "fieldId('s.{k}', K)", "fieldId('t.{k}.r{n}', K, N)", "fieldOf('d.{k}', K)", "fieldOf('s.{nope}', K)", "sumFields(size(f.id))",
    "itemTags('I')", "itemField('I', 'n', 0)", "picksOf('I', 'q')", "hasChoice('I')",
];

pub fn fresh(u: &mut Unstructured) -> Option<Case> {
    match u.below(8) {
        7 => places::fresh(u),
        6 => passed_on(u),
        5 if u.one_in(2) => {
            let text = u.pick(&[
                "A ? B : null",
                "A ? null : B",
                "A ? null : A ? B : null",
                "null",
                "[A ? B : null]",
                "(A ? true : null) ? B : B",
            ]);
            let text = text
                .replace('A', u.pick(&["true", "1"]))
                .replace('B', u.pick(&["1", "0.5", "'a'", "[1]", "1d6", "null"]));
            case(Check, &text, json!({ "nullable": true, "expect": u.pick(&["dyn", "int", "decimal", "string"]) }))
        }
        _ => ruleset(u),
    }
}

pub(super) fn case(operation: Operation, text: &str, context: Value) -> Option<Case> {
    Case::new(operation, text, serde_json::from_value(context).ok()?).ok()
}

fn formula(u: &mut Unstructured, templates: &[&str]) -> String {
    let mut text = String::new();
    let mut rest = u.pick(templates).chars().peekable();
    while let Some(character) = rest.next() {
        let options: &[&str] = match character {
            // A capital inside a function's name is no hole.
            _ if text.ends_with(char::is_alphabetic) && rest.peek().is_some_and(|next| next.is_lowercase()) => &[],
            'F' => NAMES,
            'K' => &["'u'", "'v'", "'u'", "'w'", "'nope'", "1"],
            'N' => &["1", "2", "2", "3", "'1'"],
            'I' => &["one", "two", "kind", "act", "crew", "a", "nope"],
            'P' => &PACKS,
            _ => &[],
        };
        if options.is_empty() { text.push(character) } else { text.push_str(u.pick(options)) }
    }
    text
}

fn field(u: &mut Unstructured) -> Value {
    let mut field = json!({ "type": u.pick(&["integer", "integer", "decimal"]) });
    match u.below(8) {
        0..3 => (field["input"], field["default"]) = (true.into(), values::signed_int(u).into()),
        3 if u.one_in(2) => field["input"] = true.into(),
        3 => field["default"] = 1.into(),
        _ => field["formula"] = formula(u, NUMBERS).into(),
    }
    for (key, odds) in [("min", 6), ("max", 6), ("limits", 12), ("rounding", 3), ("tags", 3)] {
        field[key] = match key {
            _ if !u.one_in(odds) => continue,
            "rounding" => u.pick(&["floor", "ceil", "round", "truncate"]).into(),
            "tags" if u.one_in(4) => json!(["u", { "formula": formula(u, &["'t'", "F > 0 ? ['t'] : []", "F"]) }]),
            "tags" => json!([u.pick(&["t", "u"])]),
            "limits" => json!({ "max": formula(u, &["1", "F"]) }),
            _ => formula(u, &["0", "3", "F", "-1", "1.5"]).into(),
        };
    }
    field
}

fn pack(u: &mut Unstructured, position: usize) -> Value {
    let mut pack = json!({ "manifest": { "id": PACKS[position] }, "rules": { "fields": {} } });
    let needed = PACKS[..position].iter().filter(|_| !u.one_in(4)).collect::<Vec<_>>();
    for id in needed.iter().copied().chain(u.one_in(60).then_some(&PACKS[2]).filter(|_| position < 2)) {
        pack["manifest"]["dependencies"][id] = "*".into();
    }
    let rules = &mut pack["rules"];
    let is_first = position == 0;
    for id in ["a", "b", "c", "d.e"].into_iter().cycle().skip(u.below(4)).take(4) {
        if is_first != u.one_in(if is_first { 8 } else { 3 }) {
            rules["fields"][id] = field(u);
        }
    }
    if is_first {
        rules["families"] = json!({ "k": ["v", "u"], "n": [1, 2] });
        rules["fields"]["s.{k}"] =
            if u.one_in(2) { field(u) } else { json!({ "type": "integer", "formula": "size('{k}{k}') + t.{k}.r2" }) };
        rules["fields"]["t.{k}.r{n}"] = json!({ "type": "integer", "formula": "{n} * ('{k}' == 'u' ? 10 : 1)" });
        let (declared, text) = u.pick(&[
            ("set", "['b', 'a', 'b']"),
            ("set", "[@one]"),
            ("dice", "a"),
            ("string", "a"),
            ("boolean", "b > 0"),
            ("dice", "(b)d6"),
        ]);
        rules["fields"]["z"] = json!({ "type": declared, "formula": text });
    } else if needed.contains(&&PACKS[0]) && position == 1 && u.one_in(2) {
        (rules["families"]["core:k"], rules["fields"]["s.w"]) = (json!(["w"]), field(u));
    }
    match u.below(60) {
        59 => rules["fields"]["y.{nope}"] = field(u),
        58 => rules["families"]["core:nope"] = json!(["w"]),
        57 if is_first => rules["fields"]["s.u"] = field(u),
        56 => rules["actions"] = json!([{ "id": "act", "steps": [] }, { "id": "act", "steps": [] }]),
        4..16 => rules["settings"] = json!({ "rounding": u.pick(&["ceil", "round", "truncate"]) }),
        16..24 => rules["actions"] = json!([{ "id": "act", "steps": [] }]),
        24..32 => rules["links"] = json!({ "crew": {} }),
        _ => {}
    }
    if u.one_in(2) {
        rules["contentTypes"] = json!({ "kind": {} });
        pack["content"] = json!([{ "id": u.pick(&["one", "one", "two", "a"]), "type": "kind" }]);
    }
    pack
}

fn ruleset(u: &mut Unstructured) -> Option<Case> {
    let count = 1 + u.below(3);
    let templates = if u.one_in(4) { NUMBERS } else { OTHERS };
    let (text, operation) = (formula(u, templates), if u.one_in(5) { Check } else { Evaluate });
    let mut context = json!({ "packs": Vec::from_iter((0..count).map(|position| pack(u, position))) });
    for (position, id) in
        PACKS[..count].iter().enumerate().flat_map(|(position, _)| ["a", "b"].map(|id| (position, id)))
    {
        if context["packs"][position]["rules"]["fields"][id]["input"] == true && u.one_in(2) {
            context["inputs"][format!("{}:{id}", PACKS[position])] = values::signed_int(u).into();
        }
    }
    if u.one_in(6) {
        context["in"] = PACKS[u.below(count)].into();
    }
    if text.contains('\'') && text.starts_with(['i', 'p', 'h']) {
        context["character"] = json!({ "content": { "core:one": { "tags": ["t"], "fields": { "n": 4 } } },
            "contentPicks": { "core:one": { "q": ["r"] } }, "choices": ["core:kind"] });
    } else if u.one_in(10) {
        context["activation"] = true.into();
    }
    case(operation, &text, context)
}

fn passed_on(u: &mut Unstructured) -> Option<Case> {
    let mut path = || {
        u.pick(&[
            "params.n",
            "flags.w",
            "steps.r.s",
            "steps.r.l",
            "steps.r.l[0]",
            "steps.r",
            "action.z",
            "params.nope",
            "@a",
            "self.n",
        ])
    };
    let (a, b) = (path(), path());
    let text = match u.below(6) {
        0 => typed::formula(u, u64::MAX, Evaluate).replace("item.n", a).replace("item.w", b),
        form => ["A", "self.q - A * B", "has(A) ? A : B", "(A)d6 + [B].k", "item.l[A].k in B"][form - 1]
            .replace('A', a)
            .replace('B', b),
    };
    let step = json!({ "s": values::string(u), "l": [values::signed_int(u) % 100, 0.5] });
    let roots = json!({ "params": { "n": values::signed_int(u) }, "flags": { "w": values::number(u) % 1e9 }, "steps": { "r": step }, "action": { "z": null } });
    case(Parse, &text, json!({ "passOn": true, "roots": roots }))
}
