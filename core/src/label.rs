//! A command as a value: a program and its options.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::{Error, Result};

/// A program with its options, such as `hill --variant tabu --tenure 5`. It is what records hold as
/// `algorithm`, and with no program as `settings`.
///
/// ```
/// use foothill_core::Label;
///
/// let label = Label::new("hill").with("sideways", 5).unless("ties", "random", "random");
/// assert_eq!(label.to_string(), "hill --sideways 5");
/// assert_eq!(Label::parse("hill --sideways 5"), label);
/// assert_eq!(label.word("sideways"), Some("5"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label {
    /// Whatever comes before the options.
    pub program: String,
    /// Each name, without its dashes, and its value, which is empty for a switch.
    pub options: Vec<(String, String)>,
}

impl Label {
    /// A program with no options.
    pub fn new(program: &str) -> Self {
        Self { program: program.into(), options: Vec::new() }
    }

    /// A variant of `hill`.
    pub(crate) fn hill(variant: &str) -> Self {
        Self::new("hill").with("variant", variant)
    }

    /// Takes any text apart.
    pub fn parse(text: &str) -> Self {
        let spaced = if text.starts_with("--") { &format!(" {text}") } else { text };
        let mut parts = spaced.split(" --");
        let program = Self::new(parts.next().unwrap_or_default());
        let options = parts.map(|option| option.split_once(' ').unwrap_or((option, "")));
        options.fold(program, |label, (name, value)| label.with(name, value))
    }

    /// Adds an option.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.options.push((name.into(), value.to_string()));
        self
    }

    /// Adds an option, if it was given.
    pub fn maybe(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |label, value| label.with(name, value))
    }

    /// Adds an option, unless it is at its default.
    pub fn unless<T: Display + PartialEq>(self, name: &str, value: T, default: T) -> Self {
        self.maybe(name, Some(value).filter(|value| *value != default))
    }

    /// Adds the options of another.
    pub fn and(mut self, other: impl Into<Self>) -> Self {
        self.options.extend(other.into().options);
        self
    }

    /// Leaves out the options whose name and value are `dropped`.
    pub fn without(&self, dropped: impl Fn(&str, &str) -> bool) -> Self {
        let options = self.options.iter().filter(|(name, value)| !dropped(name, value));
        Self { program: self.program.clone(), options: options.cloned().collect() }
    }

    /// The names of its options.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.options.iter().map(|(name, _)| &**name)
    }

    /// An option's value as it is written, if it is there.
    pub fn word(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|option| option.0 == name).map(|option| &*option.1)
    }

    /// An option's value, if it is there. Fails if that is not a `T`.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            text.parse().map_err(|cause| {
                Error::usage(format!(
                    "Error parsing option '--{name}' with value '{text}': {cause}"
                ))
            })
        };
        self.word(name).map(parse).transpose()
    }

    /// The same, or else the type's default.
    pub(crate) fn or_default<T: FromStr<Err: Display> + Default>(&self, name: &str) -> Result<T> {
        self.get(name).map(Option::unwrap_or_default)
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.program)?;
        for (nth, (name, value)) in self.options.iter().enumerate() {
            let space = |is_needed| if is_needed { " " } else { "" };
            let before = space(nth > 0 || !self.program.is_empty());
            write!(f, "{before}--{name}{}{value}", space(!value.is_empty()))?;
        }
        Ok(())
    }
}
