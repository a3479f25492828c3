//! The page as one file, with its style and its scripts in it.
//!
//! The scripts are plain modules. An import map holds each as a `data:` URL, so there is no bundler,
//! and the page works from `file://`, where a browser will not fetch a module.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec_zlib};
use serde_json::{Map, Value, json};

use super::catalogue::catalogue;

const HTML: &str = include_str!("../../web/page/index.html");
const WORKER: &str = include_str!("../../web/playground.js");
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

/// The page as HTML. It is all ASCII, because Chromium holds any other page as two bytes a
/// character, which slows the playground's start.
pub fn page(host: Host) -> String {
    let html = escape_non_ascii(HTML, |code| format!("&#{code};"));
    let style = escape_non_ascii(STYLE, |code| format!("\\{code:x} "));
    let (worker, engine) = match host {
        Host::Server => Default::default(),
        Host::Wasm(module) => (format!("<script>\n{WORKER}</script>\n"), engine(module)),
    };
    let head = format!("{worker}<style>\n{style}</style>\n");
    // The page shows while the engine is on its way, and the modules load while it is unpacked.
    let foot = format!("{engine}<script type=\"importmap\">{}</script>\n", import_map());
    let html = html.replacen("<!-- worker and style -->\n", &head, 1);
    html.replacen("<!-- engine and modules -->\n", &foot, 1)
}

fn escape_non_ascii(text: &str, escape: fn(u32) -> String) -> String {
    text.chars().map(|it| if it.is_ascii() { it.into() } else { escape(it.into()) }).collect()
}

fn import_map() -> Value {
    // Making the catalogue parses every built-in chart, so it is done here and not as the page starts.
    let catalogue = format!("export default {};", json!(catalogue()));
    let modules = MODULES.iter().copied().chain([("catalogue", &*catalogue)]);
    let url = |code| json!(format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(code)));
    let imports: Map<_, _> =
        modules.map(|(name, code)| (format!("lozenge/{name}"), url(code))).collect();
    json!({ "imports": imports })
}

/// The module is deflated, because that is the one compression that every browser can undo.
fn engine(module: &[u8]) -> String {
    let deflated = compress_to_vec_zlib(module, CompressionLevel::BestCompression as u8);
    let base64 = BASE64_STANDARD.encode(deflated);
    format!("<script type=\"application/wasm\" id=\"engine\">{base64}</script>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_ascii_and_keeps_its_symbols() {
        let page = page(Host::Wasm(b"\0asm"));
        assert!(page.is_ascii());
        assert!(page.contains("Start again&#8230;"));
        assert!(page.contains(r#"content: "\2190  " / "from ";"#));
    }
}
