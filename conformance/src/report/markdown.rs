//! A report as Markdown, for a job summary or a bug report. All text from outside stands in code spans and fences.

use super::text::{brief, case_lines, difference, visible};
use super::{Finding, Report, coverage};
use std::io::{Result, Write};

/// GitHub drops a job summary of more than 1 MiB.
const MAX_BYTES: usize = 800_000;
const MAX_LISTED: usize = 50;

pub fn render(report: &Report, out: &mut dyn Write) -> Result<()> {
    let (word, grounds) = report.verdict();
    let plain = |text: &str| {
        if text.chars().all(|c| c.is_ascii_alphanumeric() || " ,;".contains(c)) { text.into() } else { code(text) }
    };
    writeln!(out, "## Crossroll: {word}\n\n{}.\n", plain(&grounds))?;
    for problem in report.problems.iter().take(MAX_LISTED) {
        writeln!(out, "- **Problem:** {}", code(problem))?;
    }
    let areas = report.areas();
    let heads: String = areas.iter().map(|area| format!(" {} |", cell(&plain(area)))).collect();
    writeln!(out, "\n| Engine |{heads} All cases |\n|---|{}---|", "--:|".repeat(areas.len()))?;
    for engine in &report.engines {
        let shares: String = areas.iter().map(|area| format!(" {} |", engine.area(area).percentage())).collect();
        let name = cell(&code(&format!("{} {}", engine.name, engine.version)));
        writeln!(out, "| {name} |{shares} {} |", engine.totals.in_words())?;
    }
    writeln!(out, "\n- The cases met {}.", coverage::in_words(&coverage::sections(&report.coverage)))?;
    report.facts().iter().take(MAX_LISTED).try_for_each(|fact| writeln!(out, "- {}", code(fact)))?;

    let (mut text, mut findings) = (Vec::new(), report.all_findings().peekable());
    while let Some(finding) = findings.next_if(|_| text.len() < MAX_BYTES) {
        render_finding(finding, report, &mut text)?;
    }
    out.write_all(&text)?;
    match findings.count() {
        0 => Ok(()),
        more => writeln!(out, "\nAnd {more} more, which the JSON and HTML reports have."),
    }
}

fn render_finding(finding: &Finding, report: &Report, out: &mut dyn Write) -> Result<()> {
    let (label, id, engine) = (finding.label(), code(&finding.id), code(&finding.engine));
    writeln!(out, "\n### {label}: {id}\n\nIn {engine} ({}).\n", finding.circumstances())?;
    if let (Some(text), Some(section)) = (&finding.rule_text, &finding.section) {
        writeln!(out, "> {} ({})\n", escaped(text), escaped(section))?;
    }
    let at = finding.place.iter().map(|place| format!("  at {place}"));
    let case = case_lines(&finding.case).into_iter().map(|(key, text)| format!("  {key} {}", brief(&text)));
    let diff = difference(&finding.expected, &finding.actual)
        .into_iter()
        .map(|(mark, line)| format!("{} {line}", mark.label()));
    let remarks = finding.remarks().into_iter().map(|remark| format!("  {}", brief(&remark)));
    fenced("diff", &at.chain(case).chain(diff).chain(remarks).collect::<Vec<_>>().join("\n"), out)?;
    let command = finding.command(report).filter(|command| finding.fails() && command.len() < 20_000);
    command.iter().try_for_each(|command| fenced("sh", command, out))
}

/// More backticks than any run of them in `text`.
fn fence(text: &str, at_least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(at_least, usize::max))
}

fn fenced(language: &str, text: &str, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{0}{language}\n{text}\n{0}", fence(text, 3))
}

fn code(text: &str) -> String {
    let text = brief(text);
    let padding = if text.contains('`') || text.is_empty() { " " } else { "" };
    format!("{0}{padding}{text}{padding}{0}", fence(&text, 1))
}

/// A bar ends a table's cell even inside a code span, and a backslash before it would undo its escape.
fn cell(text: &str) -> String {
    text.replace("\\|", "\\ |").replace('|', "\\|")
}

/// For a rule's text, which is prose.
fn escaped(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>&~$@#:|".contains(c) { format!("\\{c}") } else { c.into() };
    visible(text).chars().map(escape).collect()
}
