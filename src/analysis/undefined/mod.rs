//! `unknown-variable`, `unknown-function` and `unknown-field`: nothing in the chart gives this name a meaning.

mod other_languages;

use std::collections::{BTreeSet, HashSet};

use super::Report;
use crate::analysis::{Names, Scope};
use crate::base::{Code, Diagnostic, Span, words};
use crate::chart::{Block, BlockKind, Flow};
use crate::lang::{Builtin, Fault, type_errors};
use crate::syntax::{Domain, Expr, ExprKind, Name, Target};

const COMMENT: &str = "`//` divides; if this is a comment, write `#` in place of `//`";

/// An error for each name that the chart uses and that does not exist.
pub fn find(names: &Names) -> Vec<Diagnostic> {
    let mut report = Report::default();
    add_to(&mut report, names);
    report.finish()
}

pub fn add_to(report: &mut Report, names: &Names) {
    let mut unknown_functions = HashSet::new();
    let fields = names.chart.records().flat_map(|record| &record.fields);
    let fields: BTreeSet<&str> = fields.map(|field| &*field.name.text).collect();
    for own in &names.scopes {
        let finder = Finder { names, main: &names.scopes[0], flow: own.flow, own };
        for (_, block) in own.flow.blocks() {
            finder.unquoted_choices(block, report);
            for target in
                block.targets().into_iter().filter(|it| finder.is_unknown(&it.variable.text))
            {
                let Name { text, span } = &target.variable;
                finder.variable(text, *span, Some(make_it_first(target)), report);
            }
            let divisor = last_divisor(block);
            for expr in block.walk() {
                match &expr.kind {
                    ExprKind::Variable(name) if finder.is_unknown(name) => {
                        let as_field = || fields.contains(&**name).then(|| field_hint(name));
                        let hint = quotes(block, expr, name).or_else(as_field);
                        let hint = hint.or((divisor == Some(expr.span)).then(|| COMMENT.into()));
                        finder.variable(name, expr.span, hint, report);
                    }
                    ExprKind::Call { name, .. }
                        if names.callee(&name.text).is_none()
                            && unknown_functions.insert(&name.text) =>
                    {
                        finder.function(name, report);
                    }
                    ExprKind::Field(name) if !fields.contains(&**name) => {
                        // Past the first few, the search for the nearest name is left out.
                        let known = report.search(|| Some(Vec::from_iter(fields.iter().copied())));
                        report.add(unknown_field(name, &known.unwrap_or_default()).at(expr.span));
                    }
                    _ => {}
                }
            }
        }
    }
}

struct Finder<'a> {
    names: &'a Names<'a>,
    main: &'a Scope<'a>,
    flow: &'a Flow,
    own: &'a Scope<'a>,
}

impl Finder<'_> {
    fn is_unknown(&self, name: &str) -> bool {
        self.own.binding(name).is_none()
    }

    /// Reports the first use of a name. `otherwise` is the hint if no better one is found.
    fn variable(&self, name: &str, span: Span, otherwise: Option<String>, report: &mut Report) {
        if !report.explain(self.flow, name) {
            return;
        }
        let error = |message| Code::UnknownVariable.error(span, message);
        if let Some(outer) = self.main.local(name) {
            report.explain(self.main.flow, name);
            return report.add(
                error(format!("`{}` cannot see the variable `{name}`", self.flow.name()))
                    .label(self.main.locals[outer].span, "this belongs to the main chart")
                    .note("a function sees only its parameters and its own variables")
                    .hint(format!(
                        "{}; or start the function with `global: {name}`",
                        pass_it_in(self.flow, name)
                    )),
            );
        }
        let constants = self.names.chart.constants().map(|it| &*it.target.variable.text);
        let names = self.own.locals.iter().map(|local| local.text).chain(constants);
        let hint = if let Some(function) = self.names.function(name) {
            let signature = self.names.chart.flows[function].signature().unwrap_or_default();
            let signature = words::shorten(&signature, 80);
            format!("`{name}` is a function, so it needs brackets: `{signature}`")
        } else if let Some(near) = report.search(|| words::nearest(name, names)) {
            report.explain(self.flow, near);
            format!("did you mean `{near}`?")
        } else {
            other_languages::variable(name).map(String::from).or(otherwise).unwrap_or_else(|| {
                format!("give it a value first, with `set: {name} = …` or `input: {name}`; if it is text, write `\"{name}\"`")
            })
        };
        report.add(error(format!("there is no variable called `{name}`")).hint(hint));
    }

    /// `from: [rock, paper]` is one mistake, however many words it has.
    fn unquoted_choices(&self, block: &Block, report: &mut Report) {
        for list in block.walk() {
            let ExprKind::List(items) = &list.kind else { continue };
            let is_word = |name: &&str| self.is_unknown(name) && self.main.local(name).is_none();
            let words = items.iter().map(|item| item.variable_name().filter(is_word));
            let Some(names) = Option::<Vec<&str>>::from_iter(words) else { continue };
            let [first, _, ..] = names.as_slice() else { continue };
            let quoted: Vec<String> = names.iter().map(|name| format!("\"{name}\"")).collect();
            let message = format!("there is no variable called `{first}`");
            report.add(Code::UnknownVariable.error(list.span, message).hint(format!(
                "words need quotes: `[{}]`",
                words::shorten(&quoted.join(", "), 100)
            )));
            for name in &names {
                report.explain(self.flow, name);
            }
        }
    }

    fn function(&self, name: &Name, report: &mut Report) {
        let text = name.text.as_str();
        let records = self.names.chart.records().map(|record| &*record.name.text);
        let own = self.names.chart.flows[1..].iter().map(Flow::name).chain(records);
        let builtins = Builtin::all().flat_map(Builtin::names);
        let suggest = |near| format!("did you mean `{near}`?");
        let hint = if self.own.local(text).is_some() {
            format!(
                "`{text}` is a variable: write `{text}[…]` for one of its items, or `{text} * (…)` to multiply"
            )
        } else {
            (report.search(|| words::nearest(text, own)).map(suggest))
                .or_else(|| other_languages::function(text).map(String::from))
                .or_else(|| words::nearest(text, builtins).map(suggest))
                .unwrap_or_else(|| format!("write its steps under `functions:`, as `{text}(…):`"))
        };
        let message = format!("there is no function called `{text}`");
        report.add(Code::UnknownFunction.error(name.span, message).hint(hint));
    }
}

/// The place of what follows `//` at the end of a block, as in `output: total // note`.
fn last_divisor(block: &Block) -> Option<Span> {
    let mut last = block.expressions().into_iter().max_by_key(|expr| expr.span.end)?;
    while let ExprKind::Chain { rest, .. } = &last.kind {
        let link = rest.last()?;
        if link.operator.spelling == "//" {
            return Some(link.operand.span);
        }
        last = &link.operand;
    }
    None
}

fn make_it_first(Target { variable: Name { text, .. }, indexes, .. }: &Target) -> String {
    match indexes.first().and_then(Expr::field_name) {
        Some(_) => format!("make the record first: `declare: {text}`, with its type after `as:`"),
        None => format!("make the list first: `set: {text} = fill(10, 0)` has ten items"),
    }
}

fn field_hint(name: &str) -> String {
    format!("write a field like `item.{name}`; a new record takes its values in order, unnamed")
}

fn unknown_field(name: &str, fields: &[&str]) -> Fault {
    let fault = type_errors::unknown_field("no record has a", name, fields);
    match Builtin::named(name) {
Some(builtin) => fault.hint(format!("a function comes before its values: `{}`", builtin.signature())),
None if fields.is_empty() => fault.hint(format!(
"if this is text, put it in quotes; a record needs a step such as `record: Item({name})`"
)),
None => fault,
}
}

/// How to give a function a variable of the main chart.
pub fn pass_it_in(flow: &Flow, variable: &str) -> String {
    let parameters = flow.parameters.iter().map(|name| name.text.as_str()).chain([variable]);
    let parameters = words::shorten(&Vec::from_iter(parameters).join(", "), 80);
    format!("make it a parameter, `{}({parameters})`, and pass it in each call", flow.name())
}

/// The hint for a word that is the whole of a value, as in `output: Hello`.
fn quotes(block: &Block, word: &Expr, name: &str) -> Option<String> {
    let (key, value) = match &block.kind {
        BlockKind::Output(output) if output.values.len() == 1 => ("output", &output.values[0]),
        BlockKind::Return(Some(value)) => ("return", value),
        BlockKind::Input(input) => match input.domain.as_ref()? {
            Domain::From(value) => ("from", value),
            Domain::Shuffle(value) => ("shuffle", value),
            _ => return None,
        },
        _ => return None,
    };
    (value.span == word.span)
        .then(|| format!("if this is text, it needs quotes: `{key}: \"{name}\"`"))
}
