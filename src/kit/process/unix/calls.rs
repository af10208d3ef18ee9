//! The system calls that std lacks, behind safe functions.

use std::ffi::{c_char, c_int, c_long, c_short, c_ulong};
use std::io;
use std::time::Duration;

pub const SIGHUP: c_int = 1;
pub const SIGINT: c_int = 2;
pub const SIGQUIT: c_int = 3;
pub const SIGKILL: c_int = 9;
pub const SIGTERM: c_int = 15;
pub const SIG_DFL: usize = 0;
pub const SIG_IGN: usize = 1;
pub const SIGCHLD: c_int = if cfg!(target_os = "linux") { 17 } else { 20 };
pub const SIGSTOP: c_int = if cfg!(target_os = "linux") { 19 } else { 17 };
pub const SIGCONT: c_int = if cfg!(target_os = "linux") { 18 } else { 19 };
pub const SIGWINCH: c_int = 28;
const WNOHANG: c_int = 1;
const POLLIN: c_short = 1;

#[derive(Clone, Copy)]
pub enum Resource {
    ProcessorSeconds = 0,
    FileBytes = 1,
    StackBytes = 3,
    CoreBytes = 4,
}

#[cfg(target_env = "gnu")]
type ResourceLimit = std::ffi::c_ulong;
#[cfg(not(target_env = "gnu"))]
type ResourceLimit = u64;

#[derive(Default)]
#[repr(C)]
struct ResourceUsage {
    /// Seconds and microseconds, in the program and then in the system.
    times: [[c_long; 2]; 2],
    peak_resident: c_long,
    /// Thirteen more fields, and room to spare.
    rest: [c_long; 31],
}

#[repr(C)]
struct Watched {
    descriptor: c_int,
    wanted: c_short,
    happened: c_short,
}

unsafe extern "C" {
    fn poll(watched: *mut Watched, count: c_ulong, milliseconds: c_int) -> c_int;
    fn write(descriptor: c_int, bytes: *const u8, count: usize) -> isize;
    pub safe fn getpgid(process: c_int) -> c_int;
    pub safe fn geteuid() -> u32;
    /// A negative `process` stands for a whole group.
    pub safe fn kill(process: c_int, signal: c_int) -> c_int;
    pub safe fn raise(signal: c_int) -> c_int;
    pub safe fn flock(descriptor: c_int, how: c_int) -> c_int;
    pub fn close(descriptor: c_int) -> c_int;
    pub safe fn nice(by: c_int) -> c_int;
    pub fn access(path: *const c_char, wish: c_int) -> c_int;
    pub safe fn getpagesize() -> c_int;
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [ResourceLimit; 2]) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[ResourceLimit; 2]) -> c_int;
    safe fn wait4(
        process: c_int,
        status: &mut c_int,
        options: c_int,
        usage: &mut ResourceUsage,
    ) -> c_int;
    /// # Safety
    /// `handler` must be `SIG_DFL`, `SIG_IGN`, or a function that is safe to run in a signal.
    pub fn signal(signal: c_int, handler: usize) -> usize;
}

/// The soft limit and the hard one.
pub fn limits(resource: Resource) -> [u64; 2] {
    let mut limits = [ResourceLimit::MAX; 2];
    getrlimit(resource as c_int, &mut limits);
    limits.map(|limit| u64::try_from(u128::from(limit)).unwrap_or(u64::MAX))
}

/// Sets the soft limit that a child inherits, as far as the hard limit allows.
pub fn set_limit(resource: Resource, wanted: u64) {
    let mut limits = [0; 2];
    if getrlimit(resource as c_int, &mut limits) == 0 {
        let [_, hard] = limits;
        let soft = ResourceLimit::try_from(wanted).map_or(hard, |wanted| wanted.min(hard));
        setrlimit(resource as c_int, &[soft, hard]);
    }
}

/// Waits until any of these can be read or has ended, and tells which. `None` is never ready.
pub fn ready<const N: usize>(descriptors: [Option<c_int>; N], wait: Duration) -> [bool; N] {
    let mut watched = descriptors.map(|each| Watched {
        descriptor: each.unwrap_or(-1),
        wanted: POLLIN,
        happened: 0,
    });
    // SAFETY: the pointer is to `N` entries. After a signal, none is marked.
    unsafe { poll(watched.as_mut_ptr(), N as c_ulong, wait.as_micros().div_ceil(1000) as c_int) };
    watched.map(|each| each.happened != 0)
}

/// Writes one byte, as a signal's handler may.
pub fn nudge(descriptor: c_int) {
    // SAFETY: the pointer is to one byte.
    unsafe { write(descriptor, &0, 1) };
}

pub struct Ending {
    pub status: c_int,
    pub processor_time: Duration,
    pub peak_bytes: u64,
}

/// How `child` has ended, or `None` while it runs.
pub fn ending_of(child: c_int) -> io::Result<Option<Ending>> {
    let (mut status, mut usage) = (0, ResourceUsage::default());
    let ended = wait4(child, &mut status, WNOHANG, &mut usage);
    if ended == -1 {
        return Err(io::Error::last_os_error());
    }
    // On macOS the microseconds have only 32 bits, and memory is counted in bytes.
    let duration = |[seconds, micros]: [c_long; 2]| {
        Duration::from_secs(seconds as u64) + Duration::from_micros((micros as u32).into())
    };
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let processor_time = usage.times.map(duration).iter().sum();
    Ok((ended == child).then_some(Ending {
        status,
        processor_time,
        peak_bytes: usage.peak_resident as u64 * unit,
    }))
}

/// The processor time of a `child` that still runs.
#[cfg(target_os = "macos")]
pub fn processor_time_of(child: c_int) -> Option<Duration> {
    unsafe extern "C" {
        /// The first version of its figures has 96 bytes: an id of 16, and then the two times.
        fn proc_pid_rusage(process: c_int, version: c_int, figures: &mut [u64; 12]) -> c_int;
        safe fn mach_timebase_info(nanoseconds_in_a_tick: &mut [u32; 2]) -> c_int;
    }
    let (mut figures, mut fraction) = ([0; 12], [1, 1]);
    // SAFETY: there is room for the version that is asked for.
    (unsafe { proc_pid_rusage(child, 0, &mut figures) } == 0).then_some(())?;
    mach_timebase_info(&mut fraction);
    Some(Duration::from_nanos(figures[2] + figures[3]) * fraction[0] / fraction[1])
}

/// Linux counts it in hundredths of a second, with the threads and children that have ended.
#[cfg(not(target_os = "macos"))]
pub fn processor_time_of(child: c_int) -> Option<Duration> {
    let figures = std::fs::read_to_string(format!("/proc/{child}/stat")).ok()?;
    let times = figures.rsplit_once(") ")?.1.split(' ').skip(11).take(4);
    times.map(|ticks| Some(Duration::from_millis(10 * ticks.parse::<u64>().ok()?))).sum()
}
