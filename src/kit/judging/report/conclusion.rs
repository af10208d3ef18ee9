//! What a run comes to, and its exit code.

use crate::cli::{Failure, Fallible};
use crate::judging::examine::case::{Case, Doubt};
use crate::judging::examine::ledger::{Inputs, Ledger};
use crate::judging::examine::outcome::{Entry, Outcome};
use crate::judging::trial::clues::NAME_THE_FILES;

/// In their order of precedence.
#[derive(Clone, Copy)]
pub enum Conclusion<'a> {
    /// The checker or the interactor is at fault.
    HelperFailed(&'a Entry),
    Failed,
    /// The attempt has failed here, and that may be the reference's doing or the input's.
    InDoubt(&'a Entry),
    /// The reference has answered nothing. On this input it refused or crashed, with these words.
    ReferenceBroken(&'a Case, &'a str),
    ReferenceTooSlow(&'a Case),
    EmptyAnswers,
    UnreadInput,
    NoVerdict,
    Passed,
}

impl<'a> Conclusion<'a> {
    pub fn of(ledger: &'a Ledger) -> Self {
        const DOUBTS: [Outcome; 3] = [
            Outcome::Doubtful(Doubt::Reference),
            Outcome::Doubtful(Doubt::Helper),
            Outcome::BothCrashed,
        ];
        let answers = &ledger.answers;
        // A hunt goes on after a large failure, and that stands whatever the checker does later.
        let at_fault = ledger
            .example(Outcome::HelperFailed)
            .filter(|_| !ledger.is_a_hunt() || ledger.wrong().is_none());
        let has_own_answers = ledger.inputs == Inputs::Files && ledger.passed() > 0;
        let is_reference_useless = ledger.has_a_reference && answers.count == 0 && !has_own_answers;
        let mishap = answers.crashes.example.as_ref().or(answers.refusals.example.as_ref());
        let unanswered =
            ledger.example(Outcome::Unchecked).filter(|it| it.trial.answer().known().is_none());
        let has_unproved_failures =
            ledger.count(Outcome::Failed) + ledger.count(Outcome::FailedOnce) > 0;
        let is_unread = [ledger.has_attempt_read, ledger.has_reference_read] == [Some(false); 2];

        if let Some(entry) = at_fault {
            Self::HelperFailed(entry)
        } else if ledger.wrong().is_some() || ledger.slow().is_some() {
            Self::Failed
        } else if let Some(entry) = DOUBTS.into_iter().find_map(|doubt| ledger.example(doubt)) {
            Self::InDoubt(entry)
        } else if ledger.are_all_answers_empty() && (ledger.printed == 0 || has_unproved_failures) {
            Self::EmptyAnswers
        } else if let Some((case, last_words)) = mishap.filter(|_| is_reference_useless) {
            Self::ReferenceBroken(case, last_words)
        } else if let Some(entry) = unanswered.filter(|_| is_reference_useless) {
            Self::ReferenceTooSlow(&entry.case)
        } else if answers.count > 1 && !answers.have_varied && is_unread {
            Self::UnreadInput
        } else if unusable(ledger) > 0 {
            Self::Failed
        } else if ledger.passed() + ledger.unchecked() == 0 {
            Self::NoVerdict
        } else {
            Self::Passed
        }
    }

    /// How the command ends.
    pub fn ending(self, ledger: &Ledger) -> Fallible {
        Err(Failure::Usage(match self {
            Self::Passed => return Ok(()),
            Self::Failed => return Err(Failure::Found),
            Self::HelperFailed(Entry { case, trial, .. }) => {
                format!("on {}, {}", case.origin, trial.details().join("\n      "))
            }
            Self::InDoubt(entry) => format!("on {}, {}", entry.case.origin, doubt_about(entry)),
            Self::ReferenceBroken(case, last_words) => {
                let fault = match ledger.answers.crashes.count {
                    0 if ledger.unchecked() == 0 => "refused every input",
                    _ => "gave no answer",
                };
                format!("the reference {fault}; on {} it ended with {last_words}", case.origin)
            }
            Self::ReferenceTooSlow(case) => format!(
                "the reference gave no answer, so nothing was checked against it: it could not \
                 follow even to {}",
                ledger.legend.told(&case.bulk)
            ),
            Self::EmptyAnswers => "every answer of the reference was empty, so nothing was checked; a \
                 program that opens its own files, as with freopen, needs --input-file and --output-file"
                .to_owned(),
            Self::UnreadInput => format!(
                "neither the attempt nor the reference read its input, and every answer was the \
                 same, so nothing was checked; {NAME_THE_FILES}"
            ),
            Self::NoVerdict if ledger.tallies.is_empty() && !ledger.is_a_hunt() => {
                "no tests found: there are no samples, or the rules leave none".to_owned()
            }
            Self::NoVerdict => "no input got a verdict, so nothing was checked".to_owned(),
        }))
    }
}

/// A generated input that the reference refuses is no test. A file is one all the same.
pub fn unusable(ledger: &Ledger) -> usize {
    let refused = ledger.count(Outcome::Refused) + ledger.count(Outcome::Excused);
    ledger.count(Outcome::Unusable) + if ledger.inputs == Inputs::Files { refused } else { 0 }
}

/// Why a failure proves nothing.
pub fn doubt_about(Entry { outcome, trial, .. }: &Entry) -> String {
    match (outcome, trial.reference_s_checks.complaints.first()) {
        (_, Some(fault)) => {
            format!("the reference differs from the attempt, and has a fault of its own: {fault}")
        }
        (Outcome::BothCrashed, _) => "the attempt and the reference both crash; if that input is \
            illegal, rule it out with an assert in the reference or with a --rule"
            .to_owned(),
        (Outcome::Doubtful(Doubt::Warm), _) => {
            "a failure did not repeat: it was seen only in a warm runner, so later runs were fresh"
                .to_owned()
        }
        _ => "a failure did not repeat: the reference or the checker said something else the \
            second time; if several answers are right, give a --checker"
            .to_owned(),
    }
}
