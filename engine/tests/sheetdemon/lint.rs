use crate::{brief, engine, example, with};
use crossroll_engine::sheetdemon::{Engine, Settings};
use serde_json::{Value, json};

#[test]
fn the_examples_are_clean_alone_and_merged() {
    let merged = engine().merge(&example("river-ferry"), &[example("fog-charms")]);
    assert_eq!((merged.report.errors, merged.report.warnings), (vec![], vec![]));
    for pack in ["river-ferry", "fog-charms", "veterans"].map(example).into_iter().chain(merged.pack) {
        let report = engine().lint(&pack);
        assert_eq!((report.errors, report.warnings), (vec![], vec![]));
        assert_eq!(report.completeness["de"], 100);
    }
}

#[test]
fn one_mistake_gives_one_error() {
    for (pointer, value, code) in [
        ("/schemaVersion", json!(2), "SCHEMA"),
        ("/engine", json!("^1.0.0 or so"), "SCHEMA"),
        ("/engine", json!(">=1.2.0"), "SCHEMA"),
        ("/defaultLocale", json!("fr"), "UNKNOWN_REF"),
        ("/sheets", json!([]), "SCHEMA"),
        ("/sheets/0/fields", json!({}), "SCHEMA"),
        ("/sheets/0/fields/2/id", json!("Brawn"), "SCHEMA"),
        ("/sheets/0/fields/2/label", json!("Brawn"), "SCHEMA"),
        ("/sheets/0/fields/2/header", json!(true), "SCHEMA"),
        ("/sheets/0/fields/6/formula", json!("floor(witz / 2)"), "UNKNOWN_REF"),
        ("/sheets/0/fields/6/formula", json!("item.grip"), "UNKNOWN_REF"),
        ("/sheets/0/fields/6/formula", json!("lookup('nothing', wits)"), "UNKNOWN_REF"),
        ("/sheets/0/fields/6/formula", json!("max(1, (wits + 2)"), "SCHEMA"),
        ("/sheets/0/layout/root/visibleWhen", json!("wits + 1"), "TYPE"),
        ("/sheets/0/layout/root/children/3/id", json!("person"), "DUPLICATE_ID"),
        ("/sheets/1/kind", json!("crew"), "SCHEMA"),
        ("/sheets/1/fields/2/formula", json!("sum(members(), it.pace)"), "UNKNOWN_REF"),
        ("/sheets/1/members/0/sheet", json!("nobody"), "UNKNOWN_REF"),
        ("/effects/0/modifiers/0/value", json!("-1d4"), "TYPE"),
        ("/rolls/2/scope", json!("item:oar"), "UNKNOWN_REF"),
        ("/assets/ferry/bytes", json!(5 << 20), "LIMIT"),
    ] {
        let report = engine().lint(&with(example("river-ferry"), pointer, value));
        assert_eq!(brief(&report.errors), [format!("{code} {pointer}")]);
    }
}

#[test]
fn what_is_inferred_is_no_error() {
    for (pointer, value) in [
        ("/sheets/0/fields/0/type", json!("portrait")),
        ("/sheets/0/fields/0/placeholderKey", json!("nothing")),
        ("/sheets/0/fields/8/max", json!("nothing + 1")),
        ("/sheets/0/fields/6/formula", json!("tally(routes, r, r.hazard)")),
        ("/sheets/0/fields/6/formula", json!("[1, 2][wits]")),
        ("/sheets/0/fields/6/formula", json!("craft + 1")),
        ("/rolls/0/expr", json!("3d6kh2 + clock.round")),
    ] {
        let report = engine().lint(&with(example("river-ferry"), pointer, value));
        assert_eq!(report.errors, []);
        assert!(report.warnings[0].pointer == pointer && !report.warnings[0].stated, "{:?}", report.warnings);
    }
}

#[test]
fn an_unknown_name_has_a_range_and_a_suggestion() {
    let report = engine().lint(&with(example("river-ferry"), "/rolls/0/expr", json!("1d6 + barwn")));
    assert_eq!((report.errors[0].range.clone(), report.errors[0].suggestion.as_deref()), (Some(6..11), Some("brawn")));
}

#[test]
fn engine_ranges_are_those_of_npm() {
    let settings = Settings::DEFAULT.with_engine_version("1.4.2").unwrap();
    let allows = |range| Engine::new(&settings).lint(&with(example("river-ferry"), "/engine", json!(range))).is_ok();
    for range in [
        "*",
        "1.x",
        "~1.4",
        ">= 1.0.0 < 2",
        "1.0.0 - 1.5",
        "^0.9 || ^1.4.0-rc.1",
        "=v1.4.2",
        "=*",
        "<=x.x",
        "^1.x.9",
        "* - 1.x",
    ] {
        assert!(allows(range), "{range}");
    }
    for range in ["~1.3", "^2", ">2 <1", "latest", ">=", "1.4.2.0", "^1.0.0 ||| 2", ">*", "<x"] {
        assert!(!allows(range), "{range}");
    }
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().enumerate().for_each(|(n, item)| pointers(item, format!("{at}/{n}"), all)),
        Value::Object(map) => map.iter().for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all)),
        _ => {}
    }
    all.extend(Some(at).filter(|at| !at.is_empty()));
}

#[test]
fn a_wrong_value_anywhere_is_survived() {
    let packs = [example("river-ferry"), example("fog-charms")];
    let snapshot = json!({ "items": [{ "template_id": "boathook" }], "effects": [{ "effect_id": "tailwind" }] });
    for which in 0..2 {
        let mut all = Vec::new();
        pointers(&packs[which], String::new(), &mut all);
        for (n, pointer) in all.iter().enumerate() {
            let mut packs = packs.clone();
            let value = [json!(null), json!(-1.5), json!("é"), json!([[]]), json!({ "a": 1 })][n % 5].clone();
            packs[which] = with(packs[which].take(), pointer, value);
            if let Some(merged) = engine().merge(&packs[0], &packs[1..]).pack {
                assert!(engine().compute(&merged, "pilot", &snapshot).is_ok(), "{pointer}");
            }
        }
    }
}
