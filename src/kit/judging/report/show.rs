//! Shows a failure: the input, the expected answer and the output, each cut to a screenful.

use super::conclusion::Conclusion;
use crate::cli::Fallible;
use crate::compare::{Cut, Strictness};
use crate::judging::outcome::TestResult;
use crate::judging::reference::Answer;
use crate::judging::statistics::Statistics;
use crate::judging::trial::interactor::Brief;
use crate::judging::trial::Trial;
use crate::judging::workers::programs::Programs;
use crate::process::{check_interruption, Recording, SPEAKERS};
use crate::programs::{Start, Worker};
use crate::text::{counted, printable, start_of_character, visible, with_lf};

/// A program that uses chance may need a few runs to fail again.
const MOST_RECORDINGS: usize = 8;
const MOST_LINES: usize = 20;
/// How much of a line is shown.
const MOST_BYTES: usize = 200;
/// How much goes before a difference.
const LINES_BEFORE: usize = 8;
const BYTES_BEFORE: usize = 80;

#[derive(Clone, Copy)]
pub struct Show<'a> {
    pub programs: &'a Programs,
}

impl Show<'_> {
    pub fn failure(&self, TestResult { case, trial, .. }: &TestResult) -> Fallible<String> {
        let Programs { judge, reference, .. } = self.programs;
        let title = if judge.gives_crlf { "input, given with CRLF" } else { "input" };
        let difference = trial.judgement.as_ref().and_then(|judgement| judgement.difference);
        let (attempt, reference) = (&judge.attempt.name, reference.program());
        let author = if case.has_its_own_answer() {
            "the test"
        } else {
            reference.map_or("the editorial", |it| &it.name)
        };
        let mut sections = vec![self.section(title, &case.input, 0)];
        match trial.answer() {
            Answer::Known(answer) | Answer::Blank(answer) => {
                let focus = difference.map_or(0, |at| at.in_answer);
                sections.push(self.section(&format!("expected, by {author}"), answer, focus));
            }
            Answer::Failed(why) => sections.push(format!("--- {author} failed, with {why}")),
            _ => {}
        }
        if let Some(output) = trial.output() {
            // What a program printed last says how far it got before it crashed.
            let has_crashed = trial.verdict().is_some_and(|verdict| verdict.is_a_crash());
            let focus =
                difference.map_or(if has_crashed { usize::MAX } else { 0 }, |at| at.in_output);
            sections.push(self.section(&format!("actual, by {attempt}"), output, focus));
        }
        if trial.run().is_some_and(|run| run.conversation.is_some()) && check_interruption().is_ok()
        {
            sections.push(self.conversation(&case.input, trial)?);
        }
        if let Some(Cut { is_of_the_answer, sign }) = difference.and_then(|at| at.cut) {
            let who = if is_of_the_answer { author } else { attempt };
            sections.push(format!("--- {sign}, and the answer of {who} looks cut short"));
        }
        if let Some(lapse) = &trial.reference_s_checks.lapse {
            sections.push(format!(
                "--- {author} may overflow unseen, as its build with checks {lapse}"
            ));
        }
        Ok(sections.join("\n"))
    }

    /// The smallest input that the reference has failed on, unless the report has a worse one.
    pub fn failure_of_the_reference(&self, statistics: &Statistics) -> Option<String> {
        match Conclusion::of(statistics) {
            Conclusion::ReferenceBroken(case, _) => Some(self.section("input", &case.input, 0)),
            Conclusion::Passed | Conclusion::Failed => {
                let (case, why) = statistics.answers.failures.example.as_ref()?;
                let title = "the smallest input that the reference failed on";
                Some(format!("{}\n--- it ended with {why}", self.section(title, &case.input, 0)))
            }
            _ => None,
        }
    }

    /// To record a conversation makes it slower, so that is done in a run of its own.
    fn conversation(&self, input: &[u8], trial: &Trial) -> Fallible<String> {
        let (mut worker, mut transcript) = (Worker::new()?, Vec::new());
        let brief = Brief { input, answer: trial.answer().known(), recording: Recording::On };
        let mut title = "a conversation on that input, which did not fail in the same way";
        for _ in 0..if trial.is_timeout() { 1 } else { MOST_RECORDINGS } {
            let judgement = self.programs.judge.judgement(&mut worker, Start::Fresh, brief)?;
            transcript = judgement
                .run
                .and_then(|run| run.conversation)
                .map_or(transcript, |each| each.partner.stdout);
            if Some(judgement.verdict) == trial.verdict() {
                title = "conversation";
                break;
            }
        }
        let lines =
            Vec::from_iter(transcript.split(|&byte| byte == b'\n').filter_map(<[u8]>::split_first));
        let said = lines[lines.len().saturating_sub(MOST_LINES)..].iter().map(|&(&mark, words)| {
            let speaker = if mark == SPEAKERS[0] { "attempt:" } else { "interactor:" };
            format!("{speaker:12}{}", cut_line(words.trim_ascii_end(), 0, printable))
        });
        let opening = [(lines.len() > MOST_LINES, "..."), (lines.is_empty(), "(nothing)")];
        let opening =
            opening.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line.to_owned());
        Ok(format!("--- {title}\n{}", Vec::from_iter(opening.chain(said)).join("\n")))
    }

    /// `focus` is the place of a byte that must be seen, counted with each CRLF as one.
    pub fn section(&self, title: &str, text: &[u8], focus: usize) -> String {
        let body = match text.is_empty() {
            true => "(nothing)".to_owned(),
            false => {
                cut(&with_lf(text), focus, self.programs.judge.strictness == Strictness::Bytes)
            }
        };
        format!("--- {title}\n{body}")
    }
}

fn cut(text: &[u8], focus: usize, shows_spaces: bool) -> String {
    let lines = || text.split_inclusive(|&byte| byte == b'\n');
    let before = &text[..focus.min(text.len().saturating_sub(1))];
    let focus_line = before.iter().filter(|&&byte| byte == b'\n').count();
    let focus_column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    let count = lines().count();
    let first = focus_line.saturating_sub(LINES_BEFORE).min(count.saturating_sub(MOST_LINES));
    let mut shown =
        Vec::from_iter((first > 0).then(|| format!("... {} before", counted(first, "line"))));
    for (number, line) in lines().enumerate().skip(first).take(MOST_LINES) {
        let line = if shows_spaces { line } else { line.strip_suffix(b"\n").unwrap_or(line) };
        let column = if number == focus_line { focus_column } else { 0 };
        shown.push(cut_line(line, column, if shows_spaces { visible } else { printable }));
    }
    let after = count.saturating_sub(first + MOST_LINES);
    shown.extend((after > 0).then(|| format!("... and {} more", counted(after, "line"))));
    shown.join("\n").trim_end().to_owned()
}

fn cut_line(line: &[u8], focus: usize, written: fn(&[u8]) -> String) -> String {
    let start = focus.saturating_sub(BYTES_BEFORE).min(line.len().saturating_sub(MOST_BYTES));
    let [start, end] = [start, start + MOST_BYTES].map(|at| start_of_character(line, at));
    let opening = if start > 0 { "..." } else { "" };
    let closing = match line.len() - end {
        0 => String::new(),
        more => format!("... and {} more", counted(more, "byte")),
    };
    format!("{opening}{}{closing}", written(&line[start..end]))
}
