//! Follows the table of places through a pack, and finds every formula.

use super::content::Holder;
use super::places::{CONDITIONS, EVERY_OBJECT, EVERYWHERE, Expected, FLAGS, Holds, ROOTS, Row, TABLE};
use super::problem::push_step;
use super::{Document, Ruleset, Spot, formula_text};
use crate::ocf::{FieldType, Type};
use crate::{Data, Text};
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// What a place binds, and the declarations around it that its roots take their types from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place<'r> {
    /// Bits for [`ROOTS`], then for [`FLAGS`].
    bound: u64,
    unsure: u64,
    pub item: Holder<'r>,
    /// What `self` is a copy of.
    pub own: Holder<'r>,
    /// The content that the formula belongs to.
    pub owner: Holder<'r>,
    pub action: Option<&'r Data>,
    pub step: Option<&'r Data>,
    /// Whether that step, or one around it, runs for each participant.
    pub in_each: bool,
    pub choice: Option<&'r Data>,
    pub computed: Option<&'r Data>,
    pub effect: Option<&'r Data>,
    pub for_each: Option<&'r Data>,
}

fn bit(position: Option<usize>) -> u64 {
    1 << position.expect("the table names only roots and flags that exist")
}

fn root_bit(root: &str) -> u64 {
    bit(ROOTS.iter().position(|other| *other == root))
}

fn flag_bit(flag: &str) -> u64 {
    bit(FLAGS.iter().position(|other| *other == flag)) << ROOTS.len()
}

impl Place<'_> {
    pub fn has(&self, flag: &str) -> bool {
        self.bound & flag_bit(flag) != 0
    }

    /// Each root that is bound, and whether the spec is unclear about that.
    pub fn roots(&self) -> impl Iterator<Item = (&'static str, bool)> {
        (0..ROOTS.len()).filter(|at| self.bound >> at & 1 == 1).map(|at| (ROOTS[at], self.unsure >> at & 1 == 1))
    }

    pub fn bind(&mut self, words: &str) {
        for word in words.split_whitespace() {
            match word.split_at(1) {
                ("-", root) => self.bound &= !root_bit(root),
                ("+", flag) => self.bound |= flag_bit(flag),
                ("!", flag) => self.bound &= !flag_bit(flag),
                ("?", root) => (self.bound, self.unsure) = (self.bound | root_bit(root), self.unsure | root_bit(root)),
                _ => (self.bound, self.unsure) = (self.bound | root_bit(word), self.unsure & !root_bit(word)),
            }
        }
    }
}

/// A formula of a pack, in its place.
#[derive(Clone, Debug)]
pub struct Site<'r> {
    /// Where it is, once families are expanded.
    pub spot: Spot,
    /// Its text.
    pub text: Text,
    /// It must be assignable to one of these.
    pub expected: Vec<Type>,
    /// Whether a decimal would be rounded to the int that is expected.
    pub(super) is_rounded: bool,
    pub(super) place: Place<'r>,
}

/// All that a walk finds.
#[derive(Default)]
pub(super) struct Found<'r> {
    pub sites: Vec<Site<'r>>,
    pub field_ids: Vec<(Spot, &'r str)>,
    /// Formulas at places that the table does not have.
    pub strays: Vec<(Spot, Text)>,
}

struct Walker<'r> {
    ruleset: &'r Ruleset,
    /// The content type of the users of each rules action, by its address.
    users: HashMap<*const Data, Holder<'r>>,
    spot: Spot,
    /// The values that a row has reached. No two parts of an expanded document share a value.
    reached: HashSet<*const Data>,
    found: Found<'r>,
}

static ROWS: LazyLock<HashMap<&str, Vec<&Row>>> = LazyLock::new(|| {
    let of = |object| TABLE.iter().filter(move |row| row.object == object);
    TABLE.iter().map(|row| (row.object, of(row.object).chain(of(EVERY_OBJECT)).collect())).collect()
});

impl Ruleset {
    /// Every formula of the pack at this position whose place is known, in the order of the table.
    pub fn sites(&self, pack: usize) -> Vec<Site<'_>> {
        self.walk(pack).sites
    }

    pub(super) fn walk(&self, pack: usize) -> Found<'_> {
        let mut start = Place::default();
        start.bind(EVERYWHERE);
        let (users, spot) = (self.users_of_actions(), Spot::new(pack, Document::Manifest));
        let mut walker = Walker { ruleset: self, users, spot, reached: HashSet::new(), found: Found::default() };
        let rules = self.packs[pack].rules.iter().zip((0..).map(Document::Rules));
        for (data, document) in rules.chain(self.packs[pack].content.iter().zip((0..).map(Document::Content))) {
            walker.spot.document = document;
            let (mut place, is_item) = (start, matches!(document, Document::Content(_)));
            place.bind(if is_item { "item self" } else { "" });
            walker.object(if is_item { "item" } else { "rules" }, data, place);
            walker.strays(data, "");
        }
        walker.found
    }
}

impl<'r> Walker<'r> {
    fn object(&mut self, object: &str, data: &'r Data, mut place: Place<'r>) {
        self.enter(object, data, &mut place);
        for row in ROWS[object].iter().filter(|row| row.only_if.split_whitespace().all(|test| holds(data, test))) {
            let path: smallvec::SmallVec<[_; 4]> = row.path.split('.').filter(|step| !step.is_empty()).collect();
            if let Holds::Nothing = row.holds {
                self.rebind(row, data, &mut place);
            } else if path.first().is_none_or(|&first| matches!(first, "*" | "[]") || data.get(first).is_some()) {
                let mut place = place;
                self.rebind(row, data, &mut place);
                self.follow(&path, data, "", &mut |this, key, value| this.reach(row, data, key, value, place));
            }
        }
    }

    /// Notes the declarations that an object gives to the formulas in it.
    fn enter(&self, object: &str, data: &'r Data, place: &mut Place<'r>) {
        let holder = match object {
            "type" => Some(Holder::of_type(data, self.spot.pack)),
            "item" => Some(self.ruleset.holder_of_item(self.spot.pack, data)),
            "action" => self.users.get(&std::ptr::from_ref(data)).copied(),
            _ => None,
        };
        if let Some(holder) = holder {
            (place.item, place.own, place.owner) = (holder, holder, holder);
        }
        match object {
            "action" => (place.action, place.in_each) = (Some(data), false),
            "step" => (place.step, place.in_each) = (Some(data), place.in_each || data.get("each").is_some()),
            "choice" => place.choice = Some(data),
            "computed" => place.computed = Some(data),
            "effect" => place.effect = Some(data),
            "change" | "grant" => place.for_each = data.get("forEach"),
            // The choices of an inline option are its own, and not the item's.
            "option" if place.choice.is_some() => place.owner = Holder::default(),
            _ => {}
        }
    }

    fn rebind(&self, row: &Row, data: &'r Data, place: &mut Place<'r>) {
        place.bind(row.binds);
        if let Some(path) = row.over {
            let name = at(data, path).and_then(|query| query.text("type"));
            place.item = name.map(|name| self.ruleset.holder_of_type(self.spot.pack, name)).unwrap_or_default();
            if row.binds.split(' ').any(|word| word.ends_with("self")) {
                place.own = place.item;
            }
        }
    }

    /// Visits each value at `path`, with its last key.
    fn follow(
        &mut self,
        path: &[&str],
        data: &'r Data,
        key: &'r str,
        visit: &mut dyn FnMut(&mut Self, &'r str, &'r Data),
    ) {
        let length = self.spot.pointer.len();
        let mut descend = |this: &mut Self, step: &str, key, value| {
            push_step(&mut this.spot.pointer, step);
            this.follow(&path[1..], value, key, visit);
            this.spot.pointer.truncate(length);
        };
        match (path.first().copied(), data) {
            (None, _) => visit(self, key, data),
            (Some("[]"), Data::List(items)) => {
                items.iter().enumerate().for_each(|(at, item)| descend(self, itoa::Buffer::new().format(at), key, item))
            }
            (Some(step), Data::Map(map)) => map
                .iter()
                .filter(|(key, _)| step == "*" || key == step)
                .for_each(|(key, value)| descend(self, key, key, value)),
            _ => {}
        }
    }

    fn reach(&mut self, row: &Row, object: &'r Data, key: &str, value: &'r Data, place: Place<'r>) {
        let is_scalar = !matches!(value, Data::Map(_) | Data::List(_));
        let fits = if let Holds::Object(_) = row.holds { !is_scalar } else { is_scalar };
        if !fits || !(row.path.is_empty() || self.reached.insert(value)) {
            return;
        }
        match (row.holds, formula_text(value)) {
            (Holds::Object(held), _) => self.object(held, value, place),
            (Holds::FieldId, _) => self.found.field_ids.extend(value.as_str().map(|id| (self.spot.clone(), id))),
            (Holds::Formula(expected), Some(text)) => {
                let is_rounded = expected == Expected::Target || (row.object, row.path) == ("field", "formula");
                let site = |expected| Site { spot: self.spot.clone(), text, expected, is_rounded, place };
                self.found.sites.extend(self.expected(expected, object, key, &place).map(site));
            }
            _ => {}
        }
    }

    /// `None` means that the value is a literal after all.
    fn expected(&self, expected: Expected, object: &'r Data, key: &str, place: &Place<'r>) -> Option<Vec<Type>> {
        let (ruleset, pack) = (self.ruleset, self.spot.pack);
        let declaration = match expected {
            Expected::Is(names) => return names.split('|').map(|name| name.parse().ok()).collect(),
            Expected::Declared | Expected::DeclaredDefault => Some(object),
            Expected::Target => {
                ruleset.field(pack, object.text("target")).map(|position| &ruleset.definitions[position].declaration)
            }
            Expected::ItemField => {
                ruleset.item_fields(place.item, pack).find(|(name, _)| *name == key).map(|(_, declared)| declared)
            }
            Expected::Parameter => {
                ruleset.action(pack, object.text("use")).and_then(|action| action.get("params")?.get(key))
            }
        };
        let declared = declaration.and_then(|declaration| declaration.text("type")?.parse().ok());
        let is_computed =
            matches!(declared, Some(FieldType::Integer | FieldType::Decimal | FieldType::Boolean | FieldType::Dice));
        let is_formula = is_computed || !matches!(expected, Expected::DeclaredDefault | Expected::ItemField);
        // A parameter that is an ID may be given as the view of a field.
        is_formula.then(|| {
            vec![
                declared
                    .filter(|declared| (*declared, expected) != (FieldType::Id, Expected::Parameter))
                    .map_or(Type::Dyn, FieldType::formula_type),
            ]
        })
    }

    /// Conditions and `{formula}` are formulas wherever they stand.
    fn strays(&mut self, data: &'r Data, key: &str) {
        match data {
            Data::String(text)
                if (key == "formula" || CONDITIONS.contains(&key))
                    && !self.reached.contains(&std::ptr::from_ref(data)) =>
            {
                self.found.strays.push((self.spot.clone(), text.clone()))
            }
            Data::List(_) => self.follow(&["[]"], data, "", &mut |this, _, item| this.strays(item, "")),
            Data::Map(_) => self.follow(&["*"], data, "", &mut |this, key, value| this.strays(value, key)),
            _ => {}
        }
    }
}

pub(super) fn at<'d>(data: &'d Data, path: &str) -> Option<&'d Data> {
    path.split('.').filter(|step| !step.is_empty()).try_fold(data, |data, step| data.get(step))
}

fn holds(data: &Data, test: &str) -> bool {
    match test.split_once('=') {
        Some((path, values)) => {
            at(data, path).and_then(Data::as_str).is_some_and(|value| values.split('|').any(|one| one == value))
        }
        None => at(data, test).is_some(),
    }
}
