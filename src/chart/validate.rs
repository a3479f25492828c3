//! The rules about declarations, `ref` and `case` that a chart must keep in order to load.

use std::collections::{HashMap, HashSet};

use super::{Block, BlockId, Chart, Flow};
use crate::base::{Code, Diagnostic, Span, words};
use crate::lang::{Builtin, Constant, Effect};
use crate::syntax::{Declaration, Expr, ExprKind, Name, Target, TypeName};

pub(super) fn check(chart: &Chart, report: &mut Vec<Diagnostic>) {
    let functions = chart.flows[1..].iter().map(|flow| (flow.name(), flow)).collect();
    let mut validator =
        Validator { functions, records: HashMap::new(), constants: HashMap::new(), report };
    validator.define(chart);
    for flow in &chart.flows {
        validator.declarations(flow);
        flow.blocks().for_each(|(id, block)| validator.block(flow, id, block));
    }
    // Each `when` of a `case` has its subject, and so would repeat any error in it.
    let mut seen = HashSet::new();
    report.retain(|found| seen.insert((found.span, found.code)));
}

struct Validator<'a> {
    functions: HashMap<&'a str, &'a Flow>,
    records: HashMap<&'a str, Span>,
    constants: HashMap<&'a str, Span>,
    report: &'a mut Vec<Diagnostic>,
}

impl<'a> Validator<'a> {
    fn define(&mut self, chart: &'a Chart) {
        for name in chart.records().map(|record| &record.name) {
            let function = self.functions.get(&*name.text).and_then(|it| it.function.as_ref());
            if let Some(other) = self.records.insert(&name.text, name.span) {
                self.repeated(name, other, "a record");
            } else if let Some(other) = function {
                self.repeated(name, other.span, "a function");
            } else if TypeName::of(name.clone()).simple().is_some() {
                let message = format!("there is already a type called `{}`", name.text);
                self.report
                    .push(Code::RepeatedName.error(name.span, message).hint("choose another name"));
            }
        }
        for constant in chart.constants() {
            self.constant_value(&constant.value);
            let name = &constant.target.variable;
            if let Some(other) = self.constants.insert(&name.text, name.span) {
                self.repeated(name, other, "a constant");
            }
        }
    }

    fn repeated(&mut self, name: &Name, other: Span, what: &str) {
        let message = format!("there is already {what} called `{}`", name.text);
        let error = Code::RepeatedName.error(name.span, message).label(other, "it is here");
        self.report.push(error.hint("give one of them another name"));
    }

    fn constant_value(&mut self, value: &Expr) {
        let varies = |part: &&Expr| match part.variable_name() {
            Some(name) => !self.constants.contains_key(name) && name.parse::<Constant>().is_err(),
            None => self.may_do_more_than(&[Effect::Pure], part),
        };
        if let Some(part) = value.walk().find(varies) {
            let message = "a constant can only be worked out from the constants above it";
            let hint = match part.variable_name() {
                Some(name) => format!(
                    "if this is text, write `\"{name}\"`; for a value that can vary, use `set`"
                ),
                None => "for a value that can vary, use `set`".to_owned(),
            };
            self.report.push(Code::ChangedConstant.error(part.span, message).hint(hint));
        }
    }

    /// The effect of the built-in that it calls, if no function or record hides that.
    fn effect(&self, call: &Expr) -> Option<Effect> {
        let name = call.called_name()?.text.as_str();
        let is_hidden = self.functions.contains_key(name) || self.records.contains_key(name);
        Builtin::named(name).filter(|_| !is_hidden).map(|builtin| builtin.effect)
    }

    /// A call of one of the chart's own functions may do anything.
    fn may_do_more_than(&self, allowed: &[Effect], expr: &Expr) -> bool {
        expr.called_name().is_some_and(|name| self.functions.contains_key(&*name.text))
            || self.effect(expr).is_some_and(|effect| !allowed.contains(&effect))
    }

    fn declarations(&mut self, flow: &Flow) {
        let leading: HashSet<BlockId> =
            flow.leading_declarations().map(|(block, _)| block).collect();
        let parameters: HashMap<_, _> =
            flow.parameters.iter().map(|it| (&it.text, it.span)).collect();
        for name in flow.parameters.iter().chain(flow.globals()) {
            if let Some(&other) = self.constants.get(&*name.text) {
                let message =
                    format!("`{}` is a constant, so it cannot name a variable too", name.text);
                let error =
                    Code::RepeatedName.error(name.span, message).label(other, "it is set here");
                self.report.push(
                    error.hint("every function sees a constant, with no need to name it here"),
                );
            }
        }
        for (block, declaration) in &flow.declarations {
            self.report.extend(misplaced(
                declaration,
                flow,
                leading.contains(block),
                flow[*block].span,
            ));
            for name in declaration.names() {
                if let Some(&other) = parameters.get(&name.text) {
                    let message = format!("`{}` is a parameter already", name.text);
                    let error =
                        Code::RepeatedName.error(name.span, message).label(other, "it is here");
                    self.report.push(error.hint("leave this out; declare the variable that is passed, or put `as:` on an `input`"));
                }
            }
            match declaration {
                Declaration::Variables { kind, .. } => {
                    kind.iter().for_each(|it| self.type_name(it))
                }
                Declaration::Record(record) => {
                    record
                        .fields
                        .iter()
                        .flat_map(|field| &field.kind)
                        .for_each(|it| self.type_name(it));
                }
                Declaration::Constants(_) | Declaration::Globals(_) => {}
            }
        }
    }

    fn type_name(&mut self, kind: &TypeName) {
        let TypeName::Record(Name { text, span }) = kind else { return };
        if self.records.contains_key(&**text) {
            return;
        }
        let known = ["int", "integer", "real", "text", "string", "bool", "boolean"];
        let known = known.into_iter().chain(self.records.keys().copied());
        let hint = match words::suggest(text, known, self.report.len()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                "write `int`, `real`, `text`, `bool`, or the name from a `record` step".to_owned()
            }
        };
        self.report.push(
            Code::UnknownType.error(*span, format!("there is no type called `{text}`")).hint(hint),
        );
    }

    fn block(&mut self, flow: &Flow, id: BlockId, block: &Block) {
        if !matches!(flow.declarations.get(&id), Some(Declaration::Constants(_))) {
            block.changed().iter().for_each(|name| self.changes(&name.text, name.span));
        }
        for expr in block.walk() {
            match &expr.kind {
                ExprKind::Case { subject, .. } => self.subject(subject),
                ExprKind::Call { name, arguments } => self.call(expr, name, arguments),
                _ => {}
            }
        }
    }

    fn changes(&mut self, name: &str, span: Span) {
        if let Some(&definition) = self.constants.get(name) {
            let error = Code::ChangedConstant
                .error(span, format!("`{name}` is a constant, so it cannot be changed"));
            let hint = "if it must change, make it a variable: write `set` in place of `const`";
            self.report.push(error.label(definition, "it gets its value here").hint(hint));
        }
    }

    fn call(&mut self, call: &Expr, name: &Name, arguments: &[Expr]) {
        let Some(&function) = self.functions.get(&*name.text) else {
            let changes_list =
                matches!(self.effect(call), Some(Effect::AddsItem | Effect::RemovesItem));
            let list = arguments.first().filter(|_| changes_list);
            return list
                .into_iter()
                .for_each(|it| self.changes(it.root_variable().unwrap_or_default(), it.span));
        };
        // With an argument missing, the others are not at their parameters. That has its own error.
        if arguments.len() != function.parameters.len() {
            return;
        }
        let pairs = function.parameters.iter().zip(arguments);
        for (parameter, argument) in pairs.filter(|(it, _)| function.references.contains(&it.text))
        {
            match Target::of(argument) {
                Some(target) => self.changes(&target.variable.text, argument.span),
                None => self.report.push(not_a_place(name, parameter, argument)),
            }
        }
    }

    /// Each diamond works the subject out again, so that must give the same value and do nothing else.
    fn subject(&mut self, subject: &Expr) {
        let acts = |part: &&Expr| self.may_do_more_than(&[Effect::Pure, Effect::Observes], part);
        if let Some(call) = subject.walk().find(acts) {
            let message = "each `when` would make this call again";
            let code = words::shorten(&subject.to_string(), 60);
            let hint = format!(
                "put it in a variable first: `set: choice = {code}`, and then `case: choice`"
            );
            self.report.push(Code::MisplacedStep.error(call.span, message).hint(hint));
        }
    }
}

fn misplaced(
    declaration: &Declaration,
    flow: &Flow,
    is_leading: bool,
    span: Span,
) -> Option<Diagnostic> {
    let (key, is_main) = (declaration.key(), flow.function.is_none());
    let (place, hint) = match declaration {
        Declaration::Constants(_) | Declaration::Record(_) if !(is_main && is_leading) => (
            "at the top of the main chart",
            "move it above the main chart's other steps; every function sees it there",
        ),
        Declaration::Globals(_) if is_main => {
            ("in a function", "move it to the top of each function that uses these variables")
        }
        Declaration::Globals(_) if !is_leading => {
            ("at the top of its function", "move it above the other steps")
        }
        _ => return None,
    };
    Some(Code::MisplacedStep.error(span, format!("`{key}` belongs {place}")).hint(hint))
}

fn not_a_place(function: &Name, parameter: &Name, argument: &Expr) -> Diagnostic {
    let message = format!(
        "`{}` gives a value back through this argument, so it must be a variable",
        function.text
    );
    Code::BadReference
        .error(argument.span, message)
        .label(parameter.span, "this parameter is marked `ref`")
        .hint("pass a variable, an item such as `a[i]`, or a field; or else remove the `ref`")
}
