//! `wizards stress`.

use super::testing::{self, shared_help, Setting};
use super::{explain, Subcommand};
use crate::cli::terminal::{coloured, say, say_any};
use crate::cli::{Arguments, Failure, Outcome, Target};
use crate::judging::compare::Comparison;
use crate::judging::hunt::{Finding, Hunt};
use crate::judging::is_source;
use crate::judging::program::Given;
use crate::judging::verdict::LineEnds;
use crate::problems::Problem;
use crate::process;
use crate::text::{counted, printable, visible, with_lf};
use std::time::{Duration, SystemTime};

pub const COMMAND: Subcommand = Subcommand { name: "stress", help: HELP, run };

const HELP: &str = concat!(
    "\
Usage: wizards stress [PROBLEM] [OPTION]... [ATTEMPT]

Runs the attempt on the samples, then on inputs from tiny up to the limits. The first one that
it gets wrong is shrunk, for up to 10 seconds more or S if that is longer. After a timeout,
the hunt goes on with smaller inputs.

  --seed N           replay a hunt (default: a new one each time)
  --seconds S        how long to hunt (default 10)
  --save FILE        write the input that was found there
  --generator FILE   prints an input for the seed that is its argument. PROBLEM may then be
                     left out, and the smallest input that fails is shown as it is
",
    shared_help!(),
    "
Examples:
  wizards stress 168B --save bug.in mine.py
  wizards stress sum.format --reference brute.py mine.cpp"
);

const DEFAULT_SECONDS: Duration = Duration::from_secs(10);
/// How long a reference may take for one input.
const PATIENCE: Duration = Duration::from_secs(1);
const MOST_SHOWN: usize = 4_000;

fn run(mut arguments: Arguments) -> Outcome {
    let setting = Setting::take(&mut arguments)?;
    let generator = arguments.path("--generator").map(Given::source_or_program);
    let target = arguments.path("--save").map(|path| Target::new("--save", path)).transpose()?;
    if let Some(target) = &target {
        target.must_spare(&setting.files())?;
        target.must_spare(&generator.as_ref().map(Given::files).unwrap_or_default())?;
        if target.real.exists() && (is_source(&target.named) || is_source(&target.real)) {
            return Err(target.refusal("a source file; it needs the name of a file for the input"));
        }
    }
    let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let seed = arguments.seed()?.unwrap_or(clock.subsec_micros().into());
    let duration = arguments.seconds("--seconds")?.unwrap_or(DEFAULT_SECONDS);
    if generator.is_none() {
        setting.task.rules()?.must_be_possible()?;
    }

    let mut found = None;
    let outcome = hunt(&setting, generator.as_ref(), seed, duration, &mut found);
    // What was found is kept even if the terminal has gone.
    let saved = target.zip(found).map(|(target, input)| target.write(&input).map(|()| target));
    if matches!(outcome, Ok(()) | Err(Failure::Found | Failure::Interrupted)) || saved.is_some() {
        let problem = setting.task.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
        let options = arguments.typed(|option| !["--seed", "--save"].contains(&option));
        let attempt = setting.attempt_words();
        say(&format!("replay: wizards stress{problem} --seed {seed}{options}{attempt}"))?;
    }
    say_any(saved.transpose()?.map(|target| format!("saved: {}", target.named.display())))?;
    outcome
}

/// Leaves in `found` the bytes that the attempt failed on, however it ends.
fn hunt(
    setting: &Setting,
    generator: Option<&Given>,
    seed: u64,
    duration: Duration,
    found: &mut Option<Vec<u8>>,
) -> Outcome {
    let (judge, answers) = setting.build(PATIENCE)?;
    let generator = generator.map(testing::generator).transpose()?;
    let mut hunt = Hunt::new(&setting.task, &judge, answers);
    let mut outcome = hunt.search(generator.as_ref(), seed, duration);
    match hunt.wrong.as_ref().or(hunt.slow.as_ref()) {
        Some(finding) => *found = Some(judge.as_given(&finding.input).into()),
        None => outcome.clone()?,
    }
    report_search(&hunt)?;

    // After an interruption or a failure, a finding is shown as it is.
    if let Some(rules) = setting.task.rules.as_ref().filter(|_| outcome.is_ok()) {
        if let Some(mut wrong) = hunt.wrong.take() {
            let (runs, ending) =
                hunt.shrink(&rules.format, &mut wrong, duration.max(DEFAULT_SECONDS));
            *found = Some(judge.as_given(&wrong.input).into());
            let how = match ending {
                Ok(true) => "",
                Ok(false) => ", when time ran out",
                Err(_) => ", when it was stopped",
            };
            let (size, runs) = (counted(wrong.input.len(), "byte"), counted(runs, "run"));
            say(&format!("shrunk to {size} in {runs}{how}"))?;
            hunt.wrong = Some(wrong);
            outcome = ending.map(drop);
        }
    }
    match (&hunt.wrong, &hunt.slow) {
        (Some(wrong), _) => show(&hunt, wrong)?,
        (None, Some(slow)) if slow.input.len() <= MOST_SHOWN => {
            section(&hunt, "the slow input", &slow.input)?
        }
        (None, Some(_)) => {}
        (None, None) => return Ok(()),
    }
    outcome.and(Err(Failure::Found))
}

fn report_search(hunt: &Hunt) -> Outcome {
    // A finding stands, whatever the reference made of other inputs.
    match hunt.answers.refusals() {
        Err(_) if hunt.wrong.is_some() => {}
        refusals => say_any(refusals?)?,
    }
    if let Some(Finding { origin, input, trial, .. }) = &hunt.slow {
        let (code, size) = (coloured("TLE", false), counted(input.len(), "byte"));
        let time = &trial.details[0];
        say(&format!("{code} too slow at this size: {size}, from {origin}, took {time}"))?;
    }
    if let Some(Finding { origin, input, trial, .. }) = &hunt.wrong {
        let (code, size) = (coloured(trial.verdict.code(), false), counted(input.len(), "byte"));
        return say(&format!(
            "{code} after {}, on {size} from {origin}",
            counted(hunt.runs, "input")
        ));
    }
    let Hunt { runs, unchecked, smallest_unchecked, largest_passed, .. } = *hunt;
    if runs == 0 {
        return Err(Failure::Usage("no input could be tried".to_owned()));
    } else if runs > unchecked {
        let news = coloured("no wrong answer", hunt.slow.is_none());
        let checked = counted(runs - unchecked, "input");
        say(&format!("{news} in {checked}; the largest that passed had {largest_passed} bytes"))?;
    }
    if unchecked > 0 {
        let (inputs, lack) = (counted(unchecked, "input"), hunt.answers.lack());
        say(&format!(
            "{inputs} of {smallest_unchecked} bytes or more ran within the limits, \
             but the answers went unchecked, as {lack}"
        ))?;
    }
    Ok(())
}

fn show(hunt: &Hunt, finding: &Finding) -> Outcome {
    let (Finding { input, answer, trial, .. }, judge) = (finding, hunt.judge);
    let title = if judge.line_ends == LineEnds::Crlf { "input, given with CRLF" } else { "input" };
    section(hunt, title, input)?;
    if let Some(answer) = answer {
        section(hunt, "expected", answer)?;
    }
    if let Some(run) = &trial.run {
        section(hunt, "actual", &run.stdout)?;
    }
    say(&format!("--- {}", trial.details.join("\n")))?;
    if trial.run.is_some() && process::check_interruption().is_ok() {
        let complaint = judge.attempt.complaint(&judge.as_given(input));
        say_any(complaint.map(|complaint| format!("--- {complaint}")))?;
    }
    hunt.task.editorial.map_or(Ok(()), |problem| show_why(problem, finding))
}

/// The editorial's reasoning, on the case that was answered wrongly if there is one.
fn show_why(problem: &Problem, Finding { input, trial, .. }: &Finding) -> Outcome {
    let Ok(tidied) = problem.tidy(&input[..]) else { return Ok(()) };
    // Where the answer is not compared as text, each case has one line of it.
    let cases = match problem.comparison {
        Comparison::Bytes => 0,
        _ => (problem.count_cases)(&tidied.text),
    };
    let case = trial.wrong_line.map(|line| line - 1).filter(|&case| case < cases);
    say("--- why")?;
    explain::show(problem, &tidied.text, case)
}

fn section(hunt: &Hunt, title: &str, text: &[u8]) -> Outcome {
    let mut shown = String::new();
    for line in with_lf(&text[..text.len().min(MOST_SHOWN)]).split_inclusive(|&c| c == b'\n') {
        shown += &match hunt.judge.comparison {
            Comparison::Bytes => visible(line),
            _ => printable(line.strip_suffix(b"\n").unwrap_or(line)),
        };
        shown += "\n";
    }
    if text.len() > MOST_SHOWN {
        shown += &format!("... and {} bytes more\n", text.len() - MOST_SHOWN);
    }
    say(&format!("--- {title}\n{}", if text.is_empty() { "(nothing)" } else { shown.trim_end() }))
}
