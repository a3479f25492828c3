//! A label's HTML as plain text.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// Only tags that editors write are tags here, since a Mermaid label may also say `a<b and c>d`.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let names = "br|div|p|li|ul|ol|tr|td|th|table|tbody|h[1-6]|pre|blockquote|hr|span|font|b|i|u|s|a\
        |em|strong|strike|sub|sup|code|small|big|center|img|meta|mark|ins|del|o:p";
    let attribute = r#"\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)"#;
    Regex::new(&format!(r"(?i)<(/?)({names})(?:{attribute})*\s*/?>")).expect("a valid pattern")
});

static STRUCK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)<(?:s|strike|del)>[^<]*</(?:s|strike|del)>").expect("a valid pattern")
});

const BLOCKS: &str = "div p li tr h1 h2 h3 h4 h5 h6 pre blockquote hr";

/// Each line break is `\n`, a superscript is a power, and what is struck out is gone.
pub(super) fn plain(html: &str) -> String {
    let html = STRUCK.replace_all(html, "");
    let text = TAG.replace_all(&html, |tag: &Captures| match (&tag[1], &*tag[2].to_lowercase()) {
        ("", "sup") => "^(",
        (_, "sup") => ")",
        (_, name) if name == "br" || BLOCKS.split(' ').any(|block| block == name) => "\n",
        _ => "",
    });
    let text = text.replace("^()", "");
    let lines = text.lines().map(|line| line.trim_matches([' ', '\t'])).filter(|it| !it.is_empty());
    html_escape::decode_html_entities(&Vec::from_iter(lines).join("\n")).replace('\u{a0}', " ")
}
