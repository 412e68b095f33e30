//! Times the sides of a comparison in turns. Each side's best turn counts, which leaves out its warming up and the
//! machine's other work.

use super::Workload;
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TURN: Duration = Duration::from_millis(150);

/// Takes a turn, and gives the nanoseconds for one input.
pub type Side<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

pub fn best_of<const N: usize>(turns: usize, mut sides: [Side; N]) -> Result<[f64; N]> {
    let mut best = [f64::MAX; N];
    for _ in 0..turns {
        for (best, side) in best.iter_mut().zip(&mut sides) {
            *best = best.min(side()?);
        }
    }
    Ok(best)
}

/// A side whose turn is one call of `work`, which goes over `inputs`.
pub fn once<'a>(inputs: usize, mut work: impl FnMut() -> Result<()> + 'a) -> Side<'a> {
    Box::new(move || {
        let start = Instant::now();
        work().map(|()| start.elapsed().as_nanos() as f64 / inputs as f64)
    })
}

pub fn in_process(workload: &Workload) -> Side<'_> {
    Box::new(|| {
        let (start, mut rounds) = (Instant::now(), 0);
        while start.elapsed() < TURN {
            (workload.run)();
            rounds += 1;
        }
        Ok(start.elapsed().as_nanos() as f64 / (rounds * workload.len) as f64)
    })
}

/// A peer that times itself, as `turns.mjs` describes. It ends when the side is dropped.
pub fn subprocess(workload: &Workload, peer: &mut Command) -> Result<Side<'static>> {
    let mut process = peer.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut requests = process.stdin.take().context("stdin is piped")?;
    let mut replies = BufReader::new(process.stdout.take().context("stdout is piped")?).lines();
    writeln!(requests, "{}", workload.description)?;
    Ok(Box::new(move || {
        writeln!(requests, "{}", TURN.as_millis())?;
        Ok(replies.next().context("the peer stopped")??.parse()?)
    }))
}
