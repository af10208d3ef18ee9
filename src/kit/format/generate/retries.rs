//! Tries the tactics in turn, until one makes a row.

use super::super::Id;
use super::maker::Maker;
use super::plan::Plan;
use super::tables::Made;
use super::tactics::Tactic;

impl<'a> Maker<'a, '_> {
    /// Makes the row at `place` in its table, by the `first` tactic or else by the others.
    pub fn try_tactics(
        &mut self,
        plan: &mut Plan<'a>,
        place: usize,
        row: usize,
        first: Tactic,
    ) -> Made {
        // A test of a pack has new styles each time, so it is worth wishing for again.
        let firsts = std::iter::repeat_n(first, if self.is_packing(plan.scope) { 6 } else { 1 });
        let (redraws, widest) =
            ((1..=Tactic::WIDEST).map(Tactic::Redrawn), Tactic::Redrawn(Tactic::WIDEST));
        let mut tactics = firsts.chain(redraws).chain([Tactic::Swept]).chain([widest; 4]);
        let mut inner_table = None;
        while self.patience >= 0 {
            // Strings cannot be swept, so they are drawn for as long as the patience lasts.
            let Some(tactic) =
                tactics.next().or_else(|| self.is_stuck_on_a_string(plan).then_some(widest))
            else {
                break;
            };
            // The later tactics draw random sizes. A large input instead reports the table that is
            // stuck, so that only its count is lowered.
            if self.aim.is_large() && inner_table.is_some() && !tactic.is_fair() {
                break;
            }
            let (before, bytes) = (self.ranges.mark(), self.bytes);
            let made = self.row(plan, place, row, tactic);
            self.ranges.undo(before);
            let Err(stuck) = made else { return Ok(()) };
            (self.bytes, inner_table) = (bytes, stuck.or(inner_table));
            self.patience -= 1;
        }
        Err(inner_table)
    }

    fn is_stuck_on_a_string(&self, plan: &Plan) -> bool {
        let is_text = |&id: &Id| self.format.names[id].kind.is_text();
        let mut patterns = plan.trackers.iter().map(|(pattern, _)| pattern);
        patterns.any(|each| Some(each.line) == self.obstacle && each.names.iter().any(is_text))
    }
}
