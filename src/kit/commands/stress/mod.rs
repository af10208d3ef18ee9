//! `wizards stress`.

mod report;
mod samples;
mod saving;

use super::testing::{shared_help, Setting};
use super::Subcommand;
use crate::cli::terminal::{say, say_any};
use crate::cli::{Arguments, Failure, Fallible};
use crate::hunt::{self, Hunt};
use crate::judging::examine::checks::shrink_warnings;
use crate::judging::examine::ledger::{Inputs, Ledger};
use crate::judging::examine::settle::Examiner;
use crate::judging::report::conclusion::Conclusion;
use crate::judging::report::show::Show;
use crate::judging::report::summary::{self, headlines, suspects};
use crate::process::{self, Limits};
use crate::programs::{Checked, Purpose};
use crate::task::Sample;
use crate::test_files::folder::TestFiles;
use crate::test_files::tests_in;
use report::Report;
use saving::{Saving, Specimen};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

pub const COMMAND: Subcommand = Subcommand { name: "stress", help: HELP, run };

const HELP: &str = concat!(
    "\
Usage: wizards stress [PROBLEM] [OPTION]... [ATTEMPT]

Runs the attempt on the samples, then mostly on tiny inputs, and on some up to the limits. The
first one that it gets wrong is shrunk, for up to 10 seconds more or S if that is longer. After
a timeout, the hunt goes on with smaller inputs.

  --seed N           replay a hunt (default: a new one each time)
  --seconds S        how long to hunt (default 10)
  --save FILE        write the input that was found there, and its answer beside it
  --jobs N           how many inputs to try at once (default: one for each core)
  --tests DIR        your samples (default: those that judge finds). They check the reference,
                     run first, and are then mutated
  --generator FILE   prints an input for the seed that is its last argument. It may have others,
                     as in 'gen.cpp 5 -n 10'. PROBLEM may then be left out, and the smallest
                     input that fails is shown as it is
",
    shared_help!(),
    "
Examples:
  wizards stress 168B --save bug.in mine.py
  wizards stress sum.format --reference brute.py mine.cpp"
);

const DEFAULT_SECONDS: Duration = Duration::from_secs(10);
/// How long a reference may take for one input.
const REFERENCE_TIME: Duration = Duration::from_secs(1);
const NO_INPUTS: &str =
    "stress needs a way to make inputs: a problem or a format before the attempt, \
                         as `wizards list --help` shows, or a --generator";
const MOST_JOBS: usize = 256;

struct Options {
    seed: u64,
    duration: Duration,
    jobs: usize,
    /// How many of the samples are the user's own tests.
    own_tests: usize,
    /// How many more of those are for other problems.
    left_out: usize,
}

/// What a hunt leaves, however it ends.
#[derive(Default)]
struct Leavings {
    found: Option<Specimen>,
    is_seed_ignored: bool,
    last_line: Option<String>,
}

fn run(mut arguments: Arguments) -> Fallible {
    let mut setting = Setting::take(&mut arguments)?;
    let tests = arguments.path("--tests").map(|folder| tests_in(&folder)).transpose()?;
    setting.task.files.extend(tests.iter().flatten().flat_map(TestFiles::paths).cloned());
    let saving = arguments.path("--save").map(|path| Saving::new(path, &setting.files()));
    let saving = saving.transpose()?;
    setting.must_be_unambiguous()?;
    let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let seed = arguments.seed()?.unwrap_or(clock.subsec_micros().into());
    let duration = arguments.seconds("--seconds")?.unwrap_or(DEFAULT_SECONDS);
    let as_jobs = |text: &str| text.parse().ok().filter(|jobs| (1..=MOST_JOBS).contains(jobs));
    let jobs = arguments.value("--jobs", "a whole number from 1 to 256", as_jobs)?;
    let jobs = jobs.unwrap_or_else(|| usual_jobs(setting.limits));
    if setting.generator.is_none() && setting.task.rules.is_none() {
        return Err(arguments.wrong(NO_INPUTS));
    } else if setting.generator.is_none() {
        setting.task.rules()?.must_be_possible()?;
    }

    let (samples, left_out) = match tests {
        Some(tests) => (tests.iter().map(Sample::read).collect::<Fallible<_>>()?, 0),
        None => samples::that_judge_would_find(&setting)?,
    };
    let own_tests = setting.task.add_samples(samples);

    let (mut result, checked) = (Leavings::default(), setting.checked());
    let options = Options { seed, duration, jobs, own_tests, left_out };
    let outcome = checked.build_beside(|| stress(&setting, &options, &checked, &mut result));
    // What was found is kept even if the terminal has gone.
    let Leavings { found, is_seed_ignored, last_line } = result;
    let has_found = found.is_some();
    let saved = saving.zip(found).map(|(saving, found)| saving.write(&found));
    if is_seed_ignored {
        let advice =
            "the generator ignores its seed, so there is no replay; --save FILE keeps the input";
        say_any((saved.is_none()).then(|| advice.to_owned()))?;
    } else if matches!(outcome, Ok(()) | Err(Failure::Found | Failure::Interrupted)) || has_found {
        let problem = setting.task.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
        let options = arguments.typed(|option| !["--seed", "--save"].contains(&option));
        let attempt = setting.attempt_words();
        say(&format!("replay: wizards stress{problem} --seed {seed}{options}{attempt}"))?;
    }
    say_any(saved.transpose()?)?;
    say_any(last_line)?;
    outcome
}

/// One for each core, if memory allows each an attempt and a reference at the limit.
fn usual_jobs(limits: Limits) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let affordable =
        process::free_memory().map_or(u64::MAX, |bytes| bytes / (3 * limits.memory_bytes));
    affordable.clamp(1, cores.min(MOST_JOBS) as u64) as usize
}

fn stress(
    setting: &Setting,
    options: &Options,
    checked: &Arc<Checked>,
    Leavings { found, is_seed_ignored, last_line }: &mut Leavings,
) -> Fallible {
    let (task, &Options { seed, duration, jobs, own_tests, left_out }) = (&setting.task, options);
    let panel = setting.build(REFERENCE_TIME, Purpose::Hunting, Arc::clone(checked))?;
    samples::must_fit_the_format(task, &task.samples[..own_tests])?;
    let generator = setting.generator.as_ref().map(|(generator, _)| generator.name());
    let inputs = if generator.is_some() { Inputs::Generator } else { Inputs::Format };
    let hunt = Hunt { task, own_tests, seed, duration, generator, has_checks: checked.exists() };

    let mut keep = |ledger: &Ledger| {
        let entry = ledger.finding().or(ledger.slow()).or(suspects(ledger).next());
        *found = entry.map(|entry| Specimen {
            input: panel.judge.as_given(&entry.case.input).into(),
            answer: entry.trusted_answer().map(Vec::from),
        });
        found.is_some()
    };
    let (ledger, ending) = panel.at_work(jobs, |workers| -> Fallible<_> {
        let (mut examiner, mut ending) = hunt.search(Examiner::new(
            task,
            workers,
            Ledger { left_out, ..Ledger::new(inputs, &panel.answerer) },
        ));
        if !keep(&examiner.ledger) {
            ending.clone()?;
        }
        headlines(&examiner.ledger).iter().try_for_each(|line| say(line))?;
        // After an interruption or a failure, a finding is shown as it is.
        let format = task.rules.as_ref().filter(|_| ending.is_ok()).map(|rules| &rules.format);
        let budget = duration.max(DEFAULT_SECONDS);
        if let Some(shrunk) = format.and_then(|format| hunt::shrink(format, &mut examiner, budget))
        {
            keep(&examiner.ledger);
            report::shrinking(&shrunk)?;
            ending = shrunk.ending.map(drop);
        }
        if let Some(format) = format.filter(|_| examiner.ledger.finding().is_none()) {
            shrink_warnings(format, examiner.workers, &mut examiner.ledger, budget / 2);
        }
        if checked.exists() && ending.is_ok() && examiner.ledger.finding().is_none() {
            let lapse = &mut examiner.ledger.lapse_of_the_checks;
            *lapse = lapse.take().or(checked.build().err().cloned());
        }
        *is_seed_ignored = !hunt.can_be_replayed(examiner.workers);
        Ok((examiner.ledger, ending))
    })?;
    Report { task, show: Show { panel: &panel } }.inputs(&ledger)?;
    let conclusion = Conclusion::of(&ledger);
    let has_checked =
        matches!(conclusion, Conclusion::Passed | Conclusion::Failed | Conclusion::InDoubt(_));
    *last_line = has_checked.then(|| summary::last_line(&ledger));
    ending.and(conclusion.ending(&ledger))
}
