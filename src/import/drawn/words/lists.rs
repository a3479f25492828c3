//! Blocks that hold only the names of variables. What the blocks before and after do with those
//! shows whether it reads them, prints them or declares them.

use super::reader::{Context, Failure, Reader};
use super::statements::{Form, Statement};
use super::survey::{Content, Surveyed, name_of};
use super::tokens::Token;
use crate::import::drawn::drawing::Outline;
use crate::import::drawn::paths::reached;

/// What may have happened to a variable before a block.
pub struct History {
    may_be_unset: bool,
    pub may_be_set: bool,
    /// Some path gives it a value other than a starting zero.
    may_be_filled: bool,
    /// A loop comes back to the block without setting it, and so may be reading it again.
    is_repeated: bool,
}

/// What the next block to mention a variable does, on any path.
struct Future {
    may_use: bool,
    may_overwrite: bool,
}

impl Reader<'_> {
    /// They are printed if every path has set them, and are otherwise read.
    pub(super) fn list(&mut self, places: &[&[Token]]) -> Result<(), Failure> {
        let keys =
            Vec::from_iter(places.iter().filter_map(|it| self.survey.names.key(name_of(it))));
        let histories = Vec::from_iter(keys.iter().map(|key| self.history(key)));
        let futures = Vec::from_iter(keys.iter().map(|key| self.future(key)));
        let is_new = histories.iter().all(|it| !it.may_be_set);
        let is_used = futures.iter().any(|it| it.may_use);
        let is_wasted = futures.iter().any(|it| it.may_overwrite && !it.may_use);
        if is_new && is_wasted && !is_used {
            self.keep_as_words();
            self.doubt("later blocks set these before any uses them, so it only declares them");
            return Ok(());
        }
        let is_computed = |key: &String| self.survey.is_computed(key);
        // A loop that tests what nothing computes would never end, unless it read that again.
        let is_sentinel =
            histories.iter().zip(&keys).any(|(it, key)| it.is_repeated && !is_computed(key));
        let is_blank = histories.iter().all(|it| !it.may_be_filled);
        let is_read_again = is_used && (is_sentinel && self.is_tested(places) || is_blank);
        // A result that some path does not compute is still a result.
        let is_result = histories.iter().all(|it| it.may_be_set) && keys.iter().all(is_computed);
        let is_output =
            !is_read_again && (is_result || histories.iter().any(|it| !it.may_be_unset));
        let is_certain = match is_output {
            true => histories.iter().all(|it| !it.may_be_unset && !it.is_repeated),
            false => is_new && !is_wasted,
        };
        if !is_certain || self.block.shape.outline == Outline::Box {
            self.doubt("it could be an input or an output: start it with `Input` or `Output`");
        }
        if !is_output {
            return Ok(self.read(places)?);
        }
        let code = self.places(places);
        Ok(self.step(&[("output", code)])?)
    }

    fn is_tested(&self, places: &[&[Token]]) -> bool {
        places.iter().any(|place| self.survey.names.is_in_formula(name_of(place)))
    }

    /// Follows the arrows backwards from this block, as far as each block that sets a variable.
    pub(super) fn history(&self, key: &String) -> History {
        let surveyed = self.context.surveyed;
        let sets = |node: usize| node != self.position && surveyed[node].sets.contains(key);
        let is_before = reached(&self.context.predecessors, self.position, |node, _| !sets(node));
        let mut setters = (0..surveyed.len()).filter(|&node| is_before[node] && sets(node));
        let is_clear = |&node: &usize| is_before[node] && !sets(node);
        let is_zeroed = |it: &Statement| match it.form {
            Form::Set(set) => {
                self.survey.names.key(set.name).as_ref() == Some(key) && set.is_zero()
            }
            _ => false,
        };
        History {
            may_be_unset: is_clear(&0),
            may_be_set: setters.clone().next().is_some(),
            may_be_filled: setters
                .any(|node| !surveyed[node].content.statements().iter().any(is_zeroed)),
            is_repeated: self.context.successors[self.position].iter().any(is_clear),
        }
    }

    /// Follows the arrows on from this block, as far as each block that mentions a variable.
    fn future(&self, key: &String) -> Future {
        let Context { graph, surveyed, successors, survey, .. } = self.context;
        let mentions = |node: usize| {
            let is_words = matches!(surveyed[node].content, Content::Prompt);
            node != self.position
                && !is_words
                && survey.names.is_mentioned_in(key, graph.blocks[node].id)
        };
        let overwrites = |Surveyed { content, sets, .. }: &Surveyed| {
            let is_fresh = |it: &Statement| match it.form {
                Form::Set(set) => {
                    let reads =
                        set.value.chunks(1).any(|it| survey.names.key(it).as_ref() == Some(key));
                    set.is_first_value() && !reads
                }
                form => matches!(form, Form::Input(_) | Form::Ask(_)),
            };
            let statements = content.statements();
            let is_plain = !statements.is_empty() && statements.iter().all(is_fresh);
            sets.contains(key) && (is_plain || matches!(content, Content::Loop(_)))
        };
        let is_after = reached(successors, self.position, |node, _| !mentions(node));
        let next = (0..surveyed.len()).filter(|&node| is_after[node] && mentions(node));
        let (overwriting, using): (Vec<_>, Vec<_>) =
            next.partition(|&it| overwrites(&surveyed[it]));
        Future { may_use: !using.is_empty(), may_overwrite: !overwriting.is_empty() }
    }
}
