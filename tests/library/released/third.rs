//! Written against the third release, commit 11b8365.

use wizards::modular::{gcd, pow_mod, Binomials, Mod, Mod32};
use wizards::{Input, Output, Result};

type M = Mod32<998_244_353>;

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let (size, count) = input.read()?;
    let mut cells = vec![M::from(0); size];
    for _ in 0..input.int_in("a count", 1..=usize::max(count, 1))? {
        match (input.read::<char>()?, input.index(size)?) {
            ('+', cell) => cells[cell] += input.read::<i64>()?,
            (_, cell) => output.line((cell, 2 * cells[cell], 1 - cells[cell]))?,
        }
    }
    let (word, big): (String, Mod<{ (1 << 61) - 1 }>) = input.read()?;
    output.line((word, big.pow(2), gcd(12, 18), pow_mod(2, 10, 1000)))?;
    output
        .line_of(cells.iter().map(|cell| cell + Binomials::<998_244_353>::up_to(4).choose(4, 2)))?;
    output.lines([input.at_end()?.to_string()])?;
    output.flush()
}

#[test]
fn it_prints_what_it_did() {
    let mut bytes = Vec::new();
    let text = "2 3 3\n+ 1 -1\n+2 5\n? 2\nend -3\n";
    solve(&mut Input::new(text.as_bytes()), &mut Output::new(&mut bytes)).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), "1 10 998244349\nend 9 6 24\n5 11\ntrue\n");
}
