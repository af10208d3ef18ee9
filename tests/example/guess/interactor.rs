//! Hides a number from 1 to n. It answers `? x` with whether that is at most x, up to 30 times.

use std::{env, fs::File, io, process::ExitCode};
use wizards::{Input, Output, Result};

fn interact(n: u32, hidden: u32) -> Result<String> {
    let (mut questions, mut replies) = (Input::new(io::stdin()), Output::new(io::stdout()));
    replies.line(n)?;
    for _ in 0..=30 {
        replies.flush()?;
        match questions.read()? {
            ('?', x) => replies.line(if hidden <= x { "yes" } else { "no" })?,
            (_, x) if x == hidden => return Ok(String::new()),
            (_, x) => return Ok(format!("the number is {hidden}, not {x}")),
        }
    }
    Ok("too many questions".to_owned())
}

fn main() -> ExitCode {
    let test = File::open(env::args().nth(1).unwrap()).unwrap();
    let (n, hidden) = Input::new(test).read().unwrap();
    let complaint = interact(n, hidden).unwrap_or_else(|error| error.to_string());
    eprint!("{complaint}");
    ExitCode::from(u8::from(!complaint.is_empty()))
}
