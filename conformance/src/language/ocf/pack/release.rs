//! A release's table gives each formula's canonical text and tree. Engines trust the tree, and people read the text.

use crate::check::{Diagnostic, Part};
use crossroll_engine::Data;
use crossroll_engine::ocf::Formula;
use crossroll_engine::pointer::escape;

pub fn verify(written: &str, entry: &Data, source: usize) -> Option<Diagnostic> {
    let pointer = format!("/formulas/{}", escape(written));
    let mismatch = |key: &str, message: String| Diagnostic {
        code: "tree-mismatch".into(),
        message,
        source,
        pointer: format!("{pointer}/{key}"),
        ..Diagnostic::default()
    };
    let formula = match Formula::parse(written) {
        Ok(formula) => formula,
        Err(error) => {
            let (code, message) = (error.code.to_string(), error.explanation());
            return Some(Diagnostic { code, message, source, pointer, part: Part::Key, ..Diagnostic::default() });
        }
    };
    let (canonical, text) = (formula.print(), entry.text("text").unwrap_or_default());
    let help = Some(format!("it should be `{canonical}`"));
    if text != canonical && Formula::parse(text).ok().as_ref() != Some(&formula) {
        return Some(Diagnostic { help, ..mismatch("text", format!("this text is another formula than `{written}`")) });
    }
    match entry.get("tree").filter(|tree| **tree != formula.to_tree()).map(Formula::from_tree) {
        Some(Ok(other)) => Some(mismatch("tree", format!("this tree is `{other}`, and its text is `{text}`"))),
        Some(Err(error)) => Some(mismatch("tree", format!("this is not the tree of `{text}`: {error}"))),
        None if text == canonical => None,
        None => {
            let warning = mismatch("text", "this text is not canonical".into());
            Some(Diagnostic { is_warning: true, code: "not-canonical".into(), help, ..warning })
        }
    }
}
