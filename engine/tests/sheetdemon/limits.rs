//! Tests run on threads with 2 MB of stack.

use crate::{brief, engine, example, with};
use crossroll_engine::sheetdemon::{Rule, SizeClass, limits};
use serde_json::{Value, json};

/// A pack in which each of `count` fields reads the next, with a node and a string for each.
fn chain(count: usize) -> Value {
    let mut pack = example("river-ferry");
    pack["strings"].as_object_mut().unwrap().remove("de");
    let (mut fields, mut nodes) = (Vec::new(), Vec::new());
    for n in 0..count {
        let (id, next) = (format!("f{n}"), n + 1);
        let formula = if next < count { format!("if(f{next} > 0, f{next} + 1, max(0, -2))") } else { "1".into() };
        fields
            .push(json!({ "id": id, "type": "computed", "valueType": "integer", "labelKey": id, "formula": formula }));
        nodes.push(json!({ "type": "field", "field": id }));
        pack["strings"]["en"][id] = "A field".into();
    }
    let layout = json!({ "root": { "type": "column", "children": nodes } });
    let sheet = json!({ "id": "long", "kind": "single", "fields": fields, "layout": layout });
    pack["sheets"].as_array_mut().unwrap().push(sheet);
    pack
}

#[test]
fn a_long_chain_needs_no_stack() {
    assert_eq!(engine().compute(&chain(5000), "long", &json!({})).unwrap().value["values"]["f0"], 5000);
    let looped = with(chain(5000), "/sheets/3/fields/4999/formula", json!("f0"));
    assert_eq!(brief(&engine().lint(&looped).warnings), ["TYPE /sheets/3/fields/0/formula"]);
    assert!(engine().compute(&looped, "long", &json!({})).unwrap().inferred["/values/f0"].contains(&Rule::Cycle));
}

#[test]
fn a_pack_has_at_most_one_mebibyte() {
    let padded = |length| with(example("river-ferry"), "/pack/homepage", json!("x".repeat(length)));
    let room = (1 << 20) - padded(0).to_string().len();
    assert_eq!(engine().lint(&padded(room)).errors, []);
    assert_eq!(brief(&engine().lint(&padded(room + 1)).errors), ["LIMIT "]);
}

#[test]
fn the_deepest_formula_fits_in_the_deepest_layout() {
    let nested = |depth| "false || true && 1 == 1 + 1 * abs(".repeat(depth) + "1" + &")".repeat(depth);
    let pack = |layout_depth, formula_depth| {
        let leaf = json!({ "type": "divider", "visibleWhen": nested(formula_depth) });
        let root = (0..layout_depth).fold(leaf, |child, _| json!({ "type": "row", "children": [child] }));
        with(example("river-ferry"), "/sheets/0/layout/root", root)
    };
    let is_read = |pack| engine().lint(&pack).warnings.iter().all(|warning| warning.rule != Rule::UnknownForm);
    assert!(is_read(pack(61, limits::FORMULA_DEPTH)) && !is_read(pack(61, 10_000)));
    assert!(engine().resolve_layout(&pack(61, limits::FORMULA_DEPTH), "pilot", &json!({}), SizeClass::Compact).is_ok());
    assert_eq!(engine().lint(&pack(62, 0)).errors[0].rule, Rule::OwnLimit);
    assert_eq!(engine().open(&[b'['; 100_000]).report.errors[0].rule, Rule::OwnLimit);
}

#[test]
fn work_is_limited() {
    let crew = json!({ "members": vec![json!({ "member_role": "poler" }); 20] });
    let formula = "sum(members(), ".repeat(20) + "1" + &")".repeat(20);
    let refusal = engine().evaluate(&example("river-ferry"), "ferry", &crew, &formula).unwrap_err();
    assert_eq!(refusal.errors[0].rule, Rule::OwnLimit);
}
