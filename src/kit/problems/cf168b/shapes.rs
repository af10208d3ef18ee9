//! Inputs for 168B, each named for what it attacks.

use super::super::{Dice, OwnShape};

pub const MOST_BYTES: usize = 1 << 20;

pub const SHAPES: &[OwnShape] = &[
    OwnShape { name: "source", attacks: "a mix like program text", make: source },
    OwnShape { name: "one-line", attacks: "short buffers, quadratic deletion", make: one_line },
    OwnShape { name: "long-amplifying", attacks: "a line read in parts", make: long_amplifying },
    OwnShape { name: "tiny-lines", attacks: "work for each line", make: tiny_lines },
    OwnShape { name: "blank-lines", attacks: "runs that come out empty", make: blank_lines },
    OwnShape { name: "deep-indents", attacks: "a # far into its line", make: deep_indents },
    OwnShape { name: "cut-indents", attacks: "indents across 64 bytes", make: cut_indents },
    OwnShape { name: "one-run", attacks: "quadratic joining", make: one_run },
    OwnShape { name: "random", attacks: "every legal byte, 127 too", make: random },
];

/// Joins the pieces that `piece` makes for a given room. The text is legal with CRLF too.
fn spell(dice: &mut Dice, piece: impl Fn(&mut Dice, usize) -> Vec<u8>) -> String {
    let (mut text, mut room) = (Vec::new(), dice.length(MOST_BYTES - 8) + 6);
    while room > 1 {
        for byte in piece(dice, room) {
            let Some(left) = room.checked_sub(if byte == b'\n' { 2 } else { 1 }) else { break };
            text.push(byte);
            room = left;
        }
    }
    // The statement promises a character that is no line end.
    if text.iter().all(|&byte| byte == b'\n') {
        text.push(b' ');
    }
    text.into_iter().chain([b'\n']).map(char::from).collect()
}

fn drawn(dice: &mut Dice, characters: &[u8], length: usize) -> Vec<u8> {
    (0..length).map(|_| dice.pick(characters)).collect()
}

fn indented(spaces: usize, rest: &[u8]) -> Vec<u8> {
    [&vec![b' '; spaces], rest, b"\n"].concat()
}

fn source(dice: &mut Dice) -> String {
    spell(dice, |dice, room| {
        let length = dice.index(room.min(56));
        let mut line = drawn(dice, b"abcxyz(){};=#   ", length);
        if dice.one_in(4) {
            line.insert(0, b'#');
        }
        indented(dice.index(room.min(9)), &line)
    })
}

fn one_line(dice: &mut Dice) -> String {
    spell(dice, |dice, room| drawn(dice, b"aabb ", room))
}

fn long_amplifying(dice: &mut Dice) -> String {
    format!("#{}", &one_line(dice)[1..])
}

fn tiny_lines(dice: &mut Dice) -> String {
    spell(dice, |dice, room| drawn(dice, b"a# \n", room))
}

fn blank_lines(dice: &mut Dice) -> String {
    spell(dice, |dice, room| drawn(dice, b"#  \n\n\n", room))
}

fn deep_indents(dice: &mut Dice) -> String {
    spell(dice, |dice, room| {
        indented(dice.index(room), dice.pick(&[&b"# a "[..], b"#", b"a #", b""]))
    })
}

fn cut_indents(dice: &mut Dice) -> String {
    spell(dice, |dice, room| indented(dice.index(room.min(100)), dice.pick(&[b"#", b"a"])))
}

fn one_run(dice: &mut Dice) -> String {
    spell(dice, |dice, room| drawn(dice, b"ab \n", room))
}

fn random(dice: &mut Dice) -> String {
    spell(dice, |dice, room| {
        let length = dice.any_magnitude(0..=room as i64);
        let mut line = Vec::from(dice.pick(&["", "", "#", " #"]));
        line.extend((0..length).map(|_| {
            let any = dice.uniform(32..=127) as u8;
            dice.pick(&[any, any, any, any, b' ', b' ', b'#', 127])
        }));
        indented(dice.index(2), &line)
    })
}
