//! Error recovery for YAML, so that one run reports every mistake.
//!
//! The parser cannot resume, so the line at fault is masked and the file is parsed again.

use super::mask::MaskedText;
use super::{Node, build, validate};
use crate::base::{Code, Diagnostic, Limits, Span};

/// More messages than this would not be read, and each costs a pass over the file.
const MAX_FAILURES: usize = 20;

pub struct Tree {
    pub root: Node,
    /// Broken lines were left out, so what seems to be missing may only be among them.
    pub has_gaps: bool,
}

/// The file's one document, as far as it can be read. `report` says what could not be.
pub fn read(text: &str, limits: &Limits, report: &mut Vec<Diagnostic>) -> Option<Tree> {
    let mut masked = MaskedText::new(text, limits);
    if let Err(error) = validate::check_characters(&masked.source) {
        report.push(error);
        return None;
    }
    let root = parse_with_recovery(&mut masked, limits, report);
    report.extend(masked.slips.into_iter().map(|slip| slip.warning));
    Some(Tree { root: root?, has_gaps: masked.has_gaps })
}

fn parse_with_recovery(
    masked: &mut MaskedText,
    limits: &Limits,
    report: &mut Vec<Diagnostic>,
) -> Option<Node> {
    // All the passes together read no more than the largest file has.
    let passes = (limits.file_size / masked.source.text.len().max(1)).clamp(1, MAX_FAILURES);
    let mut hidden = 0;
    for pass in 1..=passes {
        let mut found = Vec::new();
        let failure = match build::build(masked, limits, &mut found) {
            Ok(root) => {
                report.append(&mut found);
                return Some(root);
            }
            // A failure above the masked lines is only a result of masking them.
            Err(failure) if failure.span.start < hidden => return None,
            Err(failure) => failure,
        };
        let is_final = pass == passes
            || failure.code == Code::StepDepthLimit
            || masked.source.text[failure.span.start..].starts_with("---");
        let end = if is_final { None } else { masked.mask_failure(&failure) };
        if end.is_none() {
            report.extend(found.into_iter().filter(|each| each.span.end <= failure.span.start));
        }
        report.push(failure);
        hidden = end?;
    }
    None
}

/// Each mistake that is tolerated, and the valid YAML to write in its place.
pub fn mends(text: &str, limits: &Limits) -> Vec<(Span, String)> {
    let slips = MaskedText::new(text, limits).slips;
    slips.into_iter().map(|slip| (slip.node.span, slip.valid)).collect()
}
