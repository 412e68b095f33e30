//! Finds what is wrong with definitions, and what the Java engine would misread, without calling them.

use super::convert::{INTEGER_END, Views};
use super::syntax::Kind;
use super::{Definitions, Error, Expression, Function, Operator, Rule, Settings, Shape, Subroutine, Value};
use crate::Text;
use std::ops::Range;

/// A problem in a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lint {
    /// What sort of problem it is.
    pub kind: LintKind,
    /// The rule that it concerns.
    pub rule: Rule,
    /// The ID of the function.
    pub function: Text,
    /// The bytes of that function's text.
    pub range: Range<usize>,
    /// What is wrong, in words.
    pub message: String,
}

/// The sorts of [`Lint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LintKind {
    /// The definition does not parse, or is past a limit.
    Syntax,
    /// A variable, subroutine or function does not exist.
    UnknownName,
    /// A call has too few or too many arguments.
    ArgumentCount,
    /// It is valid, but for some arguments the Java engine does not do what it seems to say.
    Misread,
    /// It would be misread only if its result were used in a way that the definition does not show.
    Risk,
}

impl Definitions {
    /// The problems in all definitions, by ID and then by place. Calls into other packages are not checked.
    ///
    /// ```
    /// use crossroll_engine::betonquest::Definitions;
    ///
    /// let lints = Definitions::parse([("price", "f(cost) = round(cost, 2)")]).lint();
    /// assert_eq!(lints[0].range, 22..23);
    /// assert_eq!(lints[0].message, "`round` takes 1 argument; the rest are ignored");
    /// ```
    pub fn lint(&self) -> Vec<Lint> {
        let mut lints = Vec::new();
        for entry in &self.entries {
            let mut linter = Linter { definitions: self, id: &entry.id, lints: Vec::new() };
            match &entry.function {
                Ok(function) => linter.function(function),
                Err(error) => linter.syntax(error),
            }
            linter.lints.sort_by_key(|lint| lint.range.start);
            lints.append(&mut linter.lints);
        }
        lints
    }
}

/// What an expression's value is converted to.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Number,
    Boolean,
    /// A script reads it as a boolean, but another function may not.
    Result,
    /// It is another function's argument.
    Unknown,
}

struct Linter<'d> {
    definitions: &'d Definitions,
    id: &'d Text,
    lints: Vec<Lint>,
}

impl Linter<'_> {
    fn report(&mut self, kind: LintKind, rule: Rule, range: Range<usize>, message: impl Into<String>) {
        self.lints.push(Lint { kind, rule, function: self.id.clone(), range, message: message.into() });
    }

    fn misread(&mut self, rule: Rule, range: Range<usize>, message: impl Into<String>) {
        self.report(LintKind::Misread, rule, range, message);
    }

    fn syntax(&mut self, error: &Error) {
        let consequence = match error.rule {
            Rule::TrailingText => "; BetonQuest silently ignores everything from here on",
            Rule::TextBeforeEquals => "; BetonQuest silently ignores everything from here to the next `=`",
            _ => "",
        };
        self.report(LintKind::Syntax, error.rule, error.range.clone(), format!("{error}{consequence}"));
    }

    fn function(&mut self, function: &Function) {
        let mut uses = vec![Use::Result; function.nodes.len()];
        // Backwards, each expression comes before its operands.
        for expression in function.expressions().rev() {
            let used = uses[expression.at];
            for (position, operand) in expression.operands().enumerate() {
                uses[operand.at] = match expression.shape() {
                    Shape::Conditional if position > 0 => used,
                    Shape::Conditional | Shape::Not | Shape::Binary(Operator::And | Operator::Or) => Use::Boolean,
                    Shape::Call(_) => Use::Unknown,
                    _ => Use::Number,
                };
            }
            self.expression(expression, used);
        }
        self.parameters(function, &uses);
    }

    fn parameters(&mut self, function: &Function, uses: &[Use]) {
        for (position, parameter) in function.parameters().enumerate() {
            let (name, range) = (parameter.name, || parameter.range.clone());
            if matches!(name, "true" | "false") {
                self.misread(
                    Rule::KeywordName,
                    range(),
                    format!("`{name}` always means the boolean, not this parameter"),
                );
            } else if function.parameters().skip(position + 1).any(|later| later.name == name) {
                self.misread(Rule::RepeatedParameter, range(), format!("a later parameter `{name}` hides this one"));
            }
            let Some(default) = parameter.default else { continue };
            if position < function.required() {
                self.misread(Rule::LeadingDefault, range(), "a default is of no use before a parameter that has none");
            }
            let is_used = |wanted: Use| {
                let is_this =
                    |kind| matches!(kind, Kind::Variable { slot: Some(slot) } if usize::from(slot) == position);
                function.nodes.iter().zip(uses).any(|(node, &used)| used == wanted && is_this(node.kind))
            };
            if matches!(default, Value::Boolean(_)) && (is_used(Use::Number) || is_used(Use::Unknown)) {
                self.misread(
                    Rule::BooleanDefault,
                    range(),
                    "as a number, BetonQuest reads this default as NaN; write 1 or 0",
                );
            }
            // A default such as "" may only be there to be replaced, so its use as a number is no mistake.
            self.literal(default, range(), Use::Unknown);
        }
    }

    fn expression(&mut self, expression: Expression, used: Use) {
        let token = expression.token_range();
        match expression.shape() {
            Shape::Literal(value) => self.literal(value, token, used),
            Shape::Variable(name) if matches!(expression.node().kind, Kind::Variable { slot: None }) => {
                self.report(LintKind::UnknownName, Rule::UnknownVariable, token, format!("`{name}` is no parameter"));
            }
            Shape::Negate if matches!(used, Use::Boolean | Use::Result) && may_lack_sign(expression) => {
                let message = "as a boolean, BetonQuest reads the negation of 0 or NaN as true; subtract from 0";
                let kind = if used == Use::Result { LintKind::Risk } else { LintKind::Misread };
                self.report(kind, Rule::NegatedTruth, expression.range(), message);
            }
            Shape::Subroutine(name) => self.subroutine(expression, name),
            Shape::Call(id) => self.call(expression, id),
            _ => {}
        }
    }

    fn literal(&mut self, value: &Value, range: Range<usize>, used: Use) {
        let views = Views::of(value, &Settings::DEFAULT);
        if views.number_rule == Rule::LongDigits {
            self.misread(Rule::LongDigits, range, "BetonQuest throws an exception on digits beyond 64 bits; add `.0`");
        } else if used == Use::Number && views.number.is_nan() {
            self.misread(views.number_rule, range, "this string is used as a number, and is NaN: it equals nothing");
        } else if views.boolean_rule == Rule::TrueCase {
            self.misread(
                Rule::TrueCase,
                range,
                "as a boolean, this is true to BetonQuest but false by its documentation",
            );
        } else if used == Use::Boolean && views.boolean_rule == Rule::LooseNumber {
            self.misread(Rule::LooseNumber, range, "BetonQuest reads no number in this string, so it is false");
        }
    }

    fn subroutine(&mut self, call: Expression, name: &str) {
        let Some(subroutine) = Subroutine::from_name(name) else {
            let hint = self.definitions.get(name).map(|_| format!("; call the function as `{{{name}}}`"));
            let message = format!("there is no subroutine `{name}`{}", hint.unwrap_or_default());
            return self.report(LintKind::UnknownName, Rule::UnknownFunction, call.token_range(), message);
        };
        if let Some(arity) = subroutine.arity() {
            self.argument_count(call, arity, arity);
        }
        match (subroutine, call.operands().map(constant).collect::<Vec<_>>().as_slice()) {
            (Subroutine::Clamp, [_, Some(min), Some(max), ..]) if min > max => {
                self.misread(
                    Rule::ClampReversed,
                    call.range(),
                    "the lower bound exceeds the upper, so BetonQuest fails",
                );
            }
            (Subroutine::Ceil | Subroutine::Floor | Subroutine::Round, [Some(x), ..]) if x.abs() > INTEGER_END => {
                self.misread(Rule::HugeRounding, call.range(), "BetonQuest cuts this result down to a 64-bit integer");
            }
            _ => {}
        }
    }

    fn call(&mut self, call: Expression, id: &str) {
        if id.rsplit('>').next().is_some_and(|local| local.contains('_')) {
            let message = "BetonQuest does not load a function that calls an ID with `_`; rename the callee";
            self.misread(Rule::UnderscoreInId, call.token_range(), message);
        }
        let message = match self.definitions.get(id) {
            Some(Ok(callee)) => return self.argument_count(call, callee.required(), callee.parameters().len()),
            // The callee has a lint of its own.
            Some(Err(_)) => return,
            None if id.contains('>') => return,
            None if Subroutine::from_name(id).is_some() => {
                format!("there is no function `{id}`; call the subroutine without braces")
            }
            None => format!("there is no function `{id}`"),
        };
        self.report(LintKind::UnknownName, Rule::UnknownFunction, call.token_range(), message);
    }

    fn argument_count(&mut self, call: Expression, least: usize, most: usize) {
        let arguments = |count| if count == 1 { "1 argument".to_owned() } else { format!("{count} arguments") };
        let (name, given) = (call.name(), call.operands().len());
        if given < least {
            let message = format!("`{name}` needs {}, and gets {given}", arguments(least));
            self.report(LintKind::ArgumentCount, Rule::MissingArguments, call.range(), message);
        } else if let (Some(first), Some(last)) = (call.operands().nth(most), call.operands().next_back()) {
            let message = format!("`{name}` takes {}; the rest are ignored", arguments(most));
            let range = first.outer_range().start..last.outer_range().end;
            self.report(LintKind::ArgumentCount, Rule::SurplusArguments, range, message);
        }
    }
}

fn may_lack_sign(expression: Expression) -> bool {
    constant(expression).is_none_or(|number| number == 0.0 || number.is_nan())
}

/// The number that a literal stands for, under any minus signs.
fn constant(expression: Expression) -> Option<f64> {
    match expression.shape() {
        Shape::Literal(value) => Some(Views::of(value, &Settings::DEFAULT).number),
        Shape::Negate => constant(expression.operands().next()?).map(|number| -number),
        _ => None,
    }
}
