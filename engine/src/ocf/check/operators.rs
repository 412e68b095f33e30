//! The types of operators, and the common type of branches and list items.

use super::{Checker, Scope};
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::syntax::Siblings;
use crate::ocf::types::Kinds;
use crate::ocf::{Observer, Operator, Rule, Type};

/// The open rules for two different lists: under `+`, and as branches or items. An engine may read the two apart.
const JOINED: [Rule; 2] = [Rule::JoinedLists, Rule::DynList];
const BESIDE: [Rule; 2] = [Rule::CommonLists, Rule::CommonDynList];

impl Operator {
    pub(in crate::ocf) fn rule(self) -> Rule {
        match self {
            Operator::Or | Operator::And => Rule::Logic,
            Operator::Less | Operator::LessOrEqual | Operator::Greater | Operator::GreaterOrEqual => Rule::Order,
            Operator::Equal | Operator::NotEqual => Rule::Equal,
            Operator::In => Rule::Membership,
            Operator::Add => Rule::Add,
            Operator::Subtract => Rule::Subtract,
            Operator::Multiply => Rule::Multiply,
            Operator::Divide => Rule::Divide,
            Operator::Remainder => Rule::Remainder,
        }
    }

    /// The kinds that its left and right sides can have, given a suitable other side.
    pub(in crate::ocf) fn operands(self) -> [Kinds; 2] {
        let arithmetic = Kinds::NUMBER.or(Kinds::DICE);
        match self.rule() {
            Rule::Logic => [Kinds::BOOL; 2],
            Rule::Order => [Kinds::ORDERED; 2],
            Rule::Equal => [Kinds::COMPARABLE; 2],
            Rule::Membership => [Kinds::COMPARABLE, Kinds::LIST],
            Rule::Add => [arithmetic.or(Kinds::STRING).or(Kinds::LIST); 2],
            Rule::Divide => [Kinds::NUMBER; 2],
            Rule::Remainder => [Kinds::INT; 2],
            _ => [arithmetic; 2],
        }
    }
}

impl<O: Observer> Checker<'_, '_, O> {
    #[inline]
    pub fn binary(&mut self, op: Operator, left: &Type, right: &Type) -> Outcome<Type> {
        use Type::*;
        let rule = op.rule();
        self.engine.apply(rule);
        self.engine.apply_if(Rule::DynOperand, || *left == Dyn || *right == Dyn);
        let (rule, ty) = match (rule, left, right) {
            (Rule::Logic, Bool | Dyn, Bool | Dyn) => return Ok(Bool),
            (Rule::Equal, ..) => return self.compared(left, right),
            (Rule::Membership, _, List(_) | Dyn) => return self.searched(right, left, true).map(|()| Bool),
            (Rule::Logic | Rule::Membership, ..) => (rule, None),
            (_, Dyn, other) | (_, other, Dyn) => (rule, self.with_dyn(op, other)),
            (Rule::Order, Int | Decimal, Int | Decimal) | (Rule::Order, String, String) => return Ok(Bool),
            (Rule::Add | Rule::Subtract | Rule::Multiply | Rule::Remainder, Int, Int) => return Ok(Int),
            (Rule::Add | Rule::Subtract | Rule::Multiply | Rule::Divide, Int | Decimal, Int | Decimal) => {
                return Ok(Decimal);
            }
            (Rule::Add, String, String) => (Rule::JoinStrings, Some(String)),
            (Rule::Add, List(_), List(_)) => (Rule::JoinLists, self.common(left.clone(), right.clone(), JOINED)),
            (Rule::Add | Rule::Subtract, Dice | Int, Dice | Int) => (Rule::DiceSum, Some(Dice)),
            (Rule::Multiply, Dice, Int) | (Rule::Multiply, Int, Dice) => (Rule::DiceProduct, Some(Dice)),
            _ => (rule, None),
        };
        self.engine.apply(rule);
        ty.ok_or(Fault::mismatch(rule))
    }

    /// Ordering or arithmetic with one `dyn` side.
    fn with_dyn(&mut self, op: Operator, other: &Type) -> Option<Type> {
        let fits = other.kinds().meets(op.operands()[0]);
        if op.rule() == Rule::Order {
            let accepted =
                fits || [*other != Type::Dice, false, true][usize::from(self.engine.reading(Rule::DynOrder))];
            return accepted.then_some(Type::Bool);
        }
        if !fits && self.engine.reading(Rule::DynMisfit) == 0 {
            return None;
        }
        let (rule, known) = match (op, other) {
            (Operator::Divide, _) => return Some(Type::Decimal),
            (Operator::Remainder, _) => (Rule::DynRemainder, [Type::Int, Type::Dyn]),
            (Operator::Multiply, Type::Dice) => (Rule::DynDiceProduct, [Type::Dice, Type::Dyn]),
            (_, Type::Dice) => (Rule::DynDiceSum, [Type::Dyn, Type::Dice]),
            (_, Type::Decimal) => (Rule::DynDecimal, [Type::Dyn, Type::Decimal]),
            (Operator::Add, Type::String | Type::List(_)) => {
                return Some(match (self.engine.reading(Rule::DynJoin), other) {
                    (0, _) | (2, Type::List(_)) => Type::Dyn,
                    (1, Type::List(_)) => Type::list(Type::Dyn),
                    _ => other.clone(),
                });
            }
            _ => return Some(Type::Dyn),
        };
        known.into_iter().nth(self.engine.reading(rule).into())
    }

    fn compared(&mut self, left: &Type, right: &Type) -> Outcome<Type> {
        let is_dice = |ty: &Type| matches!(ty, Type::Dice);
        let hidden = || is_dice(left.innermost()) || is_dice(right.innermost());
        let refused = is_dice(left) || is_dice(right) || self.engine.reading_if(Rule::DiceInListChecked, hidden) == 1;
        if refused { Err(Fault::mismatch(Rule::DiceCompared)) } else { Ok(Type::Bool) }
    }

    /// Looks for dice among what `in`, `count` or `indexOf` would compare.
    pub fn searched(&mut self, list: &Type, value: &Type, operator: bool) -> Outcome<()> {
        if !matches!((list.innermost(), value.innermost()), (Type::Dice, _) | (_, Type::Dice)) {
            return Ok(());
        }
        let refused = match self.engine.reading(Rule::DiceInListChecked) {
            0 => operator && *value == Type::Dice && *list != Type::Dyn,
            1 => true,
            2 => *value == Type::Dice,
            3 => operator && *value == Type::Dice,
            _ => false,
        };
        if refused { Err(Fault::mismatch(Rule::DiceCompared)) } else { Ok(()) }
    }

    #[inline]
    pub fn branches(&mut self, then: Type, otherwise: Type) -> Option<Type> {
        self.engine.apply_if(Rule::Branches, || then != otherwise);
        match (then, otherwise) {
            (Type::Dyn, other) | (other, Type::Dyn) => {
                Some(if self.engine.reading(Rule::DynBranch) == 0 { Type::Dyn } else { other })
            }
            (then, otherwise) => self.common(then, otherwise, BESIDE),
        }
    }

    /// The type that holds both, where neither is `dyn`.
    fn common(&mut self, a: Type, b: Type, open @ [lists, dyn_list]: [Rule; 2]) -> Option<Type> {
        match (&a, &b) {
            _ if a == b => Some(a),
            (Type::Decimal | Type::Dice, Type::Int) => Some(a),
            (Type::Int, Type::Decimal | Type::Dice) => Some(b),
            (Type::List(x), Type::List(y)) if **x == Type::Dyn || **y == Type::Dyn => {
                let keep_dyn = self.engine.reading(dyn_list) == 0;
                Some(if (**x == Type::Dyn) == keep_dyn { a } else { b })
            }
            (Type::List(x), Type::List(y)) => {
                let element = self.common((**x).clone(), (**y).clone(), open);
                match self.engine.reading(lists) {
                    0 => element,
                    1 => None,
                    2 => Some(Type::Dyn),
                    _ => element.or(Some(Type::Dyn)),
                }
                .map(Type::list)
            }
            (Type::Object(x), Type::Object(y)) => {
                let same_keys = x.keys.len() == y.keys.len() && x.keys.iter().all(|(key, _)| y.keys.get(key).is_some());
                match self.engine.reading(Rule::JoinedObjects) {
                    0 if same_keys && x.open == y.open => Some(a),
                    0 | 1 => Some(Type::Dyn),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    pub fn list(&mut self, items: Siblings, scope: &Scope) -> Type {
        // The common type of the items that are not `dyn`, if there is one yet.
        let mut known = None;
        let (mut any_dyn, mut misfit) = (false, None);
        for id in self.site.formula.each(items) {
            let item = self.node(id, scope);
            known = match (known, item) {
                (known, Type::Dyn) => {
                    any_dyn = true;
                    known
                }
                (None, item) => Some(item),
                (Some(known), item) => self.list_items(known, item).or_else(|| {
                    let reading = self.engine.reading(Rule::MixedList);
                    if (reading == 0 && !any_dyn) || reading == 2 {
                        self.fail(Fault::mismatch(Rule::ListLiteral), id);
                    }
                    misfit = (reading == 3).then_some(id);
                    Some(Type::Dyn)
                }),
            };
        }
        misfit.filter(|_| !any_dyn).map(|id| self.fail(Fault::mismatch(Rule::ListLiteral), id));
        self.engine.apply(Rule::ListLiteral);
        Type::list(known.filter(|_| !any_dyn || self.engine.reading(Rule::DynItem) == 1).unwrap_or(Type::Dyn))
    }

    fn list_items(&mut self, known: Type, item: Type) -> Option<Type> {
        match (&known, &item) {
            (Type::Dyn, _) => Some(known),
            (Type::Int, wide @ (Type::Decimal | Type::Dice)) | (wide @ (Type::Decimal | Type::Dice), Type::Int) => {
                match (self.engine.reading(Rule::WidenedList), wide) {
                    (0, _) | (3, Type::Decimal) => Some(wide.clone()),
                    (2, _) => None,
                    _ => Some(Type::Dyn),
                }
            }
            _ => self.common(known, item, BESIDE),
        }
    }
}
