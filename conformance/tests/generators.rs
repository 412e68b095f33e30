//! That the generators reach what they are meant to, and that the laws can fail.

use arbitrary::Unstructured;
use crossroll::language::ocf::{Answer, Case, Ocf, Operation};
use crossroll::language::{Language, Laws};
use crossroll::suite::{Filter, Suite};
use crossroll_engine::ocf::{Formula, Function, Settings};
use serde_json::{Value, from_value, json};
use std::collections::HashSet;

fn generated(count: usize, mut make: impl FnMut(&mut Unstructured, usize) -> Option<Case>) -> Vec<Case> {
    let mut state = 1u64;
    let mut byte = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 56) as u8
    };
    (0..count)
        .filter_map(|nth| make(&mut Unstructured::new(&std::array::from_fn::<_, 600, _>(|_| byte())), nth))
        .collect()
}

#[test]
fn generated_cases_reach_every_stated_rule_with_no_help_from_the_suite() {
    let listed = generated(Ocf::listed_len(), |u, nth| Ocf::listed(u, nth, 0));
    assert!(listed.len() < 80_000, "{} listed cases: the manual says how soon a hunt has sent them all", listed.len());
    let cases = listed.into_iter().chain(generated(30_000, |u, _| Ocf::fresh(u, u64::MAX)));
    let reached: HashSet<_> = cases.flat_map(|case| Ocf::explain(&case, Ocf::NEWEST)).map(|rule| rule.id).collect();
    let missed: Vec<_> =
        Ocf::rules().iter().filter(|rule| !rule.is_open() && !reached.contains(rule.id)).map(|rule| rule.id).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn most_random_cases_reach_a_value_and_so_does_every_function() {
    let cases = generated(30_000, |u, _| Ocf::fresh(u, u64::MAX));
    let succeeds = |case: &&Case| Ocf::answer(case, &Settings::NEWEST).error.is_none();
    for operation in Operation::ALL {
        let all: Vec<_> = cases.iter().filter(|case| case.operation == operation).collect();
        let share = all.iter().copied().filter(succeeds).count() as f64 / all.len() as f64;
        assert!((0.6..0.95).contains(&share), "{operation:?}: {share}");
    }
    let evaluated: Vec<_> =
        cases.iter().filter(|case| case.operation == Operation::Evaluate).filter(succeeds).collect();
    let needs_a_pack = [Function::FieldOf, Function::FieldId, Function::KeysOf];
    for function in Function::ALL.iter().filter(|function| !needs_a_pack.contains(function)) {
        assert!(evaluated.iter().any(|case| case.text.starts_with(&format!("{}(", function.name()))), "{function:?}");
    }
}

#[test]
fn every_generated_tree_comes_back_from_json() {
    for case in generated(20_000, |u, _| Ocf::fresh(u, u64::MAX)) {
        if let Ok(formula) = Formula::parse(&case.text) {
            assert_eq!(Formula::from_tree(&formula.to_tree()).map(|again| again.print()), Ok(formula.print()));
        }
    }
}

#[test]
fn an_empty_input_still_makes_a_case() {
    assert!(Ocf::fresh(&mut Unstructured::new(&[]), 0).is_some());
}

/// Our own answers keep the law, and `lie` as the answer to the follow-up breaks it.
#[track_caller]
fn law(case: Value, follow_up: Value, lie: Value, rule: &str) {
    let (case, lie): (Case, Answer) = (from_value(case).unwrap(), from_value(lie).unwrap());
    let answer = Ocf::answer(&case, &Settings::NEWEST);
    let asked = Ocf::follow_up(&case, &answer, Laws::All).unwrap();
    assert_eq!(json!(asked), follow_up);
    assert!(Ocf::broken_law(&case, &answer, &Ocf::answer(&asked, &Settings::NEWEST)).is_none());
    assert_eq!(Ocf::broken_law(&case, &answer, &lie).unwrap().rule.id, rule);
}

#[test]
fn the_round_trip_is_not_demanded_where_the_spec_contradicts_itself() {
    let both: Answer = from_value(json!({"tree": {}, "print": "1d6!!!1"})).unwrap();
    assert!(Ocf::follow_up(&Case::bare(Operation::Parse, "1d6!6!!1"), &both, Laws::All).is_none());
    let long = Case::bare(Operation::Parse, &format!("[{}1]", "1,".repeat(2000)));
    assert!(Ocf::follow_up(&long, &Ocf::answer(&long, &Settings::NEWEST), Laws::All).is_none());
}

#[test]
fn each_law_can_be_broken() {
    law(json!({"parse": "(1)"}), json!({"parse": "1"}), json!({"error": "formula-syntax"}), "ocf/print/round-trip");
    law(json!({"evaluate": "1 / 2"}), json!({"check": "1 / 2"}), json!({"type": "int"}), "ocf/type/assignable");
    let sorted = json!({"evaluate": "false in ['a' <= 'b']"});
    law(json!({"evaluate": "sortList(['b', 'a'])"}), sorted, json!({"value": true}), "ocf/aggregate/sort-strings");
}

#[test]
fn an_exam_has_room_for_every_listed_case() {
    fn fits<L: Language>() {
        // Twelve turns in sixteen go to the suite and the listed cases.
        let listed = L::listed_len() + Suite::<L>::open(&[], Filter::default()).fixtures().len();
        assert!(listed as u64 <= L::EXAM_CASES * 3 / 4, "{}: {listed}", L::NAME);
    }
    fits::<Ocf>();
    fits::<crossroll::language::betonquest::BetonQuest>();
    fits::<crossroll::language::sheetdemon::SheetDemon>();
}
