//! The types of calls.

use super::{Checker, Scope};
use crate::ocf::binding::Nesting;
use crate::ocf::error::Fault;
use crate::ocf::functions::{Gives, Param, Reducer, Source};
use crate::ocf::syntax::{Call, Kind, NodeId};
use crate::ocf::types::Kinds;
use crate::ocf::{Code, Function, Observer, Rule, Type};
use smallvec::SmallVec;
use std::sync::LazyLock;

/// The types of `copy`, `f`, and `pick` or `grant`.
static ROOTS: LazyLock<[Type; 3]> = LazyLock::new(|| {
    use Type::{Bool, Dyn, Int, String};
    let strings = || Type::list(String);
    let counted = [("item", String), ("type", String), ("tags", strings()), ("fields", Dyn), ("state", Dyn)];
    let copy = [("id", String), ("templates", strings()), ("equipped", Bool), ("quantity", Int)];
    let field = [("id", String), ("type", String), ("tags", strings()), ("value", Dyn)];
    [
        Type::object(copy.into_iter().chain(counted.clone()).collect(), true),
        Type::object(field.into_iter().collect(), false),
        Type::object(counted.into_iter().collect(), false),
    ]
});

impl<O: Observer> Checker<'_, '_, O> {
    pub fn call(&mut self, id: NodeId, call: Call, scope: &Scope) -> Type {
        let site = self.site;
        let function = match self.engine.function(site.formula, call) {
            Ok(function) => function,
            Err(fault) => {
                self.fail(fault, id);
                site.formula.each(call.args).for_each(|arg| _ = self.node(arg, scope));
                return Type::Dyn;
            }
        };
        let binding = self.engine.test_binding(site, function, call, scope.nesting);
        self.passes(binding, id);
        let arity = self.engine.test_arity(site, function, call);
        let complete = self.passes(arity, id);

        let signature = function.signature();
        if !complete && matches!(function, Function::FieldOf | Function::FieldId) {
            // A pattern that is refused has no number of keys that is right.
            self.codes.insert(Code::WrongArity);
        }
        if let Gives::Aggregate(source, reducer) = signature.gives {
            site.formula.each(call.args).skip(signature.params.len()).for_each(|extra| _ = self.node(extra, scope));
            return self.aggregate(id, function, call, (source, reducer), scope);
        }
        let rule = site.rule(function, call);
        let types = self.arguments(function, call, rule, scope);
        if complete
            && matches!(function, Function::FieldOf | Function::FieldId | Function::KeysOf)
            && let Some(literal) = site.formula.literal(call.args.first)
            && let Some(ty) = self.engine.family_type(function, site.formula, literal, site.context)
        {
            return ty.unwrap_or_else(|fault| self.fail(fault, id));
        }
        if complete { self.result(id, function, &types) } else { Type::Dyn }
    }

    #[inline]
    fn arguments(&mut self, function: Function, call: Call, rule: Rule, scope: &Scope) -> SmallVec<[Type; 3]> {
        let (site, signature) = (self.site, function.signature());
        let args = site.formula.each(call.args).enumerate().map(|(position, arg)| (arg, signature.param(position)));
        let mut types = SmallVec::<[Type; 3]>::new();
        for (arg, param) in args.clone() {
            let form = site.test_form(arg, param, rule);
            // Only `itemField` looks into an argument before it asks for a literal.
            let well_formed = if function == Function::ItemField { form.is_ok() } else { self.passes(form, arg) };
            types.push(if param == Param::Path && well_formed { self.path(arg, scope) } else { self.node(arg, scope) });
            self.passes(form, arg);
        }
        for ((arg, param), ty) in args.zip(&types) {
            self.require(ty, param.kinds(), rule, arg);
        }
        types
    }

    /// The argument of `has`.
    fn path(&mut self, id: NodeId, scope: &Scope) -> Type {
        match self.site.formula.node(id).kind {
            Kind::Name(name) => self.name(id, name, scope, true),
            Kind::Member { object, key } => {
                let object = self.node(object, scope);
                match &object {
                    Type::Object(shape) if !shape.open && shape.keys.get(self.site.formula.str(key)).is_none() => {
                        self.fail(Fault::new(Code::UnknownName, Rule::HasClosedMember).naming(key), id)
                    }
                    Type::Object(_) | Type::Dyn => Type::Dyn,
                    _ if self.engine.reading(Rule::HasThroughValueChecked) < 2 => Type::Dyn,
                    _ => self.select(&object, [key].into_iter(), id, true),
                }
            }
            _ => Type::Dyn,
        }
    }

    #[inline]
    fn result(&mut self, id: NodeId, function: Function, types: &[Type]) -> Type {
        if let (Function::Count | Function::IndexOf, [list, value]) = (function, types) {
            let comparable = self.searched(list, value, false);
            self.passes(comparable, id);
        }
        match function.signature().gives {
            Gives::Int => Type::Int,
            Gives::Bool => Type::Bool,
            Gives::String if function == Function::FieldId && self.engine.reading(Rule::FieldId) == 2 => Type::Dyn,
            Gives::String => Type::String,
            Gives::Dice => Type::Dice,
            Gives::Strings => Type::list(Type::String),
            Gives::List => Type::list(Type::Dyn),
            Gives::Default => types.get(2).cloned().unwrap_or(Type::Dyn),
            Gives::Widest => match (types.contains(&Type::Dyn), types.contains(&Type::Decimal)) {
                (false, false) => Type::Int,
                (false, true) => Type::Decimal,
                (true, true) if self.engine.reading(Rule::DynExtreme) == 1 => Type::Decimal,
                (true, _) => Type::Dyn,
            },
            Gives::Keys => match self.engine.reading(Rule::KeysOfType) {
                0 => Type::Dyn,
                1 => Type::list(Type::Dyn),
                _ => self.fail(Fault::new(Code::UnknownName, Rule::KeysOfType), id),
            },
            Gives::Field | Gives::Aggregate(..) => Type::Dyn,
        }
    }

    fn aggregate(
        &mut self,
        id: NodeId,
        function: Function,
        call: Call,
        (source, reducer): (Source, Reducer),
        scope: &Scope,
    ) -> Type {
        let rule = function.signature().rule;
        let arguments = self.site.arguments(function, call);
        let list = arguments.list.map_or(Type::Dyn, |list| self.operand(list, scope, Kinds::LIST, Rule::OverList));
        self.engine.apply(source.rule());
        let root = match source {
            Source::List => list.element(),
            Source::Copies => &ROOTS[0],
            Source::Fields => &ROOTS[1],
            Source::Picks | Source::Grants => &ROOTS[2],
        };
        let inside = |condition| {
            // A field function's condition stays static all the way down.
            let nesting =
                if scope.nesting == Nesting::Filter { scope.nesting } else { Nesting::inside(source, condition) };
            let bound = Some((source, root));
            if source.nests() {
                Scope { nesting, counted: bound, ..*scope }
            } else {
                Scope { nesting, outer: bound, counted: None }
            }
        };
        arguments.condition.map(|condition| self.operand(condition, &inside(true), Kinds::BOOL, rule));
        let value = arguments.value.map(|(value, param)| self.operand(value, &inside(false), param.kinds(), rule));
        if reducer == Reducer::Sort && value.is_none() {
            self.require(root, Kinds::ORDERED, rule, id);
        }
        match reducer {
            Reducer::Count => Type::Int,
            Reducer::Sum | Reducer::Max | Reducer::Min => value.unwrap_or(Type::Dyn),
            Reducer::Map => Type::list(value.unwrap_or(Type::Dyn)),
            Reducer::Filter | Reducer::Sort if list == Type::Dyn && self.engine.reading(Rule::DynFiltered) == 0 => {
                Type::list(Type::Dyn)
            }
            Reducer::Filter | Reducer::Sort => list,
        }
    }
}
