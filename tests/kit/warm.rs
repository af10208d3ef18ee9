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
        let start = if *verdict == "AC" { "no wrong answer in 8 inputs" } else { verdict };
        assert!(
            warm.stdout.starts_with(start) && warm.status == fresh.status,
            "{source}: {warm:?}"
        );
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
