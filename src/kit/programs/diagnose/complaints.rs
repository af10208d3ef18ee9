//! Finds the complaints in what a program that was built with checks has printed.

use std::fmt;
use std::path::Path;

const LONGEST: usize = 200;

/// Tells what is wrong, if a report starts at the first of these lines.
pub type Reader = fn(&[&str]) -> Option<String>;

#[derive(Clone)]
pub struct Complaint {
    /// `FILE:LINE`
    pub place: String,
    pub what: String,
}

impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.what)
    }
}

/// Each complaint that can be traced to the user's file at `path`.
pub fn all(stderr: &str, path: &Path, complaint: Reader) -> Vec<Complaint> {
    let lines: Vec<_> = stderr.lines().collect();
    let mut starts =
        Vec::from_iter((0..lines.len()).filter_map(|at| Some((at, complaint(&lines[at..])?))));
    // A library aborts after its report, and it is the report of the abort that names the callers.
    starts.dedup_by(|(_, what), (before, _)| {
        what == "ABRT" && !lines[*before].contains(": runtime error: ")
    });
    let ends = starts.iter().skip(1).map(|&(at, _)| at).chain([lines.len()]);
    starts
        .iter()
        .zip(ends)
        .filter_map(|((start, what), end)| located(&lines[*start..end], what, path))
        .collect()
}

/// Finds the innermost line of the user's in the `lines` of one report.
fn located(lines: &[&str], what: &str, path: &Path) -> Option<Complaint> {
    let name = format!("{}:", path.file_name()?.to_string_lossy());
    let in_main_file = lines.iter().find_map(|line| {
        let (before, after) = line.rsplit_once(&name)?;
        let number = after.split(|c: char| !c.is_ascii_digit()).next()?;
        let is_whole_name = before.is_empty() || before.ends_with(['/', '\\', ' ']);
        (is_whole_name && !number.is_empty()).then(|| format!("{}:{number}", path.display()))
    });
    // A panic in one of the attempt's other files names that file, and no callers.
    let in_other_file = || {
        let (_, place) = lines[0].split_once("panicked at ./")?;
        let (file_and_line, _column) = place.trim_end_matches(':').rsplit_once(':')?;
        Some(file_and_line.to_owned())
    };
    let what: String = what.chars().filter(|c| !c.is_control()).take(LONGEST).collect();
    Some(Complaint {
        place: in_other_file().filter(|place| !place.contains(&name)).or(in_main_file)?,
        what,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_kind_of_report_gives_the_user_s_line() {
        for (stderr, complaint) in [
            ("debug\n./a.cpp:4:9: runtime error: signed integer overflow: 2 * 3\n", Some("a.cpp:4: signed integer overflow: 2 * 3")),
            ("==1==ERROR: AddressSanitizer: heap-buffer-overflow on address\n #0 f /x/data.cpp:1\n #1 main /x/a.cpp:7\n", Some("a.cpp:7: heap buffer overflow")),
            ("Error: attempt to \nsubscript.\n\nObjects involved:\nERROR: AddressSanitizer: ABRT on\n #5 in main a.cpp:3\n", Some("a.cpp:3: attempt to subscript.")),
            ("thread 'main' panicked at ./b/c.rs:2:5:\nattempt to add\n", Some("b/c.rs:2: attempt to add")),
            ("/usr/stl_vector.h:1123: T& std::vector<T>::operator[](size_type) [with T = int]: Assertion '__n < this->size()' failed.\nERROR: AddressSanitizer: ABRT on\n #5 in main a.cpp:3\n", Some("a.cpp:3: assertion '__n < this->size()' failed in operator[]")),
            ("terminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at\nERROR: AddressSanitizer: ABRT on\n #5 in main a.cpp:4\n", Some("a.cpp:4: uncaught 'std::out_of_range': map::at")),
            ("Error: my own words about a.cpp:1\n", None),
        ] {
            let file = if stderr.contains("panicked") { "a.rs" } else { "a.cpp" };
            let reader = crate::programs::Language::of(file.as_ref()).unwrap().signs.complaint.unwrap();
            assert_eq!(super::all(stderr, file.as_ref(), reader).first().map(ToString::to_string).as_deref(), complaint);
        }
    }
}
