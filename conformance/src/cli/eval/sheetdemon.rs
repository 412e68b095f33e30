//! A SheetDemon case from flags, and its answers in words.

use super::{Fault, Shown};
use crate::json;
use crate::language::sheetdemon::{Answer, Case, Operation, SheetDemon, generate, pack_at};
use crate::report::terminal::RED;
use crate::report::text::{brief, visible};
use anyhow::{Context, Result};
use crossroll_engine::Version;
use crossroll_engine::sheetdemon::Settings;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "sheetdemon")]
#[command(next_help_heading = "SheetDemon")]
pub struct Flags {
    /// The pack whose fields and lookups the formula reads
    #[arg(long, value_name = "PATH")]
    pack: Option<PathBuf>,
    /// The sheet that it is evaluated on [default: the first]
    #[arg(long, value_name = "ID", requires = "pack")]
    sheet: Option<String>,
    /// The character's state, such as '{"values":{"brawn":5}}'
    #[arg(long, value_name = "JSON", requires = "pack")]
    snapshot: Option<String>,
}

impl Flags {
    pub fn case(&self, formula: &str) -> Result<Case> {
        let mut case = Case { input: formula.into(), ..generate::plainest(Operation::Evaluate) };
        if let Some(path) = &self.pack {
            case.pack = pack_at(path)?;
        }
        case.sheet_id = self.sheet.as_deref().or(case.pack["sheets"][0]["id"].as_str()).unwrap_or_default().into();
        case.snapshot = json::from_slice(self.snapshot.as_deref().unwrap_or("{}").as_bytes()).context("--snapshot")?;
        Ok(case)
    }
}

impl Shown for SheetDemon {
    fn describe(answer: &Answer) -> String {
        match answer.errors().first() {
            Some(error) => format!("{RED}{} at {}{RED:#}", brief(&error.code), brief(&error.pointer)),
            None => visible(&json::to_string(&answer.value)),
        }
    }

    /// Evaluation gives null for what has no meaning, so the reason is asked of lint.
    fn fault(case: &Case, _: Version) -> Option<Fault<'_>> {
        let text = case.input.as_str()?;
        let sheet = case.pack["sheets"].as_array()?.iter().position(|sheet| sheet["id"] == *case.sheet_id)?;
        let at = format!("/sheets/{sheet}/fields/{}/formula", case.pack["sheets"][sheet]["fields"].as_array()?.len());
        let field = json!({ "id": "the_formula", "type": "computed", "formula": text });
        let pack = case.with(&format!("/pack/sheets/{sheet}/fields/-"), Some(field))?.pack;
        let report = Case::lint(pack).solve(&Settings::DEFAULT).report;
        let found = report.errors.into_iter().chain(report.warnings).find(|found| found.pointer == at)?;
        Some(Fault { text, range: found.range?, message: format!("{}: {}", found.code, found.message) })
    }
}
