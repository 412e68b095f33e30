//! The work that is timed, shared by the criterion benches and the comparison with peers.

pub mod betonquest;
pub mod cel;
pub mod commands;
pub mod ocf;
pub mod turns;

use anyhow::{Result, ensure};
use crossroll::language::Language;
use crossroll::suite::{Filter, Suite};
use serde_json::{Value as Json, json};
use std::hint::black_box;
use std::path::PathBuf;

/// The folder of this crate, where the peers' drivers are.
pub const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// One kind of work on a fixed set of inputs.
pub struct Workload {
    pub name: String,
    /// What a peer is to do, and to which inputs.
    pub description: Json,
    pub len: usize,
    /// Goes over every input once.
    pub run: Box<dyn Fn()>,
}

fn workload<T: 'static, R>(name: &str, inputs: Json, prepared: Vec<T>, work: impl Fn(&T) -> R + 'static) -> Workload {
    let description = json!({ "work": name.split('/').next(), "inputs": inputs });
    let len = prepared.len();
    let run = Box::new(move || prepared.iter().for_each(|input| drop(black_box(work(black_box(input))))));
    Workload { name: name.into(), description, len, run }
}

fn cases<L: Language>(paths: &[PathBuf]) -> Result<Vec<L::Case>> {
    let mut suite = Suite::<L>::open(paths, Filter::default());
    let cases = std::iter::from_fn(|| suite.next_wave()).flatten().map(|item| item.case).collect();
    ensure!(suite.problems.is_empty(), suite.problems.join("\n"));
    Ok(cases)
}
