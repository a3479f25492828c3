//! The page at `/`, its session at `/session/ID`, and the chart's file at `/file`.
//!
//! No path of a request ever names a file, so no other file can be reached.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::{Method, Request, Response, StatusCode, http};
use lozenge::Limits;
use lozenge::machine::Files;
use lozenge::web::{self, Host, Session};

use super::file::ServedFile;
use super::guard;

const MAX_SESSIONS: usize = 16;

pub struct Site {
    port: u16,
    page: String,
    file: Mutex<ServedFile>,
    /// Which of its diagrams to open, if it is a drawing.
    diagram: Option<usize>,
    /// The folder of that file, whose data files a chart may read.
    folder: Files,
    /// Each page's session, by the id that the page chose, with the most recently used last.
    sessions: Mutex<VecDeque<(String, Arc<Mutex<Session>>)>>,
}

/// A status, and a sentence for the user.
pub type Refusal = (StatusCode, &'static str);

impl Site {
    pub fn new(port: u16, file: ServedFile, diagram: Option<usize>, folder: Files) -> Self {
        Self {
            port,
            diagram,
            folder,
            page: web::page(Host::Server),
            file: file.into(),
            sessions: Mutex::default(),
        }
    }

    pub async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> http::Result<Response<String>> {
        let (status, kind, body) = match self.route(request).await {
            Ok((kind, body)) => (StatusCode::OK, kind, body),
            Err((status, sentence)) => (status, "text/plain; charset=utf-8", sentence.to_owned()),
        };
        Response::builder()
            .status(status)
            .header("Content-Type", kind)
            .header("Cache-Control", "no-store")
            .header("X-Content-Type-Options", "nosniff")
            .header("X-Frame-Options", "DENY")
            .body(body)
    }

    /// The content type and the body of the answer.
    async fn route(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<(&'static str, String), Refusal> {
        guard::admit(&request, self.port)?;
        let path = request.uri().path();
        let session = match (request.method(), path, path.strip_prefix("/session/")) {
            (&Method::GET, "/", _) => return Ok(("text/html; charset=utf-8", self.page.clone())),
            (&Method::POST, "/file", _) => None,
            (&Method::POST, _, Some(name)) => Some(name.to_owned()),
            _ => return Err((StatusCode::NOT_FOUND, "there is nothing here")),
        };
        let message = read(request.into_body()).await?;
        // A large chart takes a while, and must not hold up the other connections.
        let reply = tokio::task::spawn_blocking(move || match session {
            None => lock(&self.file).answer(&message, self.diagram),
            Some(name) => lock(&self.session(&name)).answer(&message),
        });
        let failed =
            (StatusCode::INTERNAL_SERVER_ERROR, "Lozenge has failed; its terminal says why");
        Ok(("application/json", reply.await.map_err(|_| failed)?))
    }

    fn session(&self, name: &str) -> Arc<Mutex<Session>> {
        let mut sessions = lock(&self.sessions);
        let known = sessions.iter().position(|(own, _)| own == name);
        let known = known.and_then(|position| sessions.remove(position));
        let fresh = || Arc::new(Session::with_folder(self.folder.clone()).into());
        let (name, session) = known.unwrap_or_else(|| (name.to_owned(), fresh()));
        sessions.push_back((name, Arc::clone(&session)));
        if sessions.len() > MAX_SESSIONS {
            sessions.pop_front();
        }
        session
    }
}

async fn read(body: Incoming) -> Result<String, Refusal> {
    // JSON or Base64 can make the largest chart longer.
    let limit = 3 * Limits::default().file_size;
    let too_large = (StatusCode::PAYLOAD_TOO_LARGE, "this is too large to be a chart");
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large);
    }
    let bytes = Limited::new(body, limit).collect().await.map_err(|error| {
        let cut_short = (StatusCode::BAD_REQUEST, "the message was cut short");
        if error.is::<LengthLimitError>() { too_large } else { cut_short }
    })?;
    String::from_utf8(bytes.to_bytes().into())
        .map_err(|_| (StatusCode::BAD_REQUEST, "a message must be UTF-8"))
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
