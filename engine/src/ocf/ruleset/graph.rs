//! Which fields a formula depends on, the order to compute them in, and their loops. Nothing here recurses on a chain.

use super::expand::{combinations, placeholders};
use super::{Problem, Ruleset};
use crate::ocf::functions::{Gives, Reducer, Source};
use crate::ocf::limits::MAX_RULESET_WORK;
use crate::ocf::syntax::{Call, Kind};
use crate::ocf::{Code, Context, Engine, Formula, Function, Rule, Settings};

impl Ruleset {
    /// The positions of the fields that a formula of `pack` names, names by a pattern, or aggregates.
    pub(super) fn dependencies(&self, pack: usize, formula: &Formula) -> Vec<usize> {
        let mut fields = Vec::new();
        for node in &formula.nodes {
            match node.kind {
                Kind::Name(name) => fields.extend(self.field(pack, Some(formula.str(name.path)))),
                Kind::Call(call @ Call { function: Some(Function::FieldOf), .. }) => {
                    let Some((pattern, families)) = self.pattern(pack, formula, call) else { continue };
                    let keys = families.iter().map(|family| family.keys.iter().collect()).collect();
                    let mut engine = Engine::new(&Settings::NEWEST);
                    fields
                        .extend(combinations(keys).filter_map(|keys| engine.member(&self.names, pack, pattern, &keys)));
                }
                Kind::Call(call) if reads_fields(call) => {
                    let mut scope = Context::new();
                    scope.enter(&self.names, pack);
                    fields.extend(Engine::new(&Settings::NEWEST).kept_fields(formula, call, &self.blank, &scope));
                }
                _ => {}
            }
        }
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    fn pattern<'f>(
        &self,
        pack: usize,
        formula: &'f Formula,
        call: Call,
    ) -> Option<(&'f str, Vec<&super::names::Family>)> {
        let pattern = formula.str(formula.literal(formula.each(call.args).next()?)?);
        Some((pattern, placeholders(pattern).map(|(_, name)| self.names.family(pack, name)).collect::<Option<_>>()?))
    }

    /// How many fields it takes to look at, to check or evaluate a formula.
    pub(super) fn work(&self, pack: usize, formula: &Formula) -> usize {
        let work = |kind| match kind {
            Kind::Call(call @ Call { function: Some(Function::FieldOf | Function::FieldId), .. }) => {
                let families = self.pattern(pack, formula, call).map(|(_, families)| families).unwrap_or_default();
                // Making and looking up an ID costs about as much as trying a condition on this many fields.
                families.iter().fold(8, |all: usize, family| all.saturating_mul(family.keys.len()))
            }
            Kind::Call(Call { function: Some(function), .. })
                if matches!(function.signature().gives, Gives::Aggregate(Source::Fields, _)) =>
            {
                self.definitions.len() * formula.nodes.len().div_ceil(16)
            }
            _ => 0,
        };
        formula.nodes.iter().map(|node| work(node.kind)).fold(0, usize::saturating_add)
    }

    pub(super) fn too_much_work(&self) -> Option<Problem> {
        let mut room = MAX_RULESET_WORK;
        let last = self.definitions.iter().find(|field| {
            let formulas = field.formulas.iter().flat_map(|(_, formula)| formula);
            formulas
                .map(|formula| self.work(field.spot.pack, formula))
                .any(|work| room.checked_sub(work).map(|left| room = left).is_none())
        })?;
        self.as_written(vec![too_much_work(last.spot.clone())]).pop()
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.problems.iter().any(|problem| problem.rule == Rule::RulesetSize)
    }

    /// For each field, those that its own formulas depend on.
    pub(super) fn graph(&self) -> Vec<Vec<usize>> {
        (0..self.definitions.len()).map(|position| self.dependencies_of(position)).collect()
    }

    pub(super) fn dependencies_of(&self, position: usize) -> Vec<usize> {
        let field = &self.definitions[position];
        field
            .formulas
            .iter()
            .flat_map(|(_, formula)| formula)
            .flat_map(|formula| self.dependencies(field.spot.pack, formula))
            .collect()
    }
}

pub fn too_much_work(spot: super::Spot) -> Problem {
    let message =
        format!("up to here, field aggregates and family patterns go over more than {MAX_RULESET_WORK} fields");
    Problem::new(spot, Code::SafetyLimit, Rule::RulesetSize, message)
}

fn reads_fields(call: Call) -> bool {
    call.function.is_some_and(|function| matches!(function.signature().gives, Gives::Aggregate(Source::Fields, reducer) if reducer != Reducer::Count))
}

/// The strongly connected components, each after those that it depends on (Tarjan's algorithm).
pub fn components(graph: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const DONE: usize = usize::MAX;
    // A node's `low` is 0 until it is reached, and then its height on the stack or that of the lowest that it leads to.
    let (mut low, mut stack, mut components) = (vec![0; graph.len()], Vec::new(), Vec::new());
    for start in 0..graph.len() {
        let mut path = Vec::new();
        let mut reached = (low[start] == 0).then_some(start);
        loop {
            if let Some(node) = reached.take() {
                stack.push(node);
                low[node] = stack.len();
                path.push((node, stack.len(), 0));
            }
            let Some((node, height, edge)) = path.last_mut() else { break };
            match graph[*node].get(*edge) {
                Some(&next) if low[next] == 0 => reached = Some(next),
                Some(&next) => (low[*node], *edge) = (low[*node].min(low[next]), *edge + 1),
                None => {
                    if low[*node] == *height {
                        let component = stack.split_off(*height - 1);
                        component.iter().for_each(|&member| low[member] = DONE);
                        components.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}

/// A shortest loop from `start` back to it, within its component, whose members are sorted.
pub fn shortest_loop(graph: &[Vec<usize>], component: &[usize], start: usize) -> Option<Vec<usize>> {
    let (mut queue, mut came_from) = (std::collections::VecDeque::from([start]), std::collections::HashMap::new());
    while let Some(node) = queue.pop_front() {
        for &next in graph[node].iter().filter(|next| component.binary_search(next).is_ok()) {
            if next == start {
                let mut path: Vec<_> = std::iter::successors(Some(node), |node| came_from.get(node).copied()).collect();
                path.reverse();
                return Some(path);
            } else if let std::collections::hash_map::Entry::Vacant(entry) = came_from.entry(next) {
                entry.insert(node);
                queue.push_back(next);
            }
        }
    }
    None
}
