//! `stress` sifts with warm runners and `judge` never does, and they give the same verdicts.
//!
//! Each program must print its number back, and behaves oddly only on 7. So the runner has passed
//! its audits by then, as the samples from 1 to 8 run in order.

use super::*;

fn assert_verdicts(name: &str, file: &str, programs: &[(String, &str)]) {
    let sandbox = Sandbox::with_format(&format!("warm-{name}"), "n;1 <= n <= 8");
    for number in 1..=8 {
        sandbox.write(&format!("tests/{number}.in"), format!("{number}\n"));
        sandbox.write(&format!("tests/{number}.out"), format!("{number}\n"));
    }
    for (source, verdict) in programs {
        sandbox.write(file, source);
        let options = format!("p.format --tests tests --time-limit 3 {file}");
        let fresh = sandbox.line(&format!("judge {options}"));
        let on_seven = fresh.stdout.lines().find(|line| line.contains(" 7.in")).unwrap_or_default();
        assert!(on_seven.starts_with(verdict), "{source}: {fresh:?}");

        let warm = sandbox.line(&format!("stress --seconds 300 {options}"));
        let is_alike = match *verdict {
            "AC" => warm.last_line().starts_with("no wrong answer in 8 inputs"),
            _ => warm.stdout.starts_with(verdict),
        };
        assert!(is_alike && warm.status == fresh.status, "{source}: {warm:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_gets_the_same_verdicts_warm_and_fresh() {
    let program = |(on_seven, verdict)| {
        let start = "import math, os, sys, threading\nn = int(input())";
        let deep = "def deep(left): return deep(left - 1) if left else print(n)";
        let state = "math.runs = getattr(math, 'runs', 0) + 1";
        let end = format!("if n == 7:\n    {on_seven}\nelse:\n    print(n * math.runs)");
        (format!("{start}\n{deep}\n{state}\n{end}\n"), verdict)
    };
    let in_a_thread = "sys.setrecursionlimit(10**6); threading.stack_size(1 << 27); \
                       threading.Thread(target=deep, args=[50000]).start()";
    let programs = [
        ("print(n); sys.exit(); print(0)", "AC"),
        ("print(n); sys.exit(3)", "RE"),
        ("os.write(1, b'7'); os._exit(0)", "AC"),
        ("out = open(1, 'w', closefd=False); out.write('7'); os._exit(0)", "WA"),
        (in_a_thread, "AC"),
        ("deep(50000)", "RE"),
        ("threading.Thread(target=lambda: 1 / 0).start()", "RE"),
        ("threading.Thread(target=lambda: [0] * 10**15).start()", "MLE"),
        ("print(n); threading.Thread(target=lambda: 1 / 0).start()", "AC"),
        ("while True: pass", "TLE"),
        ("while True: print('7' * 99999)", "OLE"),
    ];
    assert_verdicts("python", "a.py", &programs.map(program));
}

#[test]
#[ignore = "needs Java"]
fn java_gets_the_same_verdicts_warm_and_fresh() {
    let program = |(on_seven, verdict)| {
        let source = format!(
            "import java.io.*;
            public class A {{
                static int runs;
                static int deep(int left) {{ return left == 0 ? 7 : deep(left - 1); }}
                public static void main(String[] words) throws Exception {{
                    int n = new java.util.Scanner(System.in).nextInt();
                    if (n == 7) {{ {on_seven} }} else System.out.println(n * ++runs);
                }}
            }}"
        );
        (source, verdict)
    };
    let programs = [
        ("System.out.println(7); System.exit(0); System.out.println(0);", "AC"),
        ("System.out.println(7); System.exit(3);", "RE"),
        ("new PrintWriter(System.out).println(7);", "WA"),
        ("new FileOutputStream(FileDescriptor.out).write('7');", "AC"),
        (r#"new Thread(null, () -> System.out.println(deep(999999)), "", 1 << 28).start();"#, "AC"),
        ("new Thread(() -> System.out.println(deep(-1))).start();", "RE"),
        ("new Thread(() -> System.out.println(new long[1 << 28].length)).start();", "MLE"),
        ("assert n != 7; System.out.println(7);", "AC"),
        ("while (n > 0) {}", "TLE"),
        ("while (n > 0) System.out.write(new byte[99999]);", "OLE"),
    ];
    assert_verdicts("java", "A.java", &programs.map(program));
}

#[test]
#[ignore = "needs Kotlin"]
fn kotlin_keeps_no_state_between_inputs() {
    let source = "var runs = 0\nfun main() = println(readln().toInt() * ++runs)";
    assert_verdicts("kotlin", "a.kt", &[(source.to_owned(), "AC")]);
}

/// The lines that a program has added to the file `log` during a hunt through `count` inputs.
fn logged(name: &str, file: &str, source: &str, count: usize) -> Vec<String> {
    let sandbox = Sandbox::with_format(&format!("warm-{name}"), &format!("n;1 <= n <= {count}"));
    sandbox.write(file, source.replace("LOG", &format!("{:?}", sandbox.0.join("log"))));
    let reply =
        sandbox.line(&format!("stress p.format --seconds 300 --time-limit 60 --jobs 1 {file}"));
    assert_eq!(reply.status, 0, "{reply:?}");
    sandbox.read("log").lines().map(String::from).collect()
}

fn kinds(lines: &[String]) -> usize {
    std::collections::HashSet::<_>::from_iter(lines).len()
}

#[test]
#[ignore = "needs Python"]
fn python_runs_are_forks_whose_hash_seed_changes_at_times() {
    let hashes = logged("forks", "a.py", "print(hash('a'), file=open(LOG, 'a'), flush=True)", 200);
    assert!((5..30).contains(&kinds(&hashes)), "{} of {}", kinds(&hashes), hashes.len());
}

#[test]
#[ignore = "needs Java"]
fn java_runs_share_a_process() {
    let source = r#"class A { public static void main(String[] a) throws Exception {
        try (java.io.Writer log = new java.io.FileWriter(LOG, true)) {
            log.write(ProcessHandle.current().pid() + "\n"); } } }"#;
    let processes = logged("process", "A.java", source, 40);
    assert!(processes.len() >= 40 && kinds(&processes) == 2, "{processes:?}");
}

#[test]
#[ignore = "needs Java 25, in the folder that JDK_25 names"]
fn a_program_that_uses_io_readln_gets_each_input() {
    let sandbox = Sandbox::with_format("warm-readln", "n;1 <= n <= 8");
    let source = "class A { public static void main(String[] a) { IO.println(Integer.parseInt(IO.readln())); } }";
    sandbox.write("A.java", source);
    sandbox.write("B.java", source);
    let tools = PathBuf::from(std::env::var_os("JDK_25").expect("JDK_25 is set")).join("bin");
    let mut stress = sandbox.command(&[
        "stress",
        "p.format",
        "--seconds",
        "300",
        "--reference",
        "B.java",
        "A.java",
    ]);
    let reply =
        reply(stress.env("JAVA", tools.join("java")).env("JAVAC", tools.join("javac")), b"");
    assert_says(&reply, 0, "no wrong answer in 8 inputs");
    assert!(!reply.stdout.contains("failed on") && !reply.stdout.contains("repeat"), "{reply:?}");
}

#[test]
#[ignore = "needs Java and Python"]
fn a_reference_refuses_by_an_assertion_in_any_thread() {
    let java = "class A { public static void main(String[] a) { new Thread(() -> {
        int n = new java.util.Scanner(System.in).nextInt(); assert n < 4 : \"illegal input\"; System.out.println(1); }).start(); } }";
    let python = "import threading\ndef main():\n    assert int(input()) < 4, 'illegal input'\n    print(1)\nthreading.Thread(target=main).start()";
    for (file, source) in [("A.java", java), ("a.py", python)] {
        let sandbox = Sandbox::with_format("warm-assertions", "n;1 <= n <= 9");
        sandbox.write(file, source);
        let reply = sandbox.line(&format!(
            "stress p.format --seconds 300 --time-limit 60 --reference {file} -- {} print 1",
            *UNRULY
        ));
        assert_says(&reply, 0, "the reference called 6 inputs illegal, and answered 3");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_wrong_answer_by_chance_in_a_fork_counts() {
    let sandbox = Sandbox::with_format("warm-chance", "n;1 <= n <= 10^9");
    sandbox.write("a.py", "import random\nprint(int(input()) + (random.randrange(50) == 0))");
    let line = "stress p.format --seconds 300 --time-limit 60 --reference ./echo a.py";
    let reply = sandbox.with_others(line);
    assert!(reply.status == 1 && reply.stdout.starts_with("WA after"), "{reply:?}");
}
