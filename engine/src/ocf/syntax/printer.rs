//! A tree to its canonical text.

use super::{Formula, Kind, NodeId, Siblings};
use crate::ocf::dice::{Compare, Die, Modifier, ModifierKind, Term};
use crate::ocf::{Engine, Observer, Rule, Settings};
use std::fmt::{self, Write};

const CONDITIONAL: u8 = 0;
const UNARY: u8 = 6;
const POSTFIX: u8 = 7;

impl Formula {
    /// The canonical text.
    pub fn print(&self) -> String {
        Engine::new(&Settings::NEWEST).print(self)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.print())
    }
}

/// The canonical string literal for `text`.
///
/// ```
/// assert_eq!(crossroll_engine::ocf::quote("it's"), r"'it\'s'");
/// ```
pub fn quote(text: &str) -> String {
    let mut out = String::new();
    Engine::new(&Settings::NEWEST).print_string(text, &mut out);
    out
}

/// Whether a character has no glyph and no short escape, so that the spec leaves open how it prints.
pub fn is_invisible(character: char) -> bool {
    match character {
        '\n' | '\r' | '\t' | ' '..='~' => false,
        _ => character.escape_debug().len() > 1,
    }
}

impl<O: Observer> Engine<'_, O> {
    /// The canonical text of a formula.
    pub fn print(&mut self, formula: &Formula) -> String {
        let out = String::with_capacity(formula.text.len() + 16);
        let mut printer = Printer { engine: self, formula, out };
        printer.node(formula.root());
        printer.out
    }

    fn print_string(&mut self, text: &str, out: &mut String) {
        self.apply(Rule::PrintString);
        self.apply_if(Rule::PrintInvisible, || text.chars().any(is_invisible));
        out.push('\'');
        let mut rest = text;
        while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'\\' | b'\'' | ..b' ' | 0x7f)) {
            out.push_str(&rest[..at]);
            match rest.as_bytes()[at] {
                b'\n' => out.push_str("\\n"),
                b'\r' => out.push_str("\\r"),
                b'\t' => out.push_str("\\t"),
                byte @ (b'\\' | b'\'') => out.extend(['\\', byte.into()]),
                byte => _ = write!(out, "\\u{byte:04x}"),
            }
            rest = &rest[at + 1..];
        }
        out.push_str(rest);
        out.push('\'');
    }
}

struct Printer<'a, 's, O> {
    engine: &'a mut Engine<'s, O>,
    formula: &'a Formula,
    out: String,
}

impl<O: Observer> Printer<'_, '_, O> {
    fn node(&mut self, id: NodeId) {
        let formula = self.formula;
        self.engine.apply(Rule::PrintLiteral);
        match formula.node(id).kind {
            Kind::Int(value) => push_integer(value, &mut self.out),
            Kind::Decimal(value) => {
                self.engine.apply(Rule::PrintDecimal);
                self.engine.apply_if(Rule::PrintExponent, || value != 0.0 && !(1e-3..1e7).contains(&value));
                push_decimal(value, &mut self.out);
            }
            Kind::String(text) => self.engine.print_string(formula.str(text), &mut self.out),
            Kind::Ref(id) => self.out.extend(["@", formula.str(id)]),
            Kind::Bool(value) => self.out.push_str(if value { "true" } else { "false" }),
            Kind::Null => self.out.push_str("null"),
            Kind::Name(name) => self.out.push_str(formula.str(name.path)),
            Kind::List(items) => self.siblings('[', items, ']'),
            Kind::Call(call) => {
                self.out.push_str(formula.str(call.name));
                self.siblings('(', call.args, ')');
            }
            Kind::Member { object, key } => {
                match formula.node(object).kind {
                    Kind::Ref(_) => {
                        self.engine.apply(Rule::PrintIdMember);
                        self.parenthesized(object);
                    }
                    Kind::Int(_) if self.engine.reading(Rule::MemberOfInteger) == 1 => self.parenthesized(object),
                    _ => self.operand(object, POSTFIX, Rule::PrintPostfix),
                }
                self.out.extend([".", formula.str(key)]);
            }
            Kind::Index { object, index } => {
                self.operand(object, POSTFIX, Rule::PrintPostfix);
                self.out.push('[');
                self.node(index);
                self.out.push(']');
            }
            kind @ (Kind::Negate(operand) | Kind::Not(operand)) => {
                self.engine.apply(Rule::PrintSpacing);
                self.out.push(if matches!(kind, Kind::Not(_)) { '!' } else { '-' });
                self.operand(operand, UNARY, Rule::PrintParentheses);
            }
            Kind::Binary { op, left, right } => {
                self.operand(left, op.precedence(), Rule::PrintParentheses);
                self.spaced(op.symbol());
                self.operand(right, op.precedence() + 1, Rule::PrintParentheses);
            }
            Kind::Conditional { test, then, otherwise } => {
                self.operand(test, CONDITIONAL + 1, Rule::PrintConditional);
                self.spaced("?");
                self.operand(then, CONDITIONAL + 1, Rule::PrintConditional);
                self.spaced(":");
                self.operand(otherwise, CONDITIONAL, Rule::PrintConditional);
            }
            Kind::Dice { count, term } => {
                let term = &formula.terms[usize::from(term)];
                match count {
                    Some(count) => self.parenthesized(count),
                    None => push_integer(term.count.into(), &mut self.out),
                }
                self.engine.print_suffix(term, &mut self.out);
            }
        }
    }

    #[inline]
    fn spaced(&mut self, symbol: &str) {
        self.engine.apply(Rule::PrintSpacing);
        self.out.push(' ');
        self.out.push_str(symbol);
        self.out.push(' ');
    }

    /// Prints a child where the grammar needs at least the precedence `needed`.
    #[inline]
    fn operand(&mut self, id: NodeId, needed: u8, rule: Rule) {
        let precedence = match self.formula.node(id).kind {
            Kind::Conditional { .. } => CONDITIONAL,
            Kind::Binary { op, .. } => op.precedence(),
            Kind::Negate(_) | Kind::Not(_) => UNARY,
            _ => POSTFIX,
        };
        self.engine.apply_if(rule, || precedence < POSTFIX);
        if precedence < needed { self.parenthesized(id) } else { self.node(id) }
    }

    fn parenthesized(&mut self, id: NodeId) {
        self.out.push('(');
        self.node(id);
        self.out.push(')');
    }

    fn siblings(&mut self, open: char, run: Siblings, close: char) {
        self.engine.apply(Rule::PrintSpacing);
        self.out.push(open);
        for (position, id) in self.formula.each(run).enumerate() {
            if position > 0 {
                self.out.push_str(", ");
            }
            self.node(id);
        }
        self.out.push(close);
    }
}

impl<O: Observer> Engine<'_, O> {
    /// Prints a term from its `d` on.
    pub(in crate::ocf) fn print_suffix(&mut self, term: &Term, out: &mut String) {
        self.apply(Rule::PrintDice);
        out.push('d');
        match term.die {
            Die::Fate => out.push('F'),
            Die::Numbered(sides) | Die::ZeroBased(sides) => push_integer(sides, out),
        }
        if let Die::ZeroBased(_) = term.die {
            out.push('z');
        }
        let mut rest = term.modifiers.as_slice();
        while let [modifier, later @ ..] = rest {
            rest = later;
            // `!` then `!!1` would read back as `!!` then `!1`.
            if let [compound @ Modifier { kind: ModifierKind::ExplodeCompound, compare: Some(_), .. }, later @ ..] =
                later
                && (modifier.kind, modifier.compare) == (ModifierKind::Explode, None)
                && self.reading(Rule::PrintBothExplosions) == 0
            {
                push_modifier(compound, out);
                rest = later;
            }
            push_modifier(modifier, out);
        }
    }
}

fn push_modifier(modifier: &Modifier, out: &mut String) {
    out.push_str(modifier.kind.notation());
    match modifier.compare {
        None if modifier.kind.explodes() => return,
        None | Some(Compare::Equal) => {}
        Some(compare) => out.push_str(compare.symbol()),
    }
    push_integer(modifier.number, out);
}

#[inline]
fn push_integer(value: i64, out: &mut String) {
    out.push_str(itoa::Buffer::new().format(value));
}

/// Takes ECMAScript's digits, which the spec names. Six-place values have an exponent there only from 1e21 up.
pub(super) fn push_decimal(value: f64, out: &mut String) {
    let mut buffer = ryu_js::Buffer::new();
    let shortest = buffer.format(value);
    match shortest.split_once("e+") {
        Some((digits, exponent)) => {
            let width = exponent.parse().unwrap_or(0) + 1;
            _ = write!(out, "{:0<width$}.0", digits.replace('.', ""));
        }
        None => out.extend([shortest, if shortest.contains('.') { "" } else { ".0" }]),
    }
}
