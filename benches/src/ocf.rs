//! The work that OCF engines are timed on.

use super::{Workload, cases, workload};
use anyhow::Result;
use crossroll::language::Language;
use crossroll::language::ocf::{Case, Ocf, Operation};
use crossroll_engine::ocf::{Formula, Settings, Value, round_six};
use serde_json::{Value as Json, json};
use std::path::PathBuf;

/// Parsing and printing `texts`.
pub fn text_workloads(label: &str, texts: Vec<String>) -> Result<[Workload; 2]> {
    let formulas = texts.iter().map(|text| Formula::parse(text)).collect::<Result<_, _>>()?;
    Ok([
        workload(&format!("parse/{label}"), json!(texts), texts.clone(), |text| Formula::parse(text)),
        workload(&format!("print/{label}"), json!(texts), formulas, Formula::print),
    ])
}

/// Every kind of work, on the cases under `paths` that succeed. Trees and contexts are built beforehand.
pub fn case_workloads(paths: &[PathBuf]) -> Result<Vec<Workload>> {
    let mut cases = cases::<Ocf>(paths)?;
    cases.retain(|case| Ocf::answer(case, &Settings::NEWEST).error.is_none());

    let of = |operation| -> Result<(Json, Vec<(Formula, Case)>)> {
        let cases: Vec<_> = cases.iter().filter(|case| case.operation == operation).collect();
        let parsed = cases.iter().map(|&case| Ok((Formula::parse(&case.text)?, case.clone())));
        Ok((json!(cases), parsed.collect::<Result<_>>()?))
    };
    let (checks, evaluations, rolls) = (of(Operation::Check)?, of(Operation::Evaluate)?, of(Operation::Roll)?);
    let dice = |(formula, case): (Formula, Case)| {
        Some((formula.evaluate(case.engine_context()).ok().and_then(Value::into_dice)?, case))
    };
    // Quotients of every size that sheets meet, a few of them ties.
    let numbers: Vec<f64> =
        (1..=1000).map(|n| f64::from(n * n * 37 % 100_003 - 20_000) / f64::from(n % 129 + 1)).collect();

    let mut workloads = Vec::from(text_workloads("cases", cases.iter().map(|case| case.text.to_string()).collect())?);
    workloads.extend([
        workload("check", checks.0, checks.1, |(formula, case)| formula.check(case.engine_context())),
        workload("evaluate", evaluations.0, evaluations.1, |(formula, case)| formula.evaluate(case.engine_context())),
        workload("roll", rolls.0, rolls.1.into_iter().filter_map(dice).collect(), |(dice, case)| {
            dice.roll(case.faces().iter().copied())
        }),
        workload("round", json!(numbers), numbers.clone(), |&number| round_six(number)),
    ]);
    Ok(workloads)
}
