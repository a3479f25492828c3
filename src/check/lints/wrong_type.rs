//! `wrong-type`: an operand, a condition, a position or an argument cannot work, whichever of its
//! possible types it turns out to have. The words are those that a run would use.

use crate::analysis::Report;
use crate::base::{Code, Diagnostic, Span, words};
use crate::chart::{Block, BlockKind};
use crate::check::FlowContext;
use crate::check::context::code;
use crate::lang::{Binary, Fault, Precedence, Types, Unary, type_errors};
use crate::syntax::{Alternative, Expr, ExprKind, Link, Target};

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for (_, block) in cx.flow.blocks() {
        // A counter's type error is reported at its loop's test, so the increment is skipped.
        let is_increment = block.counting.as_ref().is_some_and(|counting| counting.is_increment);
        if !is_increment {
            Typing { cx, block, report }.block();
        }
    }
}

struct Typing<'a> {
    cx: &'a FlowContext<'a>,
    block: &'a Block,
    report: &'a mut Report,
}

impl Typing<'_> {
    fn block(&mut self) {
        let block = self.block;
        block.walk().for_each(|expr| self.swapped_signs(expr));
        // Inner expressions go first: their faults are the cause of any around them.
        let all: Vec<&Expr> = block.walk().collect();
        all.into_iter().rev().for_each(|expr| self.expression(expr));
        block.targets().into_iter().for_each(|target| self.target(target));
        match &block.kind {
            BlockKind::Decision(condition) | BlockKind::Assert(condition) => {
                self.require(condition, Types::BOOL, type_errors::condition)
            }
            BlockKind::Each { source, .. } => {
                self.require(source, Types::SEQUENCE, type_errors::not_iterable)
            }
            BlockKind::Set(assignments) => {
                let updates = assignments.iter().filter(|each| each.operator().is_some());
                updates.for_each(|update| self.expression(&update.whole_value()));
            }
            _ => {}
        }
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Unary { operator, operand } => match operator.kind {
                Unary::Not => self.require(operand, Types::BOOL, type_errors::condition),
                _ => self.require(operand, Types::NUMBER, type_errors::sign),
            },
            ExprKind::Index { base, indexes, .. } => self.indexing(base, indexes),
            ExprKind::Call { arguments, .. } => {
                let Some(builtin) = self.cx.chart.names.builtin(expr) else { return };
                if builtin.takes(arguments.len()) {
                    for (position, argument) in arguments.iter().enumerate() {
                        let error = |given| type_errors::argument(builtin, position, given);
                        self.require(argument, builtin.parameter(position).1, error);
                    }
                }
            }
            ExprKind::Blank { sizes, .. } => {
                sizes.iter().for_each(|size| self.require(size, Types::INT, type_errors::size));
            }
            ExprKind::Case { subject, alternatives } => {
                let bounds = alternatives.iter().flat_map(Alternative::bounds);
                bounds.for_each(|it| {
                    self.equality((subject.span, self.types(subject)), it, self.types(it))
                });
            }
            ExprKind::Chain { .. } if expr.precedence() <= Precedence::And => {
                let sides = expr.children().into_iter();
                sides.for_each(|side| self.require(side, Types::BOOL, type_errors::condition));
            }
            ExprKind::Chain { first, rest } => self.chain(expr, first, rest),
            _ => {}
        }
    }

    fn target(&mut self, target: &Target) {
        let variable = Expr::variable(&target.variable);
        if matches!(target.indexes.as_slice(), [only] if only.field_name().is_none()) {
            self.require(&variable, Types::LIST, type_errors::not_mutable);
        }
        if !target.indexes.is_empty() {
            self.indexing(&variable, &target.indexes);
        }
    }

    fn indexing(&mut self, base: &Expr, indexes: &[Expr]) {
        let (accepted, error) = indexable_by(&indexes[0]);
        // A field that no record has is an unknown name, which has its own message.
        let mut records = self.cx.chart.names.chart.records();
        if indexes[0].field_name().is_none_or(|name| records.any(|it| it.field(name).is_some())) {
            self.require(base, accepted, error);
        }
        let positions = indexes.iter().filter(|index| index.field_name().is_none());
        positions.for_each(|index| self.require(index, Types::INT, type_errors::position));
        if let [row, next, ..] = indexes
            && self.types(base) == Types::LIST
            && let (accepted, error) = indexable_by(next)
            && let Some(item) = unaccepted(self.cx.item_types(self.block, base), accepted)
        {
            self.report.add(error(item).at(base.span.to(row.span)));
        }
    }

    fn chain(&mut self, whole: &Expr, first: &Expr, rest: &[Link]) {
        let (mut left, mut left_span) = (self.types(first), first.span);
        for Link { operator, operand } in rest {
            let right = self.types(operand);
            let result = operator.kind.result(left, right);
            if result == Types::NONE {
                if let Some(fault) = operand_error(operator.kind, left, right) {
                    let hint =
                        filling(first, operator.kind, operand).or_else(|| self.joining(whole));
                    let error = fault.at(operand.span).hint_if(hint);
                    self.blame(error, (left_span, left), right);
                }
                return;
            }
            if matches!(operator.kind, Binary::Equal | Binary::NotEqual) {
                self.equality((left_span, left), operand, right);
            }
            (left, left_span) = match operator.kind.precedence() {
                Precedence::Comparison => (right, operand.span),
                _ => (result, left_span.to(operand.span)),
            };
        }
    }

    /// How an output of `"Mean is " + mean` is written.
    fn joining(&self, sum: &Expr) -> Option<String> {
        let BlockKind::Output(output) = &self.block.kind else { return None };
        let is_all = matches!(output.values.as_slice(), [only] if only.span == sum.span);
        let template = sum.sum_as_template().filter(|_| is_all)?;
        let key = if output.stream.is_file() { "write" } else { "output" };
        Some(format!("to join them, write `{key}: {}`", words::shorten(&template, 100)))
    }

    /// `mark =! -1`, which is read as `mark = not -1`.
    fn swapped_signs(&mut self, expr: &Expr) {
        if let ExprKind::Chain { first, rest } = &expr.kind
            && let [Link { operator: sign, operand }] = rest.as_slice()
            && let ExprKind::Unary { operator: not, operand } = &operand.kind
            && [sign.spelling, not.spelling] == ["=", "!"]
            && let Some(given) = unaccepted(self.types(operand), Types::BOOL)
        {
            let message =
                format!("`=!` is read as `= not`, and {} is not true or false", given.kind());
            let hint = format!("write `{} != {}`", code(first), code(operand));
            self.report.add(Code::WrongType.error(expr.span, message).hint(hint));
        }
    }

    /// Values of different types are never equal, which is legal, and makes the question pointless.
    fn equality(&mut self, (left_span, left): (Span, Types), operand: &Expr, right: Types) {
        let is_in_main = self.cx.flow.function.is_none();
        // A function may be written for more types than this chart happens to give it.
        if is_in_main
            && left.or(right).kind() == Types::NUMBER.or(Types::TEXT)
            && !left.kind().overlaps(right)
        {
            let warning = Code::WrongType.warning(operand.span, "a number never equals a text")
                .hint("convert one of them, with `int(…)` or `text(…)`; a number is written without quotes");
            self.blame(warning, (left_span, left), right);
        }
    }

    fn blame(&mut self, diagnostic: Diagnostic, (left_span, left): (Span, Types), right: Types) {
        let span = diagnostic.span;
        if !self.report.mentions(left_span) {
            let labelled = diagnostic.label(left_span, format!("this is {left}"));
            self.report.add(labelled.label(span, format!("this is {right}")));
        }
    }

    fn require(&mut self, expr: &Expr, accepted: Types, error: impl FnOnce(Types) -> Fault) {
        if let Some(given) = unaccepted(self.types(expr), accepted) {
            self.report.add(error(given).at(expr.span));
        }
    }

    fn types(&self, expr: &Expr) -> Types {
        self.cx.types(self.block, expr)
    }
}

/// The types that have such an index, and the error for any other.
fn indexable_by(index: &Expr) -> (Types, fn(Types) -> Fault) {
    match index.field_name() {
        Some(_) => (Types::RECORD, type_errors::no_fields),
        None => (Types::SEQUENCE, type_errors::not_indexable),
    }
}

/// The type to name in an error, if none of the given types is accepted.
fn unaccepted(given: Types, accepted: Types) -> Option<Types> {
    representative(given).filter(|_| !given.overlaps(accepted))
}

/// Which of several possible types a message names.
fn representative(types: Types) -> Option<Types> {
    let order = [Types::INT, Types::BOOL, Types::TEXT, Types::LIST, Types::REAL, Types::RECORD];
    order.into_iter().find(|&one| types.contains(one))
}

/// The error for operands that are known not to fit their operator.
fn operand_error(operator: Binary, left: Types, right: Types) -> Option<Fault> {
    let (left, right) = (representative(left)?, representative(right)?);
    Some(match operator {
        Binary::In | Binary::NotIn if right == Types::TEXT => type_errors::not_in_text(left),
        Binary::In | Binary::NotIn => type_errors::not_searchable(right),
        Binary::Less | Binary::LessOrEqual | Binary::Greater | Binary::GreaterOrEqual => {
            type_errors::unordered([left, right], [left, right].map(|it| it.kind().to_string()))
        }
        _ => type_errors::arithmetic(operator, left, right),
    })
}

/// How Python's `[0] * n` is written here.
fn filling(left: &Expr, operator: Binary, count: &Expr) -> Option<String> {
    let (ExprKind::List(items), Binary::Multiply) = (&left.kind, operator) else { return None };
    let [item] = items.as_slice() else { return None };
    let (count, item) = (code(count.ungrouped()), code(item));
    Some(format!("to make a list of that length, write `fill({count}, {item})`"))
}
