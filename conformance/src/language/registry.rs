//! Which languages exist.

use super::Language;
use crate::json;
use crossroll_engine::{Map, RuleInfo};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::Path;

/// The first is the default.
pub const NAMES: [&str; 3] =
    [super::ocf::Ocf::NAME, super::betonquest::BetonQuest::NAME, super::sheetdemon::SheetDemon::NAME];

/// Evaluates `$job` with `$L` standing for the language of that name. An unknown name is an error.
macro_rules! in_language {
    ($name:expr, $L:ident => $job:expr) => {
        match $name {
            "ocf" => {
                type $L = $crate::language::ocf::Ocf;
                $job
            }
            "betonquest" => {
                type $L = $crate::language::betonquest::BetonQuest;
                $job
            }
            "sheetdemon" => {
                type $L = $crate::language::sheetdemon::SheetDemon;
                $job
            }
            other => Err(anyhow::anyhow!("unknown language {other:?}")),
        }
    };
}
pub(crate) use in_language;

/// The rules of every language.
pub fn rules() -> impl Iterator<Item = &'static RuleInfo> {
    NAMES.into_iter().flat_map(|name| in_language!(name, L => anyhow::Ok(L::rules()))).flatten()
}

/// The language in which these entries are a fixture's case.
pub fn of_case(entries: &impl Serialize) -> Option<&'static str> {
    fn fits<L: Language>(entries: &Value) -> bool {
        Map::deserialize(entries).is_ok_and(|entries| L::fixture(entries).is_ok())
    }
    let entries = json::to_value(entries);
    NAMES.into_iter().find(|&name| in_language!(name, L => anyhow::Ok(fits::<L>(&entries))).unwrap_or(false))
}

/// The language of the content that `check` is given.
pub fn of_content(path: &Path) -> Option<&'static str> {
    NAMES.into_iter().find(|&name| in_language!(name, L => anyhow::Ok(L::recognises(path))).unwrap_or(false))
}
