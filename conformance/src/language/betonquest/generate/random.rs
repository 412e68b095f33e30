//! Random packages whose functions parse, and mostly give a value.

use super::words::*;
use crate::language::betonquest::{self, Case};
use crate::language::choose::Choose;
use arbitrary::Unstructured;
use crossroll_engine::betonquest::{Function, Operator, Subroutine, Value};
use crossroll_engine::{Map, Text};

/// A bit of the features. The bits from 16 are the operators, and those from 32 the subroutines.
#[derive(Clone, Copy)]
enum Feature {
    Strings,
    Booleans,
    Edges,
    Negation,
    Not,
    Conditionals,
    Calls,
    OddIds,
    Defaults,
    Mistakes,
}

struct Writer<'u, 'd> {
    u: &'u mut Unstructured<'d>,
    features: u64,
    names: Vec<&'static str>,
    /// The ID of each function so far, with the fewest and the most arguments that it takes.
    callees: Vec<(&'static str, usize, usize)>,
}

pub fn case(u: &mut Unstructured, features: u64) -> Case {
    let mut writer = Writer::new(u, features);
    let mut functions = Map::<Text>::default();
    for _ in 0..if writer.has(Feature::Calls) { writer.u.below(3) } else { 0 } {
        let ids = if writer.now_and_then(Feature::OddIds, 8) { ODD_IDS } else { IDS };
        let id = writer.u.pick(ids);
        if functions.get(id).is_none() {
            functions.insert(id, writer.definition(id, 2).into());
        }
    }
    let depth = 1 + writer.u.below(4);
    functions.insert("f", writer.definition("f", depth).into());
    let (_, least, most) = writer.callees[writer.callees.len() - 1];
    let args = (0..writer.count(least, most)).map(|_| writer.argument()).collect();
    Case { functions, call: "f".into(), args }
}

/// One that reads no parameter.
pub fn expression(u: &mut Unstructured) -> String {
    Writer::new(u, u64::MAX).expression(2)
}

pub fn argument(u: &mut Unstructured) -> Value {
    Writer::new(u, u64::MAX).argument()
}

impl<'u, 'd> Writer<'u, 'd> {
    fn new(u: &'u mut Unstructured<'d>, features: u64) -> Self {
        Self { u, features, names: Vec::new(), callees: Vec::new() }
    }

    fn has(&self, feature: Feature) -> bool {
        self.features >> feature as u8 & 1 == 1
    }

    fn now_and_then(&mut self, feature: Feature, rarity: usize) -> bool {
        self.has(feature) && self.u.one_in(rarity)
    }

    /// One of the options whose bits, counted from `first_bit`, are on.
    fn enabled<T: Copy>(&mut self, options: &[T], first_bit: usize) -> Option<T> {
        let start = self.u.below(options.len());
        let mut positions = (start..options.len()).chain(0..start);
        positions.find(|position| self.features >> (first_bit + position) & 1 == 1).map(|position| options[position])
    }

    fn definition(&mut self, id: &'static str, depth: usize) -> String {
        let (first, most) = (self.u.below(NAMES.len()), 1 + self.u.below(3));
        let least = if self.has(Feature::Defaults) { most - self.u.below(most + 1) } else { most };
        self.names = (0..most).map(|nth| NAMES[(first + nth) % NAMES.len()]).collect();
        let parameter = |nth: usize| match self.names[nth] {
            name if nth < least => name.to_owned(),
            name => format!("{name}: {}", self.literal()),
        };
        let parameters = (0..most).map(parameter).collect::<Vec<_>>().join(", ");
        let text = format!("f({parameters}) = {}", self.expression(depth));
        self.callees.push((id, least, most));
        // Every part is written in parentheses. Printing leaves it to the grammar to group them.
        let regular = (!self.u.one_in(6)).then(|| Function::parse(&text).ok()).flatten();
        regular.map_or(text, |function| function.to_string())
    }

    fn expression(&mut self, depth: usize) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.leaf() };
        match self.u.below(16) {
            1..8 => {
                let Some(operator) = self.enabled(&Operator::ALL, 16) else { return self.leaf() };
                format!("({} {} {})", self.expression(inner), operator.symbol(), self.expression(inner))
            }
            8..11 => {
                let Some(subroutine) = self.enabled(Subroutine::ALL, 32) else { return self.leaf() };
                let (least, most) = subroutine.arity().map_or((1, 4), |arity| (arity, arity));
                format!("{}({})", subroutine.name(), self.arguments(least, most, inner))
            }
            11 if self.has(Feature::Negation) => format!("(-{})", self.expression(inner)),
            12 if self.has(Feature::Not) => format!("(!{})", self.expression(inner)),
            13 if self.has(Feature::Conditionals) => {
                format!("({} ? {} : {})", self.expression(inner), self.expression(inner), self.expression(inner))
            }
            0 | 14.. if !self.callees.is_empty() => {
                let (id, least, most) = self.u.pick(&self.callees);
                format!("{{{id}}}({})", self.arguments(least, most, inner))
            }
            _ => self.leaf(),
        }
    }

    fn count(&mut self, least: usize, most: usize) -> usize {
        match self.now_and_then(Feature::Mistakes, 32) {
            true => self.u.pick(&[least.saturating_sub(1), most + 1]),
            false => least + self.u.below(most - least + 1),
        }
    }

    fn arguments(&mut self, least: usize, most: usize, depth: usize) -> String {
        (0..self.count(least.max(1), most)).map(|_| self.expression(depth)).collect::<Vec<_>>().join(", ")
    }

    fn leaf(&mut self) -> String {
        if self.now_and_then(Feature::Mistakes, 128) {
            self.u.pick(&["nope", "ln(1)", "{nope}(1)", "{round}(1)"]).into()
        } else if !self.names.is_empty() && self.u.one_in(2) {
            self.u.pick(&self.names).into()
        } else {
            self.literal()
        }
    }

    fn literal(&mut self) -> String {
        match self.u.below(16) {
            15 if self.has(Feature::Edges) => self.u.pick(EDGE_NUMBERS).into(),
            13 | 14 if self.has(Feature::Strings) => format!("\"{}\"", self.u.pick(STRINGS)),
            11 | 12 if self.has(Feature::Booleans) => self.u.pick(&["true", "false"]).into(),
            9 | 10 => format!("{}.{}", self.u.below(100), self.u.below(1000)),
            6..9 => self.u.below(100).to_string(),
            _ => self.u.pick(NUMBERS).into(),
        }
    }

    fn argument(&mut self) -> Value {
        let hundredths = |u: &mut Unstructured| (u.below(20_000) as f64 - 5000.0) / 100.0;
        match self.u.below(16) {
            15 if self.has(Feature::Edges) => betonquest::argument(self.u.pick(EDGE_ARGUMENTS)),
            13 | 14 if self.has(Feature::Strings) => Value::Text(self.u.pick(STRINGS).into()),
            // A script passes every argument as a string.
            10..13 => Value::Text(hundredths(self.u).to_string().into()),
            8 | 9 => Value::Double(hundredths(self.u)),
            5..8 => Value::Integer(self.u.below(120) as i64 - 20),
            _ => betonquest::argument(self.u.pick(ARGUMENTS)),
        }
    }
}
