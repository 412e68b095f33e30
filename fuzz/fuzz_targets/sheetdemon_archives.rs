#![no_main]

use crossroll::language::sheetdemon::property::ARCHIVES;

libfuzzer_sys::fuzz_target!(|input: &[u8]| ARCHIVES.fuzz(input));
