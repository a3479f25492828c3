//! What a run takes in, which a student must be told in order to trace it.

use std::collections::HashSet;

use crate::analysis::Names;
use crate::base::{Span, words};
use crate::chart::{BlockKind, Chart};
use crate::lang::Effect;
use crate::machine::{Seen, Sight};

/// More would not fit on a worksheet.
const MAX_VALUES: usize = 100;
const MAX_VALUE_LENGTH: usize = 60;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Given {
    /// Where the chart calls `random`.
    calls: HashSet<Span>,
    typed: Vec<String>,
    drawn: Vec<String>,
    read: Vec<String>,
}

impl Given {
    pub fn new(chart: &Chart) -> Self {
        let names = Names::resolve(chart);
        let all = chart.walk();
        let draws = all.filter(|it| names.builtin(it).is_some_and(|it| it.effect == Effect::Draws));
        Self { calls: draws.map(|call| call.span).collect(), ..Self::default() }
    }

    pub fn type_line(&mut self, line: &str) {
        let is_plain = !line.is_empty() && !line.contains([',', ' ']);
        let line = words::shorten(line, MAX_VALUE_LENGTH);
        add(&mut self.typed, if is_plain { line } else { format!("\"{line}\"") });
    }

    pub fn observe(&mut self, event: &Sight) {
        let (list, value) = match (event.seen(), &event.place().kind) {
            (Seen::Value { span, value }, _) if self.calls.contains(&span) => {
                (&mut self.drawn, value)
            }
            (
                Seen::Assigned { value, .. } | Seen::Stored { value, .. },
                BlockKind::Input(input),
            ) => match (input.random, input.stream.is_file()) {
                (true, _) => (&mut self.drawn, value),
                (_, true) => (&mut self.read, value),
                _ => return,
            },
            _ => return,
        };
        add(list, value.literal(MAX_VALUE_LENGTH));
    }

    /// A line for each source of values. There are none if it has taken in too many.
    #[cfg(feature = "print")]
    pub fn lines(&self) -> Option<Vec<String>> {
        let all = [
            ("Input", &self.typed),
            ("Random values", &self.drawn),
            ("Read from files", &self.read),
        ];
        let used = all.into_iter().filter(|(_, values)| !values.is_empty());
        used.map(|(it, all)| (all.len() <= MAX_VALUES).then(|| format!("{it}: {}", all.join(", "))))
            .collect()
    }
}

fn add(list: &mut Vec<String>, value: String) {
    list.extend((list.len() <= MAX_VALUES).then_some(value));
}
