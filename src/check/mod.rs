//! Mistakes that can be found without running a chart. Each kind has a file in `lints`.
//!
//! A false alarm is worse than a miss, so a check that cannot tell stays silent. An error is sure
//! to stop a run that gets there; a warning is of something legal that is seldom meant.

mod conditions;
mod context;
mod ladders;
mod lints;
mod numbers;
mod paths;

use self::context::{ChartContext, FlowContext};
use self::lints::LINTS;
use crate::analysis::{Names, Report, undefined};
use crate::base::Diagnostic;
use crate::chart::Chart;

/// Every mistake that can be found, in the order of their places in the file.
pub fn all(chart: &Chart) -> Vec<Diagnostic> {
    let (names, mut report) = (Names::resolve(chart), Report::default());
    undefined::add_to(&mut report, &names);
    let context = ChartContext::new(&names);
    // The main chart goes last: a mistake in a function may be why one of its values is unused.
    for position in (1..chart.flows.len()).chain([0]) {
        let cx = FlowContext::new(&context, position);
        LINTS.iter().for_each(|lint| lint(&cx, &mut report));
    }
    report.finish()
}

/// The variables and functions that a chart uses and that do not exist. These alone stop a run
/// from starting: a chart with any other mistake can still be run, and studied up to it.
pub fn names(chart: &Chart) -> Vec<Diagnostic> {
    undefined::find(&Names::resolve(chart))
}
