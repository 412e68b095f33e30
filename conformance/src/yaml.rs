//! YAML 1.2, and so JSON too, within limits that a small file cannot get around with aliases.

use crate::json::MAX_DEPTH;
use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use std::fs;
use std::path::Path;

/// Every node counts, those that an alias repeats too.
const MAX_NODES: usize = 10_000_000;
const MAX_BYTES: u64 = 64 << 20;

pub fn read_file(path: &Path) -> Result<String> {
    ensure!(fs::metadata(path)?.len() <= MAX_BYTES, "a file may have at most {} MiB", MAX_BYTES >> 20);
    Ok(fs::read_to_string(path)?)
}

pub fn from_str<T: DeserializeOwned>(text: &str) -> Result<T, Box<serde_saphyr::Error>> {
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
