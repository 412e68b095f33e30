//! A report as text for a terminal. The stream that it is written to decides whether colours stay.

use super::text::{Side, brief, case_lines, difference, formula, glimpse, grouped, visible, visible_lines};
use super::{Finding, Place, Report, coverage};
use crate::verdict::Verdict;
use anstyle::{AnsiColor, Style};
use serde_json::Value;
use std::io::{Result, Write};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

/// How many further failures of one cause, and how many problems, are listed unless all are asked for.
const LISTED: usize = 10;

pub fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GREEN,
        Verdict::Unspecified | Verdict::Unsupported => YELLOW,
        _ => RED,
    }
}

/// Findings come first and the summary last, where the eye is when the command ends.
pub fn render(report: &Report, verbose: bool, out: &mut dyn Write) -> Result<()> {
    // What fails the run is shown in full, and the rest a line each.
    let (full, brief_ones): (Vec<_>, Vec<_>) =
        report.all_findings().partition(|finding| finding.label() != "fixed" && (verbose || finding.fails()));
    for finding in full {
        render_finding(finding, verbose, out)?;
    }
    for finding in &brief_ones {
        let (label, style) = (finding.label(), if finding.label() == "fixed" { GREEN } else { YELLOW });
        let at = finding.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        let (id, engine) = (visible(finding.id.trim_end_matches(":unspecified")), brief(&finding.engine));
        let (circumstances, formula) = (finding.circumstances(), glimpse(&formula(&finding.case)));
        writeln!(out, "{style}{label}{style:#} {id} in {engine} ({circumstances}){at}: {formula}")?;
    }
    if !brief_ones.is_empty() && !verbose {
        writeln!(out, "{DIM}These do not fail the run; --verbose shows them in full.{DIM:#}\n")?;
    }
    report.facts().iter().try_for_each(|fact| writeln!(out, "{}", brief(fact)))?;
    for engine in &report.engines {
        for area in engine.areas.iter().filter(|_| verbose || report.certificate.is_some()) {
            writeln!(out, "  {:<12}{:>8}  {}", brief(&area.name), area.totals.percentage(), area.totals.in_words())?;
        }
        writeln!(
            out,
            "{BOLD}{}{BOLD:#} {}: {}",
            brief(&engine.name),
            brief(&engine.version),
            engine.totals.in_words()
        )?;
    }
    let ((word, grounds), style) = (report.verdict(), if report.exit_code() == 0 { GREEN } else { RED });
    writeln!(out, "{style}{word}{style:#}: {}", visible(&grounds))
}

/// The rules that no case meets, section by section; or all of them.
pub fn render_coverage(report: &Report, verbose: bool, out: &mut dyn Write) -> Result<()> {
    let sections = coverage::sections(&report.coverage);
    for section in &sections {
        writeln!(out, "{BOLD}{}{BOLD:#}: {} of {}", section.title, section.met(), section.rules.len())?;
        for (rule, tally) in section.rules.iter().filter(|(_, tally)| verbose || tally.cases == 0) {
            let style = if tally.cases == 0 { YELLOW } else { DIM };
            writeln!(out, "  {} {style}{}{style:#}", rule.id, tally.describe())?;
        }
    }
    writeln!(out, "the cases meet {}\n", coverage::in_words(&sections))
}

pub fn render_problems(problems: &[String], verbose: bool, out: &mut dyn Write) -> Result<()> {
    let shown = if verbose { problems.len() } else { problems.len().min(5 * LISTED) };
    for problem in &problems[..shown] {
        writeln!(out, "{RED}error{RED:#}: {}", visible_lines(problem))?;
    }
    if shown < problems.len() {
        writeln!(out, "{RED}error{RED:#}: and {} more; --verbose lists them", problems.len() - shown)?;
    }
    Ok(())
}

pub fn render_finding(finding: &Finding, verbose: bool, out: &mut dyn Write) -> Result<()> {
    let (style, label, id) = (colour(finding.verdict).bold(), finding.label(), visible(&finding.id));
    writeln!(
        out,
        "{style}{label}{style:#} {BOLD}{id}{BOLD:#} in {} ({})",
        brief(&finding.engine),
        finding.circumstances()
    )?;
    if let (Some(text), Some(section)) = (&finding.rule_text, &finding.section) {
        writeln!(out, "  {} {DIM}[{}]{DIM:#}", visible(text), visible(section))?;
    }
    render_failure(finding.place.as_ref(), &finding.case, &finding.expected, &finding.actual, out)?;
    finding.remarks().iter().try_for_each(|remark| writeln!(out, "  {}", brief(remark)))?;
    let stderr: Vec<_> = finding.stderr.iter().flat_map(|tail| tail.lines()).collect();
    for line in &stderr[stderr.len().saturating_sub(12)..] {
        writeln!(out, "  {DIM}stderr{DIM:#} {}", brief(line))?;
    }

    let further = finding.further();
    let listed = if verbose { further.len() } else { further.len().min(LISTED) };
    for other in &further[..listed] {
        if verbose {
            render_failure(Some(&other.place), &other.case, &other.expected, &other.actual, out)?;
        } else {
            writeln!(out, "  {DIM}also{DIM:#} {}: {}", other.place, glimpse(&formula(&other.case)))?;
        }
    }
    if listed < further.len() {
        writeln!(
            out,
            "  {DIM}and {} more; --verbose shows them{DIM:#}",
            grouped(finding.count.saturating_sub(1 + listed as u64))
        )?;
    }
    writeln!(out)
}

fn render_failure(
    at: Option<&Place>,
    case: &Value,
    expected: &Value,
    actual: &Value,
    out: &mut dyn Write,
) -> Result<()> {
    at.iter().try_for_each(|at| writeln!(out, "  {DIM}at{DIM:#} {at}"))?;
    for (position, (key, text)) in case_lines(case).iter().enumerate() {
        let style = if position == 0 { BOLD } else { Style::new() };
        writeln!(out, "  {DIM}{key}{DIM:#} {style}{}{style:#}", brief(text))?;
    }
    for (side, line) in difference(expected, actual) {
        let style = match side {
            Side::Expected => GREEN,
            Side::Actual => RED,
            Side::Both => DIM,
        };
        writeln!(out, "  {style}{} {line}{style:#}", side.label())?;
    }
    Ok(())
}
