mod betonquest;
mod ocf;
mod sheetdemon;

use super::options::{Engines, print};
use super::outputs::Outputs;
use crate::engines::Engine;
use crate::examine::{Outcome, assess};
use crate::json;
use crate::language::Language;
use crate::language::betonquest::BetonQuest;
use crate::language::ocf::Ocf;
use crate::language::sheetdemon::SheetDemon;
use crate::ledger::Ledger;
use crate::report::terminal::{BOLD, DIM, RED, colour};
use crate::report::text::{brief, excerpt, visible};
use crate::verdict::Verdict;
use anyhow::{Result, bail, ensure};
use crossroll_engine::Version;
use std::io::{self, Write};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// Answer one formula, in each engine side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroll eval 'floor((score - 10) / 2)' --field score=15 --explain\n  \
    crossroll eval '2d20kh1 + item.bonus' --root item='{\"bonus\":2}' --faces 4,17\n  \
    crossroll eval --language betonquest 'f(a, b: 10) = {g}(a) + b' 4 --function 'g=f(x) = x * 2'")]
pub struct Eval {
    /// A formula; for BetonQuest, an expression or a definition
    #[arg(allow_hyphen_values = true)]
    formula: String,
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
    #[command(flatten)]
    ocf: ocf::Flags,
    #[command(flatten)]
    betonquest: betonquest::Flags,
    #[command(flatten)]
    sheetdemon: sheetdemon::Flags,
}

/// How a language's answers are shown.
trait Shown: Language {
    fn describe(answer: &Self::Answer) -> String;

    /// The built-in engine's error in full, where an answer has only its code.
    fn fault(case: &Self::Case, spec: Version) -> Option<Fault<'_>>;
}

struct Fault<'c> {
    text: &'c str,
    range: Range<usize>,
    message: String,
}

impl Eval {
    pub fn execute(self, language: &str) -> Result<u8> {
        ensure!(
            language == Ocf::NAME || self.ocf == Default::default(),
            "--operation, --field, --root, --faces and --context are for OCF"
        );
        ensure!(
            language == BetonQuest::NAME || self.betonquest == Default::default(),
            "arguments and --function need --language betonquest; put a formula with spaces in quotes"
        );
        ensure!(
            language == SheetDemon::NAME || self.sheetdemon == Default::default(),
            "--pack, --sheet and --snapshot need --language sheetdemon"
        );
        match language {
            Ocf::NAME => self.answer::<Ocf>(self.ocf.case(&self.formula)?),
            BetonQuest::NAME => self.answer::<BetonQuest>(self.betonquest.case(&self.formula)?),
            SheetDemon::NAME => self.answer::<SheetDemon>(self.sheetdemon.case(&self.formula)?),
            other => bail!("eval does not take {other}"),
        }
    }

    fn answer<L: Shown>(&self, case: L::Case) -> Result<u8> {
        let spec = self.spec_version.unwrap_or(L::NEWEST);
        let mut engines = self.engines.start::<L>(Some(spec))?;
        if !self.engines.commands.is_empty() {
            engines.insert(0, Engine::built_in(spec));
        }
        let mut ledger = Ledger::of(&engines);
        let mut rows = Vec::new();
        for (position, engine) in engines.iter().enumerate() {
            let reply = engine.ask(&[&case]).remove(0);
            let outcome = assess::<L>((&case, None), reply.clone(), engine.profile.spec);
            let remark = match &outcome {
                Outcome::Failed(failure) => {
                    let (verdict, style) = (failure.cause.verdict.name(), colour(failure.cause.verdict));
                    format!("  {style}{verdict}{style:#} {}", failure.cause.rule.id)
                }
                Outcome::Pass if position > 0 => format!("  {0}agrees{0:#}", colour(Verdict::Pass)),
                _ => String::new(),
            };
            let answer = reply.answer().map_or_else(|| visible(&json::to_string(&reply.to_value())), L::describe);
            rows.push((brief(ledger.name(position)), answer + &remark));
            ledger
                .count(position, L::trail(&case).area, outcome)
                .into_iter()
                .for_each(|failure| _ = ledger.file(position, failure, None));
        }
        print(|out| {
            let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
            for (name, answer) in &rows {
                let label = if rows.len() > 1 { format!("{BOLD}{name:width$}{BOLD:#}  ") } else { String::new() };
                writeln!(out, "{label}{answer}")?;
            }
            L::fault(&case, spec).iter().try_for_each(|fault| point_at(fault, out))?;
            for rule in if self.explain { L::explain(&case, spec) } else { Vec::new() } {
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
}

/// Shows the line of the formula that an error is on, with carets under the part at fault.
fn point_at(Fault { text, range, message }: &Fault, out: &mut dyn Write) -> io::Result<()> {
    let (line, marked) = excerpt(text, range.clone());
    let (indent, carets) = (line[..marked.start].width(), "^".repeat(line[marked].width().max(1)));
    writeln!(out, "  {line}\n  {:indent$}{RED}{carets} {}{RED:#}", "", visible(message))
}
