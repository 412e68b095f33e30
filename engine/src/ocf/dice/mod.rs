//! Dice values: unrolled terms and a flat part.

mod roll;

use super::error::{Fault, Outcome};
use super::limits::{MAX_DICE, MAX_INT, MAX_VALUE_SIZE};
use super::{Code, Engine, Observer, Rule, Settings};
use crate::{Data, List};
pub use roll::{Face, Roll};
use std::fmt;

/// An unrolled dice expression, such as `2d6 + 3`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dice {
    /// The terms, as written.
    pub terms: List<Term>,
    /// The int that is added to them.
    pub flat: i64,
}

/// Some dice of one kind, with their modifiers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// Whether the term is subtracted.
    pub negative: bool,
    /// The number of dice.
    pub count: u16,
    /// Their kind.
    pub die: Die,
    /// The modifiers, in the order they apply.
    pub modifiers: List<Modifier>,
}

/// A kind of die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    /// Faces from 1 to its sides.
    Numbered(i64),
    /// Faces from 0 to one less than its sides.
    ZeroBased(i64),
    /// Faces -1, 0 and 1.
    Fate,
}

impl Die {
    /// Its lowest face.
    pub fn lowest(self) -> i64 {
        match self {
            Die::Numbered(_) => 1,
            Die::ZeroBased(_) => 0,
            Die::Fate => -1,
        }
    }

    /// Its highest face.
    pub fn highest(self) -> i64 {
        match self {
            Die::Numbered(sides) => sides,
            Die::ZeroBased(sides) => sides - 1,
            Die::Fate => 1,
        }
    }
}

/// A dice modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifier {
    /// What it does.
    pub kind: ModifierKind,
    /// How faces are compared with `number`. An explosion with none happens on the highest face.
    pub compare: Option<Compare>,
    /// The target of a comparison or clamp, or how many dice are kept or dropped.
    pub number: i64,
    /// For a reroll, its `count`: at most this many of the initial dice are rerolled. It has no notation.
    pub dice: Option<u16>,
}

crate::variants::with_all! {
    /// The kinds of modifier, in the order they apply.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum ModifierKind {
        Reroll,
        RerollOnce,
        Explode,
        ExplodeCompound,
        Minimum,
        Maximum,
        KeepHighest,
        KeepLowest,
        DropHighest,
        DropLowest,
        CountSuccesses,
        CountFailures,
    }
}

impl ModifierKind {
    /// How it is written in a formula.
    #[inline]
    pub fn notation(self) -> &'static str {
        ["r", "ro", "!", "!!", "min", "max", "kh", "kl", "dh", "dl", "cs", "cf"][self as usize]
    }

    /// Its `type` in JSON.
    pub fn name(self) -> &'static str {
        [
            "reroll",
            "rerollOnce",
            "explode",
            "explodeCompound",
            "minimum",
            "maximum",
            "keepHighest",
            "keepLowest",
            "dropHighest",
            "dropLowest",
            "countSuccesses",
            "countFailures",
        ][self as usize]
    }

    /// Whether it keeps or drops dice.
    pub fn selects(self) -> bool {
        (Self::KeepHighest..=Self::DropLowest).contains(&self)
    }

    /// Whether it is one of the two explosions.
    pub fn explodes(self) -> bool {
        matches!(self, Self::Explode | Self::ExplodeCompound)
    }
}

/// How a face is compared with a modifier's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Compare {
    Equal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Compare {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        ["=", "<", "<=", ">", ">="][self as usize]
    }
}

impl Modifier {
    /// Whether a face of `die` meets the modifier's comparison.
    #[inline]
    pub fn matches(&self, face: i64, die: Die) -> bool {
        match self.compare {
            None => face == die.highest(),
            Some(Compare::Equal) => face == self.number,
            Some(Compare::Below) => face < self.number,
            Some(Compare::AtMost) => face <= self.number,
            Some(Compare::Above) => face > self.number,
            Some(Compare::AtLeast) => face >= self.number,
        }
    }

    fn to_data(self) -> Data {
        let number = match self.kind {
            kind if kind.selects() => Some("count"),
            kind => (self.compare.is_some() || !kind.explodes()).then_some("target"),
        };
        let entries = [
            Some(("type", self.kind.name().into())),
            self.compare.map(|compare| ("compare", compare.symbol().into())),
            number.map(|key| (key, self.number.into())),
            self.dice.map(|dice| ("count", i64::from(dice).into())),
        ];
        Data::map(entries.into_iter().flatten())
    }
}

impl Term {
    /// A tree's dice node and a dice value's term differ only in their first key and their count.
    pub(super) fn to_data(&self, first: (&str, Data), count: Data) -> Data {
        let sides = match self.die {
            Die::Numbered(sides) | Die::ZeroBased(sides) => sides.into(),
            Die::Fate => "F".into(),
        };
        let zero = matches!(self.die, Die::ZeroBased(_)).then_some(("zero", true.into()));
        let modifiers = ("modifiers", Data::list(self.modifiers.iter().map(|modifier| modifier.to_data())));
        Data::map([first, ("count", count), ("sides", sides)].into_iter().chain(zero).chain([modifiers]))
    }

    fn sign(&self) -> i64 {
        if self.negative { -1 } else { 1 }
    }
}

impl Dice {
    /// The value as plain JSON: `{terms, flat}`.
    pub fn to_data(&self) -> Data {
        let term = |term: &Term| term.to_data(("sign", term.sign().into()), i64::from(term.count).into());
        Data::map([("terms", Data::list(self.terms.iter().map(term))), ("flat", self.flat.into())])
    }

    pub(super) fn of(term: Term) -> Self {
        Self { terms: [term].into(), flat: 0 }
    }

    pub(super) fn negated(mut self) -> Self {
        self.terms.make_mut().iter_mut().for_each(|term| term.negative = !term.negative);
        Self { flat: -self.flat, ..self }
    }
}

/// Writes dice notation. A reroll's `count` has none, and is left out.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |first, negative| [[" + ", " - "], ["", "-"]][usize::from(first)][usize::from(negative)];
        for (position, term) in self.terms.iter().enumerate() {
            let mut suffix = String::new();
            Engine::new(&Settings::NEWEST).print_suffix(term, &mut suffix);
            write!(f, "{}{}{suffix}", sign(position == 0, term.negative), term.count)?;
        }
        if self.flat != 0 || self.terms.is_empty() {
            write!(f, "{}{}", sign(self.terms.is_empty(), self.flat < 0), self.flat.unsigned_abs())?;
        }
        Ok(())
    }
}

impl<O: Observer> Engine<'_, O> {
    /// An exact result as an int, or the overflow that `rule` calls for.
    #[inline]
    pub(super) fn int(&mut self, value: i128, rule: Rule) -> Outcome<i64> {
        self.apply_if(Rule::WideInt, || i32::try_from(value).is_err());
        self.guard(rule, Code::Overflow, value.unsigned_abs() <= MAX_INT as u128).map(|()| value as i64)
    }

    /// A number of dice, which `rule` says is not negative and `limit` bounds.
    pub(super) fn dice_count(&mut self, count: i128, rule: Rule, limit: Rule) -> Outcome<u16> {
        self.guard(rule, Code::TypeMismatch, count >= 0)?;
        self.limit(limit, count.try_into().unwrap_or(usize::MAX), MAX_DICE).map(|()| count as u16)
    }

    pub(super) fn add_dice(&mut self, mut left: Dice, right: Dice) -> Outcome<Dice> {
        self.apply(Rule::DiceSum);
        left.flat = self.int(i128::from(left.flat) + i128::from(right.flat), Rule::FlatOverflow)?;
        if left.terms.len() + right.terms.len() > MAX_VALUE_SIZE {
            return Err(self.too_large());
        }
        if left.terms.is_empty() {
            left.terms = right.terms;
        } else {
            left.terms.extend_from_slice(&right.terms);
        }
        Ok(left)
    }

    pub(super) fn scale_dice(&mut self, mut dice: Dice, factor: i64) -> Outcome<Dice> {
        self.guard(Rule::DiceProduct, Code::TypeMismatch, factor >= 0)?;
        let scaled = |number: i64| i128::from(number) * i128::from(factor);
        for term in dice.terms.make_mut() {
            term.count = self.dice_count(scaled(term.count.into()), Rule::DiceProduct, Rule::ScaledDiceLimit)?;
        }
        dice.flat = self.int(scaled(dice.flat), Rule::ScaledOverflow)?;
        Ok(dice)
    }

    #[cold]
    pub(super) fn too_large(&mut self) -> Fault {
        self.apply(Rule::ValueSize);
        Fault::new(Code::SafetyLimit, Rule::ValueSize)
    }
}
