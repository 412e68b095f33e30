//! A report as text for a terminal. The stream that it is written to decides whether colours stay.

use super::text::{brief, diff, glimpse, grouped, plural, visible, visible_lines};
use super::{Finding, Place, Report, Stale};
use crate::json;
use crate::verdict::{Totals, Verdict};
use anstyle::{AnsiColor, Style};
use serde_json::Value;
use std::io::{Result, Write};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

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
    let (full, brief_ones): (Vec<_>, Vec<_>) = report.findings.iter().partition(|finding| verbose || finding.fails());
    for finding in full {
        render_finding(finding, verbose, out)?;
    }
    for finding in &brief_ones {
        let label = if finding.known.is_some() { "known" } else { finding.verdict.name() };
        let at = finding.place.as_ref().map(|at| format!(" at {}", place(at))).unwrap_or_default();
        let (id, engine) = (visible(finding.id.trim_end_matches(":unspecified")), brief(&finding.engine));
        writeln!(
            out,
            "{YELLOW}{label}{YELLOW:#} {id} in {engine} ({}){at}: {}",
            plural(finding.count, "case"),
            glimpse(formula(&finding.case))
        )?;
    }
    if !brief_ones.is_empty() {
        writeln!(out, "{DIM}These do not fail the run; --verbose shows them in full.{DIM:#}\n")?;
    }
    for Stale { id, engine, why } in &report.stale {
        writeln!(
            out,
            "{YELLOW}stale{YELLOW:#} known entry {} for {}: it {}",
            visible(id),
            brief(engine),
            visible(why)
        )?;
    }
    if let Some(hunt) = &report.hunt {
        let cases = hunt.lanes.iter().sum::<u64>();
        let (rate, ending) =
            (grouped((cases as f64 / hunt.seconds) as u64), if hunt.interrupted { ", until interrupted" } else { "" });
        write!(out, "hunted {} in {:.1} s ({rate} a second){ending}", plural(cases, "case"), hunt.seconds)?;
        writeln!(out, " with --seed {}, and reached {} of {} rules", hunt.seed, hunt.rules_reached, hunt.rules)?;
        hunt.added_to_corpus
            .iter()
            .try_for_each(|&added| writeln!(out, "added {} to the corpus", plural(added as u64, "case")))?;
    }
    for line in &report.left_out {
        writeln!(out, "{DIM}left out{DIM:#} {}", visible(line))?;
    }
    for pair in &report.agreement {
        let [a, b] = pair.engines.each_ref().map(|name| brief(name));
        writeln!(out, "{a} and {b} agree on {} of {}", grouped(pair.agree), plural(pair.cases, "case"))?;
    }
    for engine in &report.engines {
        for (why, count) in &engine.unsupported {
            writeln!(
                out,
                "{YELLOW}unsupported{YELLOW:#} by {}, {}: {}",
                brief(&engine.name),
                plural(*count, "case"),
                brief(why)
            )?;
        }
        writeln!(out, "{BOLD}{}{BOLD:#} {}: {}", brief(&engine.name), brief(&engine.version), totals(&engine.totals))?;
    }
    let failing = report.findings.iter().filter(|finding| finding.fails()).count() as u64;
    match report.exit_code() {
        0 if report.findings.iter().any(|finding| finding.known.is_some()) => {
            writeln!(out, "{GREEN}ok{GREEN:#}: nothing new is wrong")
        }
        0 => writeln!(out, "{GREEN}ok{GREEN:#}: nothing wrong"),
        _ if failing > 0 => writeln!(out, "{RED}failed{RED:#}: {}", plural(failing, "finding")),
        _ => Ok(()),
    }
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

fn totals(totals: &Totals) -> String {
    let mut line = format!("{} of {} passed", grouped(totals.pass), plural(totals.cases, "case"));
    for (verdict, count) in totals.by_verdict().into_iter().skip(1).filter(|&(_, count)| count > 0) {
        let style = colour(verdict);
        line += &format!(", {style}{} {}{style:#}", grouped(count), verdict.name());
    }
    if totals.skipped > 0 {
        line += &format!("; {} not run", grouped(totals.skipped));
    }
    line
}

fn render_finding(finding: &Finding, verbose: bool, out: &mut dyn Write) -> Result<()> {
    let (style, verdict, flaky) =
        (colour(finding.verdict).bold(), finding.verdict.name(), if finding.flaky { ", flaky" } else { "" });
    let times = plural(finding.count, if finding.case.is_null() { "time" } else { "case" });
    writeln!(
        out,
        "{style}{verdict}{style:#} {BOLD}{}{BOLD:#} in {} ({times}{flaky})",
        visible(&finding.id),
        brief(&finding.engine)
    )?;
    if let (Some(text), Some(section)) = (&finding.rule_text, &finding.section) {
        writeln!(out, "  {} {DIM}[{}]{DIM:#}", visible(text), visible(section))?;
    }
    render_failure(finding.place.as_ref(), &finding.case, &finding.expected, &finding.actual, out)?;
    for note in [&finding.note, &finding.known].into_iter().flatten() {
        writeln!(out, "  {}", brief(note))?;
    }
    let stderr: Vec<_> = finding.stderr.iter().flat_map(|tail| tail.lines()).collect();
    for line in &stderr[stderr.len().saturating_sub(12)..] {
        writeln!(out, "  {DIM}stderr{DIM:#} {}", brief(line))?;
    }
    for other in &finding.others {
        let says = match (other.agrees, other.verdict) {
            (true, _) => "gives the same answer".to_owned(),
            (_, Verdict::Pass) => "gives the expected answer".to_owned(),
            _ => format!("gives {}", json::to_string(&other.actual)),
        };
        writeln!(out, "  {} {}", brief(&other.engine), brief(&says))?;
    }

    let further: Vec<_> =
        finding.occurrences.iter().filter(|other| Some(&other.place) != finding.place.as_ref()).collect();
    let listed = if verbose { further.len() } else { further.len().min(LISTED) };
    for other in &further[..listed] {
        if verbose {
            render_failure(Some(&other.place), &other.case, &other.expected, &other.actual, out)?;
        } else {
            writeln!(out, "  {DIM}also{DIM:#} {}: {}", place(&other.place), glimpse(formula(&other.case)))?;
        }
    }
    if listed < further.len() {
        writeln!(out, "  {DIM}and {} more; --verbose shows them{DIM:#}", grouped(finding.count - 1 - listed as u64))?;
    }
    writeln!(out)
}

/// A case's first value.
fn formula(case: &Value) -> &str {
    case.as_object().and_then(|case| case.values().next()?.as_str()).unwrap_or_default()
}

fn place(place: &Place) -> String {
    let name = place.name.as_ref().map(|name| format!(" ({})", brief(name))).unwrap_or_default();
    format!("{}:{}{name}", visible(&place.file), place.line)
}

fn render_failure(
    at: Option<&Place>,
    case: &Value,
    expected: &Value,
    actual: &Value,
    out: &mut dyn Write,
) -> Result<()> {
    if let Some(at) = at {
        writeln!(out, "  {DIM}at{DIM:#} {}", place(at))?;
    }
    for (position, (key, value)) in case.as_object().into_iter().flatten().enumerate() {
        let style = if position == 0 { BOLD } else { Style::new() };
        writeln!(
            out,
            "  {DIM}{}{DIM:#} {style}{}{style:#}",
            visible(key),
            brief(&value.as_str().map_or_else(|| json::to_string(value), str::to_owned))
        )?;
    }
    let empty = Value::Object(Default::default());
    let expected = if expected.is_null() { &empty } else { expected };
    // What a fixture does not compare is no part of the difference.
    let mut actual = actual.clone();
    if let Some(keys) = actual.as_object_mut().filter(|keys| keys.keys().any(|key| expected.get(key).is_some())) {
        keys.retain(|key, _| key == "error" || expected.get(key).is_some());
    }
    for (mark, line) in diff(expected, &actual) {
        let (style, label) = match mark {
            '-' => (GREEN, "- expected"),
            '+' => (RED, "+ actual  "),
            _ => (DIM, "          "),
        };
        writeln!(out, "  {style}{label} {line}{style:#}")?;
    }
    Ok(())
}
