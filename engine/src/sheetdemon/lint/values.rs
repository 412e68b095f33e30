//! Values that have a small grammar of their own.

use super::index::Space;
use super::shapes::{FIELD_TYPES, Kind, Leaf, Shape, Yield};
use super::{Linter, Mention, Scope};
use crate::sheetdemon::archive::stays_inside;
use crate::sheetdemon::json::{Json, Path, is_scalar, whole};
use crate::sheetdemon::{Rule, version};
use serde_json::Value;

/// How many sheets a name is looked for in.
pub const HANDFUL: usize = 32;

const DURATIONS: &[&str] = &["permanent", "until_removed", "rounds", "turns", "sessions"];

/// Whether the field is surely not of this type. One of a type that we do not know might be anything.
pub fn is_other_than(field: &Value, wanted: &str) -> bool {
    field.word("type") != wanted && FIELD_TYPES.contains(&field.word("type"))
}

fn is_pack_id(text: &str) -> bool {
    let is_part = |part: &str| {
        (1..=64).contains(&part.len()) && part.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    };
    text.split_once('/').is_some_and(|(handle, slug)| is_part(handle) && is_part(slug))
}

impl<'p> Linter<'_, '_, 'p> {
    pub(super) fn leaf(&mut self, value: &'p Value, leaf: Leaf, at: &Path, scope: &Scope<'p>) {
        match leaf {
            Leaf::Price => _ = self.fail(Rule::Price, at, "`price` is reserved, and must be null"),
            Leaf::Span => self.span(value, at),
            Leaf::Bound if value.is_number() => {}
            Leaf::Bound => self.walk(value, Shape::Guess(&Shape::Sx(Yield::Anything)), at, scope),
            Leaf::Choice if value.is_object() => self.object(value, Kind::Choice, at, scope),
            Leaf::Choice => self.walk(value, Shape::Guess(&Shape::Text), at, scope),
            Leaf::OptionData => {
                self.check(Rule::OptionScalars, value.is_object(), at, "expected an object");
                for (key, datum) in value.entries() {
                    self.check(Rule::OptionScalars, is_scalar(datum), &at.key(key), "expected a scalar");
                }
            }
            Leaf::Entry => _ = self.check(Rule::LookupEntry, value.items().len() == 2, at, "expected [key, value]"),
            Leaf::Currency => self.currency(value, at, scope),
            Leaf::DurationKind if matches!(value.as_str(), Some("until_turn_start" | "until_turn_end")) => {
                self.fail(Rule::TableDuration, at, "this duration exists only at a table, never in a pack");
            }
            Leaf::DurationKind => {
                self.guards.engine.apply(Rule::TableDuration);
                self.one_of(value, Rule::DurationKind, DURATIONS, at);
            }
            _ => {
                if let Some(text) = self.text(value, at) {
                    self.textual_leaf(text, leaf, at);
                }
            }
        }
    }

    fn textual_leaf(&mut self, text: &'p str, leaf: Leaf, at: &Path) {
        let (rule, holds, expected) = match leaf {
            Leaf::PackId => (Rule::PackId, is_pack_id(text), "handle/slug, each 1 to 64 of a-z, 0-9 and -"),
            Leaf::Version => (Rule::PackVersion, version::strict(text).is_some(), "MAJOR.MINOR.PATCH"),
            Leaf::Hash => {
                let is_hex = text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
                (Rule::AssetSpelling, is_hex, "64 hex digits")
            }
            Leaf::AssetPath if self.check(Rule::ArchivePath, stays_inside(text), at, "the path leaves the archive") => {
                (Rule::AssetSpelling, text.starts_with("assets/"), "a path in assets/")
            }
            Leaf::Icon => (Rule::Icon, self.icon(text, at), "glyph:NAME or asset:ID"),
            Leaf::Target => (Rule::TargetShape, self.target(text, at), "FIELD, RESOURCE.max, tag:TAG or roll:ROLL"),
            Leaf::RollScope => (Rule::RollScope, self.roll_scope(text, at), "sheet, item:TYPE or row:TABLE"),
            _ => return,
        };
        self.check(rule, holds, at, format_args!("expected {expected}, not `{text}`"));
    }

    /// Resolves an ID that starts at byte `start` of its string.
    fn embedded(&mut self, space: Space, id: &str, start: usize, at: &Path) -> Option<&'p Value> {
        self.resolve(space.describe().1, space, self.index.pack, &Mention::part(id, at, start))
    }

    fn icon(&mut self, text: &str, at: &Path) -> bool {
        match text.split_once(':').filter(|(_, name)| !name.is_empty()) {
            Some(("asset", id)) => _ = self.embedded(Space::Asset, id, "asset:".len(), at),
            Some(("glyph", _)) => {}
            _ => return false,
        }
        true
    }

    fn target(&mut self, text: &str, at: &Path) -> bool {
        let is_name = |id: &str| !id.is_empty() && !id.contains([':', '.']);
        match (text.split_once(':'), text.strip_suffix(".max")) {
            (Some(("tag", tag)), _) if !tag.is_empty() => _ = self.embedded(Space::Tag, tag, "tag:".len(), at),
            (Some(("roll", id)), _) if is_name(id) => _ = self.embedded(Space::Roll, id, "roll:".len(), at),
            (None, Some(id)) if is_name(id) => self.typed_field(id, 0, "resource", Rule::TargetResource, at),
            _ if is_name(text) => _ = self.embedded(Space::Field, text, 0, at),
            _ => return false,
        }
        true
    }

    fn roll_scope(&mut self, text: &str, at: &Path) -> bool {
        match text.split_once(':').filter(|(_, id)| !id.is_empty()) {
            Some(("item", id)) => _ = self.embedded(Space::ItemType, id, "item:".len(), at),
            Some(("row", id)) => self.typed_field(id, "row:".len(), "table", Rule::RollTable, at),
            _ => return text == "sheet",
        }
        true
    }

    fn typed_field(&mut self, id: &str, start: usize, wanted: &str, rule: Rule, at: &Path) {
        if let Some(field) = self.embedded(Space::Field, id, start, at) {
            self.check(rule, !is_other_than(field, wanted), at, format_args!("`{id}` is not a {wanted}"));
        }
    }

    fn span(&mut self, span: &Value, at: &Path) {
        self.check(Rule::SpanShape, span.is_object(), at, "expected an object, with a span for each size class");
        for (class, columns) in span.entries() {
            let (at, is_class) = (at.key(class), matches!(class, "compact" | "medium" | "expanded"));
            if self.check(Rule::SpanShape, is_class, &at, "the size classes are compact, medium and expanded") {
                let fits = columns.is_null() || whole(columns).is_some_and(|columns| (1.0..=12.0).contains(&columns));
                self.check(Rule::SpanShape, fits, &at, "a span is from 1 to 12 columns");
            }
        }
    }

    fn currency(&mut self, value: &'p Value, at: &Path, scope: &Scope<'p>) {
        let Some(field) = self.reference(value, Space::Field, at, scope) else { return };
        self.check(Rule::CurrencyType, !is_other_than(field, "integer"), at, "a currency is an integer field");
        if field.word("type") == "integer" {
            // A `deltaEdit` that is no boolean has its own error.
            let holds = !matches!(field.at("deltaEdit"), Value::Null | Value::Bool(false));
            self.check(Rule::CurrencyDelta, holds, at, "a currency's field needs `deltaEdit: true`");
        }
    }

    pub(super) fn fits(&mut self, value: &Value, value_type: &str, at: &Path) {
        let fits = match value_type {
            _ if value.is_null() => true,
            "integer" => whole(value).is_some(),
            "decimal" => value.is_number(),
            "boolean" => value.is_boolean(),
            "dice" | "text" | "longtext" | "string" => value.is_string(),
            _ => true,
        };
        self.check(Rule::FittingValue, fits, at, format_args!("this is not a value of the type `{value_type}`"));
    }
}
