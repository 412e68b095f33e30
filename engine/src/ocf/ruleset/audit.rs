//! Checks every formula of a pack for its place, and words what is wrong.

use super::graph::too_much_work;
use super::names::{Kind as Named, local};
use super::places::ROOTS;
use super::problem::SUGGESTED;
use super::walk::Site;
use super::{Problem, Ruleset, Spot};
use crate::ocf::error::Fault;
use crate::ocf::limits::MAX_RULESET_WORK;
use crate::ocf::syntax::Kind;
use crate::ocf::{Code, Codes, Context, Engine, Error, Formula, Function, Observer, Rule, Settings, Type};
use std::collections::HashSet;

/// What checking a pack found.
#[derive(Debug, Default)]
pub struct Audit {
    /// Its errors and warnings, those of loading included. One in an entry of a family is given once.
    pub problems: Vec<Problem>,
    /// How many formulas were checked for their place.
    pub checked: usize,
    /// How many were only parsed, because their place is not known.
    pub unplaced: usize,
    /// How many name something that a dependency which is not loaded may have.
    pub unresolved: usize,
}

impl<O: Observer> Engine<'_, O> {
    /// A formula's type as if it stood at a site. `context` is one of the ruleset's, and is reused.
    pub fn check_at(
        &mut self,
        formula: &Formula,
        ruleset: &Ruleset,
        site: &Site,
        context: &mut Context,
    ) -> Result<Type, Error> {
        ruleset.place(site, &formula.text, context);
        self.apply(Rule::PlaceRoots);
        let ty = self.check(formula, context, None)?;
        self.apply(Rule::PlaceType);
        let fits = site.expected.iter().any(|expected| self.assignable(&ty, expected))
            || (context.nullable && ty == Type::Null)
            || (site.is_rounded
                && (&ty, &site.expected[..]) == (&Type::Decimal, &[Type::Int])
                && self.reading(Rule::DecimalForInteger) == 0);
        if !fits {
            return Err(Fault::mismatch(Rule::PlaceType).within(formula.node(formula.root()).span).into_error(""));
        }
        match ruleset.unknown_references(formula, site, false).first() {
            Some(problem) => Err(Error {
                range: problem.range.clone().unwrap_or_default(),
                ..self.report(Fault::new(problem.code, problem.rule), formula)
            }),
            None => Ok(ty),
        }
    }

    /// Every error that checking at a site could give, for an engine that looks in another order.
    pub fn check_errors_at(
        &mut self,
        formula: &Formula,
        ruleset: &Ruleset,
        site: &Site,
        context: &mut Context,
    ) -> Codes {
        let ours = self.check_at(formula, ruleset, site, context).err().map(|error| error.code);
        let mut codes: Codes =
            ruleset.unknown_references(formula, site, false).iter().map(|problem| problem.code).chain(ours).collect();
        codes.extend(self.check_errors(formula, context, site.expected.first().filter(|_| site.expected.len() == 1)));
        codes
    }
}

impl Ruleset {
    /// Checks the pack at this position.
    pub fn check(&self, pack: usize) -> Audit {
        let is_own = |problem: &&Problem| {
            problem.spot.pack == pack || problem.rule == Rule::RulesetSize || problem.code == Code::MissingDependency
        };
        let mut audit = Audit { problems: self.problems.iter().filter(is_own).cloned().collect(), ..Audit::default() };
        if self.is_too_large() {
            return audit;
        }
        // With a pack or an entry missing, an unknown name says nothing.
        let is_partial = self.problems.iter().any(|problem| problem.code == Code::MissingDependency);
        let (found, mut context, mut room) = (self.walk(pack), self.context(pack), MAX_RULESET_WORK);
        let (mut problems, mut effects) = (Vec::new(), Vec::new());
        for site in &found.sites {
            let Some(formula) = parsed(&site.spot, &site.text, &mut problems) else {
                audit.checked += 1;
                continue;
            };
            let Some(left) = room.checked_sub(self.work(pack, &formula)) else {
                problems.push(too_much_work(site.spot.clone()));
                break;
            };
            room = left;
            let suggest = problems.len() < SUGGESTED;
            match Engine::new(&Settings::NEWEST).check_at(&formula, self, site, &mut context) {
                Err(error) if is_partial && matches!(error.code, Code::UnknownName | Code::UnknownReference) => {
                    audit.unresolved += 1
                }
                Err(error) if error.code == Code::UnknownReference => {
                    problems.extend(self.unknown_references(&formula, site, suggest))
                }
                Err(error) => problems.push(self.explained(error, &formula, site, &context, suggest)),
                Ok(_) => problems.extend(self.absent_keys(&formula, site, suggest)),
            }
            audit.checked += 1;
            // How long an effect lasts, and what follows it, are no part of its target's value.
            let is_later = ["/duration/", "/then/"].iter().any(|step| site.spot.pointer.contains(step));
            let target =
                site.place.effect.filter(|_| !is_later).and_then(|effect| self.field(pack, effect.text("target")));
            effects.extend(target.map(|target| (target, self.dependencies(pack, &formula), site)));
        }
        for (spot, id) in found.field_ids.into_iter().filter(|(_, id)| !is_partial && !self.names.is_unloaded(id)) {
            if self.field(pack, Some(id)).is_none() {
                let problem = Problem::new(
                    spot,
                    Code::UnknownReference,
                    Rule::UnknownReference,
                    format!("no field is named `{id}`"),
                );
                problems.push(
                    problem.suggesting(
                        id,
                        self.names.visible(pack, Named::Field).take_while(|_| problems.len() < SUGGESTED),
                    ),
                );
            }
        }
        found.strays.iter().for_each(|(spot, text)| _ = parsed(spot, text, &mut problems));
        problems.extend(self.loops(pack, &effects));
        audit.problems.extend(self.as_written(problems));
        Audit { checked: audit.checked - audit.unresolved, unplaced: found.strays.len(), ..audit }
    }

    /// Moves problems to where they are written, and keeps one for each mistake.
    pub(super) fn as_written(&self, mut problems: Vec<Problem>) -> Vec<Problem> {
        let mut seen = HashSet::new();
        problems.retain_mut(|problem| {
            self.origins.trace(problem);
            seen.insert((problem.spot.clone(), problem.range.clone(), problem.code))
        });
        problems
    }

    fn explained(&self, error: Error, formula: &Formula, site: &Site, context: &Context, suggest: bool) -> Problem {
        let (pack, name, written) =
            (site.spot.pack, error.name.as_deref().unwrap_or_default(), &site.text[error.range.clone()]);
        let head = name.split('.').next().unwrap_or_default();
        let types = |types: &[Type]| {
            types.iter().map(Type::to_string).collect::<Vec<_>>().join(" or ").replace("decimal", "a number")
        };
        let visible = |kinds: &[Named]| {
            kinds.iter().flat_map(|&kind| self.names.visible(pack, kind)).take_while(|_| suggest).collect::<Vec<_>>()
        };
        let (message, candidates) = match error.rule {
            Rule::PlaceType => (
                format!(
                    "this place expects {}, not {}",
                    types(&site.expected),
                    formula.check(context).unwrap_or_default()
                ),
                Vec::new(),
            ),
            Rule::IdResolved => (format!("`@{name}` names nothing that this pack sees"), visible(&Named::OF_IDS)),
            Rule::FamilyName => (format!("no family is named `{name}`"), visible(&[Named::Family])),
            Rule::UnknownFunction | Rule::OwnFunctions => (
                format!("no function is named `{name}`"),
                Function::ALL.iter().map(|function| function.name()).collect(),
            ),
            Rule::ClosedRoot | Rule::OwnTypedKeys | Rule::HasClosedMember => {
                let owner = written.rsplit_once(&format!(".{name}")).map_or(written, |(owner, _)| owner);
                let keys = Formula::parse(owner).and_then(|owner| owner.check(context)).unwrap_or_default();
                let keys = if let Type::Object(shape) = &keys {
                    shape.keys.iter().take_while(|_| suggest).map(|(key, _)| key.as_str()).collect()
                } else {
                    Vec::new()
                };
                return located(&error, &site.spot, format!("`{owner}` has no `{name}` here")).suggesting(name, keys);
            }
            _ if error.code != Code::UnknownName => (error.explanation(), Vec::new()),
            Rule::UnknownName | Rule::OwnNames | Rule::HasUnknown if ROOTS.contains(&head) => {
                let roots: Vec<_> = site.place.roots().map(|(root, _)| root).collect();
                let help = Some(format!("the roots here are {}", roots.join(", ")));
                return Problem { help, ..located(&error, &site.spot, format!("the root `{head}` is not bound here")) };
            }
            Rule::UnknownName | Rule::OwnNames | Rule::HasUnknown => {
                let problem = located(&error, &site.spot, format!("no field is named `{name}`"));
                return problem
                    .suggesting(head, site.place.roots().map(|(root, _)| root))
                    .suggesting(name, visible(&[Named::Field]));
            }
            _ => (error.explanation(), Vec::new()),
        };
        located(&error, &site.spot, message).suggesting(local(name), candidates)
    }
}

fn located(error: &Error, spot: &Spot, message: String) -> Problem {
    Problem { range: Some(error.range.clone()), ..Problem::new(spot.clone(), error.code, error.rule, message) }
}

fn parsed(spot: &Spot, text: &str, problems: &mut Vec<Problem>) -> Option<Formula> {
    let formula =
        Formula::parse(text).map_err(|error| problems.push(located(&error, spot, error.explanation()))).ok()?;
    for node in &formula.nodes {
        if let (Kind::Decimal(value), Some((_, places))) = (node.kind, text[node.span.range()].split_once('.'))
            && places.len() > 6
        {
            let message = format!("a decimal keeps six places, so this is {value}");
            let problem = Problem::new(spot.clone(), Code::LongDecimal, Rule::SixPlacesLiteral, message);
            problems.push(Problem { range: Some(node.span.range()), is_warning: true, ..problem });
        }
    }
    Some(formula)
}
