//! The comparisons that all the other tests rely on.

use crate::problems::{first_difference, Strictness};

#[test]
fn answers_are_compared_as_the_judges_do() {
    let (numbers, tokens, bytes) =
        (Strictness::Tolerance(1e-6), Strictness::Tokens, Strictness::Bytes);
    for (strictness, got, want) in [
        (numbers, "0.300001", "0.3"),
        (numbers, "0.299999", "0.3"),
        (numbers, "1000.001", "1000"),
        (numbers, "YES INF 1.0", "YES INF 1"),
        (numbers, "-0.0 3e-1\r\n", "0\n0.3"),
        (Strictness::Tolerance(1e-4), "1000.60005", "1000.5"),
        (tokens, " yes\tno\r\n\n", "yes no"),
        (bytes, "a \r\n\r\n", "a \n\n"),
    ] {
        assert_eq!(first_difference(strictness, got.as_bytes(), want.as_bytes()), None);
    }
    for (strictness, got, want, difference) in [
        (numbers, "0.3000011", "0.3", "line 1, token 1: expected \"0.3\", found \"0.3000011\""),
        (numbers, "NaN", "0", "line 1, token 1: expected \"0\", found \"NaN\""),
        (numbers, "inf", "1e308", "line 1, token 1: expected \"1e308\", found \"inf\""),
        (numbers, "nan", "nan", "line 1, token 1: expected \"nan\", found \"nan\""),
        (numbers, "1\n0", "1", "line 2, token 1: expected the end of the output, found \"0\""),
        (numbers, "", "0", "line 1, token 1: expected \"0\", found the end of the output"),
        (tokens, "a\nb YES", "a\nb yes", "line 2, token 2: expected \"yes\", found \"YES\""),
        (
            bytes,
            "x\n# a\n",
            "x\n# a \n",
            "line 2, column 4: expected \"#·a·\\n\", found \"#·a\\n\"",
        ),
        (bytes, "a\r", "a\n", "line 1, column 2: expected \"a\\n\", found \"a\\r\""),
    ] {
        assert_eq!(
            first_difference(strictness, got.as_bytes(), want.as_bytes()).unwrap(),
            difference
        );
    }
}
