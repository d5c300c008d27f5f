//! The options that belong to one problem or another, which the programs pass on as text.

use std::fmt::Display;
use std::str::FromStr;

use crate::problem::unit;
use crate::setting::real;
use crate::{Cost, Error, Result};

real! {
    /// A value of `--target`, in the user's unit.
    Target, |cost| cost.abs() <= 1e18, "a cost, up to 1e18"
}

impl Target {
    /// The greatest whole cost that is written as this or less.
    pub(super) fn cost(self, decimals: u8) -> Cost {
        let (unit, nearest) = (unit(decimals), (self.0 * unit(decimals)).round());
        (if nearest / unit > self.0 { nearest - 1.0 } else { nearest }) as Cost
    }
}

/// The options that were given, by their names without dashes.
#[derive(Clone, Debug, Default)]
pub struct Options(Vec<(&'static str, String)>);

impl Options {
    /// Adds an option, if it was given.
    pub fn with(mut self, name: &'static str, value: Option<impl Display>) -> Self {
        self.0.extend(value.map(|value| (name, value.to_string())));
        self
    }

    /// Their names.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(name, _)| *name)
    }

    /// An option's value, if it was given.
    pub fn get<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |(_, text): &(_, String)| {
            text.parse().map_err(|cause| {
                Error::usage(format!(
                    "Error parsing option '--{name}' with value '{text}': {cause}"
                ))
            })
        };
        self.0.iter().find(|(other, _)| *other == name).map(parse).transpose()
    }

    /// The same, or else the type's default.
    pub fn or_default<T: FromStr<Err = Error> + Default>(&self, name: &str) -> Result<T> {
        self.get(name).map(Option::unwrap_or_default)
    }

    /// Whether `--all` was given, which leaves no room for any option but those of `shape`.
    pub(super) fn is_all(&self, shape: &[&str]) -> Result<bool> {
        let is_all = self.names().any(|name| name == "all");
        match self.names().find(|name| is_all && *name != "all" && !shape.contains(name)) {
            Some(name) => {
                Err(Error::usage(format!("--{name} is only for random cases, not --all")))
            }
            None => Ok(is_all),
        }
    }
}
