//! The arithmetic of 168A, with its rounding.

use super::super::{ascii, Picture};
use super::editorial::{attendance, clones, read};

pub fn draw(input: &[u8], _: Option<usize>, picture: &mut Picture) {
    let (n, x, y) = read(ascii(input));
    let (needed, whole, hundredths) = (attendance(n, y), n * y / 100, n * y % 100);
    picture.title(format!("People n = {n}, wizards x = {x}, percentage y = {y}"));
    picture.say(format!("  {y}% of {n} is {n} × {y} / 100 = {whole}.{hundredths:02}."));
    picture.say(match hundredths {
        0 => format!("  That is a whole number, so {needed} must attend."),
        _ => format!("  {whole} would fall short, so round up: {needed} must attend."),
    });
    picture.say(match needed - x {
        missing @ 1.. => format!("  Clones make up the rest: {needed} - {x} = {missing}."),
        spare => {
            format!("  The wizards are enough: {needed} - {x} = {spare}, so no clone is needed.")
        }
    });
    picture.title(format!("Answer: {}", clones(n, x, y)));
}
