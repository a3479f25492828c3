//! The code of each kind of block, and of the arrows out of it.

use super::{Compiler, Label};
use crate::base::{Code, Span};
use crate::chart::{Block, BlockId, BlockKind, Counting, Exit, Stride};
use crate::lang::{Binary, Fault};
use crate::machine::bytecode::{FileOperand, Operand, Operation};
use crate::machine::debug::TraceEvent;
use crate::machine::input::InputSpec;
use crate::machine::value::Value;
use crate::syntax::{Assignment, Domain, Expr, ExprKind, Input, Name, Stream, Target};

/// How often one loop's test may be copied, so that many `continue`s cannot bloat the code.
const MAX_COPIES: usize = 4;

impl Compiler<'_> {
    /// Compiles a block, given the block whose code will come straight after it.
    pub(super) fn block(&mut self, id: BlockId, following: BlockId) {
        let flow = &self.chart.flows[self.flow];
        let (block, exits) = (&flow[id], flow.exits(id));
        (self.block, self.block_weight) = (id, 0);
        self.code.entered += 1;
        match (&block.kind, exits.as_slice()) {
            (BlockKind::Decision(condition), &[yes, no]) if self.code.options.watched => {
                self.traced_branch(yes, no, following, |this, other| {
                    this.branch(condition, false, other)
                });
            }
            (BlockKind::Decision(condition), &[yes, no]) => {
                let (when, jump, other) =
                    if falls_into(yes, following) { (false, no, yes) } else { (true, yes, no) };
                self.branch(condition, when, self.label_of(jump));
                self.follow(other, following, false);
            }
            (BlockKind::Each { variable, source }, &[next, done]) => {
                if self.code.options.watched {
                    return self.traced_branch(next, done, following, |this, other| {
                        this.each(variable, source, other)
                    });
                }
                self.each(variable, source, self.label_of(done));
                self.follow(next, following, false);
            }
            (_, exits) => {
                self.scoped(|this| this.statement(block));
                for &exit in exits {
                    self.trace(TraceEvent::Done(Some(exit)), &[], block.span);
                    self.follow(exit, following, true);
                }
            }
        }
    }

    /// A two-way branch with a trace event on each arrow. `choose` emits the jump for the second.
    fn traced_branch(
        &mut self,
        first: Exit,
        second: Exit,
        following: BlockId,
        choose: impl FnOnce(&mut Self, Label),
    ) {
        let (span, other) = (self.chart.flows[self.flow][self.block].span, self.code.label());
        choose(self, other);
        self.trace(TraceEvent::Done(Some(first)), &[], span);
        self.jump(self.label_of(first), span);
        self.bind(other);
        self.trace(TraceEvent::Done(Some(second)), &[], span);
        self.follow(second, following, false);
    }

    fn follow(&mut self, exit: Exit, following: BlockId, may_copy: bool) {
        if falls_into(exit, following) {
            return;
        }
        // Loop inversion: testing again at the bottom of a loop saves a jump on every pass.
        let flow = &self.chart.flows[self.flow];
        if may_copy && exit.to < following && matches!(flow[exit.to].kind, BlockKind::Decision(_)) {
            let copies = self.copies.entry(exit.to).or_default();
            *copies += 1;
            if *copies <= MAX_COPIES {
                return self.block(exit.to, following);
            }
        }
        self.jump(self.label_of(exit), flow[self.block].span);
    }

    fn label_of(&self, exit: Exit) -> Label {
        self.tops[exit.to.index()][usize::from(exit.arrow.resumes)]
    }

    fn each(&mut self, variable: &Name, source: &Expr, done: Label) {
        let state = self.registers.loop_state(self.block);
        self.compute(Operation::BeginEach, &[source], state, source.span);
        // Coming back for the next item also counts as entering the block.
        self.code.entered -= 1;
        self.bind(self.tops[self.block.index()][1]);
        self.code.entered += 1;
        let next = Operation::NextItem { from: state, done: done.into() };
        self.emit(next, Vec::new(), self.registers.variable(&variable.text), variable.span);
        self.trace_variable(variable);
    }

    fn trace_variable(&mut self, variable: &Name) {
        let (register, span) = (self.registers.variable(&variable.text), variable.span);
        self.trace(TraceEvent::Assigned(register), &[Operand::in_register(register, span)], span);
    }

    /// A block with one arrow out, or none.
    fn statement(&mut self, block: &Block) {
        let span = block.span;
        match &block.kind {
            BlockKind::Set(assignments) => match &block.counting {
                Some(Counting { stride: Some(stride), is_increment }) => {
                    self.stride(&assignments[0], stride, *is_increment)
                }
                _ => assignments.iter().for_each(|assignment| self.assign(assignment)),
            },
            BlockKind::Input(input) => self.input(input),
            BlockKind::Output(output) => {
                let (operands, formats) = match output.values.as_slice() {
                    // A lone template is printed directly, without building a text on the heap.
                    [Expr { kind: ExprKind::Template(pieces), span }]
                        if output.stream.name().is_none() =>
                    {
                        let (operands, formats) = self.pieces(pieces, *span);
                        (operands, Some(formats))
                    }
                    values => (
                        self.operands(&Vec::from_iter(values.iter().chain(output.stream.name()))),
                        None,
                    ),
                };
                let file = file_operand(&output.stream);
                self.perform(
                    Operation::Print { newline: output.newline, formats, file },
                    operands,
                    span,
                );
            }
            BlockKind::Call(call) => self.discard(call),
            BlockKind::Return(value) => {
                let operands = self.operands(&Vec::from_iter(value));
                self.leave(Operation::Return, operands, span);
            }
            BlockKind::End if self.flow > 0 => self.leave(Operation::Return, Vec::new(), span),
            BlockKind::End | BlockKind::Stop => {
                if self.code.uses_files {
                    self.perform(Operation::Close(None), Vec::new(), span);
                }
                self.leave(Operation::Stop, Vec::new(), span);
            }
            BlockKind::Assert(claim) => {
                let holds = self.code.label();
                self.branch(claim, true, holds);
                self.fail(Fault::new(Code::FalseAssertion, "this claim is false"), claim.span);
                self.bind(holds);
            }
            BlockKind::Todo(_) => block.unfinished().into_iter().for_each(|it| self.fail(it, span)),
            BlockKind::Start => self.load_globals(span),
            BlockKind::Pass => {}
            BlockKind::Decision(_) | BlockKind::Each { .. } => {}
        }
    }

    fn leave(&mut self, operation: Operation, result: Vec<Operand>, span: Span) {
        self.trace(TraceEvent::Done(None), &result, span);
        self.store_globals(span);
        self.perform(operation, result, span);
    }

    pub(super) fn fail(&mut self, fault: Fault, span: Span) {
        self.perform(Operation::Fail(fault), Vec::new(), span);
    }

    fn assign(&mut self, assignment: &Assignment) {
        let (target, value) = (&assignment.target, assignment.whole_value());
        self.scoped(|this| {
            if target.indexes.is_empty() {
                this.expression(&value, this.registers.variable(&target.variable.text));
                this.publish_constant(&target.variable.text, target.span);
                if !value.is_no_value() {
                    this.trace_variable(&target.variable);
                }
                return;
            }
            let item = this.operand_before(&value, &Vec::from_iter(&target.indexes));
            this.store(target, item);
        });
    }

    /// Stores `item` in a target's list. A plain variable has been assigned already.
    fn store(&mut self, target: &Target, item: Operand) {
        let Some((last, outer)) = target.indexes.split_last() else {
            return self.trace_variable(&target.variable);
        };
        let (list, mut indexes) = self.element(&Expr::variable(&target.variable), outer, &[last]);
        let index = self.operand(last);
        self.perform(storing(last), vec![list, index, item], target.span);
        indexes.push(index);
        let variable = self.registers.variable(&target.variable.text);
        let operands = [&[item, list], &indexes[..]].concat();
        self.trace(TraceEvent::Assigned(variable), &operands, target.span);
    }

    /// An assignment of a counting loop that has a `step`, which is evaluated once and checked.
    fn stride(&mut self, assignment: &Assignment, stride: &Stride, is_increment: bool) {
        if !is_increment {
            self.assign(assignment);
        }
        let amount = self.operand(&stride.amount);
        let is_sound = (amount.constant())
            .and_then(Value::number)
            .is_some_and(|amount| Fault::bad_step(amount, stride.positive).is_none());
        if !is_sound {
            let check = Operation::CheckStep { positive: stride.positive };
            self.perform(check, vec![amount], amount.span);
        }
        if is_increment {
            let counter = self.operand(&Expr::variable(&assignment.target.variable));
            let operator = if stride.subtracted { Binary::Subtract } else { Binary::Add };
            let (register, span) =
                (self.registers.variable(&assignment.target.variable.text), assignment.value.span);
            self.emit(Operation::Binary(operator), vec![counter, amount], register, span);
            self.round(register, &assignment.value);
            self.trace_variable(&assignment.target.variable);
        }
    }

    fn input(&mut self, input: &Input) {
        let trial = input.trial.as_ref().filter(|_| self.code.options.trials);
        let bounds = input.domain.iter().flat_map(Domain::expressions);
        let asked = input.prompt.iter().chain(bounds).chain(input.stream.name());
        // They are copied first, so that reading one target cannot change the next one's prompt.
        let mut operands: Vec<Operand> = asked.map(|expr| self.in_temporary(expr)).collect();
        self.is_metered = false;
        operands.extend(
            trial.into_iter().flat_map(Domain::expressions).map(|it| self.in_temporary(it)),
        );
        self.is_metered = true;
        for (target, kind) in input.typed_targets() {
            let spec = InputSpec::new(input, target, kind, trial);
            let ask = match file_operand(&input.stream) {
                Some(file) => Operation::Read(spec, file),
                None => Operation::Input(spec),
            };
            self.scoped(|this| {
                let register = match target.indexes.is_empty() {
                    true => this.registers.variable(&target.variable.text),
                    false => this.registers.temporary(),
                };
                this.emit(ask, operands.clone(), register, target.span);
                this.store(target, Operand::in_register(register, target.span));
            });
        }
    }
}

pub(super) fn storing(index: &Expr) -> Operation {
    if index.field_name().is_some() { Operation::StoreField } else { Operation::Store }
}

fn file_operand(stream: &Stream) -> Option<FileOperand> {
    stream.is_file().then(|| FileOperand { is_named: stream.name().is_some() })
}

fn falls_into(exit: Exit, following: BlockId) -> bool {
    exit.to == following && !exit.arrow.resumes
}
