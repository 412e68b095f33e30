//! A tree comes back the same from its canonical text, and from its JSON.

use super::super::{Answer, Case, Ocf};
use super::breach;
use crate::fuzz::Tested;
use crossroll_engine::ocf::limits::MAX_LENGTH;
use crossroll_engine::ocf::{Formula, Rule};

pub fn test(case: &Case) -> Tested<Ocf> {
    let formula = match Formula::parse(&case.text) {
        Ok(formula) => formula,
        Err(error) if case.text.get(error.range.clone()).is_some() => return Ok(()),
        Err(error) => {
            let why = format!("the error points at {:?}, which is no part of the text", error.range);
            return breach(error.rule, why, Answer::failure(error.code));
        }
    };
    let (tree, printed) = (formula.to_tree(), formula.print());
    // The spec contradicts itself where the canonical text is too long.
    if printed.len() > MAX_LENGTH && printed.encode_utf16().count() > MAX_LENGTH {
        return Ok(());
    }
    let why = if printed != case.text.as_str() && !Formula::parse(&printed).is_ok_and(|again| again.to_tree() == tree) {
        format!("it prints as {printed:?}, which does not parse to the same tree")
    } else if !Formula::from_tree(&tree).is_ok_and(|again| again.print() == printed) {
        "its JSON tree does not read back as the same formula".into()
    } else {
        return Ok(());
    };
    breach(Rule::RoundTrip, why, Answer { tree: Some(tree), ..Answer::default() })
}
