//! Gathers outcomes into totals and findings, in memory that does not grow with the number of cases.

use crate::engines::{Engine, Health, Profile};
use crate::examine::{Failure, Outcome};
use crate::fuzz::survive;
use crate::json;
use crate::language::{Language, Trail};
use crate::protocol::Reply;
use crate::report::coverage::Tally;
use crate::report::{Agreement, Area, EngineReport, Finding, Occurrence, Place, Report, Stance};
use crate::verdict::{Totals, Verdict};
use serde_json::Value;
use std::collections::BTreeMap;

/// How many of a finding's failures are kept in full.
pub const MAX_OCCURRENCES: usize = 1000;
/// How many different reasons for declining are told apart, for each engine.
const MAX_REASONS: usize = 20;

/// An engine's position, and a cause's key.
pub type Key = (usize, (&'static str, &'static str));

struct Account {
    profile: Profile,
    areas: Vec<Totals>,
    unsupported: BTreeMap<String, u64>,
}

/// One cause in one engine.
pub struct Entry<L: Language> {
    /// The plainest failure seen, and of those the smallest.
    pub witness: Failure<L>,
    pub size: u64,
    pub place: Option<Place>,
    pub count: u64,
    pub flaky: bool,
    /// What the other engines say to the witness.
    pub others: Vec<Stance>,
    occurrences: Vec<Occurrence>,
}

pub struct Ledger<L: Language> {
    accounts: Vec<Account>,
    pub entries: BTreeMap<Key, Entry<L>>,
    /// For each pair of engines: the cases that both answered, and those that they answered alike.
    pairs: BTreeMap<(usize, usize), (u64, u64)>,
    /// For each rule of the language.
    coverage: Vec<Tally>,
}

/// Two builds of one engine greet alike, and findings must still tell them apart.
pub fn unused_name(name: &str, is_used: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|nth| format!("{name}#{nth}")));
    names.find(|name| !is_used(name)).unwrap_or_default()
}

fn sum<'t>(parts: impl IntoIterator<Item = &'t Totals>) -> Totals {
    let mut totals = Totals::default();
    parts.into_iter().for_each(|part| totals.add(part));
    totals
}

/// Stands for an outcome when engines are compared. Every pass is the spec's answer, and so the same.
pub fn fingerprint<L: Language>(outcome: &Outcome<L>) -> Option<u64> {
    match outcome {
        Outcome::Pass => Some(0),
        Outcome::Failed(failure) => Some(match &failure.actual {
            Reply::Answer(answer) => {
                let mut answer = json::to_value(answer);
                answer.sort_all_objects();
                json::digest(&answer)
            }
            _ => json::digest(&failure.cause.verdict),
        }),
        _ => None,
    }
}

impl<L: Language> Ledger<L> {
    pub fn new(profiles: impl IntoIterator<Item = Profile>) -> Self {
        let mut accounts: Vec<Account> = Vec::new();
        for mut profile in profiles {
            profile.name =
                unused_name(&profile.name, |name| accounts.iter().any(|account| account.profile.name == name));
            accounts.push(Account {
                profile,
                areas: vec![Totals::default(); L::AREAS.len()],
                unsupported: BTreeMap::new(),
            });
        }
        Self {
            accounts,
            entries: BTreeMap::new(),
            pairs: BTreeMap::new(),
            coverage: vec![Tally::default(); L::rules().len()],
        }
    }

    pub fn of(engines: &[Engine<L>]) -> Self {
        Self::new(engines.iter().map(|engine| engine.profile.clone()))
    }

    pub fn name(&self, engine: usize) -> &str {
        &self.accounts[engine].profile.name
    }

    /// Notes the rules that a case meets, once however many engines answer it.
    pub fn cover(&mut self, trail: &Trail) {
        trail.rules.iter().for_each(|&rule| self.coverage[rule].cases += 1);
        trail.refusal.iter().for_each(|&rule| self.coverage[rule].refused += 1);
    }

    /// Counts an outcome, and hands back its failure if it is one.
    pub fn count(&mut self, engine: usize, area: usize, outcome: Outcome<L>) -> Option<Failure<L>> {
        let Account { areas, unsupported, .. } = &mut self.accounts[engine];
        let totals = &mut areas[area];
        match outcome {
            Outcome::Pass => totals.count(Verdict::Pass, 1),
            Outcome::Skipped => totals.skipped += 1,
            Outcome::Unsupported(why) => {
                totals.count(Verdict::Unsupported, 1);
                let why = if unsupported.len() < MAX_REASONS || unsupported.contains_key(&why) {
                    why
                } else {
                    "other reasons".into()
                };
                *unsupported.entry(why).or_default() += 1;
            }
            Outcome::Failed(failure) => {
                totals.count(failure.cause.verdict, 1);
                return Some(*failure);
            }
        }
        None
    }

    /// Files a failure under its cause.
    pub fn file(&mut self, engine: usize, failure: Failure<L>, place: Option<Place>) -> &mut Entry<L> {
        let size = L::size(&failure.case);
        let new = || Entry {
            witness: failure.clone(),
            size,
            place: place.clone(),
            count: 0,
            flaky: false,
            others: Vec::new(),
            occurrences: Vec::new(),
        };
        let entry = self.entries.entry((engine, failure.cause.key())).or_insert_with(new);
        entry.count += 1;
        if let Some(place) = place.clone().filter(|_| entry.occurrences.len() < MAX_OCCURRENCES) {
            let (case, expected) = (json::to_value(&failure.case), json::to_value(&failure.expected));
            entry.occurrences.push(Occurrence { place, case, expected, actual: failure.actual.to_value() });
        }
        if (failure.errors(), size) < (entry.witness.errors(), entry.size) {
            (entry.witness, entry.size, entry.place) = (failure, size, place);
        }
        entry
    }

    /// Takes the [`fingerprint`] of each engine that answered one case.
    pub fn compare(&mut self, answers: &[(usize, u64)]) {
        for (position, &(a, first)) in answers.iter().enumerate() {
            for &(b, second) in &answers[position + 1..] {
                let (both, alike) = self.pairs.entry((a.min(b), a.max(b))).or_default();
                (*both, *alike) = (*both + 1, *alike + u64::from(first == second));
            }
        }
    }

    /// `health` belongs to the first engines, in order.
    pub fn into_report(self, command: &str, health: Vec<Health>) -> Report {
        let name = |engine: usize| self.accounts[engine].profile.name.clone();
        let mut report = Report::new(command, L::NAME, sum(self.accounts.iter().flat_map(|account| &account.areas)));
        let met = L::rules().iter().zip(self.coverage).filter(|(_, tally)| tally.cases > 0);
        report.coverage = met.map(|(rule, tally)| (rule.id.into(), tally)).collect();
        report.findings.extend(self.entries.into_iter().map(|((engine, _), entry)| finding(name(engine), entry)));
        report.agreement.extend(self.pairs.into_iter().map(|((a, b), (cases, agree))| Agreement {
            engines: [name(a), name(b)],
            cases,
            agree,
        }));
        for (engine, Health { incidents, abandoned }) in health.into_iter().enumerate() {
            report.problems.extend(abandoned.map(|why| format!("gave up on {}: {why}", name(engine))));
            for verdict in [Verdict::Crash, Verdict::Timeout, Verdict::Protocol] {
                let alike = incidents.iter().filter(|incident| incident.verdict == verdict);
                report.findings.extend(alike.clone().min_by_key(|incident| &incident.message).map(|incident| {
                    Finding {
                        actual: Reply::<()>::Failed(Box::new(incident.clone())).to_value(),
                        stderr: incident.stderr.clone(),
                        count: alike.count() as u64,
                        note: Some("no single case makes it happen again".into()),
                        ..Finding::new(format!("engine:{}", verdict.name()), verdict, name(engine))
                    }
                }));
            }
        }
        let summary = |Account { profile, areas, unsupported }| {
            let totals = sum(&areas);
            let areas = L::AREAS
                .iter()
                .zip(areas)
                .filter(|(_, totals)| *totals != Totals::default())
                .map(|(&name, totals)| Area { name: name.into(), totals })
                .collect();
            let Profile { name, version, spec, source, recorded, .. } = profile;
            EngineReport { name, version, spec_version: spec.to_string(), source, recorded, totals, areas, unsupported }
        };
        report.engines = self.accounts.into_iter().map(summary).collect();
        report.rank();
        report
    }
}

fn finding<L: Language>(engine: String, entry: Entry<L>) -> Finding {
    let Entry {
        witness: Failure { cause, case, expected, actual, note },
        place,
        count,
        flaky,
        others,
        occurrences,
        ..
    } = entry;
    Finding {
        rule: Some(cause.rule.id.into()),
        rule_text: Some(cause.rule.text.into()),
        section: Some(cause.rule.section.into()),
        area: survive(|| L::AREAS[L::trail(&case).area].into()).ok(),
        silent: cause.verdict == Verdict::Wrong && actual.answer().is_some_and(|answer| L::is_silent(&case, answer)),
        case: json::to_value(&case),
        expected: json::to_value(&expected),
        actual: actual.to_value(),
        stderr: if let Reply::Failed(breakdown) = actual { breakdown.stderr } else { None },
        count,
        note,
        flaky,
        place,
        others,
        occurrences,
        ..Finding::new(cause.id(), cause.verdict, engine)
    }
}

/// What another engine says to a finding's witness.
pub fn stance<L: Language>(engine: &str, witness: &Failure<L>, outcome: &Outcome<L>) -> Option<Stance> {
    let agrees = fingerprint(outcome)? == fingerprint(&Outcome::Failed(Box::new(witness.clone())))?;
    let (verdict, actual) = match outcome {
        Outcome::Failed(failure) => (failure.cause.verdict, failure.actual.to_value()),
        _ => (Verdict::Pass, Value::Null),
    };
    Some(Stance { engine: engine.into(), verdict, agrees, actual })
}
