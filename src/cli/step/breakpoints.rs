//! The stepper's breakpoints, which users name by a line or by a function.

use std::collections::BTreeMap;
use std::fmt;

use lozenge::chart::BlockId;
use lozenge::trace::{Breakpoint, Moment};
use lozenge::{Chart, Source};

use super::{Answered, screen};

/// By line, each with its condition as it was typed.
#[derive(Default)]
pub struct Breakpoints(BTreeMap<usize, (Breakpoint, Option<String>)>);

/// A block, and the first line that it is written on.
pub struct Place {
    pub line: usize,
    pub flow: usize,
    pub block: BlockId,
}

impl Place {
    /// The block on a line, or the Start of a function. For a counting loop it is the test, which
    /// every pass reaches.
    pub fn find(source: &Source, chart: &Chart, name: &str) -> Answered<Self> {
        let line: Option<usize> = name.parse().ok();
        let found = chart.flows.iter().enumerate().find_map(|(position, flow)| {
            let mut blocks = flow.blocks().filter(|(_, block)| block.counting.is_none());
            blocks.find_map(|(id, block)| {
                let (first, last) = screen::lines_of(source, flow, block)?;
                let matches =
                    line.map_or(flow.name() == name, |line| (first..=last).contains(&line));
                matches.then_some(Self { line: first, flow: position, block: id })
            })
        });
        found.ok_or_else(|| match line {
            Some(line) => {
                format!("Line {line} has no block. Choose one with a step, such as `set`.")
            }
            None => {
                format!("`{name}` is not a line's number or a function. Try `break 12 if n > 3`.")
            }
        })
    }
}

impl Breakpoints {
    pub fn set(&mut self, line: usize, breakpoint: Breakpoint, condition: Option<&str>) {
        self.0.insert(line, (breakpoint, condition.map(String::from)));
    }

    pub fn delete(&mut self, line: usize) -> Answered {
        self.0.remove(&line).map(drop).ok_or(format!("There is no breakpoint on line {line}."))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn stop_at(&self, moment: &mut Moment) -> bool {
        self.0.values().any(|(breakpoint, _)| breakpoint.is_met(moment))
    }
}

impl fmt::Display for Breakpoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return writeln!(f, "There are no breakpoints.");
        }
        self.0.iter().try_for_each(|(line, (_, condition))| match condition {
            Some(condition) => writeln!(f, "Breakpoint on line {line}, if {condition}."),
            None => writeln!(f, "Breakpoint on line {line}."),
        })
    }
}
