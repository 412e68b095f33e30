//! The type checker. It goes on past an error, taking the faulty part as `dyn`, and so finds every error that applies.

mod calls;
mod operators;

use super::binding::{Nesting, Site, unknown_name};
use super::context::Slot;
use super::error::{Fault, Outcome};
use super::functions::Source;
use super::rules::for_name;
use super::syntax::{Kind, Name, NodeId, Span};
use super::types::Kinds;
use super::{Code, Codes, Context, Engine, Error, Formula, HOST_NAMES, Observer, Rule, Settings, Type};

impl Formula {
    /// The formula's type in a place.
    pub fn check(&self, context: &Context) -> Result<Type, Error> {
        Engine::new(&Settings::NEWEST).check(self, context, None)
    }

    /// The formula's type in a place that expects one.
    ///
    /// ```
    /// use crossroll_engine::ocf::{Code, Context, Formula, Type};
    ///
    /// let half = Formula::parse("7 / 2")?;
    /// assert_eq!(half.check_as(&Context::new(), &Type::Int).unwrap_err().code, Code::TypeMismatch);
    /// # Ok::<(), crossroll_engine::ocf::Error>(())
    /// ```
    pub fn check_as(&self, context: &Context, expected: &Type) -> Result<Type, Error> {
        Engine::new(&Settings::NEWEST).check(self, context, Some(expected))
    }
}

impl<O: Observer> Engine<'_, O> {
    /// A formula's type in a place, which may expect one.
    pub fn check(&mut self, formula: &Formula, context: &Context, expected: Option<&Type>) -> Result<Type, Error> {
        let mut checker = Checker::new(self, formula, context);
        let ty = checker.formula(expected);
        match checker.first {
            None => Ok(ty),
            Some(fault) => Err(self.report(fault, formula)),
        }
    }

    /// Every error that checking could give, for an engine that looks in another order.
    pub fn check_errors(&mut self, formula: &Formula, context: &Context, expected: Option<&Type>) -> Codes {
        let mut checker = Checker::new(self, formula, context);
        checker.formula(expected);
        checker.codes
    }

    #[cold]
    pub(super) fn report(&mut self, fault: Fault, formula: &Formula) -> Error {
        self.apply(fault.rule);
        fault.into_error(&formula.text)
    }
}

/// The roots that the aggregates around an expression bind.
#[derive(Clone, Copy)]
struct Scope<'a> {
    nesting: Nesting,
    outer: Option<(Source, &'a Type)>,
    counted: Option<(Source, &'a Type)>,
}

impl Scope<'_> {
    const OUTSIDE: Scope<'static> = Scope { nesting: Nesting::Outside, outer: None, counted: None };
}

struct Checker<'a, 's, O> {
    engine: &'a mut Engine<'s, O>,
    site: Site<'a>,
    first: Option<Fault>,
    codes: Codes,
}

impl<'a, 's, O: Observer> Checker<'a, 's, O> {
    #[inline]
    fn new(engine: &'a mut Engine<'s, O>, formula: &'a Formula, context: &'a Context) -> Self {
        Self { engine, site: Site { formula, context, checking: true }, first: None, codes: Codes::default() }
    }

    #[inline]
    fn formula(&mut self, expected: Option<&Type>) -> Type {
        let root = self.site.formula.root();
        let nullable = self.site.context.nullable;
        let ty = if nullable { self.nullable(root) } else { self.node(root, &Scope::OUTSIDE) };
        if expected.is_some_and(|expected| !(self.engine.assignable(&ty, expected) || (nullable && ty == Type::Null))) {
            self.fail(Fault::mismatch(Rule::Assignable), root);
        }
        ty
    }

    /// As the formula's result, a null branch takes the other's type.
    fn nullable(&mut self, id: NodeId) -> Type {
        let Kind::Conditional { test, then, otherwise } = self.site.formula.node(id).kind else {
            return self.node(id, &Scope::OUTSIDE);
        };
        self.operand(test, &Scope::OUTSIDE, Kinds::BOOL, Rule::Conditional);
        match (self.nullable(then), self.nullable(otherwise)) {
            (Type::Null, other) | (other, Type::Null) => {
                self.engine.apply(Rule::NullBranch);
                other
            }
            (then, otherwise) => {
                self.branches(then, otherwise).unwrap_or_else(|| self.fail(Fault::mismatch(Rule::Branches), id))
            }
        }
    }

    #[cold]
    fn fail(&mut self, fault: Fault, id: NodeId) -> Type {
        self.codes.insert(fault.code);
        self.first.get_or_insert(fault.within(self.site.formula.node(id).span));
        Type::Dyn
    }

    #[inline]
    fn passes(&mut self, test: Outcome<()>, id: NodeId) -> bool {
        test.map_err(|fault| self.fail(fault, id)).is_ok()
    }

    /// Requires the type of node `id` to allow one of `kinds`.
    #[inline]
    fn require(&mut self, ty: &Type, kinds: Kinds, rule: Rule, id: NodeId) {
        self.engine.apply(rule);
        self.engine.apply_if(Rule::DynOperand, || *ty == Type::Dyn && kinds != Kinds::ANY);
        if !ty.kinds().meets(kinds) {
            self.fail(Fault::mismatch(rule), id);
        }
    }

    #[inline]
    fn operand(&mut self, id: NodeId, scope: &Scope, kinds: Kinds, rule: Rule) -> Type {
        let ty = self.node(id, scope);
        self.require(&ty, kinds, rule, id);
        ty
    }

    fn node(&mut self, id: NodeId, scope: &Scope) -> Type {
        self.engine.apply(Rule::Literal);
        match self.site.formula.node(id).kind {
            Kind::Int(_) => Type::Int,
            Kind::Decimal(_) => Type::Decimal,
            Kind::String(_) => Type::String,
            Kind::Bool(_) => Type::Bool,
            Kind::Null => Type::Null,
            Kind::Ref(text) => {
                self.engine.id_value(self.site, text).map_or_else(|fault| self.fail(fault, id), |_| Type::String)
            }
            Kind::List(items) => self.list(items, scope),
            Kind::Name(name) => self.name(id, name, scope, false),
            Kind::Member { object, key } => {
                let object = self.node(object, scope);
                self.select(&object, [key].into_iter(), id, false)
            }
            Kind::Index { object, index } => {
                let (list, position) = (self.node(object, scope), self.node(index, scope));
                self.require(&list, Kinds::LIST, Rule::Index, object);
                self.require(&position, Kinds::INT, Rule::Index, index);
                list.element().clone()
            }
            Kind::Call(call) => self.call(id, call, scope),
            Kind::Negate(operand) => self.operand(operand, scope, Kinds::NUMBER.or(Kinds::DICE), Rule::Negate),
            Kind::Not(operand) => {
                self.operand(operand, scope, Kinds::BOOL, Rule::Not);
                Type::Bool
            }
            Kind::Binary { op, left, right } => {
                let (left, right) = (self.node(left, scope), self.node(right, scope));
                self.binary(op, &left, &right).unwrap_or_else(|fault| self.fail(fault, id))
            }
            Kind::Conditional { test, then, otherwise } => {
                self.operand(test, scope, Kinds::BOOL, Rule::Conditional);
                let (then, otherwise) = (self.node(then, scope), self.node(otherwise, scope));
                self.branches(then, otherwise).unwrap_or_else(|| self.fail(Fault::mismatch(Rule::Branches), id))
            }
            Kind::Dice { count, .. } => {
                self.engine.apply(Rule::DiceValue);
                count.map(|count| self.operand(count, scope, Kinds::INT, Rule::ComputedCount));
                Type::Dice
            }
        }
    }

    fn name(&mut self, id: NodeId, name: Name, scope: &Scope, in_has: bool) -> Type {
        let Site { formula, context, .. } = self.site;
        if scope.nesting != Nesting::Outside {
            if scope.nesting == Nesting::Filter
                && !self.is_counted_in_filter(formula.str(name.head()), scope)
                && let Err(fault) = self.engine.test_filter_name(self.site, id, name)
            {
                return self.fail(fault, id);
            }
            if let Some(root) = self.bound_root(formula.str(name.head()), scope) {
                self.engine.apply_if(Rule::InnerRoot, || formula.slot(id, name, context) != Slot::Unknown);
                return self.select(root, formula.keys(name), id, in_has);
            }
        }
        self.engine.apply(Rule::UnknownName);
        self.engine.apply_if(Rule::OwnNames, || HOST_NAMES.contains(&formula.str(name.head())));
        let slot = formula.slot(id, name, context);
        if context.scope().is_some()
            && let Err(fault) = self.engine.test_in_pack(self.site, name, slot)
        {
            return self.fail(if in_has { fault.inside_has() } else { fault }, id);
        }
        match slot {
            Slot::Root(position) => {
                self.engine.apply(Rule::RootName);
                let root = &context.roots[position];
                let ty = self.select(&root.ty, formula.keys(name), id, in_has);
                self.engine.apply_if(Rule::PlaceUnsettled, || {
                    root.is_unsure.is_some_and(|is_unsure| is_unsure || *ty.innermost() == Type::Dyn)
                });
                ty
            }
            Slot::Field(position) => {
                self.engine.apply(Rule::FieldType);
                context.fields[position].declared.formula_type()
            }
            Slot::Unknown if in_has => self.fail(unknown_name(formula, name).inside_has(), id),
            Slot::Unknown => self.fail(unknown_name(formula, name), id),
        }
    }

    /// Whether this is `pick` or `grant`, under the reading that lets a field function's condition count them.
    fn is_counted_in_filter(&mut self, head: &str, scope: &Scope) -> bool {
        scope.counted.is_some_and(|(source, _)| source.root() == head) && self.engine.reading(Rule::FilterCalls) == 2
    }

    fn bound_root<'t>(&mut self, head: &str, scope: &Scope<'t>) -> Option<&'t Type> {
        if head == "i" && matches!(scope.outer, Some((Source::List, _))) && self.engine.knows(Rule::Position) {
            self.engine.apply(Rule::Position);
            return Some(&Type::Int);
        }
        [scope.counted, scope.outer].into_iter().flatten().find(|(source, _)| source.root() == head).map(|(_, ty)| ty)
    }

    fn select(&mut self, mut ty: &Type, keys: impl Iterator<Item = Span>, id: NodeId, in_has: bool) -> Type {
        for key in keys {
            let text = self.site.formula.str(key);
            self.engine.apply(Rule::Member);
            let unknown = |rule| Fault::new(Code::UnknownName, rule).naming(key);
            let shape = match ty {
                Type::Dyn => {
                    self.engine.apply(Rule::DynOperand);
                    break;
                }
                Type::Object(shape) => shape,
                _ if in_has && self.engine.reading(Rule::HasThroughValueChecked) == 1 => return Type::Dyn,
                _ if self.engine.reading(Rule::NotAnObject) == 1 => return self.fail(unknown(Rule::Member), id),
                _ => return self.fail(Fault::mismatch(for_name(text, Rule::OwnTypedKeys, Rule::Member)), id),
            };
            self.engine.apply(if shape.open { Rule::OpenRoot } else { Rule::ClosedRoot });
            self.engine.apply_if(Rule::OwnTypedKeys, || HOST_NAMES.contains(&text));
            ty = match shape.keys.get(text) {
                Some(declared) => declared,
                None if shape.hidden.iter().any(|hidden| hidden == text) => {
                    return self.fail(unknown(Rule::ComputedHidden), id);
                }
                None if shape.open => &Type::Dyn,
                None => return self.fail(unknown(for_name(text, Rule::OwnTypedKeys, Rule::ClosedRoot)), id),
            };
        }
        ty.clone()
    }
}
