//! Data for the roots of a real formula: shaped by the paths that it reads, and typed by its place.

use crate::language::choose::Choose;
use crossroll_engine::ocf::Type;
use crossroll_engine::{Data, Text};
use std::collections::BTreeMap;

/// Stands for the elements of a list in a path.
const ELEMENT: &str = "[]";

/// What a formula reads under a name.
#[derive(Default)]
pub struct Reads(pub BTreeMap<Text, Reads>);

impl Reads {
    /// Takes the formula's JSON tree. Its string literals go to `words`.
    pub fn of(tree: &Data, words: &mut Vec<Text>) -> Self {
        let mut reads = Self::default();
        reads.visit(tree, None, words);
        reads
    }

    /// Gives the node's path, if it is one. `list` is the path of the list whose element `x` is.
    fn visit(&mut self, node: &Data, list: Option<&[Text]>, words: &mut Vec<Text>) -> Option<Vec<Text>> {
        let mut part = |key, this: &mut Self| this.visit(node.get(key)?, list, words);
        let path = match node.text("type")? {
            "string" => {
                words.extend(node.text("value").map(Text::from));
                return None;
            }
            "name" => {
                match (Vec::from_iter(node.items("path").iter().filter_map(Data::as_str).map(Text::from)), list) {
                    (path, Some(list)) if path[0] == "x" => [list, &[ELEMENT.into()], &path[1..]].concat(),
                    (path, _) => path,
                }
            }
            "member" => [part("object", self)?, vec![node.text("name")?.into()]].concat(),
            "index" => {
                part("index", self);
                [part("object", self)?, vec![ELEMENT.into()]].concat()
            }
            _ => {
                ["operand", "left", "right", "test", "then", "else", "count"]
                    .into_iter()
                    .for_each(|key| _ = part(key, self));
                let mut over = None;
                for (position, child) in node.items("args").iter().chain(node.items("items")).enumerate() {
                    let path = self.visit(child, over.as_deref().or(list), words);
                    if position == 0 && node.text("fn").is_some_and(|name| name.ends_with("List")) {
                        over = path.inspect(|path| _ = self.add(path).0.entry(ELEMENT.into()).or_default());
                    }
                }
                return None;
            }
        };
        self.add(&path);
        Some(path)
    }

    fn add(&mut self, path: &[Text]) -> &mut Self {
        path.iter().fold(self, |reads, step| reads.0.entry(step.clone()).or_default())
    }

    /// Values such as a game has. Where the type is `dyn` it is a guess, which the caller tests by evaluating.
    pub fn data(&self, ty: &Type, words: &[Text], u: &mut impl Choose) -> Data {
        let guess = || [Type::Int, Type::Int, Type::Int, Type::Bool, Type::Bool, Type::String, Type::list(Type::Dyn)];
        let (element, nothing) = (self.0.get(ELEMENT), Self::default());
        match ty {
            Type::List(ty) => {
                Data::list((0..u.pick(&[2, 1, 3, 6, 0])).map(|_| element.unwrap_or(&nothing).data(ty, words, u)))
            }
            Type::Dyn if element.is_some() => self.data(&Type::list(Type::Dyn), words, u),
            Type::Dyn if self.0.is_empty() => {
                let guesses = guess();
                self.data(&guesses[u.below(guesses.len())], words, u)
            }
            Type::Dyn | Type::Object(_) => Data::map(self.0.iter().filter_map(|(key, reads)| {
                let declared = if let Type::Object(shape) = ty { shape.keys.get(key) } else { None };
                (!u.one_in(12)).then(|| (key.as_str(), reads.data(declared.unwrap_or(&Type::Dyn), words, u)))
            })),
            Type::Bool => u.one_in(2).into(),
            Type::String => words.get(u.below(words.len() + 1)).map_or("other", Text::as_str).into(),
            Type::Decimal => (u.below(200) as f64 / u.pick(&[10.0, 4.0, 8.0])).into(),
            // Root data is plain JSON, where an int is the only dice value.
            Type::Int | Type::Dice | Type::Null => u.pick(&[1, 0, 2, 3, 4, 5, 6, 10, 15, 20, -1, -3]).into(),
        }
    }
}
