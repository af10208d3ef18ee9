//! Takes an input through the rooms in order, for both `judge` and `stress`. It hands calibration
//! only the reference's runs, and the outcome only the runs on that input.

use super::calibration::reach::{Forecast, Reach};
use super::calibration::{Asked, Calibration};
use super::outcome::{settle, Doubt, Outcome, TestResult};
use super::reference::{Response, PATIENT};
use super::statistics::{Scope, Statistics};
use super::trial::case::{Case, Question};
use super::trial::Trial;
use super::workers::Workers;
use crate::cli::Fallible;
use crate::format::InputSize;
use crate::task::Task;
use std::time::Duration;

pub struct Examiner<'a> {
    pub task: &'a Task,
    pub workers: &'a mut dyn Workers,
    pub statistics: Statistics,
    calibration: Calibration<'a>,
}

impl<'a> Examiner<'a> {
    /// Calibration may take about so long.
    pub fn new(task: &'a Task, workers: &'a mut dyn Workers, scope: Scope, time: Duration) -> Self {
        let rules = task.rules.as_ref().filter(|_| scope.has_a_reference);
        let statistics = Statistics::new(scope, task.dimensions());
        Self { task, workers, statistics, calibration: Calibration::new(rules, time) }
    }

    pub fn reach(&self) -> &Reach {
        self.calibration.reach()
    }

    /// Comes before the reference is asked about any input but the very smallest.
    pub fn calibrate(&mut self) -> Fallible {
        self.calibration.update(&mut |input, wait| probe(self.workers, input, wait))
    }

    /// Goes on with that, once it has begun, if the reference has since been slow.
    pub fn recalibrate(&mut self) -> Fallible {
        match self.calibration.has_begun() {
            true => self.calibrate(),
            false => Ok(()),
        }
    }

    /// Runs one of `judge`'s tests alone, and settles it.
    pub fn test(&mut self, origin: &str, input: &[u8], question: Question) -> Fallible<TestResult> {
        let mut case = Case::new(origin, input.into(), InputSize::default(), question);
        // Only the reference needs to know how large an input is.
        if !case.has_its_own_answer() && self.statistics.scope().has_a_reference {
            self.calibrate()?;
            case.size = self.task.size_of(input);
            if let Forecast::Beyond(lack) = self.reach().forecast(&case.size, PATIENT) {
                case.question = Question::Beyond(lack);
            }
        }
        let first = self.workers.try_alone(case.clone())?;
        self.examine(&case, first)
    }

    /// Learns from the `first` try of a case, and settles it.
    pub fn examine(&mut self, case: &Case, first: Trial) -> Fallible<TestResult> {
        if let Some(wait) = case.question.wait() {
            let (input, size, response) = (&case.input, &case.size, &first.reference);
            let asked = Asked { input, size, wait, response, allowance: first.allowance() };
            self.calibration.learn(asked, &mut |input, wait| probe(self.workers, input, wait))?;
        }
        match Outcome::of(&first) {
            // There may be no end of these, and one that has repeated already keeps the run from passing.
            outcome @ Outcome::Doubtful(_) if self.statistics.count(outcome) > 0 => {
                Ok(TestResult { case: case.clone(), outcome, trial: first })
            }
            _ => self.settle(case, first),
        }
    }

    pub fn settle(&mut self, case: &Case, first: Trial) -> Fallible<TestResult> {
        let result = settle(case, first, |case| self.workers.try_alone(case))?;
        if let Outcome::FailedOnlyWarm | Outcome::Doubtful(Doubt::Wavering) = result.outcome {
            self.workers.stop_warm_runs();
        }
        Ok(result)
    }
}

fn probe(workers: &mut dyn Workers, input: &[u8], wait: Duration) -> Fallible<Response> {
    let case = Case::new("a probe", input.into(), InputSize::default(), Question::Probe(wait));
    Ok(workers.try_at_once(case)?.reference)
}
