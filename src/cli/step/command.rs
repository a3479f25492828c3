//! What can be typed at the stepper.

use super::Answered;

pub const HELP: &str = "Commands, with their short forms:
  Enter, step [N]   s   take one step, or N
  back [N]          b   go back one step, or N
  over              o   take a step, and run any call in it to its end
  out               u   run until this function has returned
  continue          c   run to the next breakpoint, or to the end
  reverse           r   go back to the last breakpoint, or to the start
  go N              g   go to step N
  break LINE        k   stop after the block on a line; or name a function
  break LINE if X       stop there only when X is true
  break                 list the breakpoints
  delete [LINE]     d   remove one breakpoint, or all
  print X           p   show the value of an expression
  why NAME          w   go back to the block that last set a variable
  stack             t   show the calls in progress
  look              l   show this step again
  retype                go back and type the last input again
  restart               go to the start, keeping the input and the draws
  help              h   show this list
  quit              q   leave
";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command<'a> {
    Move(Move<'a>),
    Break { place: &'a str, condition: Option<&'a str> },
    Breakpoints,
    Delete(Option<&'a str>),
    Print(&'a str),
    Stack,
    Help,
    Quit,
}

/// A command after which a step is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move<'a> {
    Forward(u64),
    Back(u64),
    To(u64),
    Over,
    Out,
    Continue,
    Reverse,
    Why(&'a str),
    Retype,
    Stay,
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Answered<Self> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let rest = Some(rest.trim()).filter(|rest| !rest.is_empty());
        let count = |text: &str| {
            text.replace(',', "")
                .parse()
                .map_err(|_| format!("`{word}` needs a number of steps, and not `{text}`."))
        };
        let needs = |what: &str| format!("`{word}` needs {what} after it.");
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("" | "s" | "step", _) => Self::Move(Move::Forward(rest.map_or(Ok(1), count)?)),
            ("b" | "back", _) => Self::Move(Move::Back(rest.map_or(Ok(1), count)?)),
            ("o" | "over" | "n" | "next", None) => Self::Move(Move::Over),
            ("u" | "out", None) => Self::Move(Move::Out),
            ("c" | "continue", None) => Self::Move(Move::Continue),
            ("r" | "reverse", None) | ("c" | "continue", Some("back")) => Self::Move(Move::Reverse),
            ("g" | "go", _) => {
                Self::Move(Move::To(count(rest.ok_or_else(|| needs("a step's number"))?)?))
            }
            ("k" | "break", None) => Self::Breakpoints,
            ("k" | "break", Some(rest)) => match rest.split_once(" if ") {
                Some((place, condition)) => {
                    Self::Break { place: place.trim(), condition: Some(condition.trim()) }
                }
                None => Self::Break { place: rest, condition: None },
            },
            ("d" | "delete", _) => Self::Delete(rest),
            ("p" | "print", _) => Self::Print(rest.ok_or_else(|| needs("an expression"))?),
            ("w" | "why", _) => {
                Self::Move(Move::Why(rest.ok_or_else(|| needs("a variable's name"))?))
            }
            ("t" | "stack", None) => Self::Stack,
            ("l" | "look", None) => Self::Move(Move::Stay),
            ("retype", None) => Self::Move(Move::Retype),
            ("restart", None) => Self::Move(Move::To(1)),
            ("h" | "help" | "?", _) => Self::Help,
            ("q" | "quit" | "exit", None) => Self::Quit,
            _ => {
                return Err(format!(
                    "`{}` is not a command. Press Enter to step, or type `help`.",
                    line.trim()
                ));
            }
        })
    }
}
