//! The command line: a file for each command.

mod adapter;
mod eval;
mod hunt;
mod options;
mod record;
mod rules;
mod run;
mod serve;
mod shrink;

use crate::language::ocf::Ocf;
use crate::report::terminal;
use anyhow::Result;
use clap::{Parser, Subcommand, ValueEnum};
use std::process::ExitCode;

/// Finds where engines for game formula languages disagree with their spec, and with each other.
///
/// Exits 0 if nothing is wrong, 1 if an engine is wrong, and 2 if the job could not be done.
#[derive(Parser)]
#[command(name = "crossroll", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The formula language
    #[arg(long, global = true, value_enum, default_value_t = LanguageName::Ocf)]
    language: LanguageName,
    /// How many threads to use, and processes of each engine [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LanguageName {
    Ocf,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Hunt(hunt::Hunt),
    Shrink(shrink::Shrink),
    Eval(eval::Eval),
    Record(record::Record),
    Adapter(adapter::Adapter),
    Rules(rules::Rules),
    Serve(serve::Serve),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    dispatch(Cli::parse()).map(ExitCode::from).unwrap_or_else(|error| {
        _ = terminal::render_problems(&[format!("{error:#}")], true, &mut anstream::stderr());
        ExitCode::from(2)
    })
}

fn dispatch(Cli { command, language: LanguageName::Ocf, jobs }: Cli) -> Result<u8> {
    if let Command::Serve(serve) = command {
        return serve.execute::<Ocf>();
    }
    crate::interrupt::watch()?;
    // Reading the deepest YAML and JSON that we allow takes more stack than a thread has by default.
    rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).stack_size(32 << 20).build_global()?;
    match command {
        Command::Run(run) => run.execute::<Ocf>(),
        Command::Hunt(hunt) => hunt.execute::<Ocf>(),
        Command::Shrink(shrink) => shrink.execute::<Ocf>(),
        Command::Adapter(adapter) => adapter.execute(),
        Command::Eval(eval) => eval.execute(),
        Command::Record(record) => record.execute::<Ocf>(),
        Command::Rules(rules) => rules.execute::<Ocf>(),
        Command::Serve(_) => unreachable!("it needs no threads, and was started above"),
    }
}
