//! A chart as a file, as `lozenge export` writes it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::protocol::{Download, DownloadOptions, Reply};
use crate::base::Source;
use crate::chart::Chart;
use crate::draw::{Diagram, DiagramOptions, Language};
use crate::export::{ExportFormat, Job};

#[cfg_attr(not(feature = "print"), allow(unused))]
pub(super) fn download(
    format: &str,
    DownloadOptions { name, title, language, paper, exam }: DownloadOptions,
    source: &Source,
    chart: &Chart,
) -> Result<Reply, String> {
    // The editor's text is YAML already, and writing it afresh would lose its comments.
    if format == "yaml" {
        return Ok(file(source.text().as_bytes()));
    }
    let format =
        ExportFormat::ALL.iter().find(|it| it.name == format).ok_or("there is no such format")?;
    let [name, title] = [name, title].map(|it| Some(it).filter(|it| !it.is_empty()));
    let language = Language::named(&language).unwrap_or_default();
    let options = DiagramOptions { name, title, language, exam, ..DiagramOptions::default() };
    let diagram = Diagram::of(chart, &chart.flows, &options);
    let mut job = Job::new(source, &diagram);
    #[cfg(feature = "print")]
    if paper == "letter" {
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

fn file(bytes: &[u8]) -> Reply {
    Reply::Download(Download { bytes: BASE64_STANDARD.encode(bytes) })
}
