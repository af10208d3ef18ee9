//! What a run comes to, and its exit code.

use crate::cli::{Failure, Fallible};
use crate::judging::outcome::{Doubt, Outcome, TestResult};
use crate::judging::reference::{ILLEGAL_INPUT, NAME_THE_FILES};
use crate::judging::statistics::{Inputs, Statistics};
use crate::judging::trial::case::Case;
use crate::judging::trial::verdict::Verdict;

const OWN_FILES: &str =
    "a program that opens its own files, as with freopen, needs --input-file and --output-file";

/// In their order of precedence.
#[derive(Clone, Copy)]
pub enum Conclusion<'a> {
    Failed,
    /// The checker or the interactor is at fault.
    HelperFailed(&'a TestResult),
    /// The attempt has failed here, and that may be the reference's doing or the input's.
    InDoubt(&'a TestResult),
    EmptyAnswers,
    /// The reference has answered nothing. On this input it failed, with these words.
    ReferenceBroken(&'a Case, &'a str),
    /// There is something to check outputs with, and it has vouched for none, such as this one.
    NothingChecked(&'a TestResult),
    UnreadInput,
    NoVerdict,
    Passed,
}

impl<'a> Conclusion<'a> {
    pub fn of(statistics: &'a Statistics) -> Self {
        let Statistics { answers, outputs, .. } = statistics;
        let (scope, has_passes) = (statistics.scope(), statistics.passed() > 0);
        let are_the_user_s = scope.inputs == Inputs::Files;
        let is_reference_useless =
            scope.has_a_reference && answers.count == 0 && !(are_the_user_s && has_passes);
        let rejection = answers.failures.example.as_ref().or(answers.illegal.example.as_ref());
        let is_unvouched = is_reference_useless || (scope.has_answers && !has_passes);
        let unchecked =
            statistics.examples().find(|it| it.trial.verdict() == Some(Verdict::Unchecked));
        // A few tests may well have empty answers, and every input of a problem does not.
        let is_silence_odd = !are_the_user_s || answers.has_read == Some(false);
        let is_unread = [outputs.has_read, answers.has_read] == [Some(false); 2];

        if statistics.count_where(|it| it.is_a_failure() || it == Outcome::Unusable) > 0 {
            Self::Failed
        } else if let Some(result) = statistics.example(Outcome::HelperFailed) {
            Self::HelperFailed(result)
        } else if let Some(result) = statistics.doubt() {
            Self::InDoubt(result)
        } else if answers.are_all_blank() && outputs.printed == 0 && is_silence_odd {
            Self::EmptyAnswers
        } else if let Some((case, last_words)) = rejection.filter(|_| is_reference_useless) {
            Self::ReferenceBroken(case, last_words)
        } else if let Some(result) = unchecked.filter(|_| is_unvouched) {
            Self::NothingChecked(result)
        } else if answers.count > 1 && !answers.have_varied && is_unread {
            Self::UnreadInput
        } else if !has_passes && statistics.unchecked() == 0 {
            Self::NoVerdict
        } else {
            Self::Passed
        }
    }

    /// How the command ends.
    pub fn ending(self, statistics: &Statistics) -> Fallible {
        Err(Failure::Usage(match self {
            Self::Passed => return Ok(()),
            Self::Failed => return Err(Failure::Found),
            Self::HelperFailed(result) | Self::InDoubt(result) => trouble_with(result, statistics),
            Self::EmptyAnswers => format!(
                "every answer of the reference was empty, so nothing was checked; {OWN_FILES}"
            ),
            Self::ReferenceBroken(case, last_words) => {
                let fault = match statistics.answers.failures.count {
                    0 => "answered nothing, and called inputs illegal",
                    _ => "gave no answer",
                };
                format!("the reference {fault}; on {} it ended with {last_words}", case.origin)
            }
            Self::NothingChecked(TestResult { case, .. }) if statistics.scope().has_a_reference => {
                format!(
                    "the reference gave no answer, so nothing was checked against it: it could not \
                     follow even to {}",
                    statistics.dimensions().told(&case.size)
                )
            }
            Self::NothingChecked(TestResult { trial, .. }) => {
                let cause = "nothing was checked, as the answer was missing: the checker or the \
                             interactor needs one, from the test or from a --reference";
                [&[cause.to_owned()], trial.details()].concat().join("\n      ")
            }
            Self::UnreadInput => format!(
                "neither the attempt nor the reference read its input, and every answer was the \
                 same, so nothing was checked; {NAME_THE_FILES}"
            ),
            Self::NoVerdict if statistics.examples().count() == 0 && !statistics.is_a_hunt() => {
                "no tests found: there are no samples, or the rules leave none".to_owned()
            }
            Self::NoVerdict => "no input got a verdict, so nothing was checked".to_owned(),
        }))
    }
}

/// Why a failure proves nothing, and what to do about that.
pub fn trouble_with(result: &TestResult, statistics: &Statistics) -> String {
    let TestResult { case, outcome, trial } = result;
    let trouble = match (outcome, trial.reference_s_checks.complaints.first()) {
        (_, Some(fault)) => {
            format!("the reference differs from the attempt, and has a fault of its own: {fault}")
        }
        (Outcome::Doubtful(Doubt::BothFailed), _) => format!(
            "the run fails, and so does the reference. If that input is illegal, have the reference \
             fail with the words \"{ILLEGAL_INPUT}\" on stderr, as in `assert x in a, \
             \"{ILLEGAL_INPUT}\"`, or add a --rule. If it is legal, the attempt has a bug"
        ),
        (Outcome::Doubtful(Doubt::EmptyAnswer), _) if statistics.answers.are_all_blank() => {
            format!("the attempt printed something, and the reference never has; {OWN_FILES}")
        }
        (Outcome::Doubtful(Doubt::EmptyAnswer), _) => "the attempt printed something, and the \
            reference did not. If the right answer is empty, the attempt is wrong. If the reference \
            gives up on such an input, take that guard out, as its reach is found for you"
            .to_owned(),
        (Outcome::Doubtful(Doubt::Wavering), _) => "a failure did not repeat: the reference or the \
            checker said something else the second time; if several answers are right, give a --checker"
            .to_owned(),
        (Outcome::FailedOnlyWarm, _) => {
            "a failure did not repeat: it was seen only in a warm runner, so later runs were fresh"
                .to_owned()
        }
        _ => trial.details().join("\n      "),
    };
    format!("on {}, {trouble}", case.origin)
}
