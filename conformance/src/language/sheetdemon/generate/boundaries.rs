//! The edges that Part A states, each listed on both sides.

use super::pack::{IMAGE, asset, extend, integer, named};
use super::state::ad_hoc;
use super::{Feature, Maker, archive, plainest};
use crate::language::choose::{Choose, Odometer};
use crate::language::listing::Family;
use crate::language::sheetdemon::{Case, Operation};
use arbitrary::Unstructured;
use serde_json::{Map, json};

pub const FAMILIES: &[Family<Case>] = &[ranges, ids, flags, assets, widths, images, modifiers, stacks];

/// A case with every feature that Part A shows.
pub fn full(operation: Operation) -> Case {
    let choices: Vec<u8> = (0..1024_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let mut maker = Maker { u: &mut Unstructured::new(&choices), features: (1 << Feature::Inferred as u8) - 1 };
    if operation == Operation::Lint { Case::lint(maker.pack()) } else { maker.case(operation) }
}

fn ranges(u: &mut Odometer) -> Option<Case> {
    let range =
        u.pick(&["^", "~", ">=", ">", "<", "<=", ""]).to_owned() + u.pick(&["1.2.0", "1.2.1", "1.1.9", "0.2.0"]);
    let (version, is_engine) = (u.pick(&["1.2.0", "1.3.0", "2.0.0", "0.2.5", "0.3.0"]), u.one_in(2));
    if is_engine {
        return Case { engine_version: Some(version.into()), ..plainest(Operation::Lint) }
            .with("/pack/engine", Some(range.into()));
    }
    let case = plainest(Operation::Merge).with("/pack/pack/version", Some(version.into()))?;
    case.with("/supplements/0/extends/version", Some(range.into()))
}

fn ids(u: &mut Odometer) -> Option<Case> {
    let id = u.pick(&["a", "z", "A", "0", "_", "-", "é"]).to_owned()
        + &u.pick(&["a", "9", "_", "-", "B", "\n"]).repeat(u.pick(&[1, 63, 64]));
    let (pointer, id) = if u.one_in(2) { ("/pack/pack/id", format!("ana/{id}")) } else { ("/pack/lookups/0/id", id) };
    plainest(Operation::Lint).with(pointer, Some(id.into()))
}

/// Four or five flagged fields, in a base pack or with the last in a supplement.
fn flags(u: &mut Odometer) -> Option<Case> {
    let (flag, count, is_split) = (u.pick(&["summary", "header"]), u.pick(&[4, 5]), u.one_in(2));
    let field = |n| named(&format!("pool{n}"), json!({ "type": "resource", "max": 3, flag: true }));
    let mut case = plainest(if is_split { Operation::Merge } else { Operation::Lint });
    case.pack["sheets"][0]["fields"][0] = integer("grit", 3);
    (1..=count).try_fold(case, |case, n| {
        let list = if is_split && n == count { "/supplements/0/addFields/0" } else { "/pack/sheets/0" };
        case.with(&format!("{list}/fields/-"), Some(field(n)))
    })
}

fn assets(u: &mut Odometer) -> Option<Case> {
    let (count, bytes) = (u.pick(&[1, 15, 17, 64, 65]), u.pick(&[6, 256 << 10, (256 << 10) + 1]));
    let declared = |id: String| {
        let mut asset = asset(&id);
        asset["bytes"] = bytes.into();
        (id, asset)
    };
    let assets: Map<_, _> = (0..count).map(|n| declared(format!("a{n}"))).collect();
    plainest(Operation::Lint).with("/pack/assets", Some(assets.into()))
}

fn widths(u: &mut Odometer) -> Option<Case> {
    Some(Case { input: u.pick(&[0, 599, 600, 839, 840]).into(), ..plainest(Operation::SizeClass) })
}

fn images(u: &mut Odometer) -> Option<Case> {
    let (mut pack, image) = (plainest(Operation::Lint).pack, u.pick(&[IMAGE, "<svg />", ""]));
    let mut mark = asset("mark");
    let changes = [json!({}), json!({ "bytes": 7 }), json!({ "path": "assets/../../mark.svg" })];
    extend(&mut mark, changes[u.below(changes.len())].clone());
    pack["assets"] = json!({ "mark": mark });
    Some(archive(&pack, image.as_bytes()))
}

/// Every order of three ops on one field, which has bounds.
fn modifiers(u: &mut Odometer) -> Option<Case> {
    let mut modifier =
        |value: &str| json!({ "target": "grit", "op": u.pick(&["add", "mul", "set", "min", "max"]), "value": value });
    let effect = ad_hoc(["2", "7", "4"].map(&mut modifier).into());
    Some(Case { snapshot: json!({ "values": { "grit": 1 }, "effects": [effect] }), ..plainest(Operation::Compute) })
}

/// Three instances of one effect, with parameters that may tie.
fn stacks(u: &mut Odometer) -> Option<Case> {
    let instances = [(); 3].map(|()| json!({ "effect_id": "hex", "params": { "power": u.pick(&[1, 2]) } }));
    let case = Case { sheet_id: "hero".into(), snapshot: json!({ "effects": instances }), ..full(Operation::Compute) };
    case.with("/pack/effects/0/stack", Some(u.pick(&["none", "sum", "highest"]).into()))
}
