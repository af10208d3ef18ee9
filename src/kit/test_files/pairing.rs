//! Which file holds the answer to an input.
//!
//! Two paths pair if they are the same but for words that mean input in one and answer in the
//! other, in any letter case. Polygon's `01` also pairs with `01.a`, and USACO's `I.1` with `O.1`.

use crate::checkout::paths_in;
use std::collections::HashMap;
use std::ffi::OsString;
use std::iter::zip;
use std::ops::Range;
use std::path::{Path, PathBuf};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// The first that is there is used: beside an `.ans`, an `.out` is what some attempt once printed.
const ANSWER_WORDS: [&str; 12] = [
    "ans", "answer", "answers", "expected", "expect", "exp", "correct", "out", "output", "outputs",
    "a", "sol",
];
/// Each of these makes one word with a word for output after it, as in `expected_output`.
const ADJECTIVES: Range<usize> = 3..7;
/// The words from here on count only at the end of a name, as they also name problems and programs.
const FIRST_ENDING: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Input,
    /// With its place among the words for an answer.
    Answer(usize),
}

type Word = (String, Option<Meaning>);

/// The runs of letters in a name, and what lies between them. A capital may start a word.
fn words(name: &str) -> Vec<Word> {
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() == b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let words = Vec::from_iter(name.as_bytes().chunk_by(is_one_word).map(String::from_utf8_lossy));
    let meaning = |place: usize| {
        let is = |known: &&str| words[place].eq_ignore_ascii_case(known);
        let is_the_ending =
            place + 1 == words.len() && place > 0 && words[place - 1].ends_with('.');
        let known = if is_the_ending { &ANSWER_WORDS[..] } else { &ANSWER_WORDS[..FIRST_ENDING] };
        let is_usaco_s = matches!(&words[..], [_, rest] if rest.starts_with('.') && rest.len() > 1);
        if INPUT_WORDS.iter().any(is) || (is_usaco_s && is(&"i")) {
            return Some(Meaning::Input);
        }
        known.iter().position(is).or((is_usaco_s && is(&"o")).then_some(0)).map(Meaning::Answer)
    };
    joined(&Vec::from_iter(
        (0..words.len()).map(|place| (words[place].to_string(), meaning(place))),
    ))
}

/// The same words, with each of the `ADJECTIVES` joined to what it describes.
fn joined(words: &[Word]) -> Vec<Word> {
    let is_among = |(_, meaning): &Word, places: Range<usize>| matches!(meaning, Some(Meaning::Answer(place)) if places.contains(place));
    let are_one = |adjective, noun| {
        is_among(adjective, ADJECTIVES) && is_among(noun, ADJECTIVES.end..FIRST_ENDING)
    };
    let length = match words {
        [] => return Vec::new(),
        [adjective, noun, ..] if are_one(adjective, noun) => 2,
        [adjective, (gap, _), noun, ..]
            if are_one(adjective, noun) && gap != "." && gap.len() == 1 =>
        {
            3
        }
        _ => 1,
    };
    let first = (words[..length].iter().map(|(word, _)| &**word).collect(), words[0].1);
    [vec![first], joined(&words[length..])].concat()
}

/// What the last such word of a name says that it holds.
pub fn meaning_of(name: &str) -> Option<Meaning> {
    words(name).into_iter().rev().find_map(|(_, meaning)| meaning)
}

/// Whether a name says no more than that it holds an input or an answer, as `input.txt` does.
pub fn is_bare(name: &str) -> bool {
    matches!(words(name.trim_end_matches(".txt"))[..], [(_, Some(_))])
}

/// What all the names that could pair with this one have in common.
fn outline(name: &str) -> String {
    let blanked = |(word, meaning): Word| meaning.map_or(word, |_| "/".to_owned());
    String::from_iter(words(name).into_iter().map(blanked)).to_lowercase()
}

/// If `other` is `name` with some words for input turned into words for an answer: how good a match
/// it is. The lower is the better.
fn rank(name: &str, other: &str) -> Option<(usize, usize)> {
    let (mut case_changes, mut answer_word) = (0, None);
    for ((word, meaning), (other, other_meaning)) in zip(words(name), words(other)) {
        match (meaning, other_meaning) {
            (Some(Meaning::Input), Some(Meaning::Answer(place))) => answer_word = Some(place),
            _ if word.eq_ignore_ascii_case(&other) => case_changes += usize::from(word != other),
            _ => return None,
        }
    }
    Some((case_changes, answer_word?))
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + '_ {
    paths_in(folder).filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
}

/// Looks for answers, and lists each folder only once.
#[derive(Default)]
pub struct Pairing {
    /// For each folder, its names by their outline.
    listings: HashMap<PathBuf, HashMap<String, Vec<String>>>,
}

impl Pairing {
    /// The files that pair with an `input`, which need not exist. The first is its answer.
    pub fn answers_to(&mut self, input: &Path) -> Vec<PathBuf> {
        let whole = std::path::absolute(input).unwrap_or_else(|_| input.to_owned());
        let here = std::env::current_dir().ok().filter(|_| input.is_relative());
        let mut answers = self.counterparts(&whole);
        answers.insert(0, with_polygon_s_ending(&whole));
        answers.retain(|path| path.is_file() && *path != whole);
        let as_typed = |path: &PathBuf| Some(path.strip_prefix(here.as_ref()?).ok()?.to_owned());
        answers.into_iter().map(|path| as_typed(&path).unwrap_or(path)).collect()
    }

    /// The path itself, and those that it turns into. The ones in its own folder go first.
    fn counterparts(&mut self, path: &Path) -> Vec<PathBuf> {
        let Some((parent, name)) = path.parent().zip(path.file_name()) else {
            return vec![path.to_owned()];
        };
        let mut found = Vec::new();
        for folder in self.counterparts(parent) {
            let others = self.other_names(&folder, &name.to_string_lossy());
            let (own, others) = ([folder.join(name)], others.iter().map(|it| folder.join(it)));
            match path.is_dir() {
                true => found.extend(own.into_iter().chain(others)),
                false => found.extend(others.chain(own)),
            }
        }
        found
    }

    fn other_names(&mut self, folder: &Path, name: &str) -> Vec<String> {
        if !words(name).iter().any(|(_, meaning)| *meaning == Some(Meaning::Input)) {
            return Vec::new();
        }
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = HashMap::<_, Vec<_>>::new();
            for name in names_in(folder) {
                listing.entry(outline(&name)).or_default().push(name);
            }
            listing
        });
        let alike = listing.get(&outline(name)).into_iter().flatten();
        let mut ranked = Vec::from_iter(alike.filter_map(|it| Some((rank(name, it)?, it.clone()))));
        ranked.sort();
        // `A.out` belongs to `A.in` if there is one, and not to `a.in`.
        let is_taken = |other: &str| {
            let closest = listing[&outline(name)].iter().filter_map(|it| rank(it, other)).min();
            closest.is_some() && closest < rank(name, other)
        };
        ranked.into_iter().map(|(_, other)| other).filter(|other| !is_taken(other)).collect()
    }
}

fn with_polygon_s_ending(input: &Path) -> PathBuf {
    let mut path = OsString::from(input);
    path.push(".a");
    path.into()
}

/// Where the answer to an input goes if it has none yet.
pub fn usual_answer(input: &Path) -> PathBuf {
    let turned = |path: &Path| {
        let mut words = words(&path.file_name()?.to_string_lossy());
        let (word, _) = words.iter_mut().rfind(|(_, meaning)| *meaning == Some(Meaning::Input))?;
        let out = match word.chars().any(char::is_lowercase) {
            true if word.starts_with('I') => "Out",
            true => "out",
            false => "OUT",
        };
        *word = match word.len() {
            1 => out[..1].to_owned(),
            2 | 3 => out.to_owned(),
            _ => format!("{out}{}", &word[2..]),
        };
        Some(path.with_file_name(String::from_iter(words.into_iter().map(|(word, _)| word))))
    };
    let in_a_twin_folder = |name: &Path| {
        let twin = turned(input.parent()?).filter(|twin| twin.is_dir())?;
        Some(twin.join(name.file_name()?))
    };
    let beside = turned(input);
    let apart = in_a_twin_folder(beside.as_deref().unwrap_or(input));
    apart.or(beside).unwrap_or_else(|| with_polygon_s_ending(input))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_way_of_naming_has_its_answer() {
        for (input, answer) in [
            ("a.in", "a.out"),
            ("01", "01.a"),
            ("I.1", "O.1"),
            ("in1.txt", "out1.txt"),
            ("input_2.txt", "output_2.txt"),
            ("input.txt", "output.txt"),
            ("index.txt", "index.txt.a"),
            ("SUM.INP", "SUM.OUT"),
            ("log_in.in1", "log_in.out1"),
            ("myInput3", "myOutput3"),
        ] {
            assert_eq!(super::usual_answer(input.as_ref()).to_str(), Some(answer));
        }
    }
}
