//! An engine that runs as subprocesses: pipelining, and finding the one case at fault when a process is lost.

use super::child::{Child, Silence};
use super::{Health, Profile};
use crate::language::Language;
use crate::protocol::{self, Breakdown, Greeting, Hello, Line, MAX_LINE, Reply};
use crate::verdict::Verdict;
use crate::{interrupt, json};
use anyhow::{Context, Result, anyhow, bail};
use serde::de::IgnoredAny;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

/// How many losses an engine is restarted after. A time-out takes far longer than a death, and counts for more.
const RESTARTS: u32 = 1000;
const TIMEOUT_COST: u32 = 25;

/// The processes of one engine. Each thread that asks takes one that is idle, or starts another.
pub struct Pool<L: Language> {
    words: Vec<String>,
    timeout: Duration,
    probe: L::Case,
    idle: Mutex<Vec<Connection>>,
    health: Mutex<Health>,
    spent: AtomicU32,
    answers_probe: AtomicBool,
    pub deadline: OnceLock<Instant>,
}

struct Connection {
    child: Child,
    next_id: u64,
}

/// Why an exchange ended early. `None` means that we gave up or were interrupted, which is nobody's fault.
type Loss = Option<Breakdown>;

impl<L: Language> Pool<L> {
    pub fn start(command: &str, timeout: Duration) -> Result<(Self, Profile)> {
        let start = || {
            let words = shell_words::split(command)?;
            let (connection, greeting) = Connection::open::<L>(&words, timeout)?;
            let profile = Profile::declared::<L>(greeting, command.to_owned())?;
            let probe = L::probe(profile.operations.first().unwrap_or(&L::OPERATIONS[0]));
            let (idle, health, spent, answers_probe) =
                (Mutex::new(vec![connection]), Mutex::default(), 0.into(), false.into());
            anyhow::Ok((
                Self { words, timeout, probe, idle, health, spent, answers_probe, deadline: OnceLock::new() },
                profile,
            ))
        };
        start().with_context(|| format!("the engine `{command}` did not start"))
    }

    pub fn ask(&self, cases: &[&L::Case]) -> Vec<Reply<L::Answer>> {
        let mut replies = Vec::with_capacity(cases.len());
        while replies.len() < cases.len() {
            let idle = lock(&self.idle).pop();
            let outcome = idle
                .ok_or(None)
                .or_else(|_: Loss| self.fresh())
                .and_then(|connection| self.exchange(connection, &cases[replies.len()..], &mut replies));
            match outcome {
                Ok(connection) => lock(&self.idle).push(connection),
                Err(Some(breakdown)) if self.recover(cases, &mut replies, &breakdown).is_some() => {}
                Err(_) => replies.resize(cases.len(), Reply::Skipped),
            }
        }
        // A long hunt must not use up its restarts on a rare fault, so answering a whole batch earns one back.
        if cases.len() > 100 && !replies.iter().any(Reply::is_fatal) {
            _ = self.spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |spent| spent.checked_sub(1));
        }
        replies
    }

    pub fn is_later_than(&self, grace: Duration) -> bool {
        self.deadline.get().is_some_and(|&deadline| Instant::now() > deadline + grace)
    }

    pub fn is_abandoned(&self) -> bool {
        lock(&self.health).abandoned.is_some()
    }

    pub fn finish(self) -> Health {
        let mut idle = lock(&self.idle);
        idle.iter_mut().for_each(|connection| connection.child.close());
        idle.iter_mut().for_each(|connection| _ = connection.child.exit_status());
        std::mem::take(&mut lock(&self.health))
    }

    fn abandon(&self, why: String) {
        lock(&self.health).abandoned.get_or_insert(why);
    }

    fn fresh(&self) -> Result<Connection, Loss> {
        if self.is_abandoned() || interrupt::requested() {
            return Err(None);
        }
        Connection::open::<L>(&self.words, self.timeout).map(|(connection, _)| connection).map_err(|error| {
            if !interrupt::requested() {
                self.abandon(format!("it did not start again: {error:#}"));
            }
            None
        })
    }

    /// Sends all the cases at once, and adds each reply to `replies` as it comes.
    fn exchange(
        &self,
        mut connection: Connection,
        cases: &[&L::Case],
        replies: &mut Vec<Reply<L::Answer>>,
    ) -> Result<Connection, Loss> {
        let ids = connection.next_id..connection.next_id + cases.len() as u64;
        connection.next_id = ids.end;
        let mut requests = Vec::with_capacity(cases.len() * 128);
        for (id, case) in ids.clone().zip(cases) {
            json::write_line(&mut requests, &Line::<_, ()>::new(Some(id), Some(case), Reply::Skipped));
        }
        connection.child.send(requests);
        for id in ids {
            match connection.reply::<L>(id, self.timeout) {
                Ok(reply) => replies.push(reply),
                Err(loss) => {
                    let stderr = Some(connection.child.last_words());
                    return Err(loss.map(|(verdict, message)| Breakdown { verdict, message, stderr }));
                }
            }
        }
        Ok(connection)
    }

    /// Settles at least one more reply after `loss`, or gives up on the engine.
    ///
    /// Replies may have been buffered, so the first case without one need not be at fault. A case is blamed only if
    /// it does it again, alone, in a fresh process.
    fn recover(&self, cases: &[&L::Case], replies: &mut Vec<Reply<L::Answer>>, loss: &Breakdown) -> Option<()> {
        if self.is_later_than(Duration::ZERO) && self.answers_probe.load(Ordering::Relaxed) {
            return None;
        }
        let cost = if loss.verdict == Verdict::Timeout { TIMEOUT_COST } else { 1 };
        if self.spent.fetch_add(cost, Ordering::Relaxed) >= RESTARTS {
            self.abandon(format!(
                "it used up its restarts: {RESTARTS} deaths, or {} time-outs",
                RESTARTS / TIMEOUT_COST
            ));
            return None;
        }
        if self.convict_latest(cases, replies)? {
            return Some(());
        }
        let began = Instant::now();
        let mut connection = self.fresh();
        while replies.len() < cases.len() && connection.is_ok() {
            connection = connection
                .and_then(|connection| self.exchange(connection, &cases[replies.len()..=replies.len()], replies));
        }
        let incident = match connection {
            Err(again) => Some(again?).filter(|_| self.convict_latest(cases, replies) == Some(false)),
            // Buffered replies to slow cases can look like a hang, though each case is in time.
            Ok(_) if loss.verdict == Verdict::Timeout && began.elapsed() > self.timeout / 2 => None,
            Ok(_) => Some(loss.clone()),
        };
        lock(&self.health).incidents.extend(incident);
        Some(())
    }

    /// Tries the first unanswered case alone, and then the one before it, which may have misbehaved after answering.
    fn convict_latest(&self, cases: &[&L::Case], replies: &mut Vec<Reply<L::Answer>>) -> Option<bool> {
        let latest = replies.len();
        for position in [Some(latest), latest.checked_sub(1)].into_iter().flatten() {
            if replies.get(position).is_some_and(Reply::is_fatal) {
                continue;
            }
            match self.alone(cases[position]) {
                Ok(reply) => replies.extend((position == latest).then_some(reply)),
                Err(breakdown) => {
                    let guilty = Reply::Failed(Box::new(breakdown?));
                    self.test_probe()?;
                    replies.resize(latest + 1, Reply::Skipped);
                    replies[position] = guilty;
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Asks a fresh process one case, and then the probe, to see that it is still in step.
    fn alone(&self, case: &L::Case) -> Result<Reply<L::Answer>, Loss> {
        let mut replies = Vec::new();
        let connection = self.exchange(self.fresh()?, &[case], &mut replies)?;
        self.exchange(connection, &[&self.probe], &mut replies)?;
        Ok(replies.swap_remove(0))
    }

    /// An engine that fails on everything is broken as a whole, and no case is to blame.
    fn test_probe(&self) -> Option<()> {
        if !self.answers_probe.load(Ordering::Relaxed)
            && let Err(loss) = self.alone(&self.probe)
        {
            let breakdown = loss?;
            let hint =
                if breakdown.verdict == Verdict::Timeout { " Does it flush stdout after each reply?" } else { "" };
            self.abandon(format!("it fails even on {}: {}.{hint}", json::to_string(&self.probe), breakdown.message));
            lock(&self.health).incidents.push(breakdown);
            return None;
        }
        self.answers_probe.store(true, Ordering::Relaxed);
        Some(())
    }
}

impl Connection {
    fn open<L: Language>(words: &[String], timeout: Duration) -> Result<(Self, Greeting)> {
        let [program, arguments @ ..] = words else { bail!("the command is empty") };
        let mut child = Child::spawn(program, arguments).map_err(|error| {
            anyhow!("cannot run `{program}`: {error}. The command is split into words and run with no shell")
        })?;
        let mut hello = Vec::new();
        json::write_line(&mut hello, &Hello { crossroll: protocol::VERSION, language: L::NAME.into() });
        child.send(hello);
        // Starting a runtime takes far longer than answering a case.
        let patience = (timeout * 5).max(Duration::from_secs(3));
        let problem = match child.line(patience).map(protocol::without_bom) {
            Ok(line) => match json::from_slice(line) {
                Ok(greeting) => return Ok((Self { child, next_id: 1 }, greeting)),
                Err(error) => format!(
                    "its first line is no greeting ({error}): {}\nIt must be {{\"name\":…,\"version\":…}}; other output belongs on stderr",
                    excerpt(line)
                ),
            },
            Err(Silence::TimedOut | Silence::Unfinished) => format!(
                "it sent no greeting in {patience:?}. Does it read one line, answer with one that ends in a line break, and flush stdout?"
            ),
            Err(Silence::Closed) => format!("{} before greeting", ending(&mut child)),
            Err(Silence::LineTooLong) => "its first line does not end".into(),
            Err(Silence::Interrupted) => "interrupted".into(),
        };
        match child.last_words() {
            stderr if stderr.is_empty() => bail!(problem),
            stderr => bail!("{problem}\nIts stderr ends:\n{stderr}"),
        }
    }

    fn reply<L: Language>(
        &mut self,
        id: u64,
        timeout: Duration,
    ) -> Result<Reply<L::Answer>, Option<(Verdict, String)>> {
        Err(Some(match self.child.line(timeout) {
            Ok(line) => match protocol::read_line::<IgnoredAny, _>(line) {
                Ok((Some(answered), _, reply)) if answered == id => return Ok(reply),
                // The IDs stay out of the message: they depend on how the work was divided.
                Ok((Some(_), ..)) => (Verdict::Protocol, "a reply with the wrong `id`".into()),
                Ok((None, ..)) => (Verdict::Protocol, format!("a line with no `id`: {}", excerpt(line))),
                Err(_) => (Verdict::Protocol, format!("a line that is no reply: {}", excerpt(line))),
            },
            Err(Silence::Closed) => (Verdict::Crash, ending(&mut self.child)),
            Err(Silence::Unfinished) => (Verdict::Protocol, format!("a line that did not end in {timeout:?}")),
            Err(Silence::TimedOut) => (Verdict::Timeout, format!("no answer in {timeout:?}")),
            Err(Silence::LineTooLong) => (Verdict::Protocol, format!("a line of more than {} MiB", MAX_LINE >> 20)),
            Err(Silence::Interrupted) => return Err(None),
        }))
    }
}

fn ending(child: &mut Child) -> String {
    child.exit_status().map_or("it closed its stdout".into(), |status| format!("it ended ({status})"))
}

fn excerpt(line: &[u8]) -> String {
    String::from_utf8_lossy(&line[..line.len().min(200)]).trim_end().to_owned()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics with the lock")
}
