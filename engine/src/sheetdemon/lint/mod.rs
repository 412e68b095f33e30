//! Lint: one walk over the pack, led by the tables in `shapes.rs`.

mod formulas;
mod index;
mod loops;
mod malformed;
mod objects;
mod shapes;
mod values;
mod whole;

pub(super) use shapes::CONTRIBUTIONS;

use super::engine::Core;
use super::json::{self, Json, NULL, Path, ROOT, whole};
use super::report::Guards;
use super::{Diagnostic, Engine, Observer, Report, Rule, limits, version};
use foldhash::HashSet;
use index::{Index, Space, address, is_id};
use serde_json::Value;
use shapes::{Kind, Need, Shape};
use std::fmt::Display;
use std::ops::Range;

/// How many unknown names get a suggestion, and how many known ones may be compared with them in all.
const SUGGESTIONS: (usize, usize) = (100, 30_000);

impl<O: Observer> Engine<'_, O> {
    /// Checks a base pack or a supplement. What a supplement needs of its base is left to [`merge`](Self::merge).
    pub fn lint(&mut self, pack: &Value) -> Report {
        self.run(|core| core.lint_pack(pack))
    }
}

impl Core<'_> {
    pub(super) fn lint_pack(&mut self, pack: &Value) -> Report {
        match self.measure(pack) {
            Ok(bytes) => self.lint_sized(pack, bytes),
            Err(report) => report,
        }
    }

    /// The size of an input as compact JSON, unless it is nested too deeply.
    pub(super) fn measure(&mut self, input: &Value) -> Result<u64, Report> {
        let bytes = json::measure(input);
        let message = format_args!("this engine reads JSON only to a depth of {}", limits::JSON_DEPTH);
        self.require(Rule::OwnLimit, bytes.is_some(), "", message).map(|()| bytes.unwrap_or_default())
    }

    pub(super) fn lint_sized(&mut self, pack: &Value, bytes: u64) -> Report {
        // A later schema may differ in any way, so nothing else is said of it.
        let schema = pack.at("schemaVersion");
        let is_later = whole(schema).is_some_and(|schema| schema > 1.0);
        let message = format_args!("this pack has schema version {schema}, and this engine knows only 1");
        if let Err(report) = self.require(Rule::SchemaVersion, !is_later, "/schemaVersion", message) {
            return report;
        }
        let index = Index::new(pack);
        let mut linter = Linter {
            guards: Guards::new(self),
            index: &index,
            guessing: false,
            suggestions: SUGGESTIONS,
            nodes: HashSet::default(),
            placed: HashSet::default(),
            reads: loops::Reads::default(),
        };
        linter.walk(pack, Shape::Object(Kind::Pack), &ROOT, &Scope::of(pack));
        linter.whole_pack(bytes);
        linter.guards.report
    }

    /// Refuses a pack that cannot be used. Its lint is not the operation asked for, so only what fails is heard.
    pub(super) fn admit(&mut self, pack: &Value) -> Result<(), Report> {
        let report = Engine::new(self.settings).lint(pack);
        report.errors.iter().for_each(|error| self.apply(error.rule));
        if !report.is_ok() {
            self.apply(Rule::Admission);
            return Err(report);
        }
        self.require_base(pack)
    }

    pub(super) fn require_base(&mut self, pack: &Value) -> Result<(), Report> {
        self.require(Rule::NotAlone, !pack.has("extends"), "/extends", "a supplement must be merged into its base")
    }
}

/// Where the walk is. As in the index, null stands for something that is there but unknown.
#[derive(Clone, Copy)]
struct Scope<'p> {
    /// The object whose key is being checked, and the one that holds that.
    object: &'p Value,
    parent: &'p Value,
    /// The owner of the fields that bare names mean: a sheet, or the pack for any of its sheets.
    sheet: &'p Value,
    /// The owner of the roles.
    roster: &'p Value,
    item: Option<&'p Value>,
    row: Option<&'p Value>,
    effect: Option<&'p Value>,
    has_result: bool,
}

impl<'p> Scope<'p> {
    fn of(pack: &'p Value) -> Self {
        let (item, row, effect) = (None, None, None);
        Self { object: &NULL, parent: &NULL, sheet: pack, roster: &NULL, item, row, effect, has_result: false }
    }
}

struct Linter<'a, 's, 'p> {
    guards: Guards<'a, 's>,
    index: &'a Index<'p>,
    /// Whether the walk is inside a [`Shape::Guess`].
    guessing: bool,
    /// What is left of [`SUGGESTIONS`].
    suggestions: (usize, usize),
    /// The sheet, prefix and subject of each node ID so far. An explicit ID has no prefix.
    nodes: HashSet<(usize, &'p str, &'p str)>,
    /// The fields of the present sheet that its layout draws.
    placed: HashSet<&'p str>,
    reads: loops::Reads,
}

/// A name in the pack, and the bytes that it takes up if it is only a part of its string.
struct Mention<'a> {
    name: &'a str,
    at: &'a Path<'a>,
    range: Option<Range<usize>>,
}

impl<'a> Mention<'a> {
    fn whole(name: &'a str, at: &'a Path<'a>) -> Self {
        Self { name, at, range: None }
    }

    fn part(name: &'a str, at: &'a Path<'a>, start: usize) -> Self {
        Self { name, at, range: Some(start..start + name.len()) }
    }
}

impl<'p> Linter<'_, '_, 'p> {
    fn fail(&mut self, rule: Rule, at: &Path, message: impl Display) -> Option<&mut Diagnostic> {
        let reported = if self.guessing && !rule.info().is_open() { Rule::InferredKey } else { rule };
        let diagnostic = self.guards.fail(reported, at, message)?;
        diagnostic.code = rule.info().guards.unwrap_or(diagnostic.code);
        Some(diagnostic)
    }

    fn check(&mut self, rule: Rule, holds: bool, at: &Path, message: impl Display) -> bool {
        if holds {
            self.guards.check(rule, true, at, message);
        } else {
            self.fail(rule, at, message);
        }
        holds
    }

    fn expect(&mut self, holds: bool, at: &Path, kind: &str) -> bool {
        self.check(Rule::ValueKind, holds, at, format_args!("expected {kind}"))
    }

    fn text(&mut self, value: &'p Value, at: &Path) -> Option<&'p str> {
        self.expect(value.is_string(), at, "a string");
        value.as_str()
    }

    fn walk(&mut self, value: &'p Value, shape: Shape, at: &Path, scope: &Scope<'p>) {
        match shape {
            Shape::Any => {}
            Shape::Bool => _ = self.expect(value.is_boolean(), at, "true or false"),
            Shape::Integer => _ = self.expect(whole(value).is_some(), at, "an integer"),
            Shape::Natural => _ = self.expect(whole(value).is_some_and(|n| n >= 0.0), at, "an integer, 0 or more"),
            Shape::Text => _ = self.text(value, at),
            Shape::OneOf(rule, words) => self.one_of(value, rule, words, at),
            Shape::Id(space) => self.declaration(value, space, at, scope),
            Shape::Ref(space) => _ = self.reference(value, space, at, scope),
            Shape::Range(rule) => self.range(value, rule, at),
            Shape::Sx(wanted) => self.formula(value, wanted, at, scope),
            Shape::Special(leaf) => self.leaf(value, leaf, at, scope),
            Shape::List(shape) => {
                self.expect(value.is_array(), at, "an array");
                value.items().iter().enumerate().for_each(|(n, item)| self.walk(item, *shape, &at.index(n), scope));
            }
            Shape::Map(shape) => {
                self.expect(value.is_object(), at, "an object");
                value.entries().for_each(|(key, item)| self.walk(item, *shape, &at.key(key), scope));
            }
            Shape::Object(kind) => {
                if self.expect(value.is_object(), at, "an object") {
                    self.object(value, kind, at, scope);
                }
            }
            Shape::Guess(shape) => {
                self.guards.engine.apply(Rule::InferredKey);
                let before = std::mem::replace(&mut self.guessing, true);
                self.walk(value, *shape, at, scope);
                self.guessing = before;
            }
        }
    }

    fn object(&mut self, object: &'p Value, kind: Kind, at: &Path, outer: &Scope<'p>) {
        let keys = shapes::keys(kind);
        let scope = self.enter(object, kind, outer);
        let mut present = 0u32;
        for (key, value) in object.entries() {
            let at = at.key(key);
            let Some(position) = keys.iter().position(|known| known.0 == key) else {
                self.unknown_key(key, value, kind, &at);
                continue;
            };
            if value.is_null() {
                let is_shown = matches!(key, "extends" | "members" | "price");
                self.guards.engine.apply_if(Rule::NullKey, || !is_shown && keys[position].1 != Need::Must);
                self.guards.engine.apply_if(Rule::Price, || key == "price");
                continue;
            }
            present |= 1 << position;
            if let Some(shape) = self.shape_in(object, kind, &keys[position], &at) {
                self.walk(value, shape, &at, &scope);
            }
        }
        for (position, &(key, need, _)) in keys.iter().enumerate().filter(|(_, key)| key.1 != Need::May) {
            let rule = if need == Need::Must { Rule::RequiredKey } else { Rule::UsualKey };
            self.check(rule, present >> position & 1 == 1, &at.key(key), format_args!("`{key}` is missing"));
        }
        self.finish(object, kind, at, &scope);
    }

    fn unknown_key(&mut self, key: &str, value: &Value, kind: Kind, at: &Path) {
        let known = shapes::keys(kind).iter().map(|known| known.0);
        let is_prose = matches!(key, "label" | "name" | "title" | "description" | "text")
            || known.clone().any(|known| known.strip_suffix("Key") == Some(key));
        // An author's name is not translated, and Part A does not say what an option calls itself.
        if is_prose && value.is_string() && !(key == "name" && matches!(kind, Kind::Author | Kind::Choice)) {
            self.fail(Rule::InlineProse, at, "text for people belongs in `strings`, and is named here by its key");
            return;
        }
        let is_remark = key.starts_with(['$', '_']) || key.starts_with("x-");
        let (rule, message) = match kind == Kind::Pack && self.index.is_supplement && !is_remark {
            true => (Rule::NothingElse, "is nothing that a supplement may contribute"),
            false => (Rule::UnknownKey, "is not a key that this engine knows here"),
        };
        self.unknown(rule, &Mention::whole(key, at), format_args!("`{key}` {message}"), Some(known));
    }

    fn one_of(&mut self, value: &'p Value, rule: Rule, words: &'static [&'static str], at: &Path) {
        let Some(word) = self.text(value, at) else { return };
        if words.contains(&word) {
            self.check(rule, true, at, "");
        } else {
            let lead = if rule.info().is_open() { "those that this engine knows" } else { "the choices" };
            let message = format!("`{word}` is not among {lead}: {}", words.join(", "));
            self.unknown(rule, &Mention::whole(word, at), message, Some(words.iter().copied()));
        }
    }

    fn range(&mut self, value: &'p Value, rule: Rule, at: &Path) {
        let Some(text) = self.text(value, at) else { return };
        let rule = if text.len() > limits::RANGE_BYTES { Rule::OwnLimit } else { rule };
        let is_range = version::Range::parse(text).is_some();
        self.check(rule, is_range, at, format_args!("`{text:.80}` is not a version range such as ^1.2.0"));
    }

    /// Whatever declares the IDs of `space` that are in scope.
    fn owner(&self, space: Space, scope: &Scope<'p>) -> &'p Value {
        match space {
            Space::Field | Space::Container | Space::Slot | Space::RosterRule | Space::Node => scope.sheet,
            Space::Role => scope.roster,
            Space::Column => scope.row.unwrap_or(&NULL),
            Space::Property => scope.item.unwrap_or(&NULL),
            Space::Param => scope.effect.unwrap_or(&NULL),
            _ => self.index.pack,
        }
    }

    fn declaration(&mut self, value: &'p Value, space: Space, at: &Path, scope: &Scope<'p>) {
        let Some(id) = self.text(value, at) else { return };
        let (pattern, unique) = match space {
            Space::Property | Space::RosterRule | Space::Role => (Rule::OtherId, Rule::OtherUnique),
            _ => (Rule::IdPattern, Rule::IdUnique),
        };
        let message = format_args!("`{id}` is not an ID: a letter a-z, then at most 63 of a-z, 0-9 and _");
        if !self.check(pattern, space == Space::Role || is_id(id), at, message) {
            return;
        }
        let owner = if space == Space::Column { scope.parent } else { self.owner(space, scope) };
        let is_first = match space {
            Space::Node => self.nodes.insert((address(owner), "", id)),
            _ => self.index.declared(space, owner, id).is_none_or(|first| address(first) == address(scope.object)),
        };
        self.check(unique, is_first, at, format_args!("there is already a {} `{id}`", space.describe().0));
    }

    fn reference(&mut self, value: &'p Value, space: Space, at: &Path, scope: &Scope<'p>) -> Option<&'p Value> {
        let mention = Mention::whole(self.text(value, at)?, at);
        let mut rule = space.describe().1;
        if space == Space::String {
            self.guards.engine.apply(Rule::InlineProse);
            // The strings of a supplement's metadata are never merged, so its base cannot supply them.
            if self.index.is_supplement && address(scope.object) != address(self.index.pack.at("pack")) {
                rule = Rule::BorrowedString;
            }
        }
        // A member's inventory node may show what its roster holds.
        let shows_roster = space != Space::String && scope.object.word("type") == "inventory";
        if shows_roster && let Some(found) = self.find_in(space, self.index.rosters_of(scope.sheet), mention.name) {
            return Some(found);
        }
        self.resolve(rule, space, self.owner(space, scope), &mention)
    }

    /// Looks in several owners. Beyond a handful the name is taken on trust, which keeps lint linear.
    fn find_in(&self, space: Space, owners: &[&'p Value], name: &str) -> Option<&'p Value> {
        match owners {
            [owner] => self.index.find(space, owner, name),
            _ if owners.len() > values::HANDFUL => Some(&NULL),
            _ => owners.iter().find_map(|owner| self.index.find(space, owner, name)).map(|_| &NULL),
        }
    }

    fn resolve(&mut self, rule: Rule, space: Space, owner: &Value, mention: &Mention) -> Option<&'p Value> {
        let (index, name) = (self.index, mention.name);
        let found = index.find(space, owner, name);
        if found.is_some() {
            self.check(rule, true, mention.at, "");
        } else {
            let message = format_args!("there is no {} `{name}`", space.describe().0);
            self.unknown(rule, mention, message, index.ids(space, owner));
        }
        found
    }

    /// Reports an unknown name, with the nearest of the `known` ones.
    fn unknown<'k>(
        &mut self,
        rule: Rule,
        mention: &Mention,
        message: impl Display,
        known: Option<impl ExactSizeIterator<Item = &'k str>>,
    ) {
        let (name, (names_left, comparisons_left)) = (mention.name, self.suggestions);
        let affordable = known.filter(|known| names_left > 0 && known.len() <= comparisons_left && name.len() <= 64);
        let suggestion = affordable.and_then(|known| {
            self.suggestions = (names_left - 1, comparisons_left - known.len());
            let reach = (name.len() / 2).clamp(1, 2);
            let near = known.filter(|known| known.len().abs_diff(name.len()) <= reach);
            near.map(|known| (strsim::osa_distance(name, known), known)).filter(|near| near.0 <= reach).min()
        });
        if let Some(diagnostic) = self.fail(rule, mention.at, message) {
            diagnostic.range = mention.range.clone();
            diagnostic.suggestion = suggestion.map(|(_, known)| known.into());
        }
    }
}
