//! Values as text: whole for output, and cut short for messages.

use super::{Heap, RecordType};
use crate::base::words;
use crate::lang::{Fault, Result};
use crate::machine::meter::Work;
use crate::machine::number::{self, Decimal};
use crate::machine::value::{Text, Value};
use crate::syntax::{Align, FormatSpec, quote};

/// How many characters of a value a message quotes.
const QUOTED: usize = 40;
/// The most capacity that the scratch buffer keeps, since it is not charged for.
const SCRATCH: usize = 1024;

/// The work of [`Decimal::of`]. A real far from 1 needs long arithmetic.
pub(crate) fn price_of_decimal(number: Value) -> u64 {
    let Value::Real(real) = number else { return Work::Allocation.times(1) };
    let exponent = libm::frexp(real.get()).1.unsigned_abs() as usize;
    Work::Decimal.times(1) + Work::Search.times(exponent)
}

/// The work of printing a value's digits, beyond that of any piece. A whole real prints as an int.
pub(super) fn price_of_digits(value: Value) -> u64 {
    match value {
        Value::Real(real) if !number::prints_as_int(real.get()) => price_of_decimal(value),
        _ => 0,
    }
}

impl Heap {
    /// Adds a value to `out` as an output block prints it. `out` must fit in the free memory.
    pub fn show(&mut self, value: Value, out: &mut String) -> Result<()> {
        self.spend(Work::Piece.times(1) + price_of_digits(value))?;
        match value {
            Value::Text(text) => {
                self.work(Work::Byte, self.str(text).len())?;
                self.afford(out.len() + self.str(text).len())?;
                out.push_str(self.str(text));
                return Ok(());
            }
            Value::Int(int) => {
                number::write_int(out, int);
                return self.afford(out.len());
            }
            Value::Record(record) => self.spend(self.price_of_names(record))?,
            _ => {}
        }
        if let Some(contents) = value.contents() {
            let extent = self.measure(contents)?;
            self.afford(extent.printed.saturating_add(out.len()))?;
            self.spend(extent.ticks.saturating_add(Work::Allocation.times(1)))?;
        }
        self.write(value, out, self.room().max(QUOTED));
        self.afford(out.len())
    }

    pub fn shown(&mut self, value: Value) -> Result<String> {
        let mut out = String::new();
        self.show(value, &mut out).map(|()| out)
    }

    /// One text of these values, each shown in its format.
    pub fn concatenate(
        &mut self,
        values: &[Value],
        formats: &[Option<FormatSpec>],
    ) -> Result<Value> {
        let (head, shown) = match (values, formats) {
            ([Value::Text(head), ..], [None, ..]) => (*head, 1),
            _ => (Text::EMPTY, 0),
        };
        self.work(Work::Piece, 1)?;
        let mut tail = std::mem::take(&mut self.scratch);
        for (&value, format) in values.iter().zip(formats).skip(shown) {
            self.show_piece(value, *format, &mut tail)?;
        }
        let whole = self.append_text(head, &tail);
        tail.clear();
        tail.shrink_to(SCRATCH);
        self.scratch = tail;
        whole
    }

    pub fn show_piece(
        &mut self,
        value: Value,
        format: Option<FormatSpec>,
        out: &mut String,
    ) -> Result<()> {
        match format {
            Some(format) => self.show_formatted(value, format, out),
            None => self.show(value, out),
        }
    }

    /// Adds a value to `out` as the placeholder `{value:format}` does.
    pub fn show_formatted(
        &mut self,
        value: Value,
        format: FormatSpec,
        out: &mut String,
    ) -> Result<()> {
        let start = out.len();
        match format.places.map(|places| (places, Decimal::of(value))) {
            None => self.show(value, out)?,
            Some((places, Some(decimal))) => {
                self.afford((places as usize).saturating_add(start))?;
                self.spend(price_of_decimal(value) + Work::Character.times(places as usize))?;
                decimal.rounded(places.into()).write(out, places as usize);
                self.work(Work::Character, out.len() - start - places as usize)?;
            }
            Some((_, None)) => {
                let message =
                    format!("only a number has decimal places, and this is {}", value.kind());
                return Err(Fault::wrong_type(message));
            }
        }
        let padding = (format.width as usize).saturating_sub(out[start..].chars().count());
        self.afford(padding.saturating_add(out.len()))?;
        self.spend(Work::Operation.times(1) + Work::Byte.times(padding))?;
        let is_number = value.number().is_some();
        let before =
            match format.align.unwrap_or(if is_number { Align::Right } else { Align::Left }) {
                Align::Left => 0,
                Align::Right => padding,
                Align::Centre => padding / 2,
            };
        let filler = if format.zeros { "0" } else { " " };
        let keeps_sign =
            is_number && format.zeros && format.align.is_none() && out[start..].starts_with('-');
        out.insert_str(start + usize::from(keeps_sign), &filler.repeat(before));
        out.push_str(&filler.repeat(padding - before));
        Ok(())
    }

    /// A value as it would be written in code, cut short after so many characters.
    pub fn literal(&self, value: Value, most: usize) -> String {
        let mut out = String::new();
        self.write(value, &mut out, most.saturating_mul(char::MAX.len_utf8()));
        words::shorten(&out, most)
    }

    /// A value as it prints, cut short after so many characters.
    pub fn plain(&self, value: Value, most: usize) -> String {
        match value {
            Value::Text(text) => words::shorten(self.str(text), most),
            _ => self.literal(value, most),
        }
    }

    /// `the number 12`, `the text "7,5"`.
    pub fn describe(&self, value: Value) -> String {
        let literal = self.literal(value, QUOTED);
        match value {
            Value::Int(_) => format!("the number {literal}"),
            Value::Real(_) if number::is_whole(&literal) => format!("the real number {literal}.0"),
            Value::Real(_) => format!("the number {literal}"),
            Value::Text(_) => format!("the text {literal}"),
            Value::List(_) => format!("the list {literal}"),
            Value::Record(_) => format!("the record {literal}"),
            Value::True | Value::False | Value::Unset => literal,
        }
    }

    /// Writes a value as code, and stops once `out` is longer than `most` bytes. It does not
    /// recurse, because a list may contain itself.
    fn write(&self, value: Value, out: &mut String, most: usize) {
        let mut open = Vec::new();
        let mut next = Some(value);
        while out.len() <= most {
            match next {
                Some(Value::Unset) => out.push_str(if open.is_empty() { "no value" } else { "?" }),
                Some(Value::True) => out.push_str("true"),
                Some(Value::False) => out.push_str("false"),
                Some(Value::Int(int)) => number::write_int(out, int),
                Some(Value::Real(real)) => number::write_real(out, real.get()),
                Some(Value::Text(text)) => {
                    out.push_str(&quote(self.part(text, 0..text.len().min(most))))
                }
                Some(Value::List(list)) => {
                    out.push('[');
                    open.push((self.items(list).iter().enumerate(), &[][..]));
                }
                Some(Value::Record(record)) => {
                    let RecordType { name, fields } = self.record_type(record);
                    out.extend([name, "("]);
                    open.push((self.items(record.fields()).iter().enumerate(), fields));
                }
                None => out
                    .extend(open.pop().map(|(_, names)| if names.is_empty() { ']' } else { ')' })),
            }
            let Some((items, names)) = open.last_mut() else { return };
            next = items.next().map(|(position, &item)| {
                out.push_str(if position > 0 { ", " } else { "" });
                if let Some(&name) = names.get(position) {
                    out.extend([self.str(name), "="]);
                }
                item
            });
        }
    }
}
