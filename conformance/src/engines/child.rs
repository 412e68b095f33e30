//! One child process, seen as lines in and lines out. It never blocks past a deadline, and dies when dropped.

use crate::interrupt;
use crate::protocol::MAX_LINE;
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io::{self, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How often a wait looks up, to notice Ctrl-C, or a death behind a pipe that a grandchild holds open.
const TICK: Duration = Duration::from_millis(25);
/// How long a process gets to finish its last words.
const GRACE: Duration = Duration::from_millis(200);
const STDERR_TAIL: usize = 2000;

/// Why no line came.
pub enum Silence {
    Closed,
    TimedOut,
    /// Time ran out in the middle of a line.
    Unfinished,
    LineTooLong,
    Interrupted,
}

pub struct Child {
    process: Box<dyn ChildWrapper>,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    buffer: Vec<u8>,
    /// Where in `buffer` the next line starts, and how far it has been searched for its end.
    start: usize,
    searched: usize,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_closed: Receiver<()>,
}

/// Hands each chunk of `pipe` to `take`, until the pipe closes or `take` says to stop.
fn drain(mut pipe: impl Read + Send + 'static, mut take: impl FnMut(&[u8]) -> bool + Send + 'static) {
    thread::spawn(move || {
        let mut chunk = vec![0; 1 << 16];
        loop {
            match pipe.read(&mut chunk) {
                Ok(length @ 1..) if take(&chunk[..length]) => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    });
}

impl Child {
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        // A group, or a job, lets us kill what the engine itself starts.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        // If we are killed outright, the kernel does it for us. Our threads last as long as we do.
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::new(9)?);
        let mut process = command.spawn()?;
        let piped = "all three streams are piped";

        let (input, requests) = mpsc::channel::<Vec<u8>>();
        let mut stdin = process.stdin().take().expect(piped);
        thread::spawn(move || requests.into_iter().try_for_each(|bytes| stdin.write_all(&bytes)));

        // Bounded, so that an engine that floods stdout waits for us instead of filling our memory.
        let (chunks, output) = mpsc::sync_channel(64);
        drain(process.stdout().take().expect(piped), move |chunk| chunks.send(chunk.to_vec()).is_ok());

        let stderr = Arc::new(Mutex::new(Vec::new()));
        let (tail, (open, stderr_closed)) = (stderr.clone(), mpsc::channel());
        drain(process.stderr().take().expect(piped), move |chunk| {
            let _held_until_the_pipe_closes: &Sender<()> = &open;
            let mut tail = tail.lock().expect("nothing panics with the lock");
            tail.extend_from_slice(&chunk[chunk.len().saturating_sub(STDERR_TAIL)..]);
            let excess = tail.len().saturating_sub(STDERR_TAIL);
            tail.drain(..excess);
            true
        });
        Ok(Self {
            process,
            input: Some(input),
            output,
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            stderr,
            stderr_closed,
        })
    }

    /// Never blocks. If the process is gone, reading will tell.
    pub fn send(&self, bytes: Vec<u8>) {
        if let Some(input) = &self.input {
            _ = input.send(bytes);
        }
    }

    /// The next line that is not blank.
    pub fn line(&mut self, timeout: Duration) -> Result<&[u8], Silence> {
        let mut deadline = None;
        loop {
            while let Some(offset) = memchr::memchr(b'\n', &self.buffer[self.searched..]) {
                let line = self.start..self.searched + offset;
                (self.start, self.searched) = (line.end + 1, line.end + 1);
                if !self.buffer[line.clone()].trim_ascii().is_empty() {
                    return Ok(&self.buffer[line]);
                }
            }
            self.buffer.drain(..self.start);
            (self.start, self.searched) = (0, self.buffer.len());
            if self.buffer.len() > MAX_LINE {
                return Err(Silence::LineTooLong);
            }
            self.receive(*deadline.get_or_insert_with(|| Instant::now() + timeout))?;
        }
    }

    fn receive(&mut self, deadline: Instant) -> Result<(), Silence> {
        let mut exited = false;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            if interrupt::requested() {
                return Err(Silence::Interrupted);
            } else if left.is_zero() {
                return Err(if self.buffer.trim_ascii().is_empty() { Silence::TimedOut } else { Silence::Unfinished });
            }
            match self.output.recv_timeout(left.min(TICK)) {
                Ok(chunk) => {
                    self.buffer.extend_from_slice(&chunk);
                    return Ok(());
                }
                Err(RecvTimeoutError::Timeout) if !exited => exited = matches!(self.process.try_wait(), Ok(Some(_))),
                Err(_) => return Err(Silence::Closed),
            }
        }
    }

    /// Closes stdin, which tells an engine to exit.
    pub fn close(&mut self) {
        self.input = None;
    }

    /// How the process ended, if it does so soon.
    pub fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.process.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_micros(500)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Kills the process, and gives the tail of its stderr.
    pub fn last_words(mut self) -> String {
        _ = self.process.start_kill();
        _ = self.stderr_closed.recv_timeout(GRACE);
        let tail = self.stderr.lock().expect("nothing panics with the lock");
        String::from_utf8_lossy(&tail).trim_end().to_owned()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        _ = self.process.start_kill();
        _ = self.process.wait();
    }
}
