//! A function's text and tree.
//!
//! A tree is one flat array in which each node follows its operands. That is also the order of evaluation, so
//! nothing needs to recurse over it, however deep it is.

mod head;
mod lexer;
mod operator;
mod parser;
mod printer;

use super::convert::Views;
use super::{Engine, Error, Settings, Subroutine, Value};
pub use operator::Operator;
use smallvec::SmallVec;
use std::ops::Range;

/// A parsed definition, such as `f(a, b: 2) = a * b`.
///
/// Two are equal if they differ only in whitespace and needless parentheses. `Display` gives a text that parses to an
/// equal function, provided that its added spaces keep it within [`MAX_LENGTH`](super::limits::MAX_LENGTH).
///
/// ```
/// use crossroll_engine::betonquest::Function;
///
/// let function = Function::parse("f(a,b:2)=((a+1))*(b)")?;
/// assert_eq!(function.to_string(), "f(a, b: 2) = (a + 1) * b");
///
/// let operands: Vec<_> = function.body().operands().map(|operand| operand.range()).collect();
/// assert_eq!(operands, [11..14, 18..19]);
/// # Ok::<(), crossroll_engine::betonquest::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Function {
    source: Box<str>,
    name: Span,
    pub(super) slots: SmallVec<[Slot; 3]>,
    pub(super) constants: Vec<Constant>,
    pub(super) nodes: Vec<Node>,
    /// Most functions call no other, and need no linking.
    pub(super) has_calls: bool,
}

/// A parameter of a [`Function`].
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter<'f> {
    /// Its name.
    pub name: &'f str,
    /// Its default.
    pub default: Option<&'f Value>,
    /// The bytes from its name to the end of its default.
    pub range: Range<usize>,
}

/// A part of a [`Function`]'s body.
#[derive(Clone, Copy, Debug)]
pub struct Expression<'f> {
    function: &'f Function,
    pub(super) at: usize,
}

/// What an [`Expression`] is, apart from its operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape<'f> {
    /// A number, string or boolean.
    Literal(&'f Value),
    /// A name, which should be a parameter's.
    Variable(&'f str),
    /// `-a`
    Negate,
    /// `!a`
    Not,
    /// `a + b` and the like.
    Binary(Operator),
    /// `a ? b : c`
    Conditional,
    /// `name(a, b)`, which should name a [`Subroutine`].
    Subroutine(&'f str),
    /// `{id}(a, b)`
    Call(&'f str),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

/// A [`Parameter`] as it is stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    name: Span,
    /// Its position among the constants, of which the defaults are the first.
    pub default: Option<u8>,
}

#[derive(Clone, Debug)]
pub(super) struct Constant {
    pub value: Value,
    pub views: Views,
    span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub kind: Kind,
    pub role: Role,
    /// The position of the first node of its subtree.
    first: u32,
    /// Its own literal, name or operator.
    token: Span,
    span: Span,
    /// `span` with the parentheses around it.
    outer: Span,
}

#[derive(Clone, Copy, Debug)]
// A plain tag is quicker to switch on than one that hides in a field.
#[repr(u8)]
pub(super) enum Kind {
    Literal { constant: u32 },
    Variable { slot: Option<u8> },
    Negate,
    Not,
    Binary(Operator),
    Conditional,
    Subroutine { subroutine: Option<Subroutine>, count: u16 },
    Call { callee: Option<u32>, count: u16 },
}

/// What a node's value is for, which decides the node to evaluate next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Operand,
    /// The left side of `&` or `|`. If it is `decisive`, that is the value of `parent`.
    Left {
        decisive: bool,
        parent: u32,
    },
    /// A conditional's test. The second branch starts at `otherwise`.
    Test {
        otherwise: u32,
    },
    /// A conditional's branch, and so its value.
    Branch {
        parent: u32,
    },
    Body,
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

impl Function {
    /// Parses one definition. To call it, put it in [`Definitions`](super::Definitions).
    pub fn parse(text: &str) -> Result<Self, Error> {
        Engine::new(&Settings::DEFAULT).parse(text)
    }

    /// The text that it was parsed from, which all ranges refer to.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The name before the parameters, which means nothing.
    pub fn name(&self) -> &str {
        self.text(self.name)
    }

    /// The parameters, in order.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = Parameter<'_>> {
        self.slots.iter().map(|slot| {
            let default = slot.default.map(|constant| &self.constants[constant as usize]);
            let range = slot.name.to(default.map_or(slot.name, |default| default.span)).range();
            Parameter { name: self.text(slot.name), default: default.map(|default| &default.value), range }
        })
    }

    /// The fewest arguments that give each parameter a value.
    pub fn required(&self) -> usize {
        self.slots.iter().rposition(|slot| slot.default.is_none()).map_or(0, |last| last + 1)
    }

    /// The expression after the `=`.
    pub fn body(&self) -> Expression<'_> {
        self.expression(self.nodes.len() - 1)
    }

    /// Every part of the body, each after its operands. Prefer this to recursion: a long sum is a deep tree.
    pub fn expressions(&self) -> impl DoubleEndedIterator<Item = Expression<'_>> + ExactSizeIterator {
        (0..self.nodes.len()).map(|at| self.expression(at))
    }

    pub(super) fn expression(&self, at: usize) -> Expression<'_> {
        Expression { function: self, at }
    }

    pub(super) fn has_leading_default(&self) -> bool {
        self.slots[..self.required()].iter().any(|slot| slot.default.is_some())
    }

    fn text(&self, span: Span) -> &str {
        &self.source[span.range()]
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        fn parameters(function: &Function) -> impl Iterator<Item = (&str, Option<&Value>)> {
            function.parameters().map(|parameter| (parameter.name, parameter.default))
        }
        fn tree(function: &Function) -> impl Iterator<Item = (Shape<'_>, u32)> {
            function.expressions().map(|expression| (expression.shape(), expression.node().first))
        }
        self.name() == other.name() && parameters(self).eq(parameters(other)) && tree(self).eq(tree(other))
    }
}

impl<'f> Expression<'f> {
    /// What it is.
    pub fn shape(self) -> Shape<'f> {
        match self.node().kind {
            Kind::Literal { constant } => Shape::Literal(&self.function.constants[constant as usize].value),
            Kind::Variable { .. } => Shape::Variable(self.name()),
            Kind::Negate => Shape::Negate,
            Kind::Not => Shape::Not,
            Kind::Binary(operator) => Shape::Binary(operator),
            Kind::Conditional => Shape::Conditional,
            Kind::Subroutine { .. } => Shape::Subroutine(self.name()),
            Kind::Call { .. } => Shape::Call(self.name()),
        }
    }

    /// Its operands, branches or arguments, from left to right.
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Expression<'f>> + ExactSizeIterator {
        let mut operands = SmallVec::<[Self; 4]>::new();
        let mut end = self.at;
        while end > self.node().first as usize {
            let operand = self.function.expression(end - 1);
            operands.push(operand);
            end = operand.node().first as usize;
        }
        operands.into_iter().rev()
    }

    /// Its bytes in the [source](Function::source), without any parentheses around it.
    pub fn range(self) -> Range<usize> {
        self.node().span.range()
    }

    /// Its bytes with all the parentheses around it.
    pub fn outer_range(self) -> Range<usize> {
        self.node().outer.range()
    }

    /// The bytes of its own literal, name, `{id}` or operator. A conditional's is the `?`.
    pub fn token_range(self) -> Range<usize> {
        self.node().token.range()
    }

    pub(super) fn node(self) -> &'f Node {
        &self.function.nodes[self.at]
    }

    /// The name or ID of a variable or call.
    pub(super) fn name(self) -> &'f str {
        let token = self.function.text(self.node().token);
        token.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).map_or(token, str::trim)
    }
}
