//! A compiler or an interpreter, as the user's variables choose it.

use std::ffi::OsString;
use std::path::Path;

pub type Words = Vec<OsString>;

pub struct Tool {
    pub usual: &'static str,
    /// The variable that names another, and the one whose words are passed on to it.
    pub variable: &'static str,
    pub flags: Option<&'static str>,
    /// The options that make it tell its version. Without them, its file's stamp stands for that.
    pub version: Option<&'static str>,
    /// Whether a word of the user's brings in files that the tool does not list, and so the cache cannot know.
    pub hides_files: fn(&str) -> bool,
}

impl Tool {
    pub const fn named(usual: &'static str, variable: &'static str) -> Self {
        Self { usual, variable, flags: None, version: Some("--version"), hides_files: |_| false }
    }

    pub fn command(&self) -> Words {
        let chosen = std::env::var_os(self.variable).unwrap_or_default();
        match words(&chosen.to_string_lossy()) {
            // A path may have spaces in it.
            _ if Path::new(&chosen).is_file() => vec![chosen],
            words if words.is_empty() => vec![self.usual.into()],
            words => words,
        }
    }

    pub fn user_s_flags(&self) -> Words {
        words(&self.flags.and_then(std::env::var_os).unwrap_or_default().to_string_lossy())
    }

    /// Whether the user has given this very option, with or without a value.
    pub fn is_given(&self, option: &str) -> bool {
        let is_it = |word: &OsString| word.to_string_lossy().split('=').next() == Some(option);
        self.user_s_words().iter().any(is_it)
    }

    /// The command with `ours` before any option of the user's, as the last of two rivals wins.
    pub fn with(&self, ours: &str) -> Words {
        let mut command = self.command();
        // A wrapper may come first, as in `ccache g++`, and a word after an option may be its value.
        let is_a_program =
            |pair: &[OsString]| pair.iter().all(|word| !word.to_string_lossy().starts_with('-'));
        let start = command.windows(2).rposition(is_a_program).map_or(1, |place| place + 2);
        command.splice(start..start, words(ours));
        command
    }

    pub fn lists_all_that_it_reads(&self) -> bool {
        let hides_files = |word: &str| word.starts_with('@') || (self.hides_files)(word);
        !self.user_s_words().iter().any(|word| hides_files(&word.to_string_lossy()))
    }

    /// The command and the flags.
    pub fn user_s_words(&self) -> Words {
        [self.command(), self.user_s_flags()].concat()
    }
}

/// Splits at white space outside quotes. Nothing is expanded: no shell sees it.
pub fn words(text: &str) -> Words {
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
