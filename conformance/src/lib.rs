//! Crossroll finds where engines for game formula languages disagree with their spec, and with each other.
//!
//! Data goes one way: cases, engines, verdicts, findings, reports. Everything but [`language`] and [`cli`] is generic
//! over [`language::Language`].

pub mod check;
pub mod cli;
pub mod engines;
pub mod exam;
pub mod examine;
pub mod fuzz;
pub mod hunt;
pub mod input;
pub mod interrupt;
pub mod json;
pub mod known;
pub mod language;
pub mod ledger;
pub mod output;
pub mod protocol;
pub mod report;
pub mod run;
pub mod schema;
pub mod shard;
pub mod shrink;
pub mod suite;
pub mod verdict;
pub mod yaml;
