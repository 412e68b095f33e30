//! An OCF case from flags, and its answers in words.

use super::{Fault, Shown};
use crate::json;
use crate::language::ocf::{Answer, Case, Ocf, Operation};
use crate::report::terminal::{DIM, RED};
use crate::report::text::{brief, visible};
use anyhow::{Context, Result, anyhow, bail};
use crossroll_engine::{Data, Map, Version};

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "ocf")]
#[command(next_help_heading = "OCF")]
pub struct Flags {
    /// What to do with it [default: roll with --faces, else evaluate]
    #[arg(long, visible_alias = "op", value_parser = Operation::NAMES)]
    operation: Option<String>,
    /// A field. Its type follows from the value unless it is given, as in dmg:dice=2d6. Repeatable
    #[arg(long, value_name = "ID[:TYPE]=VALUE")]
    field: Vec<String>,
    /// A context root and its data. Repeatable
    #[arg(long, value_name = "NAME=JSON")]
    root: Vec<String>,
    /// The faces to roll with
    #[arg(long, value_name = "N,N,…", value_delimiter = ',', allow_hyphen_values = true)]
    faces: Option<Vec<i64>>,
    /// Any other keys of a case, such as character or rootTypes
    #[arg(long, value_name = "JSON")]
    context: Option<String>,
}

impl Flags {
    pub fn case(&self, formula: &str) -> Result<Case> {
        let mut context: Map = json::from_slice(self.context.as_deref().unwrap_or("{}").as_bytes())
            .context("--context must be a JSON object")?;
        let mut extend = |key: &str, (name, data): (&str, Data)| {
            let mut map = if let Some(Data::Map(map)) = context.get(key) { map.clone() } else { Map::default() };
            map.insert(name, data);
            context.insert(key, map.into());
        };
        for text in &self.field {
            extend("fields", field(text)?);
        }
        for text in &self.root {
            let (name, data) = text.split_once('=').with_context(|| format!("--root {text}: expected NAME=JSON"))?;
            extend(
                "roots",
                (name, json::from_slice(data.as_bytes()).with_context(|| format!("--root {name} is not JSON"))?),
            );
        }
        let default = if self.faces.is_some() { Operation::Roll } else { Operation::Evaluate };
        let operation = self.operation.as_deref().and_then(Operation::named).unwrap_or(default);
        if self.faces.is_some() || (operation == Operation::Roll && context.get("faces").is_none()) {
            context.insert("faces", Data::list(self.faces.iter().flatten().copied()));
        }
        Case::new(operation, formula, context).map_err(|problem| anyhow!(problem))
    }
}

fn field(text: &str) -> Result<(&str, Data)> {
    let (declaration, written) =
        text.split_once('=').with_context(|| format!("--field {text}: expected ID=VALUE or ID:TYPE=VALUE"))?;
    let (id, declared) = declaration.split_once(':').map_or((declaration, None), |(id, declared)| (id, Some(declared)));
    let value = match (json::from_slice(written.as_bytes()), declared) {
        (Ok(value @ Data::String(_)), _) | (Ok(value), None | Some("integer" | "decimal" | "boolean" | "set")) => value,
        _ => written.into(),
    };
    let declared = match (declared, &value) {
        (Some(declared), _) => declared,
        (_, Data::Number(_)) if written.parse::<i64>().is_ok() => "integer",
        (_, Data::Number(_)) => "decimal",
        (_, Data::Bool(_)) => "boolean",
        (_, Data::String(_)) => "string",
        (_, Data::List(_)) => "set",
        _ => bail!("--field {id}: no field holds null or an object; a root can"),
    };
    Ok((id, Data::map([("type", declared.into()), ("value", value)])))
}

impl Shown for Ocf {
    fn describe(answer: &Answer) -> String {
        match answer {
            Answer { error: Some(code), .. } => format!("{RED}{}{RED:#}", brief(code)),
            Answer { value: Some(value), value_type: Some(kind), .. } => {
                format!("{} {DIM}({}){DIM:#}", visible(&json::to_string(value)), brief(kind))
            }
            Answer { type_name: Some(name), .. } => visible(name),
            Answer { print: Some(text), tree: Some(tree), .. } => {
                format!("{}  {DIM}{}{DIM:#}", visible(text), visible(&json::to_string(tree)))
            }
            Answer { total: Some(total), terms: Some(terms), .. } => {
                let terms = terms.iter().map(|term| {
                    format!("[{}]", term.faces.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
                });
                format!("{} {DIM}{}{DIM:#}", total.0, terms.collect::<Vec<_>>().join(" "))
            }
            _ => visible(&json::to_string(answer)),
        }
    }

    fn fault(case: &Case, spec: Version) -> Option<Fault<'_>> {
        Ocf::error(case, spec).map(|error| Fault { text: &case.text, message: error.explanation(), range: error.range })
    }
}
