//! Rolling dice values from supplied faces, and their highest and lowest totals.

use super::{Dice, Die, Modifier, ModifierKind, Term};
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::limits::{MAX_DICE, MAX_EXPLOSIONS, MAX_INT, MAX_REROLLS};
use crate::ocf::{Code, Engine, Error, Observer, Rule, Settings, Value};
use ModifierKind::*;
use smallvec::SmallVec;

/// One face that was rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face {
    /// What it shows, after compounding and clamping.
    pub value: i64,
    /// Whether it counts towards the term's value.
    pub kept: bool,
    /// Whether a reroll replaced it.
    pub rerolled: bool,
    /// Whether an explosion added it.
    pub exploded: bool,
    /// Whether it counts as a success.
    pub success: bool,
    /// Whether it counts as a failure.
    pub failure: bool,
}

/// The result of rolling a dice value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roll {
    /// The flat part plus each term's value times its sign.
    pub total: i64,
    faces: Vec<Face>,
    /// Where each term's faces end.
    ends: SmallVec<[usize; 2]>,
}

impl Roll {
    /// The faces of each term, in the order they were rolled.
    pub fn terms(&self) -> impl Iterator<Item = &[Face]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.faces[start..end])
    }
}

impl Dice {
    /// Rolls with the given faces. Any that are left over are ignored.
    ///
    /// ```
    /// use crossroll_engine::ocf::{Context, Formula};
    ///
    /// let dice = Formula::parse("2d20kh1 + 3")?.evaluate(&Context::new())?.into_dice().unwrap();
    /// assert_eq!(dice.roll([4, 17])?.total, 20);
    /// # Ok::<(), crossroll_engine::ocf::Error>(())
    /// ```
    pub fn roll(&self, faces: impl IntoIterator<Item = i64>) -> Result<Roll, Error> {
        let mut faces = faces.into_iter();
        self.roll_with(|_| faces.next())
    }

    /// Rolls, asking `next_face` for a face of each die as it is needed.
    pub fn roll_with(&self, next_face: impl FnMut(Die) -> Option<i64>) -> Result<Roll, Error> {
        Engine::new(&Settings::NEWEST).roll_dice(self, next_face).map_err(|fault| fault.into_error(""))
    }
}

impl<O: Observer> Engine<'_, O> {
    /// Rolls dice or an int, asking `next_face` for a face of each die as it is needed.
    pub fn roll(&mut self, value: Value, next_face: impl FnMut(Die) -> Option<i64>) -> Result<Roll, Error> {
        self.apply(Rule::RollValue);
        let dice = value.into_dice().ok_or(Fault::mismatch(Rule::RollValue));
        dice.and_then(|dice| self.roll_dice(&dice, next_face)).map_err(|fault| fault.into_error(""))
    }

    fn roll_dice(&mut self, dice: &Dice, mut source: impl FnMut(Die) -> Option<i64>) -> Outcome<Roll> {
        let mut early = Vec::new().into_iter();
        let draws_more = |term: &Term| term.modifiers.first().is_some_and(|first| first.kind <= ExplodeCompound);
        if dice.terms.iter().rev().skip(1).any(draws_more) && self.reading(Rule::TermOrder) == 1 {
            let initial = dice.terms.iter().flat_map(|term| (0..term.count).map(|_| term.die));
            early = initial.map_while(&mut source).collect::<Vec<_>>().into_iter();
        }
        let mut roll = Roll::default();
        let mut total = Total::new(dice.flat);
        for term in &dice.terms {
            self.limit(Rule::ComputedDiceLimit, term.count.into(), MAX_DICE)?;
            roll.faces.reserve(usize::from(term.count) + 2);
            let mut throw = Throw::new(self, term, &mut roll.faces);
            for _ in 0..term.count {
                let value = throw.draw(&mut |die| early.next().or_else(|| source(die)))?;
                throw.add_die(Face { value, ..Face::default() });
            }
            if draws_more(term) {
                throw.reroll_and_explode(&mut source)?;
            }
            let value = throw.settle();
            total.add(self, value * i128::from(term.sign()), Rule::TotalOverflow)?;
            roll.ends.push(roll.faces.len());
        }
        self.apply(Rule::RollTotal);
        roll.total = self.int(total.exact, Rule::TotalOverflow)?;
        Ok(roll)
    }

    /// `maxOf`, or `minOf`.
    pub(in crate::ocf) fn bound(&mut self, dice: &Dice, highest: bool) -> Outcome<i64> {
        let mut total = Total::new(dice.flat);
        for term in &dice.terms {
            self.apply_if(Rule::BoundsNegative, || term.negative);
            self.observe_die(term.die);
            let mut face = if highest != term.negative { term.die.highest() } else { term.die.lowest() };
            let (mut kept, mut successes) = (i64::from(term.count), None);
            for modifier in term.modifiers.iter().filter(|modifier| modifier.kind >= Minimum) {
                self.apply(Rule::BoundsModifiers);
                let matched = i64::from(modifier.matches(face, term.die));
                match modifier.kind {
                    Minimum => face = face.max(modifier.number),
                    Maximum => face = face.min(modifier.number),
                    KeepHighest | KeepLowest => kept = kept.min(modifier.number),
                    DropHighest | DropLowest => kept = (kept - modifier.number).max(0),
                    CountSuccesses => successes = Some(matched),
                    _ => successes = successes.map(|successes| successes - matched),
                }
            }
            let value = i128::from(successes.unwrap_or(face)) * i128::from(kept * term.sign());
            total.add(self, value, Rule::BoundsOverflow)?;
        }
        self.int(total.exact, Rule::BoundsOverflow)
    }

    #[inline]
    fn observe_die(&mut self, die: Die) {
        self.apply_if(Rule::FateFaces, || die == Die::Fate);
        self.apply_if(Rule::ZeroFaces, || matches!(die, Die::ZeroBased(_)));
    }
}

/// An exact running total.
struct Total {
    flat: i128,
    exact: i128,
}

impl Total {
    fn new(flat: i64) -> Self {
        Self { flat: flat.into(), exact: flat.into() }
    }

    #[inline]
    fn add<O: Observer>(&mut self, engine: &mut Engine<'_, O>, value: i128, rule: Rule) -> Outcome<()> {
        let beyond = |number: i128| number.unsigned_abs() > MAX_INT as u128;
        engine.apply_if(Rule::ExactTotal, || beyond(self.exact) || (beyond(value) && self.exact != 0));
        self.exact += value;
        let by_reading = [false, beyond(value) || beyond(self.exact), beyond(value) || beyond(self.exact - self.flat)];
        if by_reading.contains(&true) && by_reading[usize::from(engine.reading(Rule::PartialOverflow))] {
            return Err(Fault::new(Code::Overflow, rule));
        }
        Ok(())
    }
}

/// One term while it is rolled.
struct Throw<'a, 's, O> {
    engine: &'a mut Engine<'s, O>,
    term: &'a Term,
    faces: &'a mut Vec<Face>,
    first_face: usize,
    /// For each die, the position in `faces` of the face that it now shows.
    dice: SmallVec<[usize; 16]>,
    rerolls: usize,
    explosions: usize,
}

impl<'a, 's, O: Observer> Throw<'a, 's, O> {
    #[inline]
    fn new(engine: &'a mut Engine<'s, O>, term: &'a Term, faces: &'a mut Vec<Face>) -> Self {
        engine.observe_die(term.die);
        Self { engine, term, first_face: faces.len(), faces, dice: SmallVec::new(), rerolls: 0, explosions: 0 }
    }

    #[inline]
    fn modifier(&self, kind: ModifierKind) -> Option<&'a Modifier> {
        self.term.modifiers.iter().find(|modifier| modifier.kind == kind)
    }

    #[inline]
    fn draw(&mut self, source: &mut impl FnMut(Die) -> Option<i64>) -> Outcome<i64> {
        let die = self.term.die;
        self.engine.apply(Rule::FaceRange);
        let face = source(die).filter(|face| (die.lowest()..=die.highest()).contains(face));
        face.ok_or(Fault::new(Code::InvalidFace, Rule::FaceRange))
    }

    /// Draws for a reroll or explosion, which `limit` bounds.
    fn draw_extra(
        &mut self,
        made: usize,
        most: usize,
        limit: Rule,
        source: &mut impl FnMut(Die) -> Option<i64>,
    ) -> Outcome<i64> {
        if made > most && self.engine.reading(Rule::LimitOrFace) == 1 {
            self.draw(source)?;
        }
        self.engine.limit(limit, made, most)?;
        self.draw(source)
    }

    #[inline]
    fn add_die(&mut self, face: Face) {
        self.dice.push(self.faces.len());
        self.faces.push(Face { kept: true, ..face });
    }

    fn reroll_and_explode(&mut self, source: &mut impl FnMut(Die) -> Option<i64>) -> Outcome<()> {
        let kind = self.term.die;
        let rerolls =
            [Reroll, RerollOnce].map(|kind| self.modifier(kind).map(|modifier| (modifier, self.chosen(modifier))));
        let (explode, compound) = (self.modifier(Explode), self.modifier(ExplodeCompound));
        let mut die = 0;
        while die < self.dice.len() {
            let allowed = [0, 1].map(|which| {
                let (modifier, chosen) = rerolls[which].as_ref()?;
                chosen.as_ref().is_none_or(|chosen| chosen.contains(&die)).then_some(*modifier)
            });
            let mut face = self.faces[self.dice[die]].value;
            self.reroll(allowed, &mut face, source, |throw, value| throw.replace(die, value))?;

            if let Some(explode) = explode {
                self.engine.apply(Rule::Explode);
                if explode.matches(face, kind) {
                    self.engine.apply_if(Rule::BothExplosions, || compound.is_some());
                    let value = self.explosion(source)?;
                    self.add_die(Face { value, exploded: true, ..Face::default() });
                }
            }
            if let Some(compound) = compound {
                self.engine.apply(Rule::Compound);
                while compound.matches(face, kind) {
                    face = self.explosion(source)?;
                    self.reroll_compounded(allowed, &mut face, source)?;
                    let sum = &mut self.faces[self.dice[die]].value;
                    *sum = sum.saturating_add(face);
                    self.engine.apply_if(Rule::HugeFace, || *sum > MAX_INT);
                    if *sum > MAX_INT && self.engine.reading(Rule::PartialOverflow) > 0 {
                        return Err(Fault::new(Code::Overflow, Rule::TotalOverflow));
                    }
                }
            }
            die += 1;
        }
        Ok(())
    }

    /// The dice that a reroll with a count may touch: the lowest matching faces, earliest first.
    fn chosen(&self, reroll: &Modifier) -> Option<Vec<usize>> {
        let count = reroll.dice?;
        let value = |die: usize| self.faces[self.dice[die]].value;
        let mut matching: Vec<_> =
            (0..self.dice.len()).filter(|&die| reroll.matches(value(die), self.term.die)).collect();
        matching.sort_by_key(|&die| value(die));
        matching.truncate(count.into());
        Some(matching)
    }

    /// Rerolls `face` for as long as the modifiers ask, and hands each new one to `replaced`.
    fn reroll(
        &mut self,
        [mut always, mut once]: [Option<&Modifier>; 2],
        face: &mut i64,
        source: &mut impl FnMut(Die) -> Option<i64>,
        mut replaced: impl FnMut(&mut Self, i64),
    ) -> Outcome<()> {
        let die = self.term.die;
        self.engine.apply_if(Rule::Reroll, || always.is_some());
        self.engine.apply_if(Rule::RerollOnce, || once.is_some());
        loop {
            let counted = if always.is_some_and(|always| always.matches(*face, die)) {
                true
            } else if once.take_if(|once| once.matches(*face, die)).is_some() {
                always.take_if(|_| self.engine.reading(Rule::RerollAfterOnce) == 1);
                self.engine.reading(Rule::OnceCounted) == 0
            } else {
                return Ok(());
            };
            self.rerolls += usize::from(counted);
            *face = self.draw_extra(self.rerolls, MAX_REROLLS, Rule::RerollLimit, source)?;
            replaced(self, *face);
        }
    }

    fn replace(&mut self, die: usize, value: i64) {
        let old = &mut self.faces[self.dice[die]];
        (old.kept, old.rerolled) = (false, true);
        let exploded = old.exploded && self.engine.reading(Rule::ReplacementFlag) == 0;
        self.dice[die] = self.faces.len();
        self.faces.push(Face { value, kept: true, exploded, ..Face::default() });
    }

    fn reroll_compounded(
        &mut self,
        rerolls: [Option<&Modifier>; 2],
        face: &mut i64,
        source: &mut impl FnMut(Die) -> Option<i64>,
    ) -> Outcome<()> {
        if !rerolls.iter().flatten().any(|reroll| reroll.matches(*face, self.term.die)) {
            return Ok(());
        }
        let mut old = *face;
        match self.engine.reading(Rule::CompoundRerolled) {
            0 => Ok(()),
            1 => self.reroll(rerolls, face, source, |_, _| {}),
            _ => self.reroll(rerolls, face, source, |throw, new| {
                throw.faces.push(Face { value: std::mem::replace(&mut old, new), rerolled: true, ..Face::default() });
            }),
        }
    }

    fn explosion(&mut self, source: &mut impl FnMut(Die) -> Option<i64>) -> Outcome<i64> {
        self.explosions += 1;
        self.draw_extra(self.explosions, MAX_EXPLOSIONS, Rule::ExplosionLimit, source)
    }

    /// Clamps, keeps and counts, and gives the term's value.
    #[inline]
    fn settle(&mut self) -> i128 {
        let term = self.term;
        for modifier in &term.modifiers {
            match modifier.kind {
                Minimum => self.clamp(|face| face.max(modifier.number)),
                Maximum => self.clamp(|face| face.min(modifier.number)),
                kind if kind.selects() => self.select(modifier),
                CountSuccesses => return self.count(Some(modifier), self.modifier(CountFailures)),
                CountFailures => {
                    self.engine.apply(Rule::FailuresAlone);
                    if self.engine.reading(Rule::LoneFailureFlag) == 1 {
                        self.count(None, Some(modifier));
                    }
                }
                _ => {}
            }
        }
        self.faces[self.first_face..].iter().filter(|face| face.kept).map(|face| i128::from(face.value)).sum()
    }

    fn clamp(&mut self, clamped: impl Fn(i64) -> i64) {
        self.engine.apply(Rule::Clamp);
        for face in &mut self.faces[self.first_face..] {
            if !face.rerolled || self.engine.reading(Rule::OldFaceClamped) == 1 {
                face.value = clamped(face.value);
            }
        }
    }

    fn select(&mut self, modifier: &Modifier) {
        self.engine.apply(Rule::KeepDrop);
        if !self.dice.is_sorted() && self.engine.reading(Rule::TiePlace) == 1 {
            self.dice.sort_unstable();
        }
        let direction = if matches!(modifier.kind, KeepHighest | DropHighest) { -1 } else { 1 };
        let faces = &mut *self.faces;
        self.dice.sort_by_key(|&at| faces[at].value * direction);
        let (named, rest) = self.dice.split_at(self.dice.len().min(modifier.number.try_into().unwrap_or(usize::MAX)));
        self.engine.apply_if(Rule::KeepTies, || {
            named.last().zip(rest.first()).is_some_and(|(&a, &b)| faces[a].value == faces[b].value)
        });
        let dropped = if matches!(modifier.kind, KeepHighest | KeepLowest) { rest } else { named };
        dropped.iter().for_each(|&at| faces[at].kept = false);
    }

    fn count(&mut self, successes: Option<&Modifier>, failures: Option<&Modifier>) -> i128 {
        self.engine.apply(Rule::Successes);
        let mut value = 0;
        for face in self.faces[self.first_face..].iter_mut().filter(|face| face.kept) {
            let matches = |modifier: &Modifier| modifier.matches(face.value, self.term.die);
            let (success, failure) = (successes.is_some_and(matches), failures.is_some_and(matches));
            value += i128::from(success) - i128::from(failure);
            let marking = if success && failure { self.engine.reading(Rule::BothFlags) } else { 0 };
            (face.success, face.failure) = (success && marking != 2, failure && marking != 1);
        }
        value
    }
}
