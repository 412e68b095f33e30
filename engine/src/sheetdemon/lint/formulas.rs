//! The names and types in a formula.

use super::index::{Space, address};
use super::objects::{may_be_roster, with_columns};
use super::shapes::Yield;
use super::values::{HANDFUL, is_other_than};
use super::{Linter, Mention, Scope, malformed};
use crate::sheetdemon::Rule;
use crate::sheetdemon::json::{Json, NULL, Path};
use crate::sheetdemon::sx::{self, Expr, Form, Operator};
use serde_json::Value;
use std::fmt::Display;
use std::ops::Range;

/// The keys of an item instance, which a formula may be able to read beside its properties.
const INSTANCE_KEYS: [&str; 9] =
    ["item_id", "type_id", "template_id", "name", "qty", "equipped", "slot_id", "container_id", "notes"];

#[derive(Clone, Copy)]
enum Type<'p> {
    Unknown,
    Number,
    Bool,
    Text,
    Dice,
    /// The members that have these roles.
    Members(&'p [Value]),
    Rows(&'p Value),
}

impl<'p> Type<'p> {
    fn of(field: &'p Value) -> Self {
        match field.word(if field.word("type") == "computed" { "valueType" } else { "type" }) {
            "integer" | "decimal" => Type::Number,
            "boolean" => Type::Bool,
            "dice" => Type::Dice,
            "table" => Type::Rows(with_columns(field)),
            _ => Type::Unknown,
        }
    }

    /// The type of a value that may be either.
    fn or(self, other: Self) -> Self {
        if std::mem::discriminant(&self) == std::mem::discriminant(&other) { self } else { Type::Unknown }
    }
}

/// Where a part of a formula stands.
#[derive(Clone, Copy)]
struct Site<'a, 'p> {
    at: &'a Path<'a>,
    scope: &'a Scope<'p>,
    /// The collection that `it` is an element of.
    each: Option<Type<'p>>,
    /// Whether this is inside an unknown function, which may give names a meaning of its own.
    is_loose: bool,
}

impl Site<'_, '_> {
    fn rule(&self, stated: Rule) -> Rule {
        if self.is_loose { Rule::LooseName } else { stated }
    }
}

impl<'p> Linter<'_, '_, 'p> {
    pub(super) fn formula(&mut self, value: &'p Value, wanted: Yield, at: &Path, scope: &Scope<'p>) {
        if value.is_number() || value.is_boolean() {
            self.fail(Rule::InferredKey, at, "Part A writes every formula as a string");
            return;
        }
        let Some(text) = self.text(value, at) else { return };
        let site = Site { at, scope, each: None, is_loose: false };
        let found = match sx::parse(text) {
            Ok(expr) => self.type_of(&expr, site),
            Err(stop) => match malformed::flaw(text) {
                Some((span, message)) => self.remark(Rule::WellFormed, span, site, message),
                None => {
                    let message = "this engine cannot read the formula from here on, so it is unchecked";
                    self.remark(Rule::UnknownForm, stop..text.len(), site, message)
                }
            },
        };
        self.guards.engine.apply(Rule::WellFormed);
        match wanted {
            Yield::Anything => {}
            Yield::Truth(rule) => {
                self.check(rule, matches!(found, Type::Bool | Type::Unknown), at, "this condition is not a boolean");
            }
            Yield::Modifier => {
                let per_use = !matches!(scope.object.at("rollPerUse"), Value::Null | Value::Bool(false));
                let holds = per_use || !matches!(found, Type::Dice);
                self.check(Rule::DiceValue, holds, at, "a value with dice needs `rollPerUse: true`");
            }
        }
    }

    fn remark(&mut self, rule: Rule, span: Range<usize>, site: Site, message: impl Display) -> Type<'p> {
        if let Some(diagnostic) = self.fail(rule, site.at, message) {
            diagnostic.range = Some(span);
        }
        Type::Unknown
    }

    fn type_of(&mut self, expr: &Expr<'p>, site: Site<'_, 'p>) -> Type<'p> {
        match &expr.form {
            Form::Null => Type::Unknown,
            Form::Bool(_) => Type::Bool,
            Form::Number(_) => Type::Number,
            Form::Text(_) => Type::Text,
            Form::Dice(..) => Type::Dice,
            Form::OddDice => {
                self.remark(Rule::UnknownForm, expr.span.clone(), site, "this engine does not know such dice");
                Type::Dice
            }
            Form::Name(head, member) => self.name(head, *member, &expr.span, site),
            Form::Call(function, arguments) => self.call(function, arguments, &expr.span, site),
            Form::Negate(operand) => self.type_of(operand, site),
            Form::Not(operand) => {
                self.guards.engine.apply(Rule::Logic);
                self.type_of(operand, site);
                Type::Bool
            }
            Form::Chain(first, links) => {
                let first = self.type_of(first, site);
                links.iter().fold(first, |left, (operator, right)| {
                    use Operator::*;
                    self.guards.engine.apply_if(Rule::Logic, || matches!(operator, And | Or));
                    self.guards.engine.apply_if(Rule::Division, || matches!(operator, Divide | Remainder));
                    match (operator, left, self.type_of(right, site)) {
                        (Equal | Unequal | Less | AtMost | Greater | AtLeast, ..) => Type::Bool,
                        (And | Or, left, right) => left.or(right).or(Type::Bool),
                        (_, Type::Dice, _) | (_, _, Type::Dice) => Type::Dice,
                        (_, Type::Number, Type::Number) => Type::Number,
                        _ => Type::Unknown,
                    }
                })
            }
        }
    }

    fn name(&mut self, head: &'p str, member: Option<&'p str>, span: &Range<usize>, site: Site<'_, 'p>) -> Type<'p> {
        if let Some(found) = member.and_then(|member| self.scoped(head, member, span, site)) {
            return found;
        }
        let (scope, mention) = (site.scope, Mention::part(head, site.at, span.start));
        let is_scope = matches!(head, "item" | "row" | "param" | "effect" | "result" | "roster" | "it");
        // `clock.round` may be a scope that Part A leaves out, while `strr.mod` can only be a field.
        let is_other_scope = member.is_some_and(|member| !matches!(member, "mod" | "max" | "current"));
        if self.index.declared(Space::Field, scope.sheet, head).is_none() {
            if head == "it" && site.each.is_some() {
                return Type::Unknown;
            } else if is_scope && member.is_some() && (is_other_scope || !self.index.is_supplement) {
                return self.remark(
                    site.rule(Rule::Scope),
                    span.clone(),
                    site,
                    format_args!("there is no `{head}` here"),
                );
            } else if member.is_none() && sx::lone_die(head).is_some() {
                self.guards.engine.apply(Rule::LooseName);
                return Type::Unknown;
            }
        }
        let is_loose = self.index.find(Space::Field, scope.sheet, head).is_none()
            && (is_other_scope || self.has_other_meaning(head, site));
        let rule = if is_loose { Rule::LooseName } else { site.rule(Rule::Name) };
        let Some(field) = self.resolve(rule, Space::Field, scope.sheet, &mention) else { return Type::Unknown };
        if address(scope.parent) == address(scope.sheet) {
            self.reads.note(scope.object, field);
        }
        self.accessed(field, member, span, site)
    }

    /// Whether a name that is no field is some other ID that sx might let a formula use here.
    fn has_other_meaning(&self, name: &str, site: Site<'_, 'p>) -> bool {
        let declares =
            |space, owner: Option<&Value>| owner.is_some_and(|o| self.index.declared(space, o, name).is_some());
        let in_element = match site.each {
            Some(Type::Rows(table)) => self.index.find(Space::Column, table, name).is_some(),
            Some(Type::Members(_)) => declares(Space::Field, Some(self.index.pack)),
            each => each.is_some(),
        };
        in_element
            || declares(Space::Lookup, Some(self.index.pack))
            || declares(Space::Column, site.scope.row)
            || declares(Space::Property, site.scope.item)
    }

    fn accessed(&mut self, field: &'p Value, member: Option<&str>, span: &Range<usize>, site: Site) -> Type<'p> {
        self.guards.engine.apply_if(Rule::Accessor, || member.is_some());
        match member {
            None => Type::of(field),
            Some("mod" | "max" | "current") => Type::Number,
            Some("value") => Type::Unknown,
            Some(member) => {
                self.remark(Rule::UnknownForm, span.clone(), site, format_args!("this engine knows no `.{member}`"))
            }
        }
    }

    /// `head.member`, if `head` is a scope that exists here.
    fn scoped(&mut self, head: &str, member: &'p str, span: &Range<usize>, site: Site<'_, 'p>) -> Option<Type<'p>> {
        let scope = site.scope;
        let (id, accessor) = sx::first_step(member);
        let (rule, space, owners): (_, _, Vec<&Value>) = match (head, site.each) {
            ("item", _) => (Rule::PropertyRef, Space::Property, vec![scope.item?]),
            ("row", Some(Type::Rows(table))) if scope.row.is_none() => (Rule::LooseName, Space::Column, vec![table]),
            ("row", _) => (Rule::FieldRef, Space::Column, vec![scope.row?]),
            ("param", _) => (Rule::Param, Space::Param, vec![scope.effect?]),
            ("effect", _) if scope.effect.is_some() => return Some(self.builtin(member == "stacks", span, site)),
            ("result", _) if scope.has_result => return Some(self.builtin(member == "total", span, site)),
            ("roster", _) => (Rule::RosterScope, Space::Field, self.rosters(scope.sheet)?),
            ("it", Some(Type::Rows(table))) => (Rule::FieldRef, Space::Column, vec![table]),
            ("it", Some(Type::Members(roles))) if (1..=HANDFUL).contains(&roles.len()) => {
                (Rule::FieldRef, Space::Field, roles.iter().map(|role| self.sheet_of(role)).collect())
            }
            ("it", Some(_)) => return Some(Type::Unknown),
            _ => return None,
        };
        self.guards.engine.apply(Rule::Scope);
        if let Some(found) = self.find_in(space, &owners, id) {
            self.check(rule, true, site.at, "");
            return Some(self.accessed(found, accessor, span, site));
        }
        if head == "item" && INSTANCE_KEYS.contains(&id) {
            self.guards.engine.apply(Rule::LooseName);
        } else {
            let may_be_builtin =
                head != "param" && matches!(id, "id" | "index" | "role" | "member_role" | "props" | "tags");
            let rule = if may_be_builtin { Rule::LooseName } else { site.rule(rule) };
            self.resolve(rule, space, owners[0], &Mention::part(id, site.at, span.start + head.len() + 1));
        }
        Some(Type::Unknown)
    }

    fn builtin(&mut self, is_known: bool, span: &Range<usize>, site: Site) -> Type<'p> {
        self.guards.engine.apply(Rule::Scope);
        match is_known {
            true => Type::Number,
            false => self.remark(Rule::UnknownForm, span.clone(), site, "this engine does not know this name"),
        }
    }

    /// The sheets that `roster` may mean, or `None` if it means nothing here.
    fn rosters(&self, sheet: &'p Value) -> Option<Vec<&'p Value>> {
        match self.index.rosters_of(sheet) {
            [] if matches!(sheet.word("kind"), "single" | "roster") => None,
            rosters if (1..=HANDFUL).contains(&rosters.len()) => Some(rosters.to_vec()),
            _ => Some(vec![self.index.pack]),
        }
    }

    fn call(&mut self, function: &'p str, arguments: &[Expr<'p>], span: &Range<usize>, site: Site<'_, 'p>) -> Type<'p> {
        let pack = self.index.pack;
        self.guards.engine.apply_if(Rule::Library, || !sx::is_shown(function, arguments.len()));
        if !sx::is_known(function, arguments.len()) {
            let is_lookup = arguments.len() == 1 && self.index.declared(Space::Lookup, pack, function).is_some();
            if !is_lookup {
                let message = format_args!("this engine knows no `{function}` of {} argument(s)", arguments.len());
                self.remark(Rule::UnknownForm, span.start..span.start + function.len(), site, message);
            }
            let site = if is_lookup { site } else { Site { is_loose: true, each: Some(Type::Unknown), ..site } };
            arguments.iter().for_each(|argument| _ = self.type_of(argument, site));
            return Type::Unknown;
        }
        match (function, arguments) {
            ("members", _) => self.members(arguments.first(), span, site),
            ("optiondata", [field, key]) => self.option_data(field, key, site),
            ("lookup", [id, key]) => {
                self.guards.engine.apply(Rule::LookupCall);
                self.quoted_id(id, site.rule(Rule::LookupRef), Space::Lookup, pack, site);
                self.type_of(key, site);
                Type::Unknown
            }
            ("if" | sx::CONDITIONAL, [test, then, otherwise]) => {
                self.type_of(test, site);
                self.type_of(then, site).or(self.type_of(otherwise, site))
            }
            ("sum" | "count" | "any" | "all", [collection, rest @ ..]) => {
                // Part A shows only `members()` here, so a bare name may be a collection that sx has built in.
                let is_bare = matches!(collection.form, Form::Name("items" | "inventory" | "effects" | "members", _));
                let each = Some(self.type_of(collection, Site { is_loose: site.is_loose || is_bare, ..site }));
                rest.iter().for_each(|body| _ = self.type_of(body, Site { each, ..site }));
                if matches!(function, "any" | "all") { Type::Bool } else { Type::Number }
            }
            (_, [first, rest @ ..]) => {
                let first = self.type_of(first, site);
                let each = if matches!(first, Type::Members(_) | Type::Rows(_)) { Some(first) } else { site.each };
                let site = Site { each, ..site };
                rest.iter().fold(first, |all, next| all.or(self.type_of(next, site))).or(Type::Number)
            }
            _ => Type::Unknown,
        }
    }

    /// Resolves an argument that names something. Part A quotes such IDs; any other form is only a guess.
    fn quoted_id(&mut self, id: &Expr<'p>, rule: Rule, space: Space, owner: &Value, site: Site<'_, 'p>) -> &'p Value {
        self.guards.engine.apply_if(Rule::LooseName, || !matches!(id.form, Form::Text(_)));
        match id.form {
            Form::Text(name) => self.resolve(rule, space, owner, &Mention::part(name, site.at, id.span.start + 1)),
            Form::Name(name, None) if self.index.find(space, owner, name).is_some() => None,
            _ => {
                self.type_of(id, site);
                None
            }
        }
        .unwrap_or(&NULL)
    }

    fn members(&mut self, role: Option<&Expr<'p>>, span: &Range<usize>, site: Site<'_, 'p>) -> Type<'p> {
        let sheet = site.scope.sheet;
        if !may_be_roster(sheet) {
            return self.remark(Rule::MemberKind, span.clone(), site, "only a roster has members");
        }
        let roster = if sheet.has("members") { sheet } else { &NULL };
        Type::Members(match role {
            Some(role) => std::slice::from_ref(self.quoted_id(role, Rule::RoleRef, Space::Role, roster, site)),
            None => roster.list("members"),
        })
    }

    fn option_data(&mut self, id: &Expr<'p>, key: &Expr<'p>, site: Site<'_, 'p>) -> Type<'p> {
        let is_loose = matches!(id.form, Form::Text(name) if name.contains('.') || self.has_other_meaning(name, site));
        let rule = if is_loose { Rule::LooseName } else { Rule::FieldRef };
        let field = self.quoted_id(id, rule, Space::Field, site.scope.sheet, site);
        self.guards.engine.apply(Rule::OptionData);
        if is_other_than(field, "enum") {
            return self.remark(Rule::OptionData, id.span.clone(), site, "this field is not an enum");
        }
        let options = field.list("options");
        match key.form {
            Form::Text(name) if (1..=HANDFUL).contains(&options.len()) => {
                if !options.iter().any(|option| option.at("data").get(name).is_some()) {
                    self.remark(Rule::OptionKey, key.span.clone(), site, format_args!("no option has `{name}`"));
                }
            }
            _ => _ = self.type_of(key, site),
        }
        Type::Unknown
    }
}
