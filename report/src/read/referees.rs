//! Finds the plain rules of a record's problem, and works out the keys that follow from them.

use std::fs;

use foldhash::HashMap;
use foothill_core::cli::{self, Text};
use foothill_core::problems::{self, Family, Referee};
use foothill_core::{Error, Outcome, Result};

use super::record::Record;

/// The instances in the files of `--instances`.
#[derive(Default)]
pub struct Library {
    referees: HashMap<String, Box<dyn Referee>>,
    /// The `instance` of each case of each file, by the name that records give the file.
    files: HashMap<String, Vec<String>>,
}

impl Library {
    /// Each path is a file, or a folder in which files of other kinds are passed over.
    pub fn load(paths: &[Text]) -> Result<Self> {
        let mut library = Self::default();
        for path in paths {
            let Ok(folder) = fs::read_dir(&path.0) else {
                library.add(path.clone())?;
                continue;
            };
            let mut files: Vec<_> = folder.flatten().map(|entry| entry.path()).collect();
            files.retain(|file| file.is_file());
            files.sort();
            let added = files.iter().map(|file| library.add(Text(file.display().to_string())));
            if added.flatten().count() == 0 {
                return Err(Error::Input(format!("{}: no file here holds an instance", path.0)));
            }
        }
        Ok(library)
    }

    fn add(&mut self, path: Text) -> Result {
        for input in cli::inputs(&[path], "a file of instances")? {
            let input = input?;
            let found = problems::instances(input.reader, &input.name)?;
            self.files
                .insert(input.label, found.iter().map(|(instance, _)| instance.clone()).collect());
            self.referees.extend(found);
        }
        Ok(())
    }

    /// The instance of a record that names only its file and its place there.
    fn at(&self, input: &str, case: u64) -> Option<&str> {
        let only_file = || self.files.values().next().filter(|_| self.files.len() == 1);
        let file = if input.is_empty() { only_file() } else { self.files.get(input) }?;
        Some(file.get(usize::try_from(case.checked_sub(1)?).ok()?)?)
    }
}

/// What is known of a problem from its name.
struct Named {
    heuristic: String,
    referee: Option<Box<dyn Referee>>,
    /// `None` for a user's own problem.
    is_optimised: Option<bool>,
    /// False once a start has shown that the problem is too large for it.
    knows_fewest_moves: bool,
}

impl Named {
    fn new(problem: &str, heuristic: &str) -> Self {
        let is_board = problems::referee(problem, "").is_some();
        Self {
            heuristic: heuristic.into(),
            referee: problems::referee(problem, heuristic),
            is_optimised: problem
                .parse()
                .ok()
                .map(Family::is_optimised)
                .or(is_board.then_some(false)),
            knows_fewest_moves: is_board,
        }
    }
}

/// One thread's way to the referees.
pub struct Referees<'a> {
    library: &'a Library,
    by_problem: HashMap<String, Vec<Named>>,
}

impl<'a> Referees<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, by_problem: HashMap::default() }
    }

    /// Fills in what `record` leaves out of a built-in problem, and returns its referee.
    pub fn complete(&mut self, record: &mut Record) -> Option<&dyn Referee> {
        let library = self.library;
        let named = self.named(record)?;
        if let Some(is_optimised) = named.is_optimised {
            record.target = Some(record.target.flatten().or((!is_optimised).then_some(0.0)));
        }
        let referee = match &named.referee {
            Some(referee) => referee.as_ref(),
            None => {
                if record.instance.is_empty() {
                    record.instance = library.at(&record.input, record.case)?.to_string().into();
                }
                let referee = library.referees.get(&*record.instance)?;
                record.size.get_or_insert(referee.size() as u64);
                record.best_known = record.best_known.or(referee.best_known());
                referee.as_ref()
            }
        };
        if (record.outcome.is_none() || record.optimal.is_none() && named.knows_fewest_moves)
            && let Ok(Some(start)) = state(referee, "start", record.start.as_deref())
        {
            if !referee.is_solvable(&start) {
                record.outcome.get_or_insert(Outcome::Unsolvable);
            } else if record.optimal.is_none() {
                record.optimal = referee.fewest_moves(&start);
                named.knows_fewest_moves = record.optimal.is_some();
            }
        }
        Some(referee)
    }

    fn named(&mut self, record: &Record) -> Option<&mut Named> {
        let (problem, heuristic) = (&*record.problem, &*record.heuristic);
        if !self.by_problem.contains_key(problem) {
            self.by_problem.insert(problem.into(), Vec::new());
        }
        let known = self.by_problem.get_mut(problem)?;
        let index =
            known.iter().position(|named| named.heuristic == heuristic).unwrap_or_else(|| {
                known.push(Named::new(problem, heuristic));
                known.len() - 1
            });
        known.get_mut(index)
    }
}

/// The state under a record's `key`, if it has that key.
pub fn state(
    referee: &dyn Referee,
    key: &str,
    json: Option<&str>,
) -> Result<Option<Vec<u32>>, String> {
    let parse = |json| {
        let state = serde_json::from_str::<Vec<u32>>(json).ok();
        let state = state.filter(|state| referee.is_state(state));
        state.ok_or_else(|| format!("{key} is not a state of this problem"))
    };
    json.map(parse).transpose()
}
