//! A formula's tree, and the ways between it, text and JSON.

mod json;
mod lexer;
mod literals;
mod notation;
mod parser;
mod printer;

use super::context::Slot;
use super::dice::Term;
use super::{Context, Function};
pub use json::TreeError;
pub use lexer::RESERVED_WORDS;
pub use printer::{is_invisible, quote};
use std::ops::Range;

/// A parsed formula.
///
/// Two formulas are equal when their trees are, whatever their layout. `to_string` gives the canonical text.
///
/// ```
/// use crossroll_engine::ocf::Formula;
///
/// let formula = Formula::parse("(1d20kh1r1)+ (2*3)")?;
/// assert_eq!(formula.to_string(), "1d20r1kh1 + 2 * 3");
/// assert_eq!(Formula::from_tree(&formula.to_tree())?, formula);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    /// The source, followed by the strings and names that it does not spell out contiguously.
    pub(super) text: String,
    /// Children before their parents, so the root is last. One allocation holds the whole tree.
    pub(super) nodes: Vec<Node>,
    pub(super) terms: Vec<Term>,
    /// Where each name node was found, and the layout of the context that it was found in.
    resolved: Option<(u64, Box<[Slot]>)>,
}

/// A range of bytes in a formula's text. The length limit keeps offsets within 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub start: u16,
    pub end: u16,
}

impl Span {
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u16, end: end as u16 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }
}

pub(super) type NodeId = u16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub kind: Kind,
    pub span: Span,
    /// The next item or argument, in a [`Siblings`] run.
    pub next: NodeId,
    pub depth: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Int(i64),
    Decimal(f64),
    String(Span),
    Ref(Span),
    Bool(bool),
    Null,
    List(Siblings),
    Name(Name),
    Member { object: NodeId, key: Span },
    Index { object: NodeId, index: NodeId },
    Call(Call),
    Negate(NodeId),
    Not(NodeId),
    Binary { op: Operator, left: NodeId, right: NodeId },
    Conditional { test: NodeId, then: NodeId, otherwise: NodeId },
    Dice { count: Option<NodeId>, term: u16 },
}

/// A dotted name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    pub path: Span,
    /// Where its first segment ends.
    pub head_end: u16,
}

impl Name {
    pub fn head(self) -> Span {
        Span { start: self.path.start, end: self.head_end }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    /// None for a name outside the standard library.
    pub function: Option<Function>,
    pub name: Span,
    pub args: Siblings,
}

/// The items of a list or the arguments of a call, linked through [`Node::next`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Siblings {
    pub first: NodeId,
    pub len: u16,
}

crate::variants::with_all! {
    /// A binary operator, from the loosest to the tightest.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Operator {
        Or,
        And,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Equal,
        NotEqual,
        In,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
    }
}

impl Operator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        ["||", "&&", "<", "<=", ">", ">=", "==", "!=", "in", "+", "-", "*", "/", "%"][self as usize]
    }

    /// From 1 for `||` to 5 for `*`.
    #[inline]
    pub fn precedence(self) -> u8 {
        [1, 2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5, 5][self as usize]
    }
}

impl Formula {
    /// Finds each name in `context` once, so that checking and evaluating need no look-ups.
    ///
    /// That holds for any context with the same fields and roots in the same order. With another, or in a
    /// ruleset, names are looked up as before.
    pub fn resolve(&mut self, context: &Context) {
        let slot = |node: &Node| match node.kind {
            Kind::Name(name) => context.find(self.str(name.head()), self.str(name.path)),
            _ => Slot::Unknown,
        };
        self.resolved = context.scope().is_none().then(|| (context.layout, self.nodes.iter().map(slot).collect()));
    }

    /// The whole formula, as the root of a tree to walk.
    pub fn expression(&self) -> Expression<'_> {
        Expression { formula: self, id: self.root() }
    }

    #[inline]
    pub(super) fn slot(&self, id: NodeId, name: Name, context: &Context) -> Slot {
        match &self.resolved {
            Some((layout, slots)) if *layout == context.layout && context.scope().is_none() => slots[usize::from(id)],
            _ => context.find(self.str(name.head()), self.str(name.path)),
        }
    }

    #[inline]
    pub(super) fn root(&self) -> NodeId {
        (self.nodes.len() - 1) as NodeId
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[usize::from(id)]
    }

    #[inline]
    pub(super) fn str(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    #[inline]
    pub(super) fn each(&self, run: Siblings) -> impl ExactSizeIterator<Item = NodeId> + Clone {
        let mut next = run.first;
        (0..run.len).map(move |_| {
            let id = next;
            next = self.node(id).next;
            id
        })
    }

    /// The text of a node that is a string literal.
    pub(super) fn literal(&self, id: NodeId) -> Option<Span> {
        if let Kind::String(text) = self.node(id).kind { Some(text) } else { None }
    }

    /// The segments of a name after its first.
    #[inline]
    pub(super) fn keys(&self, name: Name) -> impl Iterator<Item = Span> {
        let (bytes, end) = (self.text.as_bytes(), usize::from(name.path.end));
        let mut at = usize::from(name.head_end);
        std::iter::from_fn(move || {
            let start = at + 1;
            let rest = bytes.get(start..end)?;
            at = start + rest.iter().position(|&byte| byte == b'.').unwrap_or(rest.len());
            Some(Span::new(start, at))
        })
    }

    pub(super) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let none = Siblings { first: 0, len: 0 };
        let (fixed, run) = match self.node(id).kind {
            Kind::List(run) | Kind::Call(Call { args: run, .. }) => ([None; 3], run),
            Kind::Member { object: only, .. } | Kind::Negate(only) | Kind::Not(only) => {
                ([Some(only), None, None], none)
            }
            Kind::Index { object: left, index: right } | Kind::Binary { left, right, .. } => {
                ([Some(left), Some(right), None], none)
            }
            Kind::Conditional { test, then, otherwise } => ([Some(test), Some(then), Some(otherwise)], none),
            Kind::Dice { count, .. } => ([count, None, None], none),
            _ => ([None; 3], none),
        };
        fixed.into_iter().flatten().chain(self.each(run))
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.to_tree() == other.to_tree()
    }
}

/// One node of a formula, for tools that point into its text or edit it.
#[derive(Clone, Copy, Debug)]
pub struct Expression<'f> {
    formula: &'f Formula,
    id: NodeId,
}

impl<'f> Expression<'f> {
    /// Its bytes in the text that was parsed, without any parentheses around it.
    pub fn range(self) -> Range<usize> {
        self.formula.node(self.id).span.range()
    }

    /// Its operands, items or arguments, in the order they are written.
    pub fn children(self) -> impl Iterator<Item = Expression<'f>> {
        self.formula.children(self.id).map(move |id| Self { id, ..self })
    }

    /// Its `type` in the JSON tree.
    pub fn kind(self) -> &'static str {
        match self.formula.node(self.id).kind {
            Kind::Int(_) => "int",
            Kind::Decimal(_) => "decimal",
            Kind::String(_) => "string",
            Kind::Ref(_) => "ref",
            Kind::Bool(_) => "bool",
            Kind::Null => "null",
            Kind::List(_) => "list",
            Kind::Name(_) => "name",
            Kind::Member { .. } => "member",
            Kind::Index { .. } => "index",
            Kind::Call(_) => "call",
            Kind::Negate(_) | Kind::Not(_) => "unary",
            Kind::Binary { .. } => "binary",
            Kind::Conditional { .. } => "conditional",
            Kind::Dice { .. } => "dice",
        }
    }
}
