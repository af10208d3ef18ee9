//! The command line of one subcommand.

use crate::failure::{Failure, Outcome};
use crate::problems::{Problem, PROBLEMS};
use crate::Subcommand;
use std::collections::{HashMap, VecDeque};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const MOST_SECONDS: f64 = 1e6;

pub struct Arguments {
    subcommand: &'static Subcommand,
    words: VecDeque<OsString>,
    options: HashMap<&'static str, OsString>,
    /// All that follows `--`.
    command: Option<Vec<OsString>>,
}

impl Arguments {
    pub(crate) fn parse(subcommand: &'static Subcommand, words: &[OsString]) -> Outcome<Self> {
        let mut parsed =
            Self { subcommand, words: VecDeque::new(), options: HashMap::new(), command: None };
        let mut words = words.iter().cloned();
        while let Some(word) = words.next() {
            if word == "--" {
                parsed.command = Some(words.by_ref().collect());
            } else if let Some(text) = word.to_str().filter(|text| text.starts_with('-')) {
                let (name, value) = match text.split_once('=') {
                    Some((name, value)) => (name, Some(value.into())),
                    None => (text, words.next()),
                };
                let Some(name) = subcommand.options.iter().find(|&&known| known == name) else {
                    return Err(parsed.wrong(&format!("there is no option {name}")));
                };
                let value = value.ok_or_else(|| parsed.wrong(&format!("{name} needs a value")))?;
                if parsed.options.insert(name, value).is_some() {
                    return Err(parsed.wrong(&format!("{name} is given twice")));
                }
            } else {
                parsed.words.push_back(word);
            }
        }
        Ok(parsed)
    }

    /// A complaint, followed by the usage.
    pub fn wrong(&self, complaint: &str) -> Failure {
        let usage = self.subcommand.help.lines().next().unwrap_or_default();
        Failure::Usage(format!("{complaint}\n{usage}"))
    }

    pub fn word(&mut self) -> Option<OsString> {
        self.words.pop_front()
    }

    pub fn command(&mut self) -> Option<Vec<OsString>> {
        self.command.take()
    }

    pub fn problem(&mut self) -> Outcome<&'static Problem> {
        let name = self.word().ok_or_else(|| {
            let names: Vec<_> = PROBLEMS.iter().map(|problem| problem.name).collect();
            self.wrong(&format!("a problem is needed: {}", names.join(", ")))
        })?;
        find_problem(&name.to_string_lossy())
    }

    pub fn path(&self, option: &str) -> Option<PathBuf> {
        self.options.get(option).map(PathBuf::from)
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

    /// Refuses whatever has not been asked for.
    pub fn finish(&self) -> Outcome {
        match (self.words.front(), &self.command) {
            (Some(word), _) => Err(self.wrong(&format!("did not expect {word:?}"))),
            (_, Some(_)) => Err(self.wrong("did not expect \"--\"")),
            _ => Ok(()),
        }
    }

    fn value<T>(
        &self,
        option: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Outcome<Option<T>> {
        let parse = |text: &OsString| {
            let complaint = || self.wrong(&format!("{option} needs {wanted}, not {text:?}"));
            text.to_str().and_then(&parse).ok_or_else(complaint)
        };
        self.options.get(option).map(parse).transpose()
    }
}

/// Neither case nor punctuation matters in a problem's name.
pub fn find_problem(name: &str) -> Outcome<&'static Problem> {
    let plain = |name: &str| name.replace(['_', '-', ' ', '/'], "").to_lowercase();
    let answers = |problem: &&Problem| {
        problem.aliases.iter().chain([&problem.name]).any(|known| plain(known) == plain(name))
    };
    let unknown = || Failure::unknown("problem", name, PROBLEMS.iter().map(|problem| problem.name));
    PROBLEMS.iter().find(answers).ok_or_else(unknown)
}
