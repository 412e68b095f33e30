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

impl<O: Observer> Engine<'_, O> {
    /// As [`Definitions::call`].
    pub fn call(&mut self, definitions: &Definitions, id: &str, arguments: &[Value]) -> Result<Output, Error> {
        let Some(position) = definitions.position(id) else {
            self.apply(Rule::UnknownFunction);
            return Err(Fault::new(ErrorKind::UnknownFunction, Rule::UnknownFunction).at(id, 0..0));
        };
        let entry = &definitions.entries[position];
        let function = self.reach(entry).map_err(Error::clone)?;
        let mut stack = Vec::with_capacity(16);
        for argument in arguments {
            // Each arm writes its own operand: one that is put together first and then copied stalls the processor.
            match *argument {
                Value::Integer(integer) => stack.push(Operand::integer(integer)),
                Value::Double(double) => stack.push(Operand::double(double)),
                _ => stack.push(Operand::new(argument, Views::of(argument, self.settings))),
            }
        }
        let nudges = self.settings.nudges;
        let mut evaluator = Evaluator { engine: self, definitions, stack, callers: Vec::new(), work: 0, nudges };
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
}

struct Evaluator<'a, 'e, 's, O> {
    engine: &'e mut Engine<'s, O>,
    definitions: &'a Definitions,
    /// For each call in progress, its arguments and then the operands that wait for their operator.
    stack: Vec<Operand<'a>>,
    callers: Vec<Frame<'a>>,
    work: usize,
    /// Those of the settings that are not used up.
    nudges: u32,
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
    /// Each node replaces its operands on the stack with its value.
    fn run(&mut self, mut frame: Frame<'a>) -> Result<Output, Error> {
        loop {
            let node = &frame.function.nodes[frame.at];
            let outcome = match node.kind {
                Kind::Literal { constant: position } => self.give(0, constant(frame.function, position)),
                Kind::Variable { slot: Some(slot) } => {
                    self.engine.apply(Rule::Variable);
                    self.give(0, self.stack[frame.base + usize::from(slot)])
                }
                Kind::Variable { slot: None } => self.unknown(0, ErrorKind::UnknownVariable, Rule::UnknownVariable),
                Kind::Negate => {
                    let negated = self.engine.negate(top(&self.stack));
                    self.give(1, negated)
                }
                Kind::Not => {
                    let inverted = self.engine.not(top(&self.stack));
                    self.give(1, inverted)
                }
                Kind::Binary(operator) => self.binary(operator),
                Kind::Conditional => unreachable!("a conditional gets its value from a branch"),
                Kind::Subroutine { subroutine: Some(subroutine), count } => self.subroutine(subroutine, count.into()),
                Kind::Subroutine { subroutine: None, count } => {
                    self.unknown(count, ErrorKind::UnknownSubroutine, Rule::UnknownFunction)
                }
                Kind::Call { callee: None, count } => {
                    self.unknown(count, ErrorKind::UnknownFunction, Rule::UnknownFunction)
                }
                Kind::Call { callee: Some(callee), count } => {
                    let entry = &self.definitions.entries[callee as usize];
                    match self.engine.reach(entry) {
                        Ok(function) => {
                            self.callers.push(frame);
                            frame = self.enter(entry, function, count.into()).map_err(|fault| frame.place(fault))?;
                            continue;
                        }
                        Err(error) => Ok(self.broken(count, error)?),
                    }
                }
            };
            outcome.map_err(|fault| frame.place(fault))?;
            if let Role::Operand = node.role {
                frame.at += 1;
            } else if self.move_on(&mut frame) {
                return Ok(self.engine.output(top(&self.stack)));
            }
        }
    }

    /// Hands the current node's value to whatever waits for it. Gives true if nothing does, as it is the result.
    #[inline]
    fn move_on(&mut self, frame: &mut Frame<'a>) -> bool {
        loop {
            let last = self.stack.len() - 1;
            match frame.function.nodes[frame.at].role {
                Role::Left { decisive, parent }
                    if self.engine.truth(&self.stack[last]) == decisive
                        && self.engine.reading(Rule::ShortCircuit) == 0 =>
                {
                    self.engine.apply(if decisive { Rule::Or } else { Rule::And });
                    self.stack[last] = Operand::boolean(decisive);
                    frame.at = parent as usize;
                }
                Role::Operand | Role::Left { .. } => {
                    frame.at += 1;
                    return false;
                }
                Role::Test { otherwise } => {
                    frame.at = if self.engine.truth(&self.stack[last]) { frame.at + 1 } else { otherwise as usize };
                    self.stack.pop();
                    return false;
                }
                Role::Branch { parent } => {
                    self.engine.apply(Rule::Conditional);
                    frame.at = parent as usize;
                }
                Role::Body => {
                    self.engine.apply(Rule::Result);
                    let Some(caller) = self.callers.pop() else { return true };
                    self.engine.apply(Rule::Call);
                    self.stack[frame.base] = self.stack[last];
                    self.stack.truncate(frame.base + 1);
                    *frame = caller;
                }
            }
        }
    }

    /// Starts a call whose `count` arguments are on top of the stack.
    #[inline(always)]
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
            if let Some(default) = slot.default {
                self.engine.apply(Rule::Default);
                self.stack.push(constant(function, default.into()));
            } else {
                let without_default = || function.slots.iter().filter(|slot| slot.default.is_none()).count();
                self.engine.apply_if(Rule::SkippedDefault, || count >= without_default());
                self.missing_argument()?;
            }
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

    fn missing_argument(&mut self) -> Outcome<()> {
        self.unknown(0, ErrorKind::ArgumentCount, Rule::MissingArguments)
    }

    /// Gives what an open rule makes of something that is not there.
    #[cold]
    fn unknown(&mut self, operands: u16, kind: ErrorKind, rule: Rule) -> Outcome<()> {
        match self.engine.reading(rule) {
            0 => Err(Fault::new(kind, rule)),
            1 => self.give(operands.into(), Operand::double(f64::NAN)),
            _ => self.give(operands.into(), Operand::boolean(false)),
        }
    }

    /// Calls a function that does not parse.
    #[cold]
    fn broken(&mut self, arguments: u16, error: &Error) -> Result<(), Error> {
        if error.kind == ErrorKind::Limit {
            return Err(error.clone());
        }
        let kind = ErrorKind::BrokenFunction;
        self.unknown(arguments, kind, Rule::UnknownFunction).map_err(|_| Error { kind, ..error.clone() })
    }

    /// Ends a step that succeeds: replaces its operands with its value.
    ///
    /// Writing the value in place is much quicker than passing it up inside a `Result`.
    #[inline(always)]
    fn give(&mut self, operands: usize, value: Operand<'a>) -> Outcome<()> {
        if operands == 0 {
            self.stack.push(value);
        } else {
            let first = self.stack.len() - operands;
            self.stack[first] = value;
            self.stack.truncate(first + 1);
        }
        Ok(())
    }
}

#[inline]
fn top<'s, 'a>(stack: &'s [Operand<'a>]) -> &'s Operand<'a> {
    stack.last().expect("each node follows its operands")
}

#[inline]
fn constant(function: &Function, position: u32) -> Operand<'_> {
    let constant = &function.constants[position as usize];
    Operand::new(&constant.value, constant.views)
}
