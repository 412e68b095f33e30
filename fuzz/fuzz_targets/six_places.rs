#![no_main]

use crossroll::language::ocf::properties::SIX_PLACES;

libfuzzer_sys::fuzz_target!(|input: &[u8]| SIX_PLACES.fuzz(input));
