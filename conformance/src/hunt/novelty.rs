//! Rule feedback: a case is novel if it is the first to meet some pair of rules.

use crossroll_engine::RuleInfo;

pub struct Novelty {
    /// A square of bits, one row for each rule.
    met_with: Vec<u64>,
    /// Words in a row.
    width: usize,
    row: Vec<u64>,
}

impl Novelty {
    pub fn new(rules: &[RuleInfo]) -> Self {
        let width = rules.len().div_ceil(64);
        Self { met_with: vec![0; width * rules.len()], width, row: vec![0; width] }
    }

    /// Takes the positions of the rules that one case meets, and tells whether any two had not met before.
    pub fn add(&mut self, rules: &[usize]) -> bool {
        self.row.fill(0);
        rules.iter().for_each(|rule| self.row[rule / 64] |= 1 << (rule % 64));
        let mut new = 0;
        for rule in rules {
            for (known, met) in self.met_with[rule * self.width..].iter_mut().zip(&self.row) {
                new |= met & !*known;
                *known |= met;
            }
        }
        new != 0
    }
}
