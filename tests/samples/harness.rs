//! Runs tests that are known only when the program runs, and speaks as Rust's own harness does.

use std::process::ExitCode;

/// The options of Rust's harness that are taken: those that are followed by a value, and the others.
const WITH_A_VALUE: [&str; 5] = ["--skip", "--format", "--test-threads", "--color", "--logfile"];
const SWITCHES: [&str; 11] = [
    "--exact",
    "--ignored",
    "--include-ignored",
    "--list",
    "--nocapture",
    "--no-capture",
    "--show-output",
    "--quiet",
    "-q",
    "--test",
    "--bench",
];

pub struct Test {
    pub name: String,
    /// An error is the report of the failure.
    pub run: Box<dyn Fn() -> Result<(), String>>,
    pub runs_only_by_name: bool,
}

impl Test {
    pub fn new(name: String, run: impl Fn() -> Result<(), String> + 'static) -> Self {
        Self { name, run: Box::new(run), runs_only_by_name: false }
    }
}

#[derive(Default)]
struct Options {
    filters: Vec<String>,
    skipped: Vec<String>,
    switches: Vec<String>,
}

impl Options {
    fn given() -> Result<Self, String> {
        let (mut options, mut words) = (Self::default(), std::env::args().skip(1));
        while let Some(word) = words.next() {
            let (name, attached) =
                word.split_once('=').map_or((&*word, None), |(name, it)| (name, Some(it)));
            if WITH_A_VALUE.contains(&name) {
                let value = attached.map(String::from).or_else(|| words.next());
                let value = value.ok_or(format!("{name} needs a value"))?;
                options.skipped.extend((name == "--skip").then_some(value));
            } else if SWITCHES.contains(&&*word) {
                options.switches.push(word);
            } else if word.starts_with('-') {
                let known = [&WITH_A_VALUE[..], &SWITCHES].concat().join(" ");
                return Err(format!(
                    "the tests of the samples have no option {word}, only {known}"
                ));
            } else {
                options.filters.push(word);
            }
        }
        Ok(options)
    }

    fn has(&self, switch: &str) -> bool {
        self.switches.iter().any(|given| given == switch)
    }

    fn wants(&self, test: &Test) -> bool {
        let matches = |pattern: &String| match self.has("--exact") {
            true => test.name == *pattern,
            false => test.name.to_lowercase().contains(&pattern.to_lowercase()),
        };
        let is_chosen = match self.filters.is_empty() {
            true => !test.runs_only_by_name,
            false => self.filters.iter().any(matches),
        };
        is_chosen && !self.skipped.iter().any(matches) && !self.has("--ignored")
    }
}

pub fn run(tests: &[Test]) -> ExitCode {
    let Ok(options) = Options::given().inspect_err(|why| eprintln!("error: {why}")) else {
        return ExitCode::from(101);
    };
    let wanted = Vec::from_iter(tests.iter().filter(|test| options.wants(test)));
    if options.has("--list") {
        wanted.iter().for_each(|test| println!("{}: test", test.name));
        return ExitCode::SUCCESS;
    }
    println!("\nrunning {} tests", wanted.len());
    let mut reports = Vec::new();
    for test in &wanted {
        let report = (test.run)().err();
        println!("test {} ... {}", test.name, if report.is_none() { "ok" } else { "FAILED" });
        reports.extend(report);
    }
    reports.iter().for_each(|report| println!("\n{}", report.trim_end()));
    let (failed, others) = (reports.len(), tests.len() - wanted.len());
    let (result, passed) = (if failed == 0 { "ok" } else { "FAILED" }, wanted.len() - failed);
    println!("\ntest result: {result}. {passed} passed; {failed} failed; 0 ignored; 0 measured; {others} filtered out\n");
    ExitCode::from(if failed == 0 { 0 } else { 101 })
}
