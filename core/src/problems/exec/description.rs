//! The program's first line, which says what its problem is.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::child::shown;
use super::shape::Shape;
use crate::Cost;
use crate::problem::Scale;

const MAX_SIZE: u32 = 100_000;
const MAX_VALUES: u32 = 1_000_000;
const MAX_NAME: usize = 200;
const EXAMPLE: &str = r#"{"problem": "one-max", "size": 60, "values": 2}"#;

#[derive(PartialEq)]
pub(super) struct Description {
    pub name: String,
    pub shape: Shape,
    pub maximises: bool,
    pub target: Option<Cost>,
    pub best_known: Option<Cost>,
}

/// Each value stays text, so that a message can name its key, and a number is read just as an answer is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys<'a> {
    #[serde(borrow)]
    problem: Option<&'a RawValue>,
    size: Option<&'a RawValue>,
    values: Option<&'a RawValue>,
    permutation: Option<&'a RawValue>,
    maximise: Option<&'a RawValue>,
    target: Option<&'a RawValue>,
    best_known: Option<&'a RawValue>,
}

impl Description {
    pub fn parse(line: &[u8]) -> Result<Self, String> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let description = match serde_json::from_slice(line) {
            Ok(keys) if line.starts_with(b"{") => Self::from_keys(keys),
            Err(cause) if cause.is_data() && line.starts_with(b"{") => Err(cause.to_string()),
            _ => Err(format!("it must be JSON such as {EXAMPLE}")),
        };
        description
            .map_err(|cause| format!("the program's first line is {}, but {cause}", shown(line)))
    }

    fn from_keys(keys: Keys) -> Result<Self, String> {
        let name =
            read("problem", keys.problem, &format!("a name of 1 to {MAX_NAME} bytes"), |text| {
                json(text).filter(|name: &String| (1..=MAX_NAME).contains(&name.len()))
            })?;
        let name = name.ok_or("it needs `problem`, which is a name")?;
        let size =
            read("size", keys.size, &format!("a whole number from 1 to {MAX_SIZE}"), |text| {
                json(text).filter(|size| (1..=MAX_SIZE).contains(size))
            })?;
        let size = size.ok_or("it needs `size`, which is the length of a state")? as usize;
        let wanted = format!("a whole number from 1 to {MAX_VALUES}, or a list of {size} of them");
        let counts = read("values", keys.values, &wanted, |text| {
            let counts = json(text).map(|count| vec![count; size]).or_else(|| json(text))?;
            let are_legal = counts.iter().all(|count| (1..=MAX_VALUES).contains(count));
            (counts.len() == size && are_legal).then_some(counts)
        })?;
        let switch =
            |key, text| Ok::<_, String>(read(key, text, "true or false", json)? == Some(true));
        let shape = match (counts, switch("permutation", keys.permutation)?) {
            (Some(counts), false) => Shape::values(&counts),
            (None, true) => Shape::Permutation(size as u32),
            _ => return Err("it needs either `values` or `\"permutation\": true`".into()),
        };
        let maximises = switch("maximise", keys.maximise)?;
        let cost = |key, text| {
            read(key, text, "a finite number", |text| {
                let value = text.parse().ok().filter(|value: &f64| value.is_finite());
                value.map(|value| Scale::new(None, maximises).cost(value))
            })
        };
        let (target, best_known) =
            (cost("target", keys.target)?, cost("best_known", keys.best_known)?);
        Ok(Self { name, shape, maximises, target, best_known })
    }

    pub fn scale(&self) -> Scale {
        Scale::new(None, self.maximises)
    }
}

/// The value of a key, if it was given. Fails if `parse` does not find it to be what is `wanted`.
fn read<T>(
    key: &str,
    text: Option<&RawValue>,
    wanted: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, String> {
    text.map(|text| parse(text.get()).ok_or_else(|| format!("`{key}` must be {wanted}")))
        .transpose()
}

fn json<T: serde::de::DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}
