//! The command line of one subcommand.

use super::{Failure, Outcome};
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

const MOST_SECONDS: f64 = 1e6;
/// The options that take no value.
const FLAGS: [&str; 3] = ["--crlf", "--editorial", "--ignore-case"];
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
    /// `known` names the options, and `help` starts with the usage.
    pub fn parse(known: &'static str, help: &'static str, words: &[OsString]) -> Outcome<Self> {
        let usage = help.lines().next().unwrap_or_default();
        let mut parsed = Self { usage, words: VecDeque::new(), options: Vec::new(), command: None };
        let mut words = words.iter().cloned();
        while let Some(word) = words.next() {
            if word == "--" {
                parsed.command = Some(words.by_ref().collect());
            } else if let Some(text) = word.to_str().filter(|text| text.starts_with('-')) {
                let (name, attached) =
                    text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
                let Some(name) = known.split_whitespace().find(|&known| known == name) else {
                    return Err(parsed.wrong(&format!("there is no option {name}")));
                };
                let is_flag = FLAGS.contains(&name);
                let value =
                    attached.map(OsString::from).or_else(|| (!is_flag).then(|| words.next())?);
                if value.is_some() == is_flag {
                    return Err(parsed.wrong(&format!(
                        "{name} {} value",
                        if is_flag { "takes no" } else { "needs a" }
                    )));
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
        Failure::Usage(format!("{complaint}\n{}", self.usage))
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

    pub fn seed(&self) -> Outcome<Option<u64>> {
        self.value("--seed", "a whole number from 0 to 2^64 - 1", |text| text.parse().ok())
    }

    pub fn seconds(&self, option: &str) -> Outcome<Option<Duration>> {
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
    ) -> Outcome<Option<T>> {
        let parse = |text: &OsString| {
            let complaint = || self.wrong(&format!("{option} needs {wanted}, not {text:?}"));
            text.to_str().and_then(&parse).ok_or_else(complaint)
        };
        self.all(option).next().map(parse).transpose()
    }

    /// Refuses whatever has not been asked for.
    pub fn finish(&self) -> Outcome {
        match (self.words.front(), &self.command) {
            (Some(word), _) => Err(self.wrong(&format!("did not expect {word:?}"))),
            (_, Some(_)) => Err(self.wrong("did not expect \"--\"")),
            _ => Ok(()),
        }
    }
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
