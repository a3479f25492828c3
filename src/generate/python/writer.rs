//! Writes one flow as one Python function.

use std::collections::HashMap;

use super::loops::Latch;
use super::names::{Module, Usage, Variables};
use super::references::Signature;
use super::spelling::{self, INDENT, Term, WIDTH};
use crate::analysis::structure::{Statement, falls_through};
use crate::analysis::{AliasClass, EffectAnalysis, Effects, Liveness, Scope};
use crate::base::{Code, Diagnostic, Span};
use crate::chart::{Block, BlockId, BlockKind, Flow};
use crate::generate::handles::Handles;
use crate::lang::Types;
use crate::syntax::{Caption, Expr};

/// Python reads no more than 100 levels of indentation.
const MAX_INDENTS: usize = 99;

/// What the writers of all flows share.
pub(super) struct Program<'a> {
    pub analysis: &'a EffectAnalysis<'a>,
    pub handles: Option<Handles<'a>>,
    /// One for each flow.
    pub signatures: Vec<Signature>,
    pub module: Module,
}

pub(super) struct Writer<'a> {
    pub program: &'a Program<'a>,
    /// Of its flow in the chart.
    pub position: usize,
    pub analysis: &'a EffectAnalysis<'a>,
    pub flow: &'a Flow,
    pub scope: &'a Scope<'a>,
    pub liveness: Liveness<'a>,
    pub variables: Variables,
    pub usage: Usage,
    pub block: &'a Block,
    /// What a `continue` must do first, for each loop that is open.
    pub loops: Vec<Latch>,
    /// The variable of each `with` that is open, and the number of the block that it stands for.
    pub files: Vec<(usize, String)>,
    /// Expressions whose values are in variables already, by their address.
    pub spilled: HashMap<*const Expr, String>,
    /// The variable that says which state is next, and each hexagon's items that are still to come.
    pub state: String,
    pub remaining: HashMap<BlockId, String>,
    /// How many expressions are open.
    pub nesting: usize,
    /// How deep Python's own tree is here, in which each `elif` and each operator is a level.
    pub depth: usize,
    lines: Vec<String>,
    statements: usize,
    indent: usize,
    error: Option<Diagnostic>,
}

impl<'a> Writer<'a> {
    pub fn new(program: &'a Program<'a>, position: usize, variables: Variables) -> Self {
        let (analysis, scope) = (program.analysis, &program.analysis.names.scopes[position]);
        let flow = scope.flow;
        Self {
            program,
            position,
            analysis,
            flow,
            scope,
            liveness: Liveness::of(scope),
            variables,
            usage: Usage::default(),
            block: &flow[flow.start()],
            loops: Vec::new(),
            files: Vec::new(),
            spilled: HashMap::new(),
            state: String::new(),
            remaining: HashMap::new(),
            nesting: 0,
            depth: 0,
            lines: Vec::new(),
            statements: 0,
            indent: 0,
            error: None,
        }
    }

    /// `found` is what an earlier pass learnt of the names that it uses.
    pub fn function(
        mut self,
        mut statements: &[Statement],
        found: &Usage,
    ) -> Result<(String, Usage), Diagnostic> {
        let flow = self.flow;
        if let [rest @ .., Statement::Block(last)] = statements
            && flow[*last].caption == Caption::default()
            && matches!(
                (&flow[*last].kind, &flow.function),
                (BlockKind::Stop, None) | (BlockKind::Return(None), _)
            )
        {
            statements = rest;
        }
        let parameters = self.parameters();
        let signature = Term::call(&self.program.module.flows[self.position], parameters);
        self.suite(format!("def {signature}"), |this| {
            this.global_statement(found);
            let is_local =
                |name: &&String| this.scope.variable(name).is_none_or(|it| it.global.is_none());
            for variable in found.read_early.iter().filter(is_local) {
                let variable = this.assigned(variable);
                this.line(format!("{variable} = None"));
            }
            this.statements(statements);
            if this.gives_back() && falls_through(flow, statements) {
                this.leave(None);
            }
        });
        let text = self.take_lines();
        self.finish(text)
    }

    pub fn take_lines(&mut self) -> String {
        std::mem::take(&mut self.lines).join("\n")
    }

    pub fn finish<T>(self, written: T) -> Result<(T, Usage), Diagnostic> {
        self.error.map_or(Ok((written, self.usage)), Err)
    }

    pub fn empty_line(&mut self) {
        self.lines.push(String::new());
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.statements += 1;
        self.lines.push(INDENT.repeat(self.indent) + text.as_ref());
    }

    /// A line that ends in a call, which is spread out if it is too long.
    pub fn call_line(&mut self, opening: &str, arguments: Vec<Term>) {
        let together = spelling::commas(arguments.clone());
        let length = together.chars().count();
        if opening.chars().count() + length + 2 <= self.room() || arguments.is_empty() {
            return self.line(format!("{opening}({together})"));
        }
        self.line(format!("{opening}("));
        if INDENT.len() + length <= self.room() || arguments.len() == 1 {
            self.line(format!("{INDENT}{together}"));
        } else {
            arguments.iter().for_each(|argument| self.line(format!("{INDENT}{argument},")));
        }
        self.line(")");
    }

    fn room(&self) -> usize {
        WIDTH.saturating_sub(self.indent * INDENT.len())
    }

    /// A heading, and the lines that are indented under it.
    pub fn suite(&mut self, heading: impl AsRef<str>, body: impl FnOnce(&mut Self)) {
        self.line(format!("{}:", heading.as_ref()));
        if self.indent == MAX_INDENTS {
            let message = format!("Python cannot indent more than {MAX_INDENTS} times");
            return self.report(Code::StepDepthLimit, self.block.span, message);
        }
        let before = self.statements;
        self.indent += 1;
        body(self);
        if self.statements == before {
            self.line("pass");
        }
        self.indent -= 1;
    }

    /// Makes a block the current one, and writes its `text` and its `note` as comments.
    pub fn begin(&mut self, block: BlockId) -> &'a Block {
        let block = self.set_block(block);
        for text in [&block.caption.text, &block.caption.note].into_iter().flatten() {
            let (margin, lines) =
                (INDENT.repeat(self.indent), spelling::comment(text, self.room()));
            self.lines.extend(lines.map(|line| format!("{margin}{line}")));
        }
        block
    }

    pub fn set_block(&mut self, block: BlockId) -> &'a Block {
        self.block = &self.flow[block];
        self.block
    }

    /// Records why no program can be written. Only the first reason is kept.
    pub fn report(&mut self, code: Code, span: Span, message: String) {
        let hint = match code {
            Code::StepDepthLimit => Some("move the inner steps into a function"),
            Code::ExpressionDepthLimit => Some("work out a part of it first, in a `set`"),
            _ => None,
        };
        self.error.get_or_insert(code.error(span, message).hint_if(hint));
    }

    /// One of Python's built-ins or one of our helpers, or something in a module: `math.pi`.
    pub fn global(&mut self, path: &'static str) -> &'static str {
        self.usage.globals.extend(path.split('.').next());
        path
    }

    pub fn call(&mut self, path: &'static str, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::call(self.global(path), arguments)
    }

    pub fn read(&mut self, variable: &str) -> String {
        if self.usage.read.insert(variable.into()) && !self.usage.assigned.contains(variable) {
            self.usage.read_early.insert(variable.into());
        }
        self.variables.name(variable)
    }

    pub fn assigned(&mut self, variable: &str) -> String {
        self.usage.assigned.insert(variable.into());
        self.variables.name(variable)
    }

    pub fn types(&self, expr: &Expr) -> Types {
        self.analysis.inference.types(self.block, expr)
    }

    /// Whether it can have none but these types.
    pub fn is(&self, expr: &Expr, types: Types) -> bool {
        types.contains(self.types(expr))
    }

    pub fn item_types(&self, expr: &Expr) -> Types {
        self.analysis.inference.item_types(self.block, expr)
    }

    /// The types of all that is in it, however deep.
    pub fn inner_types(&self, expr: &Expr) -> Types {
        self.analysis.inference.inner_types(self.block, expr)
    }

    pub fn alias_classes(&self, expr: &Expr) -> Vec<AliasClass> {
        self.analysis.inference.alias_classes(self.block, expr)
    }

    pub fn effects(&self, expr: &Expr) -> Effects {
        self.analysis.of_expr(self.block, expr)
    }

    pub fn is_pure(&self, expr: &Expr) -> bool {
        self.effects(expr).is_none()
    }
}
