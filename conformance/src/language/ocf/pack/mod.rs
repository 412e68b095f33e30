//! Real packs, as source folders and as releases.

mod files;
mod realise;
mod release;
mod seeds;

use crate::check::{Checked, Diagnostic, Part};
use anyhow::Result;
use crossroll_engine::ocf::Code;
use files::Shelf;
pub use files::recognises;
pub use seeds::cases_of;
use std::path::PathBuf;

/// Checks each pack that is given, in a ruleset of its own with what it depends on.
pub fn check(paths: &[PathBuf]) -> Result<Checked> {
    let (mut shelf, mut checked) = (Shelf::open(paths)?, Checked::default());
    let mut subjects = Vec::new();
    for given in 0..shelf.given {
        let (ruleset, order) = shelf.ruleset(given)?;
        let (audit, pack) = (ruleset.check(order.len() - 1), &shelf.packs[given]);
        for problem in audit.problems {
            let (source, pointer) = shelf.packs[order[problem.spot.pack]].source_of(&problem.spot);
            let is_of_key = matches!(problem.code, Code::InvalidFamily | Code::MissingDependency | Code::DuplicateId);
            let help = (problem.code == Code::MissingDependency)
                .then(|| "give its folder or release as a further path".into());
            checked.diagnostics.push(Diagnostic {
                is_warning: problem.is_warning,
                code: problem.code.to_string(),
                message: problem.message,
                help: problem.help.or(help),
                source,
                pointer,
                part: problem.range.map_or(if is_of_key { Part::Key } else { Part::Value }, Part::Text),
            });
        }
        let entries = pack.table.as_map();
        checked
            .diagnostics
            .extend(entries.iter().filter_map(|(written, entry)| release::verify(written, entry, pack.first_source)));
        checked.checked = (checked.checked.0 + audit.checked as u64, "formula");
        for (count, why) in [
            (audit.unplaced, "formulas at a place that is not known, which were only parsed"),
            (audit.unresolved, "formulas that name something which a missing dependency may have"),
            (pack.upgrades, "upgrade scripts"),
            (pack.pack.dependencies().count(), "the version ranges of dependencies"),
        ] {
            checked
                .unchecked
                .extend((count > 0).then(|| (why.to_owned(), checked.unchecked.get(why).unwrap_or(&0) + count as u64)));
        }
        subjects.push(pack.pack.id().to_owned());
    }
    let found = shelf.packs[shelf.given..].iter();
    checked.remarks.extend(found.map(|found| format!("{} is taken from {}", found.pack.id(), found.path.display())));
    Ok(Checked { subject: subjects.join(", "), sources: shelf.sources, ..checked })
}
