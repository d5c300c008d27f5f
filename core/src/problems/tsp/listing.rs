//! How a file lists its stops, so that a route can be given in the file's own terms.

use std::io::Write;

use foldhash::HashMap;

use crate::Result;
use crate::text::{Lines, parse, quoted, words};

/// The names of more stops than this would not fit in a drawing.
pub(super) const MAX_NAMED: usize = 100;

/// A header, which may be empty, and then each stop's row.
#[derive(Debug, Default)]
pub(super) struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    pub fn under(header: &[u8]) -> Self {
        let mut texts = Self::default();
        texts.push(header);
        texts
    }

    pub fn push(&mut self, row: &[u8]) {
        self.bytes.extend(row.iter().chain(row.first().and(Some(&b'\n'))));
        self.ends.push(self.bytes.len());
    }

    fn get(&self, nth: usize) -> Option<&[u8]> {
        let end = *self.ends.get(nth)?;
        Some(&self.bytes[nth.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }
}

#[derive(Debug)]
pub(super) enum Listing {
    /// A table of stops. Either list may be empty.
    Rows { texts: Texts, names: Vec<String> },
    /// A matrix, with its stops' names if it has any.
    Names(Vec<String>),
    /// A TSPLIB file, with its cities' numbers unless they count from 1.
    Nodes(Vec<u64>),
}

impl Listing {
    pub fn name(&self, stop: u32) -> Option<&str> {
        match self {
            Self::Rows { names, .. } | Self::Names(names) => {
                names.get(stop as usize - 1).map(|name| &**name)
            }
            Self::Nodes(_) => None,
        }
    }

    /// The lines that give these stops in order.
    pub fn answer(&self, stops: &[u32]) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        match self {
            Self::Rows { texts, .. } => {
                for &stop in [0].iter().chain(stops) {
                    text.extend(texts.get(stop as usize)?);
                }
            }
            Self::Names(_) => {
                for &stop in stops {
                    let name =
                        self.name(stop).map_or(stop.to_string(), |name| name.replace('\n', " "));
                    writeln!(text, "{name}").ok()?;
                }
            }
            Self::Nodes(numbers) => {
                writeln!(text, "TYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION", stops.len()).ok()?;
                for &stop in stops {
                    writeln!(
                        text,
                        "{}",
                        numbers.get(stop as usize - 1).map_or(stop.into(), |&number| number)
                    )
                    .ok()?;
                }
                text.extend(b"-1\nEOF\n");
            }
        }
        Some(text)
    }

    /// The first tour of a TSPLIB `.tour` file, as cities counted from 1.
    pub fn read_tour(&self, lines: &mut Lines) -> Result<Vec<u32>> {
        let numbers: &[u64] = if let Self::Nodes(numbers) = self { numbers } else { &[] };
        let cities: HashMap<_, _> = numbers.iter().copied().zip(1..).collect();
        let (mut tour, mut has_begun) = (Vec::new(), false);
        while lines.advance()? {
            for word in words(lines.text()) {
                if !has_begun {
                    has_begun = word.to_ascii_uppercase().starts_with(b"TOUR_SECTION");
                } else if word == b"-1" || word.eq_ignore_ascii_case(b"EOF") {
                    return Ok(tour);
                } else if word != b":" {
                    let city = match cities.is_empty() {
                        true => parse(word),
                        false => parse::<u64>(word).and_then(|number| cities.get(&number).copied()),
                    };
                    tour.push(city.ok_or_else(|| {
                        lines.fault(format!("{} is not a city of the instance", quoted(word)))
                    })?);
                }
            }
        }
        if has_begun {
            Ok(tour)
        } else {
            Err(lines.fault("expected records, or a tour with a TOUR_SECTION"))
        }
    }
}
