//! `open` and `close`, and the file that a `read` or a `write` uses.

use super::StepParser;
use super::fields::RawStep;
use crate::base::Code;
use crate::lang::files;
use crate::syntax::yaml::{Entry, Style};
use crate::syntax::{Expr, ExprKind, Mode, Stream, quote};

impl StepParser<'_> {
    pub(super) fn open(&mut self, step: &RawStep) -> Option<Expr> {
        let name = self.file_name(step.main);
        let mode = step.fields.get("mode").map_or(Some(Mode::Read), |entry| self.mode(entry));
        Some(Expr { kind: ExprKind::Open { name: name?.into(), mode: mode? }, span: step.span() })
    }

    pub(super) fn close(&mut self, step: &RawStep) -> Option<Expr> {
        let word = step.main.value.scalar().filter(|scalar| scalar.style == Style::Plain);
        let mode = word.and_then(|scalar| scalar.text.parse().ok());
        let name = match mode.is_some() || step.main.value.is_blank() {
            true => None,
            false => Some(self.file_name(step.main)?.into()),
        };
        Some(Expr { kind: ExprKind::Close { name, mode }, span: step.span() })
    }

    pub(super) fn stream(&mut self, step: &RawStep) -> Stream {
        if !matches!(step.action, "read" | "write") {
            return Stream::Console;
        }
        let name = step.fields.get("file").and_then(|entry| self.file_name(entry));
        name.map_or(Stream::OnlyFile, Stream::File)
    }

    fn mode(&mut self, entry: &Entry) -> Option<Mode> {
        let mode = entry.value.scalar().and_then(|scalar| scalar.text.parse().ok());
        self.keep(mode.ok_or_else(|| {
            Code::WrongShape
                .error(entry.place(), "this is not a way to open a file")
                .hint("write `read`, `write` to start it afresh, or `append` to add to its end")
        }))
    }

    /// Without quotes, `marks.txt` would be a field of the variable `marks`.
    fn file_name(&mut self, entry: &Entry) -> Option<Expr> {
        let bare = entry.value.scalar().filter(|scalar| scalar.style == Style::Plain);
        if let Some(bare) = bare.filter(|scalar| files::has_extension(&scalar.text)) {
            let error = Code::Quotes.error(bare.span, "the name of a file needs quotes around it");
            return self.fail(error.hint(format!(
                "write `{}: {}`",
                entry.key.text,
                quote(&bare.text)
            )));
        }
        self.value(entry)
    }
}
