#![no_main]

use crossroll::language::ocf::properties::DICE_LIMITS;

libfuzzer_sys::fuzz_target!(|input: &[u8]| DICE_LIMITS.fuzz(input));
