#![no_main]

use crossroll::language::ocf::properties::RULESETS;

libfuzzer_sys::fuzz_target!(|input: &[u8]| RULESETS.fuzz(input));
