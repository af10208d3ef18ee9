//! What a hunt says if it has checked little: where the time went, and what to try.

use crate::judging::statistics::{Statistics, Times};
use crate::text::counted;

/// A hunt that has checked fewer inputs than this says so.
const FEW_INPUTS: usize = 100;

pub fn shortage(statistics: &Statistics) -> Option<String> {
    let checked =
        if statistics.scope().has_answers { statistics.passed() } else { statistics.unchecked() };
    if checked >= FEW_INPUTS
        || (statistics.coverage().is_exhausted && checked == statistics.tried())
    {
        return None;
    }
    let Times { reference, attempt, generator } = statistics.times;
    let mut runs = statistics.examples().filter_map(|example| example.trial.run());
    let is_interactive = runs.any(|run| run.conversation.is_some());
    let talkers = if is_interactive { "the attempt and the interactor" } else { "the attempt" };
    let times = [("the reference", reference), (talkers, attempt), ("the generator", generator)];
    let shares = times.iter().filter_map(|(who, time)| {
        let percent = (100.0 * time.div_duration_f64(reference + attempt + generator)).round();
        (percent > 0.0).then(|| format!("{percent}% to {who}"))
    });
    let different = statistics.count_where(|_| true);
    let advice = if statistics.coverage().seeds > 2 * different {
        format!(
            "the generator gave only {} for {}, so see that it takes its seed from its last \
             argument, and not from the clock",
            counted(different, "different input"),
            counted(statistics.coverage().seeds, "seed")
        )
    } else if statistics.rejected() > checked {
        "the reference failed on most inputs, so try --tests with some that it takes".to_owned()
    } else if statistics.coverage().is_exhausted {
        "every input has been run, so only a better reference can check more".to_owned()
    } else if is_interactive && attempt > reference {
        "each input starts both afresh, so try compiled programs, or more --seconds".to_owned()
    } else {
        "try more --seconds".to_owned()
    };
    let (inputs, shares) = (counted(checked, "input"), Vec::from_iter(shares).join(", "));
    Some(format!("little was checked: only {inputs}. The time went {shares}; {advice}"))
}
