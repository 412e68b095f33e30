//! Parses what comes before the `=`, and the literals that defaults share with expressions.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::{Constant, Operator, Slot, Span};
use crate::Text;
use crate::betonquest::convert::Views;
use crate::betonquest::limits::MAX_PARAMETERS;
use crate::betonquest::{Observer, Rule, Value};

const EQUALS: Token = Token::Operator(Operator::Equal);

impl<O: Observer> Parser<'_, '_, O> {
    pub(super) fn head(&mut self) -> Parsed<()> {
        self.function.name = self.declared_name(Rule::Definition, "the function's name")?;
        self.open_list(self.function.name, Rule::Definition)?;
        self.parameter()?;
        while self.eat(Token::Comma) {
            self.parameter()?;
        }
        self.expect(Token::Close, Rule::Parameters, "`,` or `)`")?;
        if self.lexer.engine.reading_if(Rule::LeadingDefault, || self.function.has_leading_default()) == 2 {
            return Err(self.unexpected(Rule::LeadingDefault, "defaults on the last parameters only"));
        }
        let is_late = self.lexer.token != EQUALS && self.lexer.text[self.lexer.span.start as usize..].contains('=');
        self.expect(EQUALS, if is_late { Rule::TextBeforeEquals } else { Rule::Definition }, "`=`")?;
        Ok(())
    }

    fn declared_name(&mut self, rule: Rule, expected: &'static str) -> Parsed<Span> {
        let span = self.expect(Token::Name, rule, expected)?;
        let name = self.lexer.spelling(span);
        if self.lexer.engine.reading_if(Rule::KeywordName, || matches!(name, "true" | "false")) == 2 {
            return Err(self.error(Rule::KeywordName, span, expected));
        }
        Ok(span)
    }

    fn parameter(&mut self) -> Parsed<()> {
        self.limit(Rule::Length, self.function.slots.len() + 1, MAX_PARAMETERS)?;
        let rule = if self.lexer.token == Token::Name { Rule::Parameters } else { Rule::ParameterName };
        let name = self.declared_name(rule, "a parameter's name")?;
        let (text, slots) = (self.lexer.text, &self.function.slots);
        let is_repeated = || slots.iter().any(|slot| text[slot.name.range()] == text[name.range()]);
        if self.lexer.engine.reading_if(Rule::RepeatedParameter, is_repeated) == 2 {
            return Err(self.error(Rule::RepeatedParameter, name, "a name that no other parameter has"));
        }
        let default = if self.eat(Token::Colon) { Some(self.default()? as u8) } else { None };
        self.function.slots.push(Slot { name, default });
        Ok(())
    }

    fn default(&mut self) -> Parsed<u32> {
        self.lexer.engine.apply(Rule::DefaultSyntax);
        let Some(position) = self.literal() else {
            return Err(self.unexpected(Rule::DefaultSyntax, "a number with no sign, a string, `true` or `false`"));
        };
        let Constant { value, views, span } = &mut self.function.constants[position as usize];
        if let Value::Boolean(_) = value {
            views.number_rule = Rule::BooleanDefault;
        }
        let (span, spelling) = (*span, self.lexer.spelling(*span));
        if self.lexer.engine.reading_if(Rule::EqualsInDefault, || spelling.contains('=')) == 1 {
            return Err(self.error(Rule::EqualsInDefault, span, "a default without `=`"));
        }
        Ok(position)
    }

    /// Takes a literal if one is next, and gives its position among the constants.
    #[inline]
    pub(super) fn literal(&mut self) -> Option<u32> {
        let start = self.lexer.span;
        let (value, rule) = match self.lexer.token {
            Token::Name => (Value::Boolean(self.keyword()?), Rule::BooleanLiteral),
            Token::String => (Value::Text(self.string()), Rule::StringLiteral),
            Token::Number => (Value::Numeral(self.lexer.spelling(start).into()), Rule::NumberLiteral),
            Token::Operator(Operator::Subtract)
                if self.lexer.touches_digit() && self.lexer.engine.reading(Rule::SignedNumber) == 1 =>
            {
                self.lexer.advance();
                (Value::Numeral(self.lexer.spelling(start.to(self.lexer.span)).into()), Rule::NumberLiteral)
            }
            _ => return None,
        };
        self.lexer.engine.apply(rule);
        let span = start.to(self.lexer.advance());
        Some(self.constant(value, span))
    }

    #[inline(always)]
    pub(super) fn constant(&mut self, value: Value, span: Span) -> u32 {
        let views = Views::of(&value, self.lexer.engine.settings);
        self.function.constants.push(Constant { value, views, span });
        self.function.constants.len() as u32 - 1
    }

    /// The boolean that the next name stands for.
    fn keyword(&mut self) -> Option<bool> {
        let name = self.lexer.spelling(self.lexer.span);
        let boolean = name.eq_ignore_ascii_case("true");
        if !boolean && !name.eq_ignore_ascii_case("false") {
            return None;
        }
        if !matches!(name, "true" | "false") {
            return (self.lexer.engine.reading(Rule::KeywordCase) == 1).then_some(boolean);
        }
        let is_called = self.lexer.text[self.lexer.span.end as usize..].trim_start().starts_with('(');
        let is_name = is_called || self.slot(name).is_some();
        (self.lexer.engine.reading_if(Rule::KeywordName, || is_name) != 1).then_some(boolean)
    }

    fn string(&self) -> Text {
        let quoted = self.lexer.spelling(self.lexer.span);
        let inside = &quoted[1..quoted.len() - 1];
        if self.lexer.engine.settings.chosen(Rule::Backslash) == 0 { inside.into() } else { unescape(inside) }
    }
}

fn unescape(text: &str) -> Text {
    let mut characters = text.chars();
    std::iter::from_fn(|| match characters.next()? {
        '\\' => characters.next().map(|escaped| match escaped {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            other => other,
        }),
        plain => Some(plain),
    })
    .collect()
}
