//! `lozenge serve`: a server for the page, on this computer only.

mod file;
mod guard;
mod routes;

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;

use self::file::ServedFile;
use self::routes::Site;
use crate::error::{CliError, Result};
use crate::{folder, terminal};

/// A page's unsaved work is kept by its address, so the port should be the same each time.
const USUAL_PORT: u16 = 7350;

/// Open a chart in the browser, to build it, change it and watch it run
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge serve guess-the-number
  lozenge serve my-chart.yaml --port 0 --no-open")]
pub struct Serve {
    /// A file, which may be a new one, or the name of a built-in chart
    chart: Option<PathBuf>,

    #[command(flatten)]
    choice: crate::open::Choice,

    /// Listen on this port. 0 picks a free one
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

impl Serve {
    pub fn execute(self) -> Result {
        let file = ServedFile::new(self.chart.as_deref())?;
        let on_disk = self.chart.as_ref().filter(|_| !matches!(file, ServedFile::Fixed { .. }));
        let folder = on_disk.map(|chart| folder::copies_from(chart.with_file_name("")));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime
            .map_err(|error| CliError::usage(format!("cannot start the server: {error}")))?;
        let (listener, port) = runtime.block_on(self.listen()).map_err(|error| {
            let (port, reason) = (self.port.unwrap_or(0), error.kind());
            CliError::usage(format!("cannot listen on port {port}: {reason}"))
                .hint("`--port 0` picks a free one")
        })?;
        self.announce(&format!("http://127.0.0.1:{port}/"))?;
        terminal::end_cleanly_on_interrupt();
        runtime.block_on(accept(
            listener,
            Arc::new(Site::new(port, file, self.choice.diagram, folder.unwrap_or_default())),
        ))
    }

    async fn listen(&self) -> io::Result<(TcpListener, u16)> {
        let ports = self.port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
        let addresses =
            Vec::from_iter(ports.into_iter().map(|port| (Ipv4Addr::LOCALHOST, port).into()));
        let listener = TcpListener::bind(&addresses[..]).await?;
        let port = listener.local_addr()?.port();
        Ok((listener, port))
    }

    fn announce(&self, address: &str) -> Result {
        // `terminal::print` would end the program in silence at a closed pipe.
        io::stdout().write_all(format!("{address}\n").as_bytes()).map_err(|error| {
            CliError::usage(format!("cannot print the address: {}", error.kind()))
        })?;
        terminal::remark("Lozenge is at that address, for this computer only. Ctrl-C stops it.\n");
        if !self.no_open && ::open::that_detached(address).is_err() {
            terminal::remark("No browser could be started, so open the address in yours.\n");
        }
        Ok(())
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>) -> ! {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                let site = Arc::clone(&site);
                let service = service_fn(move |request| Arc::clone(&site).respond(request));
                // A script may close its half of the connection as soon as it has sent a request.
                let mut http = http1::Builder::new();
                tokio::spawn(http.half_close(true).serve_connection(TokioIo::new(stream), service));
            }
            // The usual cause is too many open files, which passes as connections close.
            Err(error) => {
                terminal::warning(&format!("cannot accept a connection: {error}"), None);
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}
