//! The charts that are built in: every `.yaml` file under `flowcharts/`, as build.rs finds them.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bundled {
    /// Its file's name, without the extension.
    pub name: &'static str,
    /// The folder that holds it, such as `games`.
    pub group: &'static str,
    /// Its YAML.
    pub text: &'static str,
}

/// The games, the lessons, and then each other group. Within a group, charts are in order of name.
pub const BUNDLED: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

impl Bundled {
    /// The chart that `typed` is most likely meant to name.
    pub fn nearest(typed: &str) -> Option<&'static Self> {
        let near = crate::base::words::nearest(typed, BUNDLED.iter().map(|bundled| bundled.name));
        let is_part = |bundled: &&Self| typed.len() > 2 && bundled.name.contains(typed);
        BUNDLED
            .iter()
            .find(|bundled| Some(bundled.name) == near)
            .or_else(|| BUNDLED.iter().find(is_part))
    }
}
