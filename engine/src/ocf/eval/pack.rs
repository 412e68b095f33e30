//! What evaluating gains inside a pack: fields that are not yet computed, families and resolved IDs.

use super::aggregates::Pass;
use super::calls::Values;
use super::{Evaluator, Scope};
use crate::Text;
use crate::ocf::context::State;
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::functions::Source;
use crate::ocf::ruleset::names::Names;
use crate::ocf::syntax::{Call, Span};
use crate::ocf::{Code, Context, Engine, Field, Formula, Function, Observer, Rule, Value};

/// Why a formula has no value yet.
pub(in crate::ocf) enum Stop {
    Fails(Fault),
    /// It reads the field at this position, which is not computed.
    Waits(usize),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Stop::Fails(fault)
    }
}

impl<O: Observer> Engine<'_, O> {
    pub(in crate::ocf) fn evaluate_or_wait(&mut self, formula: &Formula, context: &Context) -> Result<Value, Stop> {
        let mut evaluator = Evaluator::new(self, formula, context);
        let value = evaluator.node(formula.root(), &Scope::OUTSIDE);
        evaluator.awaited.map_or(value.map_err(Stop::Fails), |position| Err(Stop::Waits(position)))
    }

    pub(in crate::ocf) fn require_ready(&mut self, field: &Field) -> Result<(), Stop> {
        match field.state {
            State::Ready => Ok(()),
            State::Pending(position) | State::Underway(position) => Err(Stop::Waits(position)),
            State::Failed(code) => {
                self.apply(Rule::InheritedError);
                Err(Fault::new(code, if code == Code::Circular { Rule::Circular } else { Rule::InheritedError }).into())
            }
        }
    }

    /// The positions of the fields that a field aggregate keeps. One whose condition fails keeps none.
    pub(in crate::ocf) fn kept_fields(
        &mut self,
        formula: &Formula,
        call: Call,
        all: &Context,
        scope: &Context,
    ) -> Vec<usize> {
        let Some(function) = call.function else { return Vec::new() };
        let mut evaluator = Evaluator::new(self, formula, scope);
        let arguments = evaluator.site.arguments(function, call);
        let pass =
            Pass { source: Source::Fields, rule: Rule::OverFields, arguments, items: &[], scope: &Scope::OUTSIDE };
        let kept = all.fields.iter().enumerate().filter_map(|(position, field)| {
            let scope = Scope { outer: Some(super::Element::Field(field)), ..Scope::OUTSIDE };
            evaluator.keeps(&pass, &scope).map(|kept| kept.then_some(position)).transpose()
        });
        kept.collect::<Outcome<_>>().unwrap_or_default()
    }
}

impl<O: Observer> Evaluator<'_, '_, O> {
    /// An activation condition comes before any field is computed, and reads inputs as they are saved.
    #[cold]
    pub(super) fn unready(&mut self, field: &Field) -> Outcome<()> {
        if self.site.context.activation {
            return self.engine.guard(Rule::ActivationInputs, Code::UnknownName, !field.is_derived);
        }
        self.engine.require_ready(field).map_err(|stop| match stop {
            Stop::Fails(fault) => fault,
            Stop::Waits(position) => {
                self.awaited.get_or_insert(position);
                Fault::new(Code::Circular, Rule::Circular)
            }
        })
    }

    pub(super) fn family_call(
        &mut self,
        function: Function,
        call: Call,
        literal: Span,
        pack: (&Names, usize),
        scope: &Scope,
    ) -> Outcome<Value> {
        let (formula, context) = (self.site.formula, self.site.context);
        if function == Function::KeysOf {
            return self.engine.family_keys(pack, formula, literal);
        }
        let mut args = Values::new();
        self.arguments(function, call, scope, &mut args)?;
        let field = &context.fields[self.engine.family_field(pack, formula, literal, &args[1..])?];
        if function == Function::FieldId {
            self.engine.apply(Rule::FamilyFieldId);
            return Ok(Value::String(field.id.clone()));
        }
        self.engine.apply(Rule::FamilyField);
        self.engine.test_input(field, context)?;
        self.field_value(field)
    }

    /// An argument that names content, as the ruleset has it.
    pub(super) fn qualified(&mut self, id: &str) -> Text {
        let resolved = self.site.context.scope().and_then(|(names, pack)| self.engine.resolve_id(names, pack, id));
        self.engine.apply_if(Rule::IdArgument, || resolved.is_some());
        resolved.unwrap_or_else(|| id.into())
    }
}
