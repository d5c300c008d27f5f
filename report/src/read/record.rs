//! One line of input, in any of the forms that other programs and pandas give it.

use std::borrow::Cow;
use std::fmt;

use foothill_core::Outcome;
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::words::clip;

/// A record as `docs/files.md` defines it. Unknown keys are ignored, and text that is missing is empty.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a record")]
pub struct Record<'a> {
    #[serde(borrow, default, deserialize_with = "text")]
    pub version: Cow<'a, str>,
    #[serde(borrow, deserialize_with = "name")]
    pub problem: Cow<'a, str>,
    #[serde(borrow, default, deserialize_with = "text")]
    pub heuristic: Cow<'a, str>,
    #[serde(default, deserialize_with = "whole")]
    pub size: Option<u64>,
    #[serde(borrow, default, deserialize_with = "text")]
    pub instance: Cow<'a, str>,
    #[serde(borrow, deserialize_with = "name")]
    pub algorithm: Cow<'a, str>,
    #[serde(borrow, default, deserialize_with = "text")]
    pub settings: Cow<'a, str>,
    #[serde(borrow, default, deserialize_with = "text")]
    pub input: Cow<'a, str>,
    #[serde(default, deserialize_with = "whole")]
    pub seed: Option<u64>,
    #[serde(deserialize_with = "case")]
    pub case: u64,
    #[serde(default, deserialize_with = "whole")]
    pub run: Option<u32>,
    #[serde(default, deserialize_with = "outcome")]
    pub outcome: Option<Outcome>,
    #[serde(default, deserialize_with = "whole")]
    pub steps: Option<u64>,
    #[serde(default, deserialize_with = "whole")]
    pub evals: Option<u64>,
    #[serde(default, deserialize_with = "whole")]
    pub restarts: Option<u64>,
    pub start_cost: Option<f64>,
    pub cost: f64,
    /// `Some(None)` stands for `null`, which a problem with no target writes.
    #[serde(default, deserialize_with = "present")]
    pub target: Option<Option<f64>>,
    pub best_known: Option<f64>,
    #[serde(default, deserialize_with = "whole")]
    pub optimal: Option<u32>,
    #[serde(default, deserialize_with = "flag")]
    pub jumped: bool,
    #[serde(default, deserialize_with = "whole")]
    pub ns: Option<u64>,
    #[serde(borrow, default, deserialize_with = "unparsed")]
    pub start: Option<Cow<'a, str>>,
    #[serde(borrow, default, deserialize_with = "unparsed")]
    pub state: Option<Cow<'a, str>>,
    #[serde(borrow, default, deserialize_with = "unparsed")]
    pub path: Option<Cow<'a, str>>,
    pub trace: Option<Vec<TracePoint>>,
}

/// The best cost that a run had by some point.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(expecting = "[evals, cost] or [evals, cost, ns]")]
pub struct TracePoint {
    pub evals: f64,
    pub cost: f64,
    #[serde(default)]
    pub ns: Option<f64>,
}

impl<'a> Record<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        match serde_json::from_str(line) {
            Ok(record) if line.starts_with('{') => Ok(record),
            Err(cause) if line.starts_with('{') => Err(complaint(line, &cause)),
            _ => Err("expected a record: one JSON object a line, as the solvers write".into()),
        }
    }

    /// Whether it reads as a record of a user's problem that kept the default target of 0. That has
    /// no `target` key, or `null` once pandas has filled in every key.
    pub fn implies_target_zero(&self) -> bool {
        let fits = match self.target {
            None => self.outcome.is_some() && self.cost >= 0.0,
            Some(None) => self.outcome == Some(Outcome::Solved) && self.cost == 0.0,
            Some(Some(_)) => false,
        };
        fits && self.instance.is_empty()
    }
}

fn complaint(line: &str, cause: &serde_json::Error) -> String {
    if line == "{" {
        return "a record must be on one line, as `jq -c` writes it".into();
    } else if cause.is_eof() {
        return "the line is cut off; was the solver killed, or the disk full?".into();
    } else if line[1..].contains(r#"{"version":"#) {
        return "the line is cut off, and the next record follows on it".into();
    }
    // Keeping track of the key is slow, so only a line that has failed is read that way.
    let again = &mut serde_json::Deserializer::from_str(line);
    let key = serde_path_to_error::deserialize::<_, Record>(again).err();
    let key = key.and_then(|error| Some(error.path().iter().next()?.to_string()));
    let detail = cause.to_string().replace(" at line 1 column", " at column");
    let detail = clip(&detail.replace("f64", "a number").replace("field", "key"), 200);
    match key.filter(|key| key != "?") {
        Some(key) => format!("`{}` is wrong: {detail}", clip(&key, 40)),
        None => format!("this is not a record: {detail}"),
    }
}

/// Text, or a number that pandas has made of it.
fn text<'de, D: Deserializer<'de>>(value: D) -> Result<Cow<'de, str>, D::Error> {
    struct Text;
    impl<'de> Visitor<'de> for Text {
        type Value = Cow<'de, str>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("text")
        }
        fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
            Ok(text.into())
        }
        fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
            Ok(text.to_string().into())
        }
        fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
            Ok(number.to_string().into())
        }
        fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
            Ok(number.to_string().into())
        }
        fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
            Ok(number.to_string().into())
        }
        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok("".into())
        }
    }
    value.deserialize_any(Text)
}

fn name<'de, D: Deserializer<'de>>(value: D) -> Result<Cow<'de, str>, D::Error> {
    Some(text(value)?).filter(|name| !name.is_empty()).ok_or_else(|| Error::custom("it is empty"))
}

fn outcome<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Outcome>, D::Error> {
    let word = text(value)?;
    (!word.is_empty()).then(|| word.parse().map_err(Error::custom)).transpose()
}

/// `4`, `4.0` or `null`.
fn whole<'de, T: TryFrom<u64>, D: Deserializer<'de>>(value: D) -> Result<Option<T>, D::Error> {
    struct Whole;
    impl Visitor<'_> for Whole {
        type Value = Option<u64>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a whole number, 0 or more")
        }
        fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
            Ok(Some(number))
        }
        fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
            let whole = Some(number as u64).filter(|&whole| whole as f64 == number);
            whole.map(Some).ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
        }
        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(None)
        }
    }
    let fitted = |number| T::try_from(number).map_err(|_| Error::custom("it is too large"));
    value.deserialize_any(Whole)?.map(fitted).transpose()
}

fn case<'de, D: Deserializer<'de>>(value: D) -> Result<u64, D::Error> {
    whole(value)?.ok_or_else(|| Error::custom("it is null"))
}

fn flag<'de, D: Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
    match <&RawValue>::deserialize(value)?.get() {
        "true" | "1" | "1.0" => Ok(true),
        "false" | "0" | "0.0" | "null" => Ok(false),
        _ => Err(Error::custom("expected true or false")),
    }
}

fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<f64>>, D::Error> {
    Option::deserialize(value).map(Some)
}

/// A list of whole numbers as JSON text, since most are never looked into. `4.0` becomes `4`.
fn unparsed<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Cow<'de, str>>, D::Error> {
    let json = Option::<&RawValue>::deserialize(value)?.map(RawValue::get);
    Ok(json.map(|json| match json.contains('.') {
        true => json.replace(".0,", ",").replace(".0]", "]").into(),
        false => json.into(),
    }))
}
