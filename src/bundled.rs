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

/// The exercises of the course, in the order to do them. Each fails its own tests until it is solved.
pub const COURSE: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/course.rs"));

impl Bundled {
    /// The chart that `typed` is most likely meant to name.
    pub fn nearest(typed: &str) -> Option<&'static Self> {
        let all = || BUNDLED.iter().chain(COURSE);
        let near = crate::base::words::nearest(typed, all().map(|bundled| bundled.name));
        let is_part = |bundled: &&Self| typed.len() > 2 && bundled.name.contains(typed);
        all().find(|bundled| Some(bundled.name) == near).or_else(|| all().find(is_part))
    }
}
