//! Reads a fixture file. JSON is YAML too, so one reader gives line numbers for both.

use super::{Content, Item, Source};
use crate::examine::Expectation;
use crate::json::MAX_DEPTH;
use crate::language::Language;
use crate::report::Place;
use crossroll_engine::{Data, Map, Text, Version};
use schemars::JsonSchema;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;
use std::sync::Arc;

/// Every node counts, those that an alias repeats too, so that a small file cannot expand without bound.
const MAX_NODES: usize = 10_000_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct File<Case> {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "description")]
    _description: Option<String>,
    #[schemars(with = "Option<String>")]
    spec_version: Option<Spanned<String>>,
    cases: Vec<Case>,
}

/// A case's keys, each with its line.
struct Entries(Vec<(Spanned<String>, Data)>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a case, which is a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| access.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}

fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T, Box<serde_saphyr::Error>> {
    let budget = serde_saphyr::budget! {
        max_depth: MAX_DEPTH,
        flow_nesting_limit: MAX_DEPTH,
        max_nodes: MAX_NODES,
        max_events: 2 * MAX_NODES,
        max_aliases: MAX_NODES,
        max_anchors: MAX_NODES,
        max_merge_keys: MAX_NODES,
        max_total_scalar_bytes: 256 << 20,
        enforce_alias_anchor_ratio: false,
    };
    let alias_limits = serde_saphyr::alias_limits! { max_total_replayed_events: MAX_NODES };
    let options = serde_saphyr::options! {
        budget: budget,
        alias_limits: alias_limits,
        strict_booleans: true,
        allow_numeric_underscores: false,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(text, options).map_err(Box::new)
}

pub fn read<L: Language>(shown: &str, open: bool, text: &str) -> Content<L> {
    let shown: Arc<str> = shown.into();
    let unreadable =
        |line: u64, problem: String| Content::Fixture(Vec::new(), vec![format!("{shown}:{line}: {problem}")]);
    let file: File<Spanned<Entries>> = match from_yaml(text) {
        Ok(file) => file,
        Err(_) if from_yaml(text).is_ok_and(|data| !resembles_fixture::<L>(&data)) => {
            return Content::Other("it has no `cases`");
        }
        Err(error) => return unreadable(error.location().map_or(1, |at| at.line()), error.to_string()),
    };
    let since = match file.spec_version.map(|version| (version.value.parse(), version.referenced.line())) {
        None => Version::new(0, 0),
        Some((Ok(version), _)) => version,
        Some((Err(problem), line)) => return unreadable(line, problem),
    };
    let (mut items, mut problems) = (Vec::with_capacity(file.cases.len()), Vec::new());
    for Spanned { value: Entries(entries), referenced, .. } in file.cases {
        let mut map: Map = entries.iter().map(|(key, value)| (Text::from(key.value.as_str()), value.clone())).collect();
        let name =
            map.remove("name").map(|name| name.as_str().map_or_else(|| crate::json::to_string(&name), str::to_owned));
        let place = Place { file: shown.clone(), line: referenced.line(), name };
        match L::fixture(map) {
            Ok((case, answer)) => {
                items.push(Item { case, place, source: Source::Fixture(Expectation { answer, since, open }) })
            }
            Err(problem) => {
                let at_fault = entries.iter().find(|(key, _)| problem.split('`').nth(1) == Some(&key.value));
                let line = at_fault.map_or(place.line, |(key, _)| key.referenced.line());
                problems.push(format!("{shown}:{line}: {problem} (in the case at line {})", place.line));
            }
        }
    }
    Content::Fixture(items, problems)
}

/// Tells a fixture with a mistake, which must be reported, from another file that shares its folder.
fn resembles_fixture<L: Language>(data: &Data) -> bool {
    match data {
        Data::List(items) => items.iter().any(|item| {
            L::OPERATIONS.iter().any(|operation| item.get(operation).is_some()) && item.get("name").is_some()
        }),
        Data::Map(map) => map
            .iter()
            .any(|(key, value)| key == "cases" || matches!(value, Data::List(_)) && resembles_fixture::<L>(value)),
        _ => false,
    }
}
