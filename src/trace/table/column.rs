//! What a column follows: a variable of some flow, or an element of one.

use std::fmt;

use crate::analysis::Names;
use crate::base::{Limits, words};
use crate::chart::Chart;
use crate::lang::Types;
use crate::machine::{ListId, Machine, View};
use crate::syntax::{self, Expr, ExprKind};

/// How far down the calls in progress a function's column is looked for, at every change of a list.
const CALLS_SEARCHED: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    pub(super) heading: String,
    pub(super) flow: usize,
    pub(super) variable: String,
    path: Vec<Selector>,
}

/// One part of a list or of a record.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Selector {
    /// Counted from 0.
    Item(usize),
    Field(String),
}

impl Selector {
    fn of<'a>(&self, whole: View<'a>) -> Option<View<'a>> {
        match self {
            Self::Item(position) => whole.item(*position),
            Self::Field(name) => {
                let (_, value) = whole.record()?.1.into_iter().find(|(own, _)| own == name)?;
                (value.types() != Types::NONE).then_some(value)
            }
        }
    }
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
        Self::of(chart, 0)
    }

    /// The same for any flow.
    pub(crate) fn of(chart: &Chart, flow: usize) -> Vec<Self> {
        let locals = Names::resolve(chart).scopes.swap_remove(flow).locals;
        let names = locals.iter().filter(|it| !it.is_constant).map(|it| it.text.to_owned());
        names
            .map(|name| Self { heading: name.clone(), flow, variable: name, path: Vec::new() })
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
            "a column is a variable (`n`), an element (`a[1]`), a field (`s.name`) or a function's variable (`gcd.a`)"
                .to_owned()
        };
        let names = Names::resolve(chart);
        // What comes before a point is a function, unless the main chart has a record there.
        let is_record = |head: &str| {
            head.contains('[')
                || (names.function(head).is_none() && names.scopes[0].local(head).is_some())
        };
        let (function, place) =
            heading.split_once('.').filter(|(head, _)| !is_record(head)).unwrap_or(("", heading));
        let flow = if function.is_empty() { Some(0) } else { names.function(function) };
        let expr = syntax::parse_expression(place, &Limits::default()).map_err(|_| forms())?;
        let (variable, indexes) = match &expr.kind {
            ExprKind::Index { base, indexes, .. } => (base.variable_name(), indexes.as_slice()),
            _ => (expr.variable_name(), &[][..]),
        };
        let selector = |index: &Expr| match &index.kind {
            ExprKind::Int(index) => {
                usize::try_from(index - chart.header.first_index).ok().map(Selector::Item)
            }
            ExprKind::Field(name) => {
                chart.records().find_map(|it| it.field(name)).map(|_| Selector::Field(name.clone()))
            }
            _ => None,
        };
        let path: Option<Vec<Selector>> = indexes.iter().map(selector).collect();
        let (variable, path) = variable.zip(path).ok_or_else(forms)?;
        let has_it = |&at: &usize| names.scopes[at].local(variable).is_some();
        let hint = || suggestion(heading, variable, chart).unwrap_or_else(forms);
        let flow = flow.filter(has_it).ok_or_else(hint)?;
        Ok(Self { heading: heading.into(), flow, variable: variable.into(), path })
    }

    /// The value that it shows, given the value of its variable.
    pub(super) fn within<'a>(&self, variable: View<'a>) -> Option<View<'a>> {
        self.path.iter().try_fold(variable, |whole, part| part.of(whole))
    }

    /// Its value, if a change to this list, at one position or anywhere, has touched it.
    pub(super) fn touched<'a>(
        &self,
        machine: &'a Machine,
        list: ListId,
        at: Option<&Selector>,
    ) -> Option<View<'a>> {
        let depths = (0..=machine.depth()).rev().take(CALLS_SEARCHED).chain([0]);
        let frame =
            depths.map(|depth| machine.frame(depth)).find(|frame| frame.flow == self.flow)?;
        let (mut value, mut is_touched) = (frame.variable(&self.variable)?, false);
        for part in &self.path {
            is_touched |= value.list_id() == Some(list) && at.is_none_or(|at| at == part);
            value = part.of(value)?;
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
