//! Formulas in sx, made by type.

use super::{Feature, Maker};
use crate::language::choose::Choose;

impl<C: Choose> Maker<'_, C> {
    /// A number, from literals and these names.
    pub fn number(&mut self, names: &'static str, depth: usize) -> String {
        let forms = if self.has(Feature::Inferred) { 9 } else { 7 };
        let form = self.u.below(if depth == 0 { 2 } else { forms });
        let mut operand = || self.number(names, depth - 1);
        match form {
            0 => self.word("1 0 2 3 5 12").into(),
            1 => self.word(names).into(),
            2 | 3 => format!("{} {2} {}", operand(), operand(), self.word("+ - *")),
            4 => format!("({} - {}) * -{}", operand(), operand(), self.word(names)),
            5 => format!("max({}, {})", operand(), operand()),
            6 => format!("if({2}, {}, {})", operand(), operand(), self.truth(names, depth - 1)),
            7 => format!("{1}({} / 2)", operand(), self.word("floor ceil round abs")),
            _ => format!("lookup(\"steps\", {})", operand()),
        }
    }

    pub fn truth(&mut self, names: &'static str, depth: usize) -> String {
        match self.u.below(6) {
            5 if self.has(Feature::Inferred) => format!("not awake {} {}", self.word("and or"), self.truth(names, 0)),
            4 => "awake".into(),
            _ => format!("{} {} {}", self.word(names), self.word(">= < == != <= >"), self.number(names, depth)),
        }
    }
}
