//! Register allocation for one flow.

use std::collections::HashMap;

use crate::analysis::{Binding, Scope};
use crate::chart::{BlockId, BlockKind};
use crate::lang::{Binary, Unary};
use crate::machine::bytecode::{Function, Register, Source, Target};
use crate::machine::heap::Constants;
use crate::machine::value::Value;
use crate::syntax::{Expr, ExprKind, Link};

pub(super) struct Registers<'a> {
    scope: &'a Scope<'a>,
    /// Those that hold constants of the chart, and global variables.
    pub globals: Vec<Register>,
    variables: HashMap<&'a str, Register>,
    loop_state: HashMap<BlockId, Register>,
    names: Vec<String>,
    /// Where the temporaries begin.
    locals: Register,
    live: Register,
    most_live: Register,
}

impl<'a> Registers<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Self {
        let flow = scope.flow;
        let mut this = Self {
            scope,
            globals: (0..)
                .zip(&scope.locals)
                .filter_map(|(at, it)| it.global.and(Some(at)))
                .collect(),
            variables: HashMap::new(),
            loop_state: HashMap::new(),
            names: Vec::new(),
            locals: 0,
            live: 0,
            most_live: 0,
        };
        let targets =
            flow.blocks().flat_map(|(_, block)| block.targets()).map(|target| &target.variable);
        let locals = scope.locals.iter().map(|local| local.text);
        locals.chain(targets.map(|name| &*name.text)).for_each(|name| this.add_variable(name));
        for expr in flow.walk() {
            // A name that nothing assigns gets a register too, and fails when it is read.
            if let ExprKind::Variable(name) = &expr.kind
                && !matches!(scope.binding(name), Some(Binding::Constant(_)))
            {
                this.add_variable(name);
            }
        }
        this.locals = this.names.len().max(1) as Register;
        for (id, _) in
            flow.blocks().filter(|(_, block)| matches!(block.kind, BlockKind::Each { .. }))
        {
            this.loop_state.insert(id, this.locals);
            this.locals += 2;
        }
        (this.live, this.most_live) = (this.locals, this.locals);
        this
    }

    fn add_variable(&mut self, name: &'a str) {
        self.variables.entry(name).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() as Register - 1
        });
    }

    pub fn literal(&self, expr: &Expr, texts: &mut Constants) -> Option<Value> {
        match &expr.kind {
            ExprKind::Int(int) => Some(Value::Int(*int)),
            ExprKind::Real(real) => Value::real(*real),
            ExprKind::Bool(truth) => Some(Value::from(*truth)),
            ExprKind::Text(text) | ExprKind::Field(text) => Some(Value::Text(texts.intern(text))),
            ExprKind::Variable(name) => match self.scope.binding(name)? {
                // `pi[0] = 1` gives even a constant's name a register.
                Binding::Constant(_) if self.variables.contains_key(name.as_str()) => None,
                Binding::Constant(constant) => Value::real(constant.value()),
                Binding::Local(_) => None,
            },
            ExprKind::Unary { operator, operand } if operator.kind == Unary::Minus => {
                match operand.kind {
                    ExprKind::Int(int) => int.checked_neg().map(Value::Int),
                    ExprKind::Real(real) => Value::real(-real),
                    _ => None,
                }
            }
            // `10 ^ 6` is how a large bound is written, and a loop reads its bound on every pass.
            ExprKind::Chain { first, rest } => match (&first.kind, rest.as_slice()) {
                (
                    ExprKind::Int(base),
                    [Link { operator, operand: Expr { kind: ExprKind::Int(exponent), .. } }],
                ) if operator.kind == Binary::Power => {
                    base.checked_pow(u32::try_from(*exponent).ok()?).map(Value::Int)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Where an expression is to be had with no code, if it is a variable or a constant.
    pub fn holding(&self, expr: &Expr, texts: &mut Constants) -> Option<Source> {
        match (&expr.kind, self.literal(expr, texts)) {
            (_, Some(value)) => Some(Source::Constant(value)),
            (ExprKind::Variable(name), None) => Some(Source::Register(self.variable(name))),
            _ => None,
        }
    }

    pub fn variable(&self, name: &str) -> Register {
        self.variables[name]
    }

    pub fn is_variable(&self, register: Register) -> bool {
        (register as usize) < self.names.len()
    }

    /// The first of the two registers of a `for … in`.
    pub fn loop_state(&self, hexagon: BlockId) -> Register {
        self.loop_state[&hexagon]
    }

    pub fn temporary(&mut self) -> Register {
        self.live += 1;
        self.most_live = self.most_live.max(self.live);
        self.live - 1
    }

    pub fn live(&self) -> Register {
        self.live
    }

    pub fn release_from(&mut self, register: Register) {
        self.live = register;
    }

    pub fn into_function(self, entry: Target) -> Function {
        let parameters = self.scope.flow.parameters.len();
        let size = self.most_live as usize;
        let locals = || (0..).zip(&self.scope.locals).filter(|(_, local)| !local.is_constant);
        let globals = locals().filter_map(|(register, it)| Some((register, it.global?))).collect();
        let shared =
            locals().filter_map(|(register, it)| it.is_shared.then_some(register)).collect();
        Function {
            entry,
            variables: self.names,
            parameters,
            globals,
            shared,
            locals: self.locals as usize,
            size,
        }
    }
}
