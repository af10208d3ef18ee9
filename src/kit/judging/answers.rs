//! Where right answers come from. A slow or broken source of them is never the attempt's fault.

use super::program::Program;
use super::verdict::last_words;
use crate::cli::{Failure, Outcome};
use crate::problems::Problem;
use crate::process::MOST_OUTPUT;
use crate::text::{counted, decoded, with_lf};
use std::time::Duration;

pub enum Answer {
    Known(Vec<u8>),
    /// There is no reference, or the input is too large for it.
    Unknown,
    /// The reference ended with an error, so the input is not used.
    Refused,
    /// The input is outside the problem's limits.
    Illegal(String),
}

pub enum Origin {
    Editorial(&'static Problem),
    Reference(Box<Program>),
    /// Empty answers, for a checker that needs none.
    Blank,
    Nowhere,
}

/// How large an input is, in the two ways that make a brute force slow.
#[derive(Clone, Copy)]
struct Bulk {
    /// A number counts once, and any other character does.
    items: usize,
    most_digits: usize,
}

impl Bulk {
    fn of(input: &[u8]) -> Self {
        let (mut items, mut most_digits) = (0, 0);
        for token in input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()) {
            let digits = token.strip_prefix(b"-").unwrap_or(token);
            let is_number = digits.len() <= 20 && digits.iter().all(u8::is_ascii_digit);
            items += if is_number { 1 } else { token.len() };
            most_digits = most_digits.max(if is_number { digits.len() } else { 0 });
        }
        Self { items, most_digits }
    }

    fn is_like(self, slow: Self) -> bool {
        let has_nearly_as_many = 4 * self.items >= 3 * slow.items;
        // With only a few items, it must have been the values that took the time.
        let has_smaller_values = slow.items < 16 && self.most_digits < slow.most_digits;
        has_nearly_as_many && !has_smaller_values
    }
}

pub struct Answers {
    origin: Origin,
    too_slow: Vec<Bulk>,
    /// The time that was lost in waiting for a reference that timed out.
    pub wasted: Duration,
    answered: usize,
    pub largest_answered: usize,
    refused: usize,
    first_refusal: Option<String>,
}

impl Answers {
    pub fn new(origin: Origin) -> Self {
        let (too_slow, wasted, answered, largest_answered, refused, first_refusal) =
            Default::default();
        Self { origin, too_slow, wasted, answered, largest_answered, refused, first_refusal }
    }

    /// `is_tidy` says that the format has accepted the input.
    pub fn of(&mut self, input: &[u8], is_tidy: bool) -> Outcome<Answer> {
        let reference = match &self.origin {
            Origin::Nowhere => return Ok(Answer::Unknown),
            Origin::Blank => return Ok(Answer::Known(Vec::new())),
            Origin::Editorial(problem) if is_tidy => {
                return Ok(Answer::Known((problem.answer)(input)))
            }
            Origin::Editorial(problem) => {
                let why = "it has no answer, and the editorial's method refuses it";
                let refused = |fault| Answer::Illegal(format!("{why}: {fault}"));
                return Ok(problem.editorial(input).map_or_else(refused, Answer::Known));
            }
            Origin::Reference(reference) => reference,
        };
        let bulk = Bulk::of(input);
        if self.too_slow.iter().any(|&slow| bulk.is_like(slow)) {
            return Ok(Answer::Unknown);
        }
        let run = reference.run(&[], &with_lf(input))?;
        let is_too_large = run.usage.peak_bytes > Some(reference.most_resident_bytes())
            || run.stdout.len() > MOST_OUTPUT;
        if run.usage.time > reference.limits.time || is_too_large {
            self.too_slow.push(bulk);
            self.wasted += run.usage.time;
            return Ok(Answer::Unknown);
        } else if !run.usage.status.success() {
            self.refused += 1;
            self.first_refusal.get_or_insert_with(|| last_words(&run));
            return Ok(Answer::Refused);
        }
        self.answered += 1;
        self.largest_answered = self.largest_answered.max(input.len());
        Ok(Answer::Known(decoded(run.stdout)))
    }

    /// Why an answer may be unknown.
    pub fn lack(&self) -> &'static str {
        match self.origin {
            Origin::Nowhere => "there is no --reference",
            _ => "the reference is too slow at that size",
        }
    }

    /// What the reference has refused, if anything. It is a failure if that is all that it was given.
    pub fn refusals(&self) -> Outcome<Option<String>> {
        let Some(why) = &self.first_refusal else { return Ok(None) };
        let Self { answered, .. } = *self;
        if answered == 0 {
            let complaint = format!("the reference refused every input, the first with {why}");
            return Err(Failure::Usage(complaint));
        }
        let refused = counted(self.refused, "input");
        let largest = counted(self.largest_answered, "byte");
        Ok(Some(format!(
            "the reference refused {refused}, and answered {answered} of up to {largest}; \
             it refused the first with {why}"
        )))
    }
}
