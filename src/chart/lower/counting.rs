//! `for: i = a to b` as the blocks `i = a`, `i <= b` and `i = i + 1`.

use super::Lowering;
use crate::chart::{BlockId, BlockKind, Branch, Counting, LoopKind, Part, Stride};
use crate::lang::{Binary, Unary};
use crate::syntax::{Assignment, Caption, Counter, Expr, ExprKind, StepNode};

impl<'a> Lowering<'a> {
    pub fn count(&mut self, step: &StepNode, counter: &Counter, body: &'a [StepNode]) -> Part {
        let stride = stride(counter);
        let counting = |is_increment| Counting {
            is_increment,
            stride: counter.stride.is_some().then(|| stride.clone()),
        };
        let variable = Expr::variable(&counter.first.target.variable);
        let down = stride.subtracted == stride.positive;
        let within = if down { Binary::GreaterOrEqual } else { Binary::LessOrEqual };
        let condition = Expr::binary(variable.clone(), within, counter.limit.clone());
        let change = if stride.subtracted { Binary::Subtract } else { Binary::Add };
        let value = Expr::binary(variable, change, stride.amount.clone());

        let first = self.counting_block(step, counter.first.clone(), counting(false));
        let this = self.open_loop(LoopKind::While, step.span);
        let top = self.here;
        let test = self.block(BlockKind::Decision(condition), step.span, step.caption.clone());
        self.here = self.exit(test, Branch::Yes);
        let body = self.steps(body);
        self.pass_through(this.again);
        let next = Assignment { value, ..counter.first.clone() };
        let increment = self.counting_block(step, next, counting(true));
        self.backpatch.lead(self.here, top);
        self.loops[this.index].kind = LoopKind::Count { first, increment };
        self.close_loop(this, test, Branch::No, body)
    }

    fn counting_block(&mut self, step: &StepNode, set: Assignment, role: Counting) -> BlockId {
        let block = self.block(BlockKind::Set(vec![set]), step.span, Caption::default());
        self.graph[block].counting = Some(role);
        self.here = self.exit(block, Branch::Only);
        block
    }
}

/// The direction is as written, so that the diamond can be drawn before any value is known.
fn stride(counter: &Counter) -> Stride {
    let one = Expr { kind: ExprKind::Int(1), span: counter.first.target.span };
    let amount = counter.stride.clone().unwrap_or(one);
    if counter.down {
        return Stride { amount, subtracted: true, positive: true };
    }
    match amount.operand_of(Unary::Minus).cloned() {
        Some(amount) => Stride { amount, subtracted: true, positive: true },
        None => Stride { subtracted: false, positive: !starts_with_minus(&amount), amount },
    }
}

fn starts_with_minus(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Unary { operator, .. } => operator.kind == Unary::Minus,
        ExprKind::Chain { first, .. } => starts_with_minus(first),
        _ => false,
    }
}
