#![no_main]

use crossroll::fuzz::differential::Rival;
use crossroll::language::ocf::Ocf;
use std::sync::LazyLock;

static RIVAL: LazyLock<Rival<Ocf>> = LazyLock::new(|| Rival::from_environment().expect("the engine starts"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| RIVAL.fuzz(input));
