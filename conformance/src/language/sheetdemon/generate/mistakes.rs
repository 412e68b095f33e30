//! Plants one mistake, of a kind that Part A states, in a valid case.

use super::boundaries::full;
use crate::json;
use crate::language::choose::{Choose, Odometer};
use crate::language::listing::Family;
use crate::language::sheetdemon::{Case, Operation, tree};

/// How a pointer into the case ends, with `#` for a position; and the JSON to put there, or nothing to remove it.
///
/// After a `+` comes a key that need not be there yet.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str)] = &[
    ("/schemaVersion", "2"), ("/schemaVersion", r#""1""#), ("/schemaVersion", ""), ("/engine", r#""^2.0.0""#),
    ("/engine", r#""newest""#), ("/pack/id", r#""Ana/base""#), ("/pack/id", r#""base""#), ("/pack/version", r#""1.2""#),
    ("/pack/version", r#""1.2.0-rc.1""#), ("/license", r#""GPL-3.0""#), ("/nameKey", r#""nothing""#), ("/price", "5"),
    ("/icon", r#""asset:nothing""#), ("/icon", r#""mark""#), ("/forkedFrom/id", r#""ana/base""#),
    ("/defaultLocale", r#""fr""#), ("/dependencies/#/version", r#""any""#), ("/mime", r#""image/gif""#),
    ("/bytes", "262145"), ("/path", r#""../mark.svg""#), ("/pack/sheets", "[]"), ("/pack/sheets/#/kind", r#""group""#),
    ("/pack/sheets/#+label", r#""Hero""#), ("/pack/sheets/#/labelKey", r#""nothing""#), ("/layout", ""),
    ("/fields/#/id", r#""Grit""#), ("/fields/#/type", ""), ("/fields/#+category", r#""magic""#),
    ("/fields/#+hidden", "1"), ("/fields/#/formula", r#""nothing + 1""#), ("/fields/#/formula", r#""(1 +""#),
    ("/fields/#/formula", r#""param.power""#),
    ("/pack/sheets/0/fields/0+header", "true"), ("/pack/sheets/0/fields/1/id", r#""grit""#), ("/data/sight", "[1]"),
    ("/deltaEdit", "false"), ("/currencies/#", r#""awake""#), ("/accepts/#", r#""nothing""#),
    ("/children/#/type", r#""panel""#), ("/children/#+widget", r#""dial""#), ("/children/#+span", r#"{"medium":13}"#),
    ("/children/#+span", r#"{"wide":6}"#), ("/children/#+visibleWhen", r#""1 + 1""#),
    ("/children/#+readOnlyWhen", r#""nothing > 1""#), ("/pack/sheets/0/layout/root/children/#/id", r#""page""#),
    ("/pack/sheets/0/layout/root/children/1/type", r#""members""#), ("/children/#/field", r#""nothing""#),
    ("/children/#/containers/#", r#""nothing""#), ("/itemTemplates/#/type", r#""nothing""#),
    ("/itemTemplates/#/properties+nothing", "1"), ("/effects/#/kind", r#""curse""#), ("/effects/1/id", r#""hex""#),
    ("/stack", r#""most""#), ("/op", r#""div""#), ("/target", r#""nothing""#), ("/target", r#""luck.max""#),
    ("/target", r#""roll:nothing""#), ("/target", r#""slot:grip""#), ("/rollPerUse", "false"),
    ("/modifiers/#/value", r#""param.nothing""#), ("/defaultDuration/kind", r#""until_turn_end""#),
    ("/defaultDuration/kind", r#""days""#), ("/members/#/sheet", r#""nothing""#), ("/deriveFrom/role", r#""nothing""#),
    ("/mode", r#""near""#), ("/entries/#", "[1]"), ("/scope", r#""party""#), ("/scope", r#""row:luck""#),
    ("/placement", r#""footer""#), ("/action", r#""explode""#), ("/from", r#""old""#),
    ("/onResult/#", r#"{"action":"apply_effect","effect":"nothing"}"#), ("/expr", r#""1d6 + lookup('nothing', 1)""#),
    ("/extends/id", r#""ana/other""#), ("/extends/id", r#""bo/extra0""#), ("/extends+version", r#""^2.0.0""#),
    ("/extends+sheets", r#"["crew"]"#), ("/supplements/#+dropFields", r#"["luck"]"#), ("/supplements/#+rolls", "[{}]"),
    ("/addFields/#+after", r#""nothing""#), ("/addSections/#+after", r#""field:grit""#), ("/node/id", r#""main""#),
    ("/node/children", r#"[{"type":"field","field":"grit"}]"#), ("/addFields/#/fields/0/id", r#""luck""#),
    ("/addLookups/#/id", r#""steps""#), ("/addRolls/#/id", r#""dare""#), ("/addEffects/#/id", r#""hex""#),
    ("/addItemTemplates/#/id", r#""axe""#), ("/field/id", r#""nothing""#), ("/field/type", r#""boolean""#),
];

pub const FAMILIES: &[Family<Case>] = &[each_mistake];

/// Each mistake at a few places in a case that has everything.
fn each_mistake(u: &mut Odometer) -> Option<Case> {
    let (mistake, operation, nth) = (u.pick(MISTAKES), u.pick(&[Operation::Lint, Operation::Merge]), u.below(3));
    let case = full(operation);
    let places = places(&case);
    plant(&case, mistake, sites(&places, mistake.0).nth(nth)?)
}

/// `None` if the few mistakes that it tries have no place in this case.
pub fn planted(u: &mut impl Choose, case: &Case) -> Option<Case> {
    let places = places(case);
    (0..4).find_map(|_| {
        let mistake = u.pick(MISTAKES);
        let sites: Vec<_> = sites(&places, mistake.0).collect();
        plant(case, mistake, sites.get(u.below(sites.len().max(1)))?)
    })
}

fn places(case: &Case) -> Vec<String> {
    tree::places(&json::to_value(case)).into_iter().map(|(pointer, _)| pointer).collect()
}

fn sites<'p>(places: &'p [String], pattern: &str) -> impl Iterator<Item = &'p String> {
    let steps = pattern.split('+').next().unwrap_or_default()[1..].rsplit('/');
    places.iter().filter(move |pointer| {
        let mut pairs = steps.clone().zip(pointer.rsplit('/'));
        pairs.all(|(wanted, step)| wanted == step || wanted == "#" && step.parse::<usize>().is_ok())
    })
}

fn plant(case: &Case, (pattern, json): (&str, &str), site: &str) -> Option<Case> {
    let key = pattern.split_once('+').map_or(String::new(), |(_, key)| format!("/{key}"));
    case.with(&format!("{site}{key}"), serde_json::from_str(json).ok())
}
