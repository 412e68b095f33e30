//! Reads a case's context keys into the engine's context.

use super::extension::Packs;
use crossroll_engine::ocf::{Character, Content, Context, Field, Type};
use crossroll_engine::{Data, List, Map, Text};

/// Roots are found by scanning, and no place has more than a dozen.
const MAX_ROOTS: usize = 1000;

type Read<T> = Result<T, String>;

#[derive(Debug)]
pub struct Setup {
    /// The keys as the case gives them.
    pub written: Map,
    pub context: Context,
    pub expect: Option<Type>,
    pub faces: Vec<i64>,
    pub lacks_values: bool,
    pub packs: Option<Packs>,
    pub is_passed_on: bool,
}

impl Setup {
    pub fn read(written: Map) -> Read<Self> {
        #[rustfmt::skip]
        const KEYS: &[&str] = &[
            "fields", "roots", "rootTypes", "character", "picks", "granted", "activation", "expect", "faces",
            "packs", "in", "inputs", "at", "passOn", "nullable",
        ];
        let case = Object::of(&written, "a case", KEYS)?;
        let mut context = Context::new();
        let mut lacks_values = false;
        for (id, declaration) in case.or_default("fields", map)?.iter() {
            context.add_field(field(id, declaration)?);
            lacks_values |= declaration.get("value").is_none();
        }
        add_roots(&mut context, case)?;
        context.character = character(case.map.get("character"), None)?;
        context.picks = case.optional("picks", picks)?;
        context.granted = case.optional("granted", content_picks)?;
        context.activation = case.or_default("activation", boolean)?;
        let expect = case.optional("expect", formula_type)?;
        let faces = case.or_default("faces", |data| list(data)?.iter().map(face).collect())?;
        context.nullable = case.or_default("nullable", boolean)?;
        let (packs, is_passed_on) = (Packs::read(&written)?, case.or_default("passOn", boolean)?);
        Ok(Self { written, context, expect, faces, lacks_values, packs, is_passed_on })
    }

    /// The same, for a runner that gives every ID that the case leaves out this value.
    pub fn with_default_id(&self, id: &str) -> Option<Self> {
        let mut other = Self::read(self.written.clone()).ok()?;
        other.context.character = character(self.written.get("character"), Some(id)).ok()?;
        Some(other)
    }
}

/// A map whose keys are all known.
#[derive(Clone, Copy)]
struct Object<'d> {
    map: &'d Map,
}

impl<'d> Object<'d> {
    fn of(map: &'d Map, what: &str, keys: &[&str]) -> Read<Self> {
        match map.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
            Some((key, _)) => Err(format!("unknown key `{key}` in {what}")),
            None => Ok(Self { map }),
        }
    }

    fn read(data: &'d Data, what: &str, keys: &[&str]) -> Read<Self> {
        if let Data::Map(map) = data { Self::of(map, what, keys) } else { Err(format!("{what} must be a map")) }
    }

    fn optional<T>(self, key: &str, read: impl FnOnce(&'d Data) -> Read<T>) -> Read<Option<T>> {
        self.map.get(key).map(read).transpose().map_err(|problem| format!("`{key}`: {problem}"))
    }

    fn or_default<T: Default>(self, key: &str, read: impl FnOnce(&'d Data) -> Read<T>) -> Read<T> {
        self.optional(key, read).map(Option::unwrap_or_default)
    }

    fn required<T>(self, key: &str, read: impl FnOnce(&'d Data) -> Read<T>) -> Read<T> {
        self.optional(key, read)?.ok_or_else(|| format!("`{key}` is missing"))
    }
}

fn map(data: &Data) -> Read<Map> {
    if let Data::Map(map) = data { Ok(map.clone()) } else { Err("expected a map".into()) }
}

fn list(data: &Data) -> Read<List<Data>> {
    if let Data::List(items) = data { Ok(items.clone()) } else { Err("expected a list".into()) }
}

fn boolean(data: &Data) -> Read<bool> {
    if let Data::Bool(value) = data { Ok(*value) } else { Err("expected true or false".into()) }
}

fn string(data: &Data) -> Read<Text> {
    if let Data::String(text) = data { Ok(text.clone()) } else { Err("expected a string".into()) }
}

fn number(data: &Data) -> Read<f64> {
    if let Data::Number(value) = data { Ok(*value) } else { Err("expected a number".into()) }
}

fn strings(data: &Data) -> Read<List<Text>> {
    list(data)?.iter().map(string).collect()
}

fn map_of<T: Clone>(data: &Data, read: impl Fn(&Data) -> Read<T>) -> Read<Map<T>> {
    let entry =
        |(key, value): &(Text, Data)| Ok((key.clone(), read(value).map_err(|problem| format!("{key}: {problem}"))?));
    map(data)?.iter().map(entry).collect()
}

fn picks(data: &Data) -> Read<Map<List<Data>>> {
    map_of(data, list)
}

fn content_picks(data: &Data) -> Read<Map<Map<List<Data>>>> {
    map_of(data, picks)
}

/// A face that is not whole is on no die.
fn face(data: &Data) -> Read<i64> {
    number(data).map(|face| if face as i64 as f64 == face { face as i64 } else { i64::MIN })
}

fn field(id: &str, declaration: &Data) -> Read<Field> {
    let read = || {
        let declaration = Object::read(declaration, "a field", &["type", "value", "tags"])?;
        let field = Field::new(id, declaration.required("type", |data| string(data)?.parse())?);
        let field = field.with_tags(declaration.or_default("tags", strings)?);
        match declaration.map.get("value") {
            Some(value) => field.with_value(value).map_err(|error| error.to_string()),
            None => Ok(field),
        }
    };
    read().map_err(|problem| format!("`fields`: {id}: {problem}"))
}

fn formula_type(data: &Data) -> Read<Type> {
    match data {
        Data::String(name) => name.parse(),
        // YAML reads the type name `null` as a null.
        Data::Null => Ok(Type::Null),
        _ => {
            let shape = Object::read(data, "a type that is not a name", &["object", "open"])?;
            Ok(Type::object(
                shape.required("object", |keys| map_of(keys, formula_type))?,
                shape.or_default("open", boolean)?,
            ))
        }
    }
}

fn add_roots(context: &mut Context, case: Object) -> Read<()> {
    let roots = case.or_default("roots", |data| match data {
        Data::List(_) => Ok(strings(data)?.into_iter().map(|name| (name, Data::Map(Map::default()))).collect()),
        _ => map(data),
    })?;
    let types = case.or_default("rootTypes", |data| map_of(data, formula_type))?;
    if roots.len() > MAX_ROOTS {
        return Err(format!("`roots`: a case has at most {MAX_ROOTS}"));
    }
    if let Some((name, _)) = types.iter().find(|(name, _)| roots.get(name).is_none()) {
        return Err(format!("`rootTypes` has {name}, which is not in roots"));
    }
    for (name, data) in roots.iter() {
        context.add_root(name, data.clone(), types.get(name).cloned().unwrap_or_default());
    }
    Ok(())
}

fn character(data: Option<&Data>, default_id: Option<&str>) -> Read<Option<Character>> {
    const KEYS: &[&str] = &["copies", "picks", "grants", "choices", "contentPicks", "rulesPicks", "content"];
    let read = |data| {
        let character = Object::read(data, "the character", KEYS)?;
        let held = |key, kind| {
            let each = |(position, data): (usize, &Data)| holding(data, kind, position + 1, default_id);
            character.or_default(key, |data| list(data)?.iter().enumerate().map(each).collect())
        };
        Ok(Character {
            copies: held("copies", None)?,
            picks: held("picks", Some("pick"))?,
            grants: held("grants", Some("grant"))?,
            choices: character.optional("choices", strings)?,
            content_picks: character.or_default("contentPicks", content_picks)?,
            rules_picks: character.or_default("rulesPicks", picks)?,
            content: character.or_default("content", |data| map_of(data, content))?,
        })
    };
    match data {
        None | Some(Data::Bool(true)) => Ok(Some(Character::default())),
        Some(Data::Bool(false)) => Ok(None),
        Some(data) => read(data).map(Some).map_err(|problem: String| format!("`character`: {problem}")),
    }
}

fn content(data: &Data) -> Read<Content> {
    let content = Object::read(data, "content", &["tags", "fields"])?;
    Ok(Content { tags: content.or_default("tags", strings)?, fields: content.or_default("fields", map)? })
}

/// A copy, or the `kind` of thing that is counted, with the format's defaults filled in.
fn holding(data: &Data, kind: Option<&str>, nth: usize, default_id: Option<&str>) -> Read<Map> {
    const KEYS: &[&str] = &["item", "type", "tags", "state", "fields", "id", "equipped", "quantity", "templates"];
    let held = Object::read(data, "a copy, pick or grant", if kind.is_some() { &KEYS[..5] } else { KEYS })?;
    let type_name = held.required("type", string)?;
    let id = |key, usual: &dyn Fn() -> String| {
        let chosen = || default_id.map_or_else(|| usual().into(), Text::from);
        Ok::<Data, String>(held.optional(key, string)?.unwrap_or_else(chosen).into())
    };
    let infix = kind.map(|kind| format!("-{kind}")).unwrap_or_default();
    let shared = [
        ("type", type_name.clone().into()),
        ("state", held.or_default("state", map)?.into()),
        ("fields", held.or_default("fields", map)?.into()),
        ("tags", Data::list(held.or_default("tags", strings)?)),
        ("item", id("item", &|| format!("test:{type_name}{infix}-{nth}"))?),
    ];
    if kind.is_some() {
        return Ok(shared.into_iter().collect());
    }
    let own = [
        ("id", id("id", &|| format!("copy-{nth}"))?),
        ("equipped", held.or_default("equipped", boolean)?.into()),
        ("quantity", held.optional("quantity", number)?.unwrap_or(1.0).into()),
        ("templates", Data::list(held.or_default("templates", strings)?)),
    ];
    Ok(shared.into_iter().chain(own).collect())
}
