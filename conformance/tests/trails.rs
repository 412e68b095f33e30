//! Fixtures hold our own answers. This holds what else verdicts rest on: the rules that the engine reports, the answers
//! under other readings, and the other errors that are excused.
//!
//! It is a snapshot, so it shows a change and not a fault. Run with `UPDATE_EXPECT=1`, and read the diff.

use crossroll::language::Language;
use crossroll::language::ocf::Ocf;
use crossroll::suite::{Filter, Suite};
use expect_test::expect_file;
use serde_json::{from_value, json};
use std::collections::BTreeMap;

const CODES: [&str; 10] = [
    "division-by-zero",
    "formula-syntax",
    "index-out-of-range",
    "invalid-face",
    "no-such-key",
    "safety-limit-exceeded",
    "type-mismatch",
    "unknown-function",
    "unknown-name",
    "wrong-arity",
];

#[test]
fn the_suite_takes_the_same_way_through_the_rules() {
    let suite = Suite::<Ocf>::open(&[], Filter::default());
    let mut counts: BTreeMap<&str, BTreeMap<String, usize>> = BTreeMap::new();
    let mut count = |rule, what: String| *counts.entry(rule).or_default().entry(what).or_default() += 1;
    for case in suite.fixtures().iter().map(|item| &item.case) {
        let answer = |readings: &[_]| Ocf::answer(case, &Ocf::settings(Ocf::NEWEST, readings));
        let ours = answer(&[]);
        for rule in Ocf::explain(case, Ocf::NEWEST) {
            count(rule.id, "met".into());
            for reading in 1..rule.readings().len() {
                let other = answer(&[(rule, reading)]);
                if other != ours {
                    count(rule.id, format!("reading {reading} gives {}", other.error.as_deref().unwrap_or("a result")));
                }
            }
        }
        for code in CODES.iter().filter(|&&code| ours.error.as_deref().is_some_and(|ours| ours != code)) {
            let cause = Ocf::judge(case, Ocf::NEWEST, &from_value(json!({ "error": code })).unwrap()).unwrap();
            count(cause.rule.id, if cause.verdict.fails() { "blamed".into() } else { format!("excuses {code}") });
        }
    }
    let line = |(rule, counts): (&&str, &BTreeMap<_, _>)| {
        let counts: Vec<_> = counts.iter().map(|(what, count)| format!("{what} {count}")).collect();
        format!("{rule}: {}\n", counts.join(", "))
    };
    expect_file!["trails.txt"].assert_eq(&counts.iter().map(line).collect::<String>());
}
