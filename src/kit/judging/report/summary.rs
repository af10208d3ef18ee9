//! What a ledger comes to: the lines of a report, and the exit code.

use crate::cli::terminal::coloured;
use crate::cli::{Failure, Fallible};
use crate::format::Bulk;
use crate::judging::examine::ledger::{Answers, Inputs, Ledger, Tally};
use crate::judging::examine::outcome::{Entry, Outcome};
use crate::judging::trial::case::{Case, Doubt};
use crate::judging::trial::clues::NAME_THE_FILES;
use crate::judging::trial::precedence::UNJUDGED_FILE;
use crate::judging::trial::verdict::Verdict;
use crate::text::counted;

const EMPTY_ANSWERS: &str = "every answer of the reference was empty, so nothing was checked; \
    a program that opens its own files, as with freopen, needs --input-file and --output-file";

const UNREAD_INPUT: &str = "neither the attempt nor the reference read its input, and every \
    answer was the same, so nothing was checked";

pub enum Conclusion<'a> {
    Passed,
    Failed,
    HelperFailed(&'a Entry),
    ReferenceAtFault(&'a Entry),
    NothingChecked(String),
}

impl Ledger {
    pub fn concluded(&self) -> Conclusion<'_> {
        let is_a_hunt = matches!(self.inputs, Inputs::Format | Inputs::Generator);
        let at_fault = self.example(Outcome::HelperFailed);
        let has_own_answers = self.inputs == Inputs::Files && self.passed() > 0;
        let has_unproved_failures =
            self.count(Outcome::Failed) + self.count(Outcome::FailedOnce) > 0;
        // A hunt goes on after a large failure, and that stands whatever the checker does later.
        if let Some(entry) = at_fault.filter(|_| !is_a_hunt || self.wrong().is_none()) {
            Conclusion::HelperFailed(entry)
        } else if self.wrong().is_some() || self.slow().is_some() {
            Conclusion::Failed
        } else if let Some(entry) = self.example(Outcome::Doubtful(Doubt::Reference)) {
            Conclusion::ReferenceAtFault(entry)
        } else if self.are_all_answers_empty() && (self.printed == 0 || has_unproved_failures) {
            Conclusion::NothingChecked(EMPTY_ANSWERS.to_owned())
        } else if let Some(why) = self.uselessness().filter(|_| !has_own_answers) {
            Conclusion::NothingChecked(why)
        } else if self.are_all_answers_alike() && self.is_input_read() == Some(false) {
            Conclusion::NothingChecked(format!("{UNREAD_INPUT}; {NAME_THE_FILES}"))
        } else if self.unusable() > 0 {
            Conclusion::Failed
        } else if self.tried() == 0 && is_a_hunt {
            Conclusion::NothingChecked("no input could be tried".to_owned())
        } else if self.tried() == 0 {
            let why = "no tests found: there are no samples, or the rules leave none";
            Conclusion::NothingChecked(why.to_owned())
        } else {
            Conclusion::Passed
        }
    }

    /// How the command ends.
    pub fn conclusion(&self) -> Fallible {
        Err(Failure::Usage(match self.concluded() {
            Conclusion::Passed => return Ok(()),
            Conclusion::Failed => return Err(Failure::Found),
            Conclusion::HelperFailed(Entry { case, trial, .. }) => {
                format!("on {}, {}", case.origin, trial.details().join("\n      "))
            }
            Conclusion::ReferenceAtFault(Entry { case, trial, .. }) => format!(
                "on {}, the reference differs from the attempt, and has a fault of its own: {}",
                case.origin,
                String::from_iter(trial.fault_of_the_reference.as_ref().map(ToString::to_string))
            ),
            Conclusion::NothingChecked(why) => why,
        }))
    }

    /// Whether either program has read its input. `None` if that is not known.
    fn is_input_read(&self) -> Option<bool> {
        match [self.has_attempt_read, self.has_reference_read] {
            [Some(false), Some(false)] => Some(false),
            both => both.contains(&Some(true)).then_some(true),
        }
    }

    fn are_all_answers_alike(&self) -> bool {
        self.answers.count > 1 && !self.answers.have_varied
    }

    /// A generated input that the reference refuses is no test. A file is one all the same.
    fn unusable(&self) -> usize {
        let refused = self.count(Outcome::Refused) + self.count(Outcome::Excused);
        self.count(Outcome::Unusable) + if self.inputs == Inputs::Files { refused } else { 0 }
    }

    /// Why answers may have gone unchecked.
    fn lack(&self) -> &'static str {
        let example = self.example(Outcome::Unchecked);
        match example.is_some_and(|entry| entry.trial.answer.known().is_some()) {
            true => UNJUDGED_FILE,
            false if !self.has_answers => "there is no --reference",
            false if self.reach.has_a_wall() => "the reference is too slow at that size",
            false => "the reference gives no answer at that size",
        }
    }

    /// Why the reference has been of no use, if it was needed and has answered nothing.
    fn uselessness(&self) -> Option<String> {
        (self.has_a_reference && self.answers.count == 0).then_some(())?;
        let refusal =
            self.answers.first_refusal.as_ref().map(|why| format!("the first with {why}"));
        let unanswered =
            self.example(Outcome::Unchecked).filter(|it| it.trial.answer.known().is_none());
        let Some(smallest) = unanswered else {
            return Some(format!("the reference refused every input, {}", refusal?));
        };
        let others = refusal.map(|first| format!(", and refused the others, {first}"));
        Some(format!(
            "the reference gave no answer, so nothing was checked against it: it could not follow \
             even to {}{}",
            self.legend.told(&smallest.case.bulk),
            others.unwrap_or_default(),
        ))
    }

    /// What was seen that is neither a pass nor a proved failure.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.refusals().filter(|_| self.inputs != Inputs::Files));
        let timeouts = self.count_where(|outcome| matches!(outcome, Outcome::SlowOnce(_)));
        if timeouts > 0 {
            remarks.push(format!(
                "{} did not repeat: the attempt may hang at times, or the machine was busy",
                counted(timeouts, "timeout")
            ));
        }
        if self.are_all_answers_alike() && self.has_a_reference && self.is_input_read().is_none() {
            remarks.push(format!("every answer of the reference was the same; {NAME_THE_FILES}"));
        }
        remarks.extend(self.checker_said.values().map(|(line, count)| {
            let outputs = counted(*count, "output");
            format!("{line} (it said so of {outputs}, and accepted by exiting with 0)")
        }));
        remarks.extend(self.tallies.values().filter_map(unproved));
        remarks
    }

    fn refusals(&self) -> Option<String> {
        let Answers { count, refused, first_refusal, .. } = &self.answers;
        let why = first_refusal.as_ref()?;
        let excused = match self.count(Outcome::Excused) {
            0 => String::new(),
            excused => {
                format!("; the attempt failed on {excused} of those refused, which accuses nobody")
            }
        };
        Some(format!(
            "the reference refused {}, and answered {count}{excused}; \
             it refused the first with {why}",
            counted(*refused, "input"),
        ))
    }

    pub fn unfinished(&self) -> Option<String> {
        let inputs = counted(Some(self.unfinished_checks).filter(|&count| count > 0)?, "input");
        Some(format!("the build with checks did not finish on {inputs}, so an overflow there may have gone unseen"))
    }

    /// The failures that accuse nobody, but are worth a look.
    pub fn suspects(&self) -> impl Iterator<Item = &Entry> {
        let tallies = self.tallies.values().filter(|tally| unproved(tally).is_some());
        tallies.map(|tally| &tally.example)
    }

    /// The last line of `judge`: what was established, and what was not.
    pub fn last_line(&self) -> String {
        let failures = [Outcome::Failed, Outcome::FailedOnce, Outcome::TooSlow];
        let failed = self.count_where(|outcome| failures.contains(&outcome)) + self.unusable();
        let (passed, unchecked, lack) = (self.passed(), self.unchecked(), self.lack());
        let mut parts = Vec::new();
        if passed > 0 || unchecked == 0 {
            parts.push(format!("passed {passed} of {}", counted(passed + failed, "test")));
            parts.extend((unchecked > 0).then(|| {
                format!(
                    "the answers to {unchecked} more went unchecked, as {lack}{}",
                    self.how_far()
                )
            }));
        } else {
            let tests = counted(unchecked + failed, "test");
            let caveat = format!("but their answers went unchecked, as {lack}");
            parts.push(format!("{unchecked} of {tests} kept to the limits, {caveat}"));
        }
        let unproved =
            self.count_where(|outcome| matches!(outcome, Outcome::Unproven | Outcome::Doubtful(_)));
        parts.extend(
            (unproved > 0).then(|| format!("{} proved nothing", counted(unproved, "failure"))),
        );
        if self.refused_shapes > 0 {
            let none_large =
                if self.large_shapes_run == 0 { "no large input was run, as " } else { "" };
            parts.push(format!(
                "{none_large}the reference refused {}",
                counted(self.refused_shapes, "shape")
            ));
        }
        let warnings = self.warnings.len();
        parts.extend(
            (warnings > 0).then(|| format!("the checks gave {}", counted(warnings, "warning"))),
        );
        parts.join("; ")
    }

    /// What `stress` says when its search ends.
    pub fn hunt_report(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(Entry { case: Case { origin, input, .. }, trial, .. }) = self.slow() {
            let (code, size) = (coloured("TLE", false), counted(input.len(), "byte"));
            let time = trial.details().first().map_or("", String::as_str);
            lines.push(format!("{code} too slow at this size: {size}, from {origin}, took {time}"));
        }
        if let Some(Entry { case: Case { origin, input, .. }, outcome, trial, .. }) = self.finding()
        {
            let code = coloured(trial.verdict().map_or("", Verdict::code), false);
            let (inputs, size) = (counted(self.tried(), "input"), counted(input.len(), "byte"));
            let once = if *outcome == Outcome::FailedOnce {
                "; it did not repeat, so it is not shrunk"
            } else {
                ""
            };
            lines.push(format!("{code} after {inputs}, on {size} from {origin}{once}"));
            // The hunt went on after it, among the inputs that the reference can answer.
            lines.extend(self.passes().filter(|_| self.is_finding_unanswered()));
        } else if matches!(self.conclusion(), Err(Failure::Usage(_))) {
            return lines;
        } else {
            lines.extend(self.coverage());
        }
        [lines, self.remarks()].concat()
    }

    fn passes(&self) -> Option<String> {
        let is_clean = self.finding().or(self.slow()).or(self.suspects().next()).is_none();
        let is_a_wrong_answer = |entry: &Entry| entry.trial.verdict() == Some(Verdict::WrongAnswer);
        let inputs = counted(Some(self.passed()).filter(|&count| count > 0)?, "input");
        let news = match self.suspects().any(is_a_wrong_answer) {
            true => {
                format!("{} was seen but not proved, and {inputs} passed", coloured("a WA", false))
            }
            false => format!("{} in {inputs}", coloured("no wrong answer", is_clean)),
        };
        Some(news + &self.how_far())
    }

    fn how_far(&self) -> String {
        let has_checked = self.checked != Bulk::default();
        String::from_iter(
            has_checked.then(|| format!("; checked up to {}", self.legend.told(&self.checked))),
        )
    }

    /// How much a hunt has checked.
    fn coverage(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.passes());
        if self.unchecked() > 0 {
            let (inputs, lack) = (counted(self.unchecked(), "input"), self.lack());
            lines.push(format!(
                "{inputs} ran within the limits, but the answers went unchecked, as {lack}"
            ));
        }
        lines.extend(self.unfinished());
        let aims_at_the_limits = self.inputs == Inputs::Format && self.slow().is_none();
        lines.extend(self.extent.shortfall().filter(|_| aims_at_the_limits));
        if self.is_exhausted {
            lines.push("stopped early, as the format gives no new inputs".to_owned());
        }
        lines.extend(self.shortage());
        lines
    }
}

/// What to say of failures that prove nothing, if these are such.
fn unproved(Tally { count, example, .. }: &Tally) -> Option<String> {
    let why = match example.outcome {
        Outcome::Unproven => {
            "may be unfair: the reference refuses some inputs, and was too slow to accept this one"
        }
        Outcome::Doubtful(Doubt::Warm) => {
            "did not repeat: it was seen only in a warm runner, so later runs were fresh"
        }
        Outcome::Doubtful(Doubt::Helper) => {
            "did not repeat: the reference or the checker said something else the second time"
        }
        Outcome::Doubtful(Doubt::Reference) => {
            "proves nothing: the reference has a fault of its own there"
        }
        _ => return None,
    };
    let code = example.trial.verdict().map_or("", Verdict::code);
    let more = if *count > 1 { format!(" ({count} inputs in all)") } else { String::new() };
    let size = counted(example.case.input.len(), "byte");
    Some(format!("warning: the {code} on {size} from {} {why}{more}", example.case.origin))
}
