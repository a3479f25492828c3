//! One [`Session`], behind two exported functions and a buffer.
//!
//! The page asks for a buffer, writes a message into it, calls [`answer`], and reads the reply from
//! the buffer. That is too little to be worth wasm-bindgen, whose tool every user would need. The
//! word `unsafe` here only fixes the two names: there is no unsafe code.

use std::cell::RefCell;

use lozenge::web::Session;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes the buffer this long, keeping what is in it, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Puts the reply in place of the message, and gives its length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = SESSION
            .with_borrow_mut(|session| session.answer(&String::from_utf8_lossy(buffer)))
            .into();
        buffer.len()
    })
}
