//! That the generators make what they are meant to, and that the properties hold of it.

use arbitrary::Unstructured;
use crossroll::fuzz::differential::of_readings;
use crossroll::language::Language;
use crossroll::language::sheetdemon::property::{ARCHIVES, PACKS, SX};
use crossroll::language::sheetdemon::{Case, Operation, SheetDemon, generate};
use crossroll_engine::sheetdemon::{Rule, Settings};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRng};
use std::collections::HashSet;
use std::fs;

/// Runs `test` on valid cases, with the choices that are left over.
fn for_valid(count: usize, mut test: impl FnMut(Case, &mut Unstructured)) {
    let (mut random, mut bytes) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), [0; 1024]);
    for _ in 0..count {
        random.fill_bytes(&mut bytes);
        let mut u = Unstructured::new(&bytes);
        test(generate::valid(&mut u, random.next_u64() | random.next_u64()), &mut u);
    }
}

#[test]
fn valid_packs_pass_and_a_planted_mistake_does_not() {
    let mut planted = 0;
    for_valid(400, |case, u| {
        let report = case.solve(&Settings::DEFAULT).report;
        assert!(report.errors.iter().all(|error| error.rule == Rule::LockMissing), "{:?}", report.errors);
        assert!(report.warnings.iter().all(|warning| warning.stated), "{:?}", report.warnings);
        if let Some(spoilt) = generate::planted(u, &case).filter(|_| case.operation == Operation::Merge) {
            assert!(!spoilt.solve(&Settings::DEFAULT).report.is_ok(), "{}", crossroll::json::to_string(&spoilt));
            planted += 1;
        }
    });
    assert!(planted > 50, "{planted}");
}

#[test]
fn generated_cases_reach_every_stated_rule_with_no_help_from_the_suite() {
    let mut reached = HashSet::new();
    let mut note = |case: Case| {
        let trail = SheetDemon::trail(&case);
        reached.extend(SheetDemon::is_fair(&case, &trail).then_some(trail.rules).into_iter().flatten());
    };
    let listed = |position| SheetDemon::listed(&mut Unstructured::new(&[]), position, 0);
    (0..SheetDemon::listed_len()).filter_map(listed).for_each(&mut note);
    for_valid(1000, |case, _| note(case));
    let missed = Rule::ALL.iter().filter(|&&rule| !rule.info().is_open() && !reached.contains(&(rule as usize)));
    assert_eq!(Vec::from_iter(missed), [&Rule::Json; 0]);
}

#[test]
fn the_seeds_keep_their_properties() {
    for property in SheetDemon::PROPERTIES {
        for seed in fs::read_dir(format!("{}/../fuzz/seeds/{}", env!("CARGO_MANIFEST_DIR"), property.name)).unwrap() {
            property.fuzz(&fs::read(seed.unwrap().path()).unwrap());
        }
    }
}

fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn packs_keep_the_laws_and_no_reading_is_blamed(choices in prop::collection::vec(any::<u8>(), 600)) {
        [PACKS, of_readings()].iter().for_each(|property| property.fuzz(&choices));
    }

    #[test]
    fn a_damaged_archive_is_survived(at: usize, byte: u8) {
        let mut bytes = generate::plainest(Operation::Open).bytes();
        let at = at % bytes.len();
        bytes[at] = byte;
        ARCHIVES.fuzz(&bytes);
    }

    #[test]
    fn any_text_is_a_formula(text in "(grit|if\\(|max\\(|1d6|[-+*<=!?:,()\"1. é]){0,8}", choices: [u8; 32]) {
        SX.fuzz(text.as_bytes());
        SX.fuzz(&choices);
    }
}
