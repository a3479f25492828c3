//! The browser view: one page, and the messages that it exchanges with the library.
//!
//! The page has no interpreter and no layout. It sends a message of the `protocol` as JSON and shows the reply,
//! whether the [`Session`] is in `lozenge serve` or is compiled to WebAssembly beside it.

mod assemble;
mod catalogue;
mod decode;
mod download;
mod drawn;
mod exercise;
mod problem;
mod protocol;
mod run;
mod session;
mod state;

pub use assemble::{Host, page};
pub use session::Session;
