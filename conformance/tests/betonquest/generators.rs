//! That the generators reach what they are meant to, and that the laws can fail.

use arbitrary::Unstructured;
use crossroll::fuzz::differential::of_readings;
use crossroll::language::betonquest::property::BETONQUEST;
use crossroll::language::betonquest::{BetonQuest, Case};
use crossroll::language::{Language, Laws};
use crossroll_engine::betonquest::{Rule, Settings};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::HashSet;

fn fresh(count: usize) -> Vec<Case> {
    let (mut random, mut bytes) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), [0; 400]);
    let case = |_| {
        random.fill_bytes(&mut bytes);
        BetonQuest::fresh(&mut Unstructured::new(&bytes), u64::MAX)
    };
    (0..count).filter_map(case).collect()
}

fn listed() -> impl Iterator<Item = Case> {
    (0..BetonQuest::listed_len()).filter_map(|position| BetonQuest::listed(&mut Unstructured::new(&[]), position, 0))
}

#[test]
fn generated_cases_reach_every_stated_rule_with_no_help_from_the_suite() {
    assert!(BetonQuest::listed_len() < 50_000, "the manual says how soon a hunt has sent them all");
    let trails = listed().map(|case| (BetonQuest::trail(&case), case));
    let fair = trails.filter(|(trail, case)| BetonQuest::is_fair(case, trail));
    let reached: HashSet<_> = fair.flat_map(|(trail, _)| trail.rules).collect();
    let missed: Vec<_> =
        Rule::ALL.iter().filter(|&&rule| !rule.info().is_open() && !reached.contains(&(rule as usize))).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn most_random_cases_reach_a_value() {
    let values = fresh(5000).into_iter().filter(|case| BetonQuest::trail(case).refusal.is_none()).count();
    assert!((4000..4900).contains(&values), "{values}");
    assert!(BetonQuest::fresh(&mut Unstructured::new(&[]), 0).is_some());
}

#[test]
fn generated_cases_keep_the_property_and_blame_no_other_reading() {
    for case in listed().step_by(3).chain(fresh(5000)) {
        for property in [BETONQUEST, of_readings()] {
            assert_eq!((property.test)(&case).err().map(|breach| breach.why), None, "{case:?}");
        }
    }
}

#[test]
fn every_reduction_of_a_case_can_be_made() {
    for case in fresh(100) {
        assert!(BetonQuest::reductions(&case, BetonQuest::NEWEST).count() > 10, "{case:?}");
    }
}

#[test]
fn each_law_can_be_broken() {
    let answer = |case: &Case| BetonQuest::answer(case, &Settings::DEFAULT);
    for (text, rule) in [("((2))", Rule::Grouping), ("2", Rule::Call), ("0", Rule::Call)] {
        let case = Case::of_expression(text);
        let follow_up = BetonQuest::follow_up(&case, &answer(&case), Laws::All).unwrap();
        assert!(BetonQuest::broken_law(&case, &answer(&case), &answer(&follow_up)).is_none());
        let lie = answer(&Case::of_expression("false"));
        assert_eq!(BetonQuest::broken_law(&case, &answer(&case), &lie).unwrap().rule, rule.info());
    }
}

proptest! {
    #[test]
    fn the_fuzz_target_takes_any_input(text in "(f\\(a\\) ?= ?)?[-+*^<=!?:,()\"{}a1. é]{0,12}", choices: Vec<u8>) {
        BETONQUEST.fuzz(&[text.as_bytes(), &[0xff], &choices].concat());
        BETONQUEST.fuzz(&[&[0xff], &choices[..]].concat());
    }
}
