//! The reference's *reach*: the inputs on which it can be believed, in good time.
//!
//! Until it has been slow, that is every input. An input that it was slow on is a *wall*. Once
//! there is a wall, it is believed only one step beyond the inputs that it has answered. That
//! keeps timeouts rare, and it keeps a loop over `1 << n` masks from the sizes where that wraps.

use crate::format::Bulk;
use crate::judging::trial::answer::Answer;
use crate::judging::trial::case::{Case, Trial, FOR_A_BYTE, PATIENT};
use std::iter::zip;
use std::time::Duration;

/// An answer is *quick* if it takes no more than this, beyond starting and reading.
const QUICK: Duration = Duration::from_millis(2);
/// An input whose answer takes so much longer than that is a wall.
const WALL: Duration = Duration::from_millis(60);
/// A reference that has answered for a size so large is not exponential in it.
pub const POLYNOMIAL: u64 = 64;
/// No wait is enough for an input that is so many times as large as one that has timed out.
const FAR: u64 = 32;
/// It takes so many answers, among so many inputs, to tell a limit on size from a promise.
const ENOUGH_ANSWERS: usize = 8;
pub const ENOUGH_INPUTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forecast {
    Quick,
    /// It will probably answer, but slowly.
    Slow,
    Beyond,
}

struct Wall {
    bulk: Bulk,
    effort: Duration,
    /// How long it was waited for, if that was in vain.
    vain_wait: Option<Duration>,
}

impl Wall {
    /// Whether an input is as large, even if it has another shape.
    fn is_outdone_by(&self, bulk: &Bulk) -> bool {
        self.bulk.greatest_value() == 0
            && bulk.tests >= self.bulk.tests
            && bulk.items >= self.bulk.items
    }

    /// Whether an input is bound to time out too, after this `wait`.
    fn blocks(&self, bulk: &Bulk, wait: Duration) -> bool {
        let is_far_in = |measure: fn(&Bulk) -> u64| {
            measure(&self.bulk) > 0 && measure(bulk) / FAR > measure(&self.bulk)
        };
        let is_far = is_far_in(Bulk::work) || is_far_in(Bulk::greatest_value);
        bulk.covers(&self.bulk) && self.vain_wait.is_some_and(|vain| vain >= wait || is_far)
    }
}

#[derive(Default)]
pub struct Reach {
    /// The largest inputs that were answered, and the largest that were quick.
    answered: Vec<Bulk>,
    quick: Vec<Bulk>,
    /// The inputs that were not quick, until one as large has been.
    slow: Vec<Bulk>,
    walls: Vec<Wall>,
    /// The greatest that each measure has been in any answered input.
    greatest: Bulk,
    /// The smallest inputs that were refused.
    refused: Vec<Bulk>,
    answers: usize,
    refusals: usize,
    /// Whether the ladder has been climbed, and the reference has never fallen silent.
    pub is_known_to_print: bool,
}

/// How far a size may grow at once.
pub fn step(known: u64) -> u64 {
    match known {
        0..POLYNOMIAL => known + 1 + known / 8,
        POLYNOMIAL..1000 => 2 * known,
        _ => known.saturating_mul(8),
    }
}

/// The same for a value. Few brute forces are exponential in one, so it may always double.
pub fn value_step(known: u64) -> u64 {
    step(known).max(known.saturating_mul(2))
}

impl Reach {
    /// What comes of asking about an input, if the answer is waited for so long.
    pub fn forecast(&self, bulk: &Bulk, wait: Duration) -> Forecast {
        let will_be_refused = wait == PATIENT && self.has_a_limit() && !self.greatest.covers(bulk);
        if will_be_refused
            || self.walls.iter().any(|wall| wall.blocks(bulk, wait))
            || !self.is_near(bulk, wait)
        {
            return Forecast::Beyond;
        }
        // A quick answer may be luck, as for a grid with few free cells, so a wall outweighs it.
        let is_like_a_wall = self.walls.iter().any(|wall| wall.is_outdone_by(bulk));
        let is_quick = self.is_among(&self.quick, bulk)
            && !self.slow.iter().any(|it| bulk.covers(it))
            && !is_like_a_wall;
        match is_quick || self.walls.is_empty() {
            true => Forecast::Quick,
            false => Forecast::Slow,
        }
    }

    /// Whether the reference has ever been slow.
    pub fn has_a_wall(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Whether it refuses every input beyond some size and none below, as `assert n <= 20` does.
    pub fn has_a_limit(&self) -> bool {
        self.refusals > 0
            && self.has_heard_enough()
            && !self.refused.iter().any(|refused| self.greatest.covers(refused))
    }

    /// Whether it refuses other inputs, so that a legal one may break a promise of the statement.
    pub fn has_promises(&self) -> bool {
        self.refusals > 0 && !self.has_a_limit()
    }

    pub fn has_heard_enough(&self) -> bool {
        self.answers >= ENOUGH_ANSWERS && self.answers + self.refusals >= ENOUGH_INPUTS
    }

    /// How far the quick inputs go in a measure, if a wall stands in that measure.
    pub fn edge(&self, measure: fn(&Bulk) -> u64) -> Option<u64> {
        let walls = self.walls.iter().map(|wall| measure(&wall.bulk));
        let wall = walls.filter(|&wall| wall > 1).min()?;
        Some(self.greatest_quick(measure).min(wall))
    }

    /// The greatest that a measure has been in a quick input.
    pub fn greatest_quick(&self, measure: fn(&Bulk) -> u64) -> u64 {
        self.quick.iter().map(measure).max().unwrap_or(0)
    }

    /// Whether a slow answer may be the machine's doing, as nothing so far would explain it.
    pub fn is_surprised_by(&self, case: &Case, trial: &Trial) -> bool {
        let is_expected = self.has_a_wall() && !self.quick.iter().any(|it| it.covers(&case.bulk));
        delay(case, trial) >= WALL && !is_expected
    }

    /// Learns from the reference's part in a trial, and tells whether to take it at its word. The
    /// `rival` is another output, which the answer has been found to contradict.
    pub fn note(&mut self, case: &Case, trial: &Trial, rival: Option<&[u8]>) -> bool {
        let (bulk, delay) = (&case.bulk, delay(case, trial));
        match &trial.answer {
            Answer::Known(_) if !self.is_believable(bulk, trial.effort) => return false,
            Answer::Known(answer) if self.is_cut_short(bulk, answer, rival) => {
                self.is_known_to_print = false;
                return false;
            }
            Answer::Known(answer) => self.note_an_answer(bulk, answer, delay),
            Answer::Refused(_) => {
                self.refusals += 1;
                keep(&mut self.refused, bulk, |a, b| b.covers(a));
                return !self.has_a_limit();
            }
            Answer::OutOfReach => {}
            Answer::Missing | Answer::Unknown | Answer::Illegal(_) => return true,
        }
        let has_timed_out = matches!(trial.answer, Answer::OutOfReach);
        if !delay.is_zero() {
            let bulk = self.what_was_slow(bulk, has_timed_out);
            keep(&mut self.slow, &bulk, |a, b| b.covers(a));
            let vain_wait = case.question.wait().filter(|_| has_timed_out);
            self.walls.extend((delay >= WALL).then_some(Wall {
                bulk,
                effort: trial.effort,
                vain_wait,
            }));
        }
        true
    }

    fn note_an_answer(&mut self, bulk: &Bulk, answer: &[u8], delay: Duration) {
        if !answer.trim_ascii().is_empty() {
            self.greatest.join(bulk);
            self.answers += 1;
        }
        keep(&mut self.answered, bulk, Bulk::covers);
        if delay.is_zero() {
            keep(&mut self.quick, bulk, Bulk::covers);
            self.slow.retain(|slow| !bulk.covers(slow));
        }
    }

    /// The measures to blame for a slow answer: its sizes, and one value if those have been quick.
    fn what_was_slow(&self, bulk: &Bulk, has_timed_out: bool) -> Bulk {
        let have_been_quick = self.quick.iter().any(|quick| quick.has_the_sizes_of(bulk));
        let greatest = bulk.greatest_value();
        // If a greater value has been quick, the time depends on something else, such as r - l. To
        // blame all values with two thirds of the digits finds a safe bound in a few timeouts.
        let is_unexplained = has_timed_out && self.quick.iter().any(|quick| quick.covers(bulk));
        let lowered = (1 << (greatest.max(1).ilog2() * 2 / 3)).max(POLYNOMIAL).min(greatest);
        let blamed = |&value: &u64| match (have_been_quick && value == greatest, is_unexplained) {
            (false, _) => 0,
            (true, false) => value,
            (true, true) => lowered,
        };
        Bulk { values: bulk.values.iter().map(blamed).collect(), ..bulk.clone() }
    }

    /// An answer to a new size cannot come much sooner than one to a smaller size did.
    fn is_believable(&self, bulk: &Bulk, effort: Duration) -> bool {
        let is_too_soon = |wall: &Wall| bulk.covers(&wall.bulk) && 4 * effort < wall.effort;
        self.is_among(&self.answered, bulk)
            || (self.is_near(bulk, PATIENT) && !self.walls.iter().any(is_too_soon))
    }

    /// Whether the reference has given up, as with `if n > 20: exit()`, on an input that is larger
    /// than any that it has answered. It may have answered the first few tests of that input.
    fn is_cut_short(&self, bulk: &Bulk, answer: &[u8], rival: Option<&[u8]>) -> bool {
        let tokens =
            |text: &[u8]| text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).count();
        let is_shorter = |rival: &[u8]| !self.is_known_to_print && tokens(answer) < tokens(rival);
        let is_short = answer.trim_ascii().is_empty() || rival.is_some_and(is_shorter);
        is_short && self.answers > 0 && !self.greatest.covers(bulk)
    }

    fn do_values_matter(&self) -> bool {
        self.walls.iter().any(|wall| wall.bulk.greatest_value() > 0)
    }

    /// Whether one of the `largest` is as large as an input, in all that matters.
    fn is_among(&self, largest: &[Bulk], bulk: &Bulk) -> bool {
        let holds = if self.do_values_matter() { Bulk::covers } else { Bulk::has_the_sizes_of };
        largest.iter().any(|known| holds(known, bulk))
    }

    /// Whether an input is at most a step beyond an answered one. With a long `wait`, it is enough
    /// that it is smaller than a wall.
    fn is_near(&self, bulk: &Bulk, wait: Duration) -> bool {
        let do_values_matter = self.do_values_matter();
        let is_a_step_from = |known: &Bulk| {
            let mut values = zip(&bulk.values, &known.values);
            self.are_sizes_a_step_apart(known, bulk)
                && (!do_values_matter || values.all(|(&own, &known)| own <= value_step(known)))
        };
        let is_under = |wall: &Wall| !do_values_matter && wall.bulk.has_the_sizes_of(bulk);
        self.walls.is_empty()
            || self.answered.iter().any(is_a_step_from)
            || (wait == PATIENT && self.walls.iter().any(is_under))
    }

    fn are_sizes_a_step_apart(&self, known: &Bulk, bulk: &Bulk) -> bool {
        // One more row may bring many items, and no step is smaller than that.
        let more_rows =
            zip(&bulk.sizes, &known.sizes).map(|(own, known)| own.saturating_sub(*known));
        let is_one_more_row = more_rows.sum::<u64>() == 1 && bulk.tests <= known.tests;
        let mut counts = zip(bulk.counts(), zip(known.counts(), self.greatest.counts()));
        let is_a_step = |(own, (known, greatest))| own <= step(known) || greatest >= POLYNOMIAL;
        (is_one_more_row && bulk.work() <= 2 * known.work() + 2)
            || (counts.all(is_a_step) && bulk.work() <= step(known.work()).max(2 * known.work()))
    }
}

/// What the reference took beyond a quick answer.
pub fn delay(case: &Case, trial: &Trial) -> Duration {
    // A reference that is about as fast as the attempt holds nothing up.
    let like_the_attempt = 2 * trial.attempt_effort;
    let allowance = (QUICK + FOR_A_BYTE * case.input.len() as u32).max(like_the_attempt);
    match trial.answer {
        Answer::OutOfReach => trial.effort.max(WALL),
        _ => trial.effort.saturating_sub(allowance),
    }
}

/// Adds a bulk to a list in which none `stands_for` another.
fn keep(list: &mut Vec<Bulk>, bulk: &Bulk, stands_for: fn(&Bulk, &Bulk) -> bool) {
    if !list.iter().any(|known| stands_for(known, bulk)) {
        list.retain(|known| !stands_for(bulk, known));
        list.push(bulk.clone());
    }
}
