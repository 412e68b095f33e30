//! A BetonQuest case from flags, and its answers in words.

use super::{Fault, Shown};
use crate::json;
use crate::language::betonquest::{Answer, BetonQuest, Case, argument};
use crate::report::terminal::{DIM, RED};
use crate::report::text::{brief, visible};
use anyhow::{Context, Result, ensure};
use crossroll_engine::Version;
use crossroll_engine::betonquest::{Engine, Function, Settings, Subroutine, Value};

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "betonquest")]
#[command(next_help_heading = "BetonQuest")]
pub struct Flags {
    /// The definition's arguments. 5 is an integer, 5.0 a double and true a boolean; '"5"' or any other word is a string
    #[arg(value_name = "ARGUMENT", allow_negative_numbers = true)]
    arguments: Vec<String>,
    /// Another function, for the first to call. The first has the ID f. Repeatable
    #[arg(long, value_name = "ID=DEFINITION")]
    function: Vec<String>,
}

impl Flags {
    pub fn case(&self, formula: &str) -> Result<Case> {
        let mut case = if is_definition(formula) {
            Case::single(formula, self.arguments.iter().map(|word| argument(word)).collect())
        } else {
            ensure!(self.arguments.is_empty(), "arguments need a definition, such as 'f(a) = a + 1'");
            // The parameter is named so that a stray variable is still unknown.
            Case::single(&format!("f(unused) = {formula}"), vec![Value::Integer(0)])
        };
        for flag in &self.function {
            let split = flag.split_once('=').filter(|(id, _)| !id.contains('('));
            let (id, text) = split.with_context(|| format!("--function {flag}: expected ID=DEFINITION"))?;
            ensure!(case.functions.get(id.trim()).is_none(), "--function {flag}: the ID is taken");
            case = case.with_function(id.trim(), text);
        }
        Ok(case)
    }
}

/// `abs(-5) = 5` is a comparison, but `f(a) = 1 +` is a definition with a mistake.
fn is_definition(text: &str) -> bool {
    let is_own_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|character| character.is_alphanumeric() || character == '_')
            && Subroutine::from_name(name).is_none()
    };
    let has_head = text.split_once('(').is_some_and(|(name, rest)| is_own_name(name.trim()) && rest.contains('='));
    has_head || Function::parse(text).is_ok()
}

impl Shown for BetonQuest {
    fn describe(answer: &Answer) -> String {
        match answer {
            Answer { error: Some(code), .. } => format!("{RED}{} error{RED:#}", brief(code)),
            Answer { number: Some(number), string: Some(string), boolean: Some(boolean), .. } => {
                format!("{} {DIM}(number {}, boolean {boolean}){DIM:#}", visible(string), Value::Double(number.0))
            }
            _ => visible(&json::to_string(answer)),
        }
    }

    fn fault(case: &Case, _: Version) -> Option<Fault<'_>> {
        let error = case.solve(&mut Engine::new(&Settings::DEFAULT)).err()?;
        Some(Fault { text: case.functions.get(&error.function)?, message: error.to_string(), range: error.range })
    }
}
