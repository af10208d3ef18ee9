//! `a is increasing`, and the three other orders.

use super::super::{Format, Id, Interval, Table, Value, Values};
use super::distinct::Distinct;
use super::{
    each_alone, is_kept_apart, must_repeat_together, Comparison, Draft, Law, Outside, Pattern,
    Precedence, Sentence, Tracker,
};

pub const WORDS: &[Sentence] = &[
    ("increasing", &Order { rises: true, is_strict: true }),
    ("decreasing", &Order { rises: false, is_strict: true }),
    ("non-decreasing", &Order { rises: true, is_strict: false }),
    ("non-increasing", &Order { rises: false, is_strict: false }),
];

#[derive(Clone, Copy)]
struct Order {
    rises: bool,
    is_strict: bool,
}

impl Law for Order {
    fn groups(&self, format: &Format, names: Vec<Id>) -> Result<Vec<Vec<Id>>, String> {
        must_repeat_together(format, &names).map(|()| each_alone(names))
    }

    fn tracker(
        &self,
        format: &Format,
        pattern: &Pattern,
        outside: Outside,
    ) -> Option<Box<dyn Tracker>> {
        // Strings cannot be spelled in order, so the generator sorts them afterwards, by `mend`.
        if outside.rows.is_some() && format.names[pattern.names[0]].kind.is_text() {
            return Distinct.tracker(format, pattern, outside).filter(|_| self.is_strict);
        }
        let rows = outside.rows.filter(|_| !format.may_be_missing(&pattern.names));
        let gap = is_kept_apart(format, pattern.names[0]).into();
        Some(Box::new(InOrder { order: *self, gap, latest: None, rows_left: rows.unwrap_or(0) }))
    }

    fn counts_allowed(&self, format: &Format, pattern: &Pattern) -> Vec<Comparison> {
        if self.is_strict {
            Distinct.counts_allowed(format, pattern)
        } else {
            Vec::new()
        }
    }

    fn keeps_apart(&self) -> bool {
        self.is_strict
    }

    fn precedence(&self) -> Precedence {
        Precedence::Second
    }

    fn build(&self, pattern: &Pattern, draft: &mut dyn Draft) {
        let id = pattern.names[0];
        if is_kept_apart(draft.format(), id) {
            Distinct.build(pattern, draft);
        } else {
            draft.fit_to_total(id, 0);
        }
        let column = draft.column(id);
        column.sort_unstable_by_key(|&value| if self.rises { value } else { -value });
    }

    /// Sorts the rows that have the name among themselves.
    fn mend(&self, format: &Format, pattern: &Pattern, values: &mut Values, table: Table) {
        let keys = Vec::from_iter(values.rows(table).map(|row| values.get(pattern.names[0], row)));
        let present = Vec::from_iter((0..keys.len()).filter(|&place| keys[place].is_some()));
        let (mut sorted, mut places) = (present.clone(), Vec::from_iter(0..keys.len()));
        sorted.sort_by(
            |&a, &b| if self.rises { keys[a].cmp(&keys[b]) } else { keys[b].cmp(&keys[a]) },
        );
        present.into_iter().zip(sorted).for_each(|(place, from)| places[place] = from);
        values.select(format, table, &places);
    }
}

struct InOrder {
    order: Order,
    /// The least that neighbours differ by. Another pattern may be the reason for it.
    gap: i128,
    latest: Option<Value>,
    /// How many rows are still to get a value, as far as that is known.
    rows_left: usize,
}

impl Tracker for InOrder {
    fn objection(&mut self, tuple: &[Value]) -> Option<&'static str> {
        let (latest, next) = (self.latest.as_ref()?, &tuple[0]);
        let Order { rises, is_strict } = self.order;
        let is_in_order = if latest == next { !is_strict } else { (latest < next) == rises };
        (!is_in_order).then_some("is out of order")
    }

    fn add(&mut self, tuple: &[Value]) {
        self.latest = Some(tuple[0].clone());
        self.rows_left = self.rows_left.saturating_sub(1);
    }

    /// What lies beyond the latest value, less what the later rows need.
    fn room(&mut self, Interval { least, greatest }: Interval) -> Interval {
        let gap = self.gap;
        let reserved = gap * self.rows_left.saturating_sub(1) as i128;
        let latest = self.latest.as_ref().and_then(Value::number);
        if self.order.rises {
            Interval::new(latest.map_or(least, |latest| latest + gap), greatest - reserved)
        } else {
            Interval::new(least + reserved, latest.map_or(greatest, |latest| latest - gap))
        }
    }
}
