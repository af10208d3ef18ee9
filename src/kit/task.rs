//! What PROBLEM stands for: one of ours, a format, or nothing. Beyond here, nobody asks which.

use crate::cli::{quoted, Arguments, Failure, Fallible};
use crate::dice::Size;
use crate::format::generate::{self, Generated};
use crate::format::{self, Bulk};
use crate::judging::compare::Comparison;
use crate::judging::folder::{self, TestFiles};
use crate::problems::{self, Problem, PROBLEMS};
use crate::programs::is_source;
use crate::rules::Rules;
use crate::text::decoded;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Task {
    /// How it is named in a command.
    pub name: Option<String>,
    pub rules: Option<Rules>,
    pub samples: Vec<Sample>,
    pub shapes: Vec<Shape>,
    pub time_limit: Duration,
    pub comparison: Comparison,
    pub has_crlf: bool,
    /// Its editorial and explanation.
    pub editorial: Option<&'static Problem>,
    /// The solver that this crate has for it: a path and its text.
    pub solver: Option<(PathBuf, String)>,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
}

pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
    /// Only a test that the user has named may lack one.
    pub answer: Option<Vec<u8>>,
}

pub enum Shape {
    /// One of a problem's own generators.
    Own(&'static problems::OwnShape),
    /// One that every format has.
    Format(generate::FormatShape),
}

impl Shape {
    pub fn name(&self) -> &str {
        match self {
            Self::Own(shape) => shape.name,
            Self::Format(shape) => &shape.name,
        }
    }

    pub fn attacks(&self) -> &str {
        match self {
            Self::Own(shape) => shape.attacks,
            Self::Format(shape) => &shape.attacks,
        }
    }

    /// Whether it aims at the limits.
    pub fn is_large(&self) -> bool {
        match self {
            Self::Own(_) => true,
            Self::Format(shape) => shape.aim.is_large(),
        }
    }
}

/// Neither case nor punctuation matters in a problem's name.
pub fn find_problem(name: &str) -> Fallible<&'static Problem> {
    let plain = |name: &str| name.replace(['_', '-', ' ', '/'], "").to_lowercase();
    let answers = |problem: &&Problem| {
        problem.aliases.iter().chain([&problem.name]).any(|known| plain(known) == plain(name))
    };
    let unknown = || Failure::unknown("problem", name, PROBLEMS.iter().map(|problem| problem.name));
    PROBLEMS.iter().find(answers).ok_or_else(unknown)
}

/// Takes PROBLEM, where only one of our six will do.
pub fn take_problem(arguments: &mut Arguments) -> Fallible<&'static Problem> {
    let name = arguments.words.pop_front().ok_or_else(|| problem_is_needed(arguments))?;
    find_problem(&name.to_string_lossy())
}

fn problem_is_needed(arguments: &Arguments) -> Failure {
    let names: Vec<_> = PROBLEMS.iter().map(|problem| problem.name).collect();
    arguments.wrong(&format!("a problem is needed: {}", names.join(", ")))
}

pub fn solver_path(name: impl AsRef<Path>) -> PathBuf {
    Path::new("src/bin").join(name).with_extension("rs")
}

fn read(path: &Path) -> Fallible<Vec<u8>> {
    fs::read(path).map(decoded).map_err(Failure::cannot("read", path))
}

fn is_format(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("format"))
}

impl Task {
    /// Takes PROBLEM, unless the attempt comes first, or an option gives the inputs.
    pub fn take_if_named(arguments: &mut Arguments) -> Fallible<Self> {
        let has_inputs = arguments.has("--tests") || arguments.has("--generator");
        let is_left_out = match arguments.words.front().map(Path::new) {
            Some(word) => {
                !is_format(word) && word.extension().is_some() && (has_inputs || is_source(word))
            }
            None => has_inputs || arguments.command.is_some(),
        };
        match (is_left_out, arguments.has("--rule")) {
            (true, true) => Err(arguments.wrong("--rule needs a problem or a format")),
            (true, false) => Ok(Self::bare()),
            (false, _) => Self::take(arguments),
        }
    }

    /// Takes PROBLEM.
    pub fn take(arguments: &mut Arguments) -> Fallible<Self> {
        let word = arguments.words.pop_front().ok_or_else(|| problem_is_needed(arguments))?;
        let word = PathBuf::from(word);
        if is_format(&word) {
            return Self::of_format(&word, &word, arguments);
        }
        // In a checkout, any problem answers to the name of its folder of samples.
        let samples =
            fs::read_dir(Path::new("samples").join(&word)).into_iter().flatten().flatten();
        let in_checkout = samples.map(|entry| entry.path()).find(|path| is_format(path));
        match (find_problem(&word.to_string_lossy()), in_checkout) {
            (Ok(problem), _) => Self::of_problem(problem, arguments),
            (_, Some(path)) => Self::of_format(&word, &path, arguments),
            (Err(unknown), None) => Err(unknown),
        }
    }

    pub fn bare() -> Self {
        Self {
            name: None,
            rules: None,
            samples: Vec::new(),
            shapes: Vec::new(),
            time_limit: Duration::from_secs(2),
            comparison: Comparison::Tokens,
            has_crlf: false,
            editorial: None,
            solver: None,
            files: Vec::new(),
        }
    }

    pub fn of_problem(problem: &'static Problem, arguments: &Arguments) -> Fallible<Self> {
        let sample = |sample: &problems::Sample| Sample {
            name: sample.name.into(),
            input: sample.input.into(),
            answer: Some(sample.answer.into()),
        };
        let mut task = Self {
            name: Some(problem.name.to_owned()),
            samples: problem.files.samples.iter().map(sample).collect(),
            shapes: problem.shapes.iter().map(Shape::Own).collect(),
            time_limit: problem.time_limit,
            comparison: problem.comparison,
            has_crlf: problem.has_crlf,
            editorial: Some(problem),
            solver: Some((solver_path(problem.name), problem.files.solver.to_owned())),
            files: vec![solver_path(problem.name)],
            ..Self::bare()
        };
        task.add_samples(&Path::new("samples").join(problem.name))?;
        Ok(task.with_rules(Rules::new(problem.name.to_owned(), problem.files.format, arguments)?))
    }

    fn of_format(word: &Path, path: &Path, arguments: &Arguments) -> Fallible<Self> {
        // UTF-16 takes two bytes for each, and the parser refuses what is too long.
        let (mut bytes, most) = (Vec::new(), 2 * format::MOST_BYTES as u64 + 8);
        File::open(path)
            .and_then(|file| file.take(most).read_to_end(&mut bytes))
            .map_err(Failure::cannot("read", path))?;
        let text = crate::text::lines_of(&bytes[..]).unwrap_or_default();
        let rules =
            Rules::new(path.display().to_string(), &String::from_utf8_lossy(&text), arguments)?;
        let mut task =
            Self { name: Some(quoted(word)), files: vec![path.to_owned()], ..Self::bare() };

        // Any other folder may hold the tests of other problems too.
        let folder = path.parent().unwrap_or(path);
        let is_in_samples = folder.parent().is_some_and(|above| above.ends_with("samples"));
        if let Some(name) = folder.file_name().filter(|_| is_in_samples) {
            let solver = folder.join("../..").join(solver_path(name));
            task.add_samples(folder)?;
            task.solver = fs::read_to_string(&solver).ok().map(|text| (solver.clone(), text));
            task.files.push(solver);
        }
        Ok(task.with_rules(rules))
    }

    /// Adds the pairs in a folder, if it exists, that have new names.
    fn add_samples(&mut self, folder: &Path) -> Fallible {
        for test in folder::tests_in(folder).unwrap_or_default() {
            let Some(answer) = test.answer else { continue };
            let name = Path::new(&test.name).with_extension("").display().to_string();
            if self.samples.iter().all(|sample| sample.name != name) {
                let (input, answer) = (read(&test.input)?, Some(read(&answer)?));
                self.samples.push(Sample { name, input, answer });
            }
            self.files.extend([test.input, answer]);
        }
        Ok(())
    }

    /// Puts the user's own tests before the samples, and tells how many there are.
    pub fn add_tests(&mut self, tests: &[TestFiles]) -> Fallible<usize> {
        let mut added = Vec::new();
        for test in tests {
            let (input, answer) =
                (read(&test.input)?, test.answer.as_deref().map(read).transpose()?);
            let sample = Sample { name: test.name.clone(), input, answer };
            self.files.extend(test.paths().cloned());
            if !self.rules.as_ref().is_some_and(|rules| rules.rule_out(&sample.input)) {
                added.push(sample);
            }
        }
        let count = added.len();
        self.samples.splice(..0, added);
        Ok(count)
    }

    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.samples.retain(|sample| !rules.rule_out(&sample.input));
        // A problem with shapes of its own lacks at most the three that every problem has.
        let drawn = rules.format.shapes().into_iter().take(if self.shapes.is_empty() {
            usize::MAX
        } else {
            3
        });
        for shape in drawn {
            match self.shapes.iter().position(|own| own.name() == shape.name) {
                Some(place) if rules.are_narrowed() => self.shapes[place] = Shape::Format(shape),
                Some(_) => {}
                None => self.shapes.push(Shape::Format(shape)),
            }
        }
        Self { rules: Some(rules), ..self }
    }

    pub fn bulk(&self, input: &[u8]) -> Bulk {
        let by_format = self.rules.as_ref().and_then(|Rules { format, .. }| {
            Some(format.bulk(&format.read_leniently(input).ok()?))
        });
        by_format.unwrap_or_else(|| Bulk::of_text(input))
    }

    pub fn rules(&self) -> Fallible<&Rules> {
        let lack = || Failure::Usage("a problem or a format is needed".to_owned());
        self.rules.as_ref().ok_or_else(lack)
    }

    /// A shape at the limits. `None` if the rules from the command line leave it no input.
    pub fn generate(&self, shape: &Shape, seed: u64) -> Fallible<Option<Generated>> {
        let mut sizes = (1..=Size::FULL.0).rev().map(Size);
        sizes.find_map(|size| self.generate_at(shape, seed, size).transpose()).transpose()
    }

    /// The same at one size, which matters only to a problem's own shapes.
    pub fn generate_at(&self, shape: &Shape, seed: u64, size: Size) -> Fallible<Option<Generated>> {
        let rules = self.rules()?;
        match shape {
            Shape::Format(shape) => rules.generate(seed, shape.aim).map(Some),
            Shape::Own(shape) => {
                Ok(rules.format.as_generated(shape.generate(seed, size).into_bytes()))
            }
        }
    }
}
