//! Where the lines of a run come from: `--input`, or else standard input.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Stdin};

use lozenge::Limits;

use crate::terminal;

pub struct Keyboard {
    given: Option<VecDeque<String>>,
    stdin: BufReader<Stdin>,
    longest: usize,
    is_first_line: bool,
}

impl Keyboard {
    pub fn new(given: Option<VecDeque<String>>, limits: &Limits) -> Self {
        let stdin = BufReader::new(io::stdin());
        Self { given, stdin, longest: limits.input_line, is_first_line: true }
    }

    /// Whether a person is typing.
    pub fn is_live(&self) -> bool {
        self.given.is_none() && io::stdin().is_terminal()
    }

    /// Whether the next line has yet to arrive.
    pub fn may_wait(&self) -> bool {
        self.given.is_none() && !self.stdin.buffer().contains(&b'\n')
    }

    /// The next line, without its line ending. A very long one is truncated to just past the limit.
    pub fn line(&mut self) -> Option<String> {
        if let Some(given) = &mut self.given {
            return given.pop_front();
        }
        loop {
            let bytes = self.bytes()?;
            match String::from_utf8(bytes) {
                Ok(line) => return Some(line),
                Err(cut) if cut.as_bytes().len() > self.longest => {
                    return Some(String::from_utf8_lossy(cut.as_bytes()).into());
                }
                Err(_) => terminal::remark("That line is not UTF-8 text. Please enter it again.\n"),
            }
        }
    }

    fn bytes(&mut self) -> Option<Vec<u8>> {
        const BOM: &[u8] = "\u{feff}".as_bytes();
        // Whoever is at the other end may be waiting to see the prompt.
        if self.may_wait() {
            terminal::flush();
        }
        let most = self.longest + BOM.len() + "\r\n".len();
        let mut bytes = Vec::new();
        let read = self.stdin.by_ref().take(most as u64).read_until(b'\n', &mut bytes);
        read.ok().filter(|&read| read > 0)?;
        bytes.pop_if(|last| *last == b'\n');
        bytes.pop_if(|last| *last == b'\r');
        if std::mem::take(&mut self.is_first_line) && bytes.starts_with(BOM) {
            bytes.drain(..BOM.len());
        }
        Some(bytes)
    }
}
