//! The table of formats. A new format is one row here, and the function that writes it.

use super::{ExportError, ExportFormat, Exported, Job, Warning};
use crate::base::Limits;
use crate::chart::Chart;
#[cfg(feature = "print")]
use crate::draw;
use crate::{generate, load, syntax};

/// In the order of the command's help.
#[rustfmt::skip]
pub(super) const FORMATS: &[ExportFormat] = &[
    ExportFormat::new("svg", &["svg"], (3, "SVG picture"), |job| text(job.diagram.svg()))
        .with_options(&[HEADING, WORDING, &["language", "theme"]]),
    #[cfg(feature = "print")]
    ExportFormat::new("png", &["png"], (2, "PNG picture"), png).binary()
        .with_options(&[HEADING, WORDING, &["language", "theme", "scale"]]),
    #[cfg(feature = "print")]
    ExportFormat::new("pdf", &["pdf"], (1, "PDF, to hand in"), pdf).binary()
        .with_options(&[HEADING, WORDING, &["language", "theme", "paper"]]),
    ExportFormat::new("text", &["txt"], (4, "In words"), |job| text(job.diagram.text()))
        .with_options(&[HEADING, WORDING]),
    ExportFormat::new("dot", &["dot", "gv"], (5, "Graphviz DOT"), |job| text(job.diagram.dot()))
        .with_options(&[HEADING, WORDING, &["language"]]),
    ExportFormat::new("mermaid", &["mmd", "mermaid"], (6, "Mermaid"), mermaid)
        .with_options(&[HEADING, WORDING, &["language"]]),
    ExportFormat::new("drawio", &["drawio"], (7, "draw.io"), |job| text(job.diagram.drawio()))
        .with_options(&[HEADING, WORDING, &["language", "theme"]]),
    ExportFormat::new("python", &["py"], (8, "Python"), python).with_options(&[HEADING]),
    ExportFormat::new("yaml", &["yaml", "yml"], (10, "The chart itself (YAML)"), yaml),
    ExportFormat::new("pseudocode", &["pseudo"], (9, "Pseudocode"), pseudocode).with_options(&[HEADING]),
];

const HEADING: &[&str] = &["name", "title"];
const WORDING: &[&str] = &["code", "exam"];

type Result<T = Exported> = std::result::Result<T, ExportError>;

fn text(text: String) -> Result {
    Ok(Exported { bytes: text.into(), ..Exported::default() })
}

fn mermaid(job: &Job) -> Result {
    let mermaid = job.diagram.mermaid();
    let hint = match job.diagram.sub_charts[..] {
        [_] => "use `--to svg`, which has no such limit",
        _ => "draw one function at a time with `--function`, or use `--to svg`",
    };
    let warning = mermaid.warning.map(|message| Warning { message, hint });
    Ok(Exported { warning, ..text(mermaid.text)? })
}

fn python(job: &Job) -> Result {
    require_whole_chart(job, "Python")?;
    text(generate::python(&headed(job)).map_err(|error| ExportError::Chart(vec![error]))?)
}

fn pseudocode(job: &Job) -> Result {
    text(generate::pseudocode_of(&headed(job), job.diagram.options.function.as_deref()))
}

/// The chart, with the title and the name that were asked for in its header.
fn headed(job: &Job) -> Chart {
    let (mut chart, options) = (job.diagram.chart.clone(), &job.diagram.options);
    let [title, name] =
        [&options.title, &options.name].map(|it| it.clone().filter(|it| !it.trim().is_empty()));
    let about = name.map(|name| format!("By {name}")).into_iter().chain(chart.header.about);
    chart.header.about = about.reduce(|by, about| format!("{by}\n{about}"));
    chart.header.title = title.or(chart.header.title);
    chart
}

fn yaml(job: &Job) -> Result {
    require_whole_chart(job, "YAML")?;
    let document = load::read(job.source, &Limits::default());
    let document = document.value.ok_or(ExportError::Chart(document.diagnostics))?;
    let yaml = syntax::write_with(&document, &syntax::Scheme::of_chart(job.source));
    let warning = load::drops_comments(job.source, &yaml).then(|| Warning {
        message: "the `#` comments are left out".into(),
        hint: "to keep one, make it the `note` of a step",
    });
    Ok(Exported { warning, ..text(yaml)? })
}

fn require_whole_chart(job: &Job, language: &str) -> Result<()> {
    job.diagram.options.function.as_ref().map_or(Ok(()), |_| {
        let message = format!("{language} is written for a whole chart, and not for one function");
        Err(ExportError::Options { message, hint: "leave out `--function`" })
    })
}

#[cfg(feature = "print")]
fn png(job: &Job) -> Result {
    let print = job.diagram.png(&(job.fonts)(job.diagram), job.scale);
    printed(print, "`--to pdf` and `--to svg` stay sharp at any size")
}

#[cfg(feature = "print")]
fn pdf(job: &Job) -> Result {
    let print = job.diagram.pdf(&(job.fonts)(job.diagram), job.paper);
    printed(print, "move some steps into a function, or use `--to svg`, which has no page to fit")
}

/// `hint` says what to do about a chart that is too large.
#[cfg(feature = "print")]
fn printed(
    print: std::result::Result<draw::Print, draw::PrintError>,
    hint: &'static str,
) -> Result {
    let draw::Print { bytes, missing, warning } =
        print.map_err(|error| ExportError::TooLarge { message: error.to_string(), hint })?;
    Ok(Exported { bytes, missing, warning: warning.map(|message| Warning { message, hint }) })
}
