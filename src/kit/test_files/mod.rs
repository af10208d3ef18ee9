//! Which files are an attempt's tests. Every test is run, unless it plainly belongs to another problem.

pub mod folder;
mod owners;
pub mod pairing;

use crate::cli::terminal::warn;
use crate::cli::{quoted, Failure, Fallible};
use crate::text::counted;
use folder::{Contents, TestFiles};
use owners::{Owner, Owners};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const USUAL_FOLDERS: [&str; 3] = ["test", "tests", "samples"];
const NO_TESTS: &str = "no tests found: put files such as 1.in and 1.out in a folder named test, \
    tests or samples, or name a folder with --tests DIR, or give a format before the attempt";

/// Whose tests are looked for.
pub struct Seeker<'a> {
    pub source: Option<&'a Path>,
    /// The name of the attempt's problem, and any folder of samples that this has.
    pub problem: Option<&'a OsStr>,
    pub samples: Option<&'a Path>,
    /// The file that the problem has for stdin. One that lies about is left from an earlier run.
    pub input_file: Option<&'a OsStr>,
}

#[derive(Default)]
pub struct Found {
    pub tests: Vec<TestFiles>,
    /// Those that are another problem's.
    others: Vec<(PathBuf, Owner)>,
    /// Where the tests lie.
    places: Vec<String>,
    has_own_tests: bool,
}

impl Found {
    /// The tests at the place that `--tests` names.
    pub fn at(place: &Path) -> Fallible<Self> {
        let Contents { tests, strays } =
            folder::tests_in(place).map_err(Failure::cannot("read", place))?;
        warn_of_strays(&strays);
        if tests.is_empty() {
            let folder = place.display();
            return Err(Failure::Usage(format!(
                "no tests found: {folder} has no file such as 1.in, 01 or in1.txt"
            )));
        }
        Ok(Self { tests, ..Self::default() })
    }

    /// Looks in the usual folders, beside the attempt and here, and among the files beside it.
    pub fn around(seeker: &Seeker) -> Fallible<Self> {
        let (owners, places) = (Owners::around(seeker.source, seeker.problem), places_for(seeker)?);
        let owner = |file: &Path, place: &Path| owners.of(file.strip_prefix(place).unwrap_or(file));
        let owners_in = |(place, contents): &(PathBuf, Contents)| {
            Vec::from_iter(contents.tests.iter().map(|test| owner(&test.input, place)))
        };
        let all = Vec::from_iter(places.iter().flat_map(owners_in));
        // A scratch `big.py` says nothing of `big.in`, unless tests are named for their programs here.
        let is_another_s = |owner| {
            owner == Owner::OtherFolder
                || (owner == Owner::OtherSource && all.contains(&Owner::Attempt))
        };
        let has_own_tests = all.contains(&Owner::Attempt) || all.contains(&Owner::OwnFolder);
        let (mut found, mut strays) = (Self { has_own_tests, ..Self::default() }, Vec::new());
        for (place, contents) in places {
            let is_kept = |file: &PathBuf| !is_another_s(owner(file, &place));
            let (own, others): (Vec<_>, _) =
                contents.tests.into_iter().partition(|it| is_kept(&it.input));
            let is_usual = USUAL_FOLDERS.iter().any(|name| place.ends_with(name));
            let title =
                if is_usual { place.display().to_string() } else { "the attempt's folder".into() };
            found.places.extend((!own.is_empty()).then_some(title));
            found.tests.extend(own);
            found
                .others
                .extend(others.iter().map(|it| (it.input.clone(), owner(&it.input, &place))));
            strays.extend(contents.strays.into_iter().filter(is_kept));
        }
        if found.places.len() > 1 {
            found.tests.iter_mut().for_each(|test| test.name = test.input.display().to_string());
        }
        warn_of_strays(&strays);
        Ok(found)
    }

    /// Refuses to go on with no tests, or without the attempt's own where other problems have theirs.
    pub fn must_be_enough(&self, attempt: &str) -> Fallible {
        let foreign = self.others.iter().find(|(_, owner)| *owner == Owner::OtherFolder);
        Err(Failure::Usage(match foreign.and_then(|(test, _)| test.parent()) {
            Some(folder) if !self.has_own_tests => format!(
                "there are folders of tests for other problems, such as {}, and none for {attempt}: \
                 add them, or name a folder with --tests DIR",
                folder.display(),
            ),
            _ if self.tests.is_empty() => NO_TESTS.to_owned(),
            _ => return Ok(()),
        }))
    }

    /// `None` unless some were found without `--tests`.
    pub fn places(&self) -> Option<String> {
        (!self.places.is_empty()).then(|| self.places.join(" and "))
    }

    /// What the last line says of other problems' tests. A folder stands for those in it.
    pub fn left_out(&self) -> Option<String> {
        let shown = |(test, owner): &(PathBuf, Owner)| match test.parent() {
            Some(folder) if *owner == Owner::OtherFolder => folder.to_owned(),
            _ => test.clone(),
        };
        let mut names = Vec::from_iter(self.others.iter().map(shown));
        names.dedup();
        let tests = counted(self.others.len(), "test");
        (!names.is_empty())
            .then(|| format!("left out {tests} of other problems: {}", listed(&names)))
    }
}

/// Each place that may hold the tests, with what it holds.
fn places_for(seeker: &Seeker) -> Fallible<Vec<(PathBuf, Contents)>> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let (beside, mut places) = (seeker.source.and_then(Path::parent), Vec::new());
    let mut homes = Vec::from_iter(beside.into_iter().chain([Path::new("")]));
    homes.dedup_by_key(|home| real(home));
    for place in homes.iter().flat_map(|home| USUAL_FOLDERS.map(|name| home.join(name))) {
        if place.is_dir() {
            let mut contents = folder::tests_in(&place).map_err(Failure::cannot("read", &place))?;
            // Beside a problem's own folder, which is read as its samples, lie those of others.
            if seeker.samples.and_then(Path::parent).and_then(real) == real(&place) {
                contents.tests.retain(|test| test.input.parent() == Some(&place));
                contents.strays.clear();
            }
            places.push((place, contents));
        }
    }
    if let Some(beside) = beside.filter(|beside| seeker.samples.and_then(real) != real(beside)) {
        let mut contents = folder::tests_among_other_files(beside);
        contents.tests.retain(|test| test.input.file_name() != seeker.input_file);
        places.push((beside.to_owned(), contents));
    }
    Ok(places)
}

fn warn_of_strays(strays: &[PathBuf]) {
    if !strays.is_empty() {
        warn(&format!("not run, as no input or answer pairs with it: {}", listed(strays)));
    }
}

fn listed(paths: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 12;
    let more = (paths.len() > MOST_NAMED).then(|| format!("{} more", paths.len() - MOST_NAMED));
    Vec::from_iter(paths.iter().take(MOST_NAMED).map(quoted).chain(more)).join(", ")
}
