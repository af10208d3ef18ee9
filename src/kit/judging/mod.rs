//! What becomes of one input, and of them all. An input passes through these rooms in order, and
//! each imports only from those before it.
//!
//! | Room | Its one question |
//! | --- | --- |
//! | `trial` | How does the attempt do on its own? |
//! | `referee` | What does the reference say, and how far does it reach? |
//! | `examine` | What is this input's outcome? |
//! | `report` | What is the user told? |

pub mod examine;
pub mod referee;
pub mod report;
pub mod trial;
