//! `judge` and `stress` on problems that are not ours: formats, references, checkers and generators.

use super::*;

pub const LIST: &str = "n;a[n];1 <= n <= 2 * 10^5;|a| <= 10^9";

static OTHERS: LazyLock<PathBuf> = LazyLock::new(|| {
    rustc(&root().join("tests/kit/attempts/others.rs"), &["--edition=2021", "-O"])
});

impl Sandbox {
    /// One that holds `p.format`, in which `;` stands for a line end.
    pub fn with_format(name: &str, format: &str) -> Self {
        let sandbox = Self::new(&format!("others-{name}"));
        sandbox.write("p.format", format.replace(';', "\n"));
        sandbox
    }

    /// If a word starts with `./`, puts the program of `others.rs` that it names here.
    pub fn link(&self, word: &str) {
        if let Some(name) = word.strip_prefix("./").and_then(|rest| rest.split(' ').next()) {
            let path = self.0.join(name).with_extension(std::env::consts::EXE_EXTENSION);
            // A copy could still be open for writing in another test's child, and so not run.
            assert!(fs::hard_link(&*OTHERS, &path).is_ok() || path.exists());
        }
    }

    /// Runs `line`, with those programs. A `+` stands for a space within a word.
    pub fn with_others(&self, line: &str) -> Reply {
        let words = Vec::from_iter(line.split(' ').map(|word| word.replace('+', " ")));
        words.iter().for_each(|word| self.link(word));
        self.run(&Vec::from_iter(words.iter().map(String::as_str)))
    }
}

fn run(name: &str, format: &str, line: &str) -> (Reply, Sandbox) {
    let sandbox = Sandbox::with_format(name, format);
    (sandbox.with_others(line), sandbox)
}

/// The input that `stress` leaves, with `;` for a line end.
fn found(name: &str, format: &str, options: &str) -> String {
    let line = format!("stress p.format --seed 1 --time-limit 60 --save bug.in {options}--reference ./{name}-right -- ./{name}");
    let (reply, sandbox) = run(name, format, &line);
    assert_eq!(reply.status, 1, "{name}: {reply:?}");
    sandbox.read("bug.in").replace('\n', ";")
}

#[test]
fn each_bug_is_found_and_shrunk_to_about_the_smallest_input() {
    let path =
        (1..=16).fold("17;".to_owned(), |text, vertex| text + &format!("{vertex} {};", vertex + 1));
    for (name, format, smallest) in [
        ("overflow", LIST, "3;-147483649 -1000000000 -1000000000;"),
        ("state", "T;T times;  n;  a[n];1 <= T <= 1e4;1 <= n, a <= 2e5;sum(n) <= 2e5", "2;1;1;1;2;"),
        ("deep", "n;n - 1 times;  u v;1 <= u, v <= n <= 2e5;u v is a tree", &path),
        ("weighted", "n m;m times;  u v w;1 <= u, v <= n <= 1e5;1 <= m <= 2e5;1 <= w <= 1e9;u v is a connected graph", "3 3;1 2 1;2 3 1;1 3 3;"),
        ("permutation", "n;p[n];1 <= p <= n <= 1e5;p is distinct", "4;2 3 4 1;"),
        ("queries", "n;a[n];q;q times;  either;    1 p x;    2 l r;1 <= n, q <= 1000;0 <= a, x <= 1e9;1 <= p <= n;1 <= l <= r <= n", "1;0;3;1 1 1;1 1 0;2 1 1;"),
        ("strings", "s;t;s, t are 1..1000 of \"a-z\"", "aaa;aa;"),
        ("maze", "n m;n times;  row;1 <= n, m <= 500;row is m of \".#S\";sum(count(row, \"S\")) == 1", "2 1;.;S;"),
        ("ties", "n;a[n];2 <= n <= 1e5;1 <= a <= 1e9", "3;1 2 2;"),
        ("root", "n;0 <= n <= 10^18", "999999999999999999;"),
    ] {
        let found = found(name, format, "--seconds 300 ");
        assert!(found.len() <= smallest.len(), "{name}: {found} is larger than {smallest}");
    }
    assert_eq!(
        found("several", LIST, "--seconds 300 --checker ./checker ").len(),
        "2;-2 -1;".len()
    );
}

#[test]
#[ignore = "it must stay large, so shrinking takes all its time: CI runs it"]
fn an_array_that_is_too_short_is_found() {
    // A few seconds are enough on an idle machine.
    let input = found("short", LIST, "--seconds 60 ");
    let count: usize = input.split(';').next().unwrap().parse().unwrap();
    assert!((100_001..100_100).contains(&count), "{count}");
}

#[test]
fn a_generator_s_inputs_are_shrunk_by_a_format_or_else_the_smallest_is_shown() {
    let line = "stress --seed 5 --seconds 300 --time-limit 60 --generator ./generator --reference ./overflow-right -- ./overflow";
    assert_says(
        &run("generator", LIST, line).0,
        1,
        "--- input\n3\n1000000000 1000000000 1000000000\n",
    );
    let line = line.replace("stress", "stress p.format");
    assert_says(
        &run("generator", LIST, &line).0,
        1,
        "--- expected, by ./overflow-right\n2147483648\n",
    );
    assert_says(
        &run("generator", &LIST.replace("10^9", "9"), &line).0,
        2,
        "input for seed 5 is illegal: line 2",
    );
    assert_says(
        &run("generator", LIST, &line.replace("./generator", "./broken")).0,
        2,
        "the generator failed on seed 5",
    );
}

#[test]
fn a_slow_or_broken_helper_is_never_the_attempt_s_fault() {
    let with = |command: &str, options: &str| {
        run("helpers", LIST, &format!("{command} p.format {options} -- ./overflow-right")).0
    };
    // These formats have few inputs, so each hunt ends by itself, however slow the machine is.
    let few = "--seed 1 --seconds 300 --rule a==2 --rule n<=34";
    let slow = with("stress", &format!("{few} --reference ./slow-right"));
    assert_says(
        &slow,
        0,
        "4 more went unchecked, as the reference is too slow beyond about n = 30",
    );
    let picky = with("stress", "--seconds 300 --rule n==1 --rule |a|<=3 --reference ./picky");
    assert_says(&picky, 0, "stderr: illegal input: the first is odd");
    for (reference, fault) in [("broken", "gave no answer"), ("refusing", "called inputs illegal")]
    {
        for (command, options) in [("stress", "--seconds 0.2"), ("judge", "--rule n<=9")] {
            assert_says(&with(command, &format!("{options} --reference ./{reference}")), 2, fault);
        }
    }
    assert_says(&with("judge", "--checker ./broken"), 2, "the checker failed");
    assert_says(&with("judge", "--time-limit 20"), 0, "went unchecked, as there is no --reference");
    assert_says(
        &run("helpers", LIST, "judge p.format --time-limit 20 -- ./short").0,
        1,
        "RE   shape largest",
    );
}
