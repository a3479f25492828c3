//! Which requests are the page's own.
//!
//! Any site that the user visits can send requests to a loopback address. It cannot forge `Origin`,
//! and it cannot send JSON without a CORS preflight. DNS rebinding shows in `Host`.

use hyper::{Method, Request, StatusCode};

use super::routes::Refusal;

pub fn admit<B>(request: &Request<B>, port: u16) -> Result<(), Refusal> {
    let header = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
    let is_ours = |host: &&str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && given == port.to_string()
    };
    let host = header("Host")
        .filter(is_ours)
        .ok_or((StatusCode::FORBIDDEN, "this server answers only to its own address"))?;
    if header("Origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err((StatusCode::FORBIDDEN, "this server answers only to its own page"));
    }
    let is_json = header("Content-Type").is_some_and(|kind| kind.starts_with("application/json"));
    if request.method() == Method::GET || is_json {
        Ok(())
    } else {
        Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, "a message must be JSON"))
    }
}
