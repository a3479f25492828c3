//! `const`, `declare`, `global`, `record` and `precision`.

use super::StepParser;
use super::fields::RawStep;
use crate::base::{Code, Diagnostic, Limits};
use crate::syntax::yaml::{Entry, Scalar};
use crate::syntax::{Declaration, Name, TypeName, code};

impl StepParser<'_> {
    pub(super) fn declaration(&mut self, step: &RawStep) -> Option<Declaration> {
        match step.action {
            "const" => self.constants(step.main),
            "declare" => self.variables(step),
            "global" => self.code(step.main, names).map(Declaration::Globals),
            _ => {
                let record = self.code(step.main, code::record)?;
                self.reject_duplicates(record.fields.iter().map(|field| &field.name), "fields");
                Some(Declaration::Record(record))
            }
        }
    }

    pub(super) fn precision(&mut self, entry: &Entry) -> Option<u8> {
        let digits = entry.value.scalar().and_then(|scalar| scalar.text.parse().ok());
        let message = "`precision` holds a number of digits, from 1 to 15";
        self.keep(
            digits
                .filter(|digits| (1..=15).contains(digits))
                .ok_or(Code::WrongShape.error(entry.place(), message)),
        )
    }

    fn constants(&mut self, entry: &Entry) -> Option<Declaration> {
        let all = self.assignments(entry)?;
        match all.iter().find(|it| it.operator().is_some() || !it.target.indexes.is_empty()) {
            None => Some(Declaration::Constants(all)),
            Some(odd) => {
                let error =
                    Code::Syntax.error(odd.target.span, "a constant is a name, `=` and a value");
                self.fail(error.hint("write it like `const: TAX = 0.07`"))
            }
        }
    }

    fn variables(&mut self, step: &RawStep) -> Option<Declaration> {
        let targets = self.code(step.main, code::declared);
        let kind = match step.fields.get("as") {
            Some(entry) => Some(self.code(entry, type_name)?),
            None => None,
        };
        let array = targets.iter().flatten().find(|target| !target.indexes.is_empty());
        if let (Some(array), None, false) = (array, &kind, step.has_errors) {
            let error = Code::MissingPart.error(array.span, "an array needs the type of its items");
            return self.fail(error.hint("add a line `as: int`, lined up with `declare`"));
        }
        Some(Declaration::Variables { targets: targets?, kind })
    }
}

fn names(scalar: &Scalar, limits: &Limits) -> Result<Vec<Name>, Diagnostic> {
    let targets = code::declared(scalar, limits).ok();
    let targets = targets.filter(|all| all.iter().all(|target| target.indexes.is_empty()));
    targets.map(|all| all.into_iter().map(|target| target.variable).collect()).ok_or_else(|| {
        Code::Syntax
            .error(scalar.span, "`global` takes the names of variables, and nothing else")
            .hint("write it like `global: total, count`, and give them values with `set`")
    })
}

fn type_name(scalar: &Scalar, limits: &Limits) -> Result<TypeName, Diagnostic> {
    code::label(scalar, limits).map(TypeName::of).map_err(|_| {
        Code::UnknownType.error(scalar.span, "this is not a type").hint(
            "write `int`, `real`, `text`, `bool` or the name of a record; an array is `declare: marks[30]`",
        )
    })
}
