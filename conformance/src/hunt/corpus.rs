//! The corpus that grows from hunt to hunt: a folder of recordings of the built-in engine.

use super::Hunt;
use super::novelty::Novelty;
use crate::engines::{Profile, recording};
use crate::language::Language;
use crate::protocol::Reply;
use crate::suite::{Filter, Suite};
use crate::{json, output};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The most cases that a hunt starts from. They are all in memory.
const MAX_CASES: usize = 40_000;

/// The cases of the embedded suite, and then those under `paths`.
pub fn load<L: Language>(paths: &[PathBuf]) -> Result<Vec<L::Case>> {
    let mut cases = read::<L>(&[], usize::MAX)?;
    let (content, files): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| L::recognises(path));
    if !files.is_empty() {
        cases.extend(read::<L>(&files, MAX_CASES)?);
    }
    if !content.is_empty() {
        cases.extend(L::cases_of(&content)?);
    }
    Ok(cases)
}

pub fn digest<L: Language>(cases: &[L::Case]) -> String {
    format!("{:016x}", json::digest(&cases))
}

fn read<L: Language>(paths: &[PathBuf], most: usize) -> Result<Vec<L::Case>> {
    let (mut suite, mut cases) = (Suite::<L>::open(paths, Filter::default()), Vec::new());
    while let Some(wave) = suite.next_wave() {
        cases.extend(wave.into_iter().map(|item| item.case));
        ensure!(
            cases.len() <= most,
            "a hunt starts from at most {most} cases; `crossroll minimise` shrinks a corpus, and `run` takes any number"
        );
    }
    ensure!(suite.problems.is_empty(), suite.problems.join("\n"));
    Ok(cases)
}

/// Adds the findings' cases, and those that reach a pair of rules that the corpus did not. Gives how many.
pub fn save<L: Language>(hunt: &Hunt<L>, folder: &Path) -> Result<usize> {
    let mut seen: HashSet<_> = hunt.plan.corpus.iter().map(json::digest).collect();
    let mut room = MAX_CASES.saturating_sub(hunt.plan.corpus.len());
    let witnesses = hunt.ledger.entries.values().map(|entry| &entry.witness.case).collect();
    let pooled = novel::<L>(&hunt.plan.corpus, hunt.lanes.iter().flat_map(|lane| &lane.pool).collect());
    let mut added = 0;
    for (kind, cases) in [("findings", witnesses), ("reached", pooled)] {
        let cases: Vec<_> = cases.into_iter().filter(|case| seen.insert(json::digest(case))).take(room).collect();
        write::<L>(folder, kind, &cases)?;
        (added, room) = (added + cases.len(), room - cases.len());
    }
    Ok(added)
}

/// Gives how many cases there were, and how many are left.
pub fn minimise<L: Language>(folder: &Path) -> Result<(usize, usize)> {
    let prefix = format!("{}-reached-", L::NAME);
    let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix));
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<_> = listing.with_context(|| format!("cannot read {}", folder.display()))?;
    files.retain(is_ours);
    files.sort();
    let cases = if files.is_empty() { Vec::new() } else { read::<L>(&files, usize::MAX)? };
    let mut kept = novel::<L>(&load::<L>(&[])?, cases.iter().collect());
    kept.truncate(MAX_CASES / 2);
    // The old files go only once the new one is there.
    let new = write::<L>(folder, "reached", &kept)?;
    for old in files.iter().filter(|&old| *old != new) {
        fs::remove_file(old).with_context(|| format!("cannot remove {}", old.display()))?;
    }
    Ok((cases.len(), kept.len()))
}

/// The smallest of `candidates` that add a pair of rules to those that `old` reach.
fn novel<'c, L: Language>(old: &[L::Case], mut candidates: Vec<&'c L::Case>) -> Vec<&'c L::Case> {
    let mut novelty = Novelty::new(L::rules());
    old.iter().for_each(|case| _ = novelty.add(&L::trail(case).rules));
    candidates.sort_by_cached_key(|case| L::size(case));
    candidates.retain(|case| novelty.add(&L::trail(case).rules));
    candidates
}

/// The file is named by its content, so that hunts that share a folder never clash.
fn write<L: Language>(folder: &Path, kind: &str, cases: &[&L::Case]) -> Result<PathBuf> {
    let path = folder.join(format!("{}-{kind}-{:016x}.jsonl", L::NAME, json::digest(&cases)));
    if !cases.is_empty() {
        let (mut text, settings) = (Vec::new(), L::settings(L::NEWEST, &[]));
        recording::write_header::<L>(&mut text, &Profile::built_in::<L>(L::NEWEST));
        for case in cases {
            recording::write_entry::<L>(&mut text, case, Reply::Answer(L::answer(case, &settings)));
        }
        output::write_file(&path, |out| Ok(out.write_all(&text)?))?;
    }
    Ok(path)
}
