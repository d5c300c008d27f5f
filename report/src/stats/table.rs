//! One problem's rows, which every format and plot is made from.

use super::contender::Contender;
use super::split::{By, Part, Row};
use crate::read::{Experiment, Shown};

pub struct Table<'a> {
    pub experiment: &'a Experiment,
    pub by: Option<By>,
    /// The best first.
    pub contenders: Vec<Contender<'a>>,
    /// Those whose runs were all interrupted.
    pub unfinished: Vec<Contender<'a>>,
    /// The index and a name of each case, if they are few and should be seen one by one.
    pub apart: Vec<(usize, String)>,
    /// A name for each case, if there are rows for each.
    pub(super) case_names: Vec<String>,
    /// The `index` of a contender.
    pub(super) baseline: Option<usize>,
    pub notes: Vec<String>,
    pub shown: Vec<&'a Shown>,
}

impl<'a> Table<'a> {
    pub fn problem(&self) -> &'a str {
        &self.experiment.problem
    }

    pub fn baseline(&self) -> Option<&Contender<'a>> {
        self.contenders.iter().find(|contender| Some(contender.index) == self.baseline)
    }

    pub fn rows(&self) -> impl Iterator<Item = (&Contender<'a>, &Row)> {
        let contenders = self.contenders.iter();
        contenders.flat_map(|contender| contender.rows.iter().map(move |row| (contender, row)))
    }

    pub fn is_optimised(&self) -> bool {
        self.experiment.is_optimised()
    }

    pub fn has_one_case(&self) -> bool {
        self.experiment.cases().nth(1).is_none()
    }

    /// Whether a budget ended a search for a solution.
    pub(super) fn is_cut_off(&self) -> bool {
        !self.is_optimised() && self.contenders.iter().any(|row| row.total.budget > 0)
    }

    /// Whether a run may be cut off by a budget, which a mean would then measure.
    pub fn has_medians(&self) -> bool {
        self.is_cut_off() || !self.is_optimised() && self.experiment.has_instances
    }

    /// Whether every run has an excess.
    pub fn has_excess(&self) -> bool {
        self.contenders.iter().all(|row| row.total.without_excess == 0)
    }

    pub fn pools_instances(&self) -> bool {
        self.experiment.has_instances && self.contenders.iter().any(|row| row.total.cases > 1)
    }

    /// Those that any contender has among the rows that `of` gives, in order.
    pub fn parts(&self, of: impl for<'b> Fn(&'b Contender) -> &'b [Row]) -> Vec<Part> {
        let mut parts: Vec<_> = self.contenders.iter().flat_map(of).map(|row| row.part).collect();
        parts.sort_by(|a, b| a.compare(*b));
        parts.dedup();
        parts
    }

    /// What a part is called, unless it is a number or unknown.
    pub fn name(&self, part: Part) -> Option<&str> {
        match part {
            Part::Input(input) => Some(input),
            Part::Case(.., index) => Some(&self.case_names[index]),
            Part::Unknown | Part::Number(_) => None,
        }
    }

    /// The names of `parts` for people, to whom a file's only instance needs no number.
    pub fn headings(&self, parts: &[Part]) -> Option<Vec<String>> {
        let are_lone = parts.iter().all(|part| matches!(part, Part::Case(_, 1, ..)));
        let heading = |&part: &Part| match part {
            Part::Case(input, ..) if are_lone && input != "-" => {
                Some(self.name(part)?.replacen(&format!("{input} #1"), input, 1))
            }
            _ => self.name(part).map(String::from),
        };
        parts.iter().map(heading).collect()
    }
}
