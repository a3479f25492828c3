//! Every limit on a chart and on a run, in one place.

const MEGABYTE: usize = 1 << 20;

// `Limits` is released and can gain no field, so these are the same for every run.
/// Bytes in all the files of a run. It stops endless writing within a second.
pub(crate) const FILE_BYTES: usize = 16 * MEGABYTE;
/// Files in one run. It stops a loop from filling a folder.
pub(crate) const FILES: usize = 100;
/// Lines in the turtle's picture. A browser is slow to show more.
pub(crate) const PICTURE_LINES: usize = 200_000;

/// How large a chart or a run may grow. Each limit may be reached, and may not be passed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// Bytes in a file. It bounds the time to load one.
    pub file_size: usize,
    /// Steps nested in steps. Reading, lowering and layout recurse on them.
    pub step_depth: usize,
    /// Depth of one expression. Parsing, printing and compiling recurse on it.
    pub expression_depth: usize,
    /// Lists in lists, when printed, compared or copied. It also stops a list that holds itself.
    pub list_depth: usize,
    /// Calls in progress. It turns a missing base case into a message.
    pub calls: usize,
    /// Bytes in one line of input.
    pub input_line: usize,
    /// Bytes held in values, charged before they are allocated.
    pub memory: usize,
    /// Bytes printed in one run.
    pub output: usize,
    /// Drawn blocks entered in one run. Long blocks and slow work count as more, so this bounds time.
    pub steps: u64,
}

impl Limits {
    /// For a run that a person is watching, and can interrupt.
    pub const PLAYING: Self = Self {
        memory: 1024 * MEGABYTE,
        output: usize::MAX,
        steps: 1_000_000_000,
        ..Self::STUDYING
    };

    /// For runs that are recorded, or are one of many.
    pub const STUDYING: Self = Self {
        file_size: 4 * MEGABYTE,
        step_depth: 50,
        expression_depth: 200,
        list_depth: 200,
        calls: 100_000,
        input_line: MEGABYTE,
        memory: 64 * MEGABYTE,
        output: 16 * MEGABYTE,
        steps: 10_000_000,
    };
}

impl Default for Limits {
    fn default() -> Self {
        Self::STUDYING
    }
}
