//! Reductions that follow a formula's tree. They edit its text, so that odd layout survives where it matters.

use super::super::{Case, Operation};
use crate::language::text::{deletions, runs, spliced};
use crossroll_engine::ocf::{Engine, Expression, Formula, Settings, Type, Value, quote};
use crossroll_engine::{Data, Map, Version};
use std::ops::Range;
use std::rc::Rc;

struct Part {
    range: Range<usize>,
    children: Vec<Range<usize>>,
    /// Whether its children are items or arguments, of which some can go.
    is_sequence: bool,
}

/// A formula's subexpressions, parents first.
#[derive(Clone, Default)]
pub struct Parts {
    parts: Rc<Vec<Part>>,
    settings: Settings,
}

impl Parts {
    pub fn of(formula: &Formula, version: Version) -> Self {
        let mut parts = Vec::new();
        let mut queue = std::collections::VecDeque::from([formula.expression()]);
        while let Some(expression) = queue.pop_front() {
            queue.extend(expression.children());
            let children = expression.children().map(Expression::range).collect();
            parts.push(Part {
                range: expression.range(),
                children,
                is_sequence: matches!(expression.kind(), "list" | "call"),
            });
        }
        parts.truncate(150);
        Self { parts: Rc::new(parts), settings: Settings::at(version) }
    }

    /// Each subexpression as a case of its own, the shortest first.
    pub fn extracted(self, case: &Case) -> impl Iterator<Item = Case> {
        let mut ranges: Vec<_> = self.parts.iter().skip(1).map(|part| part.range.clone()).collect();
        ranges.sort_by_key(Range::len);
        // What a rolled formula is made of is mostly not dice.
        let evaluated = (case.operation == Operation::Roll).then(|| case.with_operation(Operation::Evaluate));
        let alone = ranges.into_iter().flat_map(move |range| {
            let text = &case.text[range];
            evaluated.iter().chain([case]).map(|case| case.with_text(text)).collect::<Vec<_>>()
        });
        alone.chain(std::iter::once(()).flat_map(move |()| self.bodies(case)))
    }

    /// An aggregate's per-element arguments, with its root standing for one element.
    fn bodies(&self, case: &Case) -> Vec<Case> {
        let Some(call) = self.parts.first().filter(|call| call.is_sequence && !call.children.is_empty()) else {
            return Vec::new();
        };
        let text = |range: &Range<usize>| &case.text[range.clone()];
        let elements: Vec<String> = match self.value(case, text(&call.children[0])) {
            Some(Value::List(items)) if case.operation >= Operation::Evaluate => {
                let indexed = |position| format!("{}[{position}]", text(&call.children[0]));
                items
                    .iter()
                    .enumerate()
                    .take(6)
                    .map(|(position, item)| literal(item).unwrap_or_else(|| indexed(position)))
                    .collect()
            }
            _ => vec![format!("{}[0]", text(&call.children[0]))],
        };
        let mut cases = Vec::new();
        for body in call.children.iter().map(text) {
            let names = runs(body, |character| character.is_ascii_alphanumeric() || character == '_');
            for (position, element) in elements.iter().enumerate() {
                let bound = names.iter().rev().fold(body.to_owned(), |bound, name| match &body[name.clone()] {
                    "x" => spliced(&bound, name.clone(), &format!("({element})")),
                    "i" => spliced(&bound, name.clone(), &position.to_string()),
                    _ => bound,
                });
                cases.extend((bound != body).then(|| case.with_text(&bound)));
            }
            cases.extend(with_element_roots(case, body));
        }
        cases
    }

    /// The formula with one subexpression replaced by something simpler.
    pub fn replaced(self, case: &Case) -> impl Iterator<Item = Case> {
        (0..self.parts.len()).flat_map(move |position| {
            let part = &self.parts[position];
            let text = &case.text[part.range.clone()];
            let mut simpler: Vec<String> = Vec::new();
            if position > 0 {
                simpler.extend(self.stand_in(case, text));
                simpler.extend(part.children.iter().take(4).map(|child| case.text[child.clone()].to_owned()));
                simpler
                    .extend(["0", "1", "a", "true", "false", "''", "0.5", "0.0000001", "[]", "1d6"].map(String::from));
            }
            if part.is_sequence
                && let (Some(first), Some(last)) = (part.children.first(), part.children.last())
            {
                let opening = text.find(['(', '[']).filter(|&at| part.range.start + at < first.start).unwrap_or(0);
                let closing = &case.text[last.end.max(part.range.end - 1)..part.range.end];
                simpler.extend(deletions(part.children.len()).take(40).map(|run| {
                    let kept = part.children[..run.start].iter().chain(&part.children[run.end..]);
                    let kept: Vec<_> = kept.map(|child| &case.text[child.clone()]).collect();
                    [&text[..=opening], &kept.join(", "), closing].concat()
                }));
            }
            let range = part.range.clone();
            simpler.into_iter().filter(move |simpler| simpler != text).map(move |simpler| {
                let loose = simpler.contains(' ') || simpler.starts_with('-');
                let edited = spliced(
                    &case.text,
                    range.clone(),
                    &if loose && position > 0 { format!("({simpler})") } else { simpler },
                );
                case.with_text(&edited)
            })
        })
    }

    fn value(&self, case: &Case, text: &str) -> Option<Value> {
        let mut engine = Engine::new(&self.settings);
        let formula = engine.parse(text).ok()?;
        engine.evaluate(&formula, &case.setup.context).ok()
    }

    /// A literal of the same value; or when checking, of the same type.
    fn stand_in(&self, case: &Case, text: &str) -> Option<String> {
        match case.operation {
            Operation::Parse => None,
            Operation::Check => {
                let mut engine = Engine::new(&self.settings);
                let formula = engine.parse(text).ok()?;
                example(&engine.check(&formula, &case.setup.context, None).ok()?)
            }
            _ => literal(&self.value(case, text)?),
        }
    }
}

/// Formula text for a value, if it has any.
pub fn literal(value: &Value) -> Option<String> {
    Some(match value {
        Value::Null => "null".into(),
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Decimal(value) if value.fract() == 0.0 => format!("{value}.0"),
        Value::Decimal(value) => value.to_string(),
        Value::String(text) => quote(text),
        Value::List(items) => format!("[{}]", items.iter().map(literal).collect::<Option<Vec<_>>>()?.join(", ")),
        Value::Dice(dice) if dice.terms.is_empty() => format!("dieOf(0) + {}", dice.flat),
        Value::Dice(dice) => dice.to_string(),
        Value::Object(_) => return None,
    })
}

fn example(ty: &Type) -> Option<String> {
    Some(match ty {
        Type::Int => "0".into(),
        Type::Decimal => "0.5".into(),
        Type::Bool => "true".into(),
        Type::String => "''".into(),
        Type::Null => "null".into(),
        Type::Dice => "1d6".into(),
        Type::Dyn => "[][0]".into(),
        Type::List(element) if **element == Type::Dyn => "[]".into(),
        Type::List(element) => format!("[{}]", example(element)?),
        Type::Object(_) => return None,
    })
}

/// `body` with `copy`, `pick` or `grant` bound as an ordinary root, to each of the character's in turn.
fn with_element_roots(case: &Case, body: &str) -> Vec<Case> {
    let Some(character) = &case.setup.context.character else { return Vec::new() };
    let sources = [("copy", &character.copies), ("pick", &character.picks), ("grant", &character.grants)];
    let elements = sources
        .into_iter()
        .filter(|(root, _)| body.contains(root))
        .flat_map(|(root, maps)| maps.iter().take(4).map(move |map| (root, map)));
    let bind = |(root, element): (&str, &Map)| {
        let mut context = case.context().clone();
        let mut roots = if let Some(Data::Map(roots)) = context.get("roots") { roots.clone() } else { Map::default() };
        let read = element.iter().filter(|(key, _)| body.contains(key.as_str())).cloned().collect();
        roots.insert(root, Data::Map(read));
        context.remove("character");
        context.insert("roots", roots.into());
        Case::new(case.operation, body, context).ok()
    };
    elements.filter_map(bind).collect()
}

/// Drops, all at once, the fields and roots that the formula does not name.
pub fn without_unread_context(case: &Case) -> Option<Case> {
    let named = |key: &str| case.text.contains(key);
    let pruned = |(key, value): &(crossroll_engine::Text, Data)| match (key.as_str(), value) {
        ("fields" | "roots" | "rootTypes", Data::Map(map)) => {
            let kept: Map = map.iter().filter(|(name, _)| named(name)).cloned().collect();
            (!kept.is_empty()).then(|| (key.clone(), Data::Map(kept)))
        }
        _ => Some((key.clone(), value.clone())),
    };
    Case::new(case.operation, &case.text, case.context().iter().filter_map(pruned).collect()).ok()
}

/// Changes to a roll that need the formula and its faces to change together.
pub fn fewer_dice(case: &Case) -> impl Iterator<Item = Case> {
    let faces = case
        .context()
        .get("faces")
        .and_then(|faces| if let Data::List(faces) = faces { Some(faces.clone()) } else { None });
    let counts = runs(&case.text, |character| character.is_ascii_digit());
    let counts = counts.into_iter().filter(move |run| case.text[run.end..].starts_with('d')).take(3);
    let with = move |text: &str, faces: Vec<Data>| {
        let mut context = case.context().clone();
        context.insert("faces", Data::List(faces.into()));
        Case::new(case.operation, text, context).ok()
    };
    faces.into_iter().flat_map(move |faces| {
        let mut cases = Vec::new();
        for run in counts.clone() {
            let count: usize = case.text[run.clone()].parse().unwrap_or(0);
            for gone in deletions(faces.len()).filter(|gone| gone.len() < count).take(40) {
                let text = spliced(&case.text, run.clone(), &(count - gone.len()).to_string());
                cases.extend(with(&text, [&faces[..gone.start], &faces[gone.end..]].concat()));
            }
        }
        // A modifier that goes takes with it the faces that it asked for.
        for start in case.text.match_indices(['r', '!']).take(4).map(|(at, _)| at) {
            let rest = case.text[start + 1..]
                .trim_start_matches(['o', '!'])
                .trim_start_matches(|c: char| c.is_ascii_digit() || "<=>".contains(c));
            let text = [&case.text[..start], rest].concat();
            cases.extend(
                deletions(faces.len())
                    .take(30)
                    .filter_map(|gone| with(&text, [&faces[..gone.start], &faces[gone.end..]].concat())),
            );
        }
        // A term that goes takes its faces with it.
        for (at, _) in case.text.match_indices(['+', '-']).take(3) {
            cases.extend(
                (1..faces.len().min(12)).filter_map(|taken| with(case.text[at + 1..].trim(), faces[taken..].to_vec())),
            );
        }
        cases
    })
}
