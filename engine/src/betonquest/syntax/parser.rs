//! Parses an expression, by precedence climbing.

use super::lexer::{Lexer, Token};
use super::operator::Level;
use super::{Function, Kind, Node, Operator, Role, Span};
use crate::betonquest::error::Fault;
use crate::betonquest::limits::{MAX_LENGTH, MAX_NESTING};
use crate::betonquest::{Engine, Error, ErrorKind, Observer, Rule, Subroutine, Value};

/// The error is boxed to keep the parser's results, and so its stack frames, small.
pub(super) type Parsed<T> = Result<T, Box<Error>>;

impl<O: Observer> Engine<'_, O> {
    /// As [`Function::parse`].
    #[inline]
    pub fn parse(&mut self, text: &str) -> Result<Function, Error> {
        self.limit(Rule::Length, text.len(), MAX_LENGTH).map_err(|fault| fault.at("", 0..text.len()))?;
        let function = Function {
            source: text.into(),
            name: Span::default(),
            slots: Default::default(),
            constants: Vec::with_capacity(8),
            nodes: Vec::with_capacity(text.len() / 3),
            has_calls: false,
        };
        let mut parser = Parser { lexer: Lexer::new(self, text), function, nesting: 0 };
        parser.head().and_then(|()| parser.body()).map_err(|error| *error)?;
        Ok(parser.function)
    }
}

pub(super) struct Parser<'a, 's, O> {
    pub lexer: Lexer<'a, 's, O>,
    pub function: Function,
    nesting: usize,
}

/// Each method that parses an expression leaves its root as the last node.
impl<O: Observer> Parser<'_, '_, O> {
    fn body(&mut self) -> Parsed<()> {
        let body = self.expression(Level::Conditional)?;
        self.function.nodes[body].role = Role::Body;
        // A long chain is flat to us, but deep to an engine that recurses over its tree.
        self.lexer.engine.apply_if(Rule::Nesting, || body > MAX_NESTING);
        if self.lexer.token == Token::End {
            return Ok(());
        }
        let rest = Span {
            start: self.lexer.span.start,
            end: self.lexer.span.end.max(self.lexer.text.trim_ascii_end().len() as u32),
        };
        let expected = if self.is_at_comparison() { NO_CHAIN } else { "an operator, or the end of the definition" };
        Err(self.error(Rule::TrailingText, rest, expected))
    }

    /// Parses as much as has the level `loosest` or a tighter one, and gives the position of its root.
    fn expression(&mut self, loosest: Level) -> Parsed<usize> {
        self.nesting += 1;
        self.limit(Rule::Nesting, self.nesting, MAX_NESTING)?;
        let mut level = self.operand(loosest)?;
        while let Token::Operator(operator) = self.lexer.token {
            let [left_level, right_level] = operator.operand_levels();
            if operator.level() < loosest || level < left_level {
                break;
            }
            let (left, token) = (self.root(), self.lexer.advance());
            let right = self.expression(right_level)?;
            self.binary(operator, token, left, right);
            level = operator.level();
        }
        if loosest == Level::Conditional && self.lexer.token == Token::Question {
            self.conditional()?;
        }
        self.nesting -= 1;
        Ok(self.root())
    }

    fn binary(&mut self, operator: Operator, token: Span, left: usize, right: usize) {
        for inner in [left, right].into_iter().filter(|_| O::ACTIVE) {
            let Some(Kind::Binary(inner)) = self.bare(inner) else { continue };
            match operator.level() {
                level if level != inner.level() => self.lexer.engine.apply(Rule::Precedence),
                Level::Power => self.lexer.engine.apply(Rule::PowerChain),
                Level::Sum | Level::Product => self.lexer.engine.apply(Rule::LeftAssociative),
                _ => {}
            }
        }
        if let Operator::And | Operator::Or = operator {
            self.function.nodes[left].role =
                Role::Left { decisive: operator == Operator::Or, parent: right as u32 + 1 };
        }
        self.join(Kind::Binary(operator), token, left, right);
    }

    fn conditional(&mut self) -> Parsed<()> {
        let (test, token) = (self.root(), self.lexer.advance());
        let then = self.expression(Level::Conditional)?;
        self.close(Token::Colon, Rule::ConditionalSyntax, "`:`")?;
        let otherwise = self.expression(Level::Conditional)?;
        let is_chain = O::ACTIVE && matches!(self.bare(otherwise), Some(Kind::Conditional));
        self.lexer.engine.apply_if(Rule::ConditionalChain, || is_chain);

        let nodes = &mut self.function.nodes;
        nodes[test].role = Role::Test { otherwise: then as u32 + 1 };
        for branch in [then, otherwise] {
            nodes[branch].role = Role::Branch { parent: otherwise as u32 + 1 };
        }
        self.join(Kind::Conditional, token, test, otherwise);
        Ok(())
    }

    /// Parses what comes before the first binary operator, and gives its level.
    fn operand(&mut self, loosest: Level) -> Parsed<Level> {
        self.lexer.engine.apply(Rule::Operand);
        match self.lexer.token {
            Token::Not if loosest <= Level::Unary => return self.unary(Kind::Not),
            Token::Operator(Operator::Subtract) if loosest <= Level::Unary => return self.unary(Kind::Negate),
            Token::Open => self.group()?,
            Token::Id => {
                let id = self.lexer.advance();
                self.function.has_calls = true;
                self.call(id, |count| Kind::Call { callee: None, count })?;
            }
            token => match self.literal() {
                Some(constant) => {
                    self.leaf(Kind::Literal { constant }, self.function.constants[constant as usize].span)
                }
                None if token == Token::Name => self.named()?,
                None => return Err(self.missing_operand()),
            },
        }
        Ok(Level::Primary)
    }

    #[cold]
    fn missing_operand(&mut self) -> Box<Error> {
        let (rule, expected) = match (self.lexer.token, self.lexer.spelling(self.lexer.span).bytes().next()) {
            (Token::Not | Token::Operator(Operator::Subtract), _) => {
                (Rule::UnaryExponent, "parentheses around this exponent")
            }
            (_, Some(b'"')) => (Rule::StringLiteral, "a `\"` to close this string"),
            (_, Some(b'\'')) => (Rule::StringLiteral, "double quotes around a string"),
            (_, Some(b'{')) => (Rule::CallSyntax, "an ID of letters and digits in braces"),
            _ => (Rule::Operand, "a value"),
        };
        self.unexpected(rule, expected)
    }

    fn unary(&mut self, kind: Kind) -> Parsed<Level> {
        let token = self.lexer.advance();
        let operand = self.expression(Level::Unary)?;
        let is_power = O::ACTIVE && matches!(self.bare(operand), Some(Kind::Binary(Operator::Power)));
        self.lexer.engine.apply_if(Rule::PowerBeforeUnary, || is_power);
        let Node { first, outer, .. } = self.function.nodes[operand];
        self.push(kind, first, token, token.to(outer));
        Ok(Level::Unary)
    }

    fn group(&mut self) -> Parsed<()> {
        let open = self.lexer.advance();
        let inner = self.expression(Level::Conditional)?;
        self.function.nodes[inner].outer = open.to(self.close(Token::Close, Rule::Grouping, "`)`")?);
        Ok(())
    }

    /// A variable, or a call to a subroutine.
    fn named(&mut self) -> Parsed<()> {
        let token = self.lexer.advance();
        let name = self.lexer.spelling(token);
        let is_sound = if self.lexer.token == Token::Open {
            let subroutine = Subroutine::from_name(name);
            let count = self.call(token, |count| Kind::Subroutine { subroutine, count })?;
            subroutine.is_some_and(|known| known.arity().is_none_or(|arity| arity == count))
        } else {
            let slot = self.slot(name);
            let kind = if slot.is_none() && self.lexer.engine.settings.chosen(Rule::UnknownVariable) == 3 {
                Kind::Literal { constant: self.constant(Value::Text(name.into()), token) }
            } else {
                Kind::Variable { slot }
            };
            self.leaf(kind, token);
            slot.is_some()
        };
        if !is_sound && self.lexer.engine.reading(Rule::EarlyCheck) == 1 {
            return Err(self.error(Rule::EarlyCheck, token, "a parameter, or a subroutine that takes these arguments"));
        }
        Ok(())
    }

    /// Parses the arguments after a name or ID, and gives their number.
    fn call(&mut self, callee: Span, kind: impl FnOnce(u16) -> Kind) -> Parsed<usize> {
        self.open_list(callee, Rule::CallSyntax)?;
        let first = self.function.nodes.len() as u32;
        const { assert!(MAX_LENGTH / 2 < u16::MAX as usize, "an argument takes two bytes, so the count fits") };
        let mut count = 0;
        if self.lexer.token == Token::Close {
            self.no_arguments(callee)?;
        } else {
            while count == 0 || self.eat(Token::Comma) {
                self.expression(Level::Conditional)?;
                count += 1;
            }
        }
        let close = self.close(Token::Close, Rule::CallSyntax, "`,` or `)`")?;
        self.push(kind(count), first, callee, callee.to(close));
        Ok(count.into())
    }

    #[cold]
    fn no_arguments(&mut self, callee: Span) -> Parsed<()> {
        let takes_any = Subroutine::from_name(self.lexer.spelling(callee)).is_some_and(|known| known.arity().is_none());
        if takes_any && self.lexer.engine.reading(Rule::EmptyCall) != 0 {
            return Ok(());
        }
        Err(self.unexpected(if takes_any { Rule::EmptyCall } else { Rule::CallSyntax }, "an argument"))
    }

    /// The position of the parameter with this name.
    pub fn slot(&self, name: &str) -> Option<u8> {
        let mut names = self.function.slots.iter().map(|slot| &self.lexer.text.as_bytes()[slot.name.range()]);
        // Names are short, so a loop over their bytes is quicker than a call to `memcmp`.
        let is_named = |other: &[u8]| other.len() == name.len() && other.iter().eq(name.as_bytes());
        let earlier_wins = self.lexer.engine.settings.chosen(Rule::RepeatedParameter) == 1;
        let position = if earlier_wins { names.position(is_named) } else { names.rposition(is_named) };
        position.map(|position| position as u8)
    }

    fn root(&self) -> usize {
        self.function.nodes.len() - 1
    }

    /// What a node is, unless parentheses hide it.
    fn bare(&self, at: usize) -> Option<Kind> {
        let node = &self.function.nodes[at];
        (node.outer.start == node.span.start).then_some(node.kind)
    }

    fn leaf(&mut self, kind: Kind, token: Span) {
        self.push(kind, self.function.nodes.len() as u32, token, token);
    }

    /// Adds a node that reaches from one operand to another.
    fn join(&mut self, kind: Kind, token: Span, left: usize, right: usize) {
        let nodes = &self.function.nodes;
        self.push(kind, nodes[left].first, token, nodes[left].outer.to(nodes[right].outer));
    }

    #[inline]
    fn push(&mut self, kind: Kind, first: u32, token: Span, span: Span) {
        self.function.nodes.push(Node { kind, role: Role::Operand, first, token, span, outer: span });
    }
}

const NO_CHAIN: &str = "`&` or `|` between two comparisons";

/// Tokens and errors.
impl<O: Observer> Parser<'_, '_, O> {
    pub fn eat(&mut self, token: Token) -> bool {
        let is_next = self.lexer.token == token;
        if is_next {
            self.lexer.advance();
        }
        is_next
    }

    #[inline]
    pub fn expect(&mut self, token: Token, rule: Rule, expected: &'static str) -> Parsed<Span> {
        self.lexer.engine.apply(rule);
        if self.lexer.token == token { Ok(self.lexer.advance()) } else { Err(self.unexpected(rule, expected)) }
    }

    /// Expects the parenthesis after a name.
    #[inline]
    pub fn open_list(&mut self, name: Span, rule: Rule) -> Parsed<()> {
        let open = self.expect(Token::Open, rule, "`(`")?;
        match self.lexer.engine.reading_if(Rule::SpaceBeforeList, || open.start > name.end) {
            0 => Ok(()),
            _ => Err(self.error(Rule::SpaceBeforeList, open, "no whitespace before `(`")),
        }
    }

    /// Expects the token that ends an inner expression.
    #[inline]
    fn close(&mut self, token: Token, rule: Rule, expected: &'static str) -> Parsed<Span> {
        if self.is_at_comparison() {
            return Err(self.unexpected(Rule::ChainedComparison, NO_CHAIN));
        }
        self.expect(token, rule, expected)
    }

    fn is_at_comparison(&self) -> bool {
        matches!(self.lexer.token, Token::Operator(operator) if operator.level() == Level::Comparison)
    }

    #[inline]
    pub fn limit(&mut self, rule: Rule, amount: usize, most: usize) -> Parsed<()> {
        self.lexer.engine.limit(rule, amount, most).map_err(|fault| Box::new(fault.at("", self.lexer.span.range())))
    }

    #[cold]
    pub fn unexpected(&mut self, rule: Rule, expected: &'static str) -> Box<Error> {
        self.error(rule, self.lexer.span, expected)
    }

    #[cold]
    pub fn error(&mut self, rule: Rule, at: Span, expected: &'static str) -> Box<Error> {
        self.lexer.engine.apply(rule);
        Box::new(Error { expected: Some(expected), ..Fault::new(ErrorKind::Syntax, rule).at("", at.range()) })
    }
}
