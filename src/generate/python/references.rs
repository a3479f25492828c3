//! `ref` parameters, which Python lacks. A function returns their values after its own result, and
//! its caller assigns them: `a[i], a[j] = swap(a[i], a[j])`.

use std::collections::BTreeSet;

use super::spelling::{Term, commas};
use super::writer::Writer;
use crate::analysis::{Accesses, Callee, Names};
use crate::chart::{BlockId, BlockKind, Part};
use crate::syntax::{Expr, ExprKind, Target};

/// How a function's values go in and come out.
#[derive(Debug)]
pub(super) struct Signature {
    parameters: Vec<Passing>,
    has_result: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Passing {
    In,
    /// It is always set before it is read, so it needs no argument: `price = ask_price()`.
    Out,
    InOut,
}

/// Where a value that is given back goes.
enum Place {
    Variable(String),
    Item { list: Term, position: Term },
    Field { record: Term, name: String },
}

/// A call, what must be put in temporaries before it, and where its values go.
struct Invocation {
    temporaries: Vec<(String, Term)>,
    call: Term,
    places: Vec<Place>,
}

impl Signature {
    pub fn all(names: &Names) -> Vec<Self> {
        let mut is_aliased = vec![false; names.scopes.len()];
        for scope in &names.scopes {
            for call in scope.flow.walk() {
                let Some(Callee::Function(callee, _)) = names.called_by(call) else { continue };
                let mut seen = BTreeSet::new();
                let mut is_private = |name| {
                    seen.insert(name) && scope.variable(name).is_some_and(|it| it.global.is_none())
                };
                is_aliased[callee] |= !names
                    .references(call)
                    .iter()
                    .all(|it| it.variable_name().is_some_and(&mut is_private));
            }
        }
        is_aliased.into_iter().enumerate().map(|(flow, it)| Self::of(names, flow, it)).collect()
    }

    /// If an argument may also be reached by another name, even an unchanged value must go back.
    fn of(names: &Names, flow: usize, is_aliased: bool) -> Self {
        let scope = &names.scopes[flow];
        let (flow, accesses) = (scope.flow, Accesses::new(scope));
        let passing = |(position, is_reference): (usize, bool)| {
            let name = scope.locals[position].text;
            let is_set = || flow.blocks().any(|(_, block)| names.may_set(scope, block, name));
            let needs_it = |block: BlockId| {
                matches!(flow[block].kind, BlockKind::End | BlockKind::Return(_))
                    || accesses.of(block).iter().any(|it| it.variable == position && it.is_read())
            };
            if !is_reference || !(is_aliased || is_set()) {
                Passing::In
            } else if flow.reached_unassigned(name).into_iter().any(needs_it) {
                Passing::InOut
            } else {
                Passing::Out
            }
        };
        Self {
            parameters: flow.by_reference().enumerate().map(passing).collect(),
            has_result: flow.gives_value(),
        }
    }

    fn gives_back(&self) -> bool {
        self.parameters.iter().any(|&it| it != Passing::In)
    }
}

impl<'a> Writer<'a> {
    pub fn gives_back(&self) -> bool {
        self.program.signatures[self.position].gives_back()
    }

    fn parameters_but(&self, left_out: Passing) -> Vec<&'a str> {
        let all =
            self.flow.parameters.iter().zip(&self.program.signatures[self.position].parameters);
        all.filter(|(_, passing)| **passing != left_out).map(|(name, _)| &*name.text).collect()
    }

    pub fn parameters(&mut self) -> Vec<Term> {
        self.parameters_but(Passing::Out)
            .into_iter()
            .map(|name| Term::atom(self.assigned(name)))
            .collect()
    }

    pub fn leave(&mut self, result: Option<&Expr>) {
        let mut values = self.expressions(result);
        if values.is_empty()
            && self.gives_back()
            && self.program.signatures[self.position].has_result
        {
            values.push(Term::atom("None"));
        }
        values.extend(
            self.parameters_but(Passing::In).into_iter().map(|it| Term::atom(self.read(it))),
        );
        self.line(format!("return {}", commas(values)).trim_end());
    }

    /// These may be passed before they have a value, so Python needs one to start with.
    pub fn globals_passed_by_reference(&self) -> BTreeSet<usize> {
        let names = self.analysis.names;
        let passed = names.scopes.iter().flat_map(|scope| {
            let arguments = scope.flow.walk().flat_map(|call| names.references(call));
            arguments.filter_map(|argument| scope.variable(argument.variable_name()?)?.global)
        });
        passed.collect()
    }

    /// Writes a call that gives values back as one assignment, if it is such a call and can be.
    pub fn unpacks(&mut self, call: &Expr, to: Option<&Target>) -> bool {
        let (call, names) = (call.ungrouped(), self.analysis.names);
        let (Some(callee @ Callee::Function(function, _)), ExprKind::Call { arguments, .. }) =
            (names.called_by(call), &call.kind)
        else {
            return false;
        };
        let signature = &self.program.signatures[function];
        // Python assigns the result first, and a chart does so last.
        let is_apart = |to: &Target| {
            signature.has_result
                && to.indexes.is_empty()
                && names
                    .references(call)
                    .iter()
                    .all(|it| it.walk().all(|it| it.variable_name() != Some(&to.variable.text)))
        };
        if !signature.gives_back()
            || callee.arity_error(arguments.len()).is_some()
            || !to.is_none_or(is_apart)
        {
            return false;
        }
        let Invocation { temporaries, call, places } = self.invocation(function, arguments);
        temporaries.iter().for_each(|(name, value)| self.line(format!("{name} = {value}")));
        let result = match to {
            Some(target) => Some(self.place(target)),
            None => signature.has_result.then(|| self.variables.spare("_")),
        };
        let targets = result.map(Term::atom).into_iter().chain(places.iter().map(Place::term));
        self.line(format!("{} = {call}", commas(targets)));
        true
    }

    /// Within an expression, the values that are given back are stored one by one.
    pub fn call_in_expression(&mut self, function: usize, arguments: &[Expr]) -> Term {
        let Invocation { temporaries, call, places } = self.invocation(function, arguments);
        if places.is_empty() {
            return call;
        }
        let results = self.variables.fresh("results");
        let mut steps =
            Vec::from_iter(temporaries.iter().map(|(name, it)| format!("{name} := {it}")));
        steps.push(format!("{results} := {call}"));
        for (position, place) in (1..).zip(places) {
            let value = Term::atom(format!("{results}[{position}]"));
            steps.push(match place {
                Place::Variable(name) => format!("{name} := {value}"),
                Place::Item { list, position } => {
                    list.method("__setitem__", [position, value]).text
                }
                Place::Field { record, name } => {
                    self.call("setattr", [record, Term::string(&name), value]).text
                }
            });
        }
        Term::atom(format!("({}, {results}[0])[-1]", steps.join(", ")))
    }

    fn invocation(&mut self, function: usize, arguments: &[Expr]) -> Invocation {
        self.usage.calls.insert(function);
        let program = self.program;
        let (signature, callee) =
            (&program.signatures[function], &self.analysis.names.chart.flows[function]);
        let must_keep = signature.gives_back() && !self.are_places_fixed(function, arguments);
        let (mut temporaries, mut passed, mut places) = (Vec::new(), Vec::new(), Vec::new());
        let mut keep = |this: &mut Self, value: Term| {
            if !must_keep {
                return value;
            }
            let name = this.variables.fresh("value");
            temporaries.push((name.clone(), value));
            Term::atom(name)
        };
        for ((argument, &passing), is_reference) in
            arguments.iter().zip(&signature.parameters).zip(callee.by_reference())
        {
            let target = Target::of(argument).filter(|_| is_reference);
            let place =
                target.filter(|_| passing != Passing::In).map(|it| self.locate(&it, &mut keep));
            if passing != Passing::Out {
                if let Some(name) = argument.variable_name().filter(|_| is_reference) {
                    self.allow_unset(name);
                }
                let value = match &place {
                    Some(Place::Variable(_)) | None => self.expression(argument),
                    Some(place) => place.term(),
                };
                passed.push(keep(self, value));
            }
            places.extend(place);
        }
        Invocation {
            temporaries,
            call: Term::call(&program.module.flows[function], passed),
            places,
        }
    }

    fn locate(&mut self, target: &Target, keep: &mut impl FnMut(&mut Self, Term) -> Term) -> Place {
        let Some((last, outer)) = target.indexes.split_last() else {
            return Place::Variable(self.assigned(&target.variable.text));
        };
        let whole = self.item(&Expr::variable(&target.variable), outer);
        let whole = keep(self, whole);
        match last.field_name() {
            Some(field) => Place::Field { record: whole, name: self.field(field).to_owned() },
            None => {
                let position = self.position(last);
                Place::Item { list: whole, position: keep(self, position) }
            }
        }
    }

    /// Has the function start with `name = None`, if it may come here before that has a value.
    fn allow_unset(&mut self, name: &str) {
        let here = BlockId::new(self.block.number - self.flow[self.flow.start()].number);
        let is_given_back =
            |(block, _): (BlockId, _)| block < here && self.is_surely_set_by(block, name);
        if self.flow.may_be_unset(here, name) && !self.flow.blocks().any(is_given_back) {
            self.usage.read_early.insert(name.into());
        }
    }

    /// Whether a call that every run makes, in no arm and no loop, assigns this variable.
    fn is_surely_set_by(&self, block: BlockId, name: &str) -> bool {
        let leading = self.flow.outline.iter().map_while(|part| match *part {
            Part::Block(it) => Some(it),
            _ => None,
        });
        let BlockKind::Call(call) = &self.flow[block].kind else { return false };
        let Some(Callee::Function(function, _)) = self.analysis.names.called_by(call) else {
            return false;
        };
        let mut passed =
            call.children().into_iter().zip(&self.program.signatures[function].parameters);
        passed.any(|(it, &passing)| passing != Passing::In && it.variable_name() == Some(name))
            && leading.into_iter().any(|it| it == block)
    }

    /// Whether each `ref` argument names the same place after the call as before it.
    fn are_places_fixed(&self, function: usize, arguments: &[Expr]) -> bool {
        let callee = &self.analysis.names.chart.flows[function];
        let places =
            arguments.iter().zip(callee.by_reference()).filter(|(_, is_reference)| *is_reference);
        let places = Vec::from_iter(places.filter_map(|(argument, _)| Target::of(argument)));
        let is_set = |name: &str| self.analysis.names.may_set(self.scope, self.block, name);
        let changes = self.analysis.of_flow(function);
        places.iter().all(|Target { variable, indexes, .. }| {
            let is_simple = |index: &Expr| {
                self.is_pure(index)
                    && index.walk().all(|part| {
                        part.variable_name()
                            .is_none_or(|it| !is_set(it) && self.alias_classes(part).is_empty())
                    })
            };
            let whole = Expr::variable(variable);
            let is_only_depth =
                |other: &Target| other.indexes.is_empty() || other.indexes.len() == indexes.len();
            let keeps_rows = indexes.len() == 1
                || !changes.changes(&self.alias_classes(&whole))
                    && places.iter().all(is_only_depth);
            indexes.is_empty()
                || !is_set(&variable.text) && indexes.iter().all(is_simple) && keeps_rows
        })
    }
}

impl Place {
    fn term(&self) -> Term {
        match self {
            Self::Variable(name) => Term::atom(name),
            Self::Item { list, position } => list.clone().subscript(position),
            Self::Field { record, name } => record.clone().attribute(name),
        }
    }
}
