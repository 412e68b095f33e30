//! Finds fixtures and recordings under the paths that the user gives, and reads them as one stream of cases.

mod fixture;
mod search;

use crate::engines::Profile;
use crate::engines::recording::{self, Opened, RawLine, Recording};
use crate::examine::Expectation;
use crate::json;
use crate::language::Language;
use crate::protocol::Reply;
use crate::report::Place;
use crate::report::text::plural;
use crate::shard::Shard;
use crossroll_engine::Version;
pub use fixture::File as FixtureFile;
use rayon::prelude::*;
use search::Found;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// How many cases are in memory at once, when they come from a recording.
const WAVE: usize = 8192;
/// How many unreadable lines of one recording are named. The rest are counted.
const NAMED_LINES: usize = 1000;

/// A case, where it came from, and what the file says about it.
pub struct Item<L: Language> {
    pub case: L::Case,
    pub place: Place,
    pub source: Source<L>,
}

pub enum Source<L: Language> {
    Fixture(Expectation<L>),
    /// The position of the recording in [`Suite::recorded`], and its reply.
    Recording(usize, Reply<L::Answer>),
}

/// Which cases to take. An empty list lets everything through.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Parts of a path.
    pub files: Vec<String>,
    /// Parts of a case's name.
    pub names: Vec<String>,
    /// Parts of the ID of a rule that the case meets.
    pub rules: Vec<String>,
    /// The newest spec version that a case may need.
    pub spec: Option<Version>,
    /// Whether to leave out the fixtures on open points.
    pub binding: bool,
    pub shard: Option<Shard>,
}

fn any_within(parts: &[String], text: &str) -> bool {
    parts.is_empty() || parts.iter().any(|part| text.to_lowercase().contains(&part.to_lowercase()))
}

impl Filter {
    fn admits<L: Language>(&self, item: &Item<L>) -> bool {
        let meets_rule = || L::explain(&item.case, L::NEWEST).iter().any(|rule| any_within(&self.rules, rule.id));
        any_within(&self.names, item.place.name.as_deref().unwrap_or_default())
            && (self.rules.is_empty() || meets_rule())
            && !(self.binding && matches!(&item.source, Source::Fixture(expectation) if expectation.open))
            && self.spec.is_none_or(|spec| item.holds_at(spec))
    }
}

impl<L: Language> Item<L> {
    /// Whether the case means the same in an older spec. Some published files need more than the version they state.
    pub fn holds_at(&self, spec: Version) -> bool {
        let stated = matches!(&self.source, Source::Fixture(expectation) if expectation.since > spec);
        let answer = |spec| L::answer(&self.case, &L::settings(spec, &[]));
        !stated && (spec >= L::NEWEST || answer(spec) == answer(L::NEWEST))
    }
}

/// The cases under some paths.
pub struct Suite<L: Language> {
    /// The engine of each recording.
    pub recorded: Vec<Profile>,
    /// The other languages that files were in.
    pub foreign: BTreeSet<&'static str>,
    /// What was passed over, and why.
    pub left_out: Vec<String>,
    /// Files and cases that could not be read, each with its file and line.
    pub problems: Vec<String>,
    /// How many cases the filter has turned away.
    pub filtered: u64,
    /// With a shard: how many cases all the shards have together, and a digest of them.
    pub divided: (u64, u64),
    pub filter: Filter,
    fixtures: Vec<Item<L>>,
    recordings: Vec<Recording>,
    reading: usize,
    /// How many lines of that recording could not be read.
    unreadable: usize,
}

impl<L: Language> Suite<L> {
    /// With no paths, the embedded suite.
    pub fn open(paths: &[PathBuf], filter: Filter) -> Self {
        let (foreign, left_out, problems, fixtures, recordings) = Default::default();
        let mut suite = Self {
            recorded: Vec::new(),
            foreign,
            left_out,
            problems,
            filtered: 0,
            divided: (0, 0),
            fixtures,
            recordings,
            reading: 0,
            unreadable: 0,
            filter,
        };
        let mut found =
            if paths.is_empty() { search::embedded::<L>() } else { search::search(paths, &mut suite.problems) };
        found.retain(|file| any_within(&suite.filter.files, &file.shown));
        let contents: Vec<_> = found.par_iter().map(Content::<L>::read).collect();
        let mut passed_over = Vec::new();
        for (file, content) in found.iter().zip(contents) {
            match content {
                Content::Fixture(items, problems) if !file.beside_formulas || problems.is_empty() => {
                    suite.fixtures.extend(items);
                    suite.problems.extend(problems);
                }
                Content::Recording(recording) => {
                    suite.recorded.push(recording.profile.clone());
                    suite.recordings.push(recording);
                }
                Content::Foreign(language) => _ = suite.foreign.insert(language),
                Content::Other(why) if file.named => suite.problems.push(format!("{}: {why}", file.shown)),
                _ => passed_over.push(file),
            }
        }
        suite.left_out = search::summarise(&passed_over);
        suite
    }

    /// Those that are yet to be taken, whatever the filter.
    pub fn fixtures(&self) -> &[Item<L>] {
        &self.fixtures
    }

    /// Whether all that it found is in other languages.
    pub fn is_foreign(&self) -> bool {
        !self.foreign.is_empty() && self.fixtures.is_empty() && self.recordings.is_empty() && self.problems.is_empty()
    }

    /// The number of cases, if it is known before they are read.
    pub fn known_len(&self) -> Option<usize> {
        (self.recordings.is_empty() && self.filter.shard.is_none()).then_some(self.fixtures.len())
    }

    /// The next cases that pass the filter: first the fixtures, then each recording, a part at a time.
    pub fn next_wave(&mut self) -> Option<Vec<Item<L>>> {
        let items = if self.fixtures.is_empty() { self.next_recorded()? } else { std::mem::take(&mut self.fixtures) };
        let before = items.len();
        let mut items: Vec<_> = items.into_par_iter().filter(|item| self.filter.admits(item)).collect();
        self.filtered += (before - items.len()) as u64;
        if let Some(shard) = self.filter.shard {
            // By content, so that the same case in two recordings is compared in one shard.
            items.retain(|item| {
                let digest = json::digest(&item.case);
                self.divided = (self.divided.0 + 1, self.divided.1.wrapping_add(digest));
                shard.owns(digest >> 16)
            });
        }
        Some(items)
    }

    fn next_recorded(&mut self) -> Option<Vec<Item<L>>> {
        let position = self.reading;
        let recording = self.recordings.get_mut(position)?;
        let file: std::sync::Arc<str> = recording.profile.source.as_deref().unwrap_or_default().into();
        let (mut lines, mut bytes) = (Vec::<RawLine>::new(), 0);
        while lines.len() < WAVE && bytes < WAVE * 1024 && self.reading == position {
            match recording.next_line() {
                Ok(Some(line)) => {
                    bytes += line.1.len();
                    lines.push(line);
                }
                end => {
                    self.problems.extend(end.err().map(|error| format!("{file}: {error:#}")));
                    self.reading += 1;
                }
            }
        }
        let read = |(line, text): &RawLine| match recording::read_entry::<L>(text) {
            Ok((case, reply)) => Ok(Item {
                case,
                place: Place { file: file.clone(), line: *line, name: None },
                source: Source::Recording(position, reply),
            }),
            Err(error) => Err(format!("{file}:{line}: {error}")),
        };
        let (items, problems): (_, Vec<_>) = lines
            .par_iter()
            .map(read)
            .partition_map(|item| item.map_or_else(rayon::iter::Either::Right, rayon::iter::Either::Left));
        let room = NAMED_LINES.saturating_sub(self.unreadable);
        self.unreadable += problems.len();
        self.problems.extend(problems.into_iter().take(room));
        if self.reading > position {
            let unnamed = std::mem::take(&mut self.unreadable).saturating_sub(NAMED_LINES) as u64;
            self.problems
                .extend((unnamed > 0).then(|| format!("{file}: {} cannot be read", plural(unnamed, "more line"))));
        }
        Some(items)
    }
}

/// The language of the cases under `paths`: `L`, unless all of them are in others.
pub fn language_under<L: Language>(paths: &[PathBuf]) -> &'static str {
    let mut foreign = None;
    // Reading a pipe here would leave nothing to run.
    for file in search::search(paths, &mut Vec::new()).iter().filter(|file| file.path.is_file()) {
        match Content::<L>::read(file) {
            Content::Foreign(language) => foreign = foreign.or(Some(language)),
            Content::Other(_) => {}
            _ => return L::NAME,
        }
    }
    foreign.unwrap_or(L::NAME)
}

/// The cases of a fixture file's text, and what is wrong with the others.
pub fn read_fixture<L: Language>(text: &str) -> (Vec<Item<L>>, Vec<String>) {
    match fixture::read("text", false, text) {
        Content::Fixture(items, problems) => (items, problems),
        _ => Default::default(),
    }
}

enum Content<L: Language> {
    Fixture(Vec<Item<L>>, Vec<String>),
    Recording(Recording),
    /// A readable file that is neither, and how that shows.
    Other(&'static str),
    /// Cases of another language.
    Foreign(&'static str),
}

impl<L: Language> Content<L> {
    fn read(file: &Found) -> Self {
        let content = if file.is_recording() {
            let other = Content::Other("it is no recording: its first line has no `crossroll` key");
            Recording::open::<L>(&file.path).map(|opened| match opened {
                Opened::Recording(recording) => Content::Recording(recording),
                Opened::Foreign(language) => Content::Foreign(language),
                Opened::Other => other,
            })
        } else {
            file.text().map(|text| fixture::read(&file.shown, file.open, &text))
        };
        content.unwrap_or_else(|error| Content::Fixture(Vec::new(), vec![format!("{}: {error:#}", file.shown)]))
    }
}
