//! The table of formats. A new format is one row here, and the function that writes it.

use super::{ExportError, ExportFormat, Exported, Job, Warning};
use crate::base::Limits;
use crate::{draw, generate, load, syntax};

/// In the order of the command's help.
pub(super) const FORMATS: &[ExportFormat] = &[
    ExportFormat::new("svg", &["svg"], (3, "SVG picture"), |job| text(job.diagram.svg())),
    #[cfg(feature = "print")]
    ExportFormat::new("png", &["png"], (2, "PNG picture"), png).binary(),
    #[cfg(feature = "print")]
    ExportFormat::new("pdf", &["pdf"], (1, "PDF, to hand in"), pdf).binary(),
    ExportFormat::new("text", &["txt"], (4, "In words"), in_words),
    ExportFormat::new("dot", &["dot", "gv"], (5, "Graphviz DOT"), |job| text(job.diagram.dot())),
    ExportFormat::new("mermaid", &["mmd", "mermaid"], (6, "Mermaid"), mermaid),
    ExportFormat::new("drawio", &["drawio"], (7, "draw.io"), |job| text(job.diagram.drawio())),
    ExportFormat::new("python", &["py"], (8, "Python"), python),
    ExportFormat::new("yaml", &["yaml", "yml"], (10, "The chart itself (YAML)"), yaml),
    ExportFormat::new("pseudocode", &["pseudo"], (9, "Pseudocode"), |job| {
        text(generate::pseudocode(job.diagram.chart))
    }),
];

type Result<T = Exported> = std::result::Result<T, ExportError>;

fn text(text: String) -> Result {
    Ok(Exported { bytes: text.into(), ..Exported::default() })
}

fn in_words(job: &Job) -> Result {
    let warning = (job.diagram.options.language != draw::Language::ENGLISH).then(|| Warning {
        message: "a chart is put in words only in English".into(),
        hint: "`--language` is for svg, png, pdf, dot, mermaid and drawio",
    });
    Ok(Exported { warning, ..text(job.diagram.text())? })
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
    text(generate::python(job.diagram.chart).map_err(|error| ExportError::Chart(vec![error]))?)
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
