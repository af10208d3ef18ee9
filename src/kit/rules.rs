//! A format, with any further rules from the command line.

use crate::cli::{quoted, terminal, Arguments, Failure, Fallible};
use crate::format::generate::{Aim, Generated};
use crate::format::{Format, Mistake};

/// The seed of the inputs that `judge` runs, so that `generate` gives them again.
pub const DEFAULT_SEED: u64 = 1;

pub struct Rules {
    pub format: Format,
    /// The format without the further rules, if there are some.
    wider: Option<Format>,
    origin: Origin,
}

/// Where the lines of a format come from.
struct Origin {
    file: String,
    text: String,
    /// These count as lines after the file's last.
    further_rules: Vec<String>,
}

impl Origin {
    fn locate(&self, Mistake { line, cause }: &Mistake) -> String {
        let place = line.checked_sub(self.text.lines().count() + 1);
        match place.and_then(|place| self.further_rules.get(place)) {
            Some(rule) => format!("--rule {}: {cause}", quoted(rule)),
            None => format!("{}:{line}: {cause}", self.file),
        }
    }

    fn refuse(&self, mistake: Mistake) -> Failure {
        Failure::Usage(self.locate(&mistake))
    }
}

impl Rules {
    pub fn new(file: String, text: &str, arguments: &Arguments) -> Fallible<Self> {
        let further_rules =
            arguments.all("--rule").map(|rule| rule.to_string_lossy().into()).collect();
        let origin = Origin { file, text: text.to_owned(), further_rules };
        let parse =
            |further| Format::parse(text, further).map_err(|mistake| origin.refuse(mistake));
        let wider = if origin.further_rules.is_empty() { None } else { Some(parse(&[])?) };
        let format = parse(&origin.further_rules)?;
        format.notes.iter().for_each(|note| terminal::warn(&origin.locate(note)));
        Ok(Self { format, wider, origin })
    }

    /// Whether the file has this text, whatever its line ends.
    pub fn are_from(&self, text: &str) -> bool {
        self.origin.text.lines().eq(text.lines())
    }

    pub fn are_narrowed(&self) -> bool {
        self.wider.is_some()
    }

    /// The format, with each of these rules that it can take.
    pub fn narrowed_by(&self, rules: impl Iterator<Item = String>) -> Option<Format> {
        let (mut taken, mut narrowed) = (self.origin.further_rules.clone(), None);
        for rule in rules {
            taken.push(rule);
            match Format::parse(&self.origin.text, &taken) {
                Ok(format) => narrowed = Some(format),
                Err(_) => _ = taken.pop(),
            }
        }
        narrowed.filter(|format| format.generate(DEFAULT_SEED, Aim::Smallest).is_ok())
    }

    pub fn generate(&self, seed: u64, aim: Aim) -> Fallible<Generated> {
        self.format.generate(seed, aim).map_err(|mistake| self.origin.refuse(mistake))
    }

    /// Refuses rules that no input can meet.
    pub fn must_be_possible(&self) -> Fallible {
        self.generate(DEFAULT_SEED, Aim::Smallest).map(drop)
    }

    /// Whether only the further rules are against `input`.
    pub fn rule_out(&self, input: &[u8]) -> bool {
        let Some(wider) = &self.wider else { return false };
        let values = wider.read_leniently(input);
        values.is_ok_and(|values| self.format.read(&wider.write(&values)).is_err())
    }
}
