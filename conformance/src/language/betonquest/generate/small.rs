//! Every small case of some shapes.

use super::boundaries::with_g;
use super::words::{OPERANDS, TOKENS};
use crate::language::betonquest::Case;
use crate::language::choose::{Choose, Odometer};
use crate::language::listing::Family;
use crossroll_engine::betonquest::{Operator, Subroutine, Value};

pub const FAMILIES: &[Family<Case>] = &[operations, single_arguments, pairs, triples, chains, bodies, heads];

fn operations(choices: &mut Odometer) -> Option<Case> {
    let [left, right] = [(); 2].map(|()| choices.pick(OPERANDS));
    Some(Case::of_expression(&format!("{left} {} {right}", choices.pick(&Operator::ALL).symbol())))
}

fn single_arguments(choices: &mut Odometer) -> Option<Case> {
    let (prefix, name) = (choices.pick(&["", "-", "!"]), choices.pick(Subroutine::ALL).name());
    Some(Case::of_expression(&format!("{prefix}{name}({})", choices.pick(OPERANDS))))
}

fn pairs(choices: &mut Odometer) -> Option<Case> {
    let name = choices.pick(&["log", "min", "max", "sum", "avg"]);
    Some(Case::of_expression(&format!("{name}({}, {})", choices.pick(OPERANDS), choices.pick(OPERANDS))))
}

fn triples(choices: &mut Odometer) -> Option<Case> {
    let operands = [(); 3].map(|()| choices.pick(&["0", "-0", "1", "2", "0.1", "true", "\"a\"", "1 / 0", "2 ^ 53"]));
    let name = choices.pick(&["clamp", "min", "max", "sum", "avg"]);
    Some(Case::of_expression(&format!("{name}({})", operands.join(", "))))
}

/// Two operators side by side, with operands that tell their groupings apart.
fn chains(choices: &mut Odometer) -> Option<Case> {
    let symbols: Vec<_> = Operator::ALL.iter().map(|operator| operator.symbol()).chain(["? 4 :", "? 0 :"]).collect();
    let [first, second] = [(); 2].map(|()| choices.pick(&symbols));
    let [a, b, c] = choices.pick(&[[7, 2, 3], [0, 1, 2], [1, 0, 0], [2, 2, 1]]);
    let [before, between] = choices.pick(&[["", ""], ["-", ""], ["!", ""], ["", "-"], ["", "!"]]);
    Some(Case::of_expression(&format!("({before}{a} {first} {between}{b} {second} {c})")))
}

fn bodies(choices: &mut Odometer) -> Option<Case> {
    with_g(Case::of_expression(&[(); 3].map(|()| choices.pick(TOKENS)).join(" ")))
}

fn heads(choices: &mut Odometer) -> Option<Case> {
    let tokens = [(); 4].map(|()| choices.pick(&["", "a", "1", ",", ":", "(", ")", "="]));
    Some(Case::single(&format!("f(a {} = 1", tokens.join(" ")), vec![Value::Integer(1), Value::Integer(2)]))
}
