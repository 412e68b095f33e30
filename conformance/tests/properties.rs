//! The fuzz targets' laws, on seeded random input, on their seeds and on the suite.

use crossroll::fuzz::{Property, differential, readers};
use crossroll::language::Language;
use crossroll::language::ocf::{Case, Ocf};
use crossroll::suite::{Filter, Suite};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::fs;

const READINGS: Property<Ocf> = differential::of_readings();

fn properties() -> impl Iterator<Item = &'static Property<Ocf>> {
    Ocf::PROPERTIES.iter().chain([&READINGS])
}

fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = fs::read_dir(format!("../fuzz/seeds/{target}")).unwrap();
    let mut seeds: Vec<_> = folder.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    seeds.sort();
    seeds
}

/// Choices for the generators, or a seed with a piece of another in it.
fn holds(target: &str, body: impl Fn(&[u8])) {
    let seeds = seeds(target);
    seeds.iter().for_each(|seed| body(seed));
    let generated = vec(any::<u8>(), 0..300).prop_map(|choices| [vec![0xff], choices].concat());
    let spliced = any::<[prop::sample::Index; 5]>().prop_map(move |[a, b, at, from, length]| {
        let (mut seed, donor) = (a.get(&seeds).clone(), b.get(&seeds));
        let at = at.index(seed.len());
        seed.splice(at..=at, donor.iter().copied().skip(from.index(donor.len())).take(length.index(12)));
        seed
    });
    let config = Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&prop_oneof![generated, spliced], |input| {
        body(&input);
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{target}: {error}"));
}

#[test]
fn each_property_holds() {
    properties().for_each(|property| holds(property.name, |input| property.fuzz(input)));
}

#[test]
fn each_reader_takes_any_bytes() {
    holds("fixtures", readers::fixtures::<Ocf>);
    holds("recordings", readers::recordings::<Ocf>);
    holds("replies", readers::replies::<Ocf>);
}

/// So a fixture that is made from a crash guards against it, whatever it expects.
#[test]
fn every_fixture_keeps_every_property() {
    let suite = Suite::<Ocf>::open(&[], Filter::default());
    for (item, property) in suite.fixtures().iter().flat_map(|item| properties().map(move |property| (item, property)))
    {
        if let Err(breach) = (property.test)(&item.case) {
            panic!("{} at {}: {}", property.name, item.place, breach.why);
        }
    }
}

#[test]
fn a_case_that_panics_is_shrunk() {
    let fragile = Property::<Ocf> {
        test: |case| if case.text.contains('%') { panic!("no remainders") } else { Ok(()) },
        ..READINGS
    };
    let case: Case =
        serde_json::from_str(r#"{"evaluate":"max(2, 17 % item.n) + 4","roots":{"item":{"n":5}}}"#).unwrap();
    let failure = fragile.shrink(case).unwrap();
    assert!(failure.case.text.len() <= 3 && failure.case.context().is_empty(), "{:?}", failure.case);
    assert_eq!(failure.actual.to_value()["crash"], "no remainders");
}
