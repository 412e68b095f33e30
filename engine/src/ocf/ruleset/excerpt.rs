//! The part of a ruleset that one formula needs, as packs of their own.

use super::Ruleset;
use super::names::Kind as Named;
use crate::ocf::syntax::Kind;
use crate::ocf::{Formula, Function};
use crate::{Data, Text};
use std::collections::{BTreeMap, BTreeSet};

/// How many fields an excerpt follows dependencies for. Those beyond become inputs.
const MAX_COMPUTED: usize = 60;

/// What a formula needs of its ruleset.
#[derive(Debug)]
pub struct Excerpt {
    /// The fields that it depends on, directly or not, in ruleset order.
    pub fields: Vec<ExcerptField>,
    /// Every pack, in the shape of a release, with only those fields, the families, and what ID literals name.
    pub packs: Vec<Data>,
    /// The keys of the families that the formula names.
    pub keys: Vec<Text>,
    /// Whether it has an ID literal or a family, and so means something else outside a pack.
    pub needs_pack: bool,
}

/// A field of an [`Excerpt`].
#[derive(Debug)]
pub struct ExcerptField {
    /// Its qualified ID.
    pub id: Text,
    /// The keys of its declaration that its value depends on.
    pub declaration: Data,
    /// Whether the formula itself depends on it.
    pub is_direct: bool,
    pack: usize,
}

impl ExcerptField {
    /// Its ID without its pack's.
    pub fn local_id(&self) -> &str {
        super::names::local(&self.id)
    }
}

impl Ruleset {
    /// What a formula of the pack at this position needs.
    pub fn excerpt(&self, pack: usize, formula: &Formula) -> Excerpt {
        // `fieldId` reads no field, but those that it names must exist.
        let reading =
            Formula::parse(&formula.print().replace("fieldId(", "fieldOf(")).unwrap_or_else(|_| formula.clone());
        let direct = self.dependencies(pack, &reading);
        let (mut waiting, mut computed) = (std::collections::VecDeque::from(direct.clone()), BTreeMap::new());
        let mut formulas = vec![(pack, formula)];
        while let Some(position) = waiting.pop_front() {
            let (is_computed, definition) = (computed.len() < MAX_COMPUTED, &self.definitions[position]);
            if !computed.contains_key(&position) && computed.insert(position, is_computed).is_none() && is_computed {
                waiting.extend(self.dependencies_of(position));
                formulas.extend(
                    definition
                        .formulas
                        .iter()
                        .flat_map(|(_, formula)| formula)
                        .map(|formula| (definition.spot.pack, formula)),
                );
            }
        }
        let fields: Vec<_> = computed
            .into_iter()
            .map(|(position, is_computed)| self.field_excerpt(position, is_computed, &direct))
            .collect();
        let named: BTreeSet<_> = formulas
            .iter()
            .flat_map(|&(pack, formula)| ids(formula).filter_map(move |id| self.resolve(pack, id)))
            .collect();
        let families =
            self.names.visible(pack, Named::Family).filter(|name| formula.text.contains(name)).collect::<BTreeSet<_>>();
        let keys =
            families.into_iter().filter_map(|name| self.names.family(pack, name)).flat_map(|family| &family.keys);
        let of_family = |node: &crate::ocf::syntax::Node| matches!(node.kind, Kind::Call(call) if matches!(call.function, Some(Function::FieldOf | Function::FieldId | Function::KeysOf)));
        Excerpt {
            packs: (0..self.packs.len()).map(|pack| self.pack_excerpt(pack, &fields, &named, &formulas)).collect(),
            keys: keys.map(|(key, _)| key.clone()).collect(),
            needs_pack: ids(formula).next().is_some() || formula.nodes.iter().any(of_family),
            fields,
        }
    }

    fn field_excerpt(&self, position: usize, is_computed: bool, direct: &[usize]) -> ExcerptField {
        let definition = &self.definitions[position];
        let kept: &[&str] = if is_computed {
            &["type", "values", "input", "default", "formula", "min", "max", "rounding", "tags"]
        } else {
            &["type", "values"]
        };
        let keys = definition.declaration.as_map().iter().filter(|(key, _)| kept.contains(&key.as_str()));
        let keys =
            keys.map(|(key, data)| (key.as_str(), data.clone())).chain((!is_computed).then(|| ("input", true.into())));
        let id = self.blank.fields[position].id.clone();
        ExcerptField {
            id,
            declaration: Data::map(keys),
            is_direct: direct.contains(&position),
            pack: definition.spot.pack,
        }
    }

    /// Whatever an ID literal names stands in as content, which is looked for first.
    fn pack_excerpt(
        &self,
        position: usize,
        fields: &[ExcerptField],
        named: &BTreeSet<Text>,
        formulas: &[(usize, &Formula)],
    ) -> Data {
        let pack = &self.packs[position];
        let is_used = |name: &str| formulas.iter().any(|(_, formula)| formula.text.contains(super::names::local(name)));
        let families = pack.rules.iter().flat_map(|rules| rules.entries("families")).filter(|(name, _)| is_used(name));
        let own = fields
            .iter()
            .filter(|field| field.pack == position)
            .map(|field| (field.local_id(), field.declaration.clone()));
        let rounding = pack.rules.iter().rev().find_map(|rules| rules.get("settings")?.get("rounding"));
        let settings = rounding.map(|mode| ("settings", Data::map([("rounding", mode.clone())])));
        let rules = [("families", Data::Map(families.cloned().collect())), ("fields", Data::map(own))]
            .into_iter()
            .chain(settings);
        let content = named.iter().filter_map(|id| id.strip_prefix(pack.id())?.strip_prefix(':'));
        let dependencies = Data::map(pack.dependencies().map(|id| (id, "*".into())));
        Data::map([
            ("manifest", Data::map([("id", pack.id().into()), ("dependencies", dependencies)])),
            ("rules", Data::map(rules)),
            ("content", Data::list(content.map(|id| Data::map([("id", id.into()), ("type", "template".into())])))),
        ])
    }
}

fn ids(formula: &Formula) -> impl Iterator<Item = &str> {
    formula.nodes.iter().filter_map(|node| if let Kind::Ref(id) = node.kind { Some(formula.str(id)) } else { None })
}
