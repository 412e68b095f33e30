//! Gives a formula the fields, roots, character and faces that it names, and little else.
//!
//! Nothing is left to a runner's choice: every ID that is read is stated, sets are sorted, and no field is named after
//! a root.

use super::super::setup::Setup;
use super::super::{Case, Operation};
use super::values;
use crate::language::choose::Choose;
use arbitrary::Unstructured;
use crossroll_engine::ocf::{Context, Die, Formula, HOST_NAMES, Value};
use crossroll_engine::{Data, Map};
use std::sync::Arc;

const FIELDS: [(&str, &str); 9] = [
    ("n", "integer"),
    ("a.b", "integer"),
    ("w", "decimal"),
    ("ok", "boolean"),
    ("s", "string"),
    ("e", "enum"),
    ("k.id", "id"),
    ("dmg", "dice"),
    ("tags", "set"),
];

/// The keys of `item`, and their types when it is typed.
const ITEM: [(&str, &str); 13] = [
    ("n", "int"),
    ("w", "decimal"),
    ("ok", "bool"),
    ("s", "string"),
    ("l", "list<int>"),
    ("gaps", "list<int>"),
    ("ws", "list<decimal>"),
    ("tags", "list<string>"),
    ("rows", "list<dyn>"),
    ("mix", "list<dyn>"),
    ("z", "null"),
    ("dmg", "dice"),
    ("m", ""),
];

const EXPECTED: [&str; 10] =
    ["int", "decimal", "bool", "string", "dice", "dyn", "list<int>", "list<string>", "list<dyn>", "list<decimal>"];

struct Furnisher<'a, 'd> {
    u: &'a mut Unstructured<'d>,
    text: &'a str,
    /// The dotted names in the text.
    names: Vec<&'a str>,
    checking: bool,
    context: Map,
}

pub fn furnish(u: &mut Unstructured, operation: Operation, text: &str) -> Option<Case> {
    if operation == Operation::Parse {
        return Some(Case::bare(operation, text));
    }
    let names = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.');
    let names = names.filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')).collect();
    let mut furnisher = Furnisher { u, text, names, checking: operation == Operation::Check, context: Map::default() };
    furnisher.fields();
    furnisher.roots();
    furnisher.place();
    let Furnisher { u, mut context, .. } = furnisher;
    if operation == Operation::Check && u.one_in(4) {
        context.insert("expect", u.pick(&EXPECTED).into());
    }
    if context.is_empty() && operation != Operation::Roll {
        return Some(Case::bare(operation, text));
    }
    let mut setup = Setup::read(context).ok()?;
    if operation == Operation::Roll {
        setup.faces = faces(u, text, &setup.context);
        setup.written.insert("faces", Data::list(setup.faces.iter().copied()));
    }
    Some(Case { operation, text: text.into(), setup: Arc::new(setup) })
}

impl Furnisher<'_, '_> {
    fn set(&mut self, key: &str, map: Map) {
        if !map.is_empty() {
            self.context.insert(key, map.into());
        }
    }

    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Data) -> Data {
        let len = if self.u.one_in(40) { 13 + self.u.below(30) } else { self.u.pick(&[2, 3, 3, 1, 4, 0]) };
        Data::list((0..len).map(|_| item(self)))
    }

    fn int(&mut self) -> Data {
        values::signed_int(self.u).into()
    }

    fn number(&mut self) -> Data {
        values::number(self.u).into()
    }

    fn string(&mut self) -> Data {
        values::string(self.u).as_str().into()
    }

    fn flag(&mut self) -> Data {
        self.u.one_in(2).into()
    }

    fn tags(&mut self) -> Data {
        Data::list(self.u.pick::<&[&str]>(&[&["a"], &["a", "b"], &["b"], &[], &["A", "ab"]]).iter().copied())
    }

    /// Each key is left out now and then.
    fn sparse<const N: usize>(&mut self, entries: [(&str, Data); N]) -> Data {
        Data::map(entries.into_iter().filter(|_| !self.u.one_in(10)))
    }

    fn fields(&mut self) {
        let over_fields = self.text.contains("Fields");
        let mut fields = Map::default();
        // Their order is the ruleset's, and must not be taken for sorted.
        let first = if over_fields { self.u.below(FIELDS.len()) } else { 0 };
        for (id, declared) in FIELDS[first..].iter().chain(&FIELDS[..first]).copied() {
            let odds = if matches!(declared, "integer" | "decimal") { 2 } else { 12 };
            if self.names.contains(&id) || (over_fields && self.u.one_in(odds)) {
                let value = (!self.checking).then(|| ("value", self.field_value(declared)));
                let tags = (over_fields && !self.u.one_in(4)).then(|| ("tags", self.tags()));
                fields.insert(id, Data::map([("type", declared.into())].into_iter().chain(value).chain(tags)));
            }
        }
        for name in self.names.iter().filter(|name| HOST_NAMES.contains(name) && name.starts_with(char::is_lowercase)) {
            if self.u.one_in(3) {
                fields.insert(name, Data::map([("type", "integer".into()), ("value", 1.into())]));
            }
        }
        self.set("fields", fields);
    }

    fn field_value(&mut self, declared: &str) -> Data {
        match declared {
            "integer" => self.int(),
            "decimal" => self.number(),
            "boolean" => self.flag(),
            "string" => self.string(),
            "dice" => self.u.pick(&["1d6", "2d6 + 1", "4d6kh3", "1d4 - 1d8!", "4dF", "2d10z", "3"]).into(),
            "set" => self.tags(),
            _ => self.u.pick(&["a", "b"]).into(),
        }
    }

    fn roots(&mut self) {
        let (mut roots, mut types) = (Map::default(), Map::default());
        let reads = |root: &str| self.names.iter().any(|name| name.split('.').next() == Some(root));
        let [item, own, slot, outer] = ["item", "self", "slot", "x"].map(reads);
        if item {
            let (data, ty) = self.item();
            roots.insert("item", data);
            if self.u.one_in(2) {
                types.insert("item", ty);
            }
        }
        if own && !self.u.one_in(10) {
            roots.insert("self", Data::map([("q", self.int())]));
            types.insert("self", Data::map([("object", Data::map([("q", "int".into())])), ("open", self.flag())]));
        }
        if slot {
            roots.insert("slot", self.int());
            types.insert("slot", "int".into());
        }
        // A change with `forEach` binds these outside any list function, as a choice's effect does `pick`.
        if outer && self.u.one_in(12) {
            ["x", "i"].into_iter().for_each(|root| roots.insert(root, 7.into()));
        }
        if self.text.contains("pick.") && self.u.one_in(6) {
            roots.insert("pick", Data::map([("id", "outer".into())]));
        }
        if !self.checking {
            self.set("roots", roots);
        } else if !roots.is_empty() {
            self.context.insert("roots", Data::list(roots.iter().map(|(name, _)| name.clone())));
            self.set("rootTypes", types);
        }
    }

    /// The data and the type of `item`, with the keys that the formula reads.
    fn item(&mut self) -> (Data, Data) {
        let (mut data, mut keys) = (Map::default(), Map::default());
        let read: Vec<&str> =
            self.names.iter().filter_map(|name| name.strip_prefix("item.")?.split('.').next()).collect();
        for key in read {
            let declared = match ITEM.iter().find(|(known, _)| *known == key) {
                Some(&(_, declared)) => declared,
                None if HOST_NAMES.contains(&key) && self.u.one_in(3) => "int",
                None => continue,
            };
            let nested = || Data::map([("object", Data::map([("k", "int".into())]))]);
            keys.insert(key, if declared.is_empty() { nested() } else { declared.into() });
            if !self.checking {
                data.insert(key, self.item_value(key));
            }
        }
        let open = self.u.one_in(3).then_some(("open", true.into()));
        (data.into(), Data::map([("object", keys.into())].into_iter().chain(open)))
    }

    fn item_value(&mut self, key: &str) -> Data {
        match key {
            "w" => self.number(),
            "ok" => self.flag(),
            "s" => self.string(),
            "l" => self.list(Self::int),
            "gaps" => self.list(|this| if this.u.one_in(3) { Data::Null } else { this.int() }),
            "ws" => self.list(Self::number),
            "tags" => self.list(Self::string),
            "rows" => self.list(|this| {
                let row = [("n", this.int()), ("w", this.number()), ("s", this.string())];
                if this.u.one_in(8) { Data::Null } else { this.sparse(row) }
            }),
            "mix" => self.list(|this| {
                let key = this.u.pick(&["n", "w", "ok", "s", "z", "l"]);
                this.item_value(key)
            }),
            "z" => Data::Null,
            "dmg" => "1d6".into(),
            "m" => Data::map([("k", self.int())]),
            _ => self.int(),
        }
    }

    /// The character, the owner and whether this is an activation condition.
    fn place(&mut self) {
        let text = self.text;
        let calls = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
        if !text.contains('(') {
            return;
        }
        if self.u.one_in(24) {
            return self.context.insert("character", false.into());
        }
        let mut character = Map::default();
        for (key, wanted) in
            [("copies", &["Copies", "Equipped", "State"][..]), ("picks", &["countPicks"]), ("grants", &["countGrants"])]
        {
            if calls(wanted) && !self.checking {
                character.insert(key, self.list(|this| this.holding(key == "copies")));
            }
        }
        if calls(&["itemField", "itemTags"]) && !self.checking {
            let fields =
                [("n", self.int()), ("w", self.number()), ("s", self.string()), ("z", Data::Null), ("ok", self.flag())];
            let content = [("tags", self.tags()), ("fields", self.sparse(fields))];
            character.insert("content", Data::map([("a", self.sparse(content)), ("b", Data::map([]))]));
        }
        if calls(&["icksOf"]) {
            character.insert("contentPicks", Data::map([("a", self.picks())]));
            character.insert("rulesPicks", self.picks());
            if !self.u.one_in(8) {
                let (picks, granted) = (self.picks(), self.picks());
                self.context.insert("picks", picks);
                self.context.insert("granted", Data::map([("a", granted)]));
            }
        }
        if calls(&["hasChoice"]) && !self.u.one_in(6) {
            character.insert("choices", self.tags());
        } else if calls(&["icks", "Grants", "item", "Copies"]) && self.u.one_in(8) {
            self.context.insert("activation", true.into());
        }
        self.set("character", character);
    }

    fn picks(&mut self) -> Data {
        Data::map([("a", self.list(Self::string)), ("b", Data::list(["b", "a", "b"])), ("n", self.list(Self::int))])
    }

    /// A copy, or else a pick or grant.
    fn holding(&mut self, is_copy: bool) -> Data {
        let mut held: Map = [("type", Data::from(self.u.pick(&["a", "a", "b"])))].into_iter().collect();
        for key in ["id", "equipped", "quantity", "templates", "item", "tags", "state", "fields"]
            .into_iter()
            .skip(if is_copy { 0 } else { 4 })
        {
            let is_id = matches!(key, "id" | "item");
            // `quipped` and `tate` also find the deprecated functions.
            let read = self.text.contains(if is_id { key } else { &key[1..] });
            if !read || (!is_id && self.u.one_in(8)) {
                continue;
            }
            let value = match key {
                "equipped" => self.flag(),
                "quantity" => values::int(self.u).into(),
                "templates" | "tags" => self.tags(),
                "state" => {
                    let state = [("n", self.int()), ("on", self.flag())];
                    self.sparse(state)
                }
                "fields" => Data::map([("w", self.number())]),
                _ => self.u.pick(&["a", "b", "c"]).into(),
            };
            held.insert(key, value);
        }
        held.into()
    }
}

/// The faces that our engine asks for, drawn to bring out ties, rerolls and explosions; now and then spoilt.
fn faces(u: &mut Unstructured, text: &str, context: &Context) -> Vec<i64> {
    let dice = Formula::parse(text).and_then(|formula| formula.evaluate(context)).ok().and_then(Value::into_dice);
    let (mut faces, mut dice_asked) = (Vec::new(), Vec::new());
    let style = u.below(4);
    let draw = |die: Die| {
        let (low, high) = (die.lowest(), die.highest());
        let any = low + u.below((high - low + 1) as usize) as i64;
        let face = match style {
            0 => any,
            1 => u.pick(&[low, high, any]),
            2 => u.pick(&[low, (low + 1).min(high), (low + 2).min(high)]),
            _ => u.pick(&[high, high, (high - 1).max(low), any]),
        };
        faces.push(face);
        dice_asked.push(die);
        Some(face)
    };
    _ = dice.unwrap_or_default().roll_with(draw);
    match (u.below(20), dice_asked.last()) {
        (0..8, last) => faces.extend([last.map_or(1, |die| die.lowest()), 1]),
        (8, _) => faces.push(-5),
        (9, _) => _ = faces.pop(),
        (10, Some(_)) => {
            let at = u.below(faces.len());
            faces[at] = u.pick(&[dice_asked[at].lowest() - 1, dice_asked[at].highest() + 1]);
        }
        _ => {}
    }
    faces
}
