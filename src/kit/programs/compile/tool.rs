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
}

/// Some options of ours, and how those of the user's start that take their place. A word that
/// differs from ours only after an `=` always does.
pub type Preset = (&'static str, &'static str);

impl Tool {
    pub const fn named(usual: &'static str, variable: &'static str) -> Self {
        Self { usual, variable, flags: None, version: Some("--version") }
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

    /// Whether a word of the user's has one of these `starts`, which spaces divide.
    pub fn is_given(&self, starts: &str) -> bool {
        let own = self.user_s_words();
        let is_given = |start| own.iter().any(|word| word.to_string_lossy().starts_with(start));
        starts.split_whitespace().any(is_given)
    }

    /// Those of our `presets` that the user has not overruled.
    pub fn options(&self, presets: &[Preset]) -> Words {
        let stands = |(ours, rivals): &&Preset| {
            let name = ours.find('=').map_or("", |sign| &ours[..=sign]);
            !self.is_given(name) && !self.is_given(rivals)
        };
        presets.iter().filter(stands).flat_map(|(ours, _)| words(ours)).collect()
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
