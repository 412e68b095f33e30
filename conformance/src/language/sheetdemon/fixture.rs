//! Splits a fixture's entries into a case and its expectation.
//!
//! Packs are long, so a fixture may share one and say under `with` how its case differs. It may also give an archive
//! as `files`. Engines see neither key.

use super::archive::{MANIFEST, zipped};
use super::case::Operation;
use super::{Answer, Case, tree};
use crossroll_engine::sheetdemon::{Settings, limits};
use serde_json::{Map, Value, from_value};

pub fn split(entries: impl Iterator<Item = (String, Value)>) -> Result<(Case, Answer), String> {
    let (expected, mut case): (Map<_, _>, Map<_, _>) =
        entries.partition(|(key, _)| Answer::KEYS.contains(&key.as_str()));
    let edits = map(case.remove("with"), "with")?;
    let mut case = Value::Object(case);
    for (pointer, value) in edits {
        let edited = tree::edit(&mut case, &pointer, Some(value).filter(|value| value != "$absent"));
        edited.ok_or_else(|| format!("`with` has {pointer}, which leads nowhere"))?;
    }
    let files = case.as_object_mut().and_then(|case| case.remove("files"));
    let mut case: Case = from_value(case).map_err(|error| error.to_string())?;
    if files.is_some() {
        case = Case { engine_version: case.engine_version, ..archived(&case.pack, map(files, "files")?)? };
    }
    let answer: Answer = from_value(expected.into()).map_err(|error| error.to_string())?;
    if answer == Answer::default() {
        Err("a case needs one of errors, warnings, completeness, value and parts".into())
    } else if case
        .engine_version
        .as_ref()
        .is_some_and(|version| Settings::DEFAULT.with_engine_version(version).is_none())
    {
        Err("`engineVersion` must be MAJOR.MINOR.PATCH".into())
    } else if case.operation == Operation::ResolveLayout && case.size_class.is_none() {
        Err("resolveLayout needs a `sizeClass`".into())
    } else {
        Ok((case, answer))
    }
}

fn map(value: Option<Value>, key: &str) -> Result<Map<String, Value>, String> {
    value.map_or(Ok(Map::new()), from_value).map_err(|_| format!("`{key}` must be a map"))
}

/// Each file is its text, or a number of zero bytes.
fn archived(pack: &Value, files: Map<String, Value>) -> Result<Case, String> {
    let mut room = 2 * limits::TOTAL_ASSET_BYTES;
    let mut entries = Vec::from_iter((!pack.is_null()).then(|| (MANIFEST.to_owned(), pack.to_string().into_bytes())));
    for (name, content) in files {
        let zeros = content.as_u64().filter(|&size| size <= room).inspect(|size| room -= size);
        let bytes = content.as_str().map(Vec::from).or(zeros.map(|size| vec![0; size as usize]));
        entries.push((name, bytes.ok_or("`files` must each be text or a size, of at most 8 MiB in all")?));
    }
    zipped(entries).map(|bytes| Case::open(&bytes)).map_err(|error| format!("`files`: {error}"))
}
