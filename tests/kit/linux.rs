//! What only Linux can show: memory, signals and process groups.

use super::judge::judge_unruly;
use super::*;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;

fn megabytes(line: &str) -> f64 {
    line.split_whitespace().rev().nth(1).unwrap().parse().unwrap()
}

fn with_a_sleeping_child(sandbox: &Sandbox, subcommand: &str) -> Command {
    let mut command = sandbox.command(&[subcommand, "a", "--time-limit", "50", "--"]);
    command.args([&UNRULY, "leave-child-and-sleep"]);
    command
}

fn child_id(sandbox: &Sandbox) -> String {
    let id =
        || Some(fs::read_to_string(sandbox.0.join("child")).ok()?.strip_suffix('\n')?.to_owned());
    eventually("the child starts", id)
}

fn assert_dies(id: &str) {
    let is_alive =
        || fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
    eventually("the child dies", || (!is_alive()).then_some(()));
}

#[test]
fn resident_memory_is_limited_but_not_address_space_or_depth() {
    let sandbox = one_test("judge-memory");
    for (mode, verdict) in
        [("hoard", "MLE"), ("child-hoards", "MLE"), ("reserve", "AC"), ("recurse", "AC")]
    {
        assert_verdict(&judge_unruly(&sandbox, "30", mode), verdict);
    }
}

#[test]
fn the_memory_shown_is_the_program_s_own() {
    let sandbox = one_test("judge-own-memory");
    // The judge holds all of this while the attempt runs.
    sandbox.write("tests/1.in", format!("10 1 14{}", " ".repeat(30 << 20)));
    let used = |mode| megabytes(judge_unruly(&sandbox, "30", mode).stdout.lines().next().unwrap());
    assert!(used("print") < 15.0 && (50.0..65.0).contains(&used("use-50-mb")));
}

#[test]
fn the_group_dies_when_the_test_ends() {
    let sandbox = one_test("judge-group");
    assert_verdict(&judge_unruly(&sandbox, "20", "leave-child"), "AC");
    assert_dies(&child_id(&sandbox));
}

#[test]
fn static_data_over_the_limit_is_refused_untouched() {
    let sandbox = one_test("judge-static");
    sandbox.write("a.rs", "static mut A: [u8; 99 << 20] = [0; 99 << 20];\nfn main() { std::hint::black_box(&raw mut A); print!(\"1\") }");
    assert_verdict(&sandbox.line("judge a --tests tests a.rs"), "AC");
    let reply = sandbox.line("judge a --tests tests --memory-limit 64 a.rs");
    assert_verdict(&reply, "MLE");
    assert_says(&reply, 1, "99 MB of static data");
}

fn kill(signal: i32, target: &str) {
    assert!(Command::new("sh")
        .args(["-c", "kill -$0 $1", &signal.to_string(), target])
        .status()
        .unwrap()
        .success());
}

#[test]
fn the_group_dies_when_the_judge_s_whole_group_is_killed() {
    let sandbox = one_test("judge-killed");
    let mut judge = with_a_sleeping_child(&sandbox, "judge");
    let mut judge = judge.process_group(0).spawn().unwrap();
    let child = child_id(&sandbox);
    kill(9, &format!("-{}", judge.id()));
    judge.wait().unwrap();
    assert_dies(&child);
}

#[test]
fn ctrl_c_shows_the_seed_and_saves_the_best_input_so_far() {
    for (mode, saved) in [("leave-child-and-sleep", false), ("wrong-thrice-and-sleep", true)] {
        let sandbox = Sandbox::new("stress-interrupted");
        let options = "stress a --seed 5 --jobs 1 --time-limit 50 --save bug.in --".split(' ');
        let options = Vec::from_iter(options.chain([&UNRULY, mode, "x"]));
        let stress = sandbox.command(&options).stdout(Stdio::piped()).spawn().unwrap();
        child_id(&sandbox);
        kill(2, &stress.id().to_string());
        let output = stress.wait_with_output().unwrap();
        let (shown, best) =
            (text(&output.stdout), fs::read_to_string(sandbox.0.join("bug.in")).ok());
        assert!(
            output.status.signal() == Some(2)
                && shown.contains("replay: wizards stress cf168a --seed 5 "),
            "{shown}"
        );
        assert_eq!(best.is_some(), saved);
        assert!(
            best.is_none_or(
                |best| best != "10 1 14\n" && shown.contains(&format!("--- input\n{best}"))
            ),
            "{shown}"
        );
    }
}

#[test]
fn the_group_dies_with_the_judge() {
    for (subcommand, signal) in [("judge", 2), ("stress", 15), ("judge", 9)] {
        let sandbox = one_test("judge-signal");
        let mut judge =
            with_a_sleeping_child(&sandbox, subcommand).stdout(Stdio::null()).spawn().unwrap();
        let child = child_id(&sandbox);
        kill(signal, &judge.id().to_string());
        assert_eq!(judge.wait().unwrap().signal(), Some(signal));
        assert_dies(&child);
        if signal != 9 {
            sandbox.assert_tidy();
        }
    }
}

#[test]
fn a_supervisor_that_is_ended_is_replaced() {
    let sandbox = one_test("judge-supervisor");
    sandbox.write("tests/2.in", "10 1 14\n");
    let reply = judge_unruly(&sandbox, "50", "end-supervisor-once");
    assert!(reply.status == 0 && reply.stdout.ends_with("passed 2 of 2 tests\n"), "{reply:?}");
}

#[test]
fn a_child_has_the_one_core_limit_that_stops_a_piped_dump() {
    if fs::read_to_string("/proc/self/limits")
        .unwrap()
        .lines()
        .any(|line| line.contains("core") && line.split_whitespace().nth(5) == Some("0"))
    {
        return skipped("the limit on dumps, which cannot be raised from 0 here");
    }
    assert_verdict(&judge_unruly(&one_test("judge-core"), "50", "core-limit"), "AC");
}

#[test]
fn a_wait_for_a_core_is_not_charged_and_a_sleep_is() {
    let (sandbox, status) =
        (one_test("judge-busy"), fs::read_to_string("/proc/self/status").unwrap());
    let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = allowed.trim().split([',', '-']).next().unwrap();
    let on_the_core = |program: &Path| {
        let mut command = Command::new("taskset");
        command.args(["-c", core]).arg(program).current_dir(&sandbox.0);
        command
    };
    if !Path::new("/proc/self/schedstat").exists() || on_the_core("true".as_ref()).status().is_err()
    {
        return skipped("a busy machine, as there is no schedstat or no taskset");
    }
    let mut others = [(); 9].map(|()| on_the_core(UNRULY.as_ref()).arg("spin").spawn().unwrap());
    let replies =
        ["work", "work-in-turns", "work-in-step", "shout", "sleep", "doze", "shout-and-doze"].map(
            |mode| {
                let words = [
                    "judge",
                    "a",
                    "--tests",
                    "tests",
                    "--time-limit",
                    "1.5",
                    "--",
                    &UNRULY,
                    mode,
                    "1",
                ];
                reply(on_the_core(&program("wizards")).args(words), b"")
            },
        );
    for other in &mut others {
        other.kill().and_then(|()| other.wait()).unwrap();
    }
    let (busy, idle) = replies.split_at(4);
    for reply in busy {
        assert_verdict(reply, "AC");
        assert!(!reply.stdout.contains("repeat"), "{reply:?}");
    }
    idle.iter().for_each(|reply| assert_verdict(reply, "TLE"));
}

#[test]
fn a_stack_that_the_system_lowers_is_named_beside_a_crash() {
    let sandbox = one_test("judge-low-stack");
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -s 4096 && exec \"$@\"", "sh"]).arg(program("wizards"));
    shell.args(["judge", "a", "--tests", "tests", "--", &UNRULY, "recurse", "1"]);
    let reply = reply(shell.current_dir(&sandbox.0), b"");
    assert_verdict(&reply, "RE");
    assert_says(&reply, 1, "this system limits the stack to 4 MB, not 256");
}

#[test]
fn a_temporary_folder_that_runs_nothing_is_named() {
    let mounts = fs::read_to_string("/proc/mounts").unwrap();
    let latest = mounts.lines().rfind(|line| line.contains(" /dev/shm "));
    if !latest.is_some_and(|line| line.contains("noexec")) {
        return skipped("a folder that runs no programs, as /dev/shm is not one");
    }
    let sandbox = one_test("judge-noexec");
    sandbox.write("a.rs", "fn main() { print!(\"1\") }");
    let reply = reply(sandbox.command(&["judge", "a.rs"]).env("TMPDIR", "/dev/shm"), b"");
    assert_says(&reply, 2, "/dev/shm allows no program to run: name another in TMPDIR");
}

#[test]
fn the_build_with_checks_has_begun_and_stands_still_while_a_test_runs() {
    let sandbox = one_test("judge-paused");
    // It stands for a compiler whose build with checks lasts until the attempt has seen it paused.
    let compiler = r#"case "$*" in *overflow-checks*)
        echo $$ > id && mv id compiler; until [ -e seen ]; do :; done;; esac
        until [ -e compiler ] || [ "$1" = -vV ]; do sleep 0.01; done; exec rustc "$@""#;
    sandbox.write("rustc.sh", compiler);
    let attempt = r#"use std::fs::*; fn main() { let here = std::env::var("SANDBOX").unwrap();
        let figures = format!("/proc/{}/stat", read_to_string(here.clone() + "/compiler").unwrap().trim());
        while read_to_string(&figures).is_ok_and(|it| !it.contains(") T")) {}
        write(here + "/seen", "").unwrap(); print!("1") }"#;
    sandbox.write("a.rs", attempt);
    let mut judge =
        sandbox.command(&["judge", "a", "--tests", "tests", "--time-limit", "20", "a.rs"]);
    assert_verdict(&reply(judge.env("RUSTC", "sh rustc.sh"), b""), "AC");
}
