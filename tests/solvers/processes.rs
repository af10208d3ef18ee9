//! Each solver as a process: untidy input, refusals, arguments and broken streams.

use crate::common::*;
use crate::problems::{first_difference, Problem, Strictness};
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

/// The exit status, stdout and stderr.
fn run(name: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let output = piped(Command::new(program(name)).args(arguments), input.as_ref());
    (output.status.code().unwrap(), text(&output.stdout), text(&output.stderr))
}

fn start(name: &str) -> Child {
    let mut command = Command::new(program(name));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn untidy_input_gets_the_same_answer(problem: &Problem) {
    let [clean, _] = &problem.first_sample().texts();
    let crlf = clean.replace('\n', "\r\n");
    let mut forms: Vec<Vec<u8>> = vec![
        crlf.clone().into(),
        clean.replace('\n', "\r").into(),
        clean.replacen('\n', "\r\n", 1).into(),
        clean.trim_end().into(),
        format!("\u{FEFF}{clean}").into(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
    ];
    if problem.strictness != Strictness::Bytes {
        let decorate = |token: &str| {
            // A token such as 0110 is a string of digits.
            if token.parse::<u64>().is_ok_and(|number| number.to_string() == token) {
                format!("+00{token} ")
            } else {
                format!("{token} ")
            }
        };
        forms.extend([
            format!("\n \n{}\n\n", clean.replace(' ', " \t ").replace('\n', " \n\n")).into(),
            clean.replace('\n', " ").into(),
            clean.replace(' ', "\n").into(),
            clean.replace(' ', "\u{A0}").replace('\n', "\u{A0}\n").into(),
            clean.split_whitespace().map(decorate).collect::<String>().into(),
        ]);
    }
    let want = run(&problem.name, &[], clean);
    assert_eq!((want.0, &*want.2), (0, ""));
    for form in forms {
        assert_eq!(
            run(&problem.name, &[], &form),
            want,
            "{}: {}",
            problem.name,
            form.escape_ascii()
        );
    }
}

pub fn answers_without_waiting_for_the_end(problem: &Problem) {
    let (mut child, [input, answer]) = (start(&problem.name), problem.first_sample().texts());
    let mut stdin = child.stdin.take().unwrap();
    input.bytes().for_each(|byte| stdin.write_all(&[byte]).unwrap());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(first_difference(problem.strictness, &output.stdout, answer.as_bytes()), None);
}

#[test]
fn leftover_tokens_get_a_note_and_status_0_in_cf168e_and_cf168a() {
    let note = "cf168e: line 3: ignored \"31\" and what follows; is a count too small?\n";
    assert_eq!(run("cf168e", &[], "1\n10 21\n31 10\n"), (0, "First\n".into(), note.into()));
    assert_eq!(run("cf168a", &[], b"10 1 14 \xC2"), (0, "1\n".into(), String::new()));
}

pub fn bad_input_gets_one_line_and_status_1(problem: &Problem) {
    let [clean, _] = &problem.first_sample().texts();
    let cut_short = clean.trim_end().rsplit_once([' ', '\n']).unwrap().0;
    let (_, answer, _) = run(&problem.name, &[], clean);
    for input in ["", cut_short, &format!("Input\n{clean}"), &"9".repeat(100)] {
        let (status, stdout, stderr) = run(&problem.name, &[], input);
        assert_eq!((status, stderr.lines().count()), (1, 1), "{}: {stderr}", problem.name);
        assert!(stderr.starts_with(&format!("{}: line ", problem.name)), "{stderr}");
        assert!(answer.starts_with(&stdout) && (stdout.is_empty() || stdout.ends_with('\n')));
    }
}

#[test]
fn cf168e_s_answers_before_an_error_are_not_lost() {
    let (status, stdout, stderr) =
        run("cf168e", &[], format!("30000\n{}1 x\n", "1 1\n".repeat(20_000)));
    assert!(status == 1 && stdout == "First\n".repeat(20_000));
    assert_eq!(
        stderr,
        "cf168e: line 20002: expected number b (0 to 18446744073709551615), found \"x\"\n"
    );
}

pub fn help_and_other_arguments(Problem { name, .. }: &Problem) {
    let (status, help, stderr) = run(name, &["--help"], "");
    assert_eq!((status, &*stderr), (0, ""));
    assert!(
        help.starts_with(&format!("Usage: {name} < INPUT\n"))
            && help.contains("Input:")
            && help.contains("Output:")
    );
    for arguments in [&["input.txt"][..], &["-h"], &["--help", "x"]] {
        assert_eq!(run(name, arguments, ""), (2, String::new(), help.clone()));
    }
}

#[test]
fn a_closed_pipe_ends_cf168b_quietly() {
    let mut child = start("cf168b");
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let feeder = std::thread::spawn(move || while stdin.write_all(&[b'a'; 4096]).is_ok() {});
    stdout.read_exact(&mut [0]).unwrap();
    drop(stdout);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
    feeder.join().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn cf168a_reports_other_failures() {
    use std::fs::File;
    let sample = || File::open(root().join("samples/cf168a/statement-1.in")).unwrap();
    for (stdin, stdout, message) in [
        (sample(), File::create("/dev/full").unwrap(), "cannot write the output: No space"),
        (sample(), sample(), "cannot write the output: Bad file"),
        (
            File::open(root()).unwrap(),
            File::create("/dev/null").unwrap(),
            "cannot read the input: Is a directory",
        ),
    ] {
        let output = Command::new(program("cf168a")).stdin(stdin).stdout(stdout).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stderr).starts_with(&format!("cf168a: {message}")), "{output:?}");
    }
}
