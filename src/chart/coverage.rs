//! Which blocks and arrows the tests of a chart have taken.

use std::collections::HashSet;

use crate::chart::{ArrowId, BlockId};

/// Each flow is known by its position in the chart.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Coverage {
    blocks: HashSet<(usize, BlockId)>,
    arrows: HashSet<(usize, ArrowId)>,
}

impl Coverage {
    pub fn has_block(&self, flow: usize, block: BlockId) -> bool {
        self.blocks.contains(&(flow, block))
    }

    pub fn has_arrow(&self, flow: usize, arrow: ArrowId) -> bool {
        self.arrows.contains(&(flow, arrow))
    }

    pub(crate) fn take(&mut self, flow: usize, arrow: ArrowId) {
        self.arrows.insert((flow, arrow));
    }

    pub(crate) fn enter(&mut self, flow: usize, block: BlockId) {
        self.blocks.insert((flow, block));
    }
}
