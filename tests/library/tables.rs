//! Grids, matrices, lists that count from 1, and the collections that a line prints.

use crate::common::{cuts, written};
use std::collections::{BTreeSet, HashSet, VecDeque};
use wizards::{Input, Result};

#[test]
fn each_table_is_read_however_the_input_is_cut() -> Result<()> {
    for source in cuts("né\r\n#.\r\n·#\r\n1 -2\n3 4\n2 1\n1 3\n3 2 7".as_bytes()) {
        let mut input = Input::new(source);
        assert_eq!(input.read::<Vec<char>>()?, ['n', 'é']);
        assert_eq!(input.grid(2, 2)?, [['#', '.'], ['·', '#']]);
        assert_eq!(input.grid(2, 0)?, [[], []]);
        assert_eq!(input.matrix::<i8>(2, 2)?, [[1, -2], [3, 4]]);
        assert_eq!(input.indices(2, 2)?, [1, 0]);
        assert_eq!(input.edges(1, 3)?, [(0, 2)]);
        assert_eq!(input.weighted_edges::<u8>(1, 3)?, [(2, 1, 7)]);
    }
    Ok(())
}

#[test]
fn a_ragged_or_short_table_is_refused_with_its_line() {
    let input = |text: &'static str| Input::new(text.as_bytes());
    for (error, message) in [
        (
            input("..\n...\n").grid(2, 2).err(),
            r#"line 2: expected a row of 2 characters, found "...""#,
        ),
        (
            input("..\n.\n..").grid(3, 2).err(),
            r#"line 2: expected a row of 2 characters, found ".""#,
        ),
        (
            input("..\n").grid(1 << 30, 2).err(),
            "line 2: expected a row of 2 characters, found the end of the input",
        ),
        (
            input("1 2\n3").matrix::<u8>(2, 2).err(),
            "line 2: expected an integer (0 to 255), found the end of the input",
        ),
        (input("1 2\n0 1").edges(2, 2).err(), r#"line 2: expected an index (1 to 2), found "0""#),
    ] {
        assert_eq!(error.unwrap().to_string(), message);
    }
}

#[test]
fn sets_and_deques_print_as_a_vector_does() {
    let line = (BTreeSet::from([2, 1]), VecDeque::from([3, 4]), &HashSet::from(["five"]));
    assert_eq!(written(|output| output.line(line).unwrap()).0, b"1 2 3 4 five\n");
}

#[test]
fn the_question_mark_takes_an_io_error() {
    let failing = || -> Result<()> { Ok(Err(std::io::Error::other("gone"))?) };
    assert_eq!(failing().unwrap_err().to_string(), "gone");
}
