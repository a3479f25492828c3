//! The page as one file, with its style and its scripts in it.
//!
//! The scripts are plain modules. An import map holds each as a `data:` URL, so there is no bundler,
//! and the page works from `file://`, where a browser will not fetch a module.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec_zlib};
use serde_json::{Map, json};

const HTML: &str = include_str!("../../web/page/index.html");
const STYLE: &str = concat!(
    include_str!("../../web/page/style/base.css"),
    include_str!("../../web/page/style/layout.css"),
    include_str!("../../web/page/style/drawing.css"),
    include_str!("../../web/page/style/panels.css"),
    include_str!("../../web/page/style/scene.css"),
    include_str!("../../web/page/style/download.css"),
    include_str!("../../web/page/style/editor.css"),
    include_str!("../../web/page/style/build.css"),
    include_str!("../../web/page/style/learn.css")
);

/// The name and code of each script in web/page, as build.rs lists them. The page imports one as
/// `lozenge/NAME`.
const MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));

/// Where the page's session is.
#[derive(Debug, Clone, Copy)]
pub enum Host<'a> {
    /// Behind `lozenge serve`.
    Server,
    /// In the page, as this WebAssembly module.
    Wasm(&'a [u8]),
}

pub fn page(host: Host) -> String {
    let url =
        |code: &str| json!(format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(code)));
    let imports: Map<_, _> =
        MODULES.iter().map(|(name, code)| (format!("lozenge/{name}"), url(code))).collect();
    let imports = json!({ "imports": imports });
    let parts =
        format!("<style>\n{STYLE}</style>\n<script type=\"importmap\">{imports}</script>\n");
    let page = HTML.replacen("<!-- style and scripts -->\n", &parts, 1);
    page.replacen("<!-- engine -->\n", &engine(host), 1)
}

/// The module is deflated, because that is the one compression that every browser can undo. It comes
/// last, so that the rest of the page shows while it is on its way.
fn engine(host: Host) -> String {
    let Host::Wasm(module) = host else { return String::new() };
    let deflated = compress_to_vec_zlib(module, CompressionLevel::BestCompression as u8);
    let base64 = BASE64_STANDARD.encode(deflated);
    format!("<script type=\"application/wasm\" id=\"engine\">{base64}</script>\n")
}
