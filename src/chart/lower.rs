//! From steps as written to blocks and arrows.

mod counting;
mod jumps;

use std::collections::BTreeMap;

use petgraph::graph::DiGraph;

use self::jumps::{Enclosing, Jumps};
use super::backpatch::{Backpatcher, Destination, Place};
use super::{
    Arrow, Block, BlockId, BlockKind, Branch, Chart, Clause, Flow, Jump, Loop, LoopKind, Part,
    declared_types, validate,
};
use crate::base::{Code, Diagnostic, Span};
use crate::syntax::{
    Action, Arm, Caption, Declaration, Document, Expr, Function, Name, Question, StepNode,
};

/// The chart is fit for use only if no error is added to `report`.
pub(crate) fn lower(document: &Document, report: &mut Vec<Diagnostic>) -> Chart {
    let functions = document.functions.iter().map(|function| (Some(function), &function.steps));
    let mut flows = Vec::new();
    let mut numbered = 0;
    for (function, steps) in [(None, &document.steps)].into_iter().chain(functions) {
        let flow = Lowering::new(function, numbered, report).flow(steps);
        numbered += flow.graph.node_count();
        flows.push(flow);
    }
    let mut chart = Chart { header: document.header.clone(), flows };
    validate::check(&chart, report);
    declared_types::give_to_inputs(&mut chart);
    chart
}

struct Lowering<'a> {
    function: Option<&'a Function>,
    /// How many blocks the flows before this one have.
    numbered: usize,
    graph: DiGraph<Block, Arrow>,
    loops: Vec<Loop>,
    declarations: BTreeMap<BlockId, Declaration>,
    precision: Option<u8>,
    section: Option<String>,
    backpatch: Backpatcher,
    arrows: Vec<(BlockId, Branch, Place)>,
    /// The place just before the next step.
    here: Place,
    /// The loops around the next step, innermost last.
    enclosing: Vec<Enclosing>,
    jumps: Jumps<'a>,
    report: &'a mut Vec<Diagnostic>,
}

impl<'a> Lowering<'a> {
    fn new(
        function: Option<&'a Function>,
        numbered: usize,
        report: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let mut backpatch = Backpatcher::default();
        let here = backpatch.place();
        Self {
            function,
            numbered,
            graph: DiGraph::new(),
            loops: Vec::new(),
            declarations: BTreeMap::new(),
            precision: None,
            section: None,
            backpatch,
            arrows: Vec::new(),
            here,
            enclosing: Vec::new(),
            jumps: Jumps::default(),
            report,
        }
    }

    fn flow(mut self, steps: &'a [StepNode]) -> Flow {
        let (opening, steps) = match steps {
            [first @ StepNode { action: Action::Start, .. }, rest @ ..] => (Some(first), rest),
            _ => (None, steps),
        };
        let (steps, closing) = match steps {
            [rest @ .., last] if self.is_own_end(last) => (rest, Some(last)),
            _ => (steps, None),
        };
        // An implicit Start or End takes the span of its neighbour.
        let top = self.function.map(|function| function.name.span);
        let first = steps
            .iter()
            .find(|step| !matches!(step.action, Action::Precision(_) | Action::Section(_)));
        let top = top.or(first.map(|step| step.span)).unwrap_or_default();

        let start = self.terminator(BlockKind::Start, opening, top);
        self.here = self.exit(start, Branch::Only);
        self.name_here(opening.and_then(|step| step.label.as_ref()));
        let mut outline = vec![Part::Block(start)];
        outline.extend(self.steps(steps));
        self.name_here(closing.and_then(|step| step.label.as_ref()));
        let bottom = self.graph.node_weights().map(|block| block.span).max().unwrap_or(top);
        let end = self.terminator(BlockKind::End, closing, bottom);

        let end_is_named = self.resolve_jumps(&mut outline, end);
        self.draw_arrows();
        let reached = self.graph.neighbors_directed(end, petgraph::Incoming).next().is_some();
        let end = if reached || end_is_named {
            outline.push(Part::Block(end));
            Some(end)
        } else {
            self.graph.remove_node(end);
            None
        };
        Flow {
            function: self.function.map(|function| function.name.clone()),
            parameters: self.function.map_or(Vec::new(), |function| function.parameters.clone()),
            references: self.function.map(|it| it.references.clone()).unwrap_or_default(),
            graph: self.graph,
            end,
            outline,
            loops: self.loops,
            declarations: self.declarations,
            precision: self.precision,
            section: self.section,
        }
    }

    fn is_own_end(&self, last: &StepNode) -> bool {
        last.action == Action::End || (last.action == Action::Stop && self.function.is_none())
    }

    fn terminator(&mut self, kind: BlockKind, written: Option<&StepNode>, span: Span) -> BlockId {
        match written {
            Some(step) => self.block(kind, step.span, step.caption.clone()),
            None => self.block(kind, span, Caption::default()),
        }
    }

    fn draw_arrows(&mut self) {
        for (from, branch, place) in std::mem::take(&mut self.arrows) {
            if let Some(Destination { block, resumes }) = self.backpatch.resolve(place) {
                self.graph.add_edge(from, block, Arrow { branch, resumes });
            }
        }
    }

    fn steps(&mut self, steps: &'a [StepNode]) -> Vec<Part> {
        steps.iter().filter_map(|step| self.step(step)).collect()
    }

    fn step(&mut self, step: &'a StepNode) -> Option<Part> {
        self.name_here(step.label.as_ref());
        Some(match &step.action {
            Action::Set(assignments) => self.plain(step, BlockKind::Set(assignments.clone())),
            Action::Input(input) => self.plain(step, BlockKind::Input(input.clone())),
            Action::Output(output) => self.plain(step, BlockKind::Output(output.clone())),
            Action::Call(call) => self.plain(step, BlockKind::Call(call.clone())),
            Action::Assert(claim) => self.plain(step, BlockKind::Assert(claim.clone())),
            Action::Pass => self.plain(step, BlockKind::Pass),
            Action::Todo(words) => self.plain(step, BlockKind::Todo(words.clone())),
            Action::Return(value) => self.leave(step, value.as_ref()),
            Action::Stop | Action::End => self.last(step, BlockKind::Stop),
            Action::Declare(declaration) => self.declare(step, declaration),
            Action::If { arms, otherwise } | Action::Case { arms, otherwise, .. } => {
                self.choice(step, arms, otherwise)
            }
            Action::While { condition, body } => {
                self.test_first(step, LoopKind::While, BlockKind::Decision(condition.clone()), body)
            }
            Action::Each { variable, source, body } => {
                let hexagon =
                    BlockKind::Each { variable: variable.clone(), source: source.clone() };
                self.test_first(step, LoopKind::Each, hexagon, body)
            }
            Action::Repeat { body, question, until } => {
                self.test_last(step, body, question, *until)
            }
            Action::Count { counter, body } => self.count(step, counter, body),
            Action::Goto(label) => self.goto(label, step.span),
            Action::Break => self.break_or_continue(Jump::Break, step.span)?,
            Action::Continue => self.break_or_continue(Jump::Continue, step.span)?,
            Action::Start => {
                let message = "`start` can only be the first step";
                let error = Code::MisplacedStep.error(step.span, message);
                self.report.push(error.hint("remove it: Lozenge draws the Start block by itself"));
                return None;
            }
            Action::Precision(digits) => {
                if self.precision.replace(*digits).is_some() || self.function.is_some() {
                    let message = "`precision` holds for the whole chart, so it stands once, in the main chart";
                    self.report.push(Code::MisplacedStep.error(step.span, message));
                }
                return None;
            }
            Action::Section(heading) => {
                if self.section.replace(heading.clone()).is_some() {
                    let message =
                        "a section holds whole sub-charts, and this one has a `section` already";
                    let hint = "move these steps into a function, and put the `section` at its top";
                    self.report.push(Code::MisplacedStep.error(step.span, message).hint(hint));
                }
                return None;
            }
            Action::Nothing => return None,
        })
    }

    fn plain(&mut self, step: &StepNode, kind: BlockKind) -> Part {
        let block = self.block(kind, step.span, step.caption.clone());
        self.here = self.exit(block, Branch::Only);
        Part::Block(block)
    }

    fn declare(&mut self, step: &StepNode, declaration: &Declaration) -> Part {
        let assignments = declaration.assignments();
        let kind =
            if assignments.is_empty() { BlockKind::Pass } else { BlockKind::Set(assignments) };
        self.declarations.insert(BlockId::new(self.graph.node_count()), declaration.clone());
        self.plain(step, kind)
    }

    /// A block that no arrow leaves.
    fn last(&mut self, step: &StepNode, kind: BlockKind) -> Part {
        let block = self.block(kind, step.span, step.caption.clone());
        self.here = self.backpatch.place();
        Part::Block(block)
    }

    fn leave(&mut self, step: &StepNode, value: Option<&Expr>) -> Part {
        if self.function.is_none() {
            let message = "`return` leaves a function, and this is the main chart";
            let hint = "write `stop` to end the run, or `output` to show a value";
            self.report.push(Code::MisplacedStep.error(step.span, message).hint(hint));
        }
        self.last(step, BlockKind::Return(value.cloned()))
    }

    fn choice(&mut self, step: &StepNode, arms: &'a [Arm], otherwise: &'a [StepNode]) -> Part {
        let after = self.backpatch.place();
        let mut clauses = Vec::new();
        for arm in arms {
            let decision =
                self.question(&arm.question, clauses.is_empty().then_some(&step.caption));
            self.here = self.exit(decision, Branch::Yes);
            clauses.push(Clause { decision, then: self.steps(&arm.then) });
            self.backpatch.lead(self.here, after);
            self.here = self.exit(decision, Branch::No);
        }
        let otherwise = self.steps(otherwise);
        self.pass_through(after);
        Part::Choice { clauses, otherwise }
    }

    fn test_first(
        &mut self,
        step: &StepNode,
        kind: LoopKind,
        test: BlockKind,
        body: &'a [StepNode],
    ) -> Part {
        let resumes = kind == LoopKind::Each;
        let (go_on, stop) =
            if resumes { (Branch::Next, Branch::Done) } else { (Branch::Yes, Branch::No) };
        let this = self.open_loop(kind, step.span);
        let test = self.block(test, step.span, step.caption.clone());
        self.backpatch.land(this.again, Destination { block: test, resumes });
        self.here = self.exit(test, go_on);
        let body = self.steps(body);
        self.backpatch.lead(self.here, this.again);
        self.close_loop(this, test, stop, body)
    }

    fn test_last(
        &mut self,
        step: &StepNode,
        body: &'a [StepNode],
        question: &'a Question,
        until: bool,
    ) -> Part {
        let (go_on, stop) =
            if until { (Branch::No, Branch::Yes) } else { (Branch::Yes, Branch::No) };
        let this = self.open_loop(LoopKind::Repeat { until }, question.span);
        let top = self.here;
        let body = self.steps(body);
        self.pass_through(this.again);
        let test = self.question(question, Some(&step.caption));
        self.arrows.push((test, go_on, top));
        self.close_loop(this, test, stop, body)
    }

    fn open_loop(&mut self, kind: LoopKind, span: Span) -> Enclosing {
        let (again, after) = (self.backpatch.place(), self.backpatch.place());
        let this = Enclosing { index: self.loops.len(), again, after };
        self.loops.push(Loop { kind, test: BlockId::end(), span, within: self.innermost_loop() });
        self.enclosing.push(this);
        this
    }

    fn close_loop(
        &mut self,
        this: Enclosing,
        test: BlockId,
        stop: Branch,
        body: Vec<Part>,
    ) -> Part {
        self.enclosing.pop();
        self.loops[this.index].test = test;
        self.arrows.push((test, stop, this.after));
        self.here = this.after;
        Part::Loop { index: this.index, body }
    }

    fn innermost_loop(&self) -> Option<usize> {
        self.enclosing.last().map(|enclosing| enclosing.index)
    }

    fn question(&mut self, question: &'a Question, of_step: Option<&Caption>) -> BlockId {
        self.name_here(question.label.as_ref());
        let (own, of_step) = (question.caption.clone(), of_step.cloned().unwrap_or_default());
        let both = |first: Option<String>, second: Option<String>| {
            first.into_iter().chain(second).reduce(|first, second| format!("{first}\n{second}"))
        };
        let (text, note) = (both(of_step.text, own.text), both(of_step.note, own.note));
        let untranslated = of_step.untranslated.or(own.untranslated);
        let caption = Caption { text, note, draft: of_step.draft.or(own.draft), untranslated };
        self.block(BlockKind::Decision(question.condition.clone()), question.span, caption)
    }

    fn name_here(&mut self, label: Option<&'a Name>) {
        if let Some(label) = label {
            self.define(label);
        }
    }

    /// Adds a block at the current place. The caller says where its arrows go.
    fn block(&mut self, kind: BlockKind, span: Span, caption: Caption) -> BlockId {
        let number = self.numbered + self.graph.node_count() + 1;
        let within = self.innermost_loop();
        let block =
            self.graph.add_node(Block { number, kind, span, caption, within, counting: None });
        self.backpatch.land(self.here, Destination { block, resumes: false });
        block
    }

    fn exit(&mut self, from: BlockId, branch: Branch) -> Place {
        let place = self.backpatch.place();
        self.arrows.push((from, branch, place));
        place
    }

    /// Makes `place`, which other arrows may already point at, the current place too.
    fn pass_through(&mut self, place: Place) {
        self.backpatch.lead(self.here, place);
        self.here = place;
    }
}
