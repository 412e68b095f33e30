//! The functions of sx.

use super::value::{Element, Val};
use super::world::{Holder, Scope, Step, World};
use crate::sheetdemon::Rule;
use crate::sheetdemon::json::Json;
use crate::sheetdemon::sx::{self, Expr, Form, Operator};
use serde_json::Value;
use std::cmp::Ordering;

impl<'p> World<'_, '_, 'p> {
    pub(super) fn call(&mut self, function: &'p str, arguments: &[Expr<'p>], scope: &Scope<'p>) -> Step<Val<'p>> {
        match (function, arguments) {
            (id, [key]) if !sx::is_known(id, 1) => self.look_up(id, key, scope),
            _ if !sx::is_known(function, arguments.len()) => Ok(self.null(Rule::UnknownForm)),
            ("if" | sx::CONDITIONAL, [test, then, otherwise]) => {
                self.engine.apply(if function == "if" { Rule::If } else { Rule::Logic });
                let Some(holds) = self.decide(test, scope)? else { return Ok(Val::Null) };
                self.eval(if holds { then } else { otherwise }, scope)
            }
            ("lookup", [id, key]) => {
                let id = self.id(id, scope)?;
                self.look_up(id, key, scope)
            }
            ("optiondata", [field, key]) => {
                let (field, key) = (self.id(field, scope)?, self.id(key, scope)?);
                self.option_data(field, key, scope.who)
            }
            ("members", role) => {
                let role = role.first().map(|role| self.id(role, scope)).transpose()?;
                self.engine.apply(if scope.who == 0 { Rule::Members } else { Rule::LooseName });
                self.spend(self.characters.len() * (1 + role.map_or(0, str::len) / 16))?;
                let has_role =
                    |&who: &usize| role.is_none_or(|role| self.characters[who].state.word("member_role") == role);
                Ok(Val::Many((1..self.characters.len()).filter(has_role).map(Element::Member).collect()))
            }
            ("sum" | "count" | "any" | "all", [collection, body @ ..]) => {
                self.aggregate(function, collection, body.first(), scope)
            }
            _ => self.numeric(function, arguments, scope),
        }
    }

    /// An argument that names something, in quotes or not.
    fn id(&mut self, argument: &Expr<'p>, scope: &Scope<'p>) -> Step<&'p str> {
        self.engine.apply_if(Rule::LooseName, || !matches!(argument.form, Form::Text(_)));
        Ok(match argument.form {
            Form::Name(name, None) => name,
            _ => match self.eval(argument, scope)? {
                Val::Text(text) => text,
                _ => "",
            },
        })
    }

    fn option_data(&mut self, id: &str, key: &str, who: usize) -> Step<Val<'p>> {
        self.engine.apply(Rule::OptionData);
        self.spend(key.len())?;
        let Some(field) = self.field(who, id) else { return Ok(self.null(Rule::LooseName)) };
        let Val::Text(selected) = self.read(who, field, Holder::Sheet)? else { return Ok(self.null(Rule::OptionKey)) };
        let datum = self.find(field.at("options"), selected).and_then(|option| option.at("data").get(key));
        Ok(datum.map_or_else(|| self.null(Rule::OptionKey), Val::of))
    }

    /// The spelling of the call is inferred, but an engine that reads it has to give this value.
    fn look_up(&mut self, id: &str, key: &Expr<'p>, scope: &Scope<'p>) -> Step<Val<'p>> {
        let lookup = self.definition("lookups", id);
        if lookup.is_null() {
            return Ok(self.null(Rule::UnknownForm));
        }
        self.engine.apply(Rule::LookupCall);
        let key = self.eval(key, scope)?;
        self.entry(lookup, &key)
    }

    pub(super) fn entry(&mut self, lookup: &'p Value, key: &Val) -> Step<Val<'p>> {
        let is_band = lookup.word("mode") == "band";
        self.engine.apply(if is_band { Rule::Band } else { Rule::Exact });
        self.engine.apply_if(Rule::LooseType, || matches!(key, Val::Null) || !lookup.has("mode"));
        self.spend(lookup.list("entries").len())?;
        let mut best: Option<(Val, &Value)> = None;
        for entry in lookup.list("entries") {
            let (candidate, value) = (Val::of(&entry[0]), &entry[1]);
            if !self.order(&candidate, key)?.is_some_and(|order| order.is_eq() || is_band && order.is_lt()) {
                continue;
            }
            let against_best = best.as_ref().map_or(Ok(None), |best| self.order(&candidate, &best.0))?;
            self.engine.apply_if(Rule::RepeatedKey, || against_best == Some(Ordering::Equal));
            if against_best != Some(Ordering::Less) {
                best = Some((candidate, value));
            }
        }
        self.engine.apply_if(if lookup.has("default") { Rule::MissDefault } else { Rule::MissNull }, || best.is_none());
        Ok(match (lookup.word("valueType"), Val::of(best.map_or(lookup.at("default"), |best| best.1))) {
            ("dice", Val::Text(text)) => self.spend(text.len()).map(|()| constant_dice(text))?,
            (_, value) => value,
        })
    }

    fn aggregate(
        &mut self,
        function: &str,
        all: &Expr<'p>,
        body: Option<&Expr<'p>>,
        scope: &Scope<'p>,
    ) -> Step<Val<'p>> {
        self.engine.apply(match (function, body) {
            ("sum", Some(_)) => Rule::Sum,
            ("count", None) => Rule::Count,
            _ => Rule::Library,
        });
        let Val::Many(elements) = self.eval(all, scope)? else { return Ok(self.null(Rule::LooseType)) };
        self.spend(elements.len())?;
        let (mut total, mut held) = (Val::Number(0.0), 0);
        for &element in elements.iter() {
            let scope = Scope { each: Some(element), ..*scope };
            let value = body.map_or(Ok(Val::Bool(true)), |body| self.eval(body, &scope))?;
            match (function, value) {
                // A member whose sheet lacks the field adds nothing.
                ("sum", Val::Null) => self.engine.apply(Rule::LooseType),
                ("sum", value) => total = self.binary(Operator::Add, &total, &value)?,
                (_, value) => held += usize::from(self.truth(&value)),
            }
        }
        Ok(match function {
            "sum" => total,
            "count" => Val::Number(held as f64),
            "any" => Val::Bool(held > 0),
            _ => Val::Bool(held == elements.len()),
        })
    }

    fn numeric(&mut self, function: &str, arguments: &[Expr<'p>], scope: &Scope<'p>) -> Step<Val<'p>> {
        self.engine.apply(if function == "max" && arguments.len() > 1 { Rule::Max } else { Rule::Library });
        let numbers =
            arguments.iter().map(|argument| Ok(self.eval(argument, scope)?.number())).collect::<Step<Vec<_>>>()?;
        let Some(numbers) = numbers.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(self.null(Rule::LooseType));
        };
        Ok(Val::Number(match (function, &numbers[..]) {
            ("floor", [number]) => number.floor(),
            ("ceil", [number]) => number.ceil(),
            ("round", [number]) => number.round(),
            ("abs", [number]) => number.abs(),
            ("clamp", &[number, low, high]) => number.max(low).min(high),
            ("min", _) => numbers.into_iter().fold(f64::MAX, f64::min),
            _ => numbers.into_iter().fold(f64::MIN, f64::max),
        }))
    }
}

/// Dice such as `2d6 + 1`, or else null. An entry is no formula, or it could call its own lookup without end.
fn constant_dice(text: &str) -> Val<'static> {
    fn fold(expr: &Expr) -> Option<Val<'static>> {
        match &expr.form {
            Form::Number(number) => Some(Val::Number(*number)),
            Form::Dice(count, sides) => Some(Val::dice(*count, *sides)),
            Form::Name(name, None) => sx::lone_die(name).map(|sides| Val::dice(1.0, sides)),
            Form::Chain(first, links) => links.iter().try_fold(fold(first)?, |sum, (operator, term)| match operator {
                Operator::Add => sum.plus_dice(1.0, &fold(term)?),
                Operator::Subtract => sum.plus_dice(-1.0, &fold(term)?),
                _ => None,
            }),
            _ => None,
        }
    }
    sx::parse(text).ok().as_ref().and_then(fold).unwrap_or_default()
}
