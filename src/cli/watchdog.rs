//! Telling someone at a terminal where a run is, when it has been silent for a few seconds.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use lozenge::Source;
use lozenge::draw::Face;
use lozenge::machine::Machine;

use crate::terminal;

const MAX_SILENCE: Duration = Duration::from_secs(3);

pub struct Watchdog<'a> {
    source: &'a Source,
    /// Output that goes to a file or a pipe does not break the silence.
    is_output_seen: bool,
    silent_since: Option<Instant>,
    /// It speaks at most once between two inputs.
    has_spoken: bool,
}

impl<'a> Watchdog<'a> {
    pub fn new(source: &'a Source) -> Self {
        let is_output_seen = io::stdout().is_terminal();
        Self { source, is_output_seen, silent_since: None, has_spoken: false }
    }

    pub fn note_output(&mut self, text: &str) {
        self.silent_since.take_if(|_| self.is_output_seen && !text.is_empty());
    }

    pub fn note_input(&mut self) {
        (self.silent_since, self.has_spoken) = (None, false);
    }

    /// The line to show, if it is time for one.
    pub fn notice(&mut self, machine: &Machine) -> Option<String> {
        let silence = self.silent_since.get_or_insert_with(Instant::now).elapsed();
        if self.has_spoken || silence < MAX_SILENCE || !io::stderr().is_terminal() {
            return None;
        }
        self.has_spoken = true;
        let (doing, (flow, block)) = match machine.current_loop() {
            Some(test) => ("still going round the loop", test),
            None => ("still running", machine.block()),
        };
        let flow = &machine.program().chart().flows[flow];
        let name = terminal::sanitize(self.source.name(), &[]);
        let line = self.source.position(flow[block].span.start).line;
        let code = Face::code_line(flow, block, "; ");
        let code = code.trim_end_matches('?');
        Some(format!("{name}:{line}: {doing} at `{code}`. Ctrl-C stops the run.\n"))
    }
}
