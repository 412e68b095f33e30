//! `crossroll check` on quest packages.

use super::*;
use crossroll::language::Language;
use crossroll::language::betonquest::BetonQuest;

const FAULTY: &str = "\
# Prices
functions:
  fine: 'f(a, b: 2) = a * b'
  open: 'f(a) = (a + 1'
  typo: 'f(level) = levle' # a slip
  few: f(a) = log(a)
  chain: >-
    f(a) = 1 < a
    < 3
  flag: 'f(a, b: true) = a + b'
  caller: 'f(a) = {snake_case}(a)'
  snake_case: 5
";

#[test]
fn each_mistake_has_its_line_however_the_file_is_saved() {
    for text in [FAULTY.into(), format!("\u{feff}{}", FAULTY.replace('\n', "\r\n"))] {
        let (code, found) = result(&folder(&[("q.yml", &text)]), "check q.yml");
        let mut places: Vec<_> = ids(&found).into_iter().map(|id| id.rsplit_once(':').unwrap().0).collect();
        places.sort_unstable();
        let expected = [
            "argument-count at q.yml:6",
            "misread at q.yml:10",
            "misread at q.yml:11",
            "shape at q.yml:12",
            "syntax at q.yml:4",
            "syntax at q.yml:9",
            "unknown-name at q.yml:11",
            "unknown-name at q.yml:5",
        ];
        assert_eq!((code, places), (1, expected.to_vec()));
    }
}

#[test]
fn a_negation_fails_the_check_only_where_it_is_a_test() {
    let check = |text: &str| crossroll(&folder(&[("q.yml", &format!("functions:\n  g: '{text}'"))]), "check q.yml");
    assert_eq!(check("f(a) = -a ? 1 : 2").0, 1);
    let (code, printed) = check("f(a) = -a");
    assert!(code == 0 && printed.contains("1 warning"), "{printed}");
}

#[test]
fn calls_reach_the_other_files_of_a_package_and_the_packages_given() {
    let folder = folder(&[
        ("all/town/package.yml", "functions:\n  price: 'f(a) = {tax}(a) + {far>away}(a)'"),
        ("all/town/more/tax.yml", "functions:\n  tax: 'f(a) = a / 10'"),
        ("all/town/inn/package.yml", "functions:\n  bed: 'f(a) = {town>tax}(a, 1) + {town>nope}(a) + {tax}(a)'"),
        ("all/mine/package.yml", "package: { templates: [base] }\nfunctions:\n  ore: 'f(a) = {inherited}(a)'"),
    ]);
    let (code, found) = result(&folder, "check all/town/package.yml");
    assert_eq!((code, &found["totals"]["pass"], &found["totals"]["skipped"]), (0, &1.into(), &1.into()));
    let (code, found) = result(&folder, "check all");
    assert_eq!((code, ids(&found).len(), &found["totals"]["skipped"]), (1, 3, &2.into()));
    assert!(ids(&found).iter().all(|id| id.contains("inn")));
    assert_eq!(crossroll(&folder, "hunt all --cases 500").0, 0);
}

#[test]
fn a_hunt_starts_from_the_functions_that_reach_few_others() {
    let chain: String = (1..500).map(|n| format!("  f{n}: 'f(a) = {{f{}}}(a)'\n", n - 1)).collect();
    let folder = folder(&[("package.yml", &format!("functions:\n  f0: 'f(a) = a'\n{chain}"))]);
    let cases = BetonQuest::cases_of(&[folder.path().into()]).unwrap();
    assert_eq!((cases.len(), cases.iter().map(|case| case.functions.len()).max()), (65, Some(65)));
}

#[test]
fn what_cannot_be_read_is_no_success() {
    let folder = folder(&[("q.yml", "functions:\n  g: f(a) = a ? 1 : 2\n"), ("empty/readme.txt", "")]);
    assert!(matches!(crossroll(&folder, "check q.yml"), (2, printed) if printed.contains("q.yml:2")));
    assert_eq!(crossroll(&folder, "check --language betonquest empty").0, 2);
}

#[test]
fn fixtures_and_other_packs_are_not_taken_for_packages() {
    let folder = folder(&[("pack/pack.yaml", ""), ("pack/a.yaml", FAULTY), ("quest/a.yml", FAULTY)]);
    let recognises = |path: &str| BetonQuest::recognises(&folder.path().join(path));
    assert!(recognises("quest") && !recognises("pack"));
    assert!(!recognises(concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures")));
}
