//! Tries one case: finds its answer, runs the attempt, and gives the verdict.

use super::answers::{Answer, Answerer, Response};
use super::case::{Case, Doubt, Question, Trial};
use super::checker::Checker;
use super::compare::{Difference, Strictness};
use super::interactor::{Brief, Interactor};
use super::ledger::{Inputs, Ledger};
use super::verdict::{Judgement, Verdict};
use crate::cli::Fallible;
use crate::process::{Recording, Run, MOST_OUTPUT};
use crate::programs::{Bench, Checked, Complaint, Program, Start};
use crate::text::with_crlf;
use std::borrow::Cow;
use std::ffi::OsString;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Judge {
    pub attempt: Program,
    pub checked: Arc<Checked>,
    /// With the arguments that go before the seed.
    pub generator: Option<(Program, Vec<OsString>)>,
    pub answerer: Answerer,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// Whether the attempt gets CRLF. Every other program gets LF.
    pub gives_crlf: bool,
    pub strictness: Strictness,
    pub ignores_case: bool,
}

impl Judge {
    /// The attempt, and the programs that help to judge it.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let checker = self.checker.as_ref().map(|checker| &checker.0);
        let interactor = self.interactor.as_ref().map(|interactor| &interactor.0);
        [Some(&self.attempt), self.answerer.program(), checker, interactor].into_iter().flatten()
    }

    /// An empty ledger for a run of these programs.
    pub fn ledger(&self, inputs: Inputs) -> Ledger {
        let has_answers = !matches!(self.answerer, Answerer::Nowhere);
        let has_a_reference = self.answerer.program().is_some();
        Ledger { inputs, has_answers, has_a_reference, ..Ledger::default() }
    }

    /// The bytes that the attempt gets for `input`.
    pub fn as_given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.gives_crlf {
            true => with_crlf(input).into(),
            false => input.into(),
        }
    }

    pub fn try_case(&self, bench: &mut Bench, start: Start, case: &Case) -> Fallible<Trial> {
        let (started, input) = (Instant::now(), &case.input);
        let Response { answer, effort, has_read_input: has_reference_read } = match case.question {
            Question::Answered(ref answer) => answer.clone().into(),
            Question::Asked(wait) | Question::Probe(wait) => {
                self.answerer.answer(bench, start, input, case.time_for(wait))?
            }
            Question::AskedOnFailure(_) | Question::Spared => Answer::Unknown.into(),
        };
        let answer_time = started.elapsed();
        let is_run = answer.allows_a_trial() && !matches!(case.question, Question::Probe(_));
        let brief = Brief { input, answer: answer.known(), recording: Recording::Off };
        let judgement = is_run.then(|| self.judgement(bench, start, brief, &answer)).transpose()?;
        let doubt = judgement.as_ref().and_then(|judgement| self.doubt(judgement));
        let attempt_time = started.elapsed() - answer_time;
        let trial = Trial {
            answer,
            judgement,
            answer_time,
            effort,
            has_reference_read,
            attempt_time,
            doubt,
        };
        match case.question {
            Question::AskedOnFailure(wait) if trial.has_failed() => {
                self.try_case(bench, start, &case.with(Question::Asked(wait)))
            }
            _ => Ok(trial),
        }
    }

    fn doubt(&self, judgement: &Judgement) -> Option<Doubt> {
        let run = judgement.run.as_ref()?;
        // A timeout with the processor to spare may be the machine's doing.
        let was_idle = run.usage.processor_time < Some(self.attempt.limits.time * 3 / 4);
        let may_be_crowded = judgement.verdict == Verdict::TimeLimit && was_idle;
        run.is_warm.then_some(Doubt::Warm).or(may_be_crowded.then_some(Doubt::Crowded))
    }

    /// Runs the attempt, or its build with checks, in the way that the problem wants.
    fn run(
        &self,
        program: &Program,
        bench: &mut Bench,
        start: Start,
        wait: Duration,
        brief: Brief,
    ) -> Fallible<Run> {
        if let Some(interactor) = &self.interactor {
            return interactor.talk_to(program, bench, start, wait, brief);
        }
        let run = program.run_within(wait, bench, start, &[], &self.as_given(brief.input))?;
        // What it prints is no part of an answer that belongs in a file.
        let stdout = if self.output_name().is_some() {
            run.output_file.clone().unwrap_or_default()
        } else {
            run.stdout
        };
        Ok(Run { stdout, ..run })
    }

    /// What the build with checks finds wrong on `input`, within `wait`.
    pub fn complaints(
        &self,
        bench: &mut Bench,
        input: &[u8],
        wait: Duration,
    ) -> Fallible<Vec<Complaint>> {
        let brief = Brief { input, answer: None, recording: Recording::Off };
        self.checked.complaints(|program| self.run(program, bench, Start::Quick, wait, brief))
    }

    fn output_name(&self) -> Option<&OsString> {
        self.attempt.files.output.as_ref()
    }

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
                Judgement::new(Verdict::Accepted, Vec::new())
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
