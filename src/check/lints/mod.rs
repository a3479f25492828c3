//! One file for each kind of mistake, named after its code.

mod argument_count;
mod bad_file;
mod bad_step;
mod bare_alternative;
mod changed_counter;
mod constant_condition;
mod covered_case;
mod declared_type;
mod dropped_result;
mod endless_loop;
mod hidden_variable;
mod joined_comparisons;
mod literal_braces;
mod missing_return;
mod real_equality;
mod shared_record;
mod shared_reference;
mod similar_names;
mod todo;
mod unchanging_condition;
mod unreachable;
mod unset_variable;
mod unused_value;
mod wrong_type;

use super::FlowContext;
use crate::analysis::Report;

/// Causes come before their symptoms, since the first message about a place silences the rest.
pub(super) const LINTS: &[fn(&FlowContext, &mut Report)] = &[
    todo::check,
    argument_count::check,
    bad_file::check,
    joined_comparisons::check,
    bare_alternative::check,
    literal_braces::check,
    similar_names::check,
    hidden_variable::check,
    dropped_result::check,
    missing_return::check,
    unset_variable::check,
    wrong_type::check,
    declared_type::check,
    shared_reference::check,
    shared_record::check,
    covered_case::check,
    real_equality::check,
    bad_step::check,
    constant_condition::check,
    changed_counter::check,
    endless_loop::check,
    unchanging_condition::check,
    unreachable::check,
    unused_value::check,
];
