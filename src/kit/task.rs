//! A problem as `judge` and `stress` need it, whether it is one of ours, a format, or unknown.

use crate::checkout::{home_of, solver_path, OwnSource};
use crate::cli::{quoted, Arguments, Failure, Fallible};
use crate::compare::Strictness;
use crate::dice::Size;
use crate::format::generate::{self, Generated};
use crate::format::{self, Bulk, Legend};
use crate::problems::{self, Problem};
use crate::rules::Rules;
use crate::test_files::folder::{self, TestFiles};
use crate::text::{as_lines, decoded, with_lf};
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
    pub strictness: Strictness,
    pub has_crlf: bool,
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
    pub fn read(TestFiles { name, input, answer }: &TestFiles) -> Fallible<Self> {
        let read = |path: &Path| fs::read(path).map_err(Failure::cannot("read", path));
        let answer = answer.as_deref().map(read).transpose()?.map(decoded);
        Ok(Self { name: name.clone(), input: as_lines(&read(input)?), answer })
    }
}

impl Task {
    pub fn bare() -> Self {
        Self {
            name: None,
            rules: None,
            samples: Vec::new(),
            shapes: Vec::new(),
            time_limit: Duration::from_secs(2),
            strictness: Strictness::Tokens,
            has_crlf: false,
            editorial: None,
            solver: None,
            files: Vec::new(),
        }
    }

    pub fn of_problem(problem: &'static Problem, arguments: &Arguments) -> Fallible<Self> {
        let mut task = Self {
            name: Some(problem.name.to_owned()),
            shapes: problem.shapes.iter().map(Shape::Own).collect(),
            time_limit: problem.time_limit,
            strictness: problem.strictness,
            has_crlf: problem.has_crlf,
            editorial: Some(problem),
            ..Self::bare()
        };
        let carried = problem.files.samples;
        if let Some(home) = home_of(problem.name.as_ref()) {
            task.add_the_files_of(problem.name.as_ref(), &home)?;
            // The statement's own samples go first, as they do among the carried ones.
            let place = |name: &str| carried.iter().position(|sample| sample.name == name);
            task.samples.sort_by_key(|sample| place(&sample.name).unwrap_or(usize::MAX));
        } else {
            task.solver = Some(OwnSource::solver_of(problem)?);
            task.samples.extend(carried.iter().map(|sample| Sample {
                name: sample.name.into(),
                input: with_lf(sample.input.as_ref()),
                answer: Some(sample.answer.into()),
            }));
        }
        Ok(task.with_rules(Rules::new(problem.name.to_owned(), problem.files.format, arguments)?))
    }

    /// A problem that was added to the checkout at `home`, and has no format.
    pub fn of_samples(name: &Path, home: &Path) -> Fallible<Self> {
        let mut task = Self { name: Some(quoted(name)), ..Self::bare() };
        task.add_the_files_of(name, home).map(|()| task)
    }

    pub fn of_format(word: &Path, path: &Path, arguments: &Arguments) -> Fallible<Self> {
        // UTF-16 takes two bytes for each, and the parser refuses what is too long.
        let (mut bytes, most) = (Vec::new(), 2 * format::MOST_BYTES as u64 + 8);
        File::open(path)
            .and_then(|file| file.take(most).read_to_end(&mut bytes))
            .map_err(Failure::cannot("read", path))?;
        let text = as_lines(&bytes);
        let rules =
            Rules::new(path.display().to_string(), &String::from_utf8_lossy(&text), arguments)?;
        let mut task =
            Self { name: Some(quoted(word)), files: vec![path.to_owned()], ..Self::bare() };

        // Any other folder may hold the tests of other problems too.
        let folder = path.parent().unwrap_or(path);
        let is_in_samples = folder.parent().is_some_and(|above| above.ends_with("samples"));
        if let Some(name) = folder.file_name().filter(|_| is_in_samples) {
            let home = folder.ancestors().nth(2).unwrap_or(folder);
            task.add_the_files_of(name.as_ref(), home)?;
        }
        Ok(task.with_rules(rules))
    }

    /// Adds the solver and the samples that the checkout at `home` has under this `name`.
    fn add_the_files_of(&mut self, name: &Path, home: &Path) -> Fallible {
        let (solver, folder) = (home.join(solver_path(name)), home.join("samples").join(name));
        self.solver = solver.exists().then(|| OwnSource::read(solver.clone())).transpose()?;
        self.files.push(solver);
        let found = folder.exists().then(|| folder::tests_in(&folder)).transpose();
        let mut tests = found.map_err(Failure::cannot("read", &folder))?.unwrap_or_default().tests;
        for test in &mut tests {
            test.name = test.name.trim_end_matches(".in").to_owned();
        }
        self.files.extend(tests.iter().flat_map(TestFiles::paths).cloned());
        self.samples = tests.iter().map(Sample::read).collect::<Fallible<_>>()?;
        Ok(())
    }

    /// Puts tests before the samples, but for those that a rule from the command line leaves out.
    pub fn add_samples(&mut self, mut samples: Vec<Sample>) -> usize {
        samples.retain(|it| !self.rules.as_ref().is_some_and(|rules| rules.rule_out(&it.input)));
        let count = samples.len();
        self.samples.splice(..0, samples);
        count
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

    /// It has no measures if the input does not fit the format.
    pub fn bulk(&self, input: &[u8]) -> Bulk {
        let Some(Rules { format, .. }) = &self.rules else { return Bulk::of_text(input) };
        format.read_leniently(input).map(|values| format.bulk(&values)).unwrap_or_default()
    }

    pub fn legend(&self) -> Legend {
        self.rules.as_ref().map(|rules| rules.format.legend()).unwrap_or_default()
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
