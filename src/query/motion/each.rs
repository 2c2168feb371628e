//! The queries that answer an array of questions.

use crate::context::Context;
use crate::error::Result;
use crate::query::filter::{Filter, Search};

impl Context {
    /// Fills `answers` with `answer(self, index)`. If one is refused, all are zeroed and the error names it.
    pub(in crate::query) fn answer_each<T: Copy + Default>(
        &mut self,
        filter: &Filter,
        answers: &mut [T],
        answer: impl Fn(&mut Self, usize) -> Result<T>,
    ) -> Result<()> {
        // A bad filter is no element's fault, and is refused even with none.
        Search::new(&mut self.world, &filter.skip_live(true), None)?;
        let count = answers.len();
        let filled = (0..count).try_for_each(|index| {
            answers[index] = answer(self, index).map_err(|error| error.at(index, count))?;
            Ok(())
        });
        filled.inspect_err(|_| answers.fill(T::default()))
    }
}
