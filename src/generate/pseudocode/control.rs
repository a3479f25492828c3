//! Choices, loops and states, laid out as the syllabus does.

use super::{INDENT, Word, Writer, text};
use crate::analysis::structure::{Condition, Statement};
use crate::chart::{BlockId, BlockKind};
use crate::syntax::{Alternative, Expr, ExprKind};

/// The style nests each `IF` in the `ELSE` before it. A longer ladder would be indented too far.
const MAX_NESTED: usize = 5;

type Arm = (Condition, Vec<Statement>);

impl<'a> Writer<'a> {
    pub(super) fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    /// The body of a loop, and any increment that is not written in its heading.
    pub(super) fn body(&mut self, body: &[Statement], increment: Option<BlockId>) {
        self.increments.push(increment);
        self.indented(INDENT, |this| {
            this.statements(body);
            increment.into_iter().for_each(|increment| this.block(increment));
        });
        self.increments.pop();
    }

    pub fn test_first(&mut self, test: Condition, body: &[Statement], increment: Option<BlockId>) {
        let condition = self.condition(test);
        self.line(&format!("WHILE {condition} DO"));
        self.body(body, increment);
        self.line("ENDWHILE");
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Block(block) => self.block(*block),
            Statement::If { arms, otherwise } => self.choice(arms, otherwise),
            Statement::While { condition, body } => self.test_first(*condition, body, None),
            Statement::Repeat { body, until } => {
                self.line("REPEAT");
                self.body(body, None);
                let condition = self.condition(*until);
                self.line(&format!("UNTIL {condition}"));
            }
            Statement::Forever(body) => {
                self.line("WHILE TRUE DO");
                self.body(body, None);
                self.line("ENDWHILE");
            }
            Statement::Count { first, test, increment, body } => {
                self.count([*first, *test, *increment], body);
            }
            Statement::Each { hexagon, body } => {
                let [variable, source] = self.hexagon(*hexagon);
                self.made_up(Word::Each, &format!("FOR EACH {variable} IN {source}"));
                self.body(body, None);
                self.line(&format!("NEXT {variable}"));
            }
            Statement::Break => self.made_up(Word::Exit, "EXIT LOOP"),
            Statement::Continue => {
                if let Some(&Some(increment)) = self.increments.last() {
                    self.block(increment);
                }
                self.made_up(Word::Continue, "CONTINUE LOOP");
            }
            Statement::States(states) => self.states(states),
            Statement::Go(state) => self.go(*state),
            Statement::Gather(hexagon) => {
                let [_, source] = self.hexagon(*hexagon);
                self.made_up(Word::Take, &format!("{} ← ITEMS({source})", self.queue(*hexagon)));
            }
        }
    }

    /// The subject and the alternatives of an arm, if it is a `when`.
    fn when(
        &self,
        (Condition { block, negated }, _): &Arm,
    ) -> Option<(&'a Expr, &'a [Alternative])> {
        match &self.flow[*block].kind {
            BlockKind::Decision(Expr {
                kind: ExprKind::Case { subject, alternatives }, ..
            }) if !negated => Some((subject, alternatives)),
            _ => None,
        }
    }

    /// Any arms that are not of this `case` go under `OTHERWISE`.
    fn case(&mut self, subject: &Expr, arms: &[Arm], otherwise: &[Statement]) {
        let whens = arms
            .iter()
            .map_while(|arm| Some((arm, self.when(arm).filter(|(own, _)| *own == subject)?.1)));
        let whens = Vec::from_iter(whens);
        self.here = arms[0].0.block;
        let heading = format!("CASE OF {}", self.expression(subject));
        self.line(&heading);
        for &((condition, then), alternatives) in &whens {
            self.indented(2, |this| this.enter(condition.block));
            let each = alternatives
                .iter()
                .map(|it| Vec::from_iter(it.bounds().map(|end| self.expression(end))).join(" TO "));
            let values = Vec::from_iter(each).join(", ");
            let is_single = matches!(alternatives, [Alternative { up_to: None, .. }]);
            self.used.extend((!is_single).then_some(Word::Cases));
            self.line(&format!("  {values} :"));
            self.arm(then);
        }
        self.rest("  OTHERWISE", &arms[whens.len()..], otherwise);
        self.line("ENDCASE");
    }

    fn arm(&mut self, then: &[Statement]) {
        self.indented(INDENT, |this| match then {
            [] => this.line("// Do nothing"),
            _ => this.statements(then),
        });
    }

    fn rest(&mut self, keyword: &str, arms: &[Arm], otherwise: &[Statement]) {
        if !arms.is_empty() || !otherwise.is_empty() {
            self.line(keyword);
            self.indented(INDENT, |this| match arms {
                [] => this.statements(otherwise),
                _ => this.choice(arms, otherwise),
            });
        }
    }

    fn choice(&mut self, arms: &[Arm], otherwise: &[Statement]) {
        if let Some((subject, _)) = self.when(&arms[0]) {
            return self.case(subject, arms, otherwise);
        }
        let (flat, nested) = arms.split_at(if arms.len() > MAX_NESTED { arms.len() } else { 1 });
        self.used.extend((flat.len() > 1).then_some(Word::ElseIf));
        for (position, (condition, then)) in flat.iter().enumerate() {
            let condition = self.condition(*condition);
            self.line(&format!("{}IF {condition}", if position > 0 { "  ELSE " } else { "" }));
            self.line("  THEN");
            self.arm(then);
        }
        self.rest("  ELSE", nested, otherwise);
        self.line("ENDIF");
    }

    /// Writes a decision's comments, and returns its condition.
    fn condition(&mut self, Condition { block, negated }: Condition) -> String {
        let BlockKind::Decision(condition) = &self.flow[block].kind else {
            let variable = self.flow[block].assigned().first().map(|it| text::name(&it.text));
            let not = if negated { "NOT " } else { "" };
            return format!("{not}TAKE({}, {})", self.queue(block), variable.unwrap_or_default());
        };
        self.enter(block);
        if negated { self.expression(&condition.opposite()) } else { self.expression(condition) }
    }

    /// Writes the comments of a `for … in`, and returns its variable and its source.
    fn hexagon(&mut self, hexagon: BlockId) -> [String; 2] {
        self.enter(hexagon);
        match &self.flow[hexagon].kind {
            BlockKind::Each { variable, source } => {
                [text::name(&variable.text), self.expression(source)]
            }
            _ => Default::default(),
        }
    }

    fn queue(&self, hexagon: BlockId) -> String {
        self.fresh_name(&format!("queue{}", self.flow[hexagon].number))
    }

    fn states(&mut self, states: &[Vec<Statement>]) {
        self.state = self.fresh_name("part");
        self.line("// The chart's jumps make no ordinary loops, so this says which part is next");
        self.line(&format!("DECLARE {} : INTEGER", self.state));
        self.go(0);
        self.line("WHILE TRUE DO");
        self.indented(INDENT, |this| {
            this.line(&format!("CASE OF {}", this.state));
            for (number, state) in (1..).zip(states) {
                this.line(&format!("  {number} :"));
                this.indented(INDENT, |this| this.statements(state));
            }
            this.line("ENDCASE");
        });
        self.line("ENDWHILE");
    }

    fn go(&mut self, state: usize) {
        self.line(&format!("{} ← {}", self.state, state + 1));
    }
}
