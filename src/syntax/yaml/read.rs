//! Reading on after broken YAML, so that one go finds every mistake.
//!
//! The parser cannot resume, so the line at fault is hidden from it and it starts again.

use super::repair::Repair;
use super::{Node, build, refuse};
use crate::base::{Code, Diagnostic, Limits, Span};

/// More messages than this would not be read, and each costs a pass over the file.
const MOST_FAILURES: usize = 20;

pub(in crate::syntax) struct Tree {
    pub root: Node,
    /// Broken lines were left out, so what seems to be missing may only be among them.
    pub has_gaps: bool,
}

/// The file's one document, as far as it can be read. `report` says what could not be.
pub(in crate::syntax) fn read(
    text: &str,
    limits: &Limits,
    report: &mut Vec<Diagnostic>,
) -> Option<Tree> {
    let mut repair = Repair::new(text, limits);
    if let Err(error) = refuse::unfit_for_parser(&repair.places) {
        report.push(error);
        return None;
    }
    let root = persevere(&mut repair, limits, report);
    report.extend(repair.slips.into_iter().map(|slip| slip.warning));
    Some(Tree { root: root?, has_gaps: repair.has_gaps })
}

fn persevere(repair: &mut Repair, limits: &Limits, report: &mut Vec<Diagnostic>) -> Option<Node> {
    // All the passes together read no more than the largest file has.
    let passes = (limits.file_size / repair.places.text.len().max(1)).clamp(1, MOST_FAILURES);
    let mut hidden = 0;
    for pass in 1..=passes {
        let mut found = Vec::new();
        let failure = match build::build(repair, limits, &mut found) {
            Ok(root) => {
                report.append(&mut found);
                return Some(root);
            }
            // A failure above what is hidden only follows from the hiding.
            Err(failure) if failure.span.start < hidden => return None,
            Err(failure) => failure,
        };
        let is_final = pass == passes
            || failure.code == Code::StepDepthLimit
            || repair.places.text[failure.span.start..].starts_with("---");
        let end = if is_final { None } else { repair.hide(&failure) };
        if end.is_none() {
            report.extend(found.into_iter().filter(|each| each.span.end <= failure.span.start));
        }
        report.push(failure);
        hidden = end?;
    }
    None
}

/// Each forgiven slip, and the valid YAML to write in its place.
pub(in crate::syntax) fn mends(text: &str, limits: &Limits) -> Vec<(Span, String)> {
    let slips = Repair::new(text, limits).slips;
    slips.into_iter().map(|slip| (slip.node.span, slip.valid)).collect()
}
