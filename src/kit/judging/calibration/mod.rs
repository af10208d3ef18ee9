//! Decides which inputs are put to the reference. It sees the reference's runs and nothing of the
//! attempt's output, so it can keep a question from being asked, and can take back no answer.

pub mod probes;
pub mod reach;

use super::reference::{Answer, Response, BRIEF, PATIENT};
use crate::cli::terminal::Progress;
use crate::cli::Fallible;
use crate::format::generate::{Aim, Generated};
use crate::format::InputSize;
use crate::rules::Rules;
use probes::{FirstLook, Probe, Prober};
use reach::Reach;
use std::time::Duration;

/// Gives the reference alone an input, and waits so long for the answer.
pub type Ask<'a> = dyn FnMut(&[u8], Duration) -> Fallible<Response> + 'a;

pub struct Calibration<'a> {
    reach: Reach,
    /// The format that probes are made from. `None` if there is none, or no reference to probe.
    rules: Option<&'a Rules>,
    /// How much more time the probes may take.
    budget: Duration,
    first_look: Option<FirstLook>,
}

/// One question to the reference, and what came of it.
pub struct Asked<'a> {
    pub input: &'a [u8],
    pub size: &'a InputSize,
    pub wait: Duration,
    pub response: &'a Response,
    /// So much effort holds nothing up.
    pub allowance: Duration,
}

impl<'a> Calibration<'a> {
    pub fn new(rules: Option<&'a Rules>, budget: Duration) -> Self {
        Self { reach: Reach::new(rules.is_some()), rules, budget, first_look: None }
    }

    pub fn reach(&self) -> &Reach {
        &self.reach
    }

    pub fn has_begun(&self) -> bool {
        self.first_look.is_some()
    }

    /// Makes the probes that are due. A reference that is never slow gets only the first look.
    pub fn update(&mut self, ask: &mut Ask) -> Fallible {
        let Some(rules) = self.rules else { return Ok(()) };
        let look = match self.first_look {
            Some(look) => look,
            None => probes::first_look(&mut Probing { calibration: self, rules, ask })?,
        };
        self.first_look = Some(look);
        if (look.is_steep || self.reach.has_been_slow()) && !self.reach.has_its_caps() {
            let _progress = Progress::of("finding how far the reference reaches");
            let bounds = rules.format.dimensions().bounds();
            let prober = &mut Probing { calibration: self, rules, ask };
            let caps = probes::caps(&bounds, look.quick, prober)?;
            self.reach.hold_to(caps, &bounds);
        }
        Ok(())
    }

    /// A delay that nothing explains may be the machine's doing, so the reference is asked again.
    /// Gives the second response, if that is the one to go by.
    pub fn learn(&mut self, asked: Asked, ask: &mut Ask) -> Fallible<Option<Response>> {
        let Asked { input, size, wait, response, allowance } = asked;
        let delay = |response: &Response| response.delay(input, allowance);
        let is_surprised = wait != PATIENT && self.reach.is_surprised_by(size, delay(response));
        let again = is_surprised.then(|| ask(input, wait)).transpose()?;
        let quicker = again.filter(|again| again.effort < response.effort / 2);
        let response = quicker.as_ref().unwrap_or(response);
        self.reach.note(size, &response.answer, wait, delay(response));
        Ok(quicker)
    }
}

struct Probing<'p, 'a, 'k> {
    calibration: &'p mut Calibration<'a>,
    rules: &'a Rules,
    ask: &'p mut Ask<'k>,
}

impl Prober for Probing<'_, '_, '_> {
    fn has_time(&self) -> bool {
        !self.calibration.budget.is_zero()
    }

    fn probe(&mut self, aim: Aim) -> Fallible<Option<Probe>> {
        let Ok(Generated { text, size, .. }) = self.rules.generate(0, aim) else { return Ok(None) };
        let (mut spent, allowance) = (Duration::ZERO, Duration::ZERO);
        let mut ask = |input: &[u8], wait| (self.ask)(input, wait).inspect(|it| spent += it.time);
        let first = ask(&text, BRIEF)?;
        let asked = Asked { input: &text, size: &size, wait: BRIEF, response: &first, allowance };
        let response = self.calibration.learn(asked, &mut ask)?.unwrap_or(first);
        self.calibration.budget = self.calibration.budget.saturating_sub(spent);
        Ok(Some(Probe {
            bytes: text.len(),
            lack: if let Answer::OutOf(resource) = response.answer { Some(resource) } else { None },
            effort: response.effort,
            delay: response.delay(&text, allowance),
        }))
    }
}
