//! Which files are an attempt's tests. Every test is run, unless it plainly belongs to another problem.

pub mod folder;
mod owners;
pub mod pairing;

use crate::cli::terminal::warn;
use crate::cli::{quoted, Failure, Fallible};
use crate::process::FileNames;
use crate::programs::Given;
use folder::{Contents, TestFiles};
use owners::{Owner, Owners};
use std::path::{Path, PathBuf};

const USUAL_FOLDERS: [&str; 3] = ["test", "tests", "samples"];
const NO_TESTS: &str = "no tests found: put files such as 1.in and 1.out in a folder named test, \
    tests or samples, or name a folder with --tests DIR, or give a format before the attempt";

/// The tests at the place that `--tests` names.
pub fn tests_in(place: &Path) -> Fallible<Vec<TestFiles>> {
    let Contents { tests, strays } =
        folder::tests_in(place).map_err(Failure::cannot("read", place))?;
    warn_of_strays(&strays);
    if tests.is_empty() {
        let folder = place.display();
        return Err(Failure::Usage(format!(
            "no tests found: {folder} has no file such as 1.in, 01 or in1.txt"
        )));
    }
    Ok(tests)
}

fn warn_of_strays(strays: &[PathBuf]) {
    const MOST_NAMED: usize = 12;
    let mut names = Vec::from_iter(strays.iter().take(MOST_NAMED).map(quoted));
    names
        .extend((strays.len() > MOST_NAMED).then(|| format!("{} more", strays.len() - MOST_NAMED)));
    if !names.is_empty() {
        warn(&format!("not run, as no input or answer pairs with it: {}", names.join(", ")));
    }
}

/// The tests that were found without `--tests`.
#[derive(Default)]
pub struct Found {
    pub tests: Vec<TestFiles>,
    /// How many more are another problem's.
    pub left_out: usize,
    /// Where the tests lie.
    places: Vec<String>,
    strays: Vec<PathBuf>,
    /// A folder of another problem's tests.
    foreign_folder: Option<PathBuf>,
    has_own_tests: bool,
}

impl Found {
    /// Looks in the usual folders, beside the attempt and here, and among the files beside it. The
    /// files that the problem itself `names` are what an earlier run has left.
    pub fn for_attempt(attempt: &Given, names: &FileNames) -> Fallible<Self> {
        let source = if let Given::Source(path, _) = attempt { Some(&**path) } else { None };
        let (owners, mut found) = (Owners::around(source), Self::default());
        let beside = source.and_then(Path::parent);
        let mut homes = Vec::from_iter(beside.into_iter().chain([Path::new("")]));
        homes.dedup_by_key(|home| Path::new(".").join(home).canonicalize().ok());
        for place in homes.iter().flat_map(|home| USUAL_FOLDERS.map(|name| home.join(name))) {
            if place.is_dir() {
                let contents = folder::tests_in(&place).map_err(Failure::cannot("read", &place))?;
                found.add(contents, &place, &place.display().to_string(), &owners);
            }
        }
        if let Some(beside) = beside {
            let mut contents = folder::tests_among_other_files(beside).unwrap_or_default();
            contents.tests.retain(|test| test.input.file_name() != names.input.as_deref());
            found.add(contents, beside, "the attempt's folder", &owners);
        }
        if found.places.len() > 1 {
            found.tests.iter_mut().for_each(|test| test.name = test.input.display().to_string());
        }
        Ok(found)
    }

    fn add(
        &mut self,
        Contents { tests, strays }: Contents,
        place: &Path,
        title: &str,
        owners: &Owners,
    ) {
        let owner = |file: &Path| owners.of(file.strip_prefix(place).unwrap_or(file));
        let count = self.tests.len();
        for test in tests {
            match owner(&test.input) {
                Owner::Attempt => self.has_own_tests = true,
                Owner::Anyone => {}
                Owner::OtherSource => {
                    self.left_out += 1;
                    continue;
                }
                Owner::OtherFolder => {
                    self.left_out += 1;
                    self.foreign_folder = test.input.parent().map(Path::to_owned);
                    continue;
                }
            }
            self.tests.push(test);
        }
        self.places.extend((self.tests.len() > count).then(|| title.to_owned()));
        self.strays.extend(
            strays.into_iter().filter(|it| matches!(owner(it), Owner::Attempt | Owner::Anyone)),
        );
    }

    /// Refuses to go on with no tests, or without the attempt's own where other problems have theirs.
    pub fn must_be_enough(&self, attempt: &Given) -> Fallible {
        warn_of_strays(&self.strays);
        let advice = "add them, or name a folder with --tests DIR";
        Err(Failure::Usage(match &self.foreign_folder {
            Some(folder) if !self.has_own_tests => format!(
                "there are folders of tests for other problems, such as {}, and none for {}: {advice}",
                folder.display(),
                attempt.name()
            ),
            _ if !self.tests.is_empty() => return Ok(()),
            _ if self.left_out > 0 => {
                format!("no tests found but those that are named for other sources: {advice}")
            }
            _ => NO_TESTS.to_owned(),
        }))
    }

    pub fn places(&self) -> String {
        self.places.join(" and ")
    }
}
