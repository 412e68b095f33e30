#![no_main]

use crossroll::fuzz::readers;
use crossroll::language::ocf::Ocf;

libfuzzer_sys::fuzz_target!(|input: &[u8]| readers::recordings::<Ocf>(input));
