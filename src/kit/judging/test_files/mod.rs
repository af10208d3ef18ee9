//! Which of the user's tests are run. None is left out in silence.

pub mod folder;
pub mod pairing;

use crate::cli::terminal::{say, warn};
use crate::cli::{quoted, Failure, Fallible};
use crate::programs::Given;
use crate::text::counted;
use folder::{Contents, TestFiles};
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

/// The tests in the usual folders beside the attempt, or else in the current folder. If some are
/// named for the attempt, it takes only those. It says which.
pub fn usual_tests(attempt: &Given) -> Fallible<Vec<TestFiles>> {
    let source = if let Given::Source(path, _) = attempt { Some(&**path) } else { None };
    let in_place = |place: &Path| {
        let folders = USUAL_FOLDERS.iter().map(|name| place.join(name)).filter(|it| it.is_dir());
        let read = |folder: PathBuf| {
            Ok((folder::tests_in(&folder).map_err(Failure::cannot("read", &folder))?, folder))
        };
        folders.map(read).collect::<Fallible<Vec<_>>>()
    };
    let mut found = in_place(source.and_then(Path::parent).unwrap_or(Path::new("")))?;
    if found.iter().all(|(contents, _)| contents.tests.is_empty()) {
        found = in_place(Path::new(""))?;
    }
    let stem = source.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
    let all = || found.iter().flat_map(|(contents, _)| &contents.tests);
    let closest = all().map(|test| Kinship::of(test.name.as_ref(), &stem)).max();
    let (closest, count) = (closest.unwrap_or(Kinship::None), all().count());

    let (mut tests, mut places, has_several) = (Vec::new(), Vec::new(), found.len() > 1);
    for (Contents { tests: mut own, mut strays }, folder) in found {
        own.retain(|test| Kinship::of(test.name.as_ref(), &stem) == closest);
        strays.retain(|file| {
            Kinship::of(file.strip_prefix(&folder).unwrap_or(file), &stem) >= closest
        });
        warn_of_strays(&strays);
        places.extend(own.first().map(|first| match closest {
            Kinship::InItsFolder => {
                folder.join(Path::new(&first.name).iter().next().unwrap_or_default())
            }
            _ => folder,
        }));
        own.iter_mut()
            .filter(|_| has_several)
            .for_each(|test| test.name = test.input.display().to_string());
        tests.extend(own);
    }
    if tests.is_empty() {
        return Err(Failure::Usage(NO_TESTS.to_owned()));
    }
    let places =
        Vec::from_iter(places.iter().map(|place| place.display().to_string())).join(" and ");
    let named = if closest == Kinship::NamedForIt {
        format!(" that are named for {stem}")
    } else {
        String::new()
    };
    let left_out = match count - tests.len() {
        0 => String::new(),
        others => format!(", and not {}", counted(others, "other")),
    };
    say(&format!("using the tests in {places}{named}{left_out}")).map(|()| tests)
}

/// How plainly a test belongs to one attempt.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    None,
    /// As `c_1.in`, `c2.in` or `C.in` is for `c.rs`.
    NamedForIt,
    InItsFolder,
}

impl Kinship {
    fn of(test: &Path, stem: &str) -> Self {
        let (stem, lower) =
            (stem.to_lowercase(), |part: &std::ffi::OsStr| part.to_string_lossy().to_lowercase());
        let (first, name) = (test.iter().next().map(lower), test.file_name().map(lower));
        // The stem ends where the letters do, or the digits, so `c1` does not take `c10.in`.
        let ends_in_a_digit = stem.ends_with(|c: char| c.is_ascii_digit());
        let goes_on = |c: char| c.is_alphabetic() || (ends_in_a_digit && c.is_ascii_digit());
        match name.as_ref().and_then(|name| name.strip_prefix(&stem)) {
            _ if stem.is_empty() => Self::None,
            _ if first.as_ref() == Some(&stem) && first != name => Self::InItsFolder,
            Some(rest) if !rest.starts_with(goes_on) => Self::NamedForIt,
            _ => Self::None,
        }
    }
}
