//! Filling in a table while a run is watched.

use std::collections::{BTreeMap, HashSet};

use super::calls::Calls;
use super::column::Selector;
use super::{Column, Given, OUTPUT, Omitted, Table};
use crate::base::{Code, Diagnostic, words};
use crate::chart::{BlockId, BlockKind, Branch, Chart, Exit, Flow, Jump, LoopKind, Part};
use crate::draw::Face;
use crate::machine::{Console, Request, Seen, Sight, View};

/// Characters of one value. A longer one is cut short.
const MAX_VALUE_LENGTH: usize = 1_000;
/// What a cell counts for against the output limit, besides its text.
const BYTES_PER_CELL: usize = 8;

/// When a new row starts. It always does when the cell to fill is already filled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rows {
    /// At the start of each pass of a loop.
    #[default]
    Pass,
    /// Only when it must.
    Compact,
    /// At each block.
    Step,
}

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub columns: Vec<Column>,
    pub rows: Rows,
    /// Leave out an assignment that does not change the value.
    pub changes_only: bool,
    /// Show prompts under `OUTPUT`.
    pub prompts: bool,
}

/// A console for a watched program. It takes its lines from another, and keeps what is printed.
#[derive(Debug)]
pub struct Recorder<C> {
    keyboard: C,
    settings: Settings,
    table: Table,
    /// The row that is being filled, and the latest value of each column.
    row: Vec<Option<String>>,
    latest: Vec<Option<String>>,
    /// The blocks at which a pass of a `repeat` or of a `goto` loop begins.
    tops: HashSet<(usize, BlockId)>,
    /// Increments that are shown only if their loop goes on, each with the depth of its call.
    increments: Vec<(usize, Vec<(usize, String)>)>,
    /// What a call gives back through its `ref` arguments. It is shown at once, so a swap is never
    /// seen half done.
    given_back: BTreeMap<usize, String>,
    calls: Calls,
    typed: Option<String>,
    line_is_open: bool,
    steps: u64,
    bytes: usize,
}

impl<C: Console> Recorder<C> {
    pub fn new(chart: &Chart, settings: Settings, keyboard: C) -> Self {
        let leading: &[&str] = if settings.rows == Rows::Step { &["Step", "Block"] } else { &[] };
        let headings = settings.columns.iter().map(|column| column.heading.as_str());
        let columns: Vec<String> =
            leading.iter().copied().chain(headings).chain([OUTPUT]).map(String::from).collect();
        let flows = chart.flows.iter().enumerate();
        Self {
            keyboard,
            settings,
            row: vec![None; columns.len()],
            latest: vec![None; columns.len()],
            table: Table {
                columns,
                rows: Vec::new(),
                leading: leading.len(),
                given: Given::new(chart),
                omitted: Vec::new(),
            },
            tops: flows
                .flat_map(|(position, flow)| tops(flow).map(move |top| (position, top)))
                .collect(),
            increments: Vec::new(),
            given_back: BTreeMap::new(),
            calls: Calls::default(),
            typed: None,
            line_is_open: false,
            steps: 0,
            bytes: 0,
        }
    }

    /// How many steps it has seen.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// The table so far, however the run ended.
    pub fn finish(mut self) -> Table {
        self.show_given_back();
        self.end_row();
        self.calls.label(self.table)
    }

    /// The table in the middle of a run. A counter that has just gone up has a row, which the
    /// finished table lacks if the loop then ends.
    pub(crate) fn so_far(&mut self) -> Table {
        self.show_given_back();
        let mut table = self.table.clone();
        let is_filled = self.row.iter().any(Option::is_some);
        table.rows.extend(is_filled.then(|| self.row.clone()));
        let increments = self.increments.iter().flat_map(|(_, cells)| cells);
        let mut row = vec![None; self.row.len()];
        increments.for_each(|(column, text)| row[table.leading + column] = Some(text.clone()));
        table.rows.extend(row.iter().any(Option::is_some).then_some(row));
        table
    }

    fn end_row(&mut self) {
        let row = std::mem::replace(&mut self.row, vec![None; self.table.columns.len()]);
        let is_kept = row.iter().flatten().any(|cell| !cell.is_empty());
        self.calls.end_row(is_kept);
        if is_kept {
            self.bytes += BYTES_PER_CELL * row.len();
            self.bytes += row.iter().flatten().map(String::len).sum::<usize>();
            self.table.rows.push(row);
        }
    }

    /// A loop in a function starts no row, unless the table shows one of its variables.
    fn begin_pass(&mut self, flow: usize) {
        let is_shown = flow == 0 || self.settings.columns.iter().any(|column| column.flow == flow);
        if self.settings.rows == Rows::Pass && is_shown {
            self.end_row();
        }
    }

    fn fill(&mut self, cell: usize, text: String) {
        if self.row[cell].is_some() {
            self.end_row();
        }
        self.row[cell] = Some(text);
    }

    /// Fills the cells of some of the settings' columns.
    fn record(&mut self, cells: impl IntoIterator<Item = (usize, String)>, only_if_changed: bool) {
        for (column, text) in cells {
            let before = self.latest[column].replace(text.clone());
            if !(only_if_changed || self.settings.changes_only) || before.as_ref() != Some(&text) {
                let flow = self.settings.columns[column].flow;
                if self.calls.has_other(flow) {
                    self.end_row();
                }
                self.fill(self.table.leading + column, text);
                self.calls.fill(flow);
            }
        }
    }

    /// The cells for a whole variable's new value.
    fn cells_of(&mut self, event: &Sight, name: &str, value: View) -> Vec<(usize, String)> {
        let typed = self.typed.take();
        let columns = self.settings.columns.iter().enumerate();
        let is_seen_in = |flow| flow == event.flow || (flow == 0 && event.sets_global());
        let own = columns.filter(|(_, column)| is_seen_in(column.flow) && column.variable == name);
        let cell = |(position, column): (usize, &Column)| {
            let typed = typed.clone().filter(|_| !column.is_element());
            Some((position, typed.or_else(|| Some(column.within(value)?.plain(MAX_VALUE_LENGTH)))?))
        };
        own.filter_map(cell).collect()
    }

    fn assigned(&mut self, event: &Sight, name: &str, value: View) {
        let (block, cells) = (event.place(), self.cells_of(event, name, value));
        match (&block.counting, &block.kind) {
            (Some(counting), _) if counting.is_increment && self.settings.rows != Rows::Step => {
                return self.increments.push((event.machine.depth(), cells));
            }
            (Some(_), _) | (_, BlockKind::Each { .. }) => self.begin_pass(event.flow),
            _ => {}
        }
        self.record(cells, false);
    }

    /// The cells for a change to a list or a record: at the `stored` index, or else anywhere.
    fn cells_in(
        &mut self,
        event: &Sight,
        list: View,
        stored: Option<&View>,
    ) -> Vec<(usize, String)> {
        let (typed, Some(id)) = (self.typed.take(), list.list_id()) else { return Vec::new() };
        let first_index = event.machine.program().chart().header.first_index;
        let at = stored.map(|index| match index.int() {
            Some(index) => Selector::Item((index - first_index) as usize),
            None => Selector::Field(index.plain(usize::MAX)),
        });
        let cell = |(position, column): (usize, &Column)| {
            let value = column.touched(event.machine, id, at.as_ref())?;
            let typed = typed.clone().filter(|_| value.list_id().is_none());
            Some((position, typed.unwrap_or_else(|| value.plain(MAX_VALUE_LENGTH))))
        };
        self.settings.columns.iter().enumerate().filter_map(cell).collect()
    }

    fn show_given_back(&mut self) {
        let cells = std::mem::take(&mut self.given_back);
        self.record(cells, true);
    }

    fn done(&mut self, event: &Sight, exit: Option<Exit>) {
        let (flow, depth) = (event.machine.flow(event.flow), event.machine.depth());
        if matches!(event.place().kind, BlockKind::Start) {
            let parameters = event.machine.frame(depth).parameters();
            parameters.for_each(|(name, value)| self.assigned(event, name, value));
        }
        self.end_step(event, exit.and_then(|exit| exit.arrow.branch.label()));
        let Some(exit) = exit else { return };
        let tested =
            flow.loops_around(event.block).next().filter(|around| around.test == event.block);
        let goes_on = exit.arrow.branch == Branch::Yes;
        match tested.map(|around| around.kind) {
            Some(LoopKind::While) if goes_on => self.begin_pass(event.flow),
            Some(LoopKind::Count { .. }) => {
                match self.increments.pop_if(|(own, _)| *own == depth) {
                    Some((_, cells)) if goes_on => {
                        self.begin_pass(event.flow);
                        self.record(cells, false);
                    }
                    Some((_, cells)) => self.omit(cells),
                    None => {}
                }
            }
            _ => {}
        }
        if self.tops.contains(&(event.flow, exit.to)) {
            self.begin_pass(event.flow);
        }
    }

    fn omit(&mut self, cells: Vec<(usize, String)>) {
        for (column, value) in cells {
            let is_in_this_row = self.row[self.table.leading + column].is_some();
            let rows_before = self.table.rows.len() + usize::from(is_in_this_row);
            self.bytes += BYTES_PER_CELL + value.len();
            self.table.omitted.push(Omitted { rows_before, column, value });
        }
    }

    fn end_step(&mut self, event: &Sight, ending: Option<&str>) {
        self.steps += 1;
        if self.settings.rows != Rows::Step {
            return;
        }
        let flow = event.machine.flow(event.flow);
        let code = Face::code_line(flow, event.block, "; ");
        let code = if code.is_empty() { "pass".into() } else { code };

        self.row[0] = Some(self.steps.to_string());
        self.row[1] = Some(ending.iter().fold(code, |code, ending| format!("{code} → {ending}")));
        self.end_row();
    }
}

impl<C: Console> Console for Recorder<C> {
    fn print(&mut self, text: &str) {
        self.show_given_back();
        let (output, line) = (self.row.len() - 1, text.strip_suffix('\n').unwrap_or(text));
        match &mut self.row[output] {
            Some(cell) if self.line_is_open => cell.push_str(line),
            _ => self.fill(output, line.to_owned()),
        }
        self.line_is_open = !text.ends_with('\n');
    }

    fn read(&mut self, request: &Request) -> Option<String> {
        if let Some(prompt) = request.prompt().filter(|_| self.settings.prompts) {
            self.print(&format!("{}\n", prompt.trim_end()));
        }
        self.typed = self.keyboard.read(request);
        self.typed.clone().inspect(|line| self.table.given.type_line(line))
    }

    fn refuse(&mut self, reason: &str) {
        self.keyboard.refuse(reason);
    }

    fn watch(&mut self, event: &Sight) -> Result<(), Diagnostic> {
        if !event.is_given_back() {
            self.show_given_back();
        }
        self.table.given.observe(event);
        self.calls.follow(event, &self.settings.columns);
        match event.seen() {
            Seen::Value { .. } => {}
            Seen::Assigned { name, value } if event.is_given_back() => {
                let cells = self.cells_of(event, name, value);
                self.given_back.extend(cells);
            }
            Seen::Assigned { name, value } => self.assigned(event, name, value),
            Seen::Stored { list, indexes, .. } => {
                let cells = self.cells_in(event, list, indexes.last());
                match event.is_given_back() {
                    true => self.given_back.extend(cells),
                    false => self.record(cells, false),
                }
            }
            Seen::Changed(list) => {
                let cells = self.cells_in(event, list, None);
                self.record(cells, true);
            }
            Seen::Calling { flow, .. } => {
                self.end_step(event, Some(&format!("calls {}", event.machine.flow(flow).name())));
            }
            Seen::Done { exit, .. } => self.done(event, exit),
        }
        let limit = event.machine.limits().output;
        if self.bytes <= limit {
            return Ok(());
        }
        let message =
            format!("the table has passed the limit of {} of output", words::bytes(limit));
        let hint = "trace a shorter run; is this block in a loop that never ends?";
        Err(Code::OutputLimit.error(event.place().span, message).hint(hint))
    }
}

fn tops(flow: &Flow) -> impl Iterator<Item = BlockId> {
    let of_repeats = flow.loops.iter().filter_map(|each| {
        let LoopKind::Repeat { until } = each.kind else { return None };
        flow.exits(each.test).get(usize::from(until)).map(|again| again.to)
    });
    let of_gotos = Part::walk(&flow.outline).filter_map(|part| match *part {
        Part::Jump { kind: Jump::Goto, to, span }
            if flow[to].span.start < span.start && Some(to) != flow.end =>
        {
            Some(to)
        }
        _ => None,
    });
    of_repeats.chain(of_gotos)
}
