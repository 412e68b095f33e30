//! Finds the loops among fields without computing any.

use super::graph::{components, shortest_loop};
use super::names::local;
use super::walk::Site;
use super::{Document, Problem, Ruleset};
use crate::Data;
use crate::ocf::{Code, Formula, Rule};
use std::collections::{HashMap, HashSet};

impl Ruleset {
    /// One problem for each knot of fields that has a formula of the pack in it.
    ///
    /// The effects of content may never be active together, so a loop that needs one is only a warning.
    pub(super) fn loops(&self, pack: usize, effects: &[(usize, Vec<usize>, &Site)]) -> Vec<Problem> {
        let (mut graph, mut problems, mut knotted) = (self.graph(), Vec::new(), HashSet::new());
        let mut through: HashMap<(usize, usize), &Site> = HashMap::new();
        let is_certain = |site: &Site| {
            matches!(site.spot.document, Document::Rules(_)) && site.spot.pointer.starts_with("/effects/")
        };
        for certain in [true, false] {
            for (target, reads, site) in effects.iter().filter(|(_, _, site)| is_certain(site) == certain) {
                through.extend(
                    reads.iter().filter(|read| !graph[*target].contains(read)).map(|&read| ((*target, read), *site)),
                );
                graph[*target].extend(reads);
            }
            for mut component in components(&graph)
                .into_iter()
                .filter(|members| members.len() > 1 || graph[members[0]].contains(&members[0]))
            {
                component.sort_unstable();
                let by_effect =
                    effects.iter().map(|(target, ..)| *target).filter(|target| component.binary_search(target).is_ok());
                let own = component.iter().copied().filter(|&member| self.definitions[member].spot.pack == pack);
                let is_new = component.iter().all(|member| !knotted.contains(member));
                knotted.extend(component.iter().copied());
                let Some(mut path) = own
                    .chain(by_effect)
                    .next()
                    .filter(|_| is_new)
                    .and_then(|start| shortest_loop(&graph, &component, start))
                else {
                    continue;
                };
                path.push(path[0]);
                let effect = path.windows(2).find_map(|edge| through.get(&(edge[0], edge[1])));
                problems.push(Problem { is_warning: !certain, ..self.looping(&path, effect.copied()) });
            }
        }
        problems
    }

    fn looping(&self, path: &[usize], effect: Option<&Site>) -> Problem {
        let definition = &self.definitions[path[0]];
        let mut names: Vec<_> = path.iter().map(|&member| local(&self.blank.fields[member].id)).collect();
        if names.len() > 10 {
            names.splice(6..names.len() - 2, ["…"]);
        }
        let leads_on = |text: &Data| {
            let formula = text.as_str().and_then(|text| Formula::parse(text).ok());
            formula.is_some_and(|formula| self.dependencies(definition.spot.pack, &formula).contains(&path[1]))
        };
        let key =
            ["formula", "min", "max"].into_iter().find(|key| definition.declaration.get(key).is_some_and(leads_on));
        let spot = effect
            .map(|site| site.spot.clone())
            .or(key.map(|key| definition.spot.child(key)))
            .unwrap_or(definition.spot.clone());
        Problem::new(
            spot,
            Code::Circular,
            Rule::Circular,
            format!("these fields depend on each other: {}", names.join(" → ")),
        )
    }
}
