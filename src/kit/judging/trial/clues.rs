//! The likely cause of a failure, where its verdict alone would mislead.

use super::verdict::Verdict;
use crate::judging::reference::NAME_THE_FILES;
use crate::process::Run;
use crate::programs::Program;
use crate::text::{find, is_blank, tail};

pub const BOTH_WAITING: &str =
    "both programs were waiting for the other; flush the output after each line";
const HIDDEN_FILES: &str = "ONLINE_JUDGE is defined here, as on the judge, so the files must be \
    opened outside any test for it, such as #ifndef ONLINE_JUDGE";
const EMPTY_FOLDER: &str =
    "each run starts in an empty folder, so any other file needs its whole path";

/// Those clues, and then what the programs said on stderr.
pub fn clues(attempt: &Program, verdict: Verdict, run: &Run) -> Vec<String> {
    let mut clues = Vec::new();
    if !verdict.is_failure() || verdict == Verdict::HelperFailed {
        return clues;
    }
    match &run.conversation {
        None => clues.extend(clue_from_files(attempt, run)),
        Some(conversation) if verdict.is_a_crash() => {
            if verdict == Verdict::TimeLimit && conversation.course.were_both_waiting {
                clues.push(BOTH_WAITING.to_owned());
            }
            clues.extend(conversation.last_words());
        }
        Some(_) => {}
    }
    [clues, tail("stderr", &run.stderr)].concat()
}

fn clue_from_files(attempt: &Program, run: &Run) -> Option<String> {
    let files = &attempt.files;
    let is_unread = run.has_read_input == Some(false);
    let is_silent = run.has_succeeded() && is_blank(&run.stdout);
    let has_missed_a_file = (is_unread && files.input.is_some())
        || (is_silent && files.output.is_some() && run.output_file.is_none());
    if has_missed_a_file && attempt.mentions("ONLINE_JUDGE") {
        Some(HIDDEN_FILES.to_owned())
    } else if let Some(name) = files.input.as_ref().filter(|_| is_unread) {
        Some(format!("it did not read {}", name.display()))
    } else if (is_unread || (is_silent && files.output.is_none())) && attempt.opens_a_file() {
        let sign = if is_silent { "it printed nothing" } else { "it did not read its input" };
        Some(format!("{sign}, and its source opens a file: {NAME_THE_FILES}"))
    } else {
        find(&run.stderr, "No such file").map(|_| EMPTY_FOLDER.to_owned())
    }
}
