//! The corpus that grows from hunt to hunt: a folder of recordings of the built-in engine.

use super::Hunt;
use super::novelty::Novelty;
use crate::engines::{Profile, recording};
use crate::language::Language;
use crate::protocol::Reply;
use crate::suite::{Filter, Suite};
use crate::{json, output};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The most cases that a hunt starts from. They are all in memory.
const MAX_CASES: usize = 40_000;

/// The cases of the embedded suite, and then those under `paths`.
pub fn load<L: Language>(paths: &[PathBuf]) -> Result<Vec<L::Case>> {
    let mut cases = Vec::new();
    for paths in [Some(&[][..]), (!paths.is_empty()).then_some(paths)].into_iter().flatten() {
        let mut suite = Suite::<L>::open(paths, Filter::default());
        while let Some(wave) = suite.next_wave() {
            cases.extend(wave.into_iter().map(|item| item.case));
            ensure!(
                cases.len() <= MAX_CASES,
                "a hunt starts from at most {MAX_CASES} cases; `crossroll run` takes any number"
            );
        }
        ensure!(suite.problems.is_empty(), suite.problems.join("\n"));
    }
    Ok(cases)
}

/// Adds one file with the findings' cases and those that reach a pair of rules that the corpus did not. Gives how many.
pub fn save<L: Language>(hunt: &Hunt<L>, folder: &Path) -> Result<usize> {
    let mut novelty = Novelty::new(L::rules());
    let mut is_novel = |case: &L::Case| novelty.add(&L::trail(case).rules);
    hunt.plan.corpus.iter().for_each(|case| _ = is_novel(case));
    let mut pooled: Vec<_> = hunt.lanes.iter().flat_map(|lane| &lane.pool).collect();
    pooled.sort_by_cached_key(|case| L::size(case));

    let mut seen: HashSet<_> = hunt.plan.corpus.iter().map(json::digest).collect();
    let witnesses = hunt.ledger.entries.values().map(|entry| &entry.witness.case);
    let cases = witnesses
        .chain(pooled.into_iter().filter(|case| is_novel(case)))
        .filter(|case| seen.insert(json::digest(case)));
    let cases: Vec<_> = cases.take(MAX_CASES - hunt.plan.corpus.len()).collect();
    if !cases.is_empty() {
        let (mut text, settings) = (Vec::new(), L::settings(L::NEWEST, &[]));
        recording::write_header::<L>(&mut text, &Profile::built_in::<L>(L::NEWEST));
        cases
            .iter()
            .for_each(|case| recording::write_entry::<L>(&mut text, case, Reply::Answer(L::answer(case, &settings))));
        let name = format!("{}-{:016x}.jsonl", L::NAME, json::digest(&cases));
        output::write_file(&folder.join(name), |out| Ok(out.write_all(&text)?))?;
    }
    Ok(cases.len())
}
