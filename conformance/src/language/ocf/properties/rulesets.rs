//! A field's value depends on neither the order of declaration nor the order of computing, and errors go only where they must.

use super::super::laws::redeclared;
use super::super::{Answer, Case, Ocf};
use super::breach;
use crate::fuzz::Tested;
use crossroll_engine::ocf::{Code, Context, Engine, Formula, Rule, Settings};

pub fn test(case: &Case) -> Tested<Ocf> {
    let Some(packs) = case.setup.packs.as_ref().filter(|packs| packs.ruleset.problems().is_empty()) else {
        return Ok(());
    };
    let (ruleset, mut engine) = (&packs.ruleset, Engine::new(&Settings::NEWEST));
    let mut sheet = packs.sheet();
    engine.compute(&mut sheet);
    let other = redeclared(case);
    let mut reversed = other.as_ref().and_then(|case| case.setup.packs.as_ref()).map(|packs| packs.sheet());
    reversed.iter_mut().for_each(|sheet| engine.compute(sheet));
    let problems: Vec<_> = (0..ruleset.packs().len()).flat_map(|pack| ruleset.check(pack).problems).collect();
    let mut place = Context::new();
    place.character = Some(Default::default());
    let fails = |why: String, rule| breach(rule, why, Answer::default());

    for (position, pack) in ruleset.packs().iter().enumerate() {
        for (local, _) in pack.rules.iter().flat_map(|rules| rules.entries("fields")) {
            let (id, Ok(name)) = (format!("{}:{local}", pack.id()), Formula::parse(local)) else { continue };
            let value = sheet.value(&id);
            let alone = engine.evaluate_on(&name, &mut packs.sheet(), position, &place);
            if name.expression().kind() != "name" || name.print() != local.as_str() {
                continue;
            } else if Some(alone.clone().map_err(|error| error.code)) != value {
                return fails(format!("{id} is {value:?} on the whole sheet, and {alone:?} alone"), Rule::DerivedValue);
            } else if reversed.as_ref().is_some_and(|reversed| reversed.value(&id) != value) {
                return fails(
                    format!("{id} is {value:?}, but not when declared in another order"),
                    Rule::DeclarationOrder,
                );
            }
            let is_foreseen =
                |code| problems.iter().any(|problem| problem.code == code || problem.code == Code::Syntax);
            if value == Some(Err(Code::Circular)) && !is_foreseen(Code::Circular) {
                return fails(format!("{id} is circular, and checking saw no loop"), Rule::Circular);
            }
        }
    }
    Ok(())
}
