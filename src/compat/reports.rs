//! Release 0.1's reports of marks, which [`Class`](crate::grade::Class) succeeds.

use super::Marks;
use crate::base::tabular;
use crate::grade::{self, Report};

pub fn table(class: &[Marks]) -> String {
    tabular::aligned(&grade::by_file(&converted(class)))
}

pub fn csv(class: &[Marks]) -> String {
    tabular::csv(&grade::by_file(&converted(class)))
}

/// A suite for each submission.
pub fn junit(class: &[Marks]) -> String {
    grade::junit(&Vec::from_iter(&converted(class)))
}

/// Gradescope marks one student at a time. Of several charts the best counts.
pub fn gradescope(class: &[Marks]) -> String {
    grade::gradescope(&Vec::from_iter(&converted(class)), "visible")
}

/// A page for one student, with the SVG of their chart if it could be drawn.
pub fn page(marks: &Marks, drawing: Option<&str>) -> String {
    marks.to_report().page(drawing)
}

fn converted(class: &[Marks]) -> Vec<Report> {
    class.iter().map(Marks::to_report).collect()
}
