//! Name resolution: each name is a local variable, a constant, a function or a built-in.
//!
//! The results are kept beside the chart and not in its expressions, because a chart's fields are
//! public: a program may put one together from the flows of others.

use std::collections::HashMap;

use crate::base::{Span, words};
use crate::chart::{Block, Chart, Flow};
use crate::lang::{Builtin, Constant};
use crate::syntax::{Expr, ExprKind, Name, Record};

#[derive(Debug)]
pub(crate) struct Names<'a> {
    pub chart: &'a Chart,
    /// One for each flow, in the chart's order.
    pub scopes: Vec<Scope<'a>>,
    /// The chart's constants, and then each name that is in a `global`.
    pub globals: Vec<Global<'a>>,
    callees: HashMap<&'a str, Callee<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Global<'a> {
    pub name: &'a Name,
    /// Present for a constant.
    pub value: Option<&'a Expr>,
}

/// The names that stand for values in one flow. A function sees none of its caller's variables.
#[derive(Debug)]
pub(crate) struct Scope<'a> {
    pub flow: &'a Flow,
    /// The parameters, and then the other variables and constants that it names.
    pub locals: Vec<Local<'a>>,
    bindings: HashMap<&'a str, Binding>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Local<'a> {
    pub text: &'a str,
    /// Where it is first written.
    pub span: Span,
    /// Its position in [`Names::globals`], if it is one.
    pub global: Option<usize>,
    pub is_constant: bool,
    /// Another flow may read it or set it: it is global, a `ref` parameter, or passed to one.
    pub is_shared: bool,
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
    /// The constructor of a record, and its position in [`Chart::records`].
    Record(usize, &'a Record),
    Builtin(Builtin),
}

impl<'a> Names<'a> {
    /// A chart's own function shadows a built-in, and its own variable shadows `pi`.
    pub fn resolve(chart: &'a Chart) -> Self {
        let records =
            chart.records().enumerate().map(|(at, it)| (&*it.name.text, Callee::Record(at, it)));
        let functions = chart.flows.iter().enumerate().skip(1);
        let functions = functions.map(|(at, flow)| (flow.name(), Callee::Function(at, flow)));
        let mut callees: HashMap<_, _> = records.chain(functions).collect();
        for Name { text, .. } in
            chart.flows.iter().flat_map(Flow::walk).filter_map(Expr::called_name)
        {
            if !callees.contains_key(&**text) {
                callees.extend(Builtin::named(text).map(|it| (&**text, Callee::Builtin(it))));
            }
        }

        let constants = chart
            .constants()
            .map(|it| Global { name: &it.target.variable, value: Some(&it.value) });
        let variables =
            chart.flows.iter().flat_map(Flow::globals).map(|name| Global { name, value: None });
        let (mut globals, mut numbers) = (Vec::new(), HashMap::new());
        for global in constants.chain(variables) {
            numbers.entry(&*global.name.text).or_insert_with(|| {
                globals.push(global);
                globals.len() - 1
            });
        }
        let mut this = Self { chart, scopes: Vec::new(), globals, callees };
        this.scopes = chart.flows.iter().map(|flow| this.scope(flow, &numbers)).collect();
        this
    }

    fn scope(&self, flow: &'a Flow, numbers: &HashMap<&str, usize>) -> Scope<'a> {
        let mut scope = Scope { flow, locals: Vec::new(), bindings: HashMap::new() };
        for name in &flow.parameters {
            scope.add(&name.text, name.span).is_shared = flow.references.contains(&name.text);
        }
        for (_, block) in flow.blocks() {
            for argument in self.references_in(block) {
                let Some(name) = argument.variable_name() else { continue };
                scope.add(name, argument.span).is_shared = true;
            }
            block.assigned().into_iter().for_each(|name| _ = scope.add(&name.text, name.span));
        }

        let is_constant =
            |name: &&str| numbers.get(name).is_some_and(|&it| self.globals[it].value.is_some());
        let seen: Vec<&str> = match flow.function {
            None => self.globals.iter().map(|global| &*global.name.text).collect(),
            Some(_) => {
                let constants = flow.walk().filter_map(Expr::variable_name).filter(is_constant);
                flow.globals().map(|name| &*name.text).chain(constants).collect()
            }
        };
        for name in seen {
            let (number, is_parameter) =
                (numbers[name], scope.local(name).is_some_and(|it| it < flow.parameters.len()));
            if !is_parameter {
                let local = scope.add(name, self.globals[number].name.span);
                (local.global, local.is_constant, local.is_shared) =
                    (Some(number), is_constant(&name), true);
            }
        }

        let targets = flow.blocks().flat_map(|(_, block)| block.targets());
        let named =
            targets.map(|it| &*it.variable.text).chain(flow.walk().filter_map(Expr::variable_name));
        named.for_each(|name| scope.bind_constant(name));
        scope
    }

    /// The arguments that a call passes by `ref`.
    pub fn references<'e>(&self, call: &'e Expr) -> Vec<&'e Expr> {
        let (Some(Callee::Function(_, flow)), ExprKind::Call { arguments, .. }) =
            (self.called_by(call), &call.kind)
        else {
            return Vec::new();
        };
        arguments
            .iter()
            .zip(flow.by_reference())
            .filter_map(|(it, is_ref)| is_ref.then_some(it))
            .collect()
    }

    pub fn references_in<'e>(&self, block: &'e Block) -> Vec<&'e Expr> {
        block.walk().flat_map(|expr| self.references(expr)).collect()
    }

    /// Whether a block may give a variable a whole new value, by itself or through its calls.
    pub fn may_set(&self, scope: &Scope, block: &Block, name: &str) -> bool {
        let is_global = scope.variable(name).is_some_and(Local::is_global_variable);
        block.assigned().iter().any(|it| it.text == name)
            || self.references_in(block).iter().any(|it| it.variable_name() == Some(name))
            || is_global && block.expressions().into_iter().any(|expr| self.calls_function(expr))
    }

    /// Whether any of this calls one of the chart's own functions.
    pub fn calls_function(&self, expr: &Expr) -> bool {
        expr.walk().any(|part| matches!(self.called_by(part), Some(Callee::Function(..))))
    }

    pub fn record(&self, name: &str) -> Option<(usize, &'a Record)> {
        if let Callee::Record(position, record) = self.callee(name)? {
            Some((position, record))
        } else {
            None
        }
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
    fn add(&mut self, text: &'a str, span: Span) -> &mut Local<'a> {
        let position = self.local(text).unwrap_or_else(|| {
            self.bindings.insert(text, Binding::Local(self.locals.len()));
            self.locals.push(Local {
                text,
                span,
                global: None,
                is_constant: false,
                is_shared: false,
            });
            self.locals.len() - 1
        });
        &mut self.locals[position]
    }

    pub fn variable(&self, name: &str) -> Option<&Local<'a>> {
        Some(&self.locals[self.local(name)?])
    }

    pub fn global_variables(&self) -> impl Iterator<Item = &Local<'a>> {
        self.locals.iter().filter(|local| local.is_global_variable())
    }

    /// Whether a call may give this variable another value.
    pub fn may_be_set_by_call(&self, name: &str) -> bool {
        self.variable(name).is_some_and(|it| it.is_shared && !it.is_constant)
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

impl Local<'_> {
    fn is_global_variable(&self) -> bool {
        self.global.is_some() && !self.is_constant
    }
}

impl Callee<'_> {
    /// What is wrong with giving it so many arguments, if anything.
    pub fn arity_error(self, given: usize) -> Option<String> {
        let exactly = |count| (count == given, count..=count);
        let (fits, takes) = match self {
            Self::Function(_, flow) => exactly(flow.parameters.len()),
            Self::Record(_, record) => exactly(record.fields.len()),
            Self::Builtin(builtin) => (builtin.takes(given), builtin.arguments()),
        };
        if fits {
            return None;
        }
        let signature = match self {
            Self::Function(_, flow) => flow.signature().unwrap_or_default(),
            Self::Record(_, record) => record.to_string(),
            Self::Builtin(Builtin::Left) if given == 1 => {
                return Some("`left` cuts text; to turn the turtle left, write `turn(-90)`".into());
            }
            Self::Builtin(Builtin::Right) if given == 1 => {
                return Some(
                    "`right` cuts text; to turn the turtle right, write `turn(90)`".into(),
                );
            }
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
