#![no_main]

use crossroll::language::sheetdemon::property::SX;

libfuzzer_sys::fuzz_target!(|input: &[u8]| SX.fuzz(input));
