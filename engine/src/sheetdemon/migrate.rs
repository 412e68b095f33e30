//! Moves a character's stored values to a newer version of its pack.

use super::engine::Core;
use super::json::{Json, ROOT};
use super::{Answer, Engine, Observer, Outcome, Rule, RuleSet, limits, version};
use foldhash::HashSet;
use serde_json::{Map, Value, json};

impl<O: Observer> Engine<'_, O> {
    /// Gives `{values, applied}`: the stored `values` of a character that is pinned at the version `from`, after each
    /// migration that matches, and the positions of those migrations.
    pub fn migrate(&mut self, pack: &Value, from: &str, values: &Value) -> Outcome {
        self.run(|core| core.migrate_values(pack, from, values))
    }
}

impl Core<'_> {
    fn migrate_values(&mut self, pack: &Value, from: &str, values: &Value) -> Outcome {
        self.admit(pack)?;
        let is_version = version::strict(from).is_some();
        self.require(Rule::PackVersion, is_version, "", format_args!("`{from}` is not MAJOR.MINOR.PATCH"))?;
        let mut values = self.measure(values).map(|_| values.as_object().cloned().unwrap_or_default())?;
        let (mut applied, mut work, mut is_entangled) = (Vec::new(), 0, false);
        // Order matters only where one name is in two steps, or is renamed to while it has a value.
        let mut touched = HashSet::default();
        for (n, migration) in pack.list("migrations").iter().enumerate() {
            self.apply(Rule::MigrationMatch);
            if !version::allows(migration.word("from"), from) {
                continue;
            }
            applied.push(n);
            let (fields, tables) = (migration.at("renameFields"), migration.at("renameColumns"));
            let drops: HashSet<_> = migration.list("dropFields").iter().filter_map(Value::as_str).collect();
            let renamed = fields.entries().flat_map(|(old, new)| [old, new.as_str().unwrap_or_default()]);
            for name in renamed.chain(tables.entries().map(|table| table.0)).chain(drops.iter().copied()) {
                is_entangled |= !touched.insert(name);
            }
            is_entangled |= self.rename(Rule::RenameField, &mut values, fields, &mut work);
            for (table, columns) in tables.entries() {
                let rows = values.get_mut(table).and_then(Value::as_array_mut).into_iter().flatten();
                for row in rows {
                    work += 1;
                    if let Some(row) = row.as_object_mut().filter(|_| work <= limits::WORK) {
                        is_entangled |= self.rename(Rule::RenameColumn, row, columns, &mut work);
                    }
                }
            }
            self.apply_if(Rule::DropField, || drops.iter().any(|&id| values.contains_key(id)));
            values.retain(|id, _| !drops.contains(id.as_str()));
            self.require(Rule::OwnLimit, work <= limits::WORK, "", "the migrations take too much work")?;
        }
        let mut answer = Answer { value: json!({ "values": values, "applied": applied }), ..Answer::default() };
        if is_entangled {
            self.apply(Rule::MigrationOrder);
            answer.rests_on(&ROOT.key("values"), RuleSet::default().with([Rule::MigrationOrder]));
        }
        Ok(answer)
    }

    /// Renames all at once, so that two keys can swap. Gives whether a value was overwritten.
    fn rename(&mut self, rule: Rule, values: &mut Map<String, Value>, renames: &Value, work: &mut usize) -> bool {
        let before = values.len();
        for (old, value) in std::mem::take(values) {
            let new = renames.text(&old);
            *work += 8 + old.len() + new.map_or(0, str::len);
            self.apply_if(rule, || new.is_some());
            match new {
                Some(new) => _ = values.insert(new.into(), value),
                None => _ = values.entry(old).or_insert(value),
            }
        }
        values.len() < before
    }
}
