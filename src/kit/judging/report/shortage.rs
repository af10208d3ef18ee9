//! What a hunt says if it has checked little: where the time went, and what to try.

use crate::judging::examine::ledger::{Inputs, Ledger, Times};
use crate::text::counted;

/// A hunt that has checked fewer inputs than this says so.
const FEW_INPUTS: usize = 100;

impl Ledger {
    pub(super) fn shortage(&self) -> Option<String> {
        let checked = if self.has_answers { self.passed() } else { self.unchecked() };
        if checked >= FEW_INPUTS || (self.is_exhausted && checked == self.tried()) {
            return None;
        }
        let (inputs, shares, advice) =
            (counted(checked, "input"), self.shares_of_the_time(), self.advice(checked));
        Some(format!("little was checked: only {inputs}. The time went {shares}; {advice}"))
    }

    fn shares_of_the_time(&self) -> String {
        let Times { reference, attempt, generator } = self.times;
        let total = (reference + attempt + generator).as_secs_f64();
        let talkers =
            if self.is_interactive() { "the attempt and the interactor" } else { "the attempt" };
        let times =
            [("the reference", reference), (talkers, attempt), ("the generator", generator)];
        let shares = times.iter().filter_map(|(who, time)| {
            let percent = (100.0 * time.as_secs_f64() / total).round();
            (percent > 0.0).then(|| format!("{percent}% to {who}"))
        });
        Vec::from_iter(shares).join(", ")
    }

    fn advice(&self, checked: usize) -> String {
        let Times { reference, attempt, generator } = self.times;
        let different = self.count_where(|_| true);
        if self.seeds > 2 * different {
            let (inputs, seeds) =
                (counted(different, "different input"), counted(self.seeds, "seed"));
            return format!(
                "the generator gave only {inputs} for {seeds}, so see that it takes its seed from \
                 its last argument, and not from the clock"
            );
        }
        let smaller = self
            .legend
            .rule_for_small_inputs()
            .map(|rule| format!("smaller inputs, as with --rule '{rule}'"));
        let remedy = if self.answers.refused > checked {
            return "the reference refused most inputs, so try --tests with some that it takes, or a --rule".to_owned();
        } else if self.is_exhausted {
            return "every input has been run, so only a better reference can check more"
                .to_owned();
        } else if generator > reference.max(attempt) {
            "try a faster generator, a format in its place, or".to_owned()
        } else if self.is_interactive() && attempt > reference {
            "each input starts both afresh, so try compiled programs, or".to_owned()
        } else if self.inputs == Inputs::Generator {
            "try smaller inputs, or".to_owned()
        } else {
            smaller.map_or("try".to_owned(), |smaller| format!("try {smaller}, or"))
        };
        format!("{remedy} more --seconds")
    }

    fn is_interactive(&self) -> bool {
        let mut runs = self.tallies.values().filter_map(|tally| tally.example.trial.run());
        runs.any(|run| run.conversation.is_some())
    }
}
