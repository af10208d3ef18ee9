//! Written against the first release, commit 2caede4.

use wizards::modular::{ceil_div, gcd, inverse_mod, mul_mod, pow_mod, Mod};
use wizards::{Error, Input, Integer, Output, Result};

type M = Mod<1_000_000_007>;

fn larger<T: Integer>(input: &mut Input) -> Result<T> {
    Ok(input.int::<T>()?.max(input.int()?))
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let x: u32 = input.int_in("x", 0..=100)?;
    let mut m = M::new(input.int()?);
    // Each of these types is inferred only while `Mod` has one operand for each operator.
    m = m * x.into() + Default::default() - 1.into();
    m /= 2.into();
    let total: M = (1..=3).map(|term| term.into()).map(|term: M| term * m).sum();
    output.int((total * [m, -m].into_iter().product()).pow(2).value())?;
    output.text(format!(" {m:>5} {m:?} {:?}\n", M::from(-1).inverse()))?;

    output.int(gcd(input.int()?, 18) + ceil_div(7, 2) + mul_mod(3, 4, 5) + pow_mod(2, 5, 7))?;
    output.text(b" ")?;
    output.int(inverse_mod(3, 10).ok_or_else(|| Error::new("none"))?)?;
    output.int(larger::<i8>(input)?)?;
    output.fixed(input.int_where("odd", |value: i32| value % 2 != 0)?.into(), 2)?;
    output.text(input.word()?)?;
    while let Some(line) = input.line()? {
        output.text(&line)?;
    }
    output.text(input.at_end()?.to_string() + &input.int::<u8>().unwrap_err().to_string())?;
    output.flush()
}

#[test]
fn it_prints_what_it_did() {
    let _entry: fn() = || wizards::run("released", "", solve);
    let mut bytes = Vec::new();
    let text = "3 +07\r\n12 -4 -9 5\tword rest\nlast";
    solve(&mut Input::new(text.as_bytes()), &mut Output::new(&mut bytes)).unwrap();
    assert_eq!(
        String::from_utf8(bytes).unwrap(),
        "36000000    10 Mod(10) Some(Mod(1000000006))\n16 7-45.00word restlast\
         trueline 3: expected an integer (0 to 255), found the end of the input"
    );
}
