//! What `check` finds in real content. A language says what is wrong at which JSON Pointer; the line follows from that.

mod locate;
pub mod render;

use crate::{input, json, yaml};
use anyhow::{Context, Result, anyhow};
use crossroll_engine::Data;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct Request<'a> {
    /// What to check, and then what it builds on or what builds on it.
    pub paths: &'a [PathBuf],
    /// The version of the engine that the content has to allow, in a language where content says so.
    pub engine_version: Option<&'a str>,
    /// Where to write what the paths make together, if it has no error.
    pub out: Option<&'a Path>,
}

#[derive(Default)]
pub struct Checked {
    /// The name of what was checked.
    pub subject: String,
    pub sources: Vec<Source>,
    pub diagnostics: Vec<Diagnostic>,
    /// How many things were checked, and the noun for one.
    pub checked: (u64, &'static str),
    /// How many things could not be checked, for each reason.
    pub unchecked: BTreeMap<String, u64>,
    /// What else there is to say that is no fault.
    pub remarks: Vec<String>,
}

/// A YAML or JSON file.
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Diagnostic {
    pub is_warning: bool,
    pub code: String,
    pub message: String,
    pub help: Option<String>,
    /// A position in [`Checked::sources`].
    pub source: usize,
    /// The value at fault. If it is missing, the nearest one above it is shown.
    pub pointer: String,
    pub part: Part,
}

/// Which part of a value is at fault.
#[derive(Clone, Debug, Default)]
pub enum Part {
    #[default]
    Value,
    Key,
    /// These bytes of a string, as it reads without its quotes and escapes.
    Text(Range<usize>),
    /// These bytes of a file that does not parse, and so has no pointers.
    Bytes(Range<usize>),
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let text = input::text(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { name: path.display().to_string(), text: text.trim_start_matches('\u{feff}').into() })
    }

    /// An empty file holds null.
    pub fn data(&self) -> Result<Data> {
        match json::from_slice(self.text.as_bytes()) {
            Ok(data) => Ok(data),
            Err(error) if input::has_extension(self.name.as_ref(), &["json"]) => {
                Err(anyhow!("{}:{}: it is not JSON: {error}", self.name, error.line().max(1)))
            }
            Err(_) => yaml::from_str(&self.text).map_err(|error| anyhow!("{}:{error}", self.name)),
        }
    }
}
