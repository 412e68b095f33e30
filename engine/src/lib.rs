//! Engines for game formula languages.
//!
//! The crate is pure: it uses no files, processes, threads, clock or randomness, and prints nothing.
//! Start at [`ocf`], [`betonquest`] or [`sheetdemon`].

#![warn(missing_docs)]

pub mod betonquest;
mod catalogue;
mod data;
pub mod ocf;
pub mod pointer;
mod rule;
pub mod sheetdemon;
mod variants;

pub use data::{Data, List, Map, Text};
pub use rule::{Focus, RuleInfo, Standing, Version};
