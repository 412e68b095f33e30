//! Cuts text into tokens. It never fails: what a bad token breaks depends on where the parser meets it.

use super::{Operator, Span};
use crate::betonquest::{Engine, Observer, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Name,
    Number,
    String,
    Id,
    Operator(Operator),
    Not,
    Question,
    Colon,
    Comma,
    Open,
    Close,
    Invalid,
    End,
}

/// The bytes that are a token whatever follows them.
static SINGLES: [Option<Token>; 256] = {
    let mut table = [None; 256];
    table[b'=' as usize] = Some(Token::Operator(Operator::Equal));
    table[b'|' as usize] = Some(Token::Operator(Operator::Or));
    table[b'&' as usize] = Some(Token::Operator(Operator::And));
    table[b'+' as usize] = Some(Token::Operator(Operator::Add));
    table[b'-' as usize] = Some(Token::Operator(Operator::Subtract));
    table[b'*' as usize] = Some(Token::Operator(Operator::Multiply));
    table[b'/' as usize] = Some(Token::Operator(Operator::Divide));
    table[b'%' as usize] = Some(Token::Operator(Operator::Remainder));
    table[b'^' as usize] = Some(Token::Operator(Operator::Power));
    table[b'?' as usize] = Some(Token::Question);
    table[b':' as usize] = Some(Token::Colon);
    table[b',' as usize] = Some(Token::Comma);
    table[b'(' as usize] = Some(Token::Open);
    table[b')' as usize] = Some(Token::Close);
    table
};

pub(super) struct Lexer<'a, 's, O> {
    pub engine: &'a mut Engine<'s, O>,
    pub text: &'a str,
    /// The token that is next to be parsed.
    pub token: Token,
    pub span: Span,
    at: usize,
}

impl<'a, 's, O: Observer> Lexer<'a, 's, O> {
    pub fn new(engine: &'a mut Engine<'s, O>, text: &'a str) -> Self {
        let mut lexer = Self { engine, text, token: Token::End, span: Span::default(), at: 0 };
        lexer.advance();
        lexer
    }

    /// Moves on to the next token, and gives the span of the one that it leaves.
    pub fn advance(&mut self) -> Span {
        let (start, byte) = self.skip_whitespace();
        (self.token, self.at) = match byte.map(|byte| (byte, SINGLES[usize::from(byte)])) {
            Some((_, Some(single))) => (single, start + 1),
            Some((byte, None)) => (self.scan(byte), self.at),
            None => (Token::End, start),
        };
        std::mem::replace(&mut self.span, Span { start: start as u32, end: self.at as u32 })
    }

    pub fn spelling(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// Whether a digit comes directly after the token.
    pub fn touches_digit(&self) -> bool {
        self.is_digit(0)
    }

    fn byte(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    fn is_digit(&self, ahead: usize) -> bool {
        self.byte(ahead).is_some_and(|byte| byte.is_ascii_digit())
    }

    fn character(&self) -> char {
        self.text[self.at..].chars().next().unwrap_or_default()
    }

    fn skip_while(&mut self, belongs: impl Fn(&u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&byte| belongs(byte)).count();
    }

    /// Gives the position that it stops at, and the byte there.
    #[inline]
    fn skip_whitespace(&mut self) -> (usize, Option<u8>) {
        // One space or none is the usual choice, and too even for a branch to be predicted.
        let is_spaced = self.byte(0) == Some(b' ');
        self.engine.apply_if(Rule::Whitespace, || is_spaced);
        self.at += usize::from(is_spaced);
        loop {
            match self.byte(0) {
                byte @ Some(b'!'..=b'~') => return (self.at, byte),
                Some(b' ' | b'\t' | b'\n' | b'\r') => self.at += 1,
                Some(_) if self.skip_rare_space() => {}
                byte => return (self.at, byte),
            }
            self.engine.apply(Rule::Whitespace);
        }
    }

    #[cold]
    fn skip_rare_space(&mut self) -> bool {
        let character = self.character();
        let is_space = character.is_whitespace()
            && match self.engine.reading(Rule::RareSpace) {
                0 => character.is_ascii(),
                reading => reading == 2,
            };
        self.at += if is_space { character.len_utf8() } else { 0 };
        is_space
    }

    #[inline]
    fn scan(&mut self, byte: u8) -> Token {
        match byte {
            b'a'..=b'z' | b'A'..=b'Z' => self.name(),
            b'0'..=b'9' => self.number(),
            b'.' if self.is_digit(1) && self.engine.reading(Rule::BareDot) == 1 => self.number(),
            b'"' => self.string(),
            b'{' => self.id(),
            b'<' => self.before_equals(Operator::LessOrEqual, Token::Operator(Operator::Less)),
            b'>' => self.before_equals(Operator::GreaterOrEqual, Token::Operator(Operator::Greater)),
            b'!' => self.before_equals(Operator::NotEqual, Token::Not),
            _ if self.is_foreign_letter() => self.name(),
            _ => self.take(self.character().len_utf8(), Token::Invalid),
        }
    }

    fn take(&mut self, length: usize, token: Token) -> Token {
        self.at += length;
        token
    }

    #[inline]
    fn name(&mut self) -> Token {
        self.skip_while(u8::is_ascii_alphanumeric);
        while matches!(self.byte(0), Some(0x80..)) && self.is_foreign_letter() {
            self.at += self.character().len_utf8();
            self.skip_while(u8::is_ascii_alphanumeric);
        }
        Token::Name
    }

    #[cold]
    fn is_foreign_letter(&mut self) -> bool {
        self.character().is_alphabetic() && self.engine.reading(Rule::ForeignLetter) == 1
    }

    fn number(&mut self) -> Token {
        self.skip_while(u8::is_ascii_digit);
        if self.byte(0) == Some(b'.') && (self.is_digit(1) || self.engine.reading(Rule::BareDot) == 1) {
            self.at += 1;
            self.skip_while(u8::is_ascii_digit);
        }
        if matches!(self.byte(0), Some(b'e' | b'E')) {
            let marker = if matches!(self.byte(1), Some(b'+' | b'-')) { 2 } else { 1 };
            if self.is_digit(marker) && self.engine.reading(Rule::Exponent) == 1 {
                self.at += marker;
                self.skip_while(u8::is_ascii_digit);
            }
        }
        Token::Number
    }

    fn string(&mut self) -> Token {
        self.at += 1;
        while let Some(byte) = self.byte(0) {
            self.at += 1;
            match byte {
                b'"' => return Token::String,
                b'\\' if self.engine.reading(Rule::Backslash) == 1 && self.byte(0).is_some() => self.at += 1,
                _ => {}
            }
        }
        Token::Invalid
    }

    fn id(&mut self) -> Token {
        let rest = &self.text[self.at + 1..];
        let end = rest.bytes().position(|byte| matches!(byte, b'{' | b'}'));
        let Some(inside) = end.filter(|&end| rest[end..].starts_with('}')).map(|end| &rest[..end]) else {
            return self.take(1, Token::Invalid);
        };
        let is_valid = !inside.trim().is_empty()
            && (!inside.contains(char::is_whitespace) || self.engine.reading(Rule::SpaceInId) == 1)
            && self.allows_id(inside.trim());
        self.take(inside.len() + 2, if is_valid { Token::Id } else { Token::Invalid })
    }

    fn allows_id(&mut self, id: &str) -> bool {
        if is_word(id, b"_") {
            self.engine.apply_if(Rule::UnderscoreInId, || id.contains('_'));
            return true;
        }
        let (package, local) = id.split_once('>').unwrap_or(("_", id));
        let is_package = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        match self.engine.reading(Rule::IdSymbol) {
            0 => !package.is_empty() && package.bytes().all(is_package) && is_word(local, b"_."),
            reading => reading == 2,
        }
    }

    /// A character that is one token with a `=` after it, and another `alone`.
    fn before_equals(&mut self, joined: Operator, alone: Token) -> Token {
        self.at += 1;
        let end = self.at;
        let (next, byte) = self.skip_whitespace();
        if byte == Some(b'=') && (next == end || self.engine.reading(Rule::SplitOperator) == 0) {
            return self.take(1, Token::Operator(joined));
        }
        self.at = end;
        alone
    }
}

/// Whether the text is ASCII letters and digits, with perhaps some of `joints` between them.
fn is_word(text: &str, joints: &[u8]) -> bool {
    let bytes = text.as_bytes();
    [bytes.first(), bytes.last()].into_iter().all(|end| end.is_some_and(u8::is_ascii_alphanumeric))
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || joints.contains(byte))
}
