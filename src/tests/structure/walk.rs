//! Two walks that must agree: one along a flow's arrows, and one through its statements.

use crate::analysis::structure::{Condition, Statement};
use crate::chart::{BlockId, BlockKind, Flow};
use crate::tests::common::random::Dice;

const MAX_LENGTH: usize = 120;

#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Enter(BlockId),
    Gather(BlockId),
    End,
    /// Statements that break a rule of their own, as a `Break` outside any loop does.
    Astray,
}

/// Why statements were left before the bottom.
enum Leave {
    Break,
    Continue,
    Go(usize),
    Flow,
}

type Outcome<T = ()> = Result<T, Leave>;

struct Walk<'a> {
    flow: &'a Flow,
    dice: Dice,
    events: Vec<Event>,
}

pub fn by_arrows(flow: &Flow, seed: u64) -> Vec<Event> {
    let mut walk = Walk { flow, dice: Dice::new(seed), events: Vec::new() };
    let _ = walk.arrows();
    walk.events
}

pub fn by_statements(flow: &Flow, statements: &[Statement], seed: u64) -> Vec<Event> {
    let mut walk = Walk { flow, dice: Dice::new(seed), events: Vec::new() };
    let _ = match walk.all(statements) {
        Ok(()) => walk.record(Event::End),
        Err(Leave::Flow) => Ok(()),
        Err(_) => walk.record(Event::Astray),
    };
    walk.events
}

impl Walk<'_> {
    fn record(&mut self, event: Event) -> Outcome {
        self.events.push(event);
        if self.events.len() < MAX_LENGTH { Ok(()) } else { Err(Leave::Flow) }
    }

    fn enter(&mut self, block: BlockId) -> Outcome {
        let is_end = matches!(self.flow[block].kind, BlockKind::End);
        self.record(if is_end { Event::End } else { Event::Enter(block) })?;
        if self.flow.exits(block).is_empty() { Err(Leave::Flow) } else { Ok(()) }
    }

    fn says_yes(&mut self, block: BlockId) -> Outcome<bool> {
        self.enter(block)?;
        Ok(self.dice.one_in(2))
    }

    fn holds(&mut self, condition: Condition) -> Outcome<bool> {
        Ok(self.says_yes(condition.block)? != condition.negated)
    }

    fn arrows(&mut self) -> Outcome {
        let mut exit = self.flow.exits(self.flow.start())[0];
        loop {
            if matches!(self.flow[exit.to].kind, BlockKind::Each { .. }) && !exit.arrow.resumes {
                self.record(Event::Gather(exit.to))?;
            }
            exit = match self.flow.exits(exit.to)[..] {
                [yes, no] => [no, yes][usize::from(self.says_yes(exit.to)?)],
                ref only => self.enter(exit.to).map(|()| only[0])?,
            };
        }
    }

    fn all(&mut self, statements: &[Statement]) -> Outcome {
        statements.iter().try_for_each(|statement| self.one(statement))
    }

    /// One pass of a loop's body, and whether the loop goes on.
    fn pass(&mut self, body: &[Statement]) -> Outcome<bool> {
        match self.all(body) {
            Ok(()) | Err(Leave::Continue) => Ok(true),
            Err(Leave::Break) => Ok(false),
            Err(leave) => Err(leave),
        }
    }

    fn one(&mut self, statement: &Statement) -> Outcome {
        match statement {
            Statement::Block(block) => self.enter(*block)?,
            Statement::If { arms, otherwise } => {
                for (condition, then) in arms {
                    if self.holds(*condition)? {
                        return self.all(then);
                    }
                }
                self.all(otherwise)?;
            }
            Statement::While { condition, body } => {
                while self.holds(*condition)? && self.pass(body)? {}
            }
            Statement::Repeat { body, until } => while self.pass(body)? && !self.holds(*until)? {},
            Statement::Forever(body) => while self.pass(body)? {},
            Statement::Count { first, test, increment, body } => {
                self.enter(*first)?;
                while self.says_yes(*test)? && self.pass(body)? {
                    self.enter(*increment)?;
                }
            }
            Statement::Each { hexagon, body } => {
                self.record(Event::Gather(*hexagon))?;
                while self.says_yes(*hexagon)? && self.pass(body)? {}
            }
            Statement::Break => return Err(Leave::Break),
            Statement::Continue => return Err(Leave::Continue),
            Statement::States(states) => return self.states(states),
            Statement::Go(state) => return Err(Leave::Go(*state)),
            Statement::Gather(hexagon) => self.record(Event::Gather(*hexagon))?,
        }
        Ok(())
    }

    fn states(&mut self, states: &[Vec<Statement>]) -> Outcome {
        let mut state = 0;
        loop {
            match self.all(&states[state]) {
                Err(Leave::Go(next)) => state = next,
                Ok(()) => return self.record(Event::Astray),
                left => return left,
            }
        }
    }
}
