//! A package's functions, linked by their IDs.

use super::error::Fault;
use super::syntax::Kind;
use super::{Engine, Error, ErrorKind, Function, Observer, Output, Rule, RuleSet, Settings, Value};
use crate::Text;
use crate::data::same_name;

/// The functions of one quest package. One that does not parse is kept as its error, and spoils no other.
#[derive(Clone, Debug)]
pub struct Definitions {
    /// Sorted by ID.
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub id: Text,
    pub function: Result<Function, Error>,
    /// The rules that parsing met, if it was observed.
    pub rules: RuleSet,
}

impl Definitions {
    /// Parses each pair of an ID and a definition. Of two with one ID, the later counts.
    pub fn parse<'t>(definitions: impl IntoIterator<Item = (&'t str, &'t str)>) -> Self {
        Engine::new(&Settings::DEFAULT).define(definitions)
    }

    /// Calls the function with this ID.
    pub fn call(&self, id: &str, arguments: &[Value]) -> Result<Output, Error> {
        Engine::new(&Settings::DEFAULT).call(self, id, arguments)
    }

    /// The function with this ID, or why it does not parse.
    pub fn get(&self, id: &str) -> Option<Result<&Function, &Error>> {
        Some(self.entries[self.position(id)?].function.as_ref())
    }

    #[inline]
    pub(super) fn position(&self, id: &str) -> Option<usize> {
        // A scan is quicker while there are few, but linking a large package must not take quadratic time.
        if self.entries.len() <= 8 {
            self.entries.iter().position(|entry| same_name(&entry.id, id))
        } else {
            self.entries.binary_search_by(|entry| entry.id.as_str().cmp(id)).ok()
        }
    }

    /// Points the calls in one function at their callees, and gives the error for the first that has none.
    fn link(&mut self, caller: usize) -> Option<Error> {
        let mut unknown = None;
        for at in 0..self.entries[caller].function.as_ref().ok().filter(|function| function.has_calls)?.nodes.len() {
            let Entry { id, function, .. } = &self.entries[caller];
            let call = function.as_ref().ok()?.expression(at);
            let Kind::Call { count, .. } = call.node().kind else { continue };
            let callee = self.position(call.name()).map(|position| position as u32);
            if callee.is_none() && unknown.is_none() {
                let error = Fault::new(ErrorKind::Syntax, Rule::EarlyCheck).at(id, call.token_range());
                unknown = Some(Error { expected: Some("the ID of a function"), ..error });
            }
            self.entries[caller].function.as_mut().ok()?.nodes[at].kind = Kind::Call { callee, count };
        }
        unknown
    }
}

impl<O: Observer> Engine<'_, O> {
    /// As [`Definitions::parse`].
    ///
    /// The observer hears nothing yet. It hears the rules of a definition's syntax when a [call](Self::call) reaches
    /// that definition, so that one which plays no part in an answer is never blamed for it.
    pub fn define<'t>(&mut self, definitions: impl IntoIterator<Item = (&'t str, &'t str)>) -> Definitions {
        let mut entries: Vec<_> = definitions.into_iter().map(|(id, text)| self.entry(id, text)).collect();
        entries.reverse();
        entries.sort_by(|a, b| a.id.cmp(&b.id));
        entries.dedup_by(|a, b| a.id == b.id);

        let mut definitions = Definitions { entries };
        for caller in 0..definitions.entries.len() {
            let Some(unknown) = definitions.link(caller) else { continue };
            let entry = &mut definitions.entries[caller];
            entry.rules.applied(Rule::EarlyCheck);
            if self.settings.chosen(Rule::EarlyCheck) == 1 {
                entry.function = Err(unknown);
            }
        }
        definitions
    }

    #[inline]
    fn entry(&mut self, id: &str, text: &str) -> Entry {
        let mut listening = Engine::observed(self.settings, RuleSet::default());
        let parsed = if O::ACTIVE { listening.parse(text) } else { self.parse(text) };
        let function = parsed.map_err(|error| Error { function: id.into(), ..error });
        Entry { id: id.into(), function, rules: listening.observer }
    }
}
