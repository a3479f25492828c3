//! `declared-type`: a variable, an item or a field is given a value of another type than it was
//! declared with. An int may go in a real.

use crate::analysis::{Callee, Report};
use crate::base::{Code, Span};
use crate::chart::BlockKind;
use crate::check::FlowContext;
use crate::lang::Types;
use crate::syntax::{Domain, Target};

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for (id, block) in cx.flow.blocks().filter(|(id, _)| !cx.flow.declarations.contains_key(id)) {
        let mut stores = |target: &Target, given: Types, span| {
            let Some(declared) = cx.chart.declared.target(cx.position, id, target) else { return };
            compare((declared.types(), declared.span), (given, span), &target.to_string(), report);
        };
        match &block.kind {
            BlockKind::Set(assignments) => {
                for each in assignments {
                    stores(&each.target, cx.types(block, &each.whole_value()), each.value.span);
                }
            }
            BlockKind::Input(input) => {
                let is_chosen = matches!(input.domain, Some(Domain::From(_) | Domain::Shuffle(_)));
                let typed = if is_chosen {
                    Types::NONE
                } else {
                    Types::NUMBER.or(Types::TEXT).or(Types::BOOL)
                };
                let given = input.kind.map_or(typed, |kind| kind.types());
                input.targets.iter().for_each(|target| stores(target, given, target.span));
            }
            _ => {}
        }
        for call in cx.chart.calls(block) {
            let Callee::Record(_, record) = call.callee else { continue };
            for (field, value) in record.fields.iter().zip(call.arguments) {
                let Some(kind) = &field.kind else { continue };
                let given = (cx.types(block, value), value.span);
                compare((kind.types(), field.name.span), given, &field.name.text, report);
            }
        }
    }
}

fn compare(
    (wanted, declaration): (Types, Span),
    (given, span): (Types, Span),
    name: &str,
    report: &mut Report,
) {
    let accepted = if wanted == Types::REAL { Types::NUMBER } else { wanted };
    if given == Types::NONE || given.overlaps(accepted) {
        return;
    }
    let hint = match (wanted, given) {
        (Types::INT, Types::REAL) => {
            "`/` always gives a real: declare it `as: real`, or use `div` or `round(…)`"
        }
        (Types::LIST, _) => "name one of its items, as in `marks[i]`",
        (Types::RECORD, _) => "name one of its fields, as in `student.name`",
        _ => "change the value, or the type that is declared",
    };
    let warning =
        Code::DeclaredType.warning(span, format!("`{name}` is for {wanted}, and this is {given}"));
    report.add(warning.label(declaration, "it is declared here").hint(hint));
}
