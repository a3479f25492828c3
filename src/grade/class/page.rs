//! A page of feedback for one student.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::base::escape::printable;
use crate::base::words;
use crate::grade::feedback::visible;
use crate::grade::report::NOT_COUNTED;
use crate::grade::{Report, Standing};

const STYLE: &str = include_str!("page.css");

impl Report {
    /// With the SVG of the chart if it could be drawn, on which any [`Self::path`] is to be marked.
    pub fn page(&self, drawing: Option<&str>) -> String {
        let file = printable(&visible(&self.file));
        let body = html! {
            h1 { (file) " " span { (self.score()) " / " (self.max_score()) } }
            (preformatted(&self.faults))
            ul { @for mark in &self.marks {
                @let (class, verdict) = match mark.standing {
                    Standing::Pass => ("passed", "Passed:"),
                    Standing::Withheld => ("open", "Passed, with the marks withheld for the rule above:"),
                    Standing::Review => ("open", "Not marked yet:"),
                    _ => ("failed", "Not passed:"),
                };
                @let repeats_faults = mark.feedback.starts_with(NOT_COUNTED);
                li class=(class) {
                    b { (verdict) } " " (printable(&mark.name)) " "
                    span { (mark.score()) " / " (mark.points) }
                    @if !repeats_faults { (preformatted(&mark.feedback)) }
                }
            } }
            @if let Some(pictures) = &self.pictures {
                div.pictures {
                    @for ((svg, is_whole), caption) in pictures.iter().zip(["Your picture", "The model answer's"]) {
                        figure {
                            (PreEscaped(svg))
                            figcaption { (caption) @if !is_whole { " (only its start)" } }
                        }
                    }
                }
            }
            @if self.runs > 0 {
                p { "It was compared with the model answer in " (words::plural(self.runs, "run")) "." }
            }
            @if !self.warnings.is_empty() { h2 { "Worth a look" } (preformatted(&self.warnings)) }
            @if let Some(svg) = drawing {
                h2 { "Your chart" }
                @if let Some((test, _)) = &self.path {
                    p { "The thick line is the way that it went in “" (printable(test)) "”." }
                }
                (PreEscaped(svg))
            }
        };
        document(&format!("Feedback on {file}"), body)
    }
}

pub(super) fn document(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(STYLE)) }
            (body)
        }
    };
    page.into_string() + "\n"
}

pub(super) fn preformatted(text: &str) -> Markup {
    html! { @if !text.is_empty() { pre { (printable(text)) } } }
}
