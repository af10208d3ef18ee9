//! A problem as `judge` and `stress` need it, whether it is one of ours, a format, or unknown.

use crate::checkout::{Home, OwnSource};
use crate::cli::{quoted, Arguments, Failure, Fallible};
use crate::dice::Size;
use crate::format::generate::{self, Generated};
use crate::format::{self, Dimensions, InputSize};
use crate::options::Options;
use crate::problems::{self, Problem};
use crate::rules::Rules;
use crate::test_files::folder::{self, TestFiles};
use crate::text::{as_lines, decoded, with_lf};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Task {
    /// How it is named in a command.
    pub name: Option<String>,
    pub rules: Option<Rules>,
    pub samples: Vec<Sample>,
    /// How many more a rule from the command line leaves out.
    pub ruled_out: usize,
    pub shapes: Vec<Shape>,
    pub options: Options,
    /// Its folder in a checkout, and any file of options there.
    pub folder: Option<PathBuf>,
    pub options_file: Option<PathBuf>,
    /// Its editorial and explanation.
    pub editorial: Option<&'static Problem>,
    /// The solver that this crate has for it.
    pub solver: Option<OwnSource>,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
}

pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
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

impl Sample {
    pub fn read(TestFiles { name, input, answer }: &TestFiles) -> Result<Self, String> {
        let cannot = |path: &Path, error| format!("cannot read {}: {error}", path.display());
        let read = |path: &Path| fs::read(path).map_err(|error| cannot(path, error));
        let answer = answer.as_deref().map(read).transpose()?.map(decoded);
        Ok(Self { name: name.clone(), input: as_lines(&read(input)?), answer })
    }
}

impl Task {
    /// One of the six. In a checkout, what its folder has takes the place of the command's copies.
    pub fn of_problem(problem: &'static Problem, arguments: &Arguments) -> Fallible<Self> {
        let (name, carried) = (problem.name, problem.files.samples);
        let sample = |sample: &problems::EmbeddedSample| Sample {
            name: sample.name.into(),
            input: with_lf(sample.input.as_ref()),
            answer: Some(sample.answer.into()),
        };
        let mut task = Self {
            name: Some(name.to_owned()),
            samples: carried.iter().map(sample).collect(),
            shapes: problem.shapes.iter().map(Shape::Own).collect(),
            options: Options::read(name.as_ref(), problem.files.options)?,
            editorial: Some(problem),
            solver: Some(OwnSource::solver_of(problem)?),
            ..Self::default()
        };
        let home = Home::of(name.as_ref());
        home.iter().try_for_each(|home| task.read_its_folder(home))?;
        // The statement's own samples go first, as they do among the carried ones.
        let place = |name: &str| carried.iter().position(|sample| sample.name == name);
        task.samples.sort_by_key(|sample| place(&sample.name).unwrap_or(usize::MAX));
        match home.and_then(|home| home.format()) {
            Some(path) => task.with_format(path, arguments),
            None => {
                Ok(task.with_rules(Rules::new(name.to_owned(), problem.files.format, arguments)?))
            }
        }
    }

    /// Any other, which the user calls `word`. It has a home in a checkout, or a format, or both.
    pub fn of_files(
        word: &Path,
        home: Option<Home>,
        format: Option<PathBuf>,
        arguments: &Arguments,
    ) -> Fallible<Self> {
        let mut task = Self { name: Some(quoted(word)), ..Self::default() };
        home.iter().try_for_each(|home| task.read_its_folder(home))?;
        match format {
            Some(path) => task.with_format(path, arguments),
            None if arguments.has("--rule") => {
                Err(arguments.wrong("--rule needs a format among the samples"))
            }
            None => Ok(task),
        }
    }

    fn read_its_folder(&mut self, home: &Home) -> Fallible {
        let folder = home.folder();
        self.solver = home.solver().map(OwnSource::read).transpose()?;
        self.options_file = home.options();
        if let Some(file) = &self.options_file {
            self.options = Options::read(file, &text_of(file)?)?;
        }
        let found = folder.exists().then(|| folder::tests_in(&folder)).transpose();
        let mut tests = found.map_err(Failure::cannot("read", &folder))?.unwrap_or_default().tests;
        for test in &mut tests {
            test.name = test.name.trim_end_matches(".in").to_owned();
        }
        let files = tests.iter().flat_map(TestFiles::paths).chain(&self.options_file).cloned();
        self.files.extend(files.chain(home.solver()));
        self.samples =
            tests.iter().map(Sample::read).collect::<Result<_, _>>().map_err(Failure::Usage)?;
        self.folder = Some(folder);
        Ok(())
    }

    fn with_format(mut self, path: PathBuf, arguments: &Arguments) -> Fallible<Self> {
        let rules = Rules::new(path.display().to_string(), &text_of(&path)?, arguments)?;
        self.files.push(path);
        Ok(self.with_rules(rules))
    }

    pub fn with_rules(mut self, rules: Rules) -> Self {
        let count = self.samples.len();
        self.samples.retain(|sample| !rules.rule_out(&sample.input));
        self.ruled_out = count - self.samples.len();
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

    /// It has no measures if the input does not fit the format.
    pub fn size_of(&self, input: &[u8]) -> InputSize {
        let Some(Rules { format, .. }) = &self.rules else { return InputSize::of_text(input) };
        format.read_leniently(input).map(|values| format.size_of(&values)).unwrap_or_default()
    }

    /// Its file of options, unless that only has what the command knows of the six anyway.
    pub fn options_to_mention(&self) -> Option<&PathBuf> {
        let carried = self.editorial.map(|problem| problem.files.options);
        self.options_file.as_ref().filter(|file| text_of(file).ok().as_deref() != carried)
    }

    pub fn dimensions(&self) -> Dimensions {
        self.rules.as_ref().map(|rules| rules.format.dimensions()).unwrap_or_default()
    }

    pub fn rules(&self) -> Fallible<&Rules> {
        let lack = || match &self.name {
            Some(name) => {
                Failure::Usage(format!("{name} has no format: put one in samples/{name}"))
            }
            None => Failure::Usage("a problem or a format is needed".to_owned()),
        };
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

/// The lines of a format or a file of options, however it was saved.
fn text_of(path: &Path) -> Fallible<String> {
    // UTF-16 takes two bytes for each, and the parser refuses a format that is too long.
    let (mut bytes, most) = (Vec::new(), 2 * format::MOST_BYTES as u64 + 8);
    let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map_err(Failure::cannot("read", path))?;
    Ok(String::from_utf8_lossy(&as_lines(&bytes)).into_owned())
}
