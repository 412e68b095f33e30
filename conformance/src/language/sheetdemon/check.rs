//! Checks real packs: `pack.json`, a folder that holds one, or a `.sheetpack`.

use super::Case;
use super::archive::{MANIFEST, zipped};
use crate::check::{Checked, Diagnostic, Part, Request, Source};
use crate::{input, output};
use anyhow::{Context, Result, bail, ensure};
use crossroll_engine::sheetdemon::{self as engine, Engine, Opened, Report, Rule, Settings, limits};
use serde::de::IgnoredAny;
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Any one of these tells a pack from other JSON, so a pack that lacks some is still recognised.
const TELLING_KEYS: [&str; 5] = ["schemaVersion", "defaultLocale", "sheets", "addFields", "addSections"];

pub fn recognises(path: &Path) -> bool {
    if path.is_dir() {
        return path.join(MANIFEST).is_file();
    }
    // Reading a pipe here would leave nothing to check.
    let bytes = path.is_file().then(|| read(path, limits::PACK_BYTES).ok()).flatten().unwrap_or_default();
    let (text, is_named) = (String::from_utf8_lossy(&bytes), path.ends_with(MANIFEST) || is_archive(path));
    let text = text.trim_start_matches('\u{feff}').trim_start();
    match serde_json::from_str::<HashMap<String, IgnoredAny>>(text) {
        Ok(json) if json.get("manifest").or(json.get("cases")).is_some() => false,
        Ok(json) => is_named || TELLING_KEYS.iter().any(|key| json.contains_key(*key)),
        Err(_) => {
            let has_key = TELLING_KEYS.iter().any(|key| text.contains(&format!("\"{key}\"")));
            is_named || bytes.starts_with(b"PK\x03\x04") || text.starts_with('{') && has_key
        }
    }
}

fn is_archive(path: &Path) -> bool {
    input::has_extension(path, &["sheetpack"])
}

/// Stops one byte past `most`, which is enough for the engine to refuse the file.
fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    input::head(path, most + 1).with_context(|| format!("cannot read {}", path.display()))
}

/// A folder as the archive that it would make, so that its assets are verified too.
fn packed(folder: &Path) -> Result<Vec<u8>> {
    let mut files = vec![(MANIFEST.to_owned(), read(&folder.join(MANIFEST), limits::PACK_BYTES)?)];
    for entry in WalkDir::new(folder.join("assets")).sort_by_file_name().into_iter().take(limits::ARCHIVE_ENTRIES) {
        let path = entry?.into_path();
        if path.is_file() {
            let steps: Vec<_> = path.strip_prefix(folder)?.iter().map(|step| step.to_string_lossy()).collect();
            files.push((steps.join("/"), read(&path, limits::ASSET_BYTES)?));
        }
    }
    Ok(zipped(files)?)
}

struct Given {
    source: Source,
    opened: Opened,
    /// Whether the files of its assets came with it.
    has_files: bool,
}

fn open(path: &Path, settings: &Settings) -> Result<Given> {
    let file = if path.is_dir() { path.join(MANIFEST) } else { path.to_owned() };
    let bytes = if path.join("assets").is_dir() { packed(path)? } else { read(&file, limits::ARCHIVE_BYTES as u64)? };
    let mut opened = Engine::new(settings).open(&bytes);
    let (has_files, text) = (bytes.starts_with(b"PK"), std::mem::take(&mut opened.text));
    let file = if has_files && !path.is_dir() && !text.is_empty() { file.join(MANIFEST) } else { file };
    Ok(Given { source: Source { name: file.display().to_string(), text }, opened, has_files })
}

/// The pack at a path, which has to be JSON but need not pass lint.
pub fn pack_at(path: &Path) -> Result<Value> {
    let Opened { pack, report, .. } = open(path, &Settings::DEFAULT)?.opened;
    pack.with_context(|| format!("{}: {}", path.display(), report.errors.first().map_or("", |error| &error.message)))
}

pub fn check(request: &Request) -> Result<Checked> {
    let version = request.engine_version.unwrap_or("1.0.0");
    let settings = Settings::DEFAULT.with_engine_version(version);
    let settings = settings.with_context(|| format!("--engine-version {version}: expected MAJOR.MINOR.PATCH"))?;
    let given = request.paths.iter().map(|path| open(path, &settings)).collect::<Result<Vec<_>>>()?;
    let only = given[0].opened.pack.as_ref().filter(|_| given.len() == 1);
    let is_alone = only.is_some_and(|only| !only["extends"].is_null());
    ensure!(!is_alone || request.out.is_none(), "--out needs the supplement's base: give that first");

    let needs_merge = given.len() > 1 || request.out.is_some();
    let packs: Option<Vec<_>> = given.iter().map(|one| needs_merge.then(|| one.opened.pack.clone())?).collect();
    let merged = packs.map(|packs| Engine::new(&settings).merge(&packs[0], &packs[1..]));
    let report = combined(&given, merged.as_ref().map(|merged| &merged.report));
    let mut checked = Checked { checked: (given.len() as u64, "pack"), ..Checked::default() };
    let percentages = report.completeness.iter().map(|(locale, percent)| format!("{locale} {percent}%"));
    let percentages = percentages.collect::<Vec<_>>().join(", ");
    checked.remarks.extend((!percentages.is_empty()).then(|| format!("locale completeness: {percentages}")));
    match (request.out, merged.and_then(|merged| merged.pack).filter(|_| report.is_ok())) {
        (Some(path), Some(pack)) => write(path, &pack, &given)?,
        (Some(path), None) => checked.remarks.push(format!("{} is not written", path.display())),
        _ => {}
    }
    let assets = |one: &Given| Some(one.opened.pack.as_ref()?["assets"].as_object()?.len());
    let unchecked = [
        ("what the supplement needs of its base; give the base first", usize::from(is_alone)),
        (
            "files of assets; give a folder or a .sheetpack",
            given.iter().filter(|one| !one.has_files).filter_map(assets).sum(),
        ),
        ("diagnostics beyond those that a report holds", report.omitted),
    ];
    checked.unchecked.extend(unchecked.into_iter().filter(|(_, n)| *n > 0).map(|(why, n)| (why.into(), n as u64)));
    let name = given[0].opened.pack.as_ref().and_then(|pack| pack["pack"]["id"].as_str());
    checked.subject = name.unwrap_or(&given[0].source.name).into();
    checked.diagnostics = report.errors.iter().chain(&report.warnings).map(shown).collect();
    checked.sources = given.into_iter().map(|one| one.source).collect();
    Ok(checked)
}

/// The merge lints each pack again, so of what opening them found it lacks only what needs their bytes.
fn combined(given: &[Given], merged: Option<&Report>) -> Report {
    let mut report = merged.unwrap_or(&given[0].opened.report).clone();
    for (source, one) in given.iter().enumerate().skip(usize::from(merged.is_none())) {
        let own = &one.opened.report;
        for (all, found) in [(&mut report.errors, &own.errors), (&mut report.warnings, &own.warnings)] {
            for diagnostic in found.iter().filter(|found| merged.is_none() || found.rule.info().section == "A2") {
                let is_known =
                    |known: &engine::Diagnostic| (known.source, &known.message) == (source, &diagnostic.message);
                if !all.iter().any(|known| is_known(known) && known.pointer == diagnostic.pointer) {
                    all.push(engine::Diagnostic { source, ..diagnostic.clone() });
                }
            }
        }
    }
    report
}

fn shown(found: &engine::Diagnostic) -> Diagnostic {
    let inferred = || format!("Part A does not settle this: see {}", found.rule.info().id);
    Diagnostic {
        is_warning: found.rule.is_warning(),
        code: found.code.into(),
        message: found.message.clone(),
        help: found
            .suggestion
            .as_ref()
            .map(|name| format!("did you mean `{name}`?"))
            .or((!found.stated).then(inferred)),
        source: found.source,
        pointer: found.pointer.clone(),
        part: match (found.rule, found.range.clone()) {
            (Rule::Json | Rule::OwnLimit, Some(range)) if found.pointer.is_empty() => Part::Bytes(range),
            (Rule::UnknownKey | Rule::NothingElse, _) => Part::Key,
            (_, range) => range.map_or(Part::Value, Part::Text),
        },
    }
}

/// Writes JSON, or an archive if the name asks for one.
fn write(path: &Path, pack: &Value, given: &[Given]) -> Result<()> {
    // The limit that the pack has met is on compact JSON.
    let pretty = Some(format!("{pack:#}\n")).filter(|text| text.len() as u64 <= limits::PACK_BYTES);
    let mut bytes = pretty.unwrap_or_else(|| pack.to_string()).into_bytes();
    if is_archive(path) {
        let mut files = std::collections::BTreeMap::from([(MANIFEST.to_owned(), bytes)]);
        for (id, asset) in pack["assets"].as_object().into_iter().flatten() {
            let (name, file) = (asset["path"].as_str(), given.iter().find_map(|one| one.opened.assets.get(id)));
            let Some((name, file)) = name.zip(file) else { bail!("an archive needs the file of the asset `{id}`") };
            ensure!(
                files.insert(name.into(), file.clone()).is_none_or(|other| other == *file),
                "two assets are at {name}"
            );
        }
        bytes = zipped(files)?;
    }
    output::write_file(path, |out| Ok(out.write_all(&bytes)?))
}

/// The lint of each pack, the merge of them all, and each sheet of the result as it starts out.
pub fn cases(paths: &[PathBuf]) -> Result<Vec<Case>> {
    let packs = paths.iter().map(|path| pack_at(path)).collect::<Result<Vec<_>>>()?;
    let (supplements, bases): (Vec<_>, Vec<_>) = packs.iter().cloned().partition(|pack| !pack["extends"].is_null());
    let mut cases: Vec<_> = packs.into_iter().map(Case::lint).collect();
    for base in bases {
        cases.extend(super::generate::of_sheets(&base));
        let own = supplements.iter().filter(|supplement| supplement["extends"]["id"] == base["pack"]["id"]);
        let own = own.cloned().collect();
        cases.push(Case::merge(base, own));
    }
    Ok(cases)
}
