use crate::{brief, engine, example, with};
use crossroll_engine::sheetdemon::{Rule, SizeClass};
use serde_json::{Value, json};

#[test]
fn merging_inserts_and_overrides_in_place() {
    let merged = engine().merge(&example("river-ferry"), &[example("fog-charms"), example("veterans")]);
    assert_eq!(brief(&merged.report.warnings), ["DUPLICATE_ID /overrideFields/0/field"]);
    let pack = merged.pack.unwrap();
    let pilot = &pack["sheets"][0];
    assert_eq!([&pilot["fields"][4]["id"], &pilot["layout"]["root"]["children"][1]["id"]], ["glimmer", "charms"]);
    assert_eq!(pilot["fields"][1]["default"], 6);
    assert_eq!(pack["strings"]["en"]["pack.name"], "River Ferry");
}

#[test]
fn a_merge_error_points_into_the_supplement() {
    for (pointer, value, code) in [
        ("/extends/id", json!("crossroll/other"), "UNKNOWN_REF"),
        ("/extends/version", json!("^1.0.0"), "UNKNOWN_REF"),
        ("/defaultLocale", json!("fr"), "SCHEMA"),
        ("/removeFields", json!(["wits"]), "SCHEMA"),
        ("/addFields/0/sheet", json!("ferry"), "UNKNOWN_REF"),
        ("/addFields/0/fields/1/formula", json!("witz"), "UNKNOWN_REF"),
        ("/addSections/0/after", json!("field:wits"), "UNKNOWN_REF"),
        ("/addSections/0/node/children/0", json!({ "type": "effects" }), "DUPLICATE_ID"),
        ("/addRolls/0/id", json!("steer"), "DUPLICATE_ID"),
    ] {
        let merged = engine()
            .merge(&example("river-ferry"), &[example("veterans"), with(example("fog-charms"), pointer, value)]);
        assert_eq!(brief(&merged.report.errors), [format!("{code} {pointer}")]);
        assert_eq!((merged.pack, merged.report.errors[0].source), (None, 2));
    }
}

#[test]
fn a_lock_takes_the_highest_version_that_all_allow() {
    let offer = |id, version, needs: Value| json!({ "pack": { "id": id, "version": version }, "dependencies": needs });
    let root = with(
        example("river-ferry"),
        "/dependencies",
        json!([{ "id": "a/x", "version": "^1" }, { "id": "a/y", "version": "*" }]),
    );
    let y = offer("a/y", "1.0.0", json!([{ "id": "a/x", "version": "~1.1" }]));
    let available = [offer("a/x", "1.1.5", json!([])), offer("a/x", "1.2.0", json!([])), y];
    let lock = engine().lock(&root, &[example("veterans")], &available).unwrap().value;
    assert_eq!([&lock[1]["id"], &lock[2]["version"], &lock[3]["id"]], ["crossroll/veterans", "1.1.5", "a/y"]);
    assert_eq!(
        brief(&engine().lock(&root, &[], &available[..2]).unwrap_err().errors),
        ["UNKNOWN_REF /dependencies/1/id"]
    );
}

#[test]
fn a_layout_inherits_state() {
    let snapshot = json!({ "values": { "breath": 0 } });
    let layout = engine().resolve_layout(&example("river-ferry"), "pilot", &snapshot, SizeClass::Medium).unwrap().value;
    let node = |id: &str| layout.as_array().unwrap().iter().find(|node| node["nodeId"] == id).unwrap();
    assert_eq!(node("field:wits"), &json!({ "nodeId": "field:wits", "visible": true, "readOnly": true, "span": 3 }));
    assert_eq!([&node("page/1/1")["visible"], &node("table:routes")["visible"]], [false, false]);
}

#[test]
fn a_sheet_applies_items_and_effects() {
    let (pack, snapshot) = (
        example("river-ferry"),
        json!({
            "values": { "seasons": 7, "routes": [{ "hazard": 3 }] },
            "items": [
                { "template_id": "boathook", "slot_id": "hands" }, { "template_id": "cork_vest", "equipped": true },
            ],
            "effects": [
                { "effect_id": "tailwind", "params": { "force": 3 } }, { "effect_id": "tailwind" },
                { "effect_id": "aground" }, { "effect_id": "blisters" },
            ],
            "clock": { "round": 1, "turn": 5, "session": 0 },
        }),
    );
    let sheet = engine().compute(&pack, "pilot", &snapshot).unwrap();
    let (view, values) = (&sheet.value, &sheet.value["values"]);
    assert_eq!([&values["pace"], &values["breath"]["max"], &values["routes"][0]["fare"]], [18, 10, 8]);
    assert_eq!(view["effects"], json!([true, false, false, true]));
    assert_eq!(
        [&view["rolls"][0]["dice"], &view["rolls"][0]["extra"][0], &view["rolls"][2]["dice"]],
        ["2d6+3", "1d4", "1d6+4"]
    );
    assert_eq!(sheet.inferred["/values/craft"], [Rule::LookupCall]);
    assert!(!sheet.inferred.contains_key("/values/pace"));

    let ops = engine().roll_ops(&pack, "pilot", &snapshot, &json!({ "roll": "cross", "index": 0, "total": 9 }));
    assert_eq!(ops.unwrap().value[0]["delta"], 3);
    let second_pole = json!({ "type_id": "pole", "slot_id": "hands" });
    assert_eq!(engine().check_item(&pack, "pilot", &snapshot, &second_pole).unwrap().value["allowed"], false);
    assert_eq!(engine().evaluate(&pack, "pilot", &snapshot, "1 + 2 * -wits - 1 < 0").unwrap().value, true);
    assert_eq!(engine().lookup(&pack, "craft_by_seasons", &json!(14)).unwrap().value, 2);
}

#[test]
fn a_roster_and_its_members_read_each_other() {
    let crew =
        json!({ "members": [{ "member_role": "skipper", "values": { "skill": 12 } }, { "member_role": "poler" }] });
    let view = engine().compute(&example("river-ferry"), "ferry", &crew).unwrap().value;
    assert_eq!((&view["values"]["payroll"], &view["rules"]), (&json!(46), &json!([false, true])));
    assert_eq!(
        engine().derive_member(&example("river-ferry"), "ferry", &crew, "mate").unwrap().value,
        json!({ "skill": 11 })
    );
}

#[test]
fn a_migration_renames_and_drops() {
    let old = json!({ "stamina": 5, "mascot": "otter", "routes": [{ "danger": 2 }], "glimmer": 1 });
    let migrate = |from| engine().migrate(&example("river-ferry"), from, &old).unwrap().value["values"].take();
    assert_eq!(migrate("1.9.0"), json!({ "breath": 5, "routes": [{ "hazard": 2 }], "glimmer": 1 }));
    assert_eq!(migrate("2.0.0"), old);
}

/// A pack with one sheet, or with `extends` a supplement to it.
fn small(mut pack: Value) -> Value {
    let id = if pack["extends"].is_null() { "a/base" } else { "a/more" };
    let head = json!({
        "schemaVersion": 1, "engine": "^1.0.0", "defaultLocale": "en", "strings": { "en": { "n": "N" } },
        "pack": { "id": id, "version": "1.0.0", "nameKey": "n", "license": "MIT" },
    });
    pack.as_object_mut().unwrap().extend(head.as_object().unwrap().clone());
    pack
}

fn sheet(id: &str, field: Value) -> Value {
    let root = json!({ "type": "column", "children": [{ "type": "field", "field": field["id"] }] });
    json!({ "id": id, "kind": "single", "fields": [field], "layout": { "root": root } })
}

#[test]
fn a_supplement_is_not_held_to_what_only_its_base_can_tell() {
    let pool = |id| json!({ "id": id, "type": "resource", "max": 5 });
    let base = small(json!({ "sheets": [sheet("hero", pool("hp")), sheet("pet", pool("effect"))] }));
    let errors = |formula: &str, target: &str| {
        let fields = json!([{ "id": "hp", "type": "integer" }, { "id": "y", "type": "computed", "formula": formula }]);
        let effect =
            json!({ "id": "e", "kind": "buff", "modifiers": [{ "target": target, "op": "add", "value": "1" }] });
        let supplement = small(json!({
            "extends": { "id": "a/base" }, "sheets": [], "addFields": [{ "sheet": "pet", "fields": fields }], "addEffects": [effect],
        }));
        brief(&engine().merge(&base, &[supplement]).report.errors)
    };
    assert_eq!(errors("effect.max", "hp.max"), [""; 0]);
    assert_eq!(errors("item.max", "hp.max"), ["UNKNOWN_REF /addFields/0/fields/1/formula"]);
    assert_eq!(errors("1", "y.max"), ["TYPE /addEffects/0/modifiers/0/target"]);
}

#[test]
fn a_new_field_that_spoils_a_formula_of_the_base_is_to_blame() {
    let effect = json!({ "id": "e", "kind": "buff", "modifiers": [{ "target": "x", "op": "add", "value": "d6" }] });
    let base = small(json!({ "sheets": [sheet("s", json!({ "id": "x", "type": "integer" }))], "effects": [effect] }));
    let added = json!([{ "sheet": "s", "fields": [{ "id": "d6", "type": "dice" }] }]);
    let supplement = small(json!({ "extends": { "id": "a/base" }, "sheets": [], "addFields": added }));
    assert_eq!(brief(&engine().merge(&base, &[supplement]).report.errors), ["TYPE /addFields"]);
}

#[test]
fn a_dice_entry_with_no_dice_is_its_number() {
    let lookup =
        json!({ "id": "t", "mode": "exact", "keyType": "integer", "valueType": "dice", "entries": [[1, "5 + 3"]] });
    let pack = small(json!({ "sheets": [sheet("s", json!({ "id": "x", "type": "integer" }))], "lookups": [lookup] }));
    assert_eq!(engine().evaluate(&pack, "s", &json!({}), "lookup('t', 1)").unwrap().value, 8);
}
