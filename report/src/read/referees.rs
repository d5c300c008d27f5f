//! Finds the plain rules of a record's problem, and works out the keys that follow from them.

use std::borrow::Cow;

use foldhash::HashMap;
use foothill_core::Outcome;
use foothill_core::problems::{self, Family, Referee};

use super::facts::Texts;
use super::library::{Library, Shelf};
use super::record::{Kind, Record};
use super::sense::Sense;

/// A record's referee, or why it has none.
pub type Found = Result<&'static dyn Referee, Cow<'static, str>>;

/// What follows from a record's `problem`, `heuristic` and `reading`.
struct Rules {
    kind: Kind,
    /// Those of a board.
    referee: Found,
    shelf: Option<&'static Shelf>,
    /// False once a start has shown that the problem is too large for it.
    knows_fewest_moves: bool,
}

impl Rules {
    fn of(record: &Record, library: &Library) -> Self {
        let is_sized_board = problems::referee(&record.problem, "").is_some();
        let kind = match record.problem.parse::<Family>() {
            _ if record.reading == "--exec" => Kind::Own,
            Ok(family) if family.has_instances() => Kind::Instance(family),
            family if family.is_ok() || is_sized_board => Kind::Board,
            _ => Kind::Own,
        };
        let referee = match kind {
            Kind::Own => Err("its problem is not built in"),
            Kind::Instance(_) => Err("it needs its file, which --instances PATH gives"),
            Kind::Board if !is_sized_board => Err("its problem has no size, as in queens-8"),
            Kind::Board => problems::referee(&record.problem, &record.heuristic)
                .map(|referee| &*Box::leak(referee))
                .ok_or("its heuristic is not built in"),
        };
        let shelf = match kind {
            Kind::Instance(family) if !library.is_empty() => {
                Some(library.shelf(family, &record.reading))
            }
            _ => None,
        };
        let referee = referee.map_err(Cow::from);
        Self { kind, referee, shelf, knows_fewest_moves: kind == Kind::Board }
    }
}

/// One thread's way to the referees.
pub struct Referees<'a> {
    library: &'a Library,
    rules: Vec<Rules>,
    index_of: HashMap<Texts<'static, 3>, usize>,
}

impl<'a> Referees<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, rules: Vec::new(), index_of: HashMap::default() }
    }

    /// Fills in what `record` leaves out of a built-in problem, and returns its referee.
    pub fn complete(&mut self, record: &mut Record) -> Found {
        let library = self.library;
        let rules = self.rules(record);
        record.kind = rules.kind;
        let referee = match rules.kind {
            Kind::Own => return rules.referee.clone(),
            Kind::Board => complete_board(record, rules, library)?,
            Kind::Instance(family) => complete_instance(record, rules, family)?,
        };
        if (record.outcome.is_none() || record.optimal.is_none() && rules.knows_fewest_moves)
            && let Ok(Some(start)) = state(referee, "start", record.start.as_deref())
        {
            if !referee.is_solvable(&start) {
                record.outcome.get_or_insert(Outcome::Unsolvable);
            } else if record.optimal.is_none() {
                record.optimal = referee.fewest_moves(&start);
                rules.knows_fewest_moves = record.optimal.is_some();
            }
        }
        Ok(referee)
    }

    fn rules(&mut self, record: &Record) -> &mut Rules {
        let key = Texts::of([&*record.problem, &*record.heuristic, &*record.reading]);
        let index = HashMap::get(&self.index_of, &key).copied().unwrap_or_else(|| {
            self.index_of.insert(key.leak(), self.rules.len());
            self.rules.push(Rules::of(record, self.library));
            self.rules.len() - 1
        });
        &mut self.rules[index]
    }
}

fn complete_board(record: &mut Record, rules: &Rules, library: &Library) -> Found {
    record.target = Some(record.target.flatten().or(Some(0.0)));
    if !library.is_empty() {
        match library.boards(record) {
            Ok(boards) if boards.is_empty() => {}
            Ok(boards) => {
                let start = record.start.get_or_insert_with(|| format!("{:?}", boards[0]).into());
                let start = serde_json::from_str::<Vec<u32>>(start).unwrap_or_default();
                let stray =
                    || format!("start is not the board that was set as case {}", record.case);
                record.stray = (!boards.contains(&&start[..])).then(stray);
            }
            Err(cause) => record.stray = Some(cause),
        }
    }
    rules.referee.clone()
}

fn complete_instance(record: &mut Record, rules: &Rules, family: Family) -> Found {
    record.target = Some(record.target.flatten().or((!family.is_optimised()).then_some(0.0)));
    record.sense = if family.maximises() { Sense::Maximised } else { record.sense };
    // Foothill itself knows no best cost but a proven one.
    record.is_proven = !record.version.is_empty();
    let Some(shelf) = rules.shelf else { return rules.referee.clone() };
    let (instance, referee) = shelf.find(record)?;
    record.instance = instance.into();
    record.size.get_or_insert(referee.size() as u64);
    record.best_known = record.best_known.or(referee.best_known());
    record.is_proven |= record.best_known == referee.best_known();
    Ok(referee)
}

/// The state under a record's `key`, if it has that key.
pub fn state(
    referee: &dyn Referee,
    key: &str,
    json: Option<&str>,
) -> Result<Option<Vec<u32>>, String> {
    let parse = |json| {
        let state = serde_json::from_str::<Vec<u32>>(json);
        let state =
            state.map_err(|_| "it is not a list of whole numbers, 0 or more".to_string())?;
        referee.check_state(&state).map(|()| state)
    };
    json.map(parse).transpose().map_err(|cause| format!("{key} is not legal: {cause}"))
}
