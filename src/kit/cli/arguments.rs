//! The command line of one subcommand.

use super::{Failure, Fallible};
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

const MOST_SECONDS: f64 = 1e6;
const REPEATABLE: &str = "--rule";

pub struct Arguments {
    usage: &'static str,
    pub words: VecDeque<OsString>,
    /// In the order given. A flag has no value.
    options: Vec<(&'static str, Option<OsString>)>,
    /// All that follows `--`.
    pub command: Option<Vec<OsString>>,
}

impl Arguments {
    /// `help` starts with the usage, and tells which options there are.
    pub fn parse(help: &'static str, words: &[OsString]) -> Fallible<Self> {
        let usage = help.lines().next().unwrap_or_default();
        let mut parsed = Self { usage, words: VecDeque::new(), options: Vec::new(), command: None };
        let mut words = words.iter().cloned();
        while let Some(word) = words.next() {
            if word == "--" {
                parsed.command = Some(words.by_ref().collect());
            } else if let Some(text) = word.to_str().filter(|text| text.starts_with('-')) {
                let (name, attached) = match text.split_once('=') {
                    Some((name, value)) => (name, Some(OsString::from(value))),
                    None => (text, None),
                };
                let Some((name, takes_value)) = options_in(help).find(|&(known, _)| known == name)
                else {
                    return Err(parsed.wrong(&format!("there is no option {name}")));
                };
                let value = if takes_value { attached.or_else(|| words.next()) } else { attached };
                if value.is_some() != takes_value {
                    let needs = if takes_value { "needs a" } else { "takes no" };
                    return Err(parsed.wrong(&format!("{name} {needs} value")));
                } else if parsed.has(name) && name != REPEATABLE {
                    return Err(parsed.wrong(&format!("{name} is given twice")));
                }
                parsed.options.push((name, value));
            } else {
                parsed.words.push_back(word);
            }
        }
        Ok(parsed)
    }

    /// A complaint, followed by the usage.
    pub fn wrong(&self, complaint: &str) -> Failure {
        Failure::Usage(format!("{complaint}\n{}", self.usage).trim_end().to_owned())
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.iter().any(|(name, _)| *name == option)
    }

    pub fn all<'a>(&'a self, option: &'a str) -> impl Iterator<Item = &'a OsString> {
        self.options.iter().filter(move |(name, _)| *name == option).flat_map(|(_, value)| value)
    }

    /// The options for which `wanted` holds, as they would be typed, each with a space before it.
    pub fn typed(&self, wanted: impl Fn(&str) -> bool) -> String {
        let options = self.options.iter().filter(|(name, _)| wanted(name));
        let words = options
            .flat_map(|(name, value)| [OsStr::new(name)].into_iter().chain(value.as_deref()));
        words.map(|word| format!(" {}", quoted(word))).collect()
    }

    pub fn path(&self, option: &str) -> Option<PathBuf> {
        self.all(option).next().map(PathBuf::from)
    }

    pub fn seed(&self) -> Fallible<Option<u64>> {
        self.value("--seed", "a whole number from 0 to 2^64 - 1", |text| text.parse().ok())
    }

    pub fn seconds(&self, option: &str) -> Fallible<Option<Duration>> {
        self.value(option, "a number of seconds above 0, up to 1000000", |text| {
            let seconds = text.parse().ok().filter(|&s| s > 0.0 && s <= MOST_SECONDS)?;
            Some(Duration::from_secs_f64(seconds))
        })
    }

    pub fn value<T>(
        &self,
        option: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Fallible<Option<T>> {
        let parse = |text: &OsString| {
            let complaint = || self.wrong(&format!("{option} needs {wanted}, not {text:?}"));
            text.to_str().and_then(&parse).ok_or_else(complaint)
        };
        self.all(option).next().map(parse).transpose()
    }

    /// Refuses whatever has not been asked for.
    pub fn finish(&self) -> Fallible {
        match (self.words.front(), &self.command) {
            (Some(word), _) => Err(self.wrong(&format!("did not expect {word:?}"))),
            (_, Some(_)) => Err(self.wrong("did not expect \"--\"")),
            _ => Ok(()),
        }
    }
}

/// The options of a help text, each with whether it takes a value. They stand in the usage's
/// brackets, or start an indented line. One space leads to the name of a value.
fn options_in(help: &'static str) -> impl Iterator<Item = (&'static str, bool)> {
    let in_usage = help.lines().take(1).flat_map(|usage| usage.split(['[', ']']));
    let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
    let options = in_usage.chain(listed).map(|entry| match entry.split_once(' ') {
        Some((name, _)) => (name, true),
        None => (entry, false),
    });
    options.filter(|&(name, _)| name.starts_with('-') && name != "--")
}

/// A word as the user's shell would need it typed. It is only shown, never run.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=+".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into_owned();
    }
    format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_help_is_the_list_of_options() {
        let help = "Usage: x A [--rule TEXT]... [B]\n\nSee --other.\n\n  -o FILE  where\n  \
                    --crlf   how\n           --more\n  -- COMMAND...  any";
        let options = Vec::from_iter(super::options_in(help));
        assert_eq!(options, [("--rule", true), ("-o", true), ("--crlf", false)]);
    }
}
