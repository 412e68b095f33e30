//! Checks of the pack as a whole: its identity, locales, limits, and what a supplement may touch.

use super::Linter;
use crate::sheetdemon::json::{Json, Path, whole};
use crate::sheetdemon::{Rule, limits, version};
use foldhash::HashSet;
use serde_json::Value;

impl Linter<'_, '_, '_> {
    pub(super) fn whole_pack(&mut self, bytes: u64) {
        let pack = self.index.pack;
        if !pack.is_object() {
            return;
        }
        self.identity(pack);
        self.locales(pack);
        self.sizes(pack, bytes);
        if self.index.is_supplement {
            self.supplement(pack);
        } else {
            self.guards.engine.apply(Rule::BaseKeys);
            let sheets = pack.at("sheets");
            let is_empty = sheets.is_null() || sheets.as_array().is_some_and(Vec::is_empty);
            self.check(Rule::SomeSheet, !is_empty, &Path::At("/sheets"), "a base pack has at least one sheet");
        }
    }

    fn identity(&mut self, pack: &Value) {
        if pack.has("schemaVersion") {
            let is_first = whole(pack.at("schemaVersion")) == Some(1.0);
            self.check(Rule::SchemaVersion, is_first, &Path::At("/schemaVersion"), "expected the integer 1");
        }
        if let Some(range) = pack.text("engine").and_then(version::Range::parse) {
            let (wanted, ours @ [major, minor, patch]) = (pack.word("engine"), self.guards.engine.settings.version);
            let message = format_args!("this pack needs SheetDemon {wanted}, and this is {major}.{minor}.{patch}");
            self.check(Rule::EngineVersion, range.allows(ours), &Path::At("/engine"), message);
        }
        if let Some(origin) = pack.at("pack").at("forkedFrom").text("id") {
            let is_new = origin != pack.at("pack").word("id");
            self.check(Rule::ForkId, is_new, &Path::At("/pack/forkedFrom/id"), "a fork needs an ID of its own");
        }
    }

    fn locales(&mut self, pack: &Value) {
        let (Some(default), Some(strings)) = (pack.text("defaultLocale"), pack.at("strings").as_object()) else {
            return;
        };
        let message = format_args!("`strings` has no locale `{default}`");
        self.check(Rule::DefaultLocale, strings.contains_key(default), &Path::At("/defaultLocale"), message);
        let Some(wanted) = strings.get(default).and_then(Value::as_object) else { return };
        self.guards.report.completeness.insert(default.into(), 100);
        let all = Path::At("/strings");
        for (locale, texts) in strings.iter().filter(|(locale, texts)| *locale != default && texts.is_object()) {
            let (at, mut missing) = (all.key(locale), wanted.len());
            for (key, _) in texts.entries() {
                let is_wanted = wanted.contains_key(key);
                missing -= usize::from(is_wanted);
                // A supplement may translate a string of its base.
                let holds = is_wanted || self.index.is_supplement;
                self.check(Rule::StrayString, holds, &at.key(key), "the default locale has no such string");
            }
            let percent = (100 * (wanted.len() - missing)).checked_div(wanted.len()).unwrap_or(100);
            self.guards.report.completeness.insert(locale.clone(), percent as u8);
            self.guards.engine.apply_if(Rule::Completeness, || missing > 0);
            let message = format_args!("`{locale}` is {percent}% complete; `{default}` stands in for {missing} more");
            self.check(Rule::LocaleFallback, missing == 0, &at, message);
        }
    }

    fn sizes(&mut self, pack: &Value, bytes: u64) {
        let message = format_args!("pack.json has {bytes} bytes, and the limit is 1 MiB");
        self.check(Rule::PackBytes, bytes <= limits::PACK_BYTES, &Path::At(""), message);
        let (at, mut count, mut total) = (Path::At("/assets"), 0, 0);
        for (id, asset) in pack.at("assets").entries() {
            let size = asset.at("bytes").as_f64().unwrap_or_default() as u64;
            let message = "an asset has at most 256 KiB";
            let fits = self.check(Rule::AssetBytes, size <= limits::ASSET_BYTES, &at.key(id).key("bytes"), message);
            count += 1;
            total += if fits { size } else { 0 };
        }
        if count > 0 {
            let message = format_args!("there are {count} assets, and the limit is {}", limits::ASSETS);
            self.check(Rule::AssetCount, count <= limits::ASSETS, &at, message);
            let message = format_args!("the assets have {total} bytes, and the limit is 4 MiB");
            if self.check(Rule::TotalBytes, total <= limits::TOTAL_ASSET_BYTES, &at, message) {
                let fits = total + bytes <= limits::TOTAL_ASSET_BYTES;
                self.check(Rule::TotalWithPack, fits, &at, "together with pack.json, the assets exceed 4 MiB");
            }
        }
    }

    fn supplement(&mut self, pack: &Value) {
        self.guards.engine.apply(Rule::NothingElse);
        self.guards.engine.apply(Rule::Trusted);
        let extends = pack.at("extends");
        let extends_itself = extends.text("id").is_some_and(|id| id == pack.at("pack").word("id"));
        self.check(Rule::NoChain, !extends_itself, &Path::At("/extends/id"), "a supplement cannot extend itself");
        let Some(allowed) = extends.at("sheets").as_array() else { return };
        let Some(allowed) = allowed.iter().map(Value::as_str).collect::<Option<HashSet<_>>>() else { return };
        for list in ["/addFields", "/addSections", "/overrideFields"] {
            for (n, entry) in pack.list(&list[1..]).iter().enumerate() {
                let Some(sheet) = entry.text("sheet") else { continue };
                let message = format_args!("`{sheet}` is not in `extends.sheets`");
                self.check(Rule::AllowedSheet, allowed.contains(sheet), &Path::At(list).index(n).key("sheet"), message);
            }
        }
    }
}
