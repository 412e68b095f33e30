//! Reads a pack from bytes: `pack.json` alone, or a `.sheetpack` zip.

use super::engine::Core;
use super::json::{Json, NULL, Path, ROOT};
use super::report::Guards;
use super::{Engine, Observer, Report, Rule, limits};
use foldhash::HashSet;
use serde::Serialize;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::io::{Cursor, Read};

const MANIFEST: &str = "pack.json";
const ASSETS: Path = Path::At("/assets");

type Zip<'b> = zip::ZipArchive<Cursor<&'b [u8]>>;

/// A file as the archive's directory lists it.
#[derive(Clone, Copy)]
struct File {
    position: usize,
    size: u64,
}

/// A pack that was read from bytes, and all that is wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Opened {
    /// The text of `pack.json`, which the pointers refer to. Empty if it could not be read.
    #[serde(skip)]
    pub text: String,
    /// The pack, if it is JSON. It is fit for use only if the report has no error.
    pub pack: Option<Value>,
    /// The bytes of each asset that passed its checks, by ID.
    #[serde(skip)]
    pub assets: BTreeMap<String, Vec<u8>>,
    /// The pack's lint, and the faults of its archive.
    #[serde(flatten)]
    pub report: Report,
}

impl<O: Observer> Engine<'_, O> {
    /// Reads and lints `pack.json` or a `.sheetpack`, whichever the bytes are, and verifies an archive's assets.
    ///
    /// Every path is checked first. No entry is inflated if it claims to be over its limit, or further than that.
    pub fn open(&mut self, bytes: &[u8]) -> Opened {
        let opened =
            self.run(|core| if bytes.starts_with(b"PK") { core.open_zip(bytes) } else { core.open_json(bytes) });
        opened.unwrap_or_else(|report| Opened { report, ..Opened::default() })
    }
}

/// Whether a path stays below the folder that it is unpacked in, on any system.
pub(super) fn stays_inside(path: &str) -> bool {
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    !has_drive && !path.starts_with(['/', '\\']) && !path.contains('\0') && !path.split(['/', '\\']).any(|p| p == "..")
}

impl Core<'_> {
    /// As [`require`](Self::require), for a step that gives a value.
    fn step<T>(&mut self, rule: Rule, result: Result<T, impl ToString>, what: &str) -> Result<T, Report> {
        self.apply(rule);
        result.map_err(|error| {
            let mut guards = Guards::new(self);
            guards.fail(rule, &ROOT, format_args!("{what}: {}", error.to_string()));
            guards.report
        })
    }

    fn open_json(&mut self, bytes: &[u8]) -> Result<Opened, Report> {
        let size = bytes.len() as u64;
        self.require(Rule::PackBytes, size <= limits::PACK_BYTES, "", "pack.json has more than 1 MiB")?;
        let text = self.step(Rule::Json, std::str::from_utf8(bytes), "pack.json is not UTF-8")?;
        let text = text.trim_start_matches('\u{feff}');
        let pack = match serde_json::from_str(text) {
            Ok(pack) => pack,
            Err(error) => {
                return Ok(Opened { text: text.into(), report: self.unparsed(text, &error), ..Opened::default() });
            }
        };
        let report = self.lint_sized(&pack, size);
        Ok(Opened { text: text.into(), pack: Some(pack), assets: BTreeMap::new(), report })
    }

    /// The error's range is in the text itself, since that has no pointers.
    fn unparsed(&mut self, text: &str, error: &serde_json::Error) -> Report {
        let rule = if error.to_string().starts_with("recursion limit") { Rule::OwnLimit } else { Rule::Json };
        let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = text.char_indices().take_while(|&(at, _)| at < line + error.column()).last();
        let mut guards = Guards::new(self);
        if let Some(found) = guards.fail(rule, &ROOT, format_args!("pack.json is not JSON that can be read: {error}")) {
            found.range = at.map(|(at, character)| at..at + character.len_utf8());
        }
        guards.report
    }

    fn open_zip(&mut self, bytes: &[u8]) -> Result<Opened, Report> {
        self.require(Rule::OwnLimit, bytes.len() <= limits::ARCHIVE_BYTES, "", "the archive has more than 8 MiB")?;
        let mut zip = self.step(Rule::Zip, Zip::new(Cursor::new(bytes)), "cannot read the archive")?;
        let mut files = self.list_files(&zip)?;
        let manifest =
            self.step(Rule::Zip, files.remove(MANIFEST).ok_or(MANIFEST), "the archive's root has no file")?;
        self.require(Rule::PackBytes, manifest.size <= limits::PACK_BYTES, "", "pack.json has more than 1 MiB")?;
        let text = self.step(Rule::Zip, inflate(&mut zip, manifest, limits::PACK_BYTES), "cannot unpack pack.json")?;
        let mut opened = self.open_json(&text)?;
        let mut guards = Guards { engine: self, report: std::mem::take(&mut opened.report) };
        let assets = opened.pack.as_ref().map_or(&NULL, |pack| pack.at("assets"));
        if check_sizes(&mut guards, &files, assets) {
            for (id, asset) in assets.entries().take(limits::ASSETS) {
                let (at, file) = (ASSETS.key(id), files.get(asset.word("path")).copied());
                // A declaration that is at fault has its error, and is nothing to measure a file against.
                if !has_error_within(&guards.report, &at.to_string()) {
                    let verified = verify(&mut guards, &mut zip, asset, file, &at);
                    opened.assets.extend(verified.map(|bytes| (id.into(), bytes)));
                }
            }
        }
        opened.report = guards.report;
        Ok(opened)
    }

    /// Reads only the archive's directory.
    fn list_files(&mut self, zip: &Zip) -> Result<BTreeMap<String, File>, Report> {
        self.require(Rule::OwnLimit, zip.len() <= limits::ARCHIVE_ENTRIES, "", "the archive has too many entries")?;
        let mut files = BTreeMap::new();
        for position in 0..zip.len() {
            let entry = self.step(Rule::Zip, zip.by_index_data(position), "cannot read the archive")?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            let is_safe = stays_inside(&name) && !entry.is_symlink();
            self.require(Rule::ArchivePath, is_safe, "", format_args!("`{name}` leads out of the archive"))?;
            if !entry.is_dir() {
                files.insert(name, File { position, size: entry.size() });
            }
        }
        Ok(files)
    }
}

/// Checks what [`verify`] does not: undeclared files, and the total. Gives whether assets may be unpacked.
fn check_sizes(guards: &mut Guards, files: &BTreeMap<String, File>, assets: &Value) -> bool {
    let declared: HashSet<_> = assets.entries().map(|(_, asset)| asset.word("path")).collect();
    for (name, file) in files.iter().filter(|(name, _)| !declared.contains(name.as_str())) {
        let (fits, message) = (file.size <= limits::ASSET_BYTES, format_args!("`{name}` has more than 256 KiB"));
        if guards.check(Rule::AssetBytes, fits, &ROOT, message) {
            guards.fail(Rule::StrayEntry, &ROOT, format_args!("no asset declares the archive's file `{name}`"));
        }
    }
    let total: u64 = files.values().map(|file| file.size).filter(|&size| size <= limits::ASSET_BYTES).sum();
    let message = format_args!("the files have {total} bytes, and the limit is 4 MiB");
    !guards.report.errors.iter().any(|error| error.pointer == "/assets")
        && guards.check(Rule::TotalBytes, total <= limits::TOTAL_ASSET_BYTES, &ASSETS, message)
}

fn has_error_within(report: &Report, pointer: &str) -> bool {
    let mut below = report.errors.iter().filter_map(|error| error.pointer.strip_prefix(pointer));
    below.any(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Stops just past `most` bytes, since the size that an entry declares may be a lie.
fn inflate(zip: &mut Zip, file: File, most: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    zip.by_index(file.position)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn verify(guards: &mut Guards, zip: &mut Zip, asset: &Value, file: Option<File>, at: &Path) -> Option<Vec<u8>> {
    let path = asset.word("path");
    guards.check(Rule::AssetPresent, file.is_some(), &at.key("path"), format_args!("the archive has no `{path}`"));
    let fits = |guards: &mut Guards, size| {
        let holds = size <= limits::ASSET_BYTES;
        guards.check(Rule::AssetBytes, holds, &at.key("bytes"), "the file has more than 256 KiB").then_some(())
    };
    fits(guards, file?.size)?;
    let unpacked = inflate(zip, file?, limits::ASSET_BYTES);
    let bytes = unpacked.map_err(|error| _ = guards.fail(Rule::Zip, &at.key("path"), error)).ok()?;
    let (size, hash) = (bytes.len(), hex::encode(Sha256::digest(&bytes)));
    fits(guards, size as u64)?;
    // Another file has another size too, and that is the same mistake.
    let is_same = hash.eq_ignore_ascii_case(asset.word("sha256"));
    guards
        .check(Rule::AssetHash, is_same, &at.key("sha256"), format_args!("the file's hash is {hash}"))
        .then_some(())?;
    let is_same = asset.at("bytes").as_f64() == Some(size as f64);
    guards.check(Rule::AssetSize, is_same, &at.key("bytes"), format_args!("the file has {size} bytes")).then_some(())?;
    let looks_right = match asset.word("mime") {
        "image/png" => bytes.starts_with(b"\x89PNG\r\n\x1a\n"),
        "image/webp" => bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP"),
        _ => bytes.windows(4).any(|window| window == b"<svg"),
    };
    guards.check(Rule::AssetContent, looks_right, &at.key("mime"), "the file does not look like this kind of image");
    Some(bytes)
}
