//! What becomes of one input, and of them all. Each room imports only from those above it.
//!
//! | Room | Its one question |
//! | --- | --- |
//! | `reference` | What does the reference say of an input? |
//! | `calibration` | Which inputs are put to it? This never sees the attempt's output |
//! | `trial` | What do the programs do in one try of an input? |
//! | `outcome` | What does that input come to? This sees no reach, no count and no other input |
//! | `workers` | Which thread runs them? |
//! | `statistics` | What have all the inputs come to? |
//! | `examiner` | In what order are the rooms above asked? |
//! | `checks` | What does the build with checks find? |
//! | `report` | What is the user told? |

pub mod calibration;
pub mod checks;
pub mod examiner;
pub mod outcome;
pub mod reference;
pub mod report;
pub mod seen;
pub mod statistics;
pub mod trial;
pub mod workers;
