//! `wizards stress`.

mod report;
mod saving;

use super::testing::{shared_help, Setting};
use super::Subcommand;
use crate::cli::terminal::{say, say_any, warn};
use crate::cli::{Arguments, Failure, Fallible};
use crate::hunt::{self, Hunt};
use crate::judging::examiner::Examiner;
use crate::judging::outcome::TestResult;
use crate::judging::report::conclusion::Conclusion;
use crate::judging::report::show::Show;
use crate::judging::report::summary::{self, headlines, suspects};
use crate::judging::statistics::{Inputs, Scope, Statistics};
use crate::process::{self, Limits};
use crate::programs::{BuildMode, Checked};
use crate::task::Sample;
use crate::test_files::folder::TestFiles;
use crate::text::counted;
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

struct Plan {
    seed: u64,
    duration: Duration,
    jobs: usize,
    /// How many of the samples are the user's own tests.
    own_tests: usize,
    scope: Scope,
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
    let (found, left_out) = setting.tests(&arguments)?;
    // Among the tests that were only found is the last finding, which may be saved over.
    let named = found.tests.iter().filter(|_| arguments.has("--tests"));
    setting.task.files.extend(named.flat_map(TestFiles::paths).cloned());
    let saving = arguments.path("--save").map(|path| Saving::new(path, &setting.files()));
    let saving = saving.transpose()?;
    setting.must_be_unambiguous()?;
    let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let seed = arguments.seed()?.unwrap_or(clock.subsec_micros().into());
    let duration = arguments.seconds("--seconds")?.unwrap_or(DEFAULT_SECONDS);
    let as_jobs = |text: &str| text.parse().ok().filter(|jobs| (1..=MOST_JOBS).contains(jobs));
    let jobs = arguments.value("--jobs", "a whole number from 1 to 256", as_jobs)?;
    let jobs = jobs.unwrap_or_else(|| usual_jobs(setting.task.options.limits));
    if setting.task.options.generator.is_none() && setting.task.rules.is_none() {
        return Err(arguments.wrong(NO_INPUTS));
    } else if setting.task.options.generator.is_none() {
        setting.task.rules()?.must_be_possible()?;
    }

    let own_tests = found.tests.len();
    let samples = found.tests.iter().map(Sample::read).collect::<Result<Vec<_>, _>>();
    setting.task.samples.splice(..0, samples.map_err(Failure::Usage)?);
    let tests = counted(own_tests, "test");
    say_any(found.places().map(|places| format!("starting from {tests} in {places}")))?;

    let (mut result, checked) = (Leavings::default(), setting.checked());
    let inputs =
        if setting.task.options.generator.is_some() { Inputs::Generator } else { Inputs::Format };
    let plan = Plan { seed, duration, jobs, own_tests, scope: setting.scope(inputs, left_out) };
    let outcome = checked.build_beside(|| stress(&setting, plan, &checked, &mut result));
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
    Plan { seed, duration, jobs, own_tests, scope }: Plan,
    checked: &Arc<Checked>,
    Leavings { found, is_seed_ignored, last_line }: &mut Leavings,
) -> Fallible {
    let programs = setting.build(REFERENCE_TIME, BuildMode::Hunting, Arc::clone(checked))?;
    let (task, generator) =
        (&setting.task, setting.task.options.generator.as_ref().map(|(it, _)| it.name()));
    let hunt = Hunt { task, own_tests, seed, duration, generator, has_checks: checked.exists() };
    let specimen = |statistics: &Statistics| {
        let result = statistics.finding().or(statistics.slow()).or(suspects(statistics).next())?;
        let input = programs.judge.as_given(&result.case.input).into();
        Some(Specimen { input, answer: result.trusted_answer().map(Vec::from) })
    };
    programs.at_work(jobs, |workers| {
        let examiner = Examiner::new(task, workers, scope, Hunt::time_to_calibrate(duration));
        let (mut examiner, mut checks, mut ending) = hunt.search(examiner);
        if let Err(Failure::Usage(why)) = &ending {
            if !has_a_failure_of_its_own(&examiner.statistics) {
                return ending;
            }
            warn(why);
            ending = Err(Failure::Found);
        }
        *found = specimen(&examiner.statistics);
        if found.is_none() {
            ending.clone()?;
        }
        headlines(&examiner.statistics).iter().try_for_each(|line| say(line))?;
        // After an interruption or a failure, a finding is shown as it is.
        let format = task.rules.as_ref().filter(|_| ending.is_ok()).map(|rules| &rules.format);
        let budget = duration.max(DEFAULT_SECONDS);
        if let Some(shrunk) = format.and_then(|format| hunt::shrink(format, &mut examiner, budget))
        {
            *found = specimen(&examiner.statistics);
            report::shrinking(&shrunk)?;
            ending = shrunk.ending.map(drop);
        }
        if ending.is_ok() && examiner.statistics.finding().is_none() {
            if let Some(format) = format {
                let may_be_illegal = examiner.statistics.rejected() > 0;
                checks.shrink(format, examiner.workers, may_be_illegal, budget / 2);
            }
            checks.note_a_lapse(checked.exists().then(|| checked.build().err().cloned()).flatten());
        }
        *is_seed_ignored = !hunt.can_be_replayed(examiner.workers);

        let statistics = &examiner.statistics;
        Report { task, show: Show { programs: &programs } }.inputs(statistics, &checks)?;
        let conclusion = Conclusion::of(statistics);
        if let Conclusion::Passed | Conclusion::Failed | Conclusion::InDoubt(_) = conclusion {
            *last_line = Some(summary::last_line(statistics, examiner.reach(), &checks));
        }
        ending.and(conclusion.ending(statistics))
    })
}

/// Whether the attempt has failed, even if the reference turns out to be wrong.
fn has_a_failure_of_its_own(statistics: &Statistics) -> bool {
    let rests_on_the_reference = |TestResult { case, trial, .. }: &TestResult| {
        let is_answered = !case.has_its_own_answer() && trial.answer().known().is_some();
        is_answered && trial.has_failed_by_its_output()
    };
    statistics.examples().any(|it| it.outcome.is_a_failure() && !rests_on_the_reference(it))
}
