//! The languages that an attempt may be in.

use std::ffi::OsString;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    C,
    Rust,
    Python,
    Java,
    Kotlin,
    Go,
}

pub struct Language {
    pub name: &'static str,
    pub family: Family,
    pub extensions: &'static [&'static str],
    /// The usual compiler, and the variable that names another.
    pub tool: (&'static str, &'static str),
    /// The variable whose words are passed on to it.
    pub flags: Option<&'static str>,
    pub options: &'static str,
    /// The option that makes the compiler tell its version.
    pub version: &'static str,
    /// The option that links statically, which makes a program start sooner.
    pub statically: &'static str,
    /// Each dialect that Codeforces offers, with its option. They are tried in turn.
    pub dialects: &'static [(&'static str, &'static str)],
    /// Whether a program sees the CR of a CRLF on the judge, which runs Windows.
    pub sees_cr: bool,
    /// The options that make a program check itself as it runs.
    pub checks: &'static str,
}

const SANITIZERS: &str = "-g -O0 -fsanitize=address,undefined,float-cast-overflow";
const PLAIN: Language = Language {
    name: "",
    family: Family::C,
    extensions: &[],
    tool: ("", ""),
    flags: None,
    options: "",
    version: "--version",
    statically: "",
    dialects: &[("", "")],
    sees_cr: true,
    checks: "",
};

pub const LANGUAGES: [Language; 7] = [
    Language {
        name: "Rust",
        family: Family::Rust,
        extensions: &["rs"],
        tool: ("rustc", "RUSTC"),
        flags: Some("RUSTFLAGS"),
        options: "-O --cfg ONLINE_JUDGE --crate-name=attempt",
        dialects: &[("edition 2021", "--edition=2021"), ("edition 2024", "--edition=2024")],
        version: "-vV",
        statically: "-Ctarget-feature=+crt-static",
        checks: "-Coverflow-checks=on -Cdebug-assertions=on -Cdebuginfo=1",
        ..PLAIN
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        tool: ("g++", "CXX"),
        flags: Some("CXXFLAGS"),
        options: "-O2 -DONLINE_JUDGE",
        dialects: &[
            ("C++20", "-std=gnu++2a"),
            ("C++17", "-std=gnu++17"),
            ("C++23", "-std=gnu++2b"),
        ],
        sees_cr: false,
        statically: "-static",
        checks: SANITIZERS,
        ..PLAIN
    },
    Language {
        name: "C",
        extensions: &["c"],
        tool: ("gcc", "CC"),
        flags: Some("CFLAGS"),
        options: "-O2 -DONLINE_JUDGE",
        // Newer compilers refuse by default what the judge's C11 only warns of.
        dialects: &[("", ""), ("C11", "-std=gnu11 -fpermissive")],
        sees_cr: false,
        statically: "-static",
        checks: SANITIZERS,
        ..PLAIN
    },
    Language {
        name: "Python",
        family: Family::Python,
        extensions: &["py"],
        tool: (if cfg!(windows) { "python" } else { "python3" }, "PYTHON"),
        sees_cr: false,
        ..PLAIN
    },
    Language {
        name: "Java",
        family: Family::Java,
        extensions: &["java"],
        tool: ("javac", "JAVAC"),
        options: "-J-XX:-UsePerfData -J-Duser.language=en",
        version: "-J-XX:-UsePerfData -version",
        ..PLAIN
    },
    Language {
        name: "Kotlin",
        family: Family::Kotlin,
        extensions: &["kt"],
        tool: (if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" }, "KOTLINC"),
        options: "-nowarn -include-runtime",
        version: "-version",
        ..PLAIN
    },
    Language {
        name: "Go",
        family: Family::Go,
        extensions: &["go"],
        tool: ("go", "GO"),
        options: "build",
        ..PLAIN
    },
];

pub const RUST: &Language = &LANGUAGES[0];
pub const JAVA: &Language = &LANGUAGES[4];

fn extension(path: &Path) -> String {
    match &*path.extension().unwrap_or_default().to_string_lossy() {
        // Only here does the case matter.
        "C" => "cpp".to_owned(),
        other => other.to_lowercase(),
    }
}

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension(path)))
    }
}

/// Whether a file is in one of our languages.
pub fn is_program(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// Whether a file's name says that somebody wrote it.
pub fn is_source(path: &Path) -> bool {
    let others = [
        "h", "hpp", "hh", "format", "cs", "js", "ts", "rb", "hs", "pas", "ml", "scala", "sh",
        "swift", "d",
    ];
    Language::of(path).is_some() || others.contains(&&*extension(path))
}

/// The command that `variable` holds, or else the usual one.
pub fn tool((usual, variable): (&str, &str)) -> Vec<OsString> {
    // A path may have spaces in it.
    if let Some(path) = std::env::var_os(variable).filter(|whole| Path::new(whole).is_file()) {
        return vec![path];
    }
    match variable_words(variable) {
        words if words.is_empty() => vec![usual.into()],
        words => words,
    }
}

pub fn variable_words(variable: &str) -> Vec<OsString> {
    words(&std::env::var_os(variable).unwrap_or_default().to_string_lossy())
}

/// Splits at white space outside quotes. Nothing is expanded: no shell sees it.
pub fn words(text: &str) -> Vec<OsString> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    for c in text.chars().chain([' ']) {
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (None, _) if c.is_whitespace() => words.push(std::mem::take(&mut word)),
            _ => word.push(c),
        }
    }
    words.into_iter().chain([word]).filter(|word| !word.is_empty()).map(OsString::from).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_keep_words_whole_and_nothing_is_expanded() {
        assert_eq!(
            super::words(" ccache  g++ -I'my dir' \"$HOME;x\""),
            ["ccache", "g++", "-Imy dir", "$HOME;x"]
        );
    }
}
