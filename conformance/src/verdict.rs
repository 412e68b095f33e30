//! What an answer was found to be.

use crossroll_engine::RuleInfo;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// From the gravest to the mildest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Wrong,
    Crash,
    Timeout,
    Protocol,
    Unspecified,
    Unsupported,
    #[default]
    Pass,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["wrong", "crash", "timeout", "protocol", "unspecified", "unsupported", "pass"][self as usize]
    }

    /// Whether it makes a run fail.
    pub fn fails(self) -> bool {
        self <= Verdict::Protocol
    }
}

/// Why an answer did not pass. Failures with the same cause are one finding.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    pub verdict: Verdict,
    pub rule: &'static RuleInfo,
    /// The kind of mismatch, such as `result` or `missed-error`.
    pub kind: &'static str,
}

impl Cause {
    /// A cause whose verdict says all there is to say about the kind of mismatch.
    pub fn new(verdict: Verdict, rule: &'static RuleInfo) -> Self {
        Self { verdict, rule, kind: verdict.name() }
    }

    pub fn wrong(rule: &'static RuleInfo, kind: &'static str) -> Self {
        Self { verdict: Verdict::Wrong, rule, kind }
    }

    pub fn id(&self) -> String {
        format!("{}:{}", self.rule.id, self.kind)
    }

    /// Stands for the ID where a string would be waste.
    pub fn key(&self) -> (&'static str, &'static str) {
        (self.rule.id, self.kind)
    }
}

/// How many cases got each verdict. With several engines, a case counts once for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Totals {
    pub cases: u64,
    pub pass: u64,
    pub wrong: u64,
    pub crash: u64,
    pub timeout: u64,
    pub protocol: u64,
    pub unspecified: u64,
    pub unsupported: u64,
    /// Not run, because the engine was given up on or the run was interrupted. These are not among `cases`.
    pub skipped: u64,
}

impl Totals {
    pub fn count(&mut self, verdict: Verdict, cases: u64) {
        self.cases = self.cases.saturating_add(cases);
        let count = match verdict {
            Verdict::Wrong => &mut self.wrong,
            Verdict::Crash => &mut self.crash,
            Verdict::Timeout => &mut self.timeout,
            Verdict::Protocol => &mut self.protocol,
            Verdict::Unspecified => &mut self.unspecified,
            Verdict::Unsupported => &mut self.unsupported,
            Verdict::Pass => &mut self.pass,
        };
        *count = count.saturating_add(cases);
    }

    pub fn by_verdict(&self) -> [(Verdict, u64); 7] {
        [
            (Verdict::Pass, self.pass),
            (Verdict::Wrong, self.wrong),
            (Verdict::Crash, self.crash),
            (Verdict::Timeout, self.timeout),
            (Verdict::Protocol, self.protocol),
            (Verdict::Unspecified, self.unspecified),
            (Verdict::Unsupported, self.unsupported),
        ]
    }

    pub fn add(&mut self, other: &Totals) {
        other.by_verdict().into_iter().for_each(|(verdict, cases)| self.count(verdict, cases));
        self.skipped = self.skipped.saturating_add(other.skipped);
    }
}
