//! The binary operators, and how tightly each construct binds.

use crate::betonquest::Rule;

crate::variants::with_all! {
    /// An operator between two operands, from the loosest to the tightest.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Operator {
        Or,
        And,
        Less,
        Greater,
        LessOrEqual,
        GreaterOrEqual,
        Equal,
        NotEqual,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        Power,
    }
}

/// The levels of the grammar, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Conditional,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Unary,
    Power,
    Primary,
}

use Operator::*;

impl Operator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        ["|", "&", "<", ">", "<=", ">=", "=", "!=", "+", "-", "*", "/", "%", "^"][self as usize]
    }

    /// The rule that says what it gives.
    pub fn rule(self) -> Rule {
        match self {
            Or => Rule::Or,
            And => Rule::And,
            Less | Greater | LessOrEqual | GreaterOrEqual => Rule::Order,
            Equal | NotEqual => Rule::Equality,
            Add => Rule::Add,
            Subtract => Rule::Subtract,
            Multiply => Rule::Multiply,
            Divide => Rule::Divide,
            Remainder => Rule::Remainder,
            Power => Rule::Power,
        }
    }

    pub(super) fn level(self) -> Level {
        match self {
            Or => Level::Or,
            And => Level::And,
            Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual => Level::Comparison,
            Add | Subtract => Level::Sum,
            Multiply | Divide | Remainder => Level::Product,
            Power => Level::Power,
        }
    }

    /// The loosest level that its left and its right operand may have without parentheses.
    pub(super) fn operand_levels(self) -> [Level; 2] {
        match self.level() {
            Level::Or => [Level::Or, Level::And],
            Level::And => [Level::And, Level::Comparison],
            Level::Comparison => [Level::Sum, Level::Sum],
            Level::Sum => [Level::Sum, Level::Product],
            Level::Product => [Level::Product, Level::Unary],
            _ => [Level::Primary, Level::Power],
        }
    }
}
