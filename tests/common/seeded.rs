//! The settings of every property test.

use proptest::test_runner::{Config, RngAlgorithm, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(168),
        // The default is a cipher, which is very slow when it is built without optimisation.
        rng_algorithm: RngAlgorithm::XorShift,
        failure_persistence: None,
        ..Config::default()
    }
}
