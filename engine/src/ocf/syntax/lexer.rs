//! Text to tokens. Literals are in `literals`, dice in `notation`.

use super::{Operator, Span};
use crate::ocf::dice::Term;
use crate::ocf::{Code, Engine, Observer, Rule};

/// The words that are reserved for future use.
pub const RESERVED_WORDS: &[&str] = &[
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "let",
    "loop",
    "package",
    "namespace",
    "return",
    "var",
    "void",
    "while",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Int(i64),
    Decimal(f64),
    String(Span),
    Ref,
    Bool(bool),
    Null,
    /// An identifier with the segments that touch it, and where the first of them ends.
    Word(u16),
    /// The position of a term in [`Lexer::terms`].
    Dice(u16),
    Operator(Operator),
    Not,
    Question,
    Colon,
    Comma,
    Dot,
    Open,
    Close,
    /// A closing parenthesis and the dice that it gives the count of.
    CloseDice(u16),
    OpenBracket,
    CloseBracket,
    End,
}

/// Parsing has stopped; [`Lexer::problem`] says why. Having no payload keeps every result in registers.
pub(super) struct Stop;

pub(super) type Step<T> = Result<T, Stop>;

#[derive(Clone, Copy)]
pub(super) struct Problem {
    pub code: Code,
    pub rule: Rule,
    pub at: usize,
    pub expected: Option<&'static str>,
    pub lexical: bool,
}

pub(super) struct Lexer<'a, 's, O> {
    pub engine: &'a mut Engine<'s, O>,
    pub source: &'a str,
    /// The end of the current token.
    pub at: usize,
    pub token: Token,
    pub start: usize,
    pub text: String,
    pub terms: Vec<Term>,
    pub problem: Option<Problem>,
    /// False to read past the limits on depth and dice, in search of a syntax error.
    pub limited: bool,
}

#[inline]
pub(super) fn is_word_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

#[inline]
pub(super) fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

/// The token of a keyword, `Err` for a reserved word, and nothing for an identifier.
#[inline]
fn keyword(word: &[u8]) -> Option<Result<Token, ()>> {
    match word {
        b"true" => Some(Ok(Token::Bool(true))),
        b"false" => Some(Ok(Token::Bool(false))),
        b"null" => Some(Ok(Token::Null)),
        b"in" => Some(Ok(Token::Operator(Operator::In))),
        _ => RESERVED_WORDS.iter().any(|reserved| reserved.as_bytes() == word).then_some(Err(())),
    }
}

impl<'a, 's, O: Observer> Lexer<'a, 's, O> {
    pub fn new(engine: &'a mut Engine<'s, O>, source: &'a str, limited: bool) -> Self {
        let (text, terms) = (source.to_owned(), Vec::new());
        Self { engine, source, at: 0, token: Token::End, start: 0, text, terms, problem: None, limited }
    }

    /// The byte at `at`, or 0 past the end, which starts no token.
    #[inline]
    pub fn byte(&self, at: usize) -> u8 {
        self.source.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn run_end(&self, mut at: usize, belongs: impl Fn(u8) -> bool) -> usize {
        while belongs(self.byte(at)) {
            at += 1;
        }
        at
    }

    #[cold]
    pub fn stop(&mut self, problem: Problem) -> Stop {
        self.engine.apply(problem.rule);
        self.problem = Some(problem);
        Stop
    }

    pub fn expected(&mut self, rule: Rule, at: usize, expected: &'static str) -> Stop {
        self.stop(Problem { code: Code::Syntax, rule, at, expected: Some(expected), lexical: true })
    }

    /// Moves to the next token.
    pub fn advance(&mut self) -> Step<()> {
        let after = self.at;
        self.at = self.run_end(after, |byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
        self.start = self.at;
        if O::ACTIVE && self.at > after {
            self.observe_whitespace(after);
        }
        self.token = match self.peek() {
            b'0'..=b'9' => self.number()?,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word()?,
            quote @ (b'\'' | b'"') => self.string(quote)?,
            b'@' => self.id()?,
            _ if self.at == self.source.len() => Token::End,
            byte => self.punctuation(byte)?,
        };
        Ok(())
    }

    fn observe_whitespace(&mut self, after: usize) {
        let gap = &self.source[after..self.at];
        let touching = matches!(self.token, Token::End | Token::Dot | Token::Not | Token::Open | Token::OpenBracket)
            || matches!((self.token, self.peek()), (_, 0 | b'.' | b',' | b')' | b']') | (Token::Word(_), b'(' | b'['));
        self.engine.apply_if(Rule::Layout, || touching || gap.len() > 1);
        self.engine.apply_if(Rule::Whitespace, || gap.bytes().any(|byte| byte != b' '));
    }

    #[inline]
    fn word(&mut self) -> Step<Token> {
        let bytes = self.source.as_bytes();
        let head_end = self.run_end(self.at, is_word_byte);
        self.at = head_end;
        let after_dot = self.token == Token::Dot;
        match keyword(&bytes[self.start..head_end]) {
            None => self.engine.apply(Rule::Identifier),
            Some(_) if after_dot => return Err(self.reserved_segment(self.start)),
            Some(Ok(token)) => return Ok(token),
            Some(Err(())) => return Err(self.expected(Rule::ReservedWords, self.start, "a name that is not reserved")),
        }
        while !after_dot && self.peek() == b'.' && starts_word(self.byte(self.at + 1)) {
            let start = self.at + 1;
            self.at = self.run_end(start, is_word_byte);
            if keyword(&bytes[start..self.at]).is_some() {
                return Err(self.reserved_segment(start));
            }
        }
        Ok(Token::Word(head_end as u16))
    }

    #[cold]
    fn reserved_segment(&mut self, start: usize) -> Stop {
        self.engine.apply(Rule::ReservedWords);
        self.expected(Rule::ReservedSegment, start, "a name that is not reserved")
    }

    #[inline]
    fn punctuation(&mut self, byte: u8) -> Step<Token> {
        self.at += 1;
        self.engine.apply(Rule::Operators);
        Ok(Token::Operator(match byte {
            b'+' => Operator::Add,
            b'-' => Operator::Subtract,
            b'*' => Operator::Multiply,
            b'/' => Operator::Divide,
            b'%' => Operator::Remainder,
            b'<' if self.eat(b'=') => Operator::LessOrEqual,
            b'<' => Operator::Less,
            b'>' if self.eat(b'=') => Operator::GreaterOrEqual,
            b'>' => Operator::Greater,
            b'=' if self.eat(b'=') => Operator::Equal,
            b'!' if self.eat(b'=') => Operator::NotEqual,
            b'&' if self.eat(b'&') => Operator::And,
            b'|' if self.eat(b'|') => Operator::Or,
            b'!' => return Ok(Token::Not),
            b'?' => return Ok(Token::Question),
            b':' => return Ok(Token::Colon),
            b',' => return Ok(Token::Comma),
            b'.' => return Ok(Token::Dot),
            b'(' => return Ok(Token::Open),
            b')' if self.at_dice() => return self.dice(0).map(Token::CloseDice),
            b')' => return Ok(Token::Close),
            b'[' => return Ok(Token::OpenBracket),
            b']' => return Ok(Token::CloseBracket),
            _ => return Err(self.stray_character()),
        }))
    }

    /// Names the rule by what a laxer lexer would take the character for.
    #[cold]
    fn stray_character(&mut self) -> Stop {
        let stray = self.source[self.start..].chars().next().unwrap_or_default();
        let (rule, expected) = match stray {
            '=' => (Rule::Operators, "`==`"),
            '&' => (Rule::Operators, "`&&`"),
            '|' => (Rule::Operators, "`||`"),
            _ if stray.is_whitespace()
                || stray.is_control()
                || matches!(stray, '\u{feff}' | '\u{200b}' | '\u{180e}') =>
            {
                (Rule::Whitespace, "a space, tab or line break")
            }
            _ if stray.is_numeric() && !matches!(self.token, Token::Word(_)) => (Rule::Integer, "an ASCII digit"),
            _ if stray.is_alphanumeric() || stray == '$' => (Rule::Identifier, "an ASCII letter"),
            _ => (Rule::Operators, "a value or an operator"),
        };
        self.expected(rule, self.start, expected)
    }
}
