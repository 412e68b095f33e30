#![no_main]

use crossroll::language::ocf::properties::TYPE_SOUNDNESS;

libfuzzer_sys::fuzz_target!(|input: &[u8]| TYPE_SOUNDNESS.fuzz(input));
