//! Each root, key and type, at each kind of place in a pack.

use super::super::Case;
use super::super::Operation::Check;
use super::rulesets::case;
use crate::language::choose::Choose;
use arbitrary::Unstructured;
use serde_json::{Value, json};

/// A pointer, and what must be there beside the formula for it to be that place.
#[rustfmt::skip]
const PLACES: &[(&str, &str)] = &[
    ("/rules/fields/d/formula", "{}"),
    ("/rules/fields/d/max", "{}"),
    ("/rules/constraints/0/check", "{}"),
    ("/rules/display/groups/0/showWhen", "{}"),
    ("/rules/resultBands/set/0/when", "{}"),
    ("/rules/contentTypes/kind/state/ready/default", r#"{"type": "boolean"}"#),
    ("/rules/contentTypes/kind/computed/power/formula", "{}"),
    ("/content/0/fields/n", "{}"),
    ("/content/0/effects/0/value", r#"{"target": "d", "op": "add"}"#),
    ("/content/0/effects/0/when", r#"{"target": {"rolls": ["t"]}, "op": "add", "value": 1}"#),
    ("/content/0/effects/0/value", r#"{"target": {"rolls": ["t"]}, "op": "add"}"#),
    ("/content/0/grants/0/when", r#"{"item": "one"}"#),
    ("/content/0/grants/0/when", r#"{"item": "one", "forEach": "['a']"}"#),
    ("/content/0/grants/0/available", r#"{"item": "one"}"#),
    ("/content/0/choices/0/pick", r#"{"id": "q", "slots": [1], "from": {"values": ["a"]}}"#),
    ("/content/0/choices/0/eligible", r#"{"id": "q", "from": {"values": ["a"]}}"#),
    ("/content/0/actions/0/available", "{}"),
    ("/content/0/actions/0/steps/1/parts/0/dice", "{}"),
    ("/content/0/actions/0/steps/2/result", r#"{"id": "end", "kind": "outcome"}"#),
    ("/content/0/actions/0/steps/2/params/n", r#"{"id": "next", "kind": "action", "action": "act"}"#),
    ("/content/0/actions/0/steps/2/cost", r#"{"id": "spend", "kind": "allocate", "budget": 1}"#),
];

#[rustfmt::skip]
const READS: &[&str] = &[
    "1", "0.5", "true", "'a'", "1d6", "n", "d", "nope", "@one", "@nope", "true ? 1 : null", "item.n", "item.nope", "self.quantity", "self.charges",
    "self.power", "params.n", "params.nope", "params.skill.id", "steps.hit.total", "steps.hit.nope", "steps.nope", "steps.ask.picked", "flags.nope",
    "roll.total", "slot", "value", "x", "i", "amount", "field.value", "pick.id", "choice.id", "incoming.amount", "character.creating", "links.crew.tier",
    "links.nope", "countCopies(true)", "countGrants(true)", "hasChoice('kind')", "hasChoice('nope')", "size(picksOf('q'))", "size(itemTags('nope'))",
];

pub fn fresh(u: &mut Unstructured) -> Option<Case> {
    let (pointer, beside) = u.pick(PLACES);
    let steps = json!([{ "id": "ask", "kind": "choice", "options": [{ "id": "yes" }] }, { "id": "hit", "kind": "roll", "parts": [{ "dice": "1d6" }] }]);
    let params = json!({ "n": { "type": "integer" }, "skill": { "type": "id", "of": "field" } });
    let mut pack = json!({
        "manifest": { "id": "core" },
        "rules": {
            "fields": { "n": { "type": "integer", "input": true }, "d": { "type": "integer" } },
            "links": { "crew": { "fields": { "tier": { "type": "integer" } } } },
            "contentTypes": { "kind": { "fields": { "n": { "type": "integer" } }, "state": { "charges": { "type": "integer" } },
                "computed": { "power": { "type": "integer", "formula": 1 } } } },
        },
        "content": [{ "id": "one", "type": "kind", "actions": [{ "id": "act", "params": params, "steps": steps }] }],
    });
    let (object, key) = pointer.rsplit_once('/')?;
    let holder = object.trim_end_matches("/params").split('/').skip(1).fold(&mut pack, child);
    let beside: serde_json::Map<_, _> = serde_json::from_str(beside).ok()?;
    beside.into_iter().for_each(|(key, value)| holder[key] = value);
    (if object.ends_with("/params") { &mut holder["params"] } else { holder })[key] = 0.into();
    // Each use gives what is read another type.
    let text = u.pick(&["A", "A", "(A) == 1", "size([A])", "string(size([A]))"]).replace('A', u.pick(READS));
    case(Check, &text, json!({ "packs": [pack], "at": pointer }))
}

/// What is under a key or index, which is made if it is not there.
fn child<'v>(parent: &'v mut Value, step: &str) -> &'v mut Value {
    let Ok(index) = step.parse::<usize>() else { return &mut parent[step] };
    let mut items = parent.as_array().cloned().unwrap_or_default();
    items.resize(items.len().max(index + 1), Value::Null);
    *parent = items.into();
    &mut parent[index]
}
