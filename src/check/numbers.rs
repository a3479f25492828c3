//! Constant folding of arithmetic, through constants and variables that are set only once.

use std::collections::HashMap;

use crate::analysis::{AccessKind, Accesses};
use crate::chart::Chart;
use crate::lang::{Binary, Unary};
use crate::syntax::{Expr, ExprKind};

/// The number that each name of a flow holds whenever it has a value, where that is known.
pub(super) struct Numbers(HashMap<String, f64>);

impl Numbers {
    pub fn new(chart: &Chart, accesses: &Accesses) -> Self {
        let (scope, mut this) = (accesses.scope, Self(HashMap::new()));
        let sets = || accesses.all().map(|(_, it)| it).filter(|it| !it.is_read());
        let mut counts = vec![0; scope.locals.len()];
        sets()
            .filter(|it| !matches!(it.kind, AccessKind::Clear))
            .for_each(|it| counts[it.variable] += 1);
        let constants = chart.constants().map(|it| (&*it.target.variable.text, &it.value));
        let constants =
            constants.filter(|(name, _)| scope.variable(name).is_some_and(|it| it.is_constant));
        let variables = sets().filter_map(|set| {
            let local = scope.locals[set.variable];
            let is_own = !local.is_shared && set.variable >= scope.flow.parameters.len();
            let AccessKind::Assign(value) = set.kind else { return None };
            (is_own && counts[set.variable] == 1).then_some((local.text, value))
        });
        for (name, value) in constants.chain(variables) {
            let number = this.value(value);
            this.0.extend(number.map(|number| (name.to_owned(), number)));
        }
        this
    }

    pub fn value(&self, expr: &Expr) -> Option<f64> {
        let expr = expr.ungrouped();
        let value = match &expr.kind {
            ExprKind::Int(int) => *int as f64,
            ExprKind::Real(real) => *real,
            ExprKind::Variable(name) => *self.0.get(name)?,
            ExprKind::Chain { first, rest } => {
                rest.iter().try_fold(self.value(first)?, |left, link| {
                    let right = self.value(&link.operand)?;
                    match link.operator.kind {
                        Binary::Add => Some(left + right),
                        Binary::Subtract => Some(left - right),
                        Binary::Multiply => Some(left * right),
                        Binary::Divide => Some(left / right),
                        _ => None,
                    }
                })?
            }
            _ => -self.value(expr.operand_of(Unary::Minus)?)?,
        };
        value.is_finite().then_some(value)
    }
}
