//! A formula as a change passes it on: with the action's values and its ID literals written in.

use super::{Evaluator, Scope};
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::syntax::{Kind, NodeId};
use crate::ocf::{Code, Context, Engine, Error, Formula, Function, Observer, Rule, Value};
use std::ops::Range;

const SUBSTITUTED: [&str; 7] = ["steps", "flags", "params", "action", "participants", "participant", "run"];

impl<O: Observer> Engine<'_, O> {
    /// Replaces each whole path that starts at one of the action's roots by its value, and each ID literal by a string.
    ///
    /// ```
    /// use crossroll_engine::Data;
    /// use crossroll_engine::ocf::{Context, Engine, Formula, Settings, Type};
    ///
    /// let mut context = Context::new();
    /// context.add_root("params", Data::map([("n", (-2).into())]), Type::Dyn);
    /// let formula = Formula::parse("self.charges * params.n")?;
    /// assert_eq!(Engine::new(&Settings::NEWEST).pass_on(&formula, &context)?.print(), "self.charges * -2");
    /// # Ok::<(), crossroll_engine::ocf::Error>(())
    /// ```
    pub fn pass_on(&mut self, formula: &Formula, context: &Context) -> Result<Formula, Error> {
        let mut edits = Vec::new();
        let substituted = Evaluator::new(self, formula, context).substitute(formula.root(), &mut edits);
        substituted.map_err(|fault| self.report(fault, formula))?;
        let whole = formula.expression().range();
        let (mut text, mut copied) = (String::new(), whole.start);
        for (range, literal) in edits {
            text.extend([&formula.text[copied..range.start], "(", &literal, ")"]);
            copied = range.end;
        }
        text.push_str(&formula.text[copied..whole.end]);
        // The spec does not say what becomes of a formula that its values take past a limit.
        Engine::new(self.settings)
            .parse(&text)
            .inspect_err(|_| self.apply(Rule::PassedFailing))
            .map_err(|error| Error { range: whole, ..error })
    }
}

impl<O: Observer> Evaluator<'_, '_, O> {
    fn substitute(&mut self, id: NodeId, edits: &mut Vec<(Range<usize>, String)>) -> Outcome<()> {
        let (formula, node) = (self.site.formula, self.site.formula.node(id));
        let rule = match node.kind {
            Kind::Ref(_) => Rule::PassedId,
            Kind::Call(call)
                if call.function == Some(Function::Has) && call.args.len == 1 && self.is_passed(call.args.first) =>
            {
                Rule::PassedHas
            }
            _ if self.is_passed(id) => Rule::PassedPath,
            _ => return formula.children(id).try_for_each(|child| self.substitute(child, edits)),
        };
        let value = match self.node(id, &Scope::OUTSIDE) {
            Err(Fault { code: Code::NoSuchKey | Code::IndexOutOfRange, .. })
                if self.engine.reading(Rule::PassedAbsent) == 0 =>
            {
                if rule == Rule::PassedHas {
                    Value::Bool(false)
                } else {
                    Value::Null
                }
            }
            value => value.inspect_err(|_| self.engine.apply_if(Rule::PassedFailing, || rule != Rule::PassedId))?,
        };
        self.engine.apply(rule);
        edits.push((node.span.range(), value.literal().ok_or(Fault::mismatch(Rule::PassedMap).within(node.span))?));
        Ok(())
    }

    fn is_passed(&self, id: NodeId) -> bool {
        match self.site.formula.node(id).kind {
            Kind::Name(name) => SUBSTITUTED.contains(&self.site.formula.str(name.head())),
            Kind::Member { object, .. } | Kind::Index { object, .. } => self.is_passed(object),
            _ => false,
        }
    }
}
