//! The steps that use files. The exam names the file in each, so its name is found where it can be.

use super::{Word, Writer};
use crate::chart::Flow;
use crate::generate::handles::Handle;
use crate::lang::Precedence;
use crate::syntax::{Expr, Input, Mode, Output, Piece};

impl Writer<'_> {
    pub(super) fn open(&mut self, name: &Expr, mode: Mode) {
        self.used.extend((mode == Mode::Append).then_some(Word::Appending));
        let name = self.expression(name);
        self.line(&format!("OPENFILE {name} FOR {}", mode.to_string().to_uppercase()));
    }

    pub(super) fn close(&mut self, name: Option<&Expr>, mode: Option<Mode>) {
        let known = self.handles.map(|handles| handles.closed_by(&self.flow[self.here]));
        let names = match (name, known) {
            (None, Some(closed)) => {
                closed.iter().map(|handle| self.expression(handle.name)).collect()
            }
            _ => vec![self.file(name, mode)],
        };
        names.iter().for_each(|name| self.line(&format!("CLOSEFILE {name}")));
    }

    pub(super) fn read(&mut self, input: &Input) {
        let file = self.file(input.stream.name(), Some(Mode::Read));
        for (target, kind) in input.typed_targets() {
            let rule = input.domain.as_ref().and_then(|_| self.constraint(input, kind));
            let remark = rule.map_or(String::new(), |rule| format!("  // it must be {rule}"));
            let target = self.expression(&target.to_expr());
            self.line(&format!("READFILE {file}, {target}{remark}"));
        }
    }

    pub(super) fn write(&mut self, Output { values, newline, stream }: &Output) {
        let file = self.file(stream.name(), Some(Mode::Write));
        let pieces = Piece::printed(values);
        let parts =
            self.parts(&pieces, if pieces.len() > 1 { Precedence::Power } else { Precedence::Or });
        self.used.extend((parts.len() > 1).then_some(Word::Join));
        let remark = if *newline { "" } else { "  // no new line" };
        self.line(&format!("WRITEFILE {file}, {}{remark}", parts.join(" & ")));
    }

    /// The name of the file that a step means, or else a word that stands for it.
    pub(super) fn file(&mut self, name: Option<&Expr>, mode: Option<Mode>) -> String {
        let known = self
            .handles
            .zip(mode)
            .and_then(|(it, mode)| it.meant(&self.flow[self.here], name, mode));
        let blocks = self.names.chart.flows.iter().flat_map(Flow::blocks);
        let opened = blocks.filter_map(|(_, block)| Handle::opened_by(block));
        let opened = Vec::from_iter(opened.filter(|it| it.fits(None, mode)));
        let is_constant = |name: &str| {
            self.names.globals.iter().any(|it| it.name.text == name && it.value.is_some())
        };
        let is_only = |first: &&Handle| {
            opened.iter().all(|it| it.fits(Some(first.name), None))
                && first.name.walk().filter_map(Expr::variable_name).all(is_constant)
        };
        if let Some(name) =
            name.or(known.or(opened.first().filter(is_only).copied()).map(|it| it.name))
        {
            return self.expression(name);
        }
        self.uses(Word::OpenFiles);
        match mode {
            None => "ALLFILES",
            Some(Mode::Read) => "INFILE",
            Some(_) => "OUTFILE",
        }
        .to_owned()
    }
}
