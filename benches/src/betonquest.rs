//! The work that BetonQuest engines are timed on.

use super::{Workload, cases, workload};
use anyhow::{Result, ensure};
use crossroll::language::betonquest::{BetonQuest, Case};
use crossroll_engine::Focus;
use crossroll_engine::betonquest::{Engine, Function, Rule, RuleSet, Settings};
use serde_json::json;
use std::path::PathBuf;

/// Parsing and calling, on the cases under `paths` that succeed. For a call, the functions are parsed beforehand.
pub fn workloads(paths: &[PathBuf]) -> Result<Vec<Workload>> {
    let mut cases = cases::<BetonQuest>(paths)?;
    cases.retain(suits_any_engine);
    ensure!(!cases.is_empty(), "no BetonQuest case succeeds");
    let texts: Vec<_> = cases.iter().flat_map(|case| case.functions.iter().map(|(_, text)| text.clone())).collect();
    let defined = cases.iter().map(|case| (case.define(&mut Engine::new(&Settings::DEFAULT)), case.clone()));
    Ok(vec![
        workload("parse", json!(texts), texts.clone(), |text| Function::parse(text)),
        workload("evaluate", json!(cases), defined.collect(), |(package, case)| package.call(&case.call, &case.args)),
    ])
}

/// At an edge the Java engine may throw or do other work, and one case near a limit would outweigh all the rest.
fn suits_any_engine(case: &Case) -> bool {
    let mut engine = Engine::observed(&Settings::DEFAULT, RuleSet::default());
    let succeeds = case.solve(&mut engine).is_ok() && case.functions.iter().all(|(_, text)| engine.parse(text).is_ok());
    let is_unusual = |rule: Rule| rule.info().focus == Focus::Edge || rule.info().id.contains("/limit/");
    succeeds && !engine.observer.iter().any(is_unusual)
}
