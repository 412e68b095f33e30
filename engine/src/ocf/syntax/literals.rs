//! The tokens of numbers, strings and IDs.

use super::Span;
use super::lexer::{Lexer, Problem, Step, Token, is_word_byte, starts_word};
use crate::ocf::limits::MAX_INT;
use crate::ocf::{Code, Observer, Rule};

impl<O: Observer> Lexer<'_, '_, O> {
    #[inline]
    pub fn number(&mut self) -> Step<Token> {
        let whole_end = self.run_end(self.at, |byte| byte.is_ascii_digit());
        if self.byte(whole_end) == b'.' && self.byte(whole_end + 1).is_ascii_digit() {
            return self.decimal(whole_end);
        }
        let value = self.integer(Rule::Integer)?;
        if self.at_dice() {
            return self.dice(value).map(Token::Dice);
        }
        self.end_of_number(Rule::Integer)?;
        if self.peek() == b'.' && starts_word(self.byte(self.at + 1)) && self.engine.reading(Rule::MemberOfInteger) == 1
        {
            return Err(self.expected(Rule::MemberOfInteger, self.at + 1, "a digit"));
        }
        Ok(Token::Int(value))
    }

    /// Reads an integer, which `rule` requires here.
    #[inline]
    pub fn integer(&mut self, rule: Rule) -> Step<i64> {
        let start = self.at;
        let mut value = 0;
        while let digit @ b'0'..=b'9' = self.peek() {
            value = (value * 10 + i64::from(digit - b'0')).min(MAX_INT + 1);
            self.at += 1;
        }
        self.engine.apply(rule);
        self.engine.apply_if(Rule::WideInt, || value > i32::MAX.into());
        self.engine.apply_if(Rule::IntegerRange, || value == MAX_INT && rule == Rule::Integer);
        match self.at - start {
            0 => Err(self.expected(rule, start, "an integer")),
            2.. if self.byte(start) == b'0' => {
                Err(self.expected(Rule::LeadingZero, start, "an integer with no leading zero"))
            }
            _ if value > MAX_INT => {
                Err(self.expected(Rule::IntegerRange, start, "an integer of at most 9007199254740991"))
            }
            _ => Ok(value),
        }
    }

    /// Refuses a word that touches a number or dice. `in` is the only one that could go on to parse.
    #[inline]
    pub fn end_of_number(&mut self, rule: Rule) -> Step<()> {
        if !is_word_byte(self.peek()) {
            return Ok(());
        }
        let word = &self.source[self.at..self.run_end(self.at, is_word_byte)];
        let allowed = word == "in"
            && match self.engine.reading(Rule::WordAfterNumber) {
                0 => rule == Rule::DecimalLiteral,
                reading => reading == 1,
            };
        if allowed { Ok(()) } else { Err(self.expected(rule, self.at, "an operator")) }
    }

    fn decimal(&mut self, point: usize) -> Step<Token> {
        self.at = self.run_end(point + 1, |byte| byte.is_ascii_digit());
        let digits = &self.source[self.start..self.at];
        self.engine.apply(Rule::DecimalLiteral);
        self.engine.apply_if(Rule::LeadingZero, || digits.starts_with('0') && !digits.starts_with("0."));
        let value = digits.parse().unwrap_or(f64::INFINITY);
        if value.is_infinite() {
            let (code, expected) = match self.engine.reading(Rule::HugeDecimal) {
                0 => (Code::Syntax, Some("a finite decimal")),
                _ => (Code::Overflow, None),
            };
            return Err(self.stop(Problem {
                code,
                rule: Rule::DecimalOverflow,
                at: self.start,
                expected,
                lexical: true,
            }));
        }
        self.end_of_number(Rule::DecimalLiteral)?;
        Ok(Token::Decimal(self.engine.round(value, Rule::SixPlacesLiteral)))
    }

    pub fn string(&mut self, quote: u8) -> Step<Token> {
        self.engine.apply(Rule::StringLiteral);
        self.at += 1;
        // A string with no escapes stays where it is in the source; any other is written out after it.
        let unescaped_start = self.text.len();
        let mut escaped = false;
        loop {
            let start = self.at;
            self.plain_text(quote)?;
            let plain = start..self.at;
            let closed = self.eat(quote);
            if closed && !escaped {
                return Ok(Token::String(Span::new(plain.start, plain.end)));
            }
            self.text.push_str(&self.source[plain]);
            if closed {
                return Ok(Token::String(Span::new(unescaped_start, self.text.len())));
            }
            escaped = true;
            let character = self.escape()?;
            self.text.push(character);
        }
    }

    /// Moves to the next backslash or closing quote.
    #[inline]
    fn plain_text(&mut self, quote: u8) -> Step<()> {
        loop {
            match self.peek() {
                byte if byte == quote || byte == b'\\' => return Ok(()),
                byte @ ..b' ' => {
                    if self.at == self.source.len() {
                        return Err(self.expected(Rule::StringLiteral, self.at, "a closing quote"));
                    }
                    let strictness = if matches!(byte, b'\n' | b'\r') { 1 } else { 2 };
                    if self.engine.reading(Rule::RawControl) >= strictness {
                        return Err(self.expected(Rule::RawControl, self.at, "an escape"));
                    }
                }
                byte => self.engine.apply_if(Rule::UnicodeText, || !byte.is_ascii()),
            }
            self.at += 1;
        }
    }

    fn escape(&mut self) -> Step<char> {
        let letter = self.byte(self.at + 1);
        if letter == b'u' {
            return self.unicode_escape();
        }
        self.engine.apply(Rule::Escapes);
        self.at += 2;
        match letter {
            b'\\' | b'\'' | b'"' => Ok(letter.into()),
            b'n' => Ok('\n'),
            b'r' => Ok('\r'),
            b't' => Ok('\t'),
            _ => Err(self.expected(Rule::Escapes, self.at - 2, r#"one of \\ \' \" \n \r \t \uXXXX"#)),
        }
    }

    fn unicode_escape(&mut self) -> Step<char> {
        let start = self.at;
        self.engine.apply(Rule::UnicodeEscape);
        let Some(first) = self.utf16_unit() else {
            return Err(self.expected(Rule::UnicodeEscape, start, r"four hexadecimal digits after \u"));
        };
        if let Some(character) = char::from_u32(first.into()) {
            return Ok(character);
        }
        let pair = [Some(first), self.utf16_unit()];
        let rule = match char::decode_utf16(pair.into_iter().flatten()).next() {
            Some(Ok(character)) if self.engine.reading(Rule::SurrogatePair) == 0 => return Ok(character),
            Some(Ok(_)) => Rule::SurrogatePair,
            _ => Rule::LoneSurrogate,
        };
        Err(self.expected(rule, start, "a whole character, not a surrogate"))
    }

    fn utf16_unit(&mut self) -> Option<u16> {
        let digits = self.source.get(self.at..self.at + 6)?.strip_prefix("\\u")?;
        let unit = digits.chars().try_fold(0, |unit, digit| Some(unit * 16 + digit.to_digit(16)?))?;
        self.at += 6;
        Some(unit as u16)
    }

    pub fn id(&mut self) -> Step<Token> {
        self.engine.apply(Rule::IdLiteral);
        let start = self.at + 1;
        let local_end = self.segments_end(start);
        if local_end == start {
            return Err(self.expected(Rule::IdLiteral, start, "an ID"));
        }
        let is_pack = !self.source[start..local_end].bytes().any(|byte| byte == b'_' || byte.is_ascii_uppercase());
        let qualifies = self.byte(local_end) == b':' && is_word_byte(self.byte(local_end + 1));
        self.at = if qualifies && is_pack { self.segments_end(local_end + 1) } else { local_end };

        let run = &self.source[self.at..self.run_end(self.at, |byte| is_word_byte(byte) || b".-:".contains(&byte))];
        let runs_on = run.bytes().any(is_word_byte);
        self.engine.apply_if(Rule::IdTrailing, || run.starts_with(['.', '-']));
        let digit_follows = qualifies && self.byte(local_end + 1).is_ascii_digit();
        if runs_on || digit_follows {
            match self.engine.reading(Rule::IdEnd) {
                0 if runs_on => return Err(self.expected(Rule::IdEnd, self.at, "a space after the ID")),
                2 if qualifies => self.at = self.segments_end(local_end + 1),
                3 if digit_follows => self.at = local_end,
                _ => {}
            }
        }
        Ok(Token::Ref)
    }

    /// The end of the segments, joined by `.` or `-`, that start at `start`.
    fn segments_end(&self, start: usize) -> usize {
        let mut end = self.run_end(start, is_word_byte);
        while end > start && matches!(self.byte(end), b'.' | b'-') && is_word_byte(self.byte(end + 1)) {
            end = self.run_end(end + 1, is_word_byte);
        }
        end
    }
}
