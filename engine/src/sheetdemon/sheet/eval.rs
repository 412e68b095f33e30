//! Evaluates sx: operators and names. What has no meaning gives null, under an open rule.

use super::effects::param_value;
use super::value::{Element, Val};
use super::world::{Holder, Place, Scope, Step, World};
use crate::sheetdemon::Rule;
use crate::sheetdemon::json::Json;
use crate::sheetdemon::sx::{self, Expr, Form, Operator};
use serde_json::Value;
use std::cmp::Ordering;

impl<'p> World<'_, '_, 'p> {
    /// The value of a formula, or of a literal that stands in its place.
    pub(super) fn formula(&mut self, formula: &'p Value, scope: &Scope<'p>) -> Step<Val<'p>> {
        formula.as_str().map_or(Ok(Val::of(formula)), |text| self.evaluate_text(text, scope))
    }

    pub(super) fn evaluate_text(&mut self, text: &'p str, scope: &Scope<'p>) -> Step<Val<'p>> {
        self.spend(text.len())?;
        match sx::parse(text) {
            Ok(expr) => self.eval(&expr, scope),
            Err(_) => Ok(self.null(Rule::UnknownForm)),
        }
    }

    pub fn holds(&mut self, condition: &'p Value, scope: &Scope<'p>) -> Step<bool> {
        self.formula(condition, scope).map(|value| self.truth(&value))
    }

    pub(super) fn truth(&mut self, value: &Val) -> bool {
        self.engine.apply_if(Rule::LooseType, || !matches!(value, Val::Bool(_)));
        matches!(value, Val::Bool(true))
    }

    /// Whether a test holds, or `None` if it is not settled. Following a guess could seem to lead into a loop.
    pub(super) fn decide(&mut self, test: &Expr<'p>, scope: &Scope<'p>) -> Step<Option<bool>> {
        let before = self.awaited.len();
        let value = self.eval(test, scope)?;
        Ok((self.awaited.len() == before).then(|| self.truth(&value)))
    }

    pub(super) fn null(&mut self, rule: Rule) -> Val<'p> {
        self.engine.apply(rule);
        Val::Null
    }

    /// The result of arithmetic. Any kind of number would give the same if it is small and has a short fraction.
    pub(super) fn number(&mut self, number: f64) -> Val<'p> {
        self.engine.apply_if(Rule::Precision, || number.abs() > 2e9 || (number * 16.0).fract() != 0.0);
        if number.abs() < f64::MAX { Val::Number(number) } else { Val::Null }
    }

    pub(super) fn eval(&mut self, expr: &Expr<'p>, scope: &Scope<'p>) -> Step<Val<'p>> {
        self.spend(1)?;
        Ok(match &expr.form {
            Form::Null => self.null(Rule::LooseType),
            Form::Bool(value) => Val::Bool(*value),
            Form::Number(number) => Val::Number(*number),
            Form::Text(text) => Val::Text(text),
            Form::Dice(count, sides) => {
                self.engine.apply(Rule::Dice);
                Val::dice(*count, *sides)
            }
            Form::OddDice => self.null(Rule::UnknownForm),
            Form::Name(head, member) => self.name(head, *member, scope)?,
            Form::Call(function, arguments) => self.call(function, arguments, scope)?,
            Form::Negate(operand) => {
                let operand = self.eval(operand, scope)?;
                self.binary(Operator::Subtract, &Val::Number(0.0), &operand)?
            }
            Form::Not(operand) => {
                self.engine.apply(Rule::Logic);
                self.decide(operand, scope)?.map_or(Val::Null, |holds| Val::Bool(!holds))
            }
            Form::Chain(first, links) => {
                let before = self.awaited.len();
                let mut value = self.eval(first, scope)?;
                for (operator, right) in links {
                    value = if matches!(operator, Operator::And | Operator::Or) {
                        self.engine.apply(Rule::Logic);
                        let is_decided =
                            self.awaited.len() > before || self.truth(&value) == (*operator == Operator::Or);
                        let last = if is_decided { value } else { self.eval(right, scope)? };
                        Val::Bool(self.truth(&last))
                    } else {
                        let right = self.eval(right, scope)?;
                        self.binary(*operator, &value, &right)?
                    };
                }
                value
            }
        })
    }

    pub(super) fn binary(&mut self, operator: Operator, left: &Val<'p>, right: &Val<'p>) -> Step<Val<'p>> {
        use Operator::*;
        if let Add | Subtract | Multiply | Divide | Remainder = operator {
            self.engine.apply(if matches!(operator, Divide | Remainder) { Rule::Division } else { Rule::Arithmetic });
            return Ok(match (operator, left.number().zip(right.number())) {
                (Add, Some((a, b))) => self.number(a + b),
                (Subtract, Some((a, b))) => self.number(a - b),
                (Multiply, Some((a, b))) => self.number(a * b),
                (Divide, Some((a, b))) => self.number(a / b),
                (_, Some((a, b))) => self.number(a % b),
                (Add | Subtract, None) => {
                    self.spend(8)?;
                    left.plus_dice(if operator == Add { 1.0 } else { -1.0 }, right)
                        .unwrap_or_else(|| self.null(Rule::LooseType))
                }
                _ => self.null(Rule::LooseType),
            });
        }
        self.engine.apply(Rule::Comparison);
        let order = self.order(left, right)?;
        let is_equality = matches!(operator, Equal | Unequal);
        self.engine.apply_if(Rule::LooseType, || order.is_none() || !is_equality && left.number().is_none());
        Ok(match (operator, order) {
            (Equal | Unequal, _) => Val::Bool((order == Some(Ordering::Equal)) == (operator == Equal)),
            (_, None) => Val::Null,
            (Less, Some(order)) => Val::Bool(order.is_lt()),
            (AtMost, Some(order)) => Val::Bool(order.is_le()),
            (Greater, Some(order)) => Val::Bool(order.is_gt()),
            (_, Some(order)) => Val::Bool(order.is_ge()),
        })
    }

    /// How two values of one type compare.
    pub(super) fn order(&mut self, left: &Val, right: &Val) -> Step<Option<Ordering>> {
        Ok(match (left, right) {
            (Val::Number(a), Val::Number(b)) => a.partial_cmp(b),
            (Val::Text(a), Val::Text(b)) => self.spend(a.len().min(b.len()) / 16).map(|()| Some(a.cmp(b)))?,
            (Val::Bool(a), Val::Bool(b)) => Some(a.cmp(b)),
            (Val::Null, Val::Null) => Some(Ordering::Equal),
            _ => None,
        })
    }

    fn name(&mut self, head: &'p str, member: Option<&'p str>, scope: &Scope<'p>) -> Step<Val<'p>> {
        self.spend(member.map_or(0, str::len))?;
        if let Some(member) = member {
            let (id, accessor) = crate::sheetdemon::sx::first_step(member);
            if let Some(value) = self.scoped(head, id, accessor, scope)? {
                self.engine.apply(Rule::Scope);
                return Ok(value);
            }
        }
        if let Some(value) = self.part_of(Element::Member(scope.who), head, member)? {
            self.engine.apply(Rule::Name);
            return Ok(value);
        }
        self.engine.apply(Rule::LooseName);
        for element in [scope.each, scope.row].into_iter().flatten() {
            if let Some(value) = self.part_of(element, head, member)? {
                return Ok(value);
            }
        }
        let property = self.scoped("item", head, member, scope)?;
        Ok(sx::lone_die(head).map(|sides| Val::dice(1.0, sides)).or(property).unwrap_or_default())
    }

    /// `head.id`, if `head` is a scope that exists here and has such a name.
    fn scoped(&mut self, head: &str, id: &str, accessor: Option<&str>, scope: &Scope<'p>) -> Step<Option<Val<'p>>> {
        let element = match (head, scope.item, scope.effect) {
            ("item", Some(item), _) => {
                let properties = self.item_kind(item).1.at("properties");
                return match self.find(properties, id) {
                    Some(property) => self.accessed(scope.who, property, Holder::Item(Place(item)), accessor).map(Some),
                    None => {
                        self.engine.apply(Rule::LooseName);
                        Ok(Some(Val::of(item.at(id))))
                    }
                };
            }
            ("param", _, Some((effect, instance, _))) => {
                self.engine.apply(Rule::Param);
                let Some(param) = self.find(effect.at("params"), id) else { return Ok(None) };
                // Dice are read outside the effect, where they cannot name the parameter again.
                return Ok(Some(match (param.word("type"), Val::of(param_value(param, instance))) {
                    ("dice", Val::Text(text)) => self.evaluate_text(text, &Scope::of(scope.who))?,
                    (_, value) => value,
                }));
            }
            ("effect", _, Some((_, instance, live))) if id == "stacks" => {
                let own = instance.at("stacks").as_f64().unwrap_or(1.0);
                let reading = self.engine.reading_if(Rule::Stacks, || own != live as f64);
                return Ok(Some(Val::Number(if reading == 0 { own } else { live as f64 })));
            }
            ("result", ..) if id == "total" => return Ok(scope.total.map(Val::Number)),
            ("roster", ..) if scope.who > 0 => {
                self.engine.apply(Rule::RosterScope);
                Some(Element::Member(0))
            }
            ("row", ..) => scope.row.or(scope.each),
            ("it", ..) => scope.each,
            _ => None,
        };
        element.map_or(Ok(None), |element| self.part_of(element, id, accessor))
    }

    /// A field of a character, or a cell of a row.
    fn part_of(&mut self, element: Element<'p>, id: &str, accessor: Option<&str>) -> Step<Option<Val<'p>>> {
        let (who, field, holder) = match element {
            Element::Member(who) => (who, self.field(who, id), Holder::Sheet),
            Element::Row { who, table, row } => {
                (who, self.find(table.at("columns"), id), Holder::Row(Place(table), Place(row)))
            }
        };
        field.map(|field| self.accessed(who, field, holder, accessor)).transpose()
    }

    fn accessed(&mut self, who: usize, field: &'p Value, holder: Holder<'p>, accessor: Option<&str>) -> Step<Val<'p>> {
        match accessor {
            None => self.read(who, field, holder),
            Some("max") if holder == Holder::Sheet && field.word("type") == "resource" => {
                self.read(who, field, Holder::Maximum)
            }
            Some(accessor @ ("current" | "value" | "mod")) => {
                self.engine.apply(Rule::Accessor);
                Ok(match (accessor, self.read(who, field, holder)?) {
                    ("mod", value) => {
                        value.number().map_or(Val::Null, |score| Val::Number((score / 2.0).floor() - 5.0))
                    }
                    (_, value) => value,
                })
            }
            Some(_) => Ok(self.null(Rule::UnknownForm)),
        }
    }
}
