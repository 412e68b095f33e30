//! Finds computed fields that depend on themselves.

use super::Linter;
use super::index::address;
use crate::sheetdemon::Rule;
use crate::sheetdemon::json::{Json, Path};
use foldhash::HashMap;
use serde_json::Value;

/// The computed fields that each computed field of a sheet reads, all by address.
#[derive(Default)]
pub struct Reads(HashMap<usize, Vec<usize>>);

impl Reads {
    pub fn note(&mut self, reader: &Value, field: &Value) {
        if reader.word("type") == "computed" && field.word("type") == "computed" {
            self.0.entry(address(reader)).or_default().push(address(field));
        }
    }
}

impl Linter<'_, '_, '_> {
    /// A depth-first search with its own stack, since a chain of fields may be as long as the pack.
    pub(super) fn computed_loops(&mut self, fields: &[Value], at: &Path) {
        let Reads(mut unvisited) = std::mem::take(&mut self.reads);
        let (mut on_path, mut looping) = (foldhash::HashSet::default(), foldhash::HashSet::default());
        for field in fields {
            let mut path = Vec::from_iter(unvisited.remove_entry(&address(field)));
            on_path.extend(path.iter().map(|(reader, _)| *reader));
            while let Some((reader, reads)) = path.last_mut() {
                match reads.pop() {
                    Some(read) if on_path.contains(&read) => _ = looping.insert(read),
                    Some(read) => path.extend(unvisited.remove_entry(&read).inspect(|_| _ = on_path.insert(read))),
                    None => {
                        on_path.remove(reader);
                        path.pop();
                    }
                }
            }
        }
        for (n, field) in fields.iter().enumerate().filter(|(_, field)| looping.contains(&address(field))) {
            self.fail(
                Rule::Cycle,
                &at.index(n).key("formula"),
                format_args!("`{}` depends on itself", field.word("id")),
            );
        }
    }
}
