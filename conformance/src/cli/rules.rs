use super::options::print;
use crate::language::Language;
use crate::report::terminal::{BOLD, DIM};
use anyhow::{Result, ensure};
use crossroll_engine::{RuleInfo, Standing};
use std::io::{self, Write};

/// List the rules that findings are blamed on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll rules decimal")]
pub struct Rules {
    /// Only rules whose ID contains this
    #[arg(default_value = "", hide_default_value = true)]
    text: String,
    /// Only the rules that the spec leaves open
    #[arg(long)]
    open: bool,
}

impl Rules {
    pub fn execute<L: Language>(self) -> Result<u8> {
        let rules: Vec<_> =
            L::rules().iter().filter(|rule| rule.id.contains(&self.text) && (rule.is_open() || !self.open)).collect();
        ensure!(!rules.is_empty(), "no such rule's ID contains `{}`", self.text);
        print(|out| rules.into_iter().try_for_each(|rule| describe(rule, out))).map(|()| 0)
    }
}

pub fn describe(rule: &RuleInfo, out: &mut dyn Write) -> io::Result<()> {
    let open = if rule.is_open() { ", open" } else { "" };
    writeln!(
        out,
        "{BOLD}{}{BOLD:#} {DIM}[{}, since {}{open}]{DIM:#}\n  {}",
        rule.id, rule.section, rule.since, rule.text
    )?;
    match rule.standing {
        Standing::Stated => Ok(()),
        Standing::Frees(part) => writeln!(out, "  It frees {part}."),
        Standing::Readings(all) => all.iter().enumerate().try_for_each(|(number, reading)| {
            writeln!(out, "  {number}: {reading}{}", if number == 0 { " (ours)" } else { "" })
        }),
    }
}
