use super::options::{Engines, print};
use super::outputs::Outputs;
use crate::engines::Engine;
use crate::examine::{Outcome, assess};
use crate::json;
use crate::language::Language;
use crate::language::ocf::{Answer, Case, Ocf, Operation};
use crate::ledger::Ledger;
use crate::protocol::Reply;
use crate::report::terminal::{BOLD, DIM, RED, colour};
use crate::report::text::{brief, visible};
use crate::verdict::Verdict;
use anyhow::{Context, Result, anyhow, bail};
use crossroll_engine::ocf::Error;
use crossroll_engine::{Data, Map, Version};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Answer one formula, in each engine side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroll eval 'floor((score - 10) / 2)' --field score=15 --explain\n  \
    crossroll eval '2d20kh1 + item.bonus' --root item='{\"bonus\":2}' --faces 4,17")]
pub struct Eval {
    #[arg(allow_hyphen_values = true)]
    formula: String,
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
    /// The spec version of the built-in engine [default: the newest]
    #[arg(long, value_name = "VERSION")]
    spec_version: Option<Version>,
    /// Show the rules that the built-in engine applies
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    outputs: Outputs,
}

impl Eval {
    pub fn execute(self) -> Result<u8> {
        let case = self.case()?;
        let spec = self.spec_version.unwrap_or(Ocf::NEWEST);
        let mut engines = self.engines.start::<Ocf>(Some(spec))?;
        if !self.engines.commands.is_empty() {
            engines.insert(0, Engine::built_in(spec));
        }
        let mut ledger = Ledger::of(&engines);
        let mut rows = Vec::new();
        for (position, engine) in engines.iter().enumerate() {
            let reply = engine.ask(&[&case]).remove(0);
            let outcome = assess::<Ocf>((&case, None), reply.clone(), engine.profile.spec);
            let remark = match &outcome {
                Outcome::Failed(failure) => {
                    let (verdict, style) = (failure.cause.verdict.name(), colour(failure.cause.verdict));
                    format!("  {style}{verdict}{style:#} {}", failure.cause.rule.id)
                }
                Outcome::Pass if position > 0 => format!("  {0}agrees{0:#}", colour(Verdict::Pass)),
                _ => String::new(),
            };
            rows.push((brief(ledger.name(position)), describe(&reply) + &remark));
            ledger
                .count(position, Ocf::trail(&case).area, outcome)
                .into_iter()
                .for_each(|failure| _ = ledger.file(position, failure, None));
        }
        print(|out| {
            let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
            for (name, answer) in &rows {
                let label = if rows.len() > 1 { format!("{BOLD}{name:width$}{BOLD:#}  ") } else { String::new() };
                writeln!(out, "{label}{answer}")?;
            }
            Ocf::error(&case, spec).iter().try_for_each(|error| point_at(error, &case.text, out))?;
            for rule in if self.explain { Ocf::explain(&case, spec) } else { Vec::new() } {
                writeln!(
                    out,
                    "  {BOLD}{}{BOLD:#}{} {DIM}{}{DIM:#}",
                    rule.id,
                    if rule.is_open() { " (open)" } else { "" },
                    rule.text
                )?;
            }
            Ok(())
        })?;
        self.outputs.save(ledger.into_report("eval", engines.into_iter().map(Engine::finish).collect()))
    }

    fn case(&self) -> Result<Case> {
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
        Case::new(operation, &self.formula, context).map_err(|problem| anyhow!(problem))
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

fn describe(reply: &Reply<Answer>) -> String {
    let as_json = || visible(&json::to_string(&reply.to_value()));
    match reply.answer() {
        Some(Answer { error: Some(code), .. }) => format!("{RED}{}{RED:#}", brief(code)),
        Some(Answer { value: Some(value), value_type: Some(kind), .. }) => {
            format!("{} {DIM}({}){DIM:#}", visible(&json::to_string(value)), brief(kind))
        }
        Some(Answer { type_name: Some(name), .. }) => visible(name),
        Some(Answer { print: Some(text), tree: Some(tree), .. }) => {
            format!("{}  {DIM}{}{DIM:#}", visible(text), visible(&json::to_string(tree)))
        }
        Some(Answer { total: Some(total), terms: Some(terms), .. }) => {
            let terms = terms
                .iter()
                .map(|term| format!("[{}]", term.faces.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")));
            format!("{} {DIM}{}{DIM:#}", total.0, terms.collect::<Vec<_>>().join(" "))
        }
        _ => as_json(),
    }
}

/// Shows the line of the formula that an error is on, with carets under the part at fault.
fn point_at(error: &Error, text: &str, out: &mut dyn Write) -> io::Result<()> {
    const CONTEXT: usize = 60;
    let (before, rest) = text.split_at(error.range.start);
    let line = before.rsplit('\n').next().unwrap_or_default();
    let before = visible(&line.chars().skip(line.chars().count().saturating_sub(CONTEXT)).collect::<String>());
    let rest: String = rest.lines().next().unwrap_or_default().chars().take(CONTEXT).collect();
    let marked = visible(rest.get(..error.range.len()).unwrap_or(&rest)).width().max(1);
    writeln!(
        out,
        "  {before}{}\n  {:indent$}{RED}{} {}{RED:#}",
        visible(&rest),
        "",
        "^".repeat(marked),
        visible(&error.explanation()),
        indent = before.width()
    )
}
