//! The settings of every property test.

use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(168), failure_persistence: None, ..Config::default() }
}
