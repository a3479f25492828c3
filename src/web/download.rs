//! A chart as a file, as `lozenge export` writes it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::protocol::{Download, DownloadOptions, Reply};
#[cfg(feature = "print")]
use super::run::Run;
use crate::base::Source;
use crate::chart::Chart;
use crate::draw::{Diagram, DiagramOptions, Language};
use crate::export::{ExportFormat, Job};

pub(super) fn download(
    format: &str,
    options: &DownloadOptions,
    source: &Source,
    chart: &Chart,
) -> Result<Reply, String> {
    // The editor's text is YAML already, and writing it afresh would lose its comments.
    if format == "yaml" {
        return Ok(file(source.text().as_bytes()));
    }
    write(format, options, source, &Diagram::of(chart, &chart.flows, &options.of_diagram()))
}

#[cfg(feature = "print")]
pub(super) fn worksheet(
    options: &DownloadOptions,
    source: &Source,
    run: &Run,
) -> Result<Reply, String> {
    // The student must see the code in order to trace it.
    let drawn = DiagramOptions { code: true, ..options.of_diagram() };
    let diagram =
        run.whole_table()?.worksheet(Diagram::of(&run.chart, &run.chart.flows, &drawn))?;
    write("pdf", options, source, &diagram)
}

impl DownloadOptions {
    fn of_diagram(&self) -> DiagramOptions {
        let [name, title] =
            [&self.name, &self.title].map(|it| Some(it.clone()).filter(|it| !it.is_empty()));
        let language = Language::named(&self.language).unwrap_or_default();
        DiagramOptions { name, title, language, exam: self.exam, ..DiagramOptions::default() }
    }
}

#[cfg_attr(not(feature = "print"), allow(unused))]
fn write(
    format: &str,
    options: &DownloadOptions,
    source: &Source,
    diagram: &Diagram,
) -> Result<Reply, String> {
    let format =
        ExportFormat::ALL.iter().find(|it| it.name == format).ok_or("there is no such format")?;
    let mut job = Job::new(source, diagram);
    #[cfg(feature = "print")]
    if options.paper == "letter" {
        job.paper = crate::draw::Paper::Letter;
    }
    let exported = format.write(&job).map_err(|error| error.render(source))?;
    // The library cannot reach the system's fonts here, but the browser can.
    #[cfg(feature = "print")]
    if !exported.missing.is_empty() {
        let is_paged = format.name == "pdf";
        let sheets = if is_paged { diagram.page_svgs(job.paper) } else { vec![diagram.svg()] };
        return Ok(Reply::Sheets(super::protocol::Sheets { sheets }));
    }
    Ok(file(&exported.bytes))
}

pub(super) fn file(bytes: &[u8]) -> Reply {
    Reply::Download(Download { bytes: BASE64_STANDARD.encode(bytes) })
}
