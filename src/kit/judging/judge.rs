//! Tries one case: finds its answer, runs the attempt, and gives the verdict.

use super::answers::{Answer, Origin, Response};
use super::case::{Case, Doubt, Question, Tried};
use super::checker::Checker;
use super::compare::{Comparison, Difference};
use super::interactor::{Brief, Interactor};
use super::verdict::{Trial, Verdict};
use crate::cli::Fallible;
use crate::process::{Recording, Run, MOST_OUTPUT};
use crate::programs::{Bench, Checked, Complaint, Program, Start};
use crate::text::with_crlf;
use std::borrow::Cow;
use std::ffi::OsString;
use std::time::{Duration, Instant};

pub struct Judge {
    pub attempt: Program,
    pub origin: Origin,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// Whether the attempt gets CRLF. Every other program gets LF.
    pub gives_crlf: bool,
    pub comparison: Comparison,
    pub ignores_case: bool,
}

impl Judge {
    /// The attempt, and the programs that help to judge it.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let checker = self.checker.as_ref().map(|checker| &checker.0);
        let interactor = self.interactor.as_ref().map(|interactor| &interactor.0);
        [Some(&self.attempt), self.origin.program(), checker, interactor].into_iter().flatten()
    }

    pub fn has_answers(&self) -> bool {
        !matches!(self.origin, Origin::Nowhere)
    }

    /// The bytes that the attempt gets for `input`.
    pub fn as_given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.gives_crlf {
            true => with_crlf(input).into(),
            false => input.into(),
        }
    }

    pub fn try_case(&self, bench: &mut Bench, start: Start, case: &Case) -> Fallible<Tried> {
        let started = Instant::now();
        let Response { answer, effort, has_read_input: has_reference_read } = match &case.question {
            Question::Answered(answer) => answer.clone().into(),
            Question::Asked(patience) => {
                self.origin.answer(bench, start, &case.input, *patience)?
            }
            Question::AskedOnFailure(_) | Question::Spared => Answer::Unknown.into(),
        };
        let answer_time = started.elapsed();
        let trial = answer.allows_a_trial().then(|| self.trial(bench, start, &case.input, &answer));
        let trial = trial.transpose()?;
        let (doubt, attempt_time) =
            (trial.as_ref().and_then(|trial| self.doubt(trial)), started.elapsed() - answer_time);
        let tried =
            Tried { answer, trial, answer_time, effort, has_reference_read, attempt_time, doubt };
        match case.question {
            Question::AskedOnFailure(patience) if tried.has_failed() => self.try_case(
                bench,
                start,
                &Case { question: Question::Asked(patience), ..case.clone() },
            ),
            _ => Ok(tried),
        }
    }

    fn doubt(&self, trial: &Trial) -> Option<Doubt> {
        let run = trial.run.as_ref()?;
        // A timeout with the processor to spare may be the machine's doing.
        let was_idle = run.usage.processor_time < Some(self.attempt.limits.time * 3 / 4);
        let may_be_crowded = trial.verdict == Verdict::TimeLimit && was_idle;
        run.is_warm.then_some(Doubt::Warm).or(may_be_crowded.then_some(Doubt::Crowded))
    }

    /// Runs the attempt, or its build with checks, in the way that the problem wants.
    fn run(
        &self,
        program: &Program,
        bench: &mut Bench,
        start: Start,
        patience: Duration,
        brief: Brief,
    ) -> Fallible<Run> {
        if let Some(interactor) = &self.interactor {
            return interactor.talk_to(program, bench, start, patience, brief);
        }
        let run = program.run_within(patience, bench, start, &[], &self.as_given(brief.input))?;
        // What it prints is no part of an answer that belongs in a file.
        let stdout = if self.output_name().is_some() {
            run.output_file.clone().unwrap_or_default()
        } else {
            run.stdout
        };
        Ok(Run { stdout, ..run })
    }

    /// What the build with checks finds wrong on `input`, within `patience`.
    pub fn complaints(
        &self,
        checked: &Checked,
        bench: &mut Bench,
        input: &[u8],
        patience: Duration,
    ) -> Fallible<Vec<Complaint>> {
        let brief = Brief { input, answer: None, recording: Recording::Off };
        checked.complaints(|program| self.run(program, bench, Start::Quick, patience, brief))
    }

    fn output_name(&self) -> Option<&OsString> {
        self.attempt.files.output.as_ref()
    }

    fn trial(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        answer: &Answer,
    ) -> Fallible<Trial> {
        let brief = Brief { input, answer: answer.known(), recording: Recording::Off };
        self.trial_by(bench, start, brief, answer)
    }

    pub fn trial_by(
        &self,
        bench: &mut Bench,
        start: Start,
        brief: Brief,
        answer: &Answer,
    ) -> Fallible<Trial> {
        if let Some(excess) = self.excess_of_static_data() {
            return Ok(Trial::new(Verdict::MemoryLimit, vec![excess]));
        }
        let run = self.run(&self.attempt, bench, start, Duration::MAX, brief)?;
        let mut trial = self.verdict(bench, start, brief.input, &run, answer)?;
        // A program whose thread has died still exits with 0, and a judge looks only at its output.
        if matches!(trial.verdict, Verdict::WrongAnswer | Verdict::Unchecked)
            && run.has_lost_a_thread()
            && !has_been_left(&run)
        {
            trial = self.crash(&run);
        }
        trial.details.extend(self.clues(trial.verdict, &run));
        Ok(Trial { run: Some(run), ..trial })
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
    ) -> Fallible<Trial> {
        let unchecked = || Trial::new(Verdict::Unchecked, Vec::new());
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
                Trial::new(Verdict::WrongAnswer, Vec::from_iter(missing_file))
            }
            _ if !is_answered => unchecked(),
            _ if self.interactor.is_some() && self.checker.is_none() => {
                Trial::new(Verdict::Accepted, Vec::new())
            }
            _ => self.assess(bench, start, input, &run.stdout, answer.known())?,
        })
    }

    fn excess_of_static_data(&self) -> Option<String> {
        let (bytes, limit) = (self.attempt.static_bytes, self.attempt.limits.memory_bytes);
        let size =
            if bytes == u64::MAX { "over 2048".to_owned() } else { (bytes >> 20).to_string() };
        let figures = format!("{size} MB of static data, and the limit is {} MB", limit >> 20);
        (bytes > limit).then(|| format!("{figures}: the judge charges it, touched or not"))
    }

    /// Passing a limit gets a program killed, so the limits come before the exit status.
    fn broken_limit(&self, Run { usage, stdout, conversation, .. }: &Run) -> Option<Trial> {
        let time = self.attempt.limits.time;
        if stdout.len() > MOST_OUTPUT
            || conversation.as_ref().is_some_and(|each| each.course.has_flooded)
        {
            let reason = format!("over {} MB of output", MOST_OUTPUT >> 20);
            Some(Trial::new(Verdict::OutputLimit, vec![reason]))
        } else if usage.peak_bytes > Some(self.attempt.most_resident_bytes()) {
            Some(self.out_of_memory())
        } else {
            let reason = || vec![format!("over {} s", time.as_secs_f64())];
            (usage.time > time).then(|| Trial::new(Verdict::TimeLimit, reason()))
        }
    }

    fn crash(&self, run: &Run) -> Trial {
        match run.has_run_out_of_memory() {
            true => self.out_of_memory(),
            false => Trial::new(Verdict::RuntimeError, vec![run.ending()]),
        }
    }

    fn out_of_memory(&self) -> Trial {
        let megabytes = self.attempt.limits.memory_bytes >> 20;
        Trial::new(Verdict::MemoryLimit, vec![format!("over {megabytes} MB of memory")])
    }

    /// What an output earns beside an answer.
    pub fn assess(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Fallible<Trial> {
        match &self.checker {
            Some(checker) => checker.rule(bench, start, input, output, answer),
            None => Ok(self.compare(output, answer.unwrap_or_default())),
        }
    }

    fn compare(&self, output: &[u8], answer: &[u8]) -> Trial {
        let Some(Difference { places, words }) =
            self.comparison.difference(output, answer, self.ignores_case)
        else {
            return Trial::new(Verdict::Accepted, Vec::new());
        };
        let remedy = self.comparison.remedy(output, answer, self.ignores_case);
        let details = [words].into_iter().chain(remedy).collect();
        Trial { difference: Some(places), ..Trial::new(Verdict::WrongAnswer, details) }
    }
}

/// Whether an interactor ended badly before the attempt did.
/// What the attempt did then is no matter.
fn has_been_left(run: &Run) -> bool {
    run.conversation
        .as_ref()
        .is_some_and(|each| each.course.has_partner_left && !each.partner.has_succeeded())
}
