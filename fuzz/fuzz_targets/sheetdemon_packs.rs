#![no_main]

use crossroll::language::sheetdemon::property::PACKS;

libfuzzer_sys::fuzz_target!(|input: &[u8]| PACKS.fuzz(input));
