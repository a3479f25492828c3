//! Statements in a row, choices, and the states of a flow that has no nested form.

use super::expressions::{MAX_CHAIN, MAX_DEPTH};
use super::loops::Latch;
use super::spelling::Term;
use super::writer::Writer;
use crate::analysis::structure::{Condition, Statement};
use crate::base::Code;
use crate::chart::{BlockId, BlockKind};

/// The condition of one arm of a ladder.
#[derive(Clone, Copy)]
enum Test {
    Asked(Condition),
    State(usize),
}

type Arm<'s> = (Test, &'s [Statement]);

impl Writer<'_> {
    pub fn statements(&mut self, statements: &[Statement]) {
        let mut rest = statements;
        while let Some((first, others)) = rest.split_first() {
            rest = self.with_open(first, others).unwrap_or_else(|| {
                self.statement(first);
                others
            });
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Block(block) => self.simple(*block),
            Statement::If { arms, otherwise } => {
                let arms =
                    arms.iter().map(|(condition, then)| (Test::Asked(*condition), &then[..]));
                self.ladder(&Vec::from_iter(arms), otherwise);
            }
            Statement::While { condition, body } if self.for_each_line(*condition, body) => {}
            Statement::While { condition, body } => self.while_loop(*condition, Latch::Now, body),
            Statement::Repeat { body, until } => self.repeat(body, *until),
            Statement::Forever(body) => self.looping("while True", Latch::Now, body),
            Statement::Count { first, test, increment, body } => {
                self.count([*first, *test, *increment], body);
            }
            Statement::Each { hexagon, body } => self.each(*hexagon, body),
            Statement::Break => self.line("break"),
            Statement::Continue => {
                self.write_latch(self.loops.last().copied().unwrap_or(Latch::Now));
                self.line("continue");
            }
            Statement::States(states) => self.states(states),
            Statement::Go(state) => self.line(format!("{} = {}", self.state, state + 1)),
            Statement::Gather(hexagon) => self.gather(*hexagon),
        }
    }

    /// Writes a decision's comments, and returns its condition.
    pub fn condition(&mut self, Condition { block, negated }: Condition) -> Term {
        match &self.begin(block).kind {
            BlockKind::Decision(question) => self.truth(question, negated),
            _ => Term::atom(self.remaining(block)),
        }
    }

    /// A ladder that is too long for Python is split into several, which a flag links.
    fn ladder(&mut self, arms: &[Arm], otherwise: &[Statement]) {
        if arms.len() <= MAX_CHAIN {
            return self.row(arms, otherwise, None);
        }
        let flag = self.variables.fresh("undecided");
        self.line(format!("{flag} = True"));
        for row in arms.chunks(MAX_CHAIN) {
            self.suite(format!("if {flag}"), |this| {
                this.line(format!("{flag} = False"));
                this.row(row, &[], Some(&flag));
            });
        }
        if !otherwise.is_empty() {
            self.suite(format!("if {flag}"), |this| this.statements(otherwise));
        }
    }

    fn row(&mut self, arms: &[Arm], otherwise: &[Statement], flag: Option<&str>) {
        let depth = self.depth;
        for (position, &(test, then)) in arms.iter().enumerate() {
            let question = match test {
                Test::Asked(condition) => self.condition(condition).text,
                Test::State(state) => format!("{} == {}", self.state, state + 1),
            };
            self.depth += 1;
            if self.depth > MAX_DEPTH {
                let message = "these choices are nested too deeply for Python".to_owned();
                self.report(Code::StepDepthLimit, self.block.span, message);
            }
            let keyword = if position == 0 { "if" } else { "elif" };
            self.suite(format!("{keyword} {question}"), |this| {
                if let Test::Asked(condition) = test {
                    this.take_item(condition.block);
                }
                this.statements(then);
            });
        }
        if let Some(flag) = flag {
            self.suite("else", |this| this.line(format!("{flag} = True")));
        } else if !otherwise.is_empty() {
            self.suite("else", |this| this.statements(otherwise));
        }
        self.depth = depth;
    }

    fn states(&mut self, states: &[Vec<Statement>]) {
        self.state = self.variables.fresh("state");
        self.line(format!("{} = 1", self.state));
        let arms = states.iter().enumerate().map(|(state, body)| (Test::State(state), &body[..]));
        self.suite("while True", |this| this.ladder(&Vec::from_iter(arms), &[]));
    }

    fn remaining(&mut self, hexagon: BlockId) -> String {
        self.remaining.entry(hexagon).or_insert_with(|| self.variables.fresh("remaining")).clone()
    }

    fn gather(&mut self, hexagon: BlockId) {
        let BlockKind::Each { source, .. } = &self.set_block(hexagon).kind else { return };
        let source = self.expression(source);
        let (remaining, items) = (self.remaining(hexagon), self.call("list", [source]));
        self.line(format!("{remaining} = {items}"));
    }

    /// Does nothing unless the block is a hexagon.
    fn take_item(&mut self, block: BlockId) {
        let BlockKind::Each { variable, .. } = &self.flow[block].kind else { return };
        let (variable, remaining) = (self.assigned(&variable.text), self.remaining(block));
        self.line(format!("{variable} = {remaining}.pop(0)"));
    }
}
