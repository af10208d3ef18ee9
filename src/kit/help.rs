//! The text of each `--help`. A subcommand's first line is its usage.

macro_rules! attempt {
    () => {
        "
ATTEMPT is one of:
  FILE           a .rs, .cpp, .c or .py file, which is built in a temporary folder
  -- COMMAND...  any other program, with its arguments
  nothing        our own solver's bundle
"
    };
}

pub const OVERVIEW: &str = "\
Usage: wizards SUBCOMMAND ...

  list       the problems, with their limits and shapes
  bundle     one file to submit: a solver and the library that it needs
  editorial  the editorial's method, from stdin to stdout
  generate   a legal input of a given shape
  validate   whether stdin is within the judge's limits
  judge      run an attempt on the samples and the shapes, or on your tests
  stress     hunt for an input that an attempt gets wrong, and shrink it

Each has its own --help. A problem answers to names such as cf168e, 168E, e and M.
The exit status is 0 when all is well; 1 for a failed test, a counterexample or an
illegal input; 2 for wrong usage, an attempt that cannot run, or no tests.

Example:
  wizards stress 168A mine.cpp";

pub const LIST: &str = "\
Usage: wizards list [PROBLEM]

Shows each problem's names, limits and shapes. A shape is a kind of generated input.

Example:
  wizards list e";

pub const BUNDLE: &str = "\
Usage: wizards bundle PROBLEM|FILE.rs [-o FILE]

Writes one file to submit: the solver, then the library modules that it needs.

  -o FILE  write there, not to stdout (PowerShell's > writes UTF-16, which rustc rejects)

Example:
  wizards bundle 168E -o submit.rs";

pub const EDITORIAL: &str = "\
Usage: wizards editorial PROBLEM

Answers stdin by the editorial's method. The input must be within the judge's limits.

Example:
  echo 10 1 14 | wizards editorial a";

pub const GENERATE: &str = "\
Usage: wizards generate PROBLEM SHAPE [--seed N]

Writes a legal input at the judge's limits. `wizards list` names the shapes.

  --seed N  the same seed gives the same bytes on every platform (default 1)

Example:
  wizards generate e fibonacci --seed 7";

pub const VALIDATE: &str = "\
Usage: wizards validate PROBLEM

Tells whether stdin is within the judge's limits and laid out as its tests are, with LF
or CRLF. If it is not, gives the first fault and its line.

Example:
  wizards generate c overflow | wizards validate c";

pub const JUDGE: &str = concat!(
    "\
Usage: wizards judge PROBLEM [--tests DIR] [--time-limit S] [ATTEMPT]

Runs the attempt on the samples and then the shapes, with a verdict for each:
AC, WA, TLE, MLE, RE, or OLE for over 64 MB of output.

  --tests DIR     run only DIR's NAME.in files, against NAME.out or NAME.ans;
                  a missing answer comes from the editorial's method
  --time-limit S  seconds for each test (default: the judge's)
",
    attempt!(),
    "
Examples:
  wizards judge 168C mine.cpp
  wizards judge d --time-limit 10 -- java Main"
);

pub const STRESS: &str = concat!(
    "\
Usage: wizards stress PROBLEM [--seed N] [--seconds S] [--time-limit S] [--save FILE] [ATTEMPT]

Runs the attempt on the samples, then on inputs from tiny up to the limits. The first
one that it gets wrong is shrunk, for up to 10 seconds more or S if that is longer.

  --seed N        replay a hunt (default: a new one each time)
  --seconds S     how long to hunt (default 10)
  --time-limit S  seconds for each input (default: the judge's); after a timeout,
                  the hunt goes on with smaller inputs
  --save FILE     write the input that was found there
",
    attempt!(),
    "
Example:
  wizards stress 168B --save bug.in mine.py"
);
