//! Whether a call is bound where it stands, and is well formed. The checker and the evaluator both ask here.

use super::context::Slot;
use super::error::{Fault, Outcome};
use super::functions::{Gives, Needs, Param, Source};
use super::rules::for_name;
use super::ruleset::names::Kind as Named;
use super::syntax::{Call, Kind, Name, NodeId, Span};
use super::{Code, Context, Engine, Field, Formula, Function, Observer, Rule};
use crate::Text;
use smallvec::SmallVec;

/// Where an expression stands among aggregates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Nesting {
    Outside,
    /// In a per-element argument of a copy, field or list function.
    Element,
    /// In the static condition of a field function.
    Filter,
    /// In the argument of `countPicks` or `countGrants`.
    Counting,
}

impl Nesting {
    pub fn inside(source: Source, condition: bool) -> Self {
        match source {
            Source::Fields if condition => Nesting::Filter,
            _ if source.nests() => Nesting::Counting,
            _ => Nesting::Element,
        }
    }
}

/// An aggregate's arguments, by what they are for.
#[derive(Clone, Copy, Default)]
pub(super) struct Arguments {
    pub list: Option<NodeId>,
    pub value: Option<(NodeId, Param)>,
    pub condition: Option<NodeId>,
}

/// A formula in its place.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub formula: &'a Formula,
    pub context: &'a Context,
    pub checking: bool,
}

impl Site<'_> {
    #[inline]
    pub fn arguments(self, function: Function, call: Call) -> Arguments {
        let mut arguments = Arguments::default();
        for (id, &param) in self.formula.each(call.args).zip(function.signature().params) {
            match param {
                Param::Condition => arguments.condition = Some(id),
                Param::Each(_) => arguments.value = Some((id, param)),
                _ => arguments.list = Some(id),
            }
        }
        arguments
    }

    /// The rule that a call follows. Each form of `picksOf` has its own.
    #[inline]
    pub fn rule(self, function: Function, call: Call) -> Rule {
        if function != Function::PicksOf || call.args.len != 2 {
            return function.signature().rule;
        }
        let content = self.formula.literal(call.args.first).map_or("", |text| self.formula.str(text));
        if content == "rules" || content.ends_with(":rules") { Rule::RulesPicks } else { Rule::ContentPicks }
    }

    /// Whether an argument is written in the form that its parameter demands.
    #[inline]
    pub fn test_form(self, id: NodeId, param: Param, rule: Rule) -> Outcome<()> {
        let node = self.formula.node(id);
        match (param, node.kind) {
            (Param::Literal, Kind::String(_)) | (Param::Path, Kind::Name(_) | Kind::Member { .. }) => Ok(()),
            (Param::Literal, _) => Err(Fault::mismatch(rule).within(node.span)),
            (Param::Path, _) => Err(Fault::mismatch(Rule::HasPath).within(node.span)),
            _ => Ok(()),
        }
    }
}

impl<O: Observer> Engine<'_, O> {
    /// The function that a call names, if this spec version has it.
    #[inline]
    pub(super) fn function(&mut self, formula: &Formula, call: Call) -> Outcome<Function> {
        call.function.filter(|function| function.since() <= self.settings.version).ok_or_else(|| {
            let rule = for_name(formula.str(call.name), Rule::OwnFunctions, Rule::UnknownFunction);
            Fault::new(Code::UnknownFunction, rule).naming(call.name)
        })
    }

    #[inline]
    pub(super) fn test_binding(&mut self, site: Site, function: Function, call: Call, nesting: Nesting) -> Outcome<()> {
        let signature = function.signature();
        let unbound = |rule| Err(Fault::new(Code::UnknownFunction, rule).naming(call.name));
        if let Gives::Aggregate(source, _) = signature.gives
            && nesting != Nesting::Outside
        {
            if !source.nests() {
                return unbound(Rule::NoNesting);
            } else if nesting == Nesting::Counting {
                return unbound(Rule::InsideCount);
            }
            self.apply(Rule::NestedCount);
        }
        let needs = match site.rule(function, call) {
            Rule::RulesPicks => Needs::Character,
            Rule::ContentPicks => Needs::Activations,
            _ => signature.needs,
        };
        let context = site.context;
        match needs {
            Needs::Nothing => return Ok(()),
            Needs::Pack => {
                return if context.scope().is_none() && self.reading(Rule::FieldId) == 1 {
                    unbound(Rule::FieldId)
                } else {
                    Ok(())
                };
            }
            _ => {}
        }
        match (nesting == Nesting::Filter).then(|| self.reading(Rule::FilterCalls)) {
            Some(0) => return unbound(Rule::FilterCalls),
            Some(1) => return Err(Fault::mismatch(Rule::FilterCalls)),
            _ => {}
        }
        self.apply_if(Rule::Activation, || context.activation);
        match (needs, &context.character) {
            (Needs::Owner, _) if !self.has_owner(site, function) => unbound(Rule::NeedsOwner),
            (Needs::Owner, _) => Ok(()),
            (_, None) => unbound(Rule::NeedsCharacter),
            (Needs::Choices, Some(character)) if character.choices.is_none() => unbound(Rule::HasChoice),
            (Needs::Activations, _) if context.activation => unbound(Rule::Activation),
            _ => Ok(()),
        }
    }

    fn has_owner(&mut self, site: Site, function: Function) -> bool {
        let (picks, granted) = (site.context.picks.is_some(), site.context.granted.is_some());
        let given = if function == Function::PicksOf { picks } else { granted };
        given || ((picks || granted) && [site.checking, true, false][usize::from(self.reading(Rule::HalfOwner))])
    }

    #[inline]
    pub(super) fn test_arity(&mut self, site: Site, function: Function, call: Call) -> Outcome<()> {
        if matches!(function, Function::FieldOf | Function::FieldId) {
            return self.test_pattern(site, call);
        }
        let fits = function.signature().arity.contains(&call.args.len.into());
        if fits { Ok(()) } else { Err(Fault::new(Code::WrongArity, Rule::Arity).naming(call.name)) }
    }

    fn test_pattern(&mut self, site: Site, call: Call) -> Outcome<()> {
        let formula = site.formula;
        self.apply(Rule::PatternMissing);
        let pattern = match formula.each(call.args).next() {
            Some(id) => formula.str(formula.literal(id).ok_or(Fault::mismatch(Rule::FieldOf))?),
            None => "",
        };
        let families = self.placeholders(pattern)?;
        if families.is_empty() {
            let code = if self.reading(Rule::NoPlaceholder) == 0 { Code::TypeMismatch } else { Code::WrongArity };
            return Err(Fault::new(code, if call.args.len == 0 { Rule::PatternMissing } else { Rule::FieldOf }));
        }
        let repeated = families.iter().enumerate().any(|(position, family)| families[..position].contains(family));
        self.guard(Rule::FieldOf, Code::TypeMismatch, !repeated)?;
        self.guard(Rule::FieldOf, Code::WrongArity, usize::from(call.args.len) == families.len() + 1)
    }

    fn placeholders<'p>(&mut self, pattern: &'p str) -> Outcome<SmallVec<[&'p str; 4]>> {
        let braced = pattern.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let plain = |name: &&str| {
            name.starts_with(|c: char| c.is_ascii_lowercase()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let braces = pattern.matches(['{', '}']).count();
        let word =
            |name: &&str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        Ok(match self.reading_if(Rule::Placeholder, || braced.clone().filter(plain).count() * 2 != braces) {
            0 => braced.filter(plain).collect(),
            1 => braced.filter(word).collect(),
            2 => braced.filter(|name| !name.is_empty()).collect(),
            _ => return Err(Fault::mismatch(Rule::Placeholder)),
        })
    }

    /// Whether a formula may read the field that a name was found to be, or else why the name is unknown.
    #[cold]
    pub(super) fn test_in_pack(&mut self, site: Site, name: Name, slot: Slot) -> Outcome<()> {
        let (Some((names, pack)), Slot::Field(_) | Slot::Unknown) = (site.context.scope(), slot) else { return Ok(()) };
        let found = self.see(names, pack, Named::Field, site.formula.str(name.path));
        let field = &site.context.fields[found.ok_or_else(|| unknown_name(site.formula, name))?.position.0];
        self.test_input(field, site.context).map_err(|fault| fault.naming(name.path))
    }

    pub(super) fn test_input(&mut self, field: &Field, context: &Context) -> Outcome<()> {
        if context.activation {
            self.guard(Rule::ActivationInputs, Code::TypeMismatch, !field.is_derived)
        } else {
            Ok(())
        }
    }

    /// The value of an ID literal.
    pub(super) fn id_value(&mut self, site: Site, id: Span) -> Outcome<Text> {
        let Some((names, pack)) = site.context.scope() else {
            self.apply(Rule::IdValue);
            return Ok(site.formula.str(id).into());
        };
        self.resolve_id(names, pack, site.formula.str(id))
            .ok_or(Fault::new(Code::UnknownName, Rule::IdResolved).naming(id))
    }

    /// Whether a field function's condition may read a name.
    pub(super) fn test_filter_name(&mut self, site: Site, id: NodeId, name: Name) -> Outcome<()> {
        let formula = site.formula;
        let allowed = if formula.str(name.head()) == "f" {
            match formula.keys(name).next().map(|key| formula.str(key)) {
                None | Some("value") => false,
                Some("id" | "type" | "tags") => true,
                Some(_) => site.checking || self.reading(Rule::FilterUnknown) != 2,
            }
        } else if formula.slot(id, name, site.context) == Slot::Unknown && self.reading(Rule::FilterUnknown) == 1 {
            return Err(unknown_name(formula, name));
        } else {
            false
        };
        self.guard(Rule::StaticFilter, Code::TypeMismatch, allowed).map_err(|fault| fault.within(formula.node(id).span))
    }
}

#[cold]
pub(super) fn unknown_name(formula: &Formula, name: Name) -> Fault {
    let rule = for_name(formula.str(name.head()), Rule::OwnNames, Rule::UnknownName);
    Fault::new(Code::UnknownName, rule).naming(name.path)
}

#[cold]
pub(super) fn no_such_key(formula: &Formula, key: Span, special: Rule, ordinary: Rule) -> Fault {
    Fault::new(Code::NoSuchKey, for_name(formula.str(key), special, ordinary)).naming(key)
}
