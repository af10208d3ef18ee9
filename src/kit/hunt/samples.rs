//! The start of a hunt: the samples test the reference, and then the attempt.

use super::queue::{Offer, Queue};
use super::Hunt;
use crate::cli::terminal::{warn, Progress};
use crate::cli::{Failure, Fallible};
use crate::judging::examine::case::{Case, Question};
use crate::judging::examine::settle::Examiner;
use crate::judging::referee::answers::Answer;
use crate::judging::referee::reach::Forecast;
use crate::judging::referee::reach::PATIENT;
use crate::task::Sample;
use crate::text::{counted, excerpt};
use std::mem::replace;
use std::time::Duration;

const NOTICEABLE: Duration = Duration::from_secs(1);

impl Hunt<'_> {
    pub(super) fn try_samples(&self, queue: &mut Queue) -> Fallible {
        let case_of = |Sample { name, input, .. }: &Sample| {
            let (origin, bulk) = (format!("sample {name}"), self.task.bulk(input));
            Case::new(&origin, input[..].into(), bulk, Question::Probe(PATIENT))
        };
        let samples = Vec::from_iter(self.task.samples.iter().map(|it| (it, case_of(it))));
        let (began, mut has_explained) = (queue.elapsed(), false);
        let mut announce = |queue: &Queue, step: String| {
            let spent = queue.elapsed() - began;
            if spent > NOTICEABLE.max(self.duration / 2) && !replace(&mut has_explained, true) {
                let (seconds, count) = (spent.as_secs(), counted(samples.len(), "sample"));
                warn(&format!(
                    "{seconds} s so far on the {count}; samples run first, on top of --seconds"
                ));
            }
            Progress::of(&step)
        };
        // The smaller ones go first, as they show whether the reference can follow to the larger.
        let mut places = Vec::from_iter(0..samples.len());
        places.sort_by_key(|&place| samples[place].1.input.len());
        for place in places {
            if let (Sample { answer: Some(right), .. }, case) = &samples[place] {
                let _progress =
                    announce(queue, format!("checking the reference on {}", case.origin));
                test_the_reference(&mut queue.examiner, case, right, place < self.own_tests)?;
            }
        }
        for (Sample { input, answer, .. }, case) in &samples {
            self.task.rules.iter().for_each(|rules| queue.corpus.add_sample(&rules.format, input));
            if queue.ledger().finding().is_none() {
                let _progress = announce(queue, format!("running {}", case.origin));
                // The editorial needs a tidy input, which a test of the user's may not be.
                let by_the_editorial = || self.task.editorial?.editorial(&input[..]).ok();
                let answer = answer.clone().or_else(by_the_editorial).map(Answer::Known);
                queue.offer(Offer::given(
                    case.with(answer.map_or(Question::Spared, Question::Answered)),
                ))?;
                // A later sample must not overtake the first that fails.
                queue.drain()?;
            }
        }
        announce(queue, String::new());
        Ok(())
    }
}

/// Within its reach, the reference must get a sample right. It may refuse only one of ours.
fn test_the_reference(
    examiner: &mut Examiner,
    case: &Case,
    right: &[u8],
    is_the_user_s: bool,
) -> Fallible {
    let ledger = &examiner.ledger;
    if !ledger.has_a_reference || ledger.reach.forecast(&case.bulk, PATIENT) == Forecast::Beyond {
        return Ok(());
    }
    let trial = examiner.workers.try_at_once(case.clone())?;
    let flaw =
        trial.answer().known().map(|given| examiner.workers.flaw([&case.input, given, right]));
    let flaw = flaw.transpose()?.flatten();
    let trial = examiner.believed(case, trial, flaw.as_ref().map(|_| right))?;
    examiner.survey_if_slow()?;
    let complaint = match (trial.reference.answer, flaw) {
        (Answer::Crashed(why), _) => {
            examiner.ledger.answers.crashes.add(case, &why);
            return Ok(());
        }
        (Answer::Refused(why), _) if is_the_user_s => {
            format!("the reference refuses {}, with {why}", case.origin)
        }
        (Answer::Known(_), Some(why)) => format!("the reference gets {} wrong: {why}", case.origin),
        _ => return Ok(()),
    };
    Err(Failure::Usage(format!("{complaint}\n      its input is {}", excerpt(&case.input))))
}
