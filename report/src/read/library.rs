//! The files of `--instances`. Each is read when a record needs it, and as that record says.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use foothill_core::cli::{self, Text};
use foothill_core::problems::testcase::{CaseFile, Hints};
use foothill_core::problems::{self, Family, Referee};
use foothill_core::{Error, Label, Result};

use super::record::Record;
use super::trial::Content;

struct Source {
    path: String,
    /// Those of a pipe, which can be read only once.
    bytes: Option<Vec<u8>>,
    /// The problem that it announces, if any.
    family: Option<Family>,
    /// A folder may hold files of other kinds, but a file that the user named must be of use.
    is_in_folder: bool,
    is_read: AtomicBool,
    fault: OnceLock<String>,
}

impl Source {
    fn new(path: String, bytes: Option<Vec<u8>>, is_in_folder: bool) -> Self {
        let (is_read, fault) = Default::default();
        let mut source = Self { path, bytes, family: None, is_in_folder, is_read, fault };
        let family = source.open().and_then(|reader| problems::telltale(reader, &source.path));
        source.family = family.unwrap_or_default();
        source
    }

    fn open(&self) -> Result<Box<dyn Read + Send + '_>> {
        match &self.bytes {
            Some(bytes) => Ok(Box::new(&bytes[..])),
            None => Ok(Box::new(File::open(&self.path).map_err(|it| failed(&self.path, it))?)),
        }
    }

    /// A fault counts against the file only if it `is_meant` to be read so.
    fn read<T>(
        &self,
        is_meant: bool,
        read: impl Fn(Box<dyn Read + Send + '_>) -> Result<T>,
    ) -> Result<T, String> {
        let read = self.open().and_then(read).map_err(|fault| fault.to_string());
        match &read {
            Ok(_) => self.is_read.store(true, Relaxed),
            Err(fault) if is_meant => _ = self.fault.set(fault.clone()),
            Err(_) => {}
        }
        read
    }
}

fn failed(path: &str, cause: std::io::Error) -> Error {
    Error::Input(format!("{path}: {cause}"))
}

/// What a record's `input` may call a file: its name with or without the extension, or with folders.
fn names(path: &str) -> impl Iterator<Item = &str> {
    let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str());
    let tails = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
    let mut names: Vec<_> = tails.chain([path]).chain(stem).collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter()
}

/// The files as one problem reads them with one `reading`.
#[derive(Default)]
pub struct Shelf {
    referees: HashMap<String, Box<dyn Referee>>,
    /// The `instance` of each case of each file, or why the file could not be read.
    files: Vec<Result<Vec<String>, String>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Shelf {
    /// The instance that a record names, or else the one at its place in its file. Fails with the cause.
    pub fn find(&self, record: &Record) -> Result<(&str, &dyn Referee), String> {
        let found = |name| self.referees.get_key_value(name).map(|(name, it)| (&**name, &**it));
        if let Some(found) = found(&*record.instance) {
            return Ok(found);
        }
        let file = match (record.named_input(), &self.files[..]) {
            (_, []) => return Err("no file of --instances holds its problem".into()),
            (None, [only]) => only,
            (None, files) => {
                let fault = files.iter().find_map(|file| file.clone().err());
                return Err(fault.unwrap_or("it names no file of --instances as its input".into()));
            }
            (Some(input), _) => match self.by_name.get(input).map(Vec::as_slice) {
                Some(&[index]) => &self.files[index],
                Some(_) => return Err(format!("several files of --instances are called {input}")),
                None => {
                    return Err(format!(
                        "no {} file of --instances is called {input}",
                        record.problem
                    ));
                }
            },
        };
        let file = file.as_ref()?;
        if !record.instance.is_empty() {
            return Err("its file in --instances is not the one that was searched".into());
        }
        let name = record.index().and_then(|index| file.get(index));
        name.and_then(|name| found(name)).ok_or(format!("its file has no case {}", record.case))
    }
}

/// A testcase file: the boards that were set.
pub struct BoardSet {
    path: String,
    problem: String,
    boards: Vec<Vec<u32>>,
    is_in_folder: bool,
}

#[derive(Default)]
pub struct Library {
    sources: Vec<Source>,
    shelves: Mutex<HashMap<(Family, String), &'static Shelf>>,
    sets: OnceLock<Vec<BoardSet>>,
}

impl Library {
    /// Each path is a file or a folder.
    pub fn open(paths: &[Text]) -> Result<Self> {
        let mut sources = Vec::new();
        for path in paths {
            let Ok(folder) = fs::read_dir(&path.0) else {
                for input in cli::inputs(std::slice::from_ref(path), "a file of instances")? {
                    let (mut input, mut bytes) = (input?, None);
                    if input.length.is_none() {
                        let read = input.reader.read_to_end(bytes.insert(Vec::new()));
                        read.map_err(|cause| failed(&input.name, cause))?;
                    }
                    sources.push(Source::new(input.name, bytes, false));
                }
                continue;
            };
            let mut files: Vec<_> = folder.flatten().map(|entry| entry.path()).collect();
            files.retain(|file| file.is_file());
            files.sort();
            if files.is_empty() {
                return Err(Error::Input(format!("{}: no file here holds an instance", path.0)));
            }
            let source = |file: &Path| Source::new(file.display().to_string(), None, true);
            sources.extend(files.iter().map(|file| source(file)));
        }
        // A file may be named twice, or both by itself and through its folder.
        sources.sort_by_key(|source| source.is_in_folder);
        let mut paths = foldhash::HashSet::default();
        sources.retain(|source| paths.insert(source.path.clone()));
        Ok(Self { sources, ..Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    pub fn shelf(&self, family: Family, reading: &str) -> &'static Shelf {
        let fill = || {
            let (mut shelf, reading) = (Shelf::default(), Label::parse(reading));
            for source in self.sources.iter().filter(|it| it.family.is_none_or(|it| it == family)) {
                let read = source.read(source.family.is_some(), |file| {
                    problems::referees(file, &source.path, family, &reading)
                });
                for name in names(&source.path) {
                    shelf.by_name.entry(name.into()).or_default().push(shelf.files.len());
                }
                shelf.files.push(read.map(|found| {
                    let names = found.iter().map(|(name, _)| name.clone()).collect();
                    shelf.referees.extend(found);
                    names
                }));
            }
            &*Box::leak(Box::new(shelf))
        };
        let mut shelves = self.shelves.lock().unwrap_or_else(PoisonError::into_inner);
        shelves.entry((family, reading.into())).or_insert_with(fill)
    }

    fn sets(&self) -> &[BoardSet] {
        let set = |source: &Source| {
            source.read(true, |file| {
                let file = CaseFile::open(file, &source.path, &Hints::default())?;
                let (path, problem) = (source.path.clone(), file.problem().to_string());
                let is_in_folder = source.is_in_folder;
                Ok(BoardSet { path, problem, boards: file.into_states()?, is_in_folder })
            })
        };
        let untold =
            self.sources.iter().filter(|it| it.family.is_none_or(|it| !it.has_instances()));
        self.sets.get_or_init(|| untold.flat_map(set).collect())
    }

    /// The boards that a record may have been set, unless none were. Fails if it is of none of them.
    pub fn boards(&self, record: &Record) -> Result<Vec<&[u32]>, String> {
        let is_input = |set: &BoardSet| names(&set.path).any(|name| name == record.input);
        let mut sets: Vec<_> =
            self.sets().iter().filter(|it| it.problem == record.problem).collect();
        if sets.len() > 1 && sets.iter().any(|set| is_input(set)) {
            sets.retain(|set| is_input(set));
        }
        let boards = sets.iter().filter_map(|set| Some(&set.boards.get(record.index()?)?[..]));
        let boards: Vec<_> = boards.collect();
        if let Some(set) = sets.first().filter(|_| boards.is_empty()) {
            return Err(format!("{} has no case {}", set.path, record.case));
        }
        if let Some(other) = self.sets().iter().find(|set| sets.is_empty() && !set.is_in_folder) {
            return Err(format!("{} holds {}, not this problem", other.path, other.problem));
        }
        Ok(boards)
    }

    /// The cases of `problem` that have been read, as trials know theirs, each with its file and its
    /// place there. One place holds several cases if the file was read in several ways.
    pub fn cases(&self, problem: &str) -> HashMap<(u64, Content), (usize, u64)> {
        let mut cases = HashMap::default();
        let shelves = self.shelves.lock().unwrap_or_else(PoisonError::into_inner);
        for (_, shelf) in shelves.iter().filter(|((family, _), _)| family.word() == problem) {
            for (file, names) in shelf.files.iter().enumerate() {
                let names = (1..).zip(names.iter().flatten());
                cases.extend(
                    names.map(|(nth, name)| ((0, Content::of_instance(name)), (file, nth))),
                );
            }
        }
        let sets = self.sets.get().into_iter().flatten().filter(|set| set.problem == problem);
        for (file, set) in sets.enumerate() {
            let starts = (1..).zip(set.boards.iter().map(|board| format!("{board:?}")));
            cases
                .extend(starts.map(|(nth, start)| ((nth, Content::of_start(&start)), (file, nth))));
        }
        cases
    }

    /// Fails if a file that the user named was tried, and could not be read in any way. The files of
    /// a folder count as named if nothing else is of use.
    pub fn check(&self) -> Result {
        let is_unread = |source: &&Source| !source.is_read.load(Relaxed);
        let are_useless = self.sources.iter().all(|it| it.family.is_none() && is_unread(&it));
        let meant = self.sources.iter().filter(|source| are_useless || !source.is_in_folder);
        let fault = meant.filter(is_unread).find_map(|source| source.fault.get());
        fault.map_or(Ok(()), |fault| Err(Error::Input(fault.clone())))
    }
}
