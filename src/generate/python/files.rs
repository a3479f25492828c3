//! Files: `with open` wherever each step's file is known beforehand, and else a table of open ones.

use super::loops::Latch;
use super::spelling::Term;
use super::writer::Writer;
use crate::analysis::structure::{Condition, Statement};
use crate::chart::{Block, BlockKind, Flow};
use crate::generate::handles::Handle;
use crate::lang::{Builtin, Unary};
use crate::syntax::{Expr, Mode};

impl<'a> Writer<'a> {
    /// If `first` opens a file, writes a `with` around the statements up to its `close`, and returns
    /// the rest. A file that is opened inside it and closed later keeps it going.
    pub fn with_open<'s>(
        &mut self,
        first: &Statement,
        rest: &'s [Statement],
    ) -> Option<&'s [Statement]> {
        let (handles, &Statement::Block(opener)) = (self.program.handles.as_ref()?, first) else {
            return None;
        };
        let handle = Handle::opened_by(&self.flow[opener])?;
        let mut open = vec![handle];
        let end = rest.iter().position(|statement| {
            if let Statement::Block(block) = *statement {
                let closed = handles.closed_by(&self.flow[block]);
                open.retain(|handle| !closed.contains(handle));
                open.extend(Handle::opened_by(&self.flow[block]));
            }
            open.is_empty()
        });
        let (body, after) = rest.split_at(end.unwrap_or(rest.len()));

        self.begin(opener);
        let (variable, encoding) =
            if handle.mode == Mode::Read { ("infile", "utf-8-sig") } else { ("outfile", "utf-8") };
        let mut arguments = self.name_and_mode(handle.name, handle.mode);
        arguments.push(Term::atom(format!("encoding={}", Term::string(encoding))));
        let (file, variable) = (self.call("open", arguments), self.variables.fresh(variable));
        if self.is_too_deep() {
            return Some(&[]);
        }
        self.files.push((handle.opener, variable.clone()));
        self.suite(format!("with {file} as {variable}"), |this| this.statements(body));
        self.files.pop();
        self.variables.free(&variable);
        Some(after)
    }

    fn name_and_mode(&mut self, name: &Expr, mode: Mode) -> Vec<Term> {
        let name = self.expression(name);
        let leaves_line_open = |(_, block): (_, &Block)| matches!(&block.kind, BlockKind::Output(it) if it.stream.is_file() && !it.newline);
        let mut blocks = self.analysis.names.chart.flows.iter().flat_map(Flow::blocks);
        match mode {
            Mode::Read => vec![name],
            Mode::Write => vec![name, Term::string("w")],
            Mode::Append if blocks.any(leaves_line_open) => vec![name, Term::string("a")],
            Mode::Append => vec![self.call("end_last_line", [name]), Term::string("a")],
        }
    }

    pub fn open(&mut self, name: &Expr, mode: Mode) {
        let (arguments, open) = (self.name_and_mode(name, mode), self.global("open_file"));
        self.call_line(open, arguments);
    }

    pub fn close(&mut self, name: Option<&Expr>, mode: Option<Mode>) {
        let Some(handles) = &self.program.handles else {
            let mode = mode.map(|mode| Term::atom(format!("mode={}", letter(mode))));
            let arguments = self.expressions(name).into_iter().chain(mode).collect();
            let close = self.global("close_files");
            return self.call_line(close, arguments);
        };
        // Any whose `with` has ended are closed already.
        for handle in handles.closed_by(self.block) {
            if let Some(variable) = self.variable_of(handle) {
                self.line(variable.method("close", []).text);
            }
        }
    }

    /// A `stop` in a function never comes back to the lines after the call of `main`.
    pub fn before_exit(&mut self) {
        if self.program.handles.is_none() && self.analysis.names.chart.uses_files() {
            self.close(None, None);
        }
    }

    /// The file that a step of the current block means.
    pub fn file(&mut self, name: Option<&Expr>, mode: Mode) -> Term {
        let known = self.handle(self.block, name, mode).and_then(|it| self.variable_of(it));
        known.unwrap_or_else(|| {
            let name = self.expressions(name);
            self.call("file_for", [letter(mode)].into_iter().chain(name))
        })
    }

    fn handle(&self, block: &Block, name: Option<&Expr>, mode: Mode) -> Option<Handle<'a>> {
        self.program.handles.as_ref()?.meant(block, name, mode)
    }

    fn variable_of(&self, handle: Handle) -> Option<Term> {
        self.files
            .iter()
            .find(|(opener, _)| *opener == handle.opener)
            .map(|(_, name)| Term::atom(name))
    }

    /// Writes `while not eof()` as `for line in file`, if the loop starts by reading one line.
    pub fn for_each_line(&mut self, condition: Condition, body: &[Statement]) -> bool {
        let Some((file, Statement::Block(first))) = self.read_to_end(condition).zip(body.first())
        else {
            return false;
        };
        let (read, variable) = (&self.flow[*first], self.variable_of(file));
        let (BlockKind::Input(input), Some(variable)) = (&read.kind, variable) else {
            return false;
        };
        let is_next_line = input.stream.is_file()
            && input.targets.len() == 1
            && self.handle(read, input.stream.name(), Mode::Read) == Some(file);
        if is_next_line {
            self.begin(condition.block);
            let line = self.variables.fresh(if self.variables.spare("line") == "line" {
                "line"
            } else {
                "raw_line"
            });
            let read = |this: &mut Self| {
                this.begin(*first);
                this.input(input, Some(&line));
            };
            self.loop_after(&format!("for {line} in {variable}"), Latch::Now, read, &body[1..]);
            self.variables.free(&line);
        }
        is_next_line
    }

    /// The file, if this is `not eof()` and no other block asks that. Python forbids it during a `for`.
    fn read_to_end(&self, Condition { block, negated }: Condition) -> Option<Handle<'a>> {
        let BlockKind::Decision(question) = &self.flow[block].kind else { return None };
        let call = if negated { question } else { question.ungrouped().operand_of(Unary::Not)? };
        let tested = |block: &Block, call: &Expr| {
            let is_eof = self.analysis.names.builtin(call) == Some(Builtin::Eof);
            is_eof.then(|| self.handle(block, call.children().first().copied(), Mode::Read))?
        };
        let file = tested(&self.flow[block], call.ungrouped())?;
        let tests = self
            .flow
            .blocks()
            .flat_map(|(_, block)| block.walk().filter_map(|it| tested(block, it)));
        (tests.filter(|&other| other == file).count() == 1).then_some(file)
    }
}

fn letter(mode: Mode) -> Term {
    Term::string(if mode == Mode::Read { "r" } else { "w" })
}
