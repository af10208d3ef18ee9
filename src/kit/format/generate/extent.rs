//! How far an input takes the sizes of its format, and the numbers that a rule holds down.

use super::super::{Expression, Format, Id, Kind, Values};
use super::{Aim, Manner, Priority, MOST_BYTES};
use std::fmt;

/// For each such name, the greatest value that it has.
#[derive(Clone, Default)]
pub struct Extent(Vec<Count>);

#[derive(Clone)]
struct Count {
    label: String,
    reached: i128,
    bound: i128,
    /// Whether it shares a limit, so that no one shape is meant to reach every bound.
    is_shared: bool,
    is_a_size: bool,
    /// Whether the input is as long as any is made.
    is_out_of_room: bool,
}

impl Format {
    pub fn extent(&self, values: &Values, bytes: usize) -> Extent {
        let analysis = self.analysis();
        // Room is kept for the widest values, so the text itself may be far shorter.
        let room = |id: Id| values.height(self.names[id].scope) * self.widest(id);
        let is_out_of_room = bytes > MOST_BYTES / 64
            && bytes.max((0..self.names.len()).map(room).sum()) > MOST_BYTES / 10 * 9;
        let count = |&id: &Id| {
            let name = &self.names[id];
            let all = (0..values.height(name.scope)).filter_map(|row| values.number(id, row));
            let (reached, bound) = (all.max().unwrap_or(0), self.bound_under_totals(id));
            Count {
                label: self.label(id).into(),
                reached,
                bound,
                is_shared: analysis.shares_a_limit(self, id),
                is_out_of_room,
                is_a_size: analysis.main_sizes.contains(&id),
            }
        };
        Extent(analysis.main_sizes.iter().chain(&analysis.limited_values).map(count).collect())
    }

    /// The greatest that a name can be, if it counts rows that each take something from a total.
    fn bound_under_totals(&self, id: Id) -> i128 {
        let ranges = self.ranges();
        let counted = (0..self.scopes.len())
            .filter(|&scope| self.scopes[scope].count == Expression::Name(id));
        let most_rows =
            counted.flat_map(|scope| self.totals_over(scope)).filter_map(|(total, term)| {
                let least =
                    if self.may_be_missing(&term.names()) { 0 } else { term.range(&ranges).least };
                (least > 0).then(|| self.names[total].range.greatest / least)
            });
        most_rows.fold(self.names[id].range.greatest, i128::min)
    }

    pub(in super::super) fn label(&self, id: Id) -> &str {
        match self.names[id].kind {
            Kind::Repetitions => "lines",
            _ => &self.names[id].text,
        }
    }
}

impl Extent {
    /// Keeps the greater of each count.
    pub fn add(&mut self, other: &Self) {
        if self.0.is_empty() {
            self.clone_from(other);
        }
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.reached = own.reached.max(other.reached);
            own.is_out_of_room |= other.is_out_of_room;
        }
    }

    /// Names the counts that stay below half their bound.
    pub fn shortfall(&self) -> Option<String> {
        self.told(|count| count.reached < count.bound / 2)
    }

    /// The same for one input of an aim, which is not blamed for a limit that it spent on another
    /// name. If the aim `was_lowered`, any size below its bound is named.
    pub fn own_shortfall(&self, aim: Aim, was_lowered: bool) -> Option<String> {
        let Aim::Largest(manner, priority) = aim else {
            return self
                .told(|count| was_lowered && count.is_a_size && count.reached < count.bound);
        };
        let wants_great_values = (manner, priority) == (Manner::Greatest, Priority::Balance);
        self.told(|&Count { reached, bound, is_shared, is_a_size, .. }| {
            match is_a_size && was_lowered {
                true => reached < bound,
                false => {
                    (is_a_size || wants_great_values)
                        && (!is_shared || was_lowered)
                        && reached < bound / 2
                }
            }
        })
    }

    fn told(&self, is_short: impl Fn(&Count) -> bool) -> Option<String> {
        let is_cramped = |count: &Count| {
            count.is_out_of_room && count.is_a_size && count.reached < count.bound - 1
        };
        let short = self.0.iter().filter(|count| is_short(count) || is_cramped(count));
        let told = short.map(|count @ Count { label, reached, bound, .. }| {
            let cause = format!(", as no input is made longer than {} MB", MOST_BYTES >> 20);
            format!(
                "{label} reached only {reached} of {bound}{}",
                if is_cramped(count) { &cause } else { "" }
            )
        });
        told.reduce(|all, next| format!("{all}, and {next}"))
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_SHOWN: usize = 5;
        let shown = self
            .0
            .iter()
            .take(MOST_SHOWN)
            .map(|count| format!("{}={}", count.label, count.reached));
        f.write_str(&Vec::from_iter(shown).join(" "))
    }
}
