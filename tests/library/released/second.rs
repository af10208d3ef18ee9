//! Written against the second release, commit 5457409.

use std::panic::{RefUnwindSafe, UnwindSafe};
use wizards::modular::{Binomials, Mod, Mod32};
use wizards::{Error, Input, Output, Printable, Readable, Result};

const P: u32 = 998_244_353;
type M = Mod32<P>;

fn echo<T: Readable + Printable>(input: &mut Input, output: &mut Output) -> Result<()> {
    output.line(input.read::<T>()?)
}

/// An error can cross a thread, or a caught panic.
fn shown(error: impl std::error::Error + Send + Sync + UnwindSafe + RefUnwindSafe) -> String {
    error.to_string()
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let (n, k) = input.read()?;
    let values: Vec<M> = input.vec(n)?;
    let binomials = Binomials::<P>::up_to(n);
    // The types of the plain numbers here are inferred.
    let mut total = values.iter().sum::<M>() * 2 + binomials.choose(n, k) - 1;
    total /= binomials.factorial(2 * k - 2);
    total *= &values[input.index(n)?];
    let product: M = (1..=4).product();
    output.line(("total", total.pow(2).value(), product / 8, [-total], &values[1..]))?;
    writeln!(output, "{total:?} {:?} {}", M::from(-1_i128).inverse(), "-7".parse::<M>()?)?;

    echo::<(char, String, [u128; 2], Mod<7>)>(input, output)?;
    output.line(input.word()?)?;
    output.line(1 + 2 * 3)?;
    output.fixed_lines(&input.vec(2)?, 2)?;
    output.text(shown(input.read::<f64>().unwrap_err()) + &shown(Error::new("!")))
}

#[test]
fn it_prints_what_it_did() {
    let _entry: fn() = || wizards::contest(solve);
    let mut bytes = Vec::new();
    let text = "3 2\n4 -1 998244354\n1\n?word 1 2 -1 ab 0.5 1e3 x";
    solve(&mut Input::new(text.as_bytes()), &mut Output::new(&mut bytes)).unwrap();
    assert_eq!(
        String::from_utf8(bytes).unwrap(),
        "total 400 3 998244333 998244352 1\nMod32(20) Some(Mod32(998244352)) 998244346\n\
         ? word 1 2 6\n97 98\n7\n0.50\n1000.00\nline 4: expected a real number, found \"x\"!"
    );
}
