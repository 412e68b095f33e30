//! The command line: a file for each command.

mod adapter;
mod certify;
mod check;
mod completions;
mod eval;
mod hunt;
mod minimise;
mod options;
mod outputs;
mod record;
mod report;
mod rules;
mod run;
mod schema;
mod serve;
mod shrink;
mod verify;

use crate::language::Language;
use crate::language::registry::{self, in_language};
use crate::report::terminal;
use crate::suite;
use anyhow::Result;
use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Finds where engines for game formula languages disagree with their spec, and with each other.
///
/// Exits 0 if nothing is wrong, 1 if an engine is wrong, and 2 if the job could not be done.
#[derive(Parser)]
#[command(name = "crossroll", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The formula language, unless the files given are in another
    #[arg(long, global = true, value_parser = registry::NAMES, default_value = registry::NAMES[0])]
    language: String,
    /// How many threads to use, and processes of each engine [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Hunt(hunt::Hunt),
    Certify(certify::Certify),
    Verify(verify::Verify),
    Report(report::Report),
    Shrink(shrink::Shrink),
    Minimise(minimise::Minimise),
    Eval(eval::Eval),
    Check(check::Check),
    Record(record::Record),
    Adapter(adapter::Adapter),
    Rules(rules::Rules),
    Schema(schema::Schema),
    Serve(serve::Serve),
    Completions(completions::Completions),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    dispatch(Cli::parse()).map(ExitCode::from).unwrap_or_else(|error| {
        _ = terminal::render_problems(&[format!("{error:#}")], true, &mut anstream::stderr());
        ExitCode::from(2)
    })
}

fn dispatch(Cli { command, language, jobs }: Cli) -> Result<u8> {
    // An engine needs no threads, and should simply die on Ctrl-C.
    if !matches!(command, Command::Serve(_)) {
        crate::interrupt::watch()?;
        // Reading the deepest YAML and JSON that we allow takes more stack than a thread has by default.
        rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).stack_size(32 << 20).build_global()?;
    }
    in_language!(language_of(&command, &language)?, L => match command {
        Command::Run(run) => run.execute::<L>(),
        Command::Hunt(hunt) => hunt.execute::<L>(),
        Command::Certify(certify) => certify.execute::<L>(),
        Command::Verify(verify) => verify.execute(),
        Command::Report(report) => report.execute(),
        Command::Shrink(shrink) => shrink.execute::<L>(),
        Command::Minimise(minimise) => minimise.execute::<L>(),
        Command::Eval(eval) => eval.execute(L::NAME),
        Command::Check(check) => check.execute::<L>(),
        Command::Record(record) => record.execute::<L>(),
        Command::Adapter(adapter) => adapter.execute(),
        Command::Rules(rules) => rules.execute::<L>(),
        Command::Schema(schema) => schema.execute::<L>(),
        Command::Serve(serve) => serve.execute(),
        Command::Completions(completions) => completions.execute(),
    })
}

/// A file's content decides its own language.
fn language_of<'a>(command: &Command, given: &'a str) -> Result<&'a str> {
    let paths = match command {
        Command::Check(check) => return Ok(registry::of_content(&check.paths[0]).unwrap_or(given)),
        Command::Hunt(hunt) => match hunt.paths.first().and_then(|path| registry::of_content(path)) {
            Some(language) => return Ok(language),
            None => &hunt.paths,
        },
        Command::Certify(certify) => &certify.paths,
        Command::Record(record) => &record.cases.paths,
        Command::Shrink(shrink) => &shrink.cases.paths,
        _ => return Ok(given),
    };
    in_language!(given, L => Ok(suite::language_under::<L>(paths)))
}
