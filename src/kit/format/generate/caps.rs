//! How many rows a table may have, if its rows share a total.

use super::super::analysis::Role;
use super::super::{Format, Id};
use super::styles::Style;
use super::{Aim, Manner, Priority};
use crate::dice::Dice;

/// For each scope, the most rows to aim at, so that a total is spent as the aim wants it.
pub fn caps(
    format: &Format,
    dice: &mut Dice,
    aim: Aim,
    priority: Option<Priority>,
    styles: &[Style],
    ceilings: &[i128],
) -> Vec<i128> {
    let mut caps = ceilings.to_vec();
    let has_long_tests = match aim {
        Aim::Varied { counts, .. } => counts.0 > 8 && !dice.one_in(3),
        _ => matches!(aim, Aim::Probe { .. }),
    };
    for shared in &format.analysis().shared_totals {
        let is_held_down =
            |&id: &Id| styles[id].manner == Manner::Least && format.role(id) == Role::Size;
        let cap = match priority {
            // If every row is as small as it can be, the total is best spent on more rows.
            Some(_) if shared.names.iter().all(is_held_down) => continue,
            Some(Priority::Name(id)) if shared.names.contains(&id) => shared.fewest_rows,
            Some(Priority::Name(id)) if shared.is_counted_by(format, id) => continue,
            Some(Priority::TestsAndSizes)
                if shared.is_of_sizes || format.analysis().tests == Some(shared.scope) =>
            {
                format.names[shared.total].range.greatest.isqrt().max(shared.fewest_rows)
            }
            _ if !shared.is_of_sizes => continue,
            Some(Priority::Balance | Priority::Name(_)) => shared.fewest_rows,
            None if has_long_tests => shared.fewest_rows,
            _ => continue,
        };
        caps[shared.scope] = caps[shared.scope].min(cap);
    }
    caps
}
