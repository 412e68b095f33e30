//! Reads a fixture file. JSON is YAML too, so one reader gives line numbers for both.

use super::{Content, Item, Source};
use crate::examine::Expectation;
use crate::json::Entries;
use crate::language::{Language, registry};
use crate::report::Place;
use crate::yaml;
use crossroll_engine::{Data, Map, Text, Version};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_saphyr::Spanned;
use std::sync::Arc;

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
type Keys<V> = Entries<Spanned<String>, V>;

pub fn read<L: Language>(shown: &str, open: bool, text: &str) -> Content<L> {
    let shown: Arc<str> = shown.into();
    let unreadable = |problem: String| Content::Fixture(Vec::new(), vec![format!("{shown}:{problem}")]);
    let file: File<Spanned<Keys<L::Datum>>> = match yaml::from_str(text) {
        Ok(file) => file,
        Err(_) if yaml::from_str(text).is_ok_and(|data| !resembles_fixture::<L>(&data)) => {
            return Content::Other("it has no `cases`");
        }
        Err(error) => return unreadable(error.to_string()),
    };
    let since = match file.spec_version.map(|version| (version.value.parse(), version.referenced.line())) {
        None => Version::new(0, 0),
        Some((Ok(version), _)) => version,
        Some((Err(problem), line)) => return unreadable(format!("{line}: {problem}")),
    };
    let (mut items, mut problems) = (Vec::with_capacity(file.cases.len()), Vec::new());
    for Spanned { value: Entries(entries), referenced, .. } in file.cases {
        let mut map: Map<_> =
            entries.iter().map(|(key, value)| (Text::from(key.value.as_str()), value.clone())).collect();
        let name = map.remove("name").map(|name| crate::json::to_value(&name));
        let name = name.map(|name| name.as_str().map_or_else(|| crate::json::to_string(&name), str::to_owned));
        let place = Place { file: shown.clone(), line: referenced.line(), name };
        let first = (items.is_empty() && problems.is_empty()).then(|| map.clone());
        match L::fixture(map) {
            Ok((case, answer)) => {
                items.push(Item { case, place, source: Source::Fixture(Expectation { answer, since, open }) })
            }
            Err(problem) => {
                if let Some(language) = first.as_ref().and_then(registry::of_case) {
                    return Content::Foreign(language);
                }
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
