//! A value as the evaluator holds it: cheap to copy, and already converted.

use crate::betonquest::convert::{INTEGER_END, Views, is_negative_zero};
use crate::betonquest::{Engine, Observer, Output, Rule, Value};

#[derive(Clone, Copy, Debug)]
pub(super) struct Operand<'a> {
    pub views: Views,
    form: Form<'a>,
}

/// What an operand's views do not tell.
#[derive(Clone, Copy, Debug)]
enum Form<'a> {
    Boolean,
    Integer(i64),
    Double,
    /// A literal or an argument. No operation makes a string, so they can all be borrowed.
    Given(&'a Value),
}

impl<'a> Operand<'a> {
    #[inline]
    pub fn new(value: &'a Value, views: Views) -> Self {
        Self { views, form: Form::Given(value) }
    }

    #[inline]
    pub fn boolean(boolean: bool) -> Self {
        Self { views: Views::of_boolean(boolean), form: Form::Boolean }
    }

    #[inline]
    pub fn integer(integer: i64) -> Self {
        Self { views: Views::of_number(integer as f64), form: Form::Integer(integer) }
    }

    #[inline]
    pub fn double(double: f64) -> Self {
        Self { views: Views::of_number(double), form: Form::Double }
    }

    /// The integer that it is as a number, unless that is a double.
    pub fn as_integer(&self) -> Option<i64> {
        match self.form {
            Form::Boolean | Form::Given(Value::Boolean(_)) => Some(self.views.boolean.into()),
            Form::Integer(integer) | Form::Given(&Value::Integer(integer)) => Some(integer),
            Form::Double | Form::Given(_) => None,
        }
    }

    /// The operand converted to a number.
    pub fn numeric(&self) -> Operand<'static> {
        self.as_integer().map_or(Operand::double(self.views.number), Operand::integer)
    }

    pub fn is_boolean(&self) -> bool {
        matches!(self.form, Form::Boolean | Form::Given(Value::Boolean(_)))
    }

    pub fn is_string(&self) -> bool {
        matches!(self.form, Form::Given(Value::Text(_)))
    }

    #[inline]
    pub fn value(&self) -> Value {
        match self.form {
            Form::Boolean => Value::Boolean(self.views.boolean),
            Form::Integer(integer) => Value::Integer(integer),
            Form::Double => Value::Double(self.views.number),
            Form::Given(value) => value.clone(),
        }
    }
}

impl<O: Observer> Engine<'_, O> {
    #[inline]
    pub(super) fn number(&mut self, operand: &Operand) -> f64 {
        self.apply(operand.views.number_rule);
        operand.views.number
    }

    #[inline]
    pub(super) fn truth(&mut self, operand: &Operand) -> bool {
        self.apply(operand.views.boolean_rule);
        operand.views.boolean
    }

    /// A whole number as an integer. One that does not fit stays a double, under the rule `huge`.
    pub(super) fn whole(&mut self, whole: f64, huge: Rule) -> Operand<'static> {
        if whole.abs() > INTEGER_END {
            self.apply(huge);
            Operand::double(whole)
        } else if self.reading_if(Rule::IntegerZero, || is_negative_zero(whole)) == 1 {
            Operand::double(whole)
        } else {
            Operand::integer(whole as i64)
        }
    }

    /// A result is given in all three forms, so it meets the rules of all three conversions.
    #[inline]
    pub(super) fn output(&mut self, result: &Operand) -> Output {
        if !result.is_string() {
            self.apply(if result.is_boolean() { Rule::BooleanToString } else { Rule::NumberText });
        }
        Output { value: result.value(), number: self.number(result), boolean: self.truth(result) }
    }
}
