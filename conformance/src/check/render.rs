//! Diagnostics as a compiler shows them, and as a result for the other formats.

use super::locate::Outline;
use super::{Checked, Diagnostic};
use crate::report::terminal::{GREEN, RED, YELLOW};
use crate::report::text::{brief, excerpt, grouped, plural, visible};
use crate::report::{EngineReport, Finding, Place, Report};
use crate::verdict::{Totals, Verdict};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::json;
use std::io::{self, Write};
use std::ops::Range;

/// How many diagnostics are shown unless all are asked for.
const SHOWN: usize = 100;

/// A diagnostic with its line.
pub struct Located<'c> {
    diagnostic: &'c Diagnostic,
    file: &'c str,
    line: usize,
    column: usize,
    /// The line, cut down and made visible, and the bytes of it that are at fault.
    excerpt: (String, Range<usize>),
}

/// In the order of files and lines.
pub fn locate(checked: &Checked) -> Vec<Located<'_>> {
    let mut diagnostics: Vec<_> = checked.diagnostics.iter().collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.source);
    let mut located = Vec::new();
    for group in diagnostics.chunk_by(|a, b| a.source == b.source) {
        let source = &checked.sources[group[0].source];
        let (text, outline) = (source.text.as_str(), Outline::of(&source.text));
        let mut ranges: Vec<_> = group.iter().map(|&one| (outline.locate(&one.pointer, &one.part), one)).collect();
        ranges.sort_by_key(|(range, _)| range.start);
        let (mut line, mut column, mut passed) = (1, 1, 0);
        for (range, diagnostic) in ranges {
            for character in text[passed..range.start].chars() {
                (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            passed = range.start;
            located.push(Located { diagnostic, file: &source.name, line, column, excerpt: excerpt(text, range) });
        }
    }
    located
}

pub fn render(checked: &Checked, located: &[Located], verbose: bool, out: &mut dyn Write) -> io::Result<()> {
    let shown = if verbose { located.len() } else { located.len().min(SHOWN) };
    // Errors must not be crowded out by warnings.
    let mut listed: Vec<_> = located.iter().collect();
    listed.sort_by_key(|one| one.diagnostic.is_warning && shown < located.len());
    for Located { diagnostic, file, line, column, excerpt: (text, marked) } in &listed[..shown] {
        let level = if diagnostic.is_warning { Level::WARNING } else { Level::ERROR };
        let mark = AnnotationKind::Primary.span(marked.clone()).label(brief(&diagnostic.pointer));
        let group = level
            .primary_title(brief(&diagnostic.message))
            .id(&diagnostic.code)
            .element(Snippet::source(text).path(visible(file)).line_start(*line).annotation(mark))
            .elements(diagnostic.help.iter().map(|help| Level::HELP.message(brief(help))));
        // The renderer counts the column in the excerpt, which may be only a part of the line.
        let [counted, real] =
            [text[..marked.start].chars().count() + 1, *column].map(|column| format!(":{line}:{column}\n"));
        writeln!(out, "{}\n", Renderer::styled().term_width(400).render(&[group]).replacen(&counted, &real, 1))?;
    }
    if shown < located.len() {
        writeln!(out, "and {} more; --verbose shows them\n", grouped((located.len() - shown) as u64))?;
    }
    notes(checked).try_for_each(|note| writeln!(out, "{YELLOW}{}{YELLOW:#}", brief(&note)))?;
    let warnings = located.iter().filter(|one| one.diagnostic.is_warning).count() as u64;
    let errors = located.len() as u64 - warnings;
    let (style, word) = if errors == 0 { (GREEN, "ok") } else { (RED, "failed") };
    let (all, subject) = (plural(checked.checked.0, checked.checked.1), brief(&checked.subject));
    writeln!(
        out,
        "{style}{word}{style:#}: {} and {} in {all} of {subject}",
        plural(errors, "error"),
        plural(warnings, "warning")
    )
}

fn notes(checked: &Checked) -> impl Iterator<Item = String> {
    let unchecked = checked.unchecked.iter().map(|(why, &count)| format!("not checked ({}): {why}", grouped(count)));
    checked.remarks.iter().cloned().chain(unchecked)
}

/// An error is a `wrong` finding, and a warning an `unspecified` one. What was checked stands as the engine.
pub fn report(checked: &Checked, located: &[Located], language: &str) -> Report {
    let finding = |Located { diagnostic, file, line, column, excerpt }: &Located| {
        let Diagnostic { is_warning, code, message, help, pointer, .. } = diagnostic;
        let verdict = if *is_warning { Verdict::Unspecified } else { Verdict::Wrong };
        Finding {
            case: json!({ "text": excerpt.0.trim(), "pointer": pointer, "column": column }),
            actual: json!({ "error": code, "message": message }),
            note: help.clone(),
            count: 1,
            place: Some(Place { file: (*file).into(), line: *line as u64, name: None }),
            ..Finding::new(format!("{code} at {file}:{line}:{column}"), verdict, checked.subject.clone())
        }
    };
    let (findings, mut totals): (Vec<_>, _) = (located.iter().map(finding).collect(), Totals::default());
    findings.iter().for_each(|finding| totals.count(finding.verdict, 1));
    totals.count(Verdict::Pass, checked.checked.0.saturating_sub(totals.cases));
    totals.skipped = checked.unchecked.values().sum();
    let engines = vec![EngineReport { name: checked.subject.clone(), totals, ..EngineReport::default() }];
    Report { engines, findings, notes: notes(checked).collect(), ..Report::new("check", language, totals) }
}
