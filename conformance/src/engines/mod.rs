//! The engines that cases are put to: the built-in one, subprocesses, and recordings.

mod child;
mod process;
pub mod recording;

use crate::language::Language;
use crate::protocol::{Breakdown, Greeting, Reply};
use anyhow::{Result, anyhow};
use crossroll_engine::Version;
use process::Pool;
use std::time::{Duration, Instant};

/// Who an engine is, and what it declares.
#[derive(Clone, Debug)]
pub struct Profile {
    pub name: String,
    pub version: String,
    /// The spec version that it is judged at.
    pub spec: Version,
    pub operations: Vec<&'static str>,
    /// Its command line, or the path of its recording.
    pub source: Option<String>,
    pub recorded: bool,
}

impl Profile {
    pub fn built_in<L: Language>(spec: Version) -> Self {
        let (name, version) = ("crossroll".into(), env!("CARGO_PKG_VERSION").into());
        Self { name, version, spec, operations: [L::OPERATIONS, L::EXTENSIONS].concat(), source: None, recorded: false }
    }

    fn declared<L: Language>(greeting: Greeting, source: String) -> Result<Self> {
        let spec = greeting
            .spec_version
            .map_or(Ok(L::NEWEST), |text| text.parse())
            .map_err(|error| anyhow!("specVersion: {error}"))?;
        let operations = greeting.operations.map_or(L::OPERATIONS.to_vec(), |declared| {
            L::OPERATIONS
                .iter()
                .chain(L::EXTENSIONS)
                .copied()
                .filter(|operation| declared.iter().any(|one| one == operation))
                .collect()
        });
        Ok(Self {
            name: greeting.name,
            version: greeting.version,
            spec,
            operations,
            source: Some(source),
            recorded: false,
        })
    }

    pub fn greeting(&self) -> Greeting {
        let operations = Some(self.operations.iter().map(ToString::to_string).collect());
        Greeting {
            name: self.name.clone(),
            version: self.version.clone(),
            spec_version: Some(self.spec.to_string()),
            operations,
        }
    }

    pub fn accepts<L: Language>(&self, case: &L::Case) -> bool {
        self.operations.contains(&L::operation(case))
    }

    /// Whether a case needs an extension that the engine has not opted into, and so is none of its business.
    pub fn opts_out<L: Language>(&self, case: &L::Case) -> bool {
        L::EXTENSIONS.contains(&L::operation(case)) && !self.accepts::<L>(case)
    }

    /// Whether a generated case keeps to both the operations and the spec version that the engine declares.
    pub fn takes<L: Language>(&self, case: &L::Case) -> bool {
        self.accepts::<L>(case) && L::within(case, self.spec)
    }
}

/// An engine that can be asked anything, from any number of threads.
pub struct Engine<L: Language> {
    pub profile: Profile,
    backend: Backend<L>,
}

enum Backend<L: Language> {
    BuiltIn(L::Settings),
    Processes(Pool<L>),
}

/// What went wrong with an engine that no one case is to blame for.
#[derive(Default)]
pub struct Health {
    pub incidents: Vec<Breakdown>,
    /// Why the engine was given up on, if it was.
    pub abandoned: Option<String>,
}

impl<L: Language> Engine<L> {
    pub fn built_in(spec: Version) -> Self {
        Self { profile: Profile::built_in::<L>(spec), backend: Backend::BuiltIn(L::settings(spec, &[])) }
    }

    /// Starts `command`, which is split into words and run with no shell, and waits for its greeting.
    pub fn start(command: &str, timeout: Duration) -> Result<Self> {
        let (pool, profile) = Pool::start(command, timeout)?;
        Ok(Self { profile, backend: Backend::Processes(pool) })
    }

    /// One reply for each case, in order. Cases whose operation the engine does not declare are not sent.
    pub fn ask(&self, cases: &[&L::Case]) -> Vec<Reply<L::Answer>> {
        let sent: Vec<_> = cases.iter().copied().filter(|case| self.profile.accepts::<L>(case)).collect();
        let mut replies = match &self.backend {
            Backend::BuiltIn(settings) => sent.iter().map(|case| Reply::Answer(L::answer(case, settings))).collect(),
            Backend::Processes(pool) => pool.ask(&sent),
        }
        .into_iter();
        let reply = |case: &&L::Case| match self.profile.accepts::<L>(case) {
            true => replies.next().unwrap_or(Reply::Skipped),
            false => Reply::Unsupported(format!("the engine does not declare {}", L::operation(case))),
        };
        cases.iter().map(reply).collect()
    }

    /// After `deadline`, an engine that has lost a process is not waited for again, and shrinking soon stops.
    pub fn hurry_after(&self, deadline: Option<Instant>) {
        if let (Backend::Processes(pool), Some(deadline)) = (&self.backend, deadline) {
            _ = pool.deadline.set(deadline);
        }
    }

    /// Whether the time for shrinking is up as well.
    pub fn is_overdue(&self) -> bool {
        const GRACE: Duration = Duration::from_secs(3);
        matches!(&self.backend, Backend::Processes(pool) if pool.is_later_than(GRACE))
    }

    pub fn is_abandoned(&self) -> bool {
        matches!(&self.backend, Backend::Processes(pool) if pool.is_abandoned())
    }

    /// Stops the engine's processes.
    pub fn finish(self) -> Health {
        match self.backend {
            Backend::BuiltIn(_) => Health::default(),
            Backend::Processes(pool) => pool.finish(),
        }
    }
}
