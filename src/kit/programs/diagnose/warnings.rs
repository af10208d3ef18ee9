//! Picks out of a compiler's messages the warnings that point at real bugs in the user's files.

use std::path::Path;

const LONGEST: usize = 200;

/// Each is one line, with its place. `is_own` tells the user's files from a library's.
pub fn of_bugs(
    messages: &str,
    is_a_bug: impl Fn(&str) -> bool,
    is_own: impl Fn(&Path) -> bool,
) -> Vec<String> {
    let lines = Vec::from_iter(messages.lines());
    let own_place = |line: &str| {
        let (file, number) = place(line.trim_start().trim_start_matches("--> "))?;
        is_own(file.as_ref()).then(|| format!("{}:{number}", file.trim_start_matches("./")))
    };
    let mut warnings = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let Some((_, what)) = line.split_once("arning: ") else { continue };
        // Rust gives the place on the next line. For a value that a library uses, a note does.
        let notes = lines[at + 1..].iter().take_while(|line| !line.contains("arning: "));
        let has_its_place_later = line.starts_with("warning") || what.contains("uninitialized");
        let mut places = [line].into_iter().chain(notes.filter(|_| has_its_place_later));
        if let Some(place) = places.find_map(|line| own_place(line)) {
            let words = what.rsplit_once(" [-W").map_or(what, |(words, _)| words);
            let warning = format!("warning: {place}: {words:.LONGEST$}");
            warnings.extend((is_a_bug(what) && !warnings.contains(&warning)).then_some(warning));
        }
    }
    warnings
}

/// The file and the line with which a message starts.
fn place(message: &str) -> Option<(&str, &str)> {
    let is_before_a_number =
        |&(at, _): &(usize, _)| message[at + 1..].starts_with(char::is_numeric);
    let (colon, _) = message.match_indices(':').find(is_before_a_number)?;
    Some((&message[..colon], message[colon + 1..].split(':').next()?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_bug_in_the_user_s_file_is_shown() {
        let messages = "./a.cpp:3:9: warning: unused variable 'x' [-Wunused-variable]
./a.cpp:4:9: warning: suggest parentheses around '+' inside '>>' [-Wparentheses]
./a.cpp:5:9: warning: suggest parentheses around assignment used as truth value [-Wparentheses]
/usr/v.h:1:1: warning: array subscript 9 is outside [-Warray-bounds]
./a.cpp:6:1: note: while referencing 'v'
/usr/v.h:2:1: warning: 'n' is used uninitialized [-Wuninitialized]
./a.cpp:7:1: note: 'n' was declared here
warning: unreachable pattern
 --> ./a.cpp:8:2";
        assert_eq!(
            super::of_bugs(
                messages,
                |what| !what.contains("unused") && !what.contains(">>"),
                |file| file.ends_with("a.cpp")
            ),
            [
                "warning: a.cpp:5: suggest parentheses around assignment used as truth value",
                "warning: a.cpp:7: 'n' is used uninitialized",
                "warning: a.cpp:8: unreachable pattern",
            ]
        );
    }
}
