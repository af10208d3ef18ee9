//! The six solvers, against brute force and their editorials, and as processes. Each test's name
//! holds its problem's, so `cargo test cf168e` runs all that is about one.

/// The tests that every solver gets. `PROBLEM`, `solve` and `editorial` must be in scope.
macro_rules! shared_tests {
    () => {
        shared_tests! { checks(&PROBLEM, solve, editorial): matches_the_editorial_up_to_the_limits }
        shared_tests! { checks(&PROBLEM, solve): survives_damaged_input }
        shared_tests! { checks(&PROBLEM): has_legal_pairs_that_its_editorial_passes }
        shared_tests! { processes(&PROBLEM):
            untidy_input_gets_the_same_answer
            help_and_other_arguments
        }
    };
    (for tokens) => {
        shared_tests!();
        shared_tests! { processes(&PROBLEM):
            answers_without_waiting_for_the_end
            bad_input_gets_one_line_and_status_1
        }
    };
    ($module:ident $arguments:tt: $($test:ident)*) => {$(
        #[test]
        fn $test() {
            crate::$module::$test $arguments
        }
    )*};
}

mod cf168a;
mod cf168b;
mod cf168c;
mod cf168d;
mod cf168e;
mod checks;
#[path = "../common/mod.rs"]
mod common;
mod game_trees;
mod grid_game;
#[path = "../common/problems.rs"]
mod problems;
mod processes;
