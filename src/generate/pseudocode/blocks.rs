//! The lines of one block.

use super::{Word, Writer};
use crate::analysis::{Callee, Names};
use crate::chart::{BlockId, BlockKind, Flow};
use crate::lang::{Precedence, Types};
use crate::syntax::{Domain, Expr, ExprKind, Input, InputKind, Output, Piece, Stream};

impl Writer<'_> {
    pub(super) fn block(&mut self, block: BlockId) {
        if let Some(declaration) = self.flow.declarations.get(&block) {
            return self.declaration(block, declaration);
        }
        self.enter(block);
        match &self.flow[block].kind {
            BlockKind::Set(assignments) => {
                for each in assignments {
                    let value = self.expression(&each.whole_value());
                    self.assign(&each.target.to_expr(), &value);
                }
            }
            BlockKind::Input(input) if input.stream.is_file() => self.read(input),
            BlockKind::Input(input) => self.input(input),
            BlockKind::Output(output) if output.stream.is_file() => self.write(output),
            BlockKind::Output(output) => self.output(output),
            BlockKind::Call(Expr { kind: ExprKind::Open { name, mode }, .. }) => {
                self.open(name, *mode)
            }
            BlockKind::Call(Expr { kind: ExprKind::Close { name, mode }, .. }) => {
                self.close(name.as_deref(), *mode)
            }
            BlockKind::Call(call) => self.call_alone(call),
            BlockKind::Return(Some(value)) => self.keyword_with("RETURN", value),
            BlockKind::End if self.flow.function.is_none() => self.made_up(Word::Stop, "STOP"),
            BlockKind::Stop => self.made_up(Word::Stop, "STOP"),
            BlockKind::End | BlockKind::Return(None) => self.made_up(Word::Leave, "RETURN"),
            BlockKind::Assert(claim) => {
                self.uses(Word::Assert);
                self.keyword_with("ASSERT", claim);
            }
            BlockKind::Todo(words) => {
                let words = self.text(words);
                self.made_up(Word::Todo, &format!("TODO {words}"));
            }
            BlockKind::Pass => self.line("// Do nothing"),
            BlockKind::Start | BlockKind::Decision(_) | BlockKind::Each { .. } => {}
        }
    }

    pub(super) fn made_up(&mut self, word: Word, line: &str) {
        self.uses(word);
        self.line(line);
    }

    fn keyword_with(&mut self, keyword: &str, expr: &Expr) {
        let code = self.expression(expr);
        self.line(&format!("{keyword} {code}"));
    }

    fn assign(&mut self, target: &Expr, value: &str) {
        let target = self.expression(target);
        self.line(&format!("{target} ← {value}"));
    }

    fn call_alone(&mut self, call: &Expr) {
        let code = self.expression(call);
        // In the exam's style, `CALL` is only for procedures.
        if has_result(self.names, call) {
            self.line(&format!("{} ← {code}", self.unused));
        } else {
            self.line(&format!("CALL {}", code.strip_suffix("()").unwrap_or(&code)));
        }
    }

    /// One `OUTPUT` for each line, unless a call in a later line might print first.
    fn output(&mut self, Output { values, newline, .. }: &Output) {
        let has_effect = values.iter().any(|value| !self.names.is_pure(value));
        let pieces = Piece::printed(values);
        let lines = if has_effect { vec![pieces] } else { Piece::lines(pieces) };
        for (number, line) in (1..).zip(&lines) {
            let parts = self.parts(line, Precedence::Or).join(", ");
            let remark = if !newline && number == lines.len() { "  // no new line" } else { "" };
            self.line(&format!("OUTPUT {parts}{remark}"));
        }
    }

    fn input(&mut self, input: &Input) {
        for (target, kind) in input.typed_targets() {
            let target = target.to_expr();
            if let Some(domain) = input.domain.as_ref().filter(|_| input.random) {
                let value = self.draw(domain, kind);
                self.assign(&target, &value);
                continue;
            }
            if let Some(prompt) = &input.prompt {
                self.output(&Output {
                    values: vec![prompt.clone()],
                    newline: true,
                    stream: Stream::Console,
                });
            }
            let remark =
                self.constraint(input, kind).map(|it| format!("  // asked again until it is {it}"));
            let target = self.expression(&target);
            self.line(&format!("INPUT {target}{}", remark.unwrap_or_default()));
        }
    }

    fn draw(&mut self, domain: &Domain, kind: Option<InputKind>) -> String {
        let (word, name) = match (domain, kind) {
            (Domain::Range { .. }, Some(InputKind::Real)) => (Word::RandomReal, "RANDOMREAL"),
            (Domain::Range { .. }, _) => (Word::RandomInt, "RANDOMINT"),
            (Domain::Digits { distinct: false, .. }, _) => (Word::RandomDigits, "RANDOMDIGITS"),
            (Domain::Digits { .. }, _) => (Word::RandomDistinct, "RANDOMDISTINCT"),
            (Domain::From(_), _) => (Word::RandomItem, "RANDOMITEM"),
            (Domain::Shuffle(_), _) => (Word::Shuffled, "SHUFFLED"),
        };
        self.uses(word);
        let remark = if kind == Some(InputKind::Text) { "  // as a string" } else { "" };
        self.applied(name, domain.expressions()) + remark
    }

    /// What a typed line must be, in words.
    pub(super) fn constraint(&mut self, input: &Input, kind: Option<InputKind>) -> Option<String> {
        let noun = match kind {
            Some(InputKind::Real) => "a number",
            Some(InputKind::Bool) => "TRUE or FALSE",
            Some(InputKind::Text) => "a string",
            Some(InputKind::Int) | None => "an integer",
        };
        let Some(domain) = &input.domain else {
            return kind.filter(|&kind| kind != InputKind::Text).map(|_| noun.to_owned());
        };
        let values = Vec::from_iter(domain.expressions().into_iter().map(|it| self.expression(it)));
        let values = values.join(" to ");
        Some(match domain {
            Domain::Range { min: None, .. } => format!("{noun}, at most {values}"),
            Domain::Range { max: None, .. } => format!("{noun}, at least {values}"),
            Domain::Range { .. } => format!("{noun} from {values}"),
            Domain::Digits { distinct: false, .. } => format!("{noun} of {values} digits"),
            Domain::Digits { .. } => format!("{noun} of {values} different digits"),
            Domain::From(_) => format!("one of {values}"),
            Domain::Shuffle(_) => format!("{values} in some order"),
        })
    }

    pub(super) fn fresh_name(&self, wanted: &str) -> String {
        let variables = self.flow.variables().into_iter().map(|it| it.text.as_str());
        let shared = self.names.globals.iter().map(|it| it.name.text.as_str());
        let taken = Vec::from_iter(
            variables.chain(shared).chain(self.names.chart.flows.iter().map(Flow::name)),
        );
        let mut name = wanted.to_owned();
        while taken.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        name
    }
}

pub(super) fn has_result(names: &Names, call: &Expr) -> bool {
    match names.called_by(call.ungrouped()) {
        Some(Callee::Function(_, flow)) => flow.gives_value(),
        Some(Callee::Builtin(builtin)) => builtin.returns != Types::NONE,
        Some(Callee::Record(..)) => true,
        None => false,
    }
}
