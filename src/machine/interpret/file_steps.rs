//! The slow path of `open`, `read`, `write` and `close`.

use crate::base::{Code, words};
use crate::lang::{Fault, Result};
use crate::machine::heap::Heap;
use crate::machine::input::InputSpec;
use crate::machine::meter::Work;
use crate::machine::value::Value;
use crate::machine::{Files, Request, State};
use crate::syntax::{Mode, quote};

impl State {
    pub(super) fn open(&mut self, name: Value, mode: Mode) -> Result<()> {
        self.heap.work(Work::Allocation, 8)?;
        let (name, before) = (file_name(&self.heap, name)?.to_owned(), self.files.size());
        self.files.prepare(&name, mode)?;
        self.heap.charge(self.files.size() - before)?;
        self.files.open(&name, mode);
        Ok(())
    }

    pub(super) fn close(&mut self, name: Option<Value>, mode: Option<Mode>) -> Result<()> {
        self.files.close(name.map(|name| file_name(&self.heap, name)).transpose()?, mode)
    }

    /// Adds what has just been printed to a file.
    pub(super) fn write(&mut self, name: Option<Value>) -> Result<()> {
        let file = find(&self.files, &mut self.heap, name, Mode::Write)?;
        self.heap.charge(self.printed.len())?;
        self.files.write(file, &self.printed)
    }

    pub(super) fn read(
        &mut self,
        spec: &InputSpec,
        bounds: &[Value],
        name: Option<Value>,
    ) -> Result<Value> {
        let file = find(&self.files, &mut self.heap, name, Mode::Read)?;
        let (domain, _) = spec.domains(&mut self.heap, bounds)?;
        let Some(line) = self.files.next_line(file) else {
            let message = format!("there is no {}", self.files.place(file));
            let fault = Fault::new(Code::InputEnded, message)
                .hint("read only while there is more: `while: not eof()`");
            return Err(self.blame_empty_line(file, fault));
        };
        self.heap.spend(spec.price(domain, &self.heap) + Work::Search.times(line.len()))?;
        let request =
            Request { spec, domain, trial: None, heap: &self.heap, files: &self.files, prompt: "" };
        let Ok(answer) = request.read(line) else {
            let found = if line.trim().is_empty() {
                "empty".into()
            } else {
                quote(&words::shorten(line, 40))
            };
            let message =
                format!("{} is {found}, and not {}", self.files.place(file), request.wanted());
            let hint = "a line holds one value: read it `as: text`, and take it apart with `split(line, \",\")`";
            let fault = Fault::new(Code::BadFile, message);
            return Err(if line.contains([',', ';']) {
                fault.hint(hint)
            } else {
                self.blame_empty_line(file, fault)
            });
        };
        let value = answer.value(domain, &mut self.heap)?.unwrap_or(Value::Unset);
        self.files.skip(file, line.len());
        Ok(value)
    }

    /// An editor does not show an empty line at the end of a file, and it puts every later `read` out.
    fn blame_empty_line(&self, file: usize, fault: Fault) -> Fault {
        match self.files.first_empty_line(file) {
            Some(number) => fault.hint(format!(
                "line {number} is empty, and is read like any other; remove it if it is a slip"
            )),
            None => fault,
        }
    }
}

/// The open file that a step or `eof` means.
pub(in crate::machine) fn find(
    files: &Files,
    heap: &mut Heap,
    name: Option<Value>,
    mode: Mode,
) -> Result<usize> {
    heap.work(Work::Operation, 1)?;
    files.find(name.map(|name| file_name(heap, name)).transpose()?, mode)
}

fn file_name(heap: &Heap, name: Value) -> Result<&str> {
    match name {
        Value::Text(text) => Ok(heap.str(text)),
        _ => Err(Fault::wrong_type(format!(
            "the name of a file must be text, and this is {}",
            name.kind()
        ))),
    }
}
