//! Standard output, which carries only the result, and standard error, which carries the rest.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::AnsiColor;
use lozenge::{Diagnostic, Source};

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Buffered for pipes and files. It is global so that Ctrl-C can flush it.
static RESULT: LazyLock<Mutex<BufWriter<Stdout>>> =
    LazyLock::new(|| Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())));
static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
static ENDS_WITH_PIPE: AtomicBool = AtomicBool::new(false);
/// Held by work that Ctrl-C waits for.
static UNINTERRUPTED: Mutex<()> = Mutex::new(());

/// Prints part of the result. On a terminal it appears at once.
pub fn print(text: impl AsRef<[u8]>) {
    write_result(|out| {
        out.write_all(text.as_ref())?;
        if *IS_TERMINAL { out.flush() } else { Ok(()) }
    });
}

pub fn flush() {
    write_result(BufWriter::flush);
}

/// Makes a closed pipe end the program quietly, for a command that could otherwise print for ever.
pub fn end_with_pipe() {
    ENDS_WITH_PIPE.store(true, Ordering::Relaxed);
}

/// Whoever closes a pipe has seen enough, but may still rely on the exit status.
fn write_result(write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
    let Err(error) = write(&mut RESULT.lock().unwrap_or_else(PoisonError::into_inner)) else {
        return;
    };
    if error.kind() == io::ErrorKind::BrokenPipe {
        if ENDS_WITH_PIPE.load(Ordering::Relaxed) {
            std::process::exit(0);
        }
        return;
    }
    writeln!(io::stderr(), "error: cannot write the output: {error}").ok();
    std::process::exit(2);
}

/// Prints on standard error, after all that was printed before it.
pub fn remark(text: &str) {
    flush();
    AutoStream::always(io::stderr()).write_all(text.as_bytes()).ok();
}

pub fn report(source: &Source, diagnostics: &[Diagnostic]) {
    let shown = Diagnostic::shortlist(diagnostics);
    for (position, diagnostic) in shown.iter().enumerate() {
        remark(if position > 0 { "\n" } else { "" });
        remark(&diagnostic.render(source, has_colour()));
    }
    if shown.len() < diagnostics.len() {
        remark(&format!("\nOnly {} of {} messages are shown.\n", shown.len(), diagnostics.len()));
    }
}

/// An error that has no place in a file.
pub fn error(message: &str, hint: Option<&str>) {
    announce("error", AnsiColor::BrightRed, message, hint);
}

pub fn warning(message: &str, hint: Option<&str>) {
    announce("warning", AnsiColor::Yellow, message, hint);
}

/// For a flag that does nothing where it was given. `uses` says where it does something.
pub fn ignored_flag(flag: &str, uses: &str) {
    warning(&format!("`--{flag}` has no effect here"), Some(&format!("it is for {uses}")));
}

fn announce(level: &str, colour: AnsiColor, message: &str, hint: Option<&str>) {
    let style = if has_colour() { colour.on_default().bold() } else { Default::default() };
    let hint = hint.map_or(String::new(), |hint| format!("  = hint: {hint}\n"));
    let rest = sanitize(&format!("{message}\n{hint}"), &['\n']);
    remark(&format!("{style}{level}{style:#}: {rest}"));
}

/// Replaces control characters other than `kept`, so that users' text cannot control the terminal.
pub fn sanitize(text: &str, kept: &[char]) -> String {
    text.replace(|c: char| c.is_control() && !kept.contains(&c), "\u{fffd}")
}

fn has_colour() -> bool {
    io::stderr().is_terminal() && AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// Makes Ctrl-C flush the output, and end the program on a fresh line.
pub fn end_cleanly_on_interrupt() {
    static HANDLER: Once = Once::new();
    let end = || {
        let _finished = UNINTERRUPTED.lock();
        // The lock stays taken while a full pipe blocks a write, and Ctrl-C must work even then.
        std::thread::spawn(|| {
            std::thread::sleep(Duration::from_millis(200));
            std::process::exit(INTERRUPTED)
        });
        let mut result = RESULT.lock().unwrap_or_else(PoisonError::into_inner);
        result.flush().ok();
        if io::stderr().is_terminal() {
            writeln!(io::stderr()).ok();
        }
        std::process::exit(INTERRUPTED)
    };
    HANDLER.call_once(|| drop(ctrlc::set_handler(end)));
}

/// Makes Ctrl-C wait until the guard is dropped.
pub fn defer_interrupt() -> MutexGuard<'static, ()> {
    end_cleanly_on_interrupt();
    UNINTERRUPTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the result and the messages appear on one screen, and so share its lines.
pub fn is_shared() -> bool {
    *IS_TERMINAL && io::stderr().is_terminal()
}
