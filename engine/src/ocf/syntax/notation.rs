//! The tokens of dice notation.

use super::lexer::{Lexer, Problem, Step};
use crate::List;
use crate::ocf::dice::{Compare, Die, Modifier, ModifierKind, Term};
use crate::ocf::limits::MAX_DICE;
use crate::ocf::{Code, Observer, Rule};

impl<O: Observer> Lexer<'_, '_, O> {
    #[inline]
    pub fn at_dice(&self) -> bool {
        self.peek() == b'd' && matches!(self.byte(self.at + 1), b'0'..=b'9' | b'%' | b'F')
    }

    /// Reads from the `d` on, and gives the position of the new term.
    pub fn dice(&mut self, count: i64) -> Step<u16> {
        self.engine.apply(Rule::DiceLiteral);
        let count = self.literal_count(count, Rule::LiteralDiceLimit, self.start)?;
        self.at += 1;
        let die = self.die()?;
        let mut modifiers = List::<Modifier>::new();
        loop {
            let start = self.at;
            let Some(modifier) = self.modifier(die)? else { break };
            let kind = modifier.kind;
            let clash = if modifiers.iter().any(|earlier| earlier.kind == kind) {
                Some((Rule::ModifierOnce, "each modifier at most once"))
            } else if kind.selects() && modifiers.iter().any(|earlier| earlier.kind.selects()) {
                Some((Rule::OneKeep, "at most one of kh, kl, dh and dl"))
            } else {
                (kind.explodes() && die == Die::Fate).then_some((Rule::FateExplode, "no explosion on Fate dice"))
            };
            if let Some((rule, expected)) = clash {
                return Err(self.expected(rule, start, expected));
            }
            let place = modifiers.partition_point(|earlier| earlier.kind < kind);
            self.engine.apply_if(Rule::ModifierOrder, || !modifiers.is_empty());
            modifiers.insert(place, modifier);
        }
        self.end_of_number(if self.peek() == b'z' { Rule::ZeroBased } else { Rule::DiceLiteral })?;
        self.terms.push(Term { negative: false, count, die, modifiers });
        Ok(self.terms.len() as u16 - 1)
    }

    pub fn literal_count(&mut self, count: i64, rule: Rule, at: usize) -> Step<u16> {
        if self.engine.limit(rule, count.try_into().unwrap_or(usize::MAX), MAX_DICE).is_err() && self.limited {
            let lexical = rule == Rule::LiteralDiceLimit;
            return Err(self.stop(Problem { code: Code::SafetyLimit, rule, at, expected: None, lexical }));
        }
        Ok(count as u16)
    }

    fn die(&mut self) -> Step<Die> {
        if matches!(self.peek(), b'%' | b'F') {
            self.engine.apply(Rule::DiceSides);
            self.at += 1;
            return Ok(if self.byte(self.at - 1) == b'F' { Die::Fate } else { Die::Numbered(100) });
        }
        match self.integer(Rule::DiceLiteral)? {
            0 => Err(self.expected(Rule::DiceSides, self.at - 1, "at least one side")),
            sides if self.eat(b'z') => {
                self.engine.apply(Rule::ZeroBased);
                Ok(Die::ZeroBased(sides))
            }
            sides => Ok(Die::Numbered(sides)),
        }
    }

    fn modifier(&mut self, die: Die) -> Step<Option<Modifier>> {
        use ModifierKind::*;
        let kind = match self.source.as_bytes()[self.at..] {
            [b'k', b'h', ..] => KeepHighest,
            [b'k', b'l', ..] => KeepLowest,
            [b'd', b'h', ..] => DropHighest,
            [b'd', b'l', ..] => DropLowest,
            [b'!', b'!', b'!', b'0'..=b'9' | b'<' | b'>' | b'=', ..] if self.engine.reading(Rule::ThreeMarks) == 1 => {
                Explode
            }
            [b'!', b'!', ..] => ExplodeCompound,
            [b'!', ..] => Explode,
            [b'r', b'o', ..] => RerollOnce,
            [b'r', ..] => Reroll,
            [b'c', b's', ..] => CountSuccesses,
            [b'c', b'f', ..] => CountFailures,
            [b'm', b'i', b'n', ..] => Minimum,
            [b'm', b'a', b'x', ..] => Maximum,
            _ => return Ok(None),
        };
        self.at += kind.notation().len();
        let bare = |number| Modifier { kind, compare: None, number, dice: None };
        Ok(Some(match kind {
            Explode | ExplodeCompound => return self.explosion(bare(0), die),
            Minimum | Maximum => bare(self.integer(Rule::ClampNotation)?),
            _ if kind.selects() => {
                self.engine.apply(Rule::KeepNotation);
                bare(if self.peek().is_ascii_digit() { self.integer(Rule::KeepNotation)? } else { 1 })
            }
            _ => Modifier {
                compare: self.compare().or(Some(Compare::Equal)),
                ..bare(self.integer(Rule::CompareNotation)?)
            },
        }))
    }

    fn explosion(&mut self, at_highest: Modifier, die: Die) -> Step<Option<Modifier>> {
        self.engine.apply(Rule::ExplodeNotation);
        let start = self.at;
        let compare = self.compare();
        if !self.peek().is_ascii_digit() {
            if compare.is_none() {
                return Ok(Some(at_highest));
            }
            if self.engine.reading(Rule::ExplodeThenOperator) == 1 {
                // In `1d6!=a` the last `!` belongs to the operator too.
                let not_equal = compare == Some(Compare::Equal) && self.peek() != b'=';
                self.at = start - usize::from(not_equal);
                return Ok(match (not_equal, at_highest.kind) {
                    (false, _) => Some(at_highest),
                    (true, ModifierKind::Explode) => None,
                    (true, _) => Some(Modifier { kind: ModifierKind::Explode, ..at_highest }),
                });
            }
        }
        let compare = compare.or(Some(Compare::Equal));
        let number = self.integer(Rule::ExplodeNotation)?;
        let redundant = compare == Some(Compare::Equal) && number == die.highest();
        if redundant && self.engine.reading(Rule::ExplodeAtHighest) == 1 {
            return Ok(Some(at_highest));
        }
        Ok(Some(Modifier { compare, number, ..at_highest }))
    }

    fn compare(&mut self) -> Option<Compare> {
        let compare = match (self.peek(), self.byte(self.at + 1)) {
            (b'=', _) => Compare::Equal,
            (b'<', b'=') => Compare::AtMost,
            (b'<', _) => Compare::Below,
            (b'>', b'=') => Compare::AtLeast,
            (b'>', _) => Compare::Above,
            _ => return None,
        };
        self.at += compare.symbol().len();
        Some(compare)
    }
}
