//! The sentences about a whole result that every format shows. Text from engines in them is not yet escaped.

use super::text::{grouped, plural};
use super::{Change, EngineReport, Finding, Report};
use crate::verdict::Totals;

impl Report {
    /// The verdict in a word, and what it rests on.
    pub fn verdict(&self) -> (&'static str, String) {
        let failing = self.findings.iter().filter(|finding| finding.fails()).count() as u64;
        let findings = (failing > 0).then(|| plural(failing, "finding"));
        let grounds =
            findings.clone().into_iter().chain(self.objections.iter().cloned()).collect::<Vec<_>>().join("; ");
        let all = plural(self.totals.cases, "case");
        match (self.exit_code(), self.command.as_str()) {
            (2, _) => {
                let problems = plural(self.problems.len() as u64, "problem");
                ("incomplete", findings.map_or(problems.clone(), |findings| format!("{problems} and {findings}")))
            }
            (0, "verify") => ("verified", format!("nothing wrong in {all}")),
            (_, "verify") => ("not verified", grounds),
            (0, _) if self.certificate.is_some() => ("certified", format!("nothing wrong in {all}")),
            (_, _) if self.certificate.is_some() => ("not certified", grounds),
            (0, _) if self.findings.iter().any(|finding| finding.known.is_some()) => {
                ("ok", "nothing new is wrong".into())
            }
            (0, _) => ("ok", "nothing wrong".into()),
            _ => ("failed", grounds),
        }
    }

    /// How the result came about, a sentence each.
    pub fn facts(&self) -> Vec<String> {
        let mut facts = Vec::new();
        if let Some(fixed) = &self.fixed {
            let count = |change| self.findings.iter().filter(|finding| finding.change == Some(change)).count();
            let (new, unchanged) = (count(Change::New), count(Change::Unchanged));
            facts.push(format!("against the baseline: {new} new, {} fixed, {unchanged} unchanged", fixed.len()));
        }
        facts.extend(self.shard.iter().map(|record| format!("shard {} of {}", record.shard, record.job)));
        for suite in self.certificate.iter().flat_map(|certificate| &certificate.suites) {
            let name = suite.path.as_deref().unwrap_or("the embedded suite");
            facts.push(format!("{name}: {}, SHA-256 {}", plural(suite.cases, "case"), suite.sha256));
        }
        for hunt in &self.hunts {
            let cases = hunt.lanes.iter().fold(0, |all, &lane| lane.saturating_add(all));
            facts.push(format!(
                "hunted {} in {:.1} s ({} a second){} with --seed {}",
                plural(cases, "case"),
                hunt.seconds,
                grouped((cases as f64 / hunt.seconds) as u64),
                if hunt.interrupted { ", until interrupted," } else { "" },
                hunt.seed
            ));
            facts.extend(
                hunt.added_to_corpus.map(|added| format!("added {} to the corpus", plural(added as u64, "case"))),
            );
        }
        for stale in &self.stale {
            facts.push(format!("stale known entry {} for {}: it {}", stale.id, stale.engine, stale.why));
        }
        facts.extend(self.left_out.iter().map(|line| format!("left out {line}")).chain(self.notes.iter().cloned()));
        for pair in &self.agreement {
            let [a, b] = &pair.engines;
            facts.push(format!("{a} and {b} agree on {} of {}", grouped(pair.agree), plural(pair.cases, "case")));
        }
        for engine in &self.engines {
            let declined = |(why, &count)| format!("unsupported by {}, {}: {why}", engine.name, plural(count, "case"));
            facts.extend(engine.unsupported.iter().map(declined));
        }
        facts
    }

    /// Its findings, and then those of a baseline that are gone.
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(self.fixed.iter().flatten())
    }

    /// The names of the areas that any engine has.
    pub fn areas(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for area in self.engines.iter().flat_map(|engine| &engine.areas) {
            names.extend((!names.contains(&area.name.as_str())).then_some(area.name.as_str()));
        }
        names
    }
}

impl EngineReport {
    pub fn area(&self, name: &str) -> Totals {
        self.areas.iter().find(|area| area.name == name).map(|area| area.totals).unwrap_or_default()
    }
}

impl Totals {
    /// The cases on which an engine is not at fault. One that it declined is not among them.
    pub fn sound(&self) -> u64 {
        self.pass.saturating_add(self.unspecified)
    }

    /// Rounded down, so that only a clean sheet shows 100%.
    pub fn percentage(&self) -> String {
        match (u128::from(self.sound()) * 1000).checked_div(self.cases.into()) {
            None => "no cases".into(),
            Some(1000) => "100%".into(),
            Some(tenths) => format!("{}.{}%", tenths / 10, tenths % 10),
        }
    }

    /// Such as `3 wrong, 1 crash`; empty if every case passed.
    pub fn others(&self) -> String {
        let counts = self.by_verdict().into_iter().skip(1).map(|(verdict, count)| (count, verdict.name()));
        let counts = counts.chain([(self.skipped, "not run")]).filter(|&(count, _)| count > 0);
        counts.map(|(count, name)| format!("{} {name}", grouped(count))).collect::<Vec<_>>().join(", ")
    }

    pub fn in_words(&self) -> String {
        let passed = format!("{} of {} passed", grouped(self.pass), plural(self.cases, "case"));
        [passed, self.others()].join(", ").trim_end_matches(", ").into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentages_round_down() {
        let of = |pass, cases| Totals { pass, cases, ..Totals::default() }.percentage();
        assert_eq!([of(99_999, 100_000), of(2, 3), of(7, 7), of(0, 0)], ["99.9%", "66.6%", "100%", "no cases"]);
    }
}
