//! What must hold of the built-in engine for any case, for fuzzers and property tests.

use super::case::{Operation, Solved};
use super::{Answer, Case, SheetDemon, generate, laws};
use crate::fuzz::{Breach, Property, Tested};
use crossroll_engine::sheetdemon::{Engine, Rule, Settings, limits};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub const PACKS: Property<SheetDemon> = Property { name: "sheetdemon_packs", case: generate::fuzzed, test: packs };
pub const ARCHIVES: Property<SheetDemon> =
    Property { name: "sheetdemon_archives", case: generate::fuzzed_archive, test: archives };
pub const SX: Property<SheetDemon> = Property { name: "sheetdemon_sx", case: generate::fuzzed_formula, test: sx };

fn demand(holds: bool, rule: Rule, why: &str) -> Tested<SheetDemon> {
    if holds {
        Ok(())
    } else {
        Err(Box::new(Breach { rule: rule.info(), why: why.into(), expected: Answer::default() }))
    }
}

fn solve(case: &Case) -> Solved {
    case.solve(&Settings::DEFAULT)
}

fn packs(case: &Case) -> Tested<SheetDemon> {
    let solved = solve(case);
    for error in &solved.report.errors {
        let ends_work = matches!(error.rule, Rule::OwnLimit | Rule::LockConflict);
        demand(error.stated || ends_work, error.rule, "an inferred rule gives an error")?;
        demand(solved.value.is_none(), Rule::AllOrNothing, "there is a value beside an error")?;
    }
    let answer = Answer::from(&solved);
    if let Some(follow_up) = laws::follow_up(case, &answer) {
        let broken = laws::broken(case, &answer, &Answer::from(&solve(&follow_up)));
        broken.and_then(|law| Rule::from_id(law.rule.id)).map_or(Ok(()), |rule| demand(false, rule, "a law fails"))?;
    }
    if case.operation != Operation::Lint || !solved.report.is_ok() {
        return Ok(());
    }
    let mut refusals = generate::of_sheets(&case.pack).into_iter().flat_map(|case| solve(&case).report.errors);
    let is_usable = case.engine_version.is_some() || refusals.all(|error| !error.stated);
    demand(is_usable, Rule::SheetRef, "a sheet of a pack that passes lint is refused")
}

fn archives(case: &Case) -> Tested<SheetDemon> {
    if case.operation != Operation::Open {
        return Ok(());
    }
    let opened = Engine::new(&Settings::DEFAULT).open(&case.bytes());
    demand(opened.text.len() as u64 <= limits::PACK_BYTES, Rule::PackBytes, "too much is unpacked")?;
    let Some(pack) = &opened.pack else { return demand(!opened.report.is_ok(), Rule::Json, "no pack, and no error") };
    for (id, bytes) in &opened.assets {
        let declared = |key: &str| pack["assets"][id][key].as_str().unwrap_or_default();
        let hash = hex::encode(Sha256::digest(bytes));
        demand(
            declared("sha256").eq_ignore_ascii_case(&hash),
            Rule::AssetHash,
            "an asset with another hash is let in",
        )?;
        demand(bytes.len() as u64 <= limits::ASSET_BYTES, Rule::AssetBytes, "an asset over the limit is let in")?;
        demand(declared("path").split('/').all(|step| step != ".."), Rule::ArchivePath, "a path leads out")?;
    }
    let is_clean = || solve(&Case::lint(pack.clone())).report.errors.iter().all(|error| error.rule == Rule::PackBytes);
    demand(!opened.report.is_ok() || is_clean(), Rule::Zip, "an archive passes though its pack does not")
}

/// A formula means the same as a computed field, and lint foresees whatever evaluation does not understand.
fn sx(case: &Case) -> Tested<SheetDemon> {
    let Some(formula) = case.input.as_str().filter(|_| case.operation == Operation::Evaluate) else { return Ok(()) };
    let field = json!({ "id": "under_test", "type": "computed", "formula": formula });
    let fits = case.pack["sheets"][0]["id"] == *case.sheet_id && !formula.contains("under_test");
    let Some(as_field) = case.with("/pack/sheets/0/fields/-", Some(field)).filter(|_| fits) else { return Ok(()) };
    let (direct, lint) = (solve(case), solve(&Case::lint(as_field.pack.clone())).report);
    let pack = &as_field.pack;
    for found in lint.errors.iter().chain(&lint.warnings).filter(|found| found.pointer.ends_with("/formula")) {
        let text = pack.pointer(&found.pointer).and_then(Value::as_str).unwrap_or_default();
        let is_placed = found.range.clone().is_none_or(|range| text.get(range).is_some());
        demand(is_placed, found.rule, "a diagnostic points at no part of its formula")?;
    }
    if lint.errors.iter().any(|error| error.rule == Rule::WellFormed) {
        return demand(direct.value.is_none_or(|value| value.is_null()), Rule::WellFormed, "it has a value");
    }
    let through = solve(&Case { input: "under_test".into(), ..as_field });
    let is_same = direct.value.zip(through.value).is_none_or(|(direct, through)| direct == through);
    demand(is_same, Rule::Computed, "it has another value as a computed field")
}
