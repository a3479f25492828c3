//! What a column follows: a variable of some flow, or an element of one.

use std::fmt;

use crate::analysis::Names;
use crate::base::{Limits, words};
use crate::chart::Chart;
use crate::machine::{ListId, Machine, View};
use crate::syntax::{self, Expr, ExprKind};

/// How far down the calls in progress a function's column is looked for, at every change of a list.
const CALLS_SEARCHED: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    pub(super) heading: String,
    pub(super) flow: usize,
    pub(super) variable: String,
    /// Counted from 0.
    path: Vec<usize>,
}

/// A name in `--columns` that the chart has nothing for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownColumn {
    heading: String,
    pub hint: String,
}

impl Column {
    /// One for each variable of the main chart, in the order that they are first assigned there.
    pub fn all(chart: &Chart) -> Vec<Self> {
        let names = chart.main().variables().into_iter().map(|name| name.text.clone());
        names
            .map(|name| Self { heading: name.clone(), flow: 0, variable: name, path: Vec::new() })
            .collect()
    }

    /// Reads a list such as `n, a[1], g[0, 2], gcd.a`. `OUTPUT` need not be in it: it is always last.
    pub fn parse_list(list: &str, chart: &Chart) -> Result<Vec<Self>, UnknownColumn> {
        let mut depth = 0;
        let headings = list.split(|character| {
            depth += i32::from(character == '[') - i32::from(character == ']');
            character == ',' && depth == 0
        });
        let headings = headings.map(str::trim).filter(|&heading| heading != super::OUTPUT);
        let unknown = |heading: &str, hint| UnknownColumn { heading: heading.into(), hint };
        headings.map(|it| Self::parse(it, chart).map_err(|hint| unknown(it, hint))).collect()
    }

    fn parse(heading: &str, chart: &Chart) -> Result<Self, String> {
        let forms = || {
            "a column is a variable (`n`), an element (`a[1]`) or a function's variable (`gcd.a`)"
                .to_owned()
        };
        let (function, place) = heading.split_once('.').unwrap_or(("", heading));
        let flow =
            if function.is_empty() { Some(0) } else { Names::resolve(chart).function(function) };
        let expr = syntax::parse_expression(place, &Limits::default()).map_err(|_| forms())?;
        let (variable, indexes) = match &expr.kind {
            ExprKind::Index { base, indexes } => (base.variable_name(), indexes.as_slice()),
            _ => (expr.variable_name(), &[][..]),
        };
        let position = |index: &Expr| match index.kind {
            ExprKind::Int(index) => usize::try_from(index - chart.header.first_index).ok(),
            _ => None,
        };
        let path: Option<Vec<usize>> = indexes.iter().map(position).collect();
        let (variable, path) = variable.zip(path).ok_or_else(forms)?;
        let has_it = |&at: &usize| chart.flows[at].variables().iter().any(|it| it.text == variable);
        let hint = || suggestion(heading, variable, chart).unwrap_or_else(forms);
        let flow = flow.filter(has_it).ok_or_else(hint)?;
        Ok(Self { heading: heading.into(), flow, variable: variable.into(), path })
    }

    /// The value that it shows, given the value of its variable.
    pub(super) fn within<'a>(&self, variable: View<'a>) -> Option<View<'a>> {
        self.path.iter().try_fold(variable, |list, &position| list.item(position))
    }

    /// Its value, if a change to this list, at one position or anywhere, has touched it.
    pub(super) fn touched<'a>(
        &self,
        machine: &'a Machine,
        list: ListId,
        at: Option<usize>,
    ) -> Option<View<'a>> {
        let depths = (0..=machine.depth()).rev().take(CALLS_SEARCHED).chain([0]);
        let frame =
            depths.map(|depth| machine.frame(depth)).find(|frame| frame.flow == self.flow)?;
        let (mut value, mut is_touched) = (frame.variable(&self.variable)?, false);
        for &position in &self.path {
            is_touched |= value.list_id() == Some(list) && at.is_none_or(|at| at == position);
            value = value.item(position)?;
        }
        (is_touched || value.holds(list)).then_some(value)
    }

    pub(super) fn is_element(&self) -> bool {
        !self.path.is_empty()
    }
}

fn suggestion(heading: &str, variable: &str, chart: &Chart) -> Option<String> {
    let known = chart.flows.iter().flat_map(|flow| {
        let prefix = flow.function.as_ref().map_or(String::new(), |name| format!("{}.", name.text));
        flow.variables().into_iter().map(move |name| format!("{prefix}{}", name.text))
    });
    let known: Vec<String> = known.collect();
    let elsewhere =
        || known.iter().map(String::as_str).find(|known| known.ends_with(&format!(".{variable}")));
    let near = words::nearest(heading, known.iter().map(String::as_str)).or_else(elsewhere)?;
    Some(format!("did you mean `{near}`?"))
}

impl fmt::Display for UnknownColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this chart has nothing for a column `{}`", self.heading)
    }
}
