//! Runs the attempt, and gives it its verdict by one order of precedence.

use super::answer::Answer;
use super::interactor::Brief;
use super::judge::Judge;
use super::verdict::{Judgement, Verdict};
use crate::cli::Fallible;
use crate::judging::compare::Difference;
use crate::process::{Run, MOST_OUTPUT};
use crate::programs::{Bench, Start};
use std::time::Duration;

pub const UNJUDGED_FILE: &str =
    "the interactor's file differs from the answer, and only a --checker can judge that";

impl Judge {
    pub fn judgement(
        &self,
        bench: &mut Bench,
        start: Start,
        brief: Brief,
        answer: &Answer,
    ) -> Fallible<Judgement> {
        if let Some(excess) = self.excess_of_static_data() {
            return Ok(Judgement::new(Verdict::MemoryLimit, vec![excess]));
        }
        let run = self.run(&self.attempt, bench, start, Duration::MAX, brief)?;
        let mut judgement = self.verdict(bench, start, brief.input, &run, answer)?;
        // A program whose thread has died still exits with 0, and a judge looks only at its output.
        if matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::Unchecked)
            && run.has_lost_a_thread()
            && !has_been_left(&run)
        {
            judgement = self.crash(&run);
        }
        judgement.details.extend(self.clues(judgement.verdict, &run));
        Ok(Judgement { run: Some(run), ..judgement })
    }

    /// The order of precedence: a limit, an interactor that ended first, a crash, an interactor
    /// that ended last, a missing file, and then the output.
    fn verdict(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        run: &Run,
        answer: &Answer,
    ) -> Fallible<Judgement> {
        let unchecked = || Judgement::new(Verdict::Unchecked, Vec::new());
        let is_answered = matches!(answer, Answer::Known(_) | Answer::Missing);
        // An interactor may need the answer that a slow reference has not given.
        let objection = run.conversation.as_ref().and_then(|conversation| conversation.objection());
        let objection =
            objection.map(|objection| if is_answered { objection } else { unchecked() });
        let missing_file = self.output_name().filter(|_| run.output_file.is_none());
        let missing_file = missing_file.map(|name| format!("it wrote no file {}", name.display()));
        Ok(match (self.broken_limit(run), objection) {
            (Some(failure), _) => failure,
            (None, Some(objection)) if has_been_left(run) || run.usage.status.success() => {
                objection
            }
            _ if !run.usage.status.success() => self.crash(run),
            _ if missing_file.is_some() => {
                Judgement::new(Verdict::WrongAnswer, Vec::from_iter(missing_file))
            }
            _ if !is_answered => unchecked(),
            _ if self.interactor.is_some() && self.checker.is_none() => {
                self.by_the_interactor_alone(&run.stdout, answer.known())
            }
            _ => self.assess(bench, start, input, &run.stdout, answer.known())?,
        })
    }

    /// An interactor that accepts may only have recorded the attempt's answer in its `file`.
    fn by_the_interactor_alone(&self, file: &[u8], answer: Option<&[u8]>) -> Judgement {
        let differs =
            |answer| self.strictness.difference(file, answer, self.ignores_case).is_some();
        match !file.trim_ascii().is_empty() && answer.is_some_and(differs) {
            true => Judgement::new(Verdict::Unchecked, vec![UNJUDGED_FILE.to_owned()]),
            false => Judgement::new(Verdict::Accepted, Vec::new()),
        }
    }

    fn excess_of_static_data(&self) -> Option<String> {
        let (bytes, limit) = (self.attempt.static_bytes, self.attempt.limits.memory_bytes);
        let size =
            if bytes == u64::MAX { "over 2048".to_owned() } else { (bytes >> 20).to_string() };
        let figures = format!("{size} MB of static data, and the limit is {} MB", limit >> 20);
        (bytes > limit).then(|| format!("{figures}: the judge charges it, touched or not"))
    }

    /// Passing a limit gets a program killed, so the limits come before the exit status.
    fn broken_limit(&self, Run { usage, stdout, conversation, .. }: &Run) -> Option<Judgement> {
        let time = self.attempt.limits.time;
        if stdout.len() > MOST_OUTPUT
            || conversation.as_ref().is_some_and(|each| each.course.has_flooded)
        {
            let reason = format!("over {} MB of output", MOST_OUTPUT >> 20);
            Some(Judgement::new(Verdict::OutputLimit, vec![reason]))
        } else if usage.peak_bytes > Some(self.attempt.most_resident_bytes()) {
            Some(self.out_of_memory())
        } else {
            let reason = || vec![format!("over {} s", time.as_secs_f64())];
            (usage.time > time).then(|| Judgement::new(Verdict::TimeLimit, reason()))
        }
    }

    fn crash(&self, run: &Run) -> Judgement {
        match run.has_run_out_of_memory() {
            true => self.out_of_memory(),
            false => Judgement::new(Verdict::RuntimeError, vec![run.ending()]),
        }
    }

    fn out_of_memory(&self) -> Judgement {
        let megabytes = self.attempt.limits.memory_bytes >> 20;
        Judgement::new(Verdict::MemoryLimit, vec![format!("over {megabytes} MB of memory")])
    }

    /// What an output earns beside an answer.
    fn assess(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Fallible<Judgement> {
        match &self.checker {
            Some(checker) => checker.rule(bench, start, input, output, answer),
            None => Ok(self.compare(output, answer.unwrap_or_default())),
        }
    }

    /// What is wrong with the answer that the reference has `given`. With a checker it may print
    /// less than an attempt must, so there the question is whether the `right` output is rejected.
    pub fn flaw(
        &self,
        bench: &mut Bench,
        [input, given, right]: [&[u8]; 3],
    ) -> Fallible<Option<String>> {
        let mut assess =
            |output, answer| self.assess(bench, Start::Fresh, input, output, Some(answer));
        let judgement = match self.checker {
            // What a reference tells an interactor need not be what a sample shows.
            _ if self.interactor.is_some() => return Ok(None),
            // A sample that the checker does not accept tells nothing of the reference.
            Some(_) if assess(right, right)?.verdict != Verdict::Accepted => return Ok(None),
            Some(_) => assess(right, given)?,
            None => assess(given, right)?,
        };
        Ok(judgement.verdict.is_failure().then(|| judgement.details.join("\n      ")))
    }

    fn compare(&self, output: &[u8], answer: &[u8]) -> Judgement {
        let Some(Difference { places, words }) =
            self.strictness.difference(output, answer, self.ignores_case)
        else {
            return Judgement::new(Verdict::Accepted, Vec::new());
        };
        let remedy = self.strictness.remedy(output, answer, self.ignores_case);
        let details = [words].into_iter().chain(remedy).collect();
        Judgement { difference: Some(places), ..Judgement::new(Verdict::WrongAnswer, details) }
    }
}

/// Whether an interactor ended badly before the attempt did.
/// What the attempt did then is no matter.
fn has_been_left(run: &Run) -> bool {
    run.conversation
        .as_ref()
        .is_some_and(|each| each.course.has_partner_left && !each.partner.has_succeeded())
}
