//! A fresh, small copy of this command that starts one child, enforces its limits, kills its
//! process group at the end, and leaves the figures in a file.

use super::super::{check_interruption, poll_until, Limits, Usage};
use super::calls::{ending_of, getpagesize, kill, set_limit, Resource, SIGKILL};
use std::ffi::{c_int, OsString};
use std::os::unix::process::{parent_id, CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fs, io};

const FLAG: &str = "--supervise";
const MEMORY_CHECK_PERIOD: Duration = Duration::from_millis(10);

/// The arguments that make this command a supervisor. The child's command must follow.
pub fn arguments(report: &Path, limits: Limits) -> Vec<OsString> {
    let numbers = [
        limits.time.as_nanos() as u64,
        limits.memory_bytes,
        limits.stack_bytes.unwrap_or(0),
        std::process::id().into(),
    ];
    [FLAG.into(), report.into()]
        .into_iter()
        .chain(numbers.map(|number| number.to_string().into()))
        .collect()
}

/// The figures in a report, or the error that it holds instead.
pub fn read_report(report: &str) -> io::Result<Usage> {
    match report.split(' ').map(str::parse).collect::<Result<Vec<u64>, _>>().as_deref() {
        Ok(&[status, time, processor_time, peak_bytes]) => Ok(Usage {
            status: ExitStatus::from_raw(status as c_int),
            time: Duration::from_nanos(time),
            processor_time: Some(Duration::from_nanos(processor_time)),
            peak_bytes: Some(peak_bytes),
        }),
        _ => Err(io::Error::other(report.to_owned())),
    }
}

/// Becomes a supervisor, and never returns, if these arguments ask for that.
pub fn supervise_if_asked(arguments: &[OsString]) {
    let [flag, report, time, memory, stack, parent, program, rest @ ..] = arguments else { return };
    if flag != FLAG {
        return;
    }
    let numbers = [time, memory, stack, parent].map(|number| number.to_str()?.parse::<u64>().ok());
    let [Some(time), Some(memory_bytes), Some(stack), Some(parent)] = numbers else { return };
    let limits = Limits {
        time: Duration::from_nanos(time),
        memory_bytes,
        stack_bytes: (stack > 0).then_some(stack),
    };
    let figures = supervise(Command::new(program).args(rest), limits, parent);
    let written = fs::write(report, figures.unwrap_or_else(|error| error.to_string()));
    std::process::exit(written.is_err().into())
}

fn supervise(command: &mut Command, limits: Limits, parent: u64) -> io::Result<String> {
    super::catch_interruptions();
    set_inherited_limits(limits);
    // SAFETY: the closure does nothing. Having one makes std fork, and a forked child, unlike a
    // spawned one, is not charged for the pages of this program's code.
    unsafe { command.process_group(0).pre_exec(|| Ok(())) };
    let started = Instant::now();
    let child = command.spawn()?.id() as c_int;
    let whole_group = -child;

    let (mut peak_bytes, mut last_check) = (0, started);
    let ending = poll_until(|| {
        if last_check.elapsed() > MEMORY_CHECK_PERIOD {
            (peak_bytes, last_check) = (peak_bytes.max(largest_resident(child)), Instant::now());
        }
        let is_orphaned = u64::from(parent_id()) != parent;
        let is_over_a_limit = started.elapsed() > limits.time || peak_bytes > limits.memory_bytes;
        if is_orphaned || is_over_a_limit || check_interruption().is_err() {
            kill(whole_group, SIGKILL);
            // It may have left its group.
            kill(child, SIGKILL);
        }
        ending_of(child)
    });
    let time = started.elapsed();
    kill(whole_group, SIGKILL);
    let ending = ending?;
    let peak_bytes = peak_bytes.max(ending.peak_bytes);
    let (time, processor_time) = (time.as_nanos(), ending.processor_time.as_nanos());
    Ok(format!("{} {time} {processor_time} {peak_bytes}", ending.status))
}

fn set_inherited_limits(limits: Limits) {
    if let Some(bytes) = limits.stack_bytes {
        set_limit(Resource::StackBytes, bytes);
    }
    set_limit(Resource::CoreBytes, 0);
    // No child gets this far within its time. It ends one that spins after we are killed.
    const MOST_BUSY_THREADS: u64 = 16;
    set_limit(Resource::ProcessorSeconds, (limits.time.as_secs() + 1) * MOST_BUSY_THREADS);
}

/// The resident bytes of the largest process in the group, or 0 where there is no `/proc`.
fn largest_resident(group: c_int) -> u64 {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let in_group = processes
        .filter_map(|entry| group_and_pages(&entry))
        .filter(|&(its_group, _)| its_group == group);
    in_group.map(|(_, pages)| pages).max().unwrap_or(0) * getpagesize() as u64
}

/// A process's group and its resident pages: fields 5 and 24 of its `stat` file.
fn group_and_pages(entry: &fs::DirEntry) -> Option<(c_int, u64)> {
    let _process_id: u32 = entry.file_name().to_str()?.parse().ok()?;
    let stat = fs::read(entry.path().join("stat")).ok()?;
    // Field 2 is the program's name in brackets, and may hold any byte.
    let after_name = stat.rsplit(|&byte| byte == b')').next()?;
    let fields: Vec<_> = std::str::from_utf8(after_name).ok()?.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3);
    Some((field(5)?.parse().ok()?, field(24)?.parse().ok()?))
}
