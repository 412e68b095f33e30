//! Known lists: findings that are accepted, each with its reason.
//!
//! An entry holds only while the engine still gives its wrong answer to its case. So a second fault under the same rule
//! is new, and cannot hide behind one that was mended.

use crate::engines::Engine;
use crate::examine::{Outcome, examine_one};
use crate::language::Language;
use crate::ledger::Ledger;
use crate::report::{Finding, Occurrence, Report, Stale};
use crate::{json, output};
use anyhow::{Context, Result, ensure};
use crossroll_engine::Data;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const VERSION: u64 = 1;
const NO_REASON: &str = "accepted with no reason given";

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    crossroll: u64,
    language: String,
    known: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    id: String,
    engine: String,
    reason: String,
    case: Value,
    actual: Value,
    /// For each file by name, the digests of its cases that failed. Any other that fails there is new.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, BTreeSet<String>>,
}

/// What became of an entry's case when it was asked again.
#[derive(Clone, Copy, PartialEq)]
enum Replay {
    Same,
    Passes,
    Differs,
}

#[derive(Default)]
pub struct Known {
    entries: Vec<Entry>,
    /// By the engine's name and the entry's position.
    replays: BTreeMap<(String, usize), Replay>,
    /// The IDs that an entry's case is blamed on today, which a better shrinker or a finer rule can change.
    current_ids: BTreeMap<(String, usize), String>,
}

impl Known {
    pub fn read<L: Language>(path: &Path) -> Result<Self> {
        let read = || {
            let file: File = json::read_stored(path, VERSION)?;
            ensure!(file.language == L::NAME, "it is for the language {:?}", file.language);
            for entry in file.known.iter().filter(|entry| !entry.case.is_null()) {
                L::Case::deserialize(&entry.case).with_context(|| format!("the case of {}", entry.id))?;
            }
            Ok(Self { entries: file.known, ..Self::default() })
        };
        read().with_context(|| format!("cannot read the known list {}", path.display()))
    }

    /// The entries for an engine. A list about one engine also serves for it under another name.
    fn entries_for(&self, engine: &str) -> impl Iterator<Item = (usize, &Entry)> {
        let about_one = self.entries.iter().all(|entry| entry.engine == self.entries[0].engine);
        self.entries.iter().enumerate().filter(move |(_, entry)| about_one || entry.engine == engine)
    }

    /// Asks each engine the cases of its entries. With `seed`, those that still fail go into the ledger, uncounted.
    pub fn replay<L: Language>(&mut self, engines: &[Engine<L>], ledger: &mut Ledger<L>, seed: bool) {
        for (position, engine) in engines.iter().enumerate() {
            let name = ledger.name(position).to_owned();
            let cases =
                self.entries_for(&name).filter_map(|(nth, entry)| Some((nth, L::Case::deserialize(&entry.case).ok()?)));
            for (nth, case) in cases.collect::<Vec<_>>() {
                let replay = match examine_one(engine, &case) {
                    Outcome::Pass => Replay::Passes,
                    Outcome::Failed(failure) => {
                        let same = same_answer(&failure.actual.to_value(), &self.entries[nth].actual);
                        self.current_ids.insert((name.clone(), nth), failure.cause.id());
                        if seed {
                            ledger.file(position, *failure, None).count -= 1;
                        }
                        if same { Replay::Same } else { Replay::Differs }
                    }
                    _ => continue,
                };
                self.replays.insert((name.clone(), nth), replay);
            }
        }
    }

    /// Marks the findings that are known, and lists the entries that no longer hold.
    pub fn apply(&self, report: &mut Report) {
        for finding in &mut report.findings {
            let contradicted = |entry: &Entry| {
                finding
                    .occurrences
                    .iter()
                    .any(|seen| seen.case == entry.case && !same_answer(&seen.actual, &entry.actual))
            };
            if let Some(entry) = self.entry(&finding.engine, &finding.id).filter(|entry| !contradicted(entry)) {
                match finding.occurrences.iter().find(|occurrence| !entry.lists(occurrence)).cloned() {
                    Some(new) => {
                        (finding.place, finding.case, finding.expected, finding.actual) =
                            (Some(new.place), new.case, new.expected, new.actual);
                        finding.note = Some("the known list has this cause, but not this failure".into());
                    }
                    None => finding.known = Some(entry.reason.clone()),
                }
            }
        }
        for ((engine, nth), replay) in self.replays.iter().filter(|(_, replay)| **replay != Replay::Same) {
            let why = if *replay == Replay::Passes { "no longer fails" } else { "now fails in another way" };
            report.stale.push(Stale { id: self.entries[*nth].id.clone(), engine: engine.clone(), why: why.into() });
        }
        // A recording cannot be asked again, so there an entry is stale when nothing is filed under it.
        for engine in report.engines.iter().filter(|engine| engine.recorded && report.shard.is_none()) {
            let is_found = |entry: &Entry| {
                report.findings.iter().any(|finding| finding.engine == engine.name && finding.id == entry.id)
            };
            let unfound = self.entries_for(&engine.name).filter(|(_, entry)| !is_found(entry));
            report.stale.extend(unfound.map(|(_, entry)| Stale {
                id: entry.id.clone(),
                engine: engine.name.clone(),
                why: "is not in this recording".into(),
            }));
        }
        report.rank();
    }

    /// The entry that accepts a cause, if its replay has not spoken against it.
    pub fn entry(&self, engine: &str, id: &str) -> Option<&Entry> {
        let holds = |&(nth, entry): &(usize, &Entry)| {
            let key = (engine.to_owned(), nth);
            (entry.id == id || self.current_ids.get(&key).is_some_and(|current| current == id))
                && self.replays.get(&key).is_none_or(|replay| *replay == Replay::Same)
        };
        self.entries_for(engine).find(holds).map(|(_, entry)| entry)
    }

    /// Writes the report's failing findings, with the reasons that they had, and the old entries that may still hold.
    pub fn write(&self, report: &Report, path: &Path) -> Result<()> {
        let accept = |finding: &Finding| {
            let old = self.entries_for(&finding.engine).map(|(_, entry)| entry).find(|entry| entry.id == finding.id);
            let mut files = old.filter(|_| finding.known.is_some()).map(|old| old.files.clone()).unwrap_or_default();
            for occurrence in &finding.occurrences {
                files.entry(file_name(occurrence)).or_default().insert(digest(occurrence));
            }
            let reason = finding.known.clone().or(old.map(|old| old.reason.clone())).unwrap_or(NO_REASON.into());
            Entry {
                id: finding.id.clone(),
                engine: finding.engine.clone(),
                reason,
                case: finding.case.clone(),
                actual: finding.actual.clone(),
                files,
            }
        };
        let mut known: Vec<_> = report.findings.iter().filter(|finding| finding.verdict.fails()).map(accept).collect();
        let mut written: BTreeSet<_> = known.iter().map(|new| (new.id.clone(), new.engine.clone())).collect();
        for (nth, old) in self.entries.iter().enumerate() {
            let mended = self.replays.get(&(old.engine.clone(), nth)) == Some(&Replay::Passes);
            if !mended && written.insert((old.id.clone(), old.engine.clone())) {
                known.push(old.clone());
            }
        }
        known.sort_by(|a, b| (&a.engine, &a.id).cmp(&(&b.engine, &b.id)));
        let file = File { crossroll: VERSION, language: report.language.clone(), known };
        output::write_file(path, |out| Ok(writeln!(out, "{}", json::to_string_pretty(&file))?))
    }
}

impl Entry {
    fn lists(&self, occurrence: &Occurrence) -> bool {
        self.files.get(&file_name(occurrence)).is_none_or(|digests| digests.contains(&digest(occurrence)))
    }
}

/// Without its folders, which differ from machine to machine.
fn file_name(occurrence: &Occurrence) -> String {
    occurrence.place.file.rsplit(['/', '\\']).next().unwrap_or_default().into()
}

fn digest(occurrence: &Occurrence) -> String {
    format!("{:016x}", json::digest(&occurrence.case))
}

/// A crash's message may hold addresses or line numbers, so only its kind is compared.
fn same_answer(a: &Value, b: &Value) -> bool {
    // By value: a list that was edited or formatted may have `2` for `2.0`.
    Data::deserialize(a).ok() == Data::deserialize(b).ok()
        || ["crash", "timeout", "protocol"].iter().any(|kind| a.get(kind).is_some() && b.get(kind).is_some())
}
