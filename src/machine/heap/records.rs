//! Records. The fields of one are kept as a list is, so they are collected, copied and limited alike.

use super::Heap;
use crate::base::Code;
use crate::lang::{Fault, Result, type_errors};
use crate::machine::meter::Work;
use crate::machine::value::{List, Record, Text, Value};

/// How many fields the dispatch loop searches. It charges no steps, so the search must be short.
const MAX_SEARCHED: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct RecordType {
    pub name: String,
    /// Each is interned, so handles are enough to compare names.
    pub fields: Vec<Text>,
}

impl Heap {
    pub fn record_type(&self, record: Record) -> &RecordType {
        &self.constants.records[record.kind()]
    }

    /// Any fields after these have no value.
    pub fn new_record(&mut self, kind: usize, values: &[Value]) -> Result<Value> {
        let count = self.constants.records[kind].fields.len();
        let fields =
            self.list_of(count, |_, at| Ok(values.get(at).copied().unwrap_or(Value::Unset)))?;
        Ok(fields.contents().map_or(fields, |fields| Value::Record(Record::new(kind, fields))))
    }

    /// The field's value, which may be unset.
    pub fn field(&mut self, record: Value, name: Value) -> Result<Value> {
        let (fields, position) = self.locate_field(record, name)?;
        Ok(self.items(fields)[position])
    }

    pub fn set_field(&mut self, record: Value, name: Value, value: Value) -> Result<()> {
        let (fields, position) = self.locate_field(record, name)?;
        self.items_mut(fields)[position] = value;
        Ok(())
    }

    /// The position of a field, if it is early enough for the dispatch loop to search for free.
    pub fn early_field(&self, record: Record, name: Value) -> Option<usize> {
        let mut early = self.record_type(record).fields.iter().take(MAX_SEARCHED);
        early.position(|&field| Value::Text(field) == name)
    }

    pub fn unset_field(&self, name: Value) -> Fault {
        let message = format!("the field `{}` has no value yet", self.plain(name, 60));
        Fault::new(Code::UnsetVariable, message).hint("give it one first, with `set` or `input`")
    }

    fn locate_field(&mut self, record: Value, name: Value) -> Result<(List, usize)> {
        let Value::Record(record) = record else {
            return Err(type_errors::no_fields(record.types()));
        };
        self.work(Work::Item, self.record_type(record).fields.len())?;
        let RecordType { name: owner, fields } = self.record_type(record);
        let position =
            fields.iter().position(|&field| Value::Text(field) == name).ok_or_else(|| {
                let fields = Vec::from_iter(fields.iter().map(|&field| self.str(field)));
                type_errors::unknown_field(
                    &format!("`{owner}` has no"),
                    &self.plain(name, 60),
                    &fields,
                )
            })?;
        Ok((record.fields(), position))
    }
}
