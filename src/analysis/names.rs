//! Name resolution: each name is a local variable, a constant, a function or a built-in.
//!
//! The results are kept beside the chart and not in its expressions, because a chart's fields are
//! public: a program may put one together from the flows of others.

use std::collections::HashMap;

use crate::base::words;
use crate::chart::{Chart, Flow};
use crate::lang::{Builtin, Constant};
use crate::syntax::{Expr, ExprKind, Name};

#[derive(Debug)]
pub(crate) struct Names<'a> {
    pub chart: &'a Chart,
    /// One for each flow, in the chart's order.
    pub scopes: Vec<Scope<'a>>,
    callees: HashMap<&'a str, Callee<'a>>,
}

/// The names that stand for values in one flow. A function sees none of its caller's variables.
#[derive(Debug)]
pub(crate) struct Scope<'a> {
    pub flow: &'a Flow,
    /// As in [`Flow::variables`].
    pub locals: Vec<&'a Name>,
    bindings: HashMap<&'a str, Binding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binding {
    /// Its position in [`Scope::locals`].
    Local(usize),
    Constant(Constant),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Callee<'a> {
    /// One of the chart's own, and its position among the flows.
    Function(usize, &'a Flow),
    Builtin(Builtin),
}

impl<'a> Names<'a> {
    /// A chart's own function shadows a built-in, and its own variable shadows a constant.
    pub fn resolve(chart: &'a Chart) -> Self {
        let functions = chart.flows.iter().enumerate().skip(1);
        let mut callees: HashMap<_, _> = functions
            .map(|(position, flow)| (flow.name(), Callee::Function(position, flow)))
            .collect();
        let mut scopes = Vec::from_iter(chart.flows.iter().map(Scope::with_locals));
        for scope in &mut scopes {
            let targets = scope.flow.blocks().flat_map(|(_, block)| block.targets());
            targets.for_each(|target| scope.bind_constant(&target.variable.text));
            for expr in scope.flow.walk() {
                match &expr.kind {
                    ExprKind::Variable(name) => scope.bind_constant(name),
                    ExprKind::Call { name: Name { text, .. }, .. }
                        if !callees.contains_key(&**text) =>
                    {
                        callees
                            .extend(Builtin::named(text).map(|it| (&**text, Callee::Builtin(it))));
                    }
                    _ => {}
                }
            }
        }
        Self { chart, scopes, callees }
    }

    pub fn callee(&self, name: &str) -> Option<Callee<'a>> {
        self.callees.get(name).copied()
    }

    /// What an expression calls, if it is a call.
    pub fn called_by(&self, expr: &Expr) -> Option<Callee<'a>> {
        self.callee(&expr.called_name()?.text)
    }

    /// The built-in that an expression calls, if it is such a call.
    pub fn builtin(&self, expr: &Expr) -> Option<Builtin> {
        if let Callee::Builtin(builtin) = self.called_by(expr)? { Some(builtin) } else { None }
    }

    /// The position among the flows of the chart's own function of this name.
    pub fn function(&self, name: &str) -> Option<usize> {
        if let Callee::Function(position, _) = self.callee(name)? { Some(position) } else { None }
    }
}

impl<'a> Scope<'a> {
    fn with_locals(flow: &'a Flow) -> Self {
        let locals = flow.variables();
        let bindings =
            locals.iter().map(|name| &*name.text).zip((0..).map(Binding::Local)).collect();
        Self { flow, locals, bindings }
    }

    fn bind_constant(&mut self, name: &'a str) {
        if let Ok(constant) = name.parse() {
            self.bindings.entry(name).or_insert(Binding::Constant(constant));
        }
    }

    pub fn binding(&self, name: &str) -> Option<Binding> {
        self.bindings.get(name).copied()
    }

    /// The position in `locals` of the variable of this name.
    pub fn local(&self, name: &str) -> Option<usize> {
        if let Binding::Local(position) = self.binding(name)? { Some(position) } else { None }
    }
}

impl Callee<'_> {
    /// What is wrong with giving it so many arguments, if anything.
    pub fn arity_error(self, given: usize) -> Option<String> {
        let takes = match self {
            Self::Function(_, flow) => flow.parameters.len()..=flow.parameters.len(),
            Self::Builtin(builtin) => builtin.arguments(),
        };
        if takes.contains(&given) {
            return None;
        }
        let signature = match self {
            Self::Function(_, flow) => flow.signature().unwrap_or_default(),
            Self::Builtin(builtin) => builtin.signature(),
        };
        let takes = match takes.into_inner() {
            (least, usize::MAX) => format!("at least {}", words::plural(least, "argument")),
            (least, most) if least < most => format!("{least} or {most} arguments"),
            (_, exactly) => words::plural(exactly, "argument"),
        };
        Some(format!("`{}` takes {takes}, and is given {given}", words::shorten(&signature, 80)))
    }
}
