//! Which columns a header says are the coordinates.

use super::row::Row;
use crate::problems::tsp::Distance;

/// What a heading can name.
#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Latitude,
    Longitude,
    X,
    Y,
}

/// A whole word says more than its beginning does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Beginning,
    Word,
}

impl Axis {
    fn named_by(self, heading: &str) -> Option<Match> {
        let (names, beginnings): (&[&str], &[&str]) = match self {
            Self::Latitude => (&["lat", "latitude"], &["lat"]),
            Self::Longitude => (&["lon", "lng", "long", "longitude"], &["lon", "lng"]),
            Self::X => (&["x"], &[]),
            Self::Y => (&["y"], &[]),
        };
        let named_by = |word: String| match names.contains(&&*word) {
            true => Some(Match::Word),
            false => {
                beginnings.iter().any(|start| word.starts_with(start)).then_some(Match::Beginning)
            }
        };
        words(heading).filter_map(named_by).max()
    }
}

/// The words of `decimalLatitude` or `LON_DEG`, in small letters.
fn words(heading: &str) -> impl Iterator<Item = String> {
    let (mut words, mut last) = (vec![String::new()], ' ');
    for c in heading.chars() {
        if !c.is_alphabetic() || c.is_uppercase() && last.is_lowercase() {
            words.push(String::new());
        }
        words
            .last_mut()
            .into_iter()
            .for_each(|word| word.extend(c.to_lowercase().filter(|c| c.is_alphabetic())));
        last = c;
    }
    words.into_iter()
}

/// The columns of the coordinates, and what their headings say of them.
#[derive(Clone, Copy)]
pub(super) struct Coordinates {
    /// In the order latitude, longitude or x, y, if the headings tell.
    pub columns: [usize; 2],
    pub named: Option<Distance>,
    /// Whether other columns have as good a claim.
    pub has_rivals: bool,
    certainty: Match,
}

impl Coordinates {
    /// Those that the headings name, among the columns that are `eligible`.
    pub fn named(
        headings: &[String],
        eligible: &dyn Fn(usize) -> bool,
        preferred: Option<Distance>,
    ) -> Option<Self> {
        let find = |axis: Axis| {
            let claim = |column: usize| Some((eligible(column), axis.named_by(&headings[column])?));
            let claims: Vec<_> = (0..headings.len()).map(claim).collect();
            let best = claims.iter().max().copied().flatten()?;
            let mut columns = (0..claims.len()).filter(|&column| claims[column] == Some(best));
            Some((columns.next()?, best, columns.next().is_some()))
        };
        let pair = |(distance, axes): (Distance, [Axis; 2])| {
            let (first, second) = find(axes[0]).zip(find(axes[1])).filter(|(a, b)| a.0 != b.0)?;
            let (columns, has_rivals) = ([first.0, second.0], first.2 || second.2);
            let (is_eligible, certainty) = first.1.min(second.1);
            let rank = (is_eligible, preferred == Some(distance), certainty);
            Some((rank, Self { columns, named: Some(distance), has_rivals, certainty }))
        };
        let pairs = [
            (Distance::Plane, [Axis::X, Axis::Y]),
            (Distance::Sphere, [Axis::Latitude, Axis::Longitude]),
        ];
        pairs.into_iter().filter_map(pair).max_by_key(|(rank, _)| *rank).map(|(_, found)| found)
    }

    /// The columns that the user chose, in the order that their headings give, if they give one.
    pub fn chosen(columns: [usize; 2], headings: &[String]) -> Self {
        let own = columns.map(|column| headings.get(column).cloned().unwrap_or_default());
        let unnamed = Self { columns, named: None, has_rivals: false, certainty: Match::Word };
        Self::named(&own, &|_| true, None).map_or(unnamed, |named| Self {
            columns: named.columns.map(|nth| columns[nth]),
            ..named
        })
    }
}

/// A row's cells as headings, without the `#` that NumPy puts before them.
pub(super) fn headings(row: &Row) -> Vec<String> {
    let mut headings: Vec<_> = (0..row.width()).map(|column| row.cell(column)).collect();
    match headings.first_mut() {
        Some(first) if first == "#" && row.is_spaced() => drop(headings.remove(0)),
        Some(first) => *first = first.trim_start_matches(['#', ' ']).into(),
        None => {}
    }
    headings
}

/// Whether a line is a header that names coordinates, and no title or comment of another kind of file.
pub(in crate::problems::tsp) fn is_telltale(line: &[u8]) -> bool {
    // A board may be a line of millions of numbers, which would take seconds to read as headings.
    if !line.iter().any(u8::is_ascii_alphabetic) {
        return false;
    }
    let line = String::from_utf8_lossy(line);
    let has_cells = line.contains(['\t', ';', '|', ',']);
    let cells =
        line.trim_start_matches('#').split(|c| "\t;|,".contains(c) || c == ' ' && !has_cells);
    let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).map(String::from).collect();
    let is_comment = line.starts_with("c ") || line.starts_with("c\t") || line.starts_with('#');
    let is_bare = || cells.len() == 2 && cells.iter().all(|cell| !cell.trim().contains(' '));
    (!is_comment || is_bare())
        && Coordinates::named(&cells, &|_| true, None)
            .is_some_and(|named| has_cells || named.certainty == Match::Word)
}
