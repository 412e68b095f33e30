//! A tree to and from its JSON form.

use super::parser::MAX_BYTES;
use super::printer::push_decimal;
use super::{Expression, Formula, Kind, NodeId, quote};
use crate::Data;
use crate::ocf::dice::ModifierKind;
use crate::ocf::limits::MAX_DEPTH;
use crate::ocf::{Engine, Error, Settings};
use std::fmt::Write;

/// Why JSON is not the tree of a formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    /// A node lacks this key, or has the wrong kind of value under it.
    #[error("a node of the tree has no valid `{0}`")]
    Key(&'static str),
    /// It is deeper than a formula may be, or far longer.
    #[error("the tree is too large for a formula")]
    TooLarge,
    /// It spells something that the language refuses, such as a reserved word or too many dice.
    #[error("the tree is no valid formula: {0}")]
    Invalid(#[from] Error),
    /// It has an unknown key, an unrounded decimal, modifiers out of order, or the like.
    #[error("no text parses to exactly this tree")]
    NotCanonical,
}

impl Formula {
    /// The tree as plain JSON.
    pub fn to_tree(&self) -> Data {
        self.tree(self.root())
    }

    /// Reads a tree, which must be one that the parser could have given.
    pub fn from_tree(tree: &Data) -> Result<Self, TreeError> {
        // Going through text leaves one place that decides what is a formula. Comparing the trees afterwards
        // catches whatever the text lost, or smuggled in.
        let mut text = String::new();
        spell(tree, 1, &mut text)?;
        let formula = Engine::new(&Settings::NEWEST).parse_within(&text, true)?;
        if formula.to_tree() == *tree { Ok(formula) } else { Err(TreeError::NotCanonical) }
    }

    fn tree(&self, id: NodeId) -> Data {
        let kind = ("type", Expression { formula: self, id }.kind().into());
        let text = |span| Data::from(self.str(span));
        let all = |run| Data::list(self.each(run).map(|id| self.tree(id)));
        match self.node(id).kind {
            Kind::Int(value) => Data::map([kind, ("value", value.into())]),
            Kind::Decimal(value) => Data::map([kind, ("value", value.into())]),
            Kind::String(value) => Data::map([kind, ("value", text(value))]),
            Kind::Ref(id) => Data::map([kind, ("id", text(id))]),
            Kind::Bool(value) => Data::map([kind, ("value", value.into())]),
            Kind::Null => Data::map([kind]),
            Kind::List(items) => Data::map([kind, ("items", all(items))]),
            Kind::Name(name) => Data::map([kind, ("path", Data::list(self.str(name.path).split('.')))]),
            Kind::Member { object, key } => Data::map([kind, ("object", self.tree(object)), ("name", text(key))]),
            Kind::Index { object, index } => {
                Data::map([kind, ("object", self.tree(object)), ("index", self.tree(index))])
            }
            Kind::Call(call) => Data::map([kind, ("fn", text(call.name)), ("args", all(call.args))]),
            Kind::Negate(operand) => Data::map([kind, ("op", "-".into()), ("operand", self.tree(operand))]),
            Kind::Not(operand) => Data::map([kind, ("op", "!".into()), ("operand", self.tree(operand))]),
            Kind::Binary { op, left, right } => {
                Data::map([kind, ("op", op.symbol().into()), ("left", self.tree(left)), ("right", self.tree(right))])
            }
            Kind::Conditional { test, then, otherwise } => {
                Data::map([kind, ("test", self.tree(test)), ("then", self.tree(then)), ("else", self.tree(otherwise))])
            }
            Kind::Dice { count, term } => {
                let term = &self.terms[usize::from(term)];
                term.to_data(kind, count.map_or_else(|| i64::from(term.count).into(), |count| self.tree(count)))
            }
        }
    }
}

fn get<'d>(node: &'d Data, key: &'static str) -> Result<&'d Data, TreeError> {
    node.get(key).ok_or(TreeError::Key(key))
}

fn string<'d>(node: &'d Data, key: &'static str) -> Result<&'d str, TreeError> {
    get(node, key)?.as_str().ok_or(TreeError::Key(key))
}

fn list<'d>(node: &'d Data, key: &'static str) -> Result<&'d [Data], TreeError> {
    if let Data::List(items) = get(node, key)? { Ok(items) } else { Err(TreeError::Key(key)) }
}

/// Writes text for a tree, with every operand in parentheses.
fn spell(node: &Data, depth: usize, out: &mut String) -> Result<(), TreeError> {
    if depth > MAX_DEPTH {
        return Err(TreeError::TooLarge);
    }
    let operand = |key, after: &str, out: &mut String| {
        out.push('(');
        spell(get(node, key)?, depth + 1, out).map(|()| out.extend([")", after]))
    };
    let all = |key, open, close, out: &mut String| {
        out.push(open);
        for (position, item) in list(node, key)?.iter().enumerate() {
            out.extend((position > 0).then_some(','));
            spell(item, depth + 1, out)?;
        }
        out.push(close);
        Ok::<(), TreeError>(())
    };
    match (string(node, "type")?, node.get("value")) {
        ("int", Some(Data::Number(value))) => _ = write!(out, "{value}"),
        ("decimal", Some(Data::Number(value))) => push_decimal(*value, out),
        ("string", Some(Data::String(value))) => out.push_str(&quote(value)),
        ("bool", Some(Data::Bool(value))) => _ = write!(out, "{value}"),
        ("int" | "decimal" | "string" | "bool", _) => return Err(TreeError::Key("value")),
        ("ref", _) => out.extend(["@", string(node, "id")?]),
        ("null", _) => out.push_str("null"),
        ("list", _) => all("items", '[', ']', out)?,
        ("name", _) => {
            let path: Option<Vec<_>> = list(node, "path")?.iter().map(Data::as_str).collect();
            out.push_str(&path.ok_or(TreeError::Key("path"))?.join("."));
        }
        ("member", _) => operand("object", &format!(".{}", string(node, "name")?), out)?,
        ("index", _) => operand("object", "[", out).and_then(|()| operand("index", "]", out))?,
        ("call", _) => {
            out.push_str(string(node, "fn")?);
            all("args", '(', ')', out)?;
        }
        ("unary", _) => {
            out.push_str(string(node, "op")?);
            operand("operand", "", out)?;
        }
        ("binary", _) => operand("left", string(node, "op")?, out).and_then(|()| operand("right", "", out))?,
        ("conditional", _) => {
            operand("test", "?", out)?;
            operand("then", ":", out)?;
            operand("else", "", out)?;
        }
        ("dice", _) => {
            match get(node, "count")? {
                Data::Number(count) => _ = write!(out, "{count}"),
                _ => operand("count", "", out)?,
            }
            spell_suffix(node, out)?;
        }
        _ => return Err(TreeError::Key("type")),
    }
    if out.len() > MAX_BYTES { Err(TreeError::TooLarge) } else { Ok(()) }
}

fn spell_suffix(node: &Data, out: &mut String) -> Result<(), TreeError> {
    match get(node, "sides")? {
        Data::Number(sides) => _ = write!(out, "d{sides}"),
        _ => out.extend(["d", string(node, "sides")?]),
    }
    out.extend(node.get("zero").map(|_| 'z'));
    // Backwards, `!!` comes before `!`, which reads back the same whatever their comparisons.
    for modifier in list(node, "modifiers")?.iter().rev() {
        let name = string(modifier, "type")?;
        let kind = ModifierKind::ALL.into_iter().find(|kind| kind.name() == name).ok_or(TreeError::Key("modifiers"))?;
        out.extend([kind.notation(), string(modifier, "compare").unwrap_or("")]);
        if let Some(Data::Number(number)) = modifier.get("target").or(modifier.get("count")) {
            _ = write!(out, "{number}");
        }
    }
    Ok(())
}
