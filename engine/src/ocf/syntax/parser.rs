//! Tokens to a tree, by precedence climbing.

use super::lexer::{Lexer, Problem, Step, Stop, Token};
use super::{Call, Formula, Kind, Name, Node, NodeId, Operator, Siblings, Span};
use crate::ocf::limits::{MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_NESTING};
use crate::ocf::{Code, Codes, Engine, Error, Function, Observer, Rule, Settings};

/// The most bytes that can be parsed at all: spans must reach the source and what is written out after it.
pub(super) const MAX_BYTES: usize = 32_000;

impl Formula {
    /// Parses formula text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Engine::new(&Settings::NEWEST).parse(text)
    }
}

impl std::str::FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

impl<O: Observer> Engine<'_, O> {
    /// Parses formula text.
    pub fn parse(&mut self, text: &str) -> Result<Formula, Error> {
        if self.limit(Rule::LengthLimit, text.len(), MAX_LENGTH).is_err() && self.too_long(text) {
            return Err(Error::new(Code::SafetyLimit, Rule::LengthLimit, Span::EMPTY));
        }
        self.parse_within(text, true)
    }

    /// Every error that parsing `text` could give, for an engine that looks in another order.
    pub fn parse_errors(&mut self, text: &str) -> Codes {
        let mut codes = Codes::default();
        let Err(first) = self.parse(text) else { return codes };
        codes.insert(first.code);
        if text.len() > MAX_BYTES || self.parse_within(text, false).is_err() {
            codes.insert(Code::Syntax);
            if may_break_a_limit(text) {
                codes.insert(Code::SafetyLimit);
            }
        }
        codes
    }

    fn too_long(&mut self, text: &str) -> bool {
        text.len() > 4 * MAX_LENGTH
            || text.chars().count() > MAX_LENGTH
            || (text.encode_utf16().count() > MAX_LENGTH && self.reading(Rule::LengthUnit) == 0)
    }

    pub(super) fn parse_within(&mut self, text: &str, limited: bool) -> Result<Formula, Error> {
        let nodes = Vec::with_capacity((text.len() / 2 + 1).min(40));
        let mut parser = Parser { lexer: Lexer::new(self, text, limited), nodes, end: 0, nesting: 0, groups: 0 };
        match parser.formula() {
            Ok(()) => {
                Ok(Formula { text: parser.lexer.text, nodes: parser.nodes, terms: parser.lexer.terms, resolved: None })
            }
            Err(Stop) => Err(parser.error()),
        }
    }
}

/// Text that does not parse has no tree to measure, so this errs towards yes.
fn may_break_a_limit(text: &str) -> bool {
    let operators = text.matches(|c| "+-*/%<>=!&|?.([".contains(c)).count() + text.matches("in").count();
    let mut counts = text.split('d').rev().skip(1).map(|before| {
        let number = before.trim_end_matches([')', ' ', '\t', '\r', '\n']);
        &number[number.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
    });
    operators >= MAX_DEPTH - 1 || counts.any(|digits| digits.parse().is_ok_and(|count: f64| count > MAX_DICE as f64))
}

struct Parser<'a, 's, O> {
    lexer: Lexer<'a, 's, O>,
    nodes: Vec<Node>,
    /// Where the last token that was consumed ends.
    end: usize,
    nesting: usize,
    /// How many of the nested levels are parentheses, which add no depth to the tree.
    groups: usize,
}

impl<O: Observer> Parser<'_, '_, O> {
    fn formula(&mut self) -> Step<()> {
        self.apply(Rule::Expression);
        self.advance()?;
        let root = self.expression()?;
        match self.lexer.token {
            Token::End => {}
            Token::Close => return Err(self.expected(Rule::Grouping, "an operator")),
            _ => return Err(self.expected(Rule::Expression, "an operator")),
        }
        let depth = usize::from(self.node(root).depth);
        let too_deep = self.lexer.engine.limit(Rule::DepthLimit, depth, MAX_DEPTH).is_err()
            && (depth > MAX_DEPTH + 1 || self.lexer.engine.reading(Rule::LeafDepth) == 0);
        if too_deep && self.lexer.limited { Err(self.limit(Rule::DepthLimit, 0)) } else { Ok(()) }
    }

    /// A fault in a later token comes before a fault of grammar, as if the whole text were tokenized first.
    #[cold]
    fn error(&mut self) -> Error {
        if self.lexer.problem.is_some_and(|problem| !problem.lexical) {
            while self.lexer.token != Token::End && self.lexer.advance().is_ok() {}
        }
        let Problem { code, rule, at, expected, .. } = self.lexer.problem.expect("parsing stops only with a problem");
        let width = self.lexer.source[at..].chars().next().map_or(0, char::len_utf8);
        Error { expected, ..Error::new(code, rule, Span::new(at, at + width)) }
    }

    fn expected(&mut self, rule: Rule, expected: &'static str) -> Stop {
        self.lexer.stop(Problem {
            code: Code::Syntax,
            rule,
            at: self.lexer.start,
            expected: Some(expected),
            lexical: false,
        })
    }

    fn limit(&mut self, rule: Rule, at: usize) -> Stop {
        self.lexer.stop(Problem { code: Code::SafetyLimit, rule, at, expected: None, lexical: false })
    }

    #[inline]
    fn apply(&mut self, rule: Rule) {
        self.lexer.engine.apply(rule);
    }

    #[inline]
    fn advance(&mut self) -> Step<()> {
        self.end = self.lexer.at;
        self.lexer.advance()
    }

    #[inline]
    fn expect(&mut self, token: Token, rule: Rule, expected: &'static str) -> Step<()> {
        if self.lexer.token == token { self.advance() } else { Err(self.expected(rule, expected)) }
    }

    #[inline]
    fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[usize::from(id)]
    }

    #[inline]
    fn deepest<const N: usize>(&self, children: [NodeId; N]) -> u8 {
        children.into_iter().fold(0, |depth, id| depth.max(self.nodes[usize::from(id)].depth))
    }

    /// Adds a node that runs from `start` to the last token consumed, above children as deep as `below`.
    #[inline]
    fn push(&mut self, kind: Kind, start: usize, below: u8) -> NodeId {
        self.nodes.push(Node { kind, span: Span::new(start, self.end), next: 0, depth: below.saturating_add(1) });
        (self.nodes.len() - 1) as NodeId
    }

    #[inline]
    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Step<NodeId>) -> Step<NodeId> {
        self.lexer.engine.apply_if(Rule::DepthLimit, || self.nesting > MAX_DEPTH / 8);
        if self.nesting >= MAX_DEPTH {
            self.deep_nesting()?;
        }
        self.nesting += 1;
        let id = parse(self)?;
        self.nesting -= 1;
        Ok(id)
    }

    #[cold]
    fn deep_nesting(&mut self) -> Step<()> {
        let rule = if self.nesting > MAX_NESTING {
            if self.nesting - self.groups > MAX_DEPTH + 1 { Rule::DepthLimit } else { Rule::DeepText }
        } else if self.groups > 0 && self.lexer.limited && self.lexer.engine.reading(Rule::TextNesting) == 1 {
            Rule::TextNesting
        } else {
            return Ok(());
        };
        Err(self.limit(rule, self.lexer.start))
    }

    fn expression(&mut self) -> Step<NodeId> {
        self.nested(|parser| {
            let start = parser.lexer.start;
            let test = parser.binary(0)?;
            if parser.lexer.token != Token::Question {
                return Ok(test);
            }
            parser.advance()?;
            let then = parser.binary(0)?;
            parser.expect(Token::Colon, Rule::ConditionalSyntax, "`:`")?;
            let otherwise = parser.expression()?;
            parser.apply(Rule::ConditionalSyntax);
            Ok(parser.push(Kind::Conditional { test, then, otherwise }, start, parser.deepest([test, then, otherwise])))
        })
    }

    /// Reads operators that bind tighter than `looser`.
    fn binary(&mut self, looser: u8) -> Step<NodeId> {
        let start = self.lexer.start;
        let mut left = self.unary()?;
        let mut previous = looser;
        while let Token::Operator(op) = self.lexer.token
            && op.precedence() > looser
        {
            self.advance()?;
            let right = self.binary(op.precedence())?;
            self.apply(Rule::BinarySyntax);
            if previous > 0 {
                self.apply(if previous == op.precedence() { Rule::LeftAssociative } else { Rule::Precedence });
            }
            previous = op.precedence();
            left = self.push(Kind::Binary { op, left, right }, start, self.deepest([left, right]));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Step<NodeId> {
        let start = self.lexer.start;
        let kind = match self.lexer.token {
            Token::Operator(Operator::Subtract) => Kind::Negate,
            Token::Not => Kind::Not,
            _ => return self.postfix(),
        };
        self.advance()?;
        let operand = self.nested(Self::unary)?;
        self.apply(Rule::UnarySyntax);
        Ok(self.push(kind(operand), start, self.deepest([operand])))
    }

    #[inline]
    fn postfix(&mut self) -> Step<NodeId> {
        let start = self.lexer.start;
        let mut object = self.primary()?;
        loop {
            object = match self.lexer.token {
                Token::Dot => self.member(object, start)?,
                Token::OpenBracket => {
                    self.advance()?;
                    let index = self.expression()?;
                    self.expect(Token::CloseBracket, Rule::IndexSyntax, "`]`")?;
                    self.apply(Rule::IndexSyntax);
                    self.push(Kind::Index { object, index }, start, self.deepest([object, index]))
                }
                Token::Open => {
                    return Err(self.expected(Rule::MethodCall, "an operator: only a bare name can be called"));
                }
                _ => return Ok(object),
            };
        }
    }

    #[inline(never)]
    fn member(&mut self, object: NodeId, start: usize) -> Step<NodeId> {
        self.advance()?;
        if !matches!(self.lexer.token, Token::Word(_)) {
            let number = matches!(self.node(object).kind, Kind::Int(_));
            return Err(
                self.expected(if number { Rule::DecimalLiteral } else { Rule::MemberSyntax }, "a name after `.`")
            );
        }
        let key = Span::new(self.lexer.start, self.lexer.at);
        let Kind::Name(mut name) = self.node(object).kind else {
            self.advance()?;
            self.apply(Rule::MemberSyntax);
            return Ok(self.push(Kind::Member { object, key }, start, self.deepest([object])));
        };
        // The name is broken up in the source, so it is written out whole after it.
        self.apply(Rule::DottedName);
        let text = &mut self.lexer.text;
        if usize::from(name.path.start) < self.lexer.source.len() {
            let moved = text.len() as u16;
            text.extend_from_within(name.path.range());
            name = Name { head_end: moved + name.head_end - name.path.start, path: Span { start: moved, end: moved } };
        }
        text.push('.');
        text.extend_from_within(key.range());
        name.path.end = text.len() as u16;
        *self.node(object) = Node { kind: Kind::Name(name), span: Span::new(start, key.end.into()), next: 0, depth: 1 };
        self.advance()?;
        Ok(object)
    }

    #[inline]
    fn primary(&mut self) -> Step<NodeId> {
        let (start, end) = (self.lexer.start, self.lexer.at);
        let kind = match self.lexer.token {
            Token::Int(value) => Kind::Int(value),
            Token::Decimal(value) => Kind::Decimal(value),
            Token::String(text) => Kind::String(text),
            Token::Ref => Kind::Ref(Span::new(start + 1, end)),
            Token::Bool(value) => Kind::Bool(value),
            Token::Null => Kind::Null,
            Token::Dice(term) => Kind::Dice { count: None, term },
            Token::Word(head_end) => Kind::Name(Name { path: Span::new(start, end), head_end }),
            Token::Open => return self.group(),
            Token::OpenBracket => {
                let (items, below) = self.siblings(Token::CloseBracket, Rule::ListSyntax, "`,` or `]`")?;
                return Ok(self.push(Kind::List(items), start, below));
            }
            Token::Dot => return Err(self.expected(Rule::DecimalLiteral, "a value")),
            Token::Operator(Operator::Add) => return Err(self.expected(Rule::UnarySyntax, "a value")),
            Token::Operator(Operator::In) => return Err(self.expected(Rule::ReservedWords, "a value")),
            _ => return Err(self.expected(Rule::Expression, "a value")),
        };
        self.advance()?;
        match kind {
            Kind::Name(name) if name.head_end != name.path.end => self.apply(Rule::DottedName),
            Kind::Name(Name { path: name, .. }) if self.lexer.token == Token::Open => {
                let function = Function::named(&self.lexer.source[start..end]);
                let (args, below) = self.siblings(Token::Close, Rule::CallSyntax, "`,` or `)`")?;
                return Ok(self.push(Kind::Call(Call { function, name, args }), start, below));
            }
            Kind::Bool(_) | Kind::Null => self.apply(Rule::Keywords),
            _ => {}
        }
        Ok(self.push(kind, start, 0))
    }

    fn group(&mut self) -> Step<NodeId> {
        let start = self.lexer.start;
        self.advance()?;
        self.groups += 1;
        let inner = self.expression()?;
        self.groups -= 1;
        let Token::CloseDice(term) = self.lexer.token else {
            self.apply(Rule::Grouping);
            return self.expect(Token::Close, Rule::Grouping, "`)`").map(|()| inner);
        };
        self.apply(Rule::ComputedCountSyntax);
        let (count, below) = match self.node(inner).kind {
            Kind::Int(count) => {
                self.apply(Rule::LiteralCount);
                self.lexer.terms[usize::from(term)].count =
                    self.lexer.literal_count(count, Rule::GroupedDiceLimit, start)?;
                self.nodes.pop();
                (None, 0)
            }
            _ => (Some(inner), self.deepest([inner])),
        };
        self.advance()?;
        Ok(self.push(Kind::Dice { count, term }, start, below))
    }

    /// Reads from an opening bracket to `close`. Gives what stood between them, and the depth of the deepest.
    fn siblings(&mut self, close: Token, rule: Rule, expected: &'static str) -> Step<(Siblings, u8)> {
        self.advance()?;
        let (mut run, mut last, mut below) = (Siblings { first: 0, len: 0 }, 0, 0);
        while self.lexer.token != close {
            if run.len > 0 {
                self.expect(Token::Comma, rule, expected)?;
            }
            if self.lexer.token == close || self.lexer.token == Token::Comma {
                return Err(self.expected(rule, "a value"));
            }
            let id = self.expression()?;
            *(if run.len == 0 { &mut run.first } else { &mut self.node(last).next }) = id;
            (last, below, run.len) = (id, below.max(self.deepest([id])), run.len + 1);
        }
        self.apply(rule);
        self.advance()?;
        Ok((run, below))
    }
}
