//! Renaming a variable or a function wherever it is used. A name that is taken is refused, so the
//! chart means what it did.

use std::collections::BTreeSet;

use super::fixes::replace_word;
use super::{LOST, Result, chart, form, kind_of};
use crate::analysis::{Names, Scope};
use crate::base::{Limits, Span};
use crate::chart::{Chart, Flow};
use crate::syntax::edit::{Editor, Format, signature};
use crate::syntax::{Expr, Function, parse_expression};

/// Reads a function's name and parameters, as typed. The name must be free, or else be `own`.
pub fn heading(typed: &str, chart: &Chart, own: Option<&str>) -> Result<Function> {
    let heading = signature(typed.trim()).map_err(
        |_| "write a one-word name, and any parameters in brackets, like `area(width, height)`",
    )?;
    let (name, names) = (&heading.name.text, Names::resolve(chart));
    if own != Some(name) && names.function(name).is_some() {
        return Err(format!("there is already a function called `{name}`"));
    }
    if chart.walk().any(|it| calls_to(it, name).is_some() && names.builtin(it).is_some()) {
        return Err(format!("the chart uses the built-in `{name}`, so choose another name"));
    }
    Ok(heading)
}

pub fn function(editor: &mut Editor, flow: usize, typed: &str) -> Result<()> {
    let chart = chart(editor)?;
    let old = chart.flows.get(flow).and_then(|flow| flow.function.as_ref()).ok_or(LOST)?;
    let heading = heading(typed, &chart, Some(&old.text))?;
    let tested = editor.tested_calls();
    let all = chart.walk().chain(tested.iter().flat_map(Expr::walk));
    let calls = all.filter_map(|expr| calls_to(expr, &old.text));
    replace(editor, calls.collect(), &old.text, &heading.name.text)?;
    in_drafts(editor, None, &old.text, &heading.name.text)?;
    Ok(editor.set_heading(flow, &heading.signature()).ok_or(LOST)?)
}

fn calls_to(expr: &Expr, function: &str) -> Option<Span> {
    expr.called_name().filter(|name| name.text == function).map(|name| name.span)
}

/// A constant or a global is renamed in each flow that sees it, and any other variable in its own.
pub fn variable(editor: &mut Editor, flow: usize, from: &str, to: &str) -> Result<()> {
    let (chart, to) = (chart(editor)?, to.trim());
    let names = Names::resolve(&chart);
    let global = |scope: &Scope| scope.variable(from).and_then(|it| it.global);
    let shared = global(names.scopes.get(flow).ok_or(LOST)?);
    let sees_it = |&other: &usize| {
        other == flow || shared.is_some() && global(&names.scopes[other]) == shared
    };
    let positions = Vec::from_iter((0..chart.flows.len()).filter(sees_it));
    let flows = || positions.iter().map(|&position| &chart.flows[position]);
    if !parse_expression(to, &Limits::default()).is_ok_and(|it| it.variable_name() == Some(to)) {
        return Err("a name is one word that starts with a letter, such as `best_score`".into());
    }
    let is_global =
        names.globals.iter().any(|it| it.name.text == to && (flow == 0 || shared.is_some()));
    if from != to && (is_global || flows().any(|flow| !mentions(flow, to).is_empty())) {
        return Err(format!("`{to}` is already used here"));
    }
    let mut spans = BTreeSet::from_iter(flows().flat_map(|flow| mentions(flow, from)));
    let given = editor.tested_variables("given").into_iter().filter(|it| it.text == from);
    spans.extend(given.filter(|_| positions.contains(&0)).map(|name| name.span));
    // Tests give draws by the name alone, whichever flow makes them.
    let drawing = |name| chart.flows.iter().filter(|flow| flow.draws(name)).count();
    let tested =
        Vec::from_iter(editor.tested_variables("rand").into_iter().filter(|it| it.text == from));
    if flows().any(|flow| flow.draws(from)) && !tested.is_empty() {
        if drawing(from) + drawing(to) > 1 && from != to {
            return Err("the tests could not tell this draw from another function's".into());
        }
        spans.extend(tested.iter().map(|name| name.span));
    }
    replace(editor, spans, from, to)?;
    positions.iter().try_for_each(|&flow| in_drafts(editor, Some(flow), from, to))
}

/// Each place where a flow reads or sets a variable.
fn mentions(flow: &Flow, variable: &str) -> BTreeSet<Span> {
    let set = flow
        .blocks()
        .flat_map(|(_, block)| block.changed())
        .chain(&flow.parameters)
        .chain(flow.globals());
    let read = flow.walk().filter(|expr| expr.variable_name() == Some(variable));
    let set = set.filter(|name| name.text == variable).map(|name| name.span);
    set.chain(read.map(|expr| expr.span)).collect()
}

fn replace(editor: &mut Editor, spans: BTreeSet<Span>, from: &str, to: &str) -> Result<()> {
    // A span may take in quotes around the name, or an escape that spells a part of it.
    let renamed = |span: Span| {
        let written = editor.text().get(span.start..span.end)?;
        let renamed =
            if written.contains(from) { written.replacen(from, to, 1) } else { to.into() };
        Some((span.start..span.end, renamed))
    };
    let replacements = Option::<Vec<_>>::from_iter(spans.into_iter().map(renamed));
    Ok(replacements.and_then(|all| editor.replace(all)).ok_or(LOST)?)
}

/// The code of a draft cannot be read, so there a name is any whole word outside quotes.
fn in_drafts(editor: &mut Editor, flow: Option<usize>, from: &str, to: &str) -> Result<()> {
    for site in editor.sites().into_iter().filter(|site| site.is_draft) {
        let Some(kind) = kind_of(&site) else { continue };
        let mut values = form::read(editor, &site.path, kind);
        let is_code = |format| !matches!(format, Format::Words | Format::Prompt | Format::Keyword);
        let is_name = |key| !matches!(key, "label" | "goto");
        values.retain(|key, value| {
            let renamed = replace_word(value, from, to);
            kind.fields.iter().any(|it| it.key == key && is_code(it.format) && is_name(it.key))
                && std::mem::replace(value, renamed) != *value
        });
        if flow.is_none_or(|flow| site.path[0] == flow) && !values.is_empty() {
            form::change(editor, &site.path, kind, &values)?;
        }
    }
    Ok(())
}
