#![no_main]

use crossroll::language::betonquest::property::BETONQUEST;

libfuzzer_sys::fuzz_target!(|input: &[u8]| BETONQUEST.fuzz(input));
