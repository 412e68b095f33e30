//! `check` and `hunt` on OCF packs.

use super::*;
use crossroll::language::Language;
use crossroll::language::ocf::Ocf;

const RULES: &str = "\
families:
  ability: [str, dex]
fields:
  level: { type: integer, default: 1 }
  '{ability}.score': { type: integer, default: 10 }
  '{ability}.mod':
    type: integer
    formula: floor(({ability}.score - 10) / 2)
  armor:
    type: integer
    formula: 10 + dex.mod
contentTypes:
  weapon:
    fields:
      weight: { type: decimal, default: 1 }
actions:
  - id: rest
    params:
      hours: { type: integer }
    available: level > 0
    steps:
      - type: changes
        changes:
          - { type: adjust, field: level, by: params.hours }
";

const CLUB: &str = "\
id: club
type: weapon
effects:
  - id: guard
    target: armor
    op: add
    value: 1
    when: item.weight > 1 && item.id == @club
";

fn core() -> Sandbox {
    Sandbox::new()
        .with("core/pack.yaml", "id: core\nversion: 1.0.0\n")
        .with("core/rules/core.yaml", RULES)
        .with("core/content/club.yaml", CLUB)
}

fn edited(file: &str, old: &str, new: &str) -> Ran {
    let sandbox = core();
    let text = sandbox.read(file);
    assert!(text.contains(old));
    sandbox.with(file, &text.replace(old, new)).run(&["check", "core"])
}

#[test]
fn a_sound_pack_checks_clean_however_it_was_saved() {
    let clean = core().run(&["check", "core"]);
    assert_eq!((clean.code, clean.totals()), (0, json!({ "cases": 8, "pass": 8 })), "{}", clean.stdout);
    let windows = format!("\u{feff}# rules\r\n\r\n{}", RULES.replace('\n', "\r\n"));
    assert_eq!(core().with("core/rules/core.yaml", &windows).run(&["check", "core"]).totals(), clean.totals());
}

#[test]
fn each_mistake_is_reported_once_at_its_place() {
    let (rules, club) = ("core/rules/core.yaml", "core/content/club.yaml");
    for (file, old, new, found, help) in [
        (rules, "dex.mod", "dex.mood", "unknown-name at core/rules/core.yaml:11:19", "dex.mod"),
        (club, "@club", "@clubb", "unknown-name at core/content/club.yaml:8:41", "club"),
        (club, "item.weight", "item.wieght", "unknown-name at core/content/club.yaml:8:11", "weight"),
        (club, "target: armor", "target: armour", "unknown-reference at core/content/club.yaml:5:13", "armor"),
        (rules, "10 + dex.mod", "10 + armor", "circular-formula at core/rules/core.yaml:11:14", ""),
        (rules, "level > 0", "level + 0", "type-mismatch at core/rules/core.yaml:20:16", ""),
        (rules, "params.hours", "params.hour", "unknown-name at core/rules/core.yaml:24:47", "hours"),
        (rules, "10 + dex.mod", "10 + params.hours", "unknown-name at core/rules/core.yaml:11:19", ""),
        (rules, "- 10) / 2", "- 10) / ", "formula-syntax at core/rules/core.yaml:8:45", ""),
    ] {
        let ran = edited(file, old, new);
        assert_eq!((ran.code, ran.ids()), (1, vec![found.to_owned()]), "{}", ran.stdout);
        assert!(ran.stdout.contains(found.split(" at ").nth(1).unwrap()), "{}", ran.stdout);
        assert!(ran.findings()[0]["note"].as_str().unwrap_or_default().contains(help), "{}", ran.stdout);
    }
}

#[test]
fn a_literal_of_seven_places_is_only_a_warning() {
    let ran = edited("core/content/club.yaml", "weight > 1", "weight > 0.1234567");
    assert_eq!((ran.code, ran.findings().len()), (0, 1));
    assert!(ran.stdout.contains("warning"), "{}", ran.stdout);
}

#[test]
fn a_dependency_is_found_near_the_pack_and_a_missing_one_is_named() {
    let addon = |sandbox: Sandbox| {
        sandbox
            .with("mine/addon/pack.yaml", "id: addon\ndependencies:\n  core: ^1.0.0\n")
            .with("mine/addon/rules/more.yaml", "fields:\n  dodge: { type: integer, formula: armor + 1 }\n")
            .run(&["check", "mine/addon"])
    };
    let found = addon(core());
    assert!(found.code == 0 && found.stdout.contains("core is taken from"), "{}", found.stdout);
    let alone = addon(Sandbox::new());
    assert_eq!(alone.ids(), ["missing-dependency at mine/addon/pack.yaml:3:3"]);
    assert!(alone.stdout.contains("not checked (1): formulas that name something"), "{}", alone.stdout);
}

#[test]
fn a_release_has_each_text_held_against_its_tree() {
    let release = |tree_of: &str| {
        let tree = crossroll_engine::ocf::Formula::parse(tree_of).unwrap().to_tree();
        let release = json!({
            "manifest": { "id": "core" },
            "rules": { "fields": { "a": { "type": "integer", "formula": "1+2" } } },
            "formulas": { "1+2": { "text": "1 + 2", "tree": tree } },
        });
        Sandbox::new().with("core.json", &release.to_string()).run(&["check", "core.json"])
    };
    assert_eq!(release("1 + 2").code, 0);
    let other = release("1 - 2");
    assert_eq!((other.code, &other.findings()[0]["actual"]["error"]), (1, &json!("tree-mismatch")));
}

#[test]
fn a_hunt_starts_from_the_formulas_of_a_pack() {
    let sandbox = core();
    let ran = sandbox.run(&["hunt", "core", "--engine", &serve(""), "--cases", "2000", "--seed", "1"]);
    assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
    let cases = Ocf::cases_of(&[sandbox.path("core")]).unwrap();
    assert!(cases.iter().any(|case| case.text.contains("item.weight > 1")));
}

#[test]
fn a_message_says_what_is_wrong() {
    let (rules, club) = ("core/rules/core.yaml", "core/content/club.yaml");
    for (file, old, new, message) in [
        (rules, "10 + dex.mod", "10 + params.hours", "the roots here are character, links"),
        (rules, "floor(", "flor(", "no function is named `flor`"),
        (rules, "floor(", "flor(", "did you mean `floor`?"),
        (rules, "10 + dex.mod", "10 +", "expected a value"),
        (
            rules,
            "default: 1 }\n  '",
            "formula: armor }\n  extra: { type: integer, formula: extra }\n  '",
            "extra → extra",
        ),
        (club, "item.id == @club", "size(picksOf('grip')) > 0", "no choice of this item is named `grip`"),
        (club, "item.id == @club", "size(picksOf('rules', 'grip')) > 0", "no choice of those rules is named `grip`"),
        (club, "item.id == @club", "size(itemTags('cub')) > 0", "no content is named `cub`"),
    ] {
        let ran = edited(file, old, new);
        assert!(ran.code == 1 && ran.stdout.contains(message), "{message:?} is not in {}", ran.stdout);
    }
}

#[test]
fn a_loop_through_an_effect_is_an_error_only_if_the_effect_is_always_there() {
    let of_content = edited("core/content/club.yaml", "value: 1", "value: armor");
    assert_eq!((of_content.code, of_content.findings().len()), (0, 1), "{}", of_content.stdout);
    let effect = "effects:\n  - { id: echo, target: dex.score, op: add, value: armor }\nactions:";
    let of_rules = edited("core/rules/core.yaml", "actions:", effect);
    assert!(of_rules.code == 1 && of_rules.stdout.contains("circular-formula"), "{}", of_rules.stdout);
}

#[test]
fn a_formula_at_an_unknown_place_is_parsed_and_counted() {
    let stray =
        |text: &str| edited("core/rules/core.yaml", "actions:", &format!("novel: {{ when: {text} }}\nactions:"));
    assert!(stray("nope").stdout.contains("not checked (1): formulas at a place that is not known"));
    assert_eq!((stray("nope").code, stray("nope +").code), (0, 1));
}

#[test]
fn a_mistake_far_along_a_line_is_shown_with_its_column() {
    let release = json!({ "manifest": { "id": "p", "notes": "é".repeat(5000) },
        "rules": { "fields": { "a": { "type": "integer", "formula": "1 + nope" } } } })
    .to_string();
    let column = release[..release.find("nope").unwrap()].chars().count() + 1;
    let printed = Sandbox::new().with("p.json", &release).plain(&["check", "p.json"]).stdout;
    assert!(printed.contains(&format!("p.json:1:{column}\n")) && printed.len() < 1000, "{printed}");
}
