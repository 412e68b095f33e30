//! Rolling stops exactly at each limit, totals follow from faces and flags, and bounds agree with enumeration.

use super::super::answer::Number;
use super::super::{Answer, Case, Ocf, Operation};
use super::breach;
use crate::fuzz::Tested;
use crossroll_engine::ocf::ModifierKind::{self, *};
use crossroll_engine::ocf::{Code, Compare, Dice, Face, Formula, Modifier, Rule, Term, Value};
use std::collections::VecDeque;

// The spec's numbers, written out again so that a slip in the engine's shows.
const MOST_DICE: u64 = 1000;
const MOST_EXTRA: usize = 100;
const LARGEST_INT: i128 = 9_007_199_254_740_991;

/// Bounds are tested on dice with at most this many outcomes.
const ENUMERATED: i64 = 36;

pub fn test(case: &Case) -> Tested<Ocf> {
    if case.operation != Operation::Roll {
        return Ok(());
    }
    let value = evaluate(&case.text, case);
    test_count(case, &value)?;
    let Some(dice) = value.ok().and_then(Value::into_dice) else { return Ok(()) };
    test_roll(&dice, case.faces())?;
    test_bounds(dice, case)
}

fn evaluate(text: &str, case: &Case) -> Result<Value, Code> {
    Formula::parse(text).and_then(|formula| formula.evaluate(case.engine_context())).map_err(|error| error.code)
}

fn test_count(case: &Case, value: &Result<Value, Code>) -> Tested<Ocf> {
    let forms = [("", "d6"), ("(", ")d6"), ("(", " + 0)d6"), ("1d6 * ", ""), ("dieOf(1d6, ", ")")];
    let count = forms.iter().find_map(|(before, after)| {
        let digits = case.text.strip_prefix(before)?.strip_suffix(after)?;
        digits.parse::<u32>().ok().filter(|count| count.to_string() == digits)
    });
    match count.map(|count| u64::from(count) > MOST_DICE) {
        Some(too_many) if too_many != (*value == Err(Code::SafetyLimit)) => {
            let expected = if too_many { Code::SafetyLimit } else { Code::InvalidFace };
            let expected = (too_many || case.faces().is_empty()).then(|| Answer::failure(expected));
            breach(Rule::ComputedDiceLimit, format!("a term has up to {MOST_DICE} dice"), expected.unwrap_or_default())
        }
        _ => Ok(()),
    }
}

fn test_roll(dice: &Dice, faces: &[i64]) -> Tested<Ocf> {
    let (mut ours, mut theirs) = (faces.iter().copied(), faces.iter().copied());
    let rolled = dice.roll_with(|_| ours.next()).map_err(|error| error.code);
    let thrown: Result<Vec<_>, _> = dice.terms.iter().map(|term| throw(term, &mut theirs)).collect();
    let total = thrown.as_ref().map_err(|code| *code).and_then(|terms| {
        let values = dice.terms.iter().zip(terms).map(|(term, shown)| value_of(term, &counted(term, shown)));
        Some(i128::from(dice.flat) + values.sum::<i128>())
            .filter(|total| total.abs() <= LARGEST_INT)
            .ok_or(Code::Overflow)
    });
    // A compounded face beyond the ints is an open point.
    if thrown.iter().flatten().flatten().any(|&face| face > LARGEST_INT) {
        return Ok(());
    }
    let expected = || {
        total.map_or_else(Answer::failure, |total| Answer { total: Some(Number(total as f64)), ..Answer::default() })
    };
    if rolled.as_ref().map(|roll| i128::from(roll.total)).map_err(|code| *code) != total || ours.len() != theirs.len() {
        let why = format!("it should come to {total:?} after {} faces", faces.len() - theirs.len());
        return breach(Rule::RollTotal, why, expected());
    }
    let (Ok(roll), Ok(thrown)) = (&rolled, &thrown) else { return Ok(()) };
    match dice
        .terms
        .iter()
        .zip(roll.terms())
        .zip(thrown)
        .find(|((term, faces), shown)| !flags_agree(term, faces, shown))
    {
        Some(((_, faces), _)) => breach(Rule::KeepDrop, format!("the flags of {faces:?} do not add up"), expected()),
        None => Ok(()),
    }
}

fn modifier(term: &Term, kind: ModifierKind) -> Option<&Modifier> {
    term.modifiers.iter().find(|modifier| modifier.kind == kind)
}

fn meets(term: &Term, kind: ModifierKind, face: i128) -> bool {
    modifier(term, kind).is_some_and(|modifier| match modifier.compare.map(Compare::symbol) {
        None => face == term.die.highest().into(),
        Some(symbol) => symbol.contains(["<", "=", ">"][(face.cmp(&modifier.number.into()) as i8 + 1) as usize]),
    })
}

/// What each die shows after rerolls and explosions, under our readings of the open rules.
fn throw(term: &Term, faces: &mut impl Iterator<Item = i64>) -> Result<Vec<i128>, Code> {
    let mut draw = |made: Option<&mut usize>| {
        if made.is_some_and(|made| std::mem::replace(made, *made + 1) == MOST_EXTRA) {
            return Err(Code::SafetyLimit);
        }
        let face = faces.next().filter(|face| (term.die.lowest()..=term.die.highest()).contains(face));
        face.map(i128::from).ok_or(Code::InvalidFace)
    };
    let mut waiting = (0..term.count).map(|_| draw(None)).collect::<Result<VecDeque<_>, _>>()?;
    let (mut shown, mut rerolls, mut explosions) = (Vec::new(), 0, 0);
    while let Some(mut face) = waiting.pop_front() {
        let mut once = true;
        while meets(term, Reroll, face) || (meets(term, RerollOnce, face) && std::mem::take(&mut once)) {
            face = draw(Some(&mut rerolls))?;
        }
        if meets(term, Explode, face) {
            waiting.push_back(draw(Some(&mut explosions))?);
        }
        let mut sum = face;
        while meets(term, ExplodeCompound, face) {
            face = draw(Some(&mut explosions))?;
            sum += face;
        }
        shown.push(sum);
    }
    Ok(shown)
}

/// The clamped faces that are kept, in ascending order.
fn counted(term: &Term, shown: &[i128]) -> Vec<i128> {
    let number = |kind| modifier(term, kind).map(|modifier| i128::from(modifier.number));
    let clamped = |&face: &i128| face.max(number(Minimum).unwrap_or(face)).min(number(Maximum).unwrap_or(i128::MAX));
    let mut faces: Vec<_> = shown.iter().map(clamped).collect();
    faces.sort_unstable();
    let all = faces.len();
    let count = |kind| number(kind).map(|count| count.min(all as i128) as usize);
    let from = count(KeepHighest).map(|kept| all - kept).or(count(DropLowest)).unwrap_or(0);
    let to = count(DropHighest).map(|dropped| all - dropped).or(count(KeepLowest)).unwrap_or(all);
    faces.drain(from..to).collect()
}

fn value_of(term: &Term, kept: &[i128]) -> i128 {
    let worth = |&face: &i128| match modifier(term, CountSuccesses) {
        Some(_) => i128::from(meets(term, CountSuccesses, face)) - i128::from(meets(term, CountFailures, face)),
        None => face,
    };
    kept.iter().map(worth).sum::<i128>() * if term.negative { -1 } else { 1 }
}

fn flags_agree(term: &Term, faces: &[Face], shown: &[i128]) -> bool {
    let mut kept: Vec<_> = faces.iter().filter(|face| face.kept).map(|face| i128::from(face.value)).collect();
    kept.sort_unstable();
    let standing = faces.iter().filter(|face| !face.rerolled);
    let marked = |face: &Face| {
        let counts = face.kept && modifier(term, CountSuccesses).is_some();
        [face.success, face.failure]
            == [CountSuccesses, CountFailures].map(|kind| counts && meets(term, kind, face.value.into()))
    };
    kept == counted(term, shown)
        && standing.clone().count() == shown.len()
        && standing.filter(|face| !face.exploded).count() == usize::from(term.count)
        && faces.iter().all(|face| marked(face) && !(face.kept && face.rerolled))
}

/// The extreme faces give the extreme totals, unless a lower face can count for more.
fn test_bounds(mut dice: Dice, case: &Case) -> Tested<Ocf> {
    let rises = |modifier: &Modifier| match modifier.kind {
        CountSuccesses => matches!(modifier.compare, Some(Compare::Above | Compare::AtLeast)),
        CountFailures => matches!(modifier.compare, Some(Compare::Below | Compare::AtMost)),
        _ => true,
    };
    let sides = |term: &Term| term.die.highest() - term.die.lowest() + 1;
    let outcomes =
        dice.terms.iter().try_fold(1i64, |all, term| all.checked_mul(sides(term).checked_pow(term.count.into())?));
    let Some(outcomes @ ..=ENUMERATED) = outcomes else { return Ok(()) };
    if !dice.terms.iter().flat_map(|term| &term.modifiers).all(rises) {
        return Ok(());
    }
    dice.terms.make_mut().iter_mut().for_each(|term| term.modifiers.retain(|modifier| modifier.kind >= Minimum));
    let total = |mut outcome: i64| {
        let roll = dice.roll_with(|die| {
            let sides = die.highest() - die.lowest() + 1;
            Some(
                die.lowest() + {
                    let face = outcome % sides;
                    outcome /= sides;
                    face
                },
            )
        });
        roll.ok().map(|roll| roll.total)
    };
    let Some(totals) = (0..outcomes).map(total).collect::<Option<Vec<_>>>() else { return Ok(()) };
    for (function, bound) in [("minOf", totals.iter().min()), ("maxOf", totals.iter().max())] {
        let text = format!("{function}({})", case.text);
        // The call can take the formula past the limits on length and depth.
        match evaluate(&text, case) {
            Err(Code::SafetyLimit) => {}
            value if value.as_ref().ok() == bound.copied().map(Value::Int).as_ref() => {}
            value => return breach(Rule::Bounds, format!("{text} gives {value:?}, not {bound:?}"), Answer::default()),
        }
    }
    Ok(())
}
