//! What fixtures cannot show: the library's own interface, and its limits. The language itself is in `fixtures/`.

use crossroll_engine::Data;
use crossroll_engine::ocf::limits::MAX_VALUE_SIZE;
use crossroll_engine::ocf::{
    Code, Context, Engine, Field, FieldType, Formula, Rule, Settings, TreeError, Type, Value, round_six,
};
use serde_json::json;

fn evaluate(text: &str) -> Result<Value, crossroll_engine::ocf::Error> {
    Formula::parse(text)?.evaluate(&Context::new())
}

fn from_tree(tree: serde_json::Value) -> Result<Formula, TreeError> {
    Formula::from_tree(&serde_json::from_value(tree).unwrap())
}

#[test]
fn errors_say_where_and_what() {
    let error = Formula::parse("'é' + ]").unwrap_err();
    assert_eq!((error.code, error.range, error.expected), (Code::Syntax, 7..8, Some("a value")));

    let mut context = Context::new();
    context.add_root("item", Data::map([]), Type::Dyn);
    let error = Formula::parse("1 + item . weight").unwrap().evaluate(&context).unwrap_err();
    assert_eq!((error.code, error.range, error.name.as_deref()), (Code::NoSuchKey, 4..17, Some("weight")));

    let error = Formula::parse("max(1, 'a')").unwrap().check(&context).unwrap_err();
    assert_eq!((error.code, error.rule, error.range), (Code::TypeMismatch, Rule::MinMax, 7..10));
}

#[test]
fn every_kind_of_node_comes_back_from_its_tree() {
    let text = r"f(a.b, [], [1.5, 'x\n', null])[0].k > -(@p:q).r ? !true : (n)d6z!!2!r<3min1kh2cs>4 + 2dF - 1d6!!!";
    let formula = Formula::parse(text).unwrap();
    assert_eq!(Formula::from_tree(&formula.to_tree()).unwrap().print(), formula.print());
    assert_eq!(Formula::parse(&formula.print()).unwrap(), formula);
}

#[test]
fn a_tree_that_no_text_gives_is_refused() {
    assert_eq!(from_tree(json!({"type": "int"})), Err(TreeError::Key("value")));
    assert_eq!(from_tree(json!({"type": "int", "value": -1})), Err(TreeError::NotCanonical));
    assert_eq!(from_tree(json!({"type": "name", "path": ["a + b"]})), Err(TreeError::NotCanonical));
    assert_eq!(from_tree(json!({"type": "null", "extra": 1})), Err(TreeError::NotCanonical));
    assert_eq!(from_tree(json!({"type": "string", "value": "a".repeat(100_000)})), Err(TreeError::TooLarge));
    let dice = from_tree(json!({"type": "dice", "count": 1001, "sides": 6, "modifiers": []}));
    assert!(matches!(dice, Err(TreeError::Invalid(error)) if error.code == Code::SafetyLimit));
    let deep =
        (0..64).fold(json!({"type": "null"}), |operand, _| json!({"type": "unary", "op": "!", "operand": operand}));
    assert_eq!(from_tree(deep), Err(TreeError::TooLarge));
}

#[test]
fn resolved_names_follow_the_context_they_are_given() {
    let context = |ids: [&str; 2]| {
        let mut context = Context::new();
        for (value, id) in (1..).zip(ids) {
            context.add_field(Field::new(id, FieldType::Integer).with_value(&value.into()).unwrap());
        }
        context
    };
    let mut formula = Formula::parse("a - b").unwrap();
    formula.resolve(&context(["a", "b"]));
    assert_eq!(formula.evaluate(&context(["a", "b"])), Ok(Value::Int(-1)));
    assert_eq!(formula.evaluate(&context(["b", "a"])), Ok(Value::Int(1)));
    assert_eq!(formula.evaluate(&Context::new()).unwrap_err().code, Code::UnknownName);
}

#[test]
fn a_reroll_with_a_count_takes_the_lowest_faces_first() {
    let mut dice = evaluate("4d6ro<4").unwrap().into_dice().unwrap();
    dice.terms.make_mut()[0].modifiers.make_mut()[0].dice = Some(2);
    let roll = dice.roll([2, 3, 2, 1, 5, 6]).unwrap();
    let rerolled: Vec<_> = roll.terms().flatten().map(|face| face.rerolled).collect();
    assert_eq!((roll.total, rerolled), (16, vec![true, false, false, true, false, false]));
}

#[test]
fn rounding_agrees_with_the_exact_decimal_expansion() {
    let mut state = 1u64;
    for round in 0..30_000u64 {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let near_tie = ((state >> (10 + round % 50)) as f64 + 0.5) / 1e6;
        let value = f64::from_bits(near_tie.to_bits() + round % 3 - 1);
        // Formatting is exact, and 80 places hold every digit of a double this large.
        let digits = format!("{value:.80}").replace('.', "");
        let (kept, dropped) = digits.split_at(digits.len() - 74);
        let expected: f64 =
            format!("{}e-6", kept.parse::<u128>().unwrap() + u128::from(dropped >= "5")).parse().unwrap();
        assert_eq!((round_six(value), round_six(-value)), (expected, -expected), "{value:e}");
    }
    assert_eq!([-1e-300, -0.0, 5e-324].map(|value| round_six(value).to_bits()), [0; 3]);
    assert_eq!(round_six(f64::MAX), f64::MAX);
}

#[test]
fn the_deepest_text_fits_a_small_stack() {
    let deep = || {
        for (open, close) in
            [("(", ")"), ("[", "]"), ("-", ""), ("abs(", ")"), ("a[", "]"), ("a?b:", ""), ("1||2&&3<4+5*(", ")")]
        {
            let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
            assert_eq!(Formula::parse(&nested(290)).unwrap_err().code, Code::SafetyLimit);
        }
        let deepest = Formula::parse(&format!("{}[1]{}", "sortList(".repeat(62), ")".repeat(62))).unwrap();
        assert_eq!(deepest.check(&Context::new()), Ok(Type::list(Type::Int)));
        assert_eq!(deepest.evaluate(&Context::new()), evaluate("[1]"));
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn values_that_double_at_each_level_are_refused() {
    for (seed, step) in [("'a'", "x + x"), ("[1]", "x + x"), ("1", "[x, x]"), ("1d6", "x + x"), ("1", "[[[[x]]]]")] {
        let text = format!("{}[{seed}]{}", "mapList(".repeat(55), format!(", {step})").repeat(55));
        assert_eq!(evaluate(&text).unwrap_err().rule, Rule::ValueSize, "{seed}, {step}");
    }
}

#[test]
fn text_and_data_count_towards_the_size_of_a_value() {
    let size = |text: &str, length: usize| {
        let (mut context, long) = (Context::new(), "a".repeat(length));
        context.add_root("item", serde_json::from_value(json!({ "text": long })).unwrap(), Type::Dyn);
        Formula::parse(text).unwrap().evaluate(&context).map(drop).map_err(|error| error.rule)
    };
    for (text, most) in [("item.text + 'a'", MAX_VALUE_SIZE - 1), ("[item]", MAX_VALUE_SIZE - 6)] {
        assert_eq!((size(text, most), size(text, most + 1)), (Ok(()), Err(Rule::ValueSize)), "{text}");
        assert_eq!(size(text, most + 9), Err(Rule::ValueSize), "{text}");
    }
}

#[test]
fn an_integer_field_takes_only_whole_numbers_in_range() {
    let takes = |number: f64| Field::new("n", FieldType::Integer).with_value(&Data::Number(number)).is_ok();
    assert_eq!([2.0, 2.5, 2f64.powi(53)].map(takes), [true, false, false]);
}

#[test]
fn dice_are_rolled_with_faces_drawn_on_demand() {
    let dice = evaluate("2d6 - 1d4").unwrap().into_dice().unwrap();
    assert_eq!(dice.roll_with(|die| Some(die.highest())).unwrap().total, 8);
}

#[test]
fn a_literal_keeps_the_kind_of_its_value() {
    assert_eq!(evaluate("[4 / 2, 0.5]").unwrap().literal().unwrap(), "[2.0, 0.5]");
}

#[test]
fn a_formula_is_passed_on_under_the_readings_that_it_was_parsed_with() {
    let settings = Settings::NEWEST.with_reading(Rule::ExplodeAtHighest, 1);
    let mut engine = Engine::new(&settings);
    let formula = engine.parse("(1d6!6)").unwrap();
    assert_eq!(engine.pass_on(&formula, &Context::new()).unwrap().print(), "1d6!");
}
