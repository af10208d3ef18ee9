//! `wizards stress`: hunts for an input that an attempt gets wrong, and shows it shrunk.

use crate::arguments::Arguments;
use crate::attempt::{Attempt, Choice};
use crate::failure::{Failure, Outcome};
use crate::problems::case::Case;
use crate::problems::compare::{printable, visible, with_lf, Comparison};
use crate::problems::dice::{Dice, Size};
use crate::problems::Problem;
use crate::terminal::{coloured, counted, say, Progress};
use crate::verdict::{Trial, Verdict};
use crate::{process, shrink};
use std::ffi::OsStr;
use std::fs;
use std::time::{Duration, Instant, SystemTime};

const DEFAULT_SECONDS: Duration = Duration::from_secs(10);
/// Starting an attempt costs about as much as this many bytes of input.
const COST_OF_A_RUN: usize = 20_000;
/// What a climb spends on each size, in runs on small inputs.
const RUNS_FOR_A_SIZE: u32 = 10;
const MOST_SHOWN: usize = 4_000;

/// An input that the attempt failed on.
struct Finding {
    origin: String,
    case: Case,
    input: String,
    trial: Trial,
}

#[derive(Default)]
struct Hunt {
    runs: usize,
    largest_passed: usize,
    /// The smallest input that timed out.
    slow: Option<Finding>,
    wrong: Option<Finding>,
}

pub fn run(mut arguments: Arguments) -> Outcome {
    let problem = arguments.problem()?;
    let choice = Choice::take(&mut arguments)?;
    arguments.finish()?;
    let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let seed = arguments.seed()?.unwrap_or(clock.subsec_micros().into());
    let (seconds, time_limit) =
        (arguments.seconds("--seconds")?, arguments.seconds("--time-limit")?);
    let attempt = Attempt::build(problem, &choice, time_limit)?;

    let duration = seconds.unwrap_or(DEFAULT_SECONDS);
    let Hunt { runs, largest_passed, slow, wrong } = hunt(problem, &attempt, seed, duration)?;
    let runs = counted(runs, "input");
    if let Some(Finding { origin, input, trial, .. }) = &slow {
        let (code, size) = (coloured("TLE", false), counted(input.len(), "byte"));
        say(&format!(
            "{code} too slow at this size: {size}, from {origin}, took {}",
            trial.details[0]
        ))?;
    }
    let found = match wrong {
        Some(wrong) => {
            let (code, size) = (coloured(wrong.trial.verdict.code(), false), wrong.input.len());
            say(&format!(
                "{code} after {runs}, on {} from {}",
                counted(size, "byte"),
                wrong.origin
            ))?;
            Some(shrunk(problem, &attempt, wrong, duration.max(DEFAULT_SECONDS))?)
        }
        None => {
            let news = coloured("no wrong answer", slow.is_none());
            say(&format!("{news} in {runs}; the largest that passed had {largest_passed} bytes"))?;
            slow
        }
    };
    if let Some(finding) = &found {
        show(problem, finding)?;
    }

    let mut replay = format!("wizards stress {} --seed {seed}", problem.name);
    for (option, value) in [("--seconds", seconds), ("--time-limit", time_limit)] {
        replay.extend(value.map(|value| format!(" {option} {}", value.as_secs_f64())));
    }
    replay.extend(choice.words().iter().map(|word| format!(" {}", quoted(word))));
    say(&format!("replay: {replay}"))?;

    let Some(finding) = found else { return Ok(()) };
    if let Some(path) = arguments.path("--save") {
        fs::write(&path, finding.input).map_err(Failure::cannot("write", &path))?;
        say(&format!("saved: {}", path.display()))?;
    }
    Err(Failure::Found)
}

fn hunt(problem: &Problem, attempt: &Attempt, seed: u64, duration: Duration) -> Outcome<Hunt> {
    let (mut hunt, mut progress, started) = (Hunt::default(), Progress::default(), Instant::now());
    for (index, (origin, case, input)) in samples(problem).chain(climbs(problem, seed)).enumerate()
    {
        process::check_interruption()?;
        if index >= problem.samples.len() && started.elapsed() >= duration {
            break;
        }
        progress
            .show(|| format!("hunting: {} inputs in {} s", hunt.runs, started.elapsed().as_secs()));
        // Staying well below a timeout leaves time for other inputs.
        if hunt.slow.as_ref().is_some_and(|slow| 4 * input.len() > 3 * slow.input.len()) {
            continue;
        }
        let trial = Trial::new(problem, attempt, input.as_bytes(), &(problem.answer)(&case))?;
        hunt.runs += 1;
        match trial.verdict {
            Verdict::Accepted => hunt.largest_passed = hunt.largest_passed.max(input.len()),
            Verdict::TimeLimit => hunt.slow = Some(Finding { origin, case, input, trial }),
            _ => return Ok(Hunt { wrong: Some(Finding { origin, case, input, trial }), ..hunt }),
        }
    }
    Ok(hunt)
}

fn samples(problem: &Problem) -> impl Iterator<Item = (String, Case, String)> + '_ {
    problem.samples.iter().filter_map(|sample| {
        let case = problem.validate(sample.input.as_bytes()).ok()?;
        let input = (problem.write)(&case);
        Some((format!("sample {}", sample.name), case, input))
    })
}

/// Inputs that climb from tiny to the limits, again and again, with the shapes taking turns.
/// They depend on the seed alone, never on the clock, so that a hunt can be replayed.
fn climbs(problem: &Problem, seed: u64) -> impl Iterator<Item = (String, Case, String)> + '_ {
    let mut dice = Dice::new(seed, Size::FULL);
    let mut turns: Vec<_> = (0..=Size::FULL.0).map(|_| dice.index(problem.shapes.len())).collect();
    let (mut steps, mut spent) = (0, 0);
    std::iter::repeat_with(move || {
        // The first climb speeds up, so that an attempt that is slow to start gets to the top.
        let haste = if steps < Size::FULL.0 { steps.min(RUNS_FOR_A_SIZE - 2) } else { 0 };
        if spent >= (RUNS_FOR_A_SIZE - haste) as usize * COST_OF_A_RUN {
            (steps, spent) = (steps + 1, 0);
        }
        let size = 1 + steps % Size::FULL.0;
        turns[size as usize] += 1;
        let shape = &problem.shapes[turns[size as usize] % problem.shapes.len()];
        let case = shape.generate(dice.bits(), Size(size));
        let input = (problem.write)(&case);
        spent += COST_OF_A_RUN + input.len();
        (format!("shape {}", shape.name), case, input)
    })
}

fn shrunk(
    problem: &Problem,
    attempt: &Attempt,
    mut best: Finding,
    budget: Duration,
) -> Outcome<Finding> {
    let (mut progress, mut runs) = (Progress::default(), 0);
    let finished = shrink::shrink(problem, best.case.clone(), budget, &mut |case, input| {
        progress.show(|| format!("shrinking: {} bytes after {runs} runs", best.input.len()));
        runs += 1;
        let trial = Trial::new(problem, attempt, input.as_bytes(), &(problem.answer)(case))?;
        let still_fails = trial.verdict == best.trial.verdict;
        if still_fails {
            (best.case, best.input, best.trial) = (case.clone(), input.to_owned(), trial);
        }
        Ok(still_fails)
    })?;
    drop(progress);
    let (size, runs) = (counted(best.input.len(), "byte"), counted(runs, "run"));
    say(&format!(
        "shrunk to {size} in {runs}{}",
        if finished { "" } else { ", when time ran out" }
    ))?;
    Ok(best)
}

fn show(problem: &Problem, finding: &Finding) -> Outcome {
    let section = |title: &str, text: &[u8]| {
        let mut shown = String::new();
        for line in with_lf(&text[..text.len().min(MOST_SHOWN)]).split_inclusive(|&c| c == b'\n') {
            shown += &match problem.comparison {
                Comparison::Bytes => visible(line),
                _ => printable(line.strip_suffix(b"\n").unwrap_or(line)),
            };
            shown += "\n";
        }
        if text.len() > MOST_SHOWN {
            shown += &format!("... and {} bytes more\n", text.len() - MOST_SHOWN);
        }
        say(&format!(
            "--- {title}\n{}",
            if text.is_empty() { "(nothing)" } else { shown.trim_end() }
        ))
    };
    if finding.trial.verdict != Verdict::TimeLimit {
        section("input", finding.input.as_bytes())?;
        section("expected", &(problem.answer)(&finding.case))?;
        section("actual", &finding.trial.run.stdout)?;
        say(&format!("--- {}", finding.trial.details.join("\n")))?;
    } else if finding.input.len() <= MOST_SHOWN {
        section("the slow input", finding.input.as_bytes())?;
    }
    Ok(())
}

/// A word as the user's shell would need it typed. It is only shown, never run.
fn quoted(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=+".contains(c) || cfg!(windows) && c == '\\';
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into_owned();
    }
    format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}
