//! The built-in engine, misbehaving as its arguments say. The tests drive it.

use clap::{Parser, ValueEnum};
use crossroll::hunt::corpus;
use crossroll::json;
use crossroll::language::Language;
use crossroll::language::ocf::{Case, Ocf, Operation};
use crossroll_engine::ocf::Settings;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, exit};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::Duration;

#[derive(Parser)]
struct Script {
    /// What to do on a formula that contains `--on`
    #[arg(long, value_enum)]
    act: Option<Act>,
    #[arg(long, default_value = "666")]
    on: String,
    /// Do it on the Nth request of each process instead; the greeting is request 0
    #[arg(long)]
    at: Option<u64>,
    /// Keys to add to the greeting
    #[arg(long, default_value = "{}")]
    greeting: String,
    /// Reply only when no request is waiting
    #[arg(long)]
    buffered: bool,
    /// Plant a fault: rewrite each evaluated formula
    #[arg(long, value_name = "FROM=>TO")]
    rewrite: Vec<String>,
    /// Know only the answers of the embedded suite
    #[arg(long)]
    memorised: bool,
    /// Start a process that sleeps, and note both IDs in this file
    #[arg(long)]
    pids: Option<PathBuf>,
    #[arg(long)]
    sleeper: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Act {
    Die,
    Hang,
    Dawdle,
    Stray,
    StrayAfter,
    EndlessLine,
    WrongId,
    WrongShape,
    MissingKey,
    Throw,
    Decline,
    FloodStderr,
    /// Answer wrongly, but only the first time that any process is asked
    Flake,
}

fn main() -> anyhow::Result<()> {
    let script = Script::parse();
    if script.sleeper {
        sleep(Duration::from_secs(60));
        return Ok(());
    }
    if let Some(path) = &script.pids {
        let sleeper = Command::new(std::env::current_exe()?).arg("--sleeper").spawn()?.id();
        let ids = format!("{}\n{sleeper}\n", std::process::id());
        std::fs::File::options().create(true).append(true).open(path)?.write_all(ids.as_bytes())?;
    }
    let mut input = BufReader::with_capacity(1 << 20, io::stdin());
    let (mut line, mut pending) = (String::new(), Vec::new());
    for nth in 0.. {
        line.clear();
        if input.read_line(&mut line)? == 0 {
            break;
        }
        let request: Value = json::from_slice(line.as_bytes())?;
        let (reply, text) = respond(&script, request)?;
        let triggered = script.at.map_or(nth > 0 && text.contains(&script.on), |at| at == nth);
        match script.act.filter(|_| triggered) {
            Some(act) => misbehave(act, reply, &mut pending)?,
            None => json::write_line(&mut pending, &reply),
        }
        if !script.buffered || input.buffer().is_empty() {
            io::stdout().write_all(&std::mem::take(&mut pending))?;
        }
    }
    Ok(())
}

/// The reply to a request, and the request's formula.
fn respond(script: &Script, mut request: Value) -> anyhow::Result<(Value, String)> {
    if request.get("crossroll").is_some() {
        let mut greeting = json!({ "name": "scripted", "version": "1" });
        for (key, value) in serde_json::from_str::<serde_json::Map<_, _>>(&script.greeting)? {
            greeting[key] = value;
        }
        return Ok((greeting, String::new()));
    }
    for (from, to) in script.rewrite.iter().filter_map(|rewrite| rewrite.split_once("=>")) {
        for operation in ["evaluate", "roll"] {
            if let Some(Value::String(text)) = request["case"].get_mut(operation) {
                *text = text.replace(from, to);
            }
        }
    }
    static SEEN: LazyLock<HashSet<u64>> =
        LazyLock::new(|| corpus::load::<Ocf>(&[]).into_iter().flatten().map(|case| json::digest(&case)).collect());
    let case: Case = serde_json::from_value(request["case"].take())?;
    // Printed text is parsed again, so the parser is real.
    if script.memorised && case.operation != Operation::Parse && !SEEN.contains(&json::digest(&case)) {
        return Ok((json!({ "id": request["id"], "answer": { "error": "type-mismatch" } }), String::new()));
    }
    Ok((json!({ "id": request["id"], "answer": Ocf::answer(&case, &Settings::NEWEST) }), case.text.to_string()))
}

fn misbehave(act: Act, mut reply: Value, out: &mut Vec<u8>) -> io::Result<()> {
    let id = reply["id"].clone();
    match act {
        Act::Die => {
            eprintln!("\u{1b}[31mout of cheese");
            exit(3);
        }
        Act::Hang => sleep(Duration::from_secs(60)),
        Act::Dawdle => sleep(Duration::from_millis(100)),
        Act::Stray => out.extend(b"debug: \x1b[2Jhello\n"),
        Act::StrayAfter => {
            json::write_line(out, &reply);
            reply = "done".into();
        }
        Act::EndlessLine => loop {
            io::stdout().write_all(&[b'x'; 1 << 16])?;
        },
        Act::WrongId => reply["id"] = 0.into(),
        Act::WrongShape => reply["answer"] = json!([1, 2]),
        Act::MissingKey => reply["answer"] = json!({ "value": 666 }),
        Act::Throw => reply = json!({ "id": id, "crash": "it threw" }),
        Act::Decline => reply = json!({ "id": id, "unsupported": "not yet" }),
        Act::FloodStderr => io::stderr().write_all(&vec![b'e'; 20 << 20])?,
        Act::Flake if std::fs::File::create_new("flaked").is_ok() => reply["answer"] = json!({ "error": "overflow" }),
        Act::Flake => {}
    }
    json::write_line(out, &reply);
    Ok(())
}
