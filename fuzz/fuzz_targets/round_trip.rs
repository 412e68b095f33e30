#![no_main]

use crossroll::language::ocf::properties::ROUND_TRIP;

libfuzzer_sys::fuzz_target!(|input: &[u8]| ROUND_TRIP.fuzz(input));
