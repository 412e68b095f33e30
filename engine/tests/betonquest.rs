//! BetonQuest functions. Each case is a line of data: a definition, and what comes of it.

use crossroll_engine::Focus;
use crossroll_engine::betonquest::limits::{MAX_LENGTH, MAX_NESTING};
use crossroll_engine::betonquest::{Definitions, Engine, ErrorKind, Function, Rule, RuleSet, Settings, Value};
use std::collections::HashSet;

const OTHERS: [(&str, &str); 7] = [
    ("double", "f(value) = value * 2"),
    ("bonus", "f(value, bonus: 10) = value + bonus"),
    ("same", "f(x) = x"),
    ("other>same", "f(x) = x"),
    ("fib", "f(n) = n < 2 ? n : {fib}(n - 1) + {fib}(n - 2)"),
    ("count", "f(n) = n > 0 ? 1 + {count}(n - 1) : 0"),
    ("broken", "f(x) = x x"),
];

/// A text that does not start with `f(` is the body of a function of `a`.
fn definition(text: &str) -> String {
    if text.starts_with("f(") { text.to_owned() } else { format!("f(a) = {text}") }
}

fn package(text: &str) -> impl Iterator<Item = (&str, &str)> {
    OTHERS.into_iter().chain([("f", text)])
}

/// The text of the result for the argument "3", or the kind of error; and the rules met on the way.
fn answer(text: &str, settings: &Settings) -> (String, RuleSet) {
    fn call(engine: &mut Engine<impl crossroll_engine::betonquest::Observer>, text: &str) -> String {
        let package = engine.define(package(text));
        let result = engine.call(&package, "f", &[Value::Text("3".into())]);
        result.map_or_else(|error| format!("{:?}", error.kind), |output| output.value.to_string())
    }
    let (text, mut engine) = (definition(text), Engine::observed(settings, RuleSet::default()));
    let answer = call(&mut engine, &text);
    assert_eq!(answer, call(&mut Engine::new(settings), &text), "observing changes {text}");
    if let Ok(function) = Engine::new(settings).parse(&text) {
        assert!(
            Engine::new(settings).parse(&function.to_string()).as_ref() == Ok(&function),
            "printing changes {text}"
        );
    }
    (answer, engine.observer)
}

/// Each line is `text -> answer`, and then `@` and the rule if the case meets one with the focus `Edge`.
#[track_caller]
fn check(cases: &str) {
    for line in cases.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (text, expected) = line.rsplit_once(" -> ").unwrap();
        let (answer, rules) = answer(text, &Settings::DEFAULT);
        let edges = rules.iter().filter(|rule| rule.info().focus == Focus::Edge);
        assert_eq!(edges.fold(answer, |all, rule| format!("{all} @{rule:?}")), expected, "{text}");
    }
}

#[test]
fn grammar() {
    check(
        r#"
        1 + 2 * 3 - 4 / 2 -> 5.0
        10 - 3 - 2 -> 5.0
        2 ^ 3 ^ 2 -> 512.0
        -2 ^ 2 -> -4.0
        2 * -a -> -6.0
        !0 = 1 -> true
        1 | 0 & 0 -> true
        (1 < 2) < 3 -> true
        0 ? 1 : 0 ? 2 : 3 -> 3
        1 ? 0 ? 1 : 2 : 3 -> 2
        (1 ? 0 : 1) ? 4 : (0 | 1) + 1 -> 2.0
        2 ^ -a -> Syntax
        (1 & 1 < 2 < 3) -> Syntax
        1 == 1 -> Syntax
        +5 -> Syntax
        'a' -> Syntax
        "a -> Syntax
        abs() -> Syntax
        max(1,) -> Syntax
        {same} -> Syntax
        {}(1) -> Syntax
        f() = 1 -> Syntax
        f(a_b) = 1 -> Syntax
        f(a, b: a) = 1 -> Syntax
        f(a) 1 -> Syntax
    "#,
    );
}

#[test]
fn values_and_conversions() {
    check(
        r#"
        1 ? 007 : 2 -> 007
        {same}(1.50) -> 1.50
        "1" + "2" -> 3.0
        "a" + "b" -> NaN
        "true" + 0 -> NaN
        true + true -> 2.0
        -true -> -1
        "true" & "0.5" -> true
        "yes" | "-1" | 0 / 0 -> false
        "1" = "1.0" -> true
        9999999 + 0 -> 9999999.0
        10 ^ 7 -> 1.0E7
        1 / 1000 -> 0.001
        -0.000125 -> -1.25E-4
        2 ^ (-1074) -> 4.9E-324
    "#,
    );
}

#[test]
fn subroutines() {
    check(
        "
        abs(-5) -> 5.0
        abs(-round(5)) -> 5
        avg(2, 6) -> 4.0
        ceil(2.1) -> 3
        floor(-2.1) -> -3
        round(0.49999999999999994) -> 0
        clamp(120, 0, 100) -> 100.0
        clamp(round(1), 1, 0 / 0) -> 1
        cos(0) + sin(0) + tan(0) + exp(0) -> 2.0
        log(10, 100) -> 2.0
        max(3, 8, 2) -> 8.0
        max(-3, -8) -> -3.0
        max(round(1), 1) -> 1
        min(true, false) -> 0
        sqrt(9) -> 3.0
        sum(2, 4, 6) -> 12.0
        sum(true, round(2)) -> 3
        sum(1 / 0, 1, 1) -> Infinity
        round(2.567, nope) -> UnknownVariable
    ",
    );
}

#[test]
fn calls() {
    check(
        r#"
        {double}(a) + 10 -> 16.0
        1 + {bonus}(a) + {bonus}(1, 2, 3) -> 17.0
        {fib}(10) -> 55.0
        f(abs) = abs(abs) -> 3.0
        f(a, b: "x") = b -> x
        {Double}(1) -> UnknownFunction
        double(1) -> UnknownSubroutine
        1 ? 2 : {broken}(1) -> 2
        f(a: 1, b) = a -> ArgumentCount
    "#,
    );
}

/// Each is followed by near misses, which must not meet the rule.
#[test]
fn edges_are_met_only_where_they_matter() {
    check(
        r#"
        a a -> Syntax @TrailingText
        a "unclosed -> Syntax @TrailingText
        1 < 2 < 3 -> Syntax @TrailingText
        {broken}(1) -> BrokenFunction @TrailingText
        (a a) -> Syntax
        f(a) , = a -> Syntax @TextBeforeEquals
        f(a, b: true) = {same}(b) + 1 -> 2.0 @BooleanDefault
        f(a, b: true) = b ? 1 : 2 -> 1
        f(a: true) = a + 1 -> 4.0
        !"True" -> true @TrueCase
        "True" + 1 -> NaN
        {same}(-0) ? 1 : 2 -> 2 @NegatedTruth
        -"a" -> NaN @NegatedTruth
        --0 -> 0.0
        -0 + 1 -> 1.0
        -a -> -3.0
        clamp(0, 5, 1) -> 5.0 @ClampReversed
        clamp(9, 5, 1) -> 1.0 @ClampReversed
        clamp(0, 5, 5) -> 5.0
        min(1, "a", 2) -> 1.0 @ExtremeBeforeNan
        min(2, "a", 1) -> 1.0
        floor(10 ^ 19) -> 1.0E19 @HugeRounding
        floor(2 ^ 63) -> 9223372036854775807
        sum(round(2 ^ 63), round(2 ^ 62)) -> 1.3835058055282164E19 @HugeSum
        abs(round(-2 ^ 63)) -> 9.223372036854776E18 @AbsOfLeast
        -round(-2 ^ 63) -> 9.223372036854776E18 @NegateLeast
        9223372036854775808 > 0 -> true @LongDigits
        9223372036854775807 > 0 -> true
        9223372036854775808.0 > 0 -> true
    "#,
    );
}

/// A case for each open rule, and its answer under each reading.
const READINGS: &[(Rule, &str, &[&str])] = &[
    (Rule::RareSpace, "\u{c}1", &["1", "Syntax", "1"]),
    (Rule::RareSpace, "\u{a0}1", &["Syntax", "Syntax", "1"]),
    (Rule::SpaceBeforeList, "abs (1)", &["1.0", "Syntax"]),
    (Rule::SplitOperator, "1 < = 2", &["true", "Syntax"]),
    (Rule::ForeignLetter, "f(été) = été", &["Syntax", "3"]),
    (Rule::RepeatedParameter, "f(a, a: 4) = a", &["4", "3", "Syntax"]),
    (Rule::KeywordName, "f(true) = true", &["true", "3", "Syntax"]),
    (Rule::MissingArguments, "log(10)", &["ArgumentCount", "NaN"]),
    (Rule::SurplusArguments, "round(2.567, 2)", &["3", "ArgumentCount"]),
    (Rule::EqualsInDefault, r#"f(a, b: "=") = b"#, &["=", "Syntax"]),
    (Rule::LeadingDefault, "f(a: 1, b) = a", &["ArgumentCount", "Refused", "Syntax"]),
    (Rule::BareDot, ".5 + 5.", &["Syntax", "5.5"]),
    (Rule::Exponent, "1e3 + 0", &["Syntax", "1000.0"]),
    (Rule::SignedNumber, "f(a, b: -1) = b * 2 ^ -1", &["Syntax", "-0.5"]),
    (Rule::Backslash, r#""é\\\é""#, &[r"é\\\é", r"é\é"]),
    (Rule::KeywordCase, "True", &["UnknownVariable", "true"]),
    (Rule::IntegerZero, "1 / round(-0.2)", &["Infinity", "-Infinity"]),
    (Rule::IntegerZero, r#""-0" * 1"#, &["0.0", "-0.0"]),
    (Rule::UnknownVariable, "pi", &["UnknownVariable", "NaN", "false", "pi"]),
    (Rule::EarlyCheck, "1 ? 2 : pi", &["2", "Syntax"]),
    (Rule::EarlyCheck, "1 ? 2 : {nope}(1)", &["2", "Syntax"]),
    (Rule::ZeroDivisor, "1 / 0", &["Infinity", "NaN", "Refused"]),
    (Rule::RemainderSign, "-7 % 3", &["-1.0", "2.0", "2.0"]),
    (Rule::RemainderSign, "7 % -3", &["1.0", "-2.0", "1.0"]),
    (Rule::PowerOfOne, "(-1) ^ (1 / 0)", &["NaN", "1.0"]),
    (Rule::ZerothPower, "0 ^ 0", &["1.0", "NaN"]),
    (Rule::ShortCircuit, "true | nope", &["true", "UnknownVariable"]),
    (Rule::CompareStrings, r#""a" = "a""#, &["false", "true", "true", "true"]),
    (Rule::CompareStrings, r#""10" < "9""#, &["false", "false", "false", "true"]),
    (Rule::CompareNan, "0 / 0 > 1", &["false", "true"]),
    (Rule::IdSymbol, "{other>same}(1)", &["1", "Syntax", "1"]),
    (Rule::IdSymbol, "{a-b}(1)", &["Syntax", "Syntax", "UnknownFunction"]),
    (Rule::SpaceInId, "{ same }(1)", &["Syntax", "1"]),
    (Rule::UnknownFunction, "{nope}(1)", &["UnknownFunction", "NaN", "false"]),
    (Rule::Recursion, "{count}(1)", &["1.0", "Refused"]),
    (Rule::EmptyCall, "max()", &["Syntax", "0", "ArgumentCount"]),
    (Rule::ClampBeyondBoth, "clamp(3, 5, 1)", &["5.0", "1.0"]),
    (Rule::ExtremeOfNan, r#"min(1, "a")"#, &["NaN", "NaN", "1.0", "1.0"]),
    (Rule::ExtremeOfNan, r#"min("a", 1)"#, &["1.0", "NaN", "1.0", "NaN"]),
    (Rule::ExtremeOfZeros, "min(0, -0)", &["0.0", "-0.0"]),
    (Rule::RoundTie, "round(-2.5) * 10 + round(2.5)", &["-17.0", "-27.0", "-18.0"]),
    (Rule::RoundNan, "ceil(0 / 0)", &["0", "NaN", "Refused"]),
    (Rule::RoundInfinity, "floor(1 / 0)", &["9223372036854775807", "Infinity", "Refused"]),
    (Rule::Domain, "log(1, 5)", &["Infinity", "NaN", "Refused"]),
    (Rule::Summation, "sum(0.1, 0.2, 0.3)", &["0.6", "0.6000000000000001"]),
    (Rule::AverageOverflow, "avg(2 ^ 1023, 2 ^ 1023) = 2 ^ 1023", &["false", "true"]),
    (Rule::LooseNumber, r#""1e3" + 0"#, &["NaN", "1000.0", "1000.0"]),
    (Rule::LooseNumber, r#"" 5" + 0"#, &["NaN", "NaN", "5.0"]),
];

#[test]
fn every_reading_can_be_followed() {
    for &(rule, text, expected) in READINGS {
        assert!(answer(text, &Settings::DEFAULT).1.contains(rule), "{text} does not meet {rule:?}");
        let under = |reading| answer(text, &Settings::default().with_reading(rule, reading)).0;
        assert_eq!((0..rule.info().readings().len()).map(under).collect::<Vec<_>>(), expected, "{text}");
    }
    for rule in Rule::ALL.iter().filter(|rule| !rule.info().readings().is_empty()) {
        assert!(READINGS.iter().any(|(tested, ..)| tested == rule), "no case for {rule:?}");
    }
    assert_eq!(Rule::catalogue().iter().map(|rule| rule.id).collect::<HashSet<_>>().len(), Rule::COUNT);
}

#[test]
fn each_inexact_result_can_be_nudged_on_its_own() {
    let nudged = |text, nudges| answer(text, &Settings::default().with_nudges(nudges)).0;
    assert_eq!(
        [0, 1, 2, 3, 4, 6].map(|nudges| nudged("sin(1) > sin(1)", nudges) == "true"),
        [0, 1, 0, 0, 0, 1].map(|n| n == 1)
    );
    assert_eq!([0, 9, 18].map(|nudges| nudged("floor(log(10, 1000))", nudges)), ["2", "3", "2"]);
    assert_eq!(nudged("2 ^ 3 + cos(0)", 4), "9.0");
}

#[test]
fn only_an_inexact_result_has_a_free_last_bit() {
    let is_noisy = |text| answer(text, &Settings::DEFAULT).1.iter().any(Rule::is_last_bit);
    for exact in ["(-3) ^ 33", "2 ^ (-1000)", "16 ^ 0.75", "1.5 ^ 2", "0.1 ^ 1", "sin(0)", "log(7, 7)", "log(7, 1)"] {
        assert!(!is_noisy(exact), "{exact}");
    }
    for inexact in ["3 ^ 34", "10 ^ (-1)", "8 ^ 0.5", "0.1 ^ 2", "exp(1)", "log(2, 8)"] {
        assert!(is_noisy(inexact), "{inexact}");
    }
}

#[test]
fn printing_keeps_only_needed_parentheses() {
    for (text, printed) in [
        (r#"f( a,b:"x" )=((a-b))-(a-b)"#, r#"f(a, b: "x") = a - b - (a - b)"#),
        ("f(a)=((-a)^(-a))^(a^a)*-(a^2)", "f(a) = ((-a) ^ (-a)) ^ a ^ a * -a ^ 2"),
        ("f(a)=(a?a:a)?(a?1:2):(a< =1)={g}((a),007)", "f(a) = (a ? a : a) ? a ? 1 : 2 : (a <= 1) = {g}(a, 007)"),
    ] {
        assert_eq!(Function::parse(text).unwrap().to_string(), printed);
    }
}

#[test]
fn errors_and_expressions_have_places() {
    let package = Definitions::parse([("f", "f(a) = a"), ("g", r#"f(a) = "é" + (b)"#), ("f", "f(a) = {g}(a)")]);
    let error = package.call("f", &[Value::Integer(1)]).unwrap_err();
    assert_eq!((error.kind, error.function.as_str(), error.range), (ErrorKind::UnknownVariable, "g", 15..16));

    let function = Function::parse("f(a) = -(a) * max(1, ((2)))").unwrap();
    let parts: Vec<_> = function.expressions().map(|part| &function.source()[part.outer_range()]).collect();
    assert_eq!(parts, ["(a)", "-(a)", "1", "((2))", "max(1, ((2)))", "-(a) * max(1, ((2)))"]);
}

#[test]
fn lints_point_at_their_causes() {
    for (text, expected) in [
        ("a > 0 ? {bonus}(a) : {far>away}(-a) ? -1 : round(a)", &[][..]),
        ("f(a, b: true) = b ? a : 0", &[]),
        ("a + 1) * 2 ", &[(Rule::TrailingText, ") * 2")]),
        (
            "b + ln({round}(1))",
            &[(Rule::UnknownVariable, "b"), (Rule::UnknownFunction, "ln"), (Rule::UnknownFunction, "{round}")],
        ),
        ("log(a) + {same}(1, (2), 3)", &[(Rule::MissingArguments, "log(a)"), (Rule::SurplusArguments, "(2), 3")]),
        ("f(a, b: true) = a * b", &[(Rule::BooleanDefault, "b: true")]),
        (
            "f(a: 1, a, true) = 1",
            &[(Rule::RepeatedParameter, "a: 1"), (Rule::LeadingDefault, "a: 1"), (Rule::KeywordName, "true")],
        ),
        (
            r#"a = "yes" | -a | "TRUE""#,
            &[(Rule::StringToNumber, r#""yes""#), (Rule::NegatedTruth, "-a"), (Rule::TrueCase, r#""TRUE""#)],
        ),
        ("{far_off>a}(1) + {far>a_b}(1)", &[(Rule::UnderscoreInId, "{far>a_b}")]),
        ("clamp(a, 1, -1)", &[(Rule::ClampReversed, "clamp(a, 1, -1)")]),
        ("a < 99999999999999999999", &[(Rule::LongDigits, "99999999999999999999")]),
    ] {
        let text = definition(text);
        let lints = Definitions::parse(package(&text)).lint().into_iter().filter(|lint| lint.function == "f");
        assert_eq!(lints.map(|lint| (lint.rule, &text[lint.range])).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn limits_keep_within_a_small_stack() {
    let cases = || {
        for (before, after) in
            [("(", ")"), ("abs(", ")"), ("{same}(", ")"), ("-", ""), ("1^", ""), ("1?", ":1"), ("0?0:", "")]
        {
            let nested = |depth| format!("0 != {}1{}", before.repeat(depth), after.repeat(depth));
            assert_ne!(answer(&nested(MAX_NESTING - 2), &Settings::DEFAULT).0, "Limit", "{before}");
            assert_eq!(answer(&nested(MAX_NESTING), &Settings::DEFAULT).0, "Limit", "{before}");
            Definitions::parse([("f", &*definition(&nested(MAX_NESTING - 2)))]).lint();
        }
        check(&format!("0{} -> 20000.0", "+1".repeat(20_000)));
        check(&format!("1{} -> Limit", " ".repeat(MAX_LENGTH)));
        check(&format!("f(a{}) = a -> Limit", ",a".repeat(300)));
        check("{count}(2000) -> 2000.0 \n {f}(a) -> Limit \n {fib}(60) -> Limit");
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(cases).unwrap().join().unwrap();
}
