//! Evaluates a call: one loop over the nodes, with stacks of its own for operands and callers.

mod last_bit;
mod lists;
mod operand;
mod operators;
mod subroutines;

use super::convert::Views;
use super::definitions::Entry;
use super::error::{Fault, Outcome};
use super::limits::{MAX_CALL_DEPTH, MAX_WORK};
use super::syntax::{Kind, Role};
use super::{Definitions, Engine, Error, ErrorKind, Function, Observer, Output, Rule, Value};
use operand::Operand;
use smallvec::SmallVec;

impl<O: Observer> Engine<'_, O> {
    /// As [`Definitions::call`].
    pub fn call(&mut self, definitions: &Definitions, id: &str, arguments: &[Value]) -> Result<Output, Error> {
        let Some(position) = definitions.position(id) else {
            self.apply(Rule::UnknownFunction);
            return Err(Fault::new(ErrorKind::UnknownFunction, Rule::UnknownFunction).at(id, 0..0));
        };
        let entry = &definitions.entries[position];
        let function = self.reach(entry).map_err(Error::clone)?;
        let (stack, callers) = (SmallVec::new(), SmallVec::new());
        let mut evaluator = Evaluator { engine: self, definitions, stack, callers, work: 0, is_odd_turn: false };
        for argument in arguments {
            evaluator.stack.push(Operand::new(argument, Views::of(argument, evaluator.engine.settings)));
        }
        let frame = evaluator.enter(entry, function, arguments.len()).map_err(|fault| fault.at(id, 0..0))?;
        evaluator.run(frame)
    }

    /// Reports the rules of a definition's syntax, now that it plays a part.
    fn reach<'a>(&mut self, entry: &'a Entry) -> Result<&'a Function, &'a Error> {
        if O::ACTIVE {
            entry.rules.iter().for_each(|rule| self.apply(rule));
        }
        entry.function.as_ref()
    }

    /// What an open rule makes of a name that stands for nothing.
    #[cold]
    fn unknown(&mut self, kind: ErrorKind, rule: Rule) -> Outcome<Operand<'static>> {
        match self.reading(rule) {
            0 => Err(Fault::new(kind, rule)),
            1 => Ok(Operand::double(f64::NAN)),
            _ => Ok(Operand::boolean(false)),
        }
    }
}

struct Evaluator<'a, 'e, 's, O> {
    engine: &'e mut Engine<'s, O>,
    definitions: &'a Definitions,
    /// For each call in progress, its arguments and then the operands that wait for their operator.
    stack: SmallVec<[Operand<'a>; 16]>,
    callers: SmallVec<[Frame<'a>; 8]>,
    work: usize,
    /// For the readings that move last bits up and down in turn.
    is_odd_turn: bool,
}

/// A call in progress.
#[derive(Clone, Copy)]
struct Frame<'a> {
    entry: &'a Entry,
    function: &'a Function,
    /// The node that is being evaluated.
    at: usize,
    /// Where its arguments start on the stack.
    base: usize,
}

impl Frame<'_> {
    #[cold]
    fn place(self, fault: Fault) -> Error {
        fault.at(&self.entry.id, self.function.expression(self.at).range())
    }
}

impl<'a, O: Observer> Evaluator<'a, '_, '_, O> {
    fn run(&mut self, mut frame: Frame<'a>) -> Result<Output, Error> {
        loop {
            let outcome = match frame.function.nodes[frame.at].kind {
                Kind::Literal { constant: position } => Ok(constant(frame.function, position)),
                Kind::Variable { slot: Some(slot) } => {
                    self.engine.apply(Rule::Variable);
                    Ok(self.stack[frame.base + usize::from(slot)])
                }
                Kind::Variable { slot: None } => self.engine.unknown(ErrorKind::UnknownVariable, Rule::UnknownVariable),
                Kind::Negate => {
                    let operand = self.pop();
                    Ok(self.engine.negate(&operand))
                }
                Kind::Not => {
                    let operand = self.pop();
                    Ok(self.engine.not(&operand))
                }
                Kind::Binary(operator) => {
                    let (right, left) = (self.pop(), self.pop());
                    self.binary(operator, &left, &right)
                }
                Kind::Conditional => unreachable!("a conditional gets its value from a branch"),
                Kind::Subroutine { subroutine: Some(subroutine), count } => self.subroutine(subroutine, count.into()),
                Kind::Subroutine { subroutine: None, count } => self.uncallable(ErrorKind::UnknownSubroutine, count),
                Kind::Call { callee: None, count } => self.uncallable(ErrorKind::UnknownFunction, count),
                Kind::Call { callee: Some(callee), count } => {
                    let entry = &self.definitions.entries[callee as usize];
                    match self.engine.reach(entry) {
                        Ok(function) => {
                            self.callers.push(frame);
                            frame = self.enter(entry, function, count.into()).map_err(|fault| frame.place(fault))?;
                            continue;
                        }
                        Err(error) if error.kind == ErrorKind::Limit => return Err(error.clone()),
                        Err(error) => match self.uncallable(ErrorKind::BrokenFunction, count) {
                            Err(_) => return Err(Error { kind: ErrorKind::BrokenFunction, ..error.clone() }),
                            stand_in => stand_in,
                        },
                    }
                }
            };
            let value = outcome.map_err(|fault| frame.place(fault))?;
            if let Some(result) = self.deliver(value, &mut frame) {
                return Ok(self.engine.output(&result));
            }
        }
    }

    /// Hands the current node's value to whatever waits for it, and moves on. Gives the result if nothing does.
    #[inline(always)]
    fn deliver(&mut self, mut value: Operand<'a>, frame: &mut Frame<'a>) -> Option<Operand<'a>> {
        loop {
            match frame.function.nodes[frame.at].role {
                Role::Left { decisive, parent }
                    if self.engine.truth(&value) == decisive && self.engine.reading(Rule::ShortCircuit) == 0 =>
                {
                    self.engine.apply(if decisive { Rule::Or } else { Rule::And });
                    (value, frame.at) = (Operand::boolean(decisive), parent as usize);
                }
                Role::Operand | Role::Left { .. } => {
                    self.stack.push(value);
                    frame.at += 1;
                    return None;
                }
                Role::Test { otherwise } => {
                    frame.at = if self.engine.truth(&value) { frame.at + 1 } else { otherwise as usize };
                    return None;
                }
                Role::Branch { parent } => {
                    self.engine.apply(Rule::Conditional);
                    frame.at = parent as usize;
                }
                Role::Body => {
                    self.engine.apply(Rule::Result);
                    let Some(caller) = self.callers.pop() else { return Some(value) };
                    self.engine.apply(Rule::Call);
                    self.stack.truncate(frame.base);
                    *frame = caller;
                }
            }
        }
    }

    /// Starts a call whose `count` arguments are on top of the stack.
    #[inline]
    fn enter(&mut self, entry: &'a Entry, function: &'a Function, count: usize) -> Outcome<Frame<'a>> {
        // No node is evaluated twice in one call, so the work can be paid for in advance.
        self.work += function.nodes.len() + function.slots.len();
        self.engine.limit(Rule::Work, self.work, MAX_WORK)?;
        self.engine.limit(Rule::CallDepth, self.callers.len() + 1, MAX_CALL_DEPTH)?;
        // To an engine that recurses over trees, a few calls of a large function are as deep as many of a small one.
        self.engine.apply_if(Rule::CallDepth, || self.callers.len() * function.nodes.len() > MAX_CALL_DEPTH);
        let is_running = || self.callers.iter().rev().any(|caller| std::ptr::eq(caller.entry, entry));
        if self.engine.reading_if(Rule::Recursion, is_running) == 1 {
            return Err(Fault::refused(Rule::Recursion));
        }
        if self.engine.reading_if(Rule::LeadingDefault, || function.has_leading_default()) == 1 {
            return Err(Fault::refused(Rule::LeadingDefault));
        }

        let base = self.stack.len() - count;
        self.drop_surplus(count, function.slots.len())?;
        for slot in function.slots.iter().skip(count) {
            let argument = match slot.default {
                Some(default) => {
                    self.engine.apply(Rule::Default);
                    constant(function, default)
                }
                None => {
                    let without_default = || function.slots.iter().filter(|slot| slot.default.is_none()).count();
                    self.engine.apply_if(Rule::SkippedDefault, || count >= without_default());
                    self.missing_argument()?
                }
            };
            self.stack.push(argument);
        }
        Ok(Frame { entry, function, at: 0, base })
    }

    #[inline]
    fn drop_surplus(&mut self, count: usize, wanted: usize) -> Outcome<()> {
        if count > wanted {
            if self.engine.reading(Rule::SurplusArguments) == 1 {
                return Err(Fault::new(ErrorKind::ArgumentCount, Rule::SurplusArguments));
            }
            self.stack.truncate(self.stack.len() - (count - wanted));
        }
        Ok(())
    }

    fn missing_argument(&mut self) -> Outcome<Operand<'a>> {
        self.engine.unknown(ErrorKind::ArgumentCount, Rule::MissingArguments)
    }

    fn uncallable(&mut self, kind: ErrorKind, count: u16) -> Outcome<Operand<'a>> {
        self.stack.truncate(self.stack.len() - usize::from(count));
        self.engine.unknown(kind, Rule::UnknownFunction)
    }

    #[inline]
    fn pop(&mut self) -> Operand<'a> {
        self.stack.pop().expect("each node follows its operands")
    }
}

#[inline]
fn constant(function: &Function, position: u32) -> Operand<'_> {
    let constant = &function.constants[position as usize];
    Operand::new(&constant.value, constant.views)
}
