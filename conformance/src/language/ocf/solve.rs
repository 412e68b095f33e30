//! Runs a case through the built-in engine.

use super::answer::{Face, Number, Term};
use super::{Answer, Case, Operation};

use crossroll_engine::ocf::{Codes, Engine, Error, Observer};

pub fn answer<O: Observer>(case: &Case, engine: &mut Engine<O>) -> Answer {
    solve(case, engine, |_| {}).unwrap_or_else(|error| Answer::failure(error.code))
}

/// The stages are parsing; printing, checking or evaluating; and rolling. `next_stage` is called between them.
pub fn solve<O: Observer>(
    case: &Case,
    engine: &mut Engine<O>,
    mut next_stage: impl FnMut(&mut O),
) -> Result<Answer, Error> {
    let formula = engine.parse(&case.text)?;
    next_stage(&mut engine.observer);
    let (setup, nothing) = (&case.setup, Answer::default());
    Ok(match case.operation {
        Operation::Parse => {
            Answer { tree: Some(formula.to_tree()), print: Some(engine.print(&formula).into()), ..nothing }
        }
        Operation::Check => {
            let ty = engine.check(&formula, &setup.context, setup.expect.as_ref())?;
            Answer { type_name: Some(ty.to_string().into()), ..nothing }
        }
        Operation::Evaluate => {
            let value = engine.evaluate(&formula, &setup.context)?;
            Answer { value: Some(value.to_data()), value_type: Some(value.kind_name().into()), ..nothing }
        }
        Operation::Roll => {
            let value = engine.evaluate(&formula, &setup.context)?;
            next_stage(&mut engine.observer);
            let mut faces = setup.faces.iter().copied();
            let roll = engine.roll(value, |_| faces.next())?;
            let terms = roll.terms().map(|faces| Term { faces: faces.iter().map(Face::from).collect() }).collect();
            Answer { total: Some(Number(roll.total as f64)), terms: Some(terms), ..nothing }
        }
    })
}

/// Every error that applies to a case, in whatever order an engine looks. Rolling has only one order.
pub fn rival_errors<O: Observer>(case: &Case, engine: &mut Engine<O>) -> Codes {
    let setup = &case.setup;
    match (engine.parse(&case.text), case.operation) {
        (Err(_), _) => engine.parse_errors(&case.text),
        (Ok(_), Operation::Parse) => Codes::default(),
        (Ok(formula), Operation::Check) => engine.check_errors(&formula, &setup.context, setup.expect.as_ref()),
        (Ok(formula), _) => engine.evaluation_errors(&formula, &setup.context),
    }
}
