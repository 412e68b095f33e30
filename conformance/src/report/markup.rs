//! A report as HTML, JUnit XML and an SVG badge. The templates escape everything that they are given.

use super::coverage::{self, Section};
use super::text::{brief, case_lines, difference, formula, glimpse, grouped, plural, visible, visible_lines};
use super::{EngineReport, Finding, Report};
use crate::verdict::{Totals, Verdict};
use askama::Template;
use std::collections::{BTreeSet, HashSet};

/// How many findings start unfolded, and how many further failures each lists.
const UNFOLDED: usize = 25;
const LISTED: usize = 25;

#[derive(Template)]
#[template(path = "report.html")]
pub struct Html<'a> {
    report: &'a Report,
    sections: Vec<Section>,
    blamed: HashSet<&'a str>,
}

impl<'a> Html<'a> {
    pub fn of(report: &'a Report) -> Self {
        let failing = report.findings.iter().filter(|finding| finding.verdict.fails());
        let blamed = failing.filter_map(|finding| finding.rule.as_deref()).collect();
        Self { report, sections: coverage::sections(&report.coverage), blamed }
    }

    fn tone(&self) -> &'static str {
        ["good", "bad", "warn"][usize::from(self.report.exit_code())]
    }

    fn labels(&self) -> BTreeSet<&'static str> {
        self.report.all_findings().map(Finding::label).collect()
    }

    fn rule_tone(&self, id: &str, cases: &u64) -> &'static str {
        if self.blamed.contains(id) {
            "bad"
        } else if *cases > 0 {
            "good"
        } else {
            "none"
        }
    }
}

fn tone(totals: &Totals) -> &'static str {
    match totals.cases.saturating_sub(totals.sound()) {
        _ if totals.cases == 0 => "none",
        0 => "good",
        short if short == totals.unsupported => "warn",
        _ => "bad",
    }
}

fn finding_tone(finding: &Finding) -> &'static str {
    if finding.label() == "fixed" {
        "good"
    } else if finding.fails() {
        "bad"
    } else {
        "warn"
    }
}

/// A suite for each engine, with a test for each finding and one for the passing cases of each area.
#[derive(Template)]
#[template(path = "junit.xml")]
pub struct Junit<'a> {
    pub report: &'a Report,
}

/// The attributes of a JUnit suite.
#[derive(Default)]
struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
    skipped: usize,
}

impl Junit<'_> {
    fn findings_of(&self, engine: &EngineReport) -> Vec<&Finding> {
        self.report.findings.iter().filter(|finding| finding.engine == engine.name).collect()
    }

    fn counts(&self, engines: &[EngineReport], with_job: bool) -> Counts {
        let findings: Vec<_> = engines.iter().flat_map(|engine| self.findings_of(engine)).collect();
        let count = |name| findings.iter().filter(|finding| element(finding) == name).count();
        let areas = engines.iter().flat_map(|engine| &engine.areas).filter(|area| area.totals.pass > 0).count();
        let [objections, problems] =
            [&self.report.objections, &self.report.problems].map(|all| all.len() * usize::from(with_job));
        Counts {
            tests: findings.len() + areas + objections + problems,
            failures: count("failure") + objections,
            errors: count("error") + problems,
            skipped: count("skipped"),
        }
    }

    fn details(&self, finding: &Finding) -> String {
        let mut text = Vec::new();
        _ = super::terminal::render_finding(finding, false, &mut anstream::StripStream::new(&mut text));
        String::from_utf8_lossy(&text).into_owned() + &finding.command(self.report).unwrap_or_default()
    }
}

fn element(finding: &Finding) -> &'static str {
    if !finding.fails() {
        "skipped"
    } else if finding.verdict == Verdict::Wrong {
        "failure"
    } else {
        "error"
    }
}

#[derive(Template)]
#[template(path = "badge.svg")]
pub struct Badge {
    label: String,
    status: String,
    colour: &'static str,
}

impl Badge {
    pub fn of(report: &Report) -> Self {
        let spec = report.engines.iter().map(|engine| &engine.spec_version).min().cloned().unwrap_or_default();
        let status = match report.verdict().0 {
            "ok" if report.totals.sound() == report.totals.cases => "passing".into(),
            "ok" => report.totals.percentage(),
            "failed" => format!("failing, {}", report.totals.percentage()),
            "not certified" => format!("not certified, {}", report.totals.percentage()),
            word => word.into(),
        };
        let colour = ["#1a7f37", "#c62828", "#9a6700"][usize::from(report.exit_code())];
        Self { label: glimpse(&format!("{} {spec}", report.language)), status, colour }
    }

    /// The text is stretched to this, so it need only be near.
    fn width(text: &str) -> usize {
        text.chars().count() * 13 / 2
    }
}
