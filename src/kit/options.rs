//! The options that describe a problem. They come from its `options` file, and then from the
//! command line.

use crate::cli::{Arguments, Failure, Fallible};
use crate::compare::Strictness;
use crate::process::{FileNames, Limits};
use crate::programs::{words, Given};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Those that the file may have, as a help would list them.
const IN_A_FILE: &str = "
  --time-limit S
  --memory-limit MB
  --tolerance E
  --exact
  --ignore-case
  --reference FILE
  --checker FILE
  --interactor FILE
  --generator FILE
  --input-file NAME
  --output-file NAME";

#[derive(Clone)]
pub struct Options {
    /// The attempt's.
    pub limits: Limits,
    pub strictness: Strictness,
    pub ignores_case: bool,
    pub reference: Option<Given>,
    pub checker: Option<Given>,
    pub interactor: Option<Given>,
    /// With the arguments that go before the seed.
    pub generator: Option<(Given, Vec<OsString>)>,
    /// The files that stand for stdin and stdout, if the problem names any.
    pub file_names: FileNames,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limits: limits_of(Duration::from_secs(2), 256 << 20),
            strictness: Strictness::Tokens,
            ignores_case: false,
            reference: None,
            checker: None,
            interactor: None,
            generator: None,
            file_names: FileNames::default(),
        }
    }
}

fn limits_of(time: Duration, memory_bytes: u64) -> Limits {
    Limits { time, memory_bytes, stack_bytes: Some(memory_bytes) }
}

impl Options {
    /// Those in the `text` of the `file` at this path.
    pub fn read(file: &Path, text: &str) -> Fallible<Self> {
        let (mut options, mut earlier) = (Self::default(), Vec::new());
        let lines = (1..).zip(text.lines().map(str::trim));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            let taken = options.take_line(line, &mut earlier, file.parent().unwrap_or(file));
            if let Err(Failure::Usage(why)) = taken {
                return Err(Failure::Usage(format!("{}:{number}: {why}", file.display())));
            }
        }
        Ok(options)
    }

    /// `earlier` are the names on the lines before it.
    fn take_line<'a>(
        &mut self,
        line: &'a str,
        earlier: &mut Vec<&'a str>,
        folder: &Path,
    ) -> Fallible {
        let (name, value) = line.split_once([' ', '\t', '\u{A0}', '=']).unwrap_or((line, ""));
        let unquoted = |quote| value.trim().strip_prefix(quote)?.strip_suffix(quote);
        let value = unquoted('"').or(unquoted('\'')).unwrap_or(value.trim());
        let known = Vec::from_iter(IN_A_FILE.split_whitespace().filter(|it| it.starts_with('-')));
        let ways = ["--exact", "--tolerance"];
        let rivals =
            |other: &&&str| **other == name || (ways.contains(other) && ways.contains(&name));
        if !known.contains(&name) {
            return Err(Failure::unknown("option", name, known.into_iter()));
        } else if let Some(rival) = earlier.iter().find(rivals) {
            return Err(Failure::Usage(format!("{name} is given after {rival}; keep one of them")));
        }
        earlier.push(name);
        let word = if value.is_empty() { name.to_owned() } else { format!("{name}={value}") };
        self.overrule(&Arguments::parse(IN_A_FILE, &[word.into()])?, Some(folder))
    }

    /// Takes each option that the `arguments` have. Their paths start from a `folder`, or from here.
    pub fn overrule(&mut self, arguments: &Arguments, folder: Option<&Path>) -> Fallible {
        let as_bytes =
            |text: &str| Some(text.parse().ok().filter(|mb| (1..=1_u64 << 20).contains(mb))? << 20);
        let bytes =
            arguments.value("--memory-limit", "a whole number of MB, from 1 on", as_bytes)?;
        let time = arguments.seconds("--time-limit")?.unwrap_or(self.limits.time);
        self.limits = limits_of(time, bytes.unwrap_or(self.limits.memory_bytes));

        let as_error = |text: &str| text.parse().ok().filter(|error| (0.0..=1.0).contains(error));
        let tolerance =
            arguments.value("--tolerance", "a number from 0 to 1, such as 1e-6", as_error)?;
        self.strictness = match (tolerance, arguments.has("--exact")) {
            (Some(_), true) => return Err(arguments.wrong("give --exact or --tolerance, not both")),
            (Some(tolerance), false) => Strictness::Tolerance(tolerance),
            (None, true) => Strictness::Bytes,
            (None, false) => self.strictness,
        };
        self.ignores_case |= arguments.has("--ignore-case");

        for (option, program) in [
            ("--reference", &mut self.reference),
            ("--checker", &mut self.checker),
            ("--interactor", &mut self.interactor),
        ] {
            if let Some(path) = arguments.path(option) {
                *program = Some(Given::source_or_program(located(path, folder)?));
            }
        }
        if let Some(whole) = arguments.path("--generator") {
            self.generator = Some(generator(whole, folder)?);
        }
        self.overrule_the_file_names(arguments)
    }

    fn overrule_the_file_names(&mut self, arguments: &Arguments) -> Fallible {
        let is_a_name = |text: &str| {
            Path::new(text).file_name().filter(|name| *name == text).map(OsString::from)
        };
        let name =
            |option| arguments.value(option, "the name of a file, with no folder", is_a_name);
        let FileNames { input, output } = &mut self.file_names;
        *input = name("--input-file")?.or(input.take());
        *output = name("--output-file")?.or(output.take());
        match (input.is_some() || output.is_some(), self.interactor.is_some()) {
            (true, true) => Err(arguments
                .wrong("an attempt talks to an --interactor through stdin and stdout, not files")),
            (true, false) if input == output => {
                Err(arguments.wrong("the input file and the output file need different names"))
            }
            _ => Ok(()),
        }
    }

    /// The reference, the checker and the interactor.
    pub fn judges(&self) -> impl Iterator<Item = &Given> {
        self.reference.iter().chain(&self.checker).chain(&self.interactor)
    }
}

/// A path in a file starts from its `folder`, and must lead somewhere.
fn located(path: PathBuf, folder: Option<&Path>) -> Fallible<PathBuf> {
    let Some(path) = folder.map(|folder| folder.join(&path)) else { return Ok(path) };
    path.metadata().map_err(Failure::cannot("read", &path))?;
    Ok(path)
}

/// A program with its arguments, as in `gen.cpp 5 -n 10`, unless a file has that `whole` name.
fn generator(whole: PathBuf, folder: Option<&Path>) -> Fallible<(Given, Vec<OsString>)> {
    let from_there = |word: &Path| folder.unwrap_or("".as_ref()).join(word);
    let words = Vec::from_iter(words(&whole.to_string_lossy()).into_iter().map(PathBuf::from));
    let Some((first, rest)) = words.split_first().filter(|_| !from_there(&whole).is_file()) else {
        return Ok((Given::source_or_program(from_there(&whole)), Vec::new()));
    };
    // A word such as `python3` or `5` names no file of the problem's.
    let is_a_file = |word: &Path| from_there(word).is_file() && word.extension().is_some();
    let is_looked_up =
        first.extension().is_none() && !from_there(first).is_file() && !rest.is_empty();
    let program = located(first.clone(), folder.filter(|_| !is_looked_up))?;
    let argument = |word: &PathBuf| if is_a_file(word) { from_there(word) } else { word.clone() };
    Ok((Given::source_or_program(program), rest.iter().map(argument).map(OsString::from).collect()))
}
