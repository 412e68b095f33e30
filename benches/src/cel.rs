//! Formulas that mean the same in OCF and in CEL.

use super::{Workload, workload};
use anyhow::{Result, anyhow, ensure};
use cel::parser::PrattParser;
use crossroll_engine::ocf::{Context, Formula, Type};
use crossroll_engine::{Data, Map};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Common {
    variables: Map,
    formulas: Vec<String>,
}

/// Parsing, and evaluating with the variables bound: ours, and the `cel` crate's. It fails unless their values agree.
pub fn workloads() -> Result<[[Workload; 2]; 2]> {
    let Common { variables, formulas: texts } = serde_json::from_str(include_str!("../cel.json"))?;
    let (mut ours, mut theirs) = (Context::new(), cel::Context::default());
    for (name, data) in variables.iter() {
        ours.add_root(name, data.clone(), Type::Dyn);
        theirs.add_variable(name.as_str(), data).map_err(|error| anyhow!("{name}: {error}"))?;
    }
    let (mut formulas, mut programs, mut values) = (Vec::new(), Vec::new(), Vec::<(&str, Data)>::new());
    for text in &texts {
        let (mut formula, program) =
            (Formula::parse(text)?, PrattParser::new().parse(text).map_err(|error| anyhow!("{error}"))?);
        formula.resolve(&ours);
        let value = formula.evaluate(&ours)?.to_data();
        ensure!(theirs.resolve(&program).ok() == cel::to_value(&value).ok(), "{text} is not common to both");
        formulas.push(formula);
        programs.push(program);
        values.push((text, value));
    }
    Ok([
        [
            workload("parse", json!(texts), texts.clone(), |text| Formula::parse(text)),
            workload("parse", json!(texts), texts.clone(), |text| PrattParser::new().parse(text)),
        ],
        [
            workload("evaluate", json!(values), formulas, move |formula| formula.evaluate(&ours)),
            workload("evaluate", json!(values), programs, move |program| theirs.resolve(program)),
        ],
    ])
}
