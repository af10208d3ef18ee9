//! Runs tests that are known only when the program runs, and speaks as Rust's own harness does.

use std::process::ExitCode;

/// The options of Rust's harness that are followed by a value.
const WITH_A_VALUE: [&str; 6] =
    ["--skip", "--format", "--test-threads", "--color", "--logfile", "-Z"];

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
    fn given() -> Self {
        let (mut options, mut words) = (Self::default(), std::env::args().skip(1));
        while let Some(word) = words.next() {
            match word.split_once('=') {
                Some(("--skip", pattern)) => options.skipped.push(pattern.to_owned()),
                _ if word == "--skip" => options.skipped.extend(words.next()),
                _ if WITH_A_VALUE.contains(&&*word) => _ = words.next(),
                _ if word.starts_with('-') => options.switches.push(word),
                _ => options.filters.push(word),
            }
        }
        options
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
    let options = Options::given();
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
