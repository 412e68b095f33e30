//! YAML 1.2, and so JSON too, within limits that a small file cannot get around with aliases.

use crate::json::MAX_DEPTH;
use serde::de::DeserializeOwned;

/// Every node counts, those that an alias repeats too.
const MAX_NODES: usize = 10_000_000;

/// Why a text could not be read. It is shown as `LINE: MESSAGE`, to follow a file's name.
#[derive(Debug, thiserror::Error)]
#[error("{line}: {message}")]
pub struct Error {
    line: u64,
    message: String,
}

pub fn from_str<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let budget = serde_saphyr::budget! {
        max_depth: MAX_DEPTH,
        flow_nesting_limit: MAX_DEPTH,
        max_nodes: MAX_NODES,
        max_events: 2 * MAX_NODES,
        max_aliases: MAX_NODES,
        max_anchors: MAX_NODES,
        max_merge_keys: MAX_NODES,
        max_total_scalar_bytes: 2 * crate::input::MAX_BYTES as usize,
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
    serde_saphyr::from_str_with_options(text, options).map_err(|error| Error {
        line: error.location().map_or(1, |at| at.line()),
        message: error.to_string().replace("budget breached", "too large or deep once its aliases are expanded"),
    })
}
