//! What a debugger needs: the events of a traced run, its variables, and watch expressions.

mod probe;
mod trace_event;
mod view;

pub use probe::Probe;
pub(super) use trace_event::TraceEvent;
pub use trace_event::{Seen, Sight};
pub(crate) use view::ListId;
pub use view::{Frame, View};
