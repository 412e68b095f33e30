use super::options::{Cases, Engines, interruption, print, progress_bar, until_hang_up};
use crate::engines::{Engine, recording};
use crate::language::Language;
use crate::output;
use crate::protocol::Reply;
use crate::report::text::{plural, visible};
use crate::suite::Suite;
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use std::io::Write;
use std::path::PathBuf;

/// Save an engine's answers as a recording, which `run` can judge where the engine cannot run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll record cases/ --engine 'node adapter.mjs' --out my-engine.jsonl")]
pub struct Record {
    #[command(flatten)]
    engines: Engines,
    /// The .jsonl file to write [default: stdout]
    #[arg(long, short, visible_alias = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub cases: Cases,
}

impl Record {
    pub fn execute<L: Language>(self) -> Result<u8> {
        let suite = self.cases.open::<L>()?;
        let engine = self.engines.start_one::<L>(self.cases.spec_version)?;
        let Some(path) = &self.out else {
            return until_hang_up(record(suite, engine, &mut std::io::stdout().lock()).map(drop)).map(|()| 0);
        };
        let mut recorded = 0;
        output::write_file(path, |out| record(suite, engine, out).map(|count| recorded = count))?;
        print(|out| {
            writeln!(out, "recorded {} in {}", plural(recorded, "case"), visible(&path.display().to_string()))
        })?;
        Ok(0)
    }
}

/// Fails unless every case is recorded, so that no file with gaps is left behind.
fn record<L: Language>(mut suite: Suite<L>, engine: Engine<L>, out: &mut dyn Write) -> Result<u64> {
    let mut header = Vec::new();
    recording::write_header::<L>(&mut header, &engine.profile);
    out.write_all(&header)?;
    let bar = progress_bar(suite.known_len());
    while let Some(wave) = suite.next_wave().filter(|_| suite.problems.is_empty() && interruption().is_none()) {
        let batches = wave.par_chunks(256).map(|batch| {
            let cases: Vec<_> = batch.iter().map(|item| &item.case).collect();
            let mut lines = Vec::new();
            for (case, reply) in cases.iter().zip(engine.ask(&cases)).filter(|(_, reply)| *reply != Reply::Skipped) {
                recording::write_entry::<L>(&mut lines, case, reply);
            }
            bar.inc(batch.len() as u64);
            lines
        });
        batches.collect::<Vec<_>>().iter().try_for_each(|lines| out.write_all(lines))?;
    }
    let abandoned = engine.finish().abandoned.map(|why| format!("gave up on the engine: {why}"));
    let problems: Vec<_> = suite.problems.into_iter().chain(abandoned).chain(interruption()).collect();
    if !problems.is_empty() {
        bail!(problems.join("\n"));
    }
    ensure!(bar.position() > 0, "there is no case to record");
    Ok(bar.position())
}
