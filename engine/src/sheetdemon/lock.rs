//! Resolves dependencies to a character's `pack_lock`.

use super::engine::Core;
use super::json::{Json, ROOT};
use super::report::Guards;
use super::version::{self, Range, Triple};
use super::{Answer, Engine, Observer, Outcome, Rule, RuleSet, limits};
use foldhash::HashMap;
use serde_json::{Value, json};

impl<O: Observer> Engine<'_, O> {
    /// Gives `[{id, version}]`: `root`, its `supplements` in order, and what they depend on, taken from `available`.
    ///
    /// The supplements must merge. Of an available pack, only `pack.id`, `pack.version` and `dependencies` are read.
    /// A fault among the dependencies of an available pack is reported at the dependency that led to it.
    pub fn lock(&mut self, root: &Value, supplements: &[Value], available: &[Value]) -> Outcome {
        let merged = self.merge(root, supplements);
        if merged.pack.is_none() {
            return Err(merged.report);
        }
        self.run(|core| core.resolve(std::iter::once(root).chain(supplements).collect(), available))
    }
}

/// A locked pack, and the dependency of a given pack that led to it: that pack's position, and the dependency's.
type Locked<'p> = (&'p Value, Option<(usize, usize)>);

fn identity(pack: &Value) -> (&str, &str) {
    (pack.at("pack").word("id"), pack.at("pack").word("version"))
}

impl Core<'_> {
    /// When a range rules out an earlier choice, it starts again without the versions that are too new for it.
    fn resolve<'p>(&mut self, given: Vec<&'p Value>, available: &'p [Value]) -> Outcome {
        self.apply(Rule::Lock);
        let mut offers: HashMap<&str, Vec<(Triple, &Value)>> = HashMap::default();
        for pack in available {
            let (id, version) = identity(pack);
            offers.entry(id).or_default().extend(version::strict(version).map(|version| (version, pack)));
        }
        offers.values_mut().for_each(|versions| versions.sort_by_key(|offer| offer.0));
        let mut work = 0;
        'attempt: loop {
            let mut lock: Vec<Locked> = given.iter().map(|&pack| (pack, None)).collect();
            let mut places: HashMap<_, _> = given.iter().enumerate().map(|(n, pack)| (identity(pack).0, n)).collect();
            let mut next = 0;
            while let Some(&(pack, cause)) = lock.get(next) {
                for (n, wanted) in pack.list("dependencies").iter().enumerate() {
                    let (id, text, cause) = (wanted.word("id"), wanted.word("version"), cause.unwrap_or((next, n)));
                    let (versions, range) = (offers.entry(id).or_default(), Range::parse(text));
                    work += (16 + text.len()) * (1 + versions.len());
                    self.require(Rule::OwnLimit, work <= limits::WORK, "", "the dependencies take too much work")?;
                    let allows = |version| range.as_ref().is_some_and(|range| range.allows(version));
                    let best = versions.iter().rfind(|offer| allows(offer.0)).copied();
                    let chosen = places.get(id).map(|&place| (place, version::strict(identity(lock[place].0).1)));
                    let (rule, key) = match (chosen, best) {
                        (Some((_, version)), _) if version.is_some_and(allows) => continue,
                        (Some((place, version)), Some((older, _))) if place >= given.len() && Some(older) < version => {
                            versions.retain(|offer| offer.0 <= older);
                            continue 'attempt;
                        }
                        (None, Some((_, pack))) => {
                            places.insert(id, lock.len());
                            lock.push((pack, Some(cause)));
                            continue;
                        }
                        _ if wanted.flag("optional") => continue,
                        (Some(_), _) => (Rule::LockConflict, "version"),
                        (None, None) if versions.is_empty() => (Rule::LockMissing, "id"),
                        // What would have met the range may have been struck off.
                        (None, None) if versions.len() < available.iter().filter(|p| identity(p).0 == id).count() => {
                            (Rule::LockConflict, "version")
                        }
                        (None, None) => (Rule::LockMissing, "version"),
                    };
                    let mut guards = Guards::new(self);
                    let message = format_args!("`{}` needs `{id}` {text}, which cannot be had", identity(pack).0);
                    if let Some(error) = guards.fail(rule, &ROOT.key("dependencies").index(cause.1).key(key), message) {
                        error.source = cause.0;
                    }
                    return Err(guards.report);
                }
                next += 1;
            }
            return Ok(self.locked(&lock, given.len()));
        }
    }

    fn locked(&mut self, lock: &[Locked], given: usize) -> Answer {
        let entries = lock.iter().map(|(pack, _)| identity(pack)).map(|(id, v)| json!({ "id": id, "version": v }));
        let mut answer = Answer { value: entries.collect(), ..Answer::default() };
        if lock.len() > given {
            self.apply(Rule::LockMissing);
            self.apply(Rule::LockChoice);
            // Where dependencies go is inferred, and with it the place of all but the root.
            for n in 1..lock.len() {
                answer.rests_on(&ROOT.index(n), RuleSet::default().with([Rule::LockChoice]));
            }
        }
        answer
    }
}
