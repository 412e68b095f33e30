//! SheetDemon packs, as Part A of their specification describes them. Every operation takes and gives plain JSON.
//!
//! ```
//! use crossroll_engine::sheetdemon::{Engine, Settings};
//! use serde_json::json;
//!
//! let mut pack = json!({
//!     "schemaVersion": 1, "engine": "^1.0.0", "defaultLocale": "en", "strings": { "en": { "name": "Kites" } },
//!     "pack": { "id": "ana/kites", "version": "1.0.0", "nameKey": "name", "license": "MIT" },
//!     "sheets": [{
//!         "id": "kite", "kind": "single",
//!         "fields": [
//!             { "id": "sail", "type": "integer", "default": 3 },
//!             { "id": "lift", "type": "computed", "formula": "sail * 2" },
//!         ],
//!         "layout": { "root": { "type": "field", "field": "lift" } },
//!     }],
//! });
//! let mut engine = Engine::new(&Settings::DEFAULT);
//! assert_eq!(engine.compute(&pack, "kite", &json!({})).unwrap().value["values"]["lift"], 6);
//!
//! pack["sheets"][0]["fields"][1]["formula"] = "sale * 2".into();
//! let error = &engine.lint(&pack).errors[0];
//! assert_eq!((error.code, error.pointer.as_str()), ("UNKNOWN_REF", "/sheets/0/fields/1/formula"));
//! ```
//!
//! What Part A does not state is inferred under an open [`Rule`]. A [`Diagnostic`] says whether it is stated, and an
//! [`Answer`] lists the parts that are not.
//!
//! Packs are untrusted. The [`limits`] keep any input from making the engine panic, overflow its stack or run on.

mod answer;
mod archive;
mod engine;
mod json;
mod layout;
pub mod limits;
mod lint;
mod lock;
mod merge;
mod migrate;
mod report;
mod rules;
mod sheet;
mod sx;
mod version;

pub use answer::{Answer, Outcome};
pub use archive::Opened;
pub use engine::{Engine, Settings};
pub use layout::SizeClass;
pub use merge::Merged;
pub use report::{Diagnostic, Report};
pub use rules::{FREES_DIAGNOSTIC, FREES_FAILURE, FREES_PART, Observer, Rule, RuleSet};
