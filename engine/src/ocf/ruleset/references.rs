//! The literal arguments that name something in the ruleset, which loading tests.

use super::content::Holder;
use super::expand::placeholders;
use super::names::Kind as Named;
use super::walk::Site;
use super::{Problem, Ruleset, formula_text};
use crate::Data;
use crate::ocf::syntax::{Call, Kind, NodeId};
use crate::ocf::{Code, Formula, Function, Rule};

/// Each call of a known function, with the text of those of its arguments that are literals.
fn calls(formula: &Formula) -> impl Iterator<Item = (Function, Vec<(NodeId, Option<String>)>)> {
    let literal = |id| match formula.node(id).kind {
        Kind::String(text) => Some(formula.str(text).into()),
        Kind::Int(number) => Some(number.to_string()),
        _ => None,
    };
    formula.nodes.iter().filter_map(move |node| match node.kind {
        Kind::Call(Call { function: Some(function), args, .. }) => {
            Some((function, formula.each(args).map(|id| (id, literal(id))).collect()))
        }
        _ => None,
    })
}

/// A choice's ID, or for a slotted one a key for each slot.
fn choice_keys<'d>(owners: impl Iterator<Item = &'d Data>) -> impl Iterator<Item = String> {
    let keys = |choice: &Data| {
        let id = choice.text("id").unwrap_or_default().to_owned();
        let slots: Vec<_> =
            choice.items("slots").iter().filter_map(formula_text).map(|slot| format!("{id}-{slot}")).collect();
        if slots.is_empty() { vec![id] } else { slots }
    };
    owners.flat_map(|owner| owner.items("choices")).flat_map(keys)
}

impl Ruleset {
    pub(super) fn unknown_references(&self, formula: &Formula, site: &Site, suggest: bool) -> Vec<Problem> {
        let (pack, mut problems) = (site.spot.pack, Vec::new());
        let mut require =
            |(id, written): &(NodeId, Option<String>), what: &str, known: &mut dyn Iterator<Item = String>| {
                let Some(written) = written else { return };
                let mut others = Vec::new();
                for name in known {
                    if name == *written {
                        return;
                    }
                    others.extend(suggest.then_some(name));
                }
                let message = format!("no {what} is named `{written}`");
                let problem = Problem::new(site.spot.clone(), Code::UnknownReference, Rule::UnknownReference, message);
                let problem = Problem { range: Some(formula.node(*id).span.range()), ..problem };
                problems.push(problem.suggesting(written, others.iter().map(String::as_str)));
            };
        for (function, args) in calls(formula) {
            let first =
                args.first().and_then(|(_, literal)| literal.as_deref()).filter(|id| !self.names.is_unloaded(id));
            let content = first
                .and_then(|id| self.declaration(pack, Named::Content, id))
                .map(|(item, pack)| self.holder_of_item(pack, item));
            // These are asked for only where the name is known to be absent.
            let visible = |kind| self.names.visible(pack, kind).take_while(|_| suggest).map(String::from);
            let rules_of = first.and_then(|id| {
                if id == "rules" { Some(pack) } else { self.names.by_id.get(id.strip_suffix(":rules")?).copied() }
            });
            match (function, &args[..], content, rules_of) {
                (Function::HasChoice, [name], ..)
                    if first.is_some_and(|name| self.names.find(pack, Named::Type, name).is_none()) =>
                {
                    require(name, "content type", &mut visible(Named::Type))
                }
                (Function::PicksOf, [choice], ..)
                    if site.place.owner.item.is_some_and(|(item, _)| item.get("appliesTo").is_none()) =>
                {
                    require(choice, "choice of this item", &mut choice_keys(self.layers(site.place.owner)))
                }
                (Function::PicksOf, [_, choice], _, Some(owner)) => {
                    require(choice, "choice of those rules", &mut choice_keys(self.packs[owner].rules.iter()))
                }
                (Function::PicksOf | Function::GrantedPicksOf, [_, choice], Some(content), _) => require(
                    choice,
                    "choice of that content",
                    &mut choice_keys(self.layers(content).chain(self.overrides(content))),
                ),
                (Function::PicksOf | Function::GrantedPicksOf | Function::ItemField, [id, _, ..], None, _)
                | (Function::ItemTags, [id], None, _)
                    if first.is_some() =>
                {
                    require(id, "content", &mut visible(Named::Content))
                }
                (Function::ItemField, [_, name, ..], ..) => {
                    let types = self.rules_seen(pack).flat_map(|(rules, pack)| {
                        rules.entries("contentTypes").map(move |(_, kind)| Holder::of_type(kind, pack))
                    });
                    let holders =
                        content.map_or_else(|| types.chain([Holder::default()]).collect(), |content| vec![content]);
                    require(
                        name,
                        "item field",
                        &mut holders
                            .into_iter()
                            .flat_map(|holder| self.item_fields(holder, pack))
                            .map(|(name, _)| name.into()),
                    )
                }
                _ => {}
            }
        }
        problems
    }

    /// A literal key that its family lacks is only a warning, since a later pack may add it.
    pub(super) fn absent_keys(&self, formula: &Formula, site: &Site, suggest: bool) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (_, args) in
            calls(formula).filter(|(function, _)| matches!(function, Function::FieldOf | Function::FieldId))
        {
            let [(_, Some(pattern)), keys @ ..] = &args[..] else { continue };
            for ((_, name), (id, key)) in placeholders(pattern).zip(keys) {
                let (Some(family), Some(key)) = (self.names.family(site.spot.pack, name), key) else { continue };
                if !family.positions.contains_key(key.as_str()) {
                    let problem = Problem::new(
                        site.spot.clone(),
                        Code::NoSuchKey,
                        Rule::FamilyKey,
                        format!("the family `{name}` has no key `{key}`"),
                    );
                    let problem = Problem { range: Some(formula.node(*id).span.range()), is_warning: true, ..problem };
                    problems.push(
                        problem
                            .suggesting(key, family.keys.iter().take_while(|_| suggest).map(|(key, _)| key.as_str())),
                    );
                }
            }
        }
        problems
    }
}
