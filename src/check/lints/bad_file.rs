//! `bad-file`: a file's name is not allowed or is in the wrong place, the chart uses a file and never
//! opens one for that, or a loop keeps emptying one.

use crate::analysis::Report;
use crate::base::{Code, Diagnostic};
use crate::chart::{Block, BlockId, BlockKind, LoopKind};
use crate::check::FlowContext;
use crate::check::context::code;
use crate::lang::{Builtin, files};
use crate::syntax::{Domain, Expr, ExprKind, Mode, Stream};

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for (id, block) in cx.flow.blocks() {
        let found =
            opening(cx, id).or_else(|| misplaced_name(block)).or_else(|| unopened(cx, block));
        found.into_iter().for_each(|it| report.add(it));
    }
}

fn opening(cx: &FlowContext, id: BlockId) -> Option<Diagnostic> {
    let BlockKind::Call(Expr { kind: ExprKind::Open { name, mode }, span }) = &cx.flow[id].kind
    else {
        return None;
    };
    let ExprKind::Text(text) = &name.kind else { return None };
    if let Err(fault) = files::check_name(text) {
        return Some(fault.at(name.span));
    }
    // A menu in a `while` may well save its file again, and a chart that reads may read it back.
    let counts = |kind| !matches!(kind, LoopKind::While | LoopKind::Repeat { .. });
    let is_repeated = cx.flow.loops_around(id).next().is_some_and(|it| counts(it.kind));
    (*mode == Mode::Write && is_repeated && !cx.chart.opens(Mode::Read)).then(|| {
        Code::BadFile
            .warning(*span, "each pass of the loop empties this file again")
            .hint("open it once before the loop, or write `mode: append`")
    })
}

fn misplaced_name(block: &Block) -> Option<Diagnostic> {
    let name = match &block.kind {
        BlockKind::Output(it) if it.stream == Stream::OnlyFile && it.values.len() > 1 => {
            &it.values[0]
        }
        BlockKind::Input(it) if it.stream == Stream::OnlyFile => match &it.domain {
            Some(Domain::From(name)) => name,
            _ => return None,
        },
        _ => return None,
    };
    matches!(&name.kind, ExprKind::Text(text) if files::has_extension(text)).then(|| {
        Code::BadFile
            .warning(name.span, "here this is a piece of text, and not the file to use")
            .hint(format!("put it on a line of its own: `file: {}`", code(name)))
    })
}

fn unopened(cx: &FlowContext, block: &Block) -> Option<Diagnostic> {
    let is_eof = |expr| cx.chart.names.builtin(expr) == Some(Builtin::Eof);
    let (mode, fault) = match &block.kind {
        BlockKind::Output(it) if it.stream.is_file() => (Mode::Write, files::none_to_write()),
        BlockKind::Input(it) if it.stream.is_file() => (Mode::Read, files::none_to_read()),
        _ if block.walk().any(is_eof) => (Mode::Read, files::none_to_read()),
        _ => return None,
    };
    (!cx.chart.opens(mode)).then(|| fault.at(block.span))
}
