//! Node IDs, and `resolveLayout`.

use super::json::{Json, Path, ROOT};
use super::sheet::{Scope, Step, World};
use super::{Answer, Engine, Observer, Outcome, Rule, RuleSet};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The ID of a root that has none.
const ROOT_ID: &str = "root";

/// How wide a sheet is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SizeClass {
    /// Under 600 dp.
    Compact,
    /// From 600 dp, and under 840.
    Medium,
    /// From 840 dp.
    Expanded,
}

/// The prefix and the subject of the ID that a node has by its content, such as `field` and `str`.
pub(super) fn generated_id(node: &Value) -> Option<(&str, Option<&str>)> {
    match node.word("type") {
        prefix @ ("field" | "resource" | "table") => Some((prefix, Some(node.text("field")?))),
        "roll" => Some(("roll", Some(node.text("roll")?))),
        prefix @ ("inventory" | "effects" | "members") => Some((prefix, None)),
        _ => None,
    }
}

/// A node's ID, if it does not depend on where the node is, and the rule that gives it.
pub(super) fn own_id(node: &Value) -> Option<(String, Rule)> {
    Some(match (node.text("id"), generated_id(node)) {
        (Some(id), _) => (id.into(), Rule::ExplicitId),
        (None, Some((prefix, Some(subject)))) => (format!("{prefix}:{subject}"), Rule::ContentId),
        (None, generated) => (generated?.0.into(), Rule::SingletonId),
    })
}

pub(super) fn root_id(root: &Value) -> String {
    own_id(root).map_or(ROOT_ID.into(), |(id, _)| id)
}

impl<O: Observer> Engine<'_, O> {
    /// The size class of a width in dp.
    pub fn size_class(&mut self, width: f64) -> SizeClass {
        self.apply(Rule::SizeClass);
        match width {
            840.0.. => SizeClass::Expanded,
            600.0.. => SizeClass::Medium,
            _ => SizeClass::Compact,
        }
    }

    /// Gives `[{nodeId, visible, readOnly, span}]`: every node of the sheet, the root included, in document order.
    pub fn resolve_layout(&mut self, pack: &Value, sheet: &str, snapshot: &Value, size: SizeClass) -> Outcome {
        self.with_world(pack, sheet, snapshot, |world, who, answer| {
            world.engine.apply(Rule::DocumentOrder);
            let root = world.characters[who].sheet.at("layout").at("root");
            let mut resolver = Resolver { world, who, size, answer, nodes: Vec::new() };
            resolver.node(root, None, 0)?;
            Ok(resolver.nodes.into())
        })
    }
}

/// What a node hands down, each with the rules that it rests on.
struct Inherited {
    id: (String, RuleSet),
    hidden: (bool, RuleSet),
    read_only: (bool, RuleSet),
}

struct Resolver<'a, 'e, 's, 'p> {
    world: &'a mut World<'e, 's, 'p>,
    who: usize,
    size: SizeClass,
    answer: &'a mut Answer,
    nodes: Vec<Value>,
}

impl<'p> Resolver<'_, '_, '_, 'p> {
    fn node(&mut self, node: &'p Value, parent: Option<&Inherited>, position: usize) -> Step<()> {
        let none = RuleSet::default();
        let id = match (own_id(node), parent) {
            (Some((id, rule)), _) => (id, none.with([rule])),
            (None, None) => (ROOT_ID.into(), none.with([Rule::RootId])),
            (None, Some(Inherited { id: (parent, rules), .. })) => {
                let rule = if node.word("type") == "section" { Rule::RootId } else { Rule::StructuralId };
                (format!("{parent}/{position}"), rules.with([rule]))
            }
        };
        let own = Inherited {
            id,
            hidden: self.state(node, parent.map(|parent| parent.hidden), &HIDDEN)?,
            read_only: self.state(node, parent.map(|parent| parent.read_only), &READ_ONLY)?,
        };
        let span = self.world.settle(|world| Ok(world.span(node, self.size)))?;
        let at = Path::Index(&ROOT, self.nodes.len());
        for (key, rules) in
            [("nodeId", own.id.1), ("visible", own.hidden.1), ("readOnly", own.read_only.1), ("span", span.1)]
        {
            self.world.engine.apply_all(rules);
            self.answer.rests_on(&at.key(key), rules);
        }
        self.nodes
            .push(json!({ "nodeId": own.id.0, "visible": !own.hidden.0, "readOnly": own.read_only.0, "span": span.0 }));
        node.list("children").iter().enumerate().try_for_each(|(n, child)| self.node(child, Some(&own), n))
    }

    /// Whether the node is under a restriction: by an ancestor, by its own condition, or by its field.
    fn state(&mut self, node: &'p Value, above: Option<(bool, RuleSet)>, kind: &Restriction) -> Step<(bool, RuleSet)> {
        let (is_inherited, rules_above) = above.unwrap_or_default();
        if is_inherited {
            return Ok((true, rules_above.with([kind.inherit])));
        }
        let who = self.who;
        let (holds, rules) = self.world.settle(|world| {
            if node.has(kind.key) {
                world.engine.apply(kind.rule);
                if world.holds(node.at(kind.key), &Scope::of(who))? == kind.when {
                    return Ok(true);
                }
            }
            let field = world.field(who, node.word("field"));
            let is_flagged = field.is_some_and(|field| field.flag(kind.flag));
            let is_computed = kind.flag == "readOnly" && field.is_some_and(|field| field.word("type") == "computed");
            Ok(match world.engine.reading_if(Rule::FieldFlags, || is_flagged || is_computed) {
                0 => is_flagged,
                1 => false,
                _ => is_flagged || is_computed,
            })
        })?;
        Ok((holds, rules.with(rules_above.iter())))
    }
}

/// Being hidden and being read-only work alike.
struct Restriction {
    key: &'static str,
    /// The value of the condition that restricts the node.
    when: bool,
    /// The flag of a field that does.
    flag: &'static str,
    rule: Rule,
    inherit: Rule,
}

const HIDDEN: Restriction =
    Restriction { key: "visibleWhen", when: false, flag: "hidden", rule: Rule::Visible, inherit: Rule::InheritHidden };
const READ_ONLY: Restriction = Restriction {
    key: "readOnlyWhen",
    when: true,
    flag: "readOnly",
    rule: Rule::ReadOnly,
    inherit: Rule::InheritReadOnly,
};

impl World<'_, '_, '_> {
    fn span(&mut self, node: &Value, size: SizeClass) -> u8 {
        let declared = node.at("span").at(["compact", "medium", "expanded"][size as usize]).as_f64();
        self.engine.apply(if declared.is_some() { Rule::Span } else { Rule::DefaultSpan });
        let span = declared.map_or(12, |span| span as u8);
        match self.engine.reading_if(Rule::CompactSpan, || size == SizeClass::Compact && span != 12) {
            0 => span,
            _ => 12,
        }
    }
}
