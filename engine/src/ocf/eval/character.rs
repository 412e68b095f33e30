//! The functions that read the character or the owner, aggregates aside.

use super::calls::Values;
use super::{Evaluator, Scope};
use crate::ocf::binding::no_such_key;
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::functions::Param;
use crate::ocf::rules::for_name;
use crate::ocf::syntax::{Call, Span};
use crate::ocf::types::Kinds;
use crate::ocf::{Character, Code, Function, HOST_NAMES, Observer, Rule, Value};
use crate::{Data, List, Map, Text};

impl<O: Observer> Evaluator<'_, '_, O> {
    /// The call is bound, and has the right number of arguments.
    #[inline(never)]
    pub fn character_call(&mut self, function: Function, call: Call, scope: &Scope) -> Outcome<Value> {
        if matches!(function, Function::PicksOf | Function::GrantedPicksOf) {
            return self.picks(self.site.rule(function, call), call);
        }
        let character =
            self.site.context.character.as_ref().ok_or(Fault::new(Code::UnknownFunction, Rule::NeedsCharacter))?;
        if function == Function::ItemField {
            return self.item_field(character, call, scope);
        }
        let mut args = Values::new();
        self.arguments(function, call, scope, &mut args)?;
        let text = |position: usize| if let Value::String(text) = &args[position] { text.as_str() } else { "" };
        let of_type = character.copies.iter().filter(|copy| copy.get("type").and_then(Data::as_str) == Some(text(0)));
        match function {
            Function::HasChoice => {
                let id = self.qualified(text(0));
                Ok(Value::Bool(character.choices.iter().flatten().any(|choice| *choice == id)))
            }
            Function::CountEquipped => {
                Ok(Value::Int(of_type.filter(|copy| copy.get("equipped") == Some(&Data::Bool(true))).count() as i64))
            }
            Function::CountState => self.count_state(states(character.copies.iter(), text(0))),
            Function::SumState => self.sum_state(states(of_type, text(1))),
            _ => {
                let missing = Fault::new(Code::NoSuchKey, for_name(text(0), Rule::OwnContent, Rule::ItemTags));
                let content = character.content.get(&self.qualified(text(0))).ok_or(missing)?;
                Ok(Value::List(content.tags.iter().cloned().map(Value::String).collect()))
            }
        }
    }

    fn count_state<'d>(&mut self, states: impl Iterator<Item = &'d Data>) -> Outcome<Value> {
        let mut count = 0;
        for state in states {
            match state {
                Data::Bool(set) => count += i64::from(*set),
                _ if self.engine.reading(Rule::StateNotBool) == 1 => return Err(Fault::mismatch(Rule::CountState)),
                _ => {}
            }
        }
        Ok(Value::Int(count))
    }

    fn sum_state<'d>(&mut self, states: impl Iterator<Item = &'d Data>) -> Outcome<Value> {
        let mut sum = super::aggregates::Sum::default();
        for state in states {
            let value = self.engine.read(state);
            self.engine.apply_if(Rule::StateNotInt, || !matches!(value, Ok(Value::Int(_))));
            sum.add(self.engine, &value?)?;
        }
        sum.total(self.engine)
    }

    fn picks(&mut self, rule: Rule, call: Call) -> Outcome<Value> {
        self.literals(call, rule)?;
        self.engine.apply(rule);
        let (formula, context) = (self.site.formula, self.site.context);
        let literals = formula.each(call.args).filter_map(|arg| formula.literal(arg));
        self.engine.apply_if(Rule::OwnChoices, || literals.clone().any(|text| HOST_NAMES.contains(&formula.str(text))));
        let (first, last) = (literals.clone().next().unwrap_or(Span::EMPTY), literals.last().unwrap_or(Span::EMPTY));
        let content = if matches!(rule, Rule::ContentPicks | Rule::GrantedPicks) {
            self.qualified(formula.str(first))
        } else {
            Text::new()
        };
        let character = context.character.as_ref();
        let choices: Option<&Map<List<Data>>> = match rule {
            Rule::OwnerPicks => context.picks.as_ref(),
            Rule::RulesPicks => character.map(|character| &character.rules_picks),
            Rule::ContentPicks => character.and_then(|character| character.content_picks.get(&content)),
            _ => context.granted.as_ref().and_then(|granted| granted.get(&content)),
        };
        match choices.and_then(|choices| choices.get(formula.str(last))) {
            Some(picks) => self.engine.read_list(picks),
            None if rule == Rule::OwnerPicks => Err(no_such_key(formula, last, Rule::OwnChoices, rule)),
            None => Ok(Value::List(List::new())),
        }
    }

    fn item_field(&mut self, character: &Character, call: Call, scope: &Scope) -> Outcome<Value> {
        let formula = self.site.formula;
        let mut args = formula.each(call.args);
        let [id, name] = [args.next(), args.next()].map(Option::unwrap_or_default);
        let id = self.operand(id, scope, Kinds::STRING, Rule::ItemField)?;
        self.site.test_form(name, Param::Literal, Rule::ItemField)?;
        let (Value::String(id), Some(name)) = (id, formula.literal(name)) else {
            return Err(Fault::mismatch(Rule::ItemField));
        };
        self.engine
            .apply_if(Rule::OwnContent, || [&id, formula.str(name)].iter().any(|text| HOST_NAMES.contains(text)));
        match (
            character.content.get(&self.qualified(&id)).and_then(|content| content.fields.get(formula.str(name))),
            args.next(),
        ) {
            (Some(data), default) => {
                if let Some(default) = default.filter(|_| self.engine.reading(Rule::UnusedDefault) == 1) {
                    self.node(default, scope)?;
                }
                self.engine.read(data)
            }
            (None, Some(default)) => self.node(default, scope),
            (None, None) => Err(no_such_key(formula, name, Rule::OwnContent, Rule::ItemField)),
        }
    }
}

/// The value of one state key, in each copy that has it.
fn states<'d>(copies: impl Iterator<Item = &'d Map>, key: &str) -> impl Iterator<Item = &'d Data> {
    copies.filter_map(move |copy| copy.get("state")?.get(key))
}
