//! Why an operation failed, without the place: the machine adds that.

use crate::base::{Code, Diagnostic, Span};

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// Boxed, so that a `Result` of a value stays as small as the value.
#[derive(Debug, Clone)]
pub(crate) struct Fault(pub Box<Details>);

#[derive(Debug, Clone)]
pub(crate) struct Details {
    pub code: Code,
    pub message: String,
    pub hint: Option<String>,
    /// The operand that the error should point at.
    pub culprit: Option<usize>,
}

impl Fault {
    #[cold]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details { code, message: message.into(), hint: None, culprit: None }))
    }

    pub fn wrong_type(message: impl Into<String>) -> Self {
        Self::new(Code::WrongType, message)
    }

    pub fn bad_value(message: impl Into<String>) -> Self {
        Self::new(Code::BadValue, message)
    }

    pub fn overflow() -> Self {
        Self::new(Code::Overflow, "the result is too large for a whole number").hint(
            "whole numbers go up to 9,223,372,036,854,775,807; reals such as 1.0 go further, less exactly",
        )
    }

    /// Why a counting loop cannot take this step, which must be `positive` or else negative.
    pub fn bad_step(amount: f64, positive: bool) -> Option<Self> {
        if amount == 0.0 {
            return Some(Self::bad_value("with a step of 0, this loop would never end"));
        }
        ((amount > 0.0) != positive).then(|| {
            Self::bad_value("this step goes against the direction of its loop: it has the wrong sign").hint(
                "to count down, write `for: i = 10 down to 1 step 2`, with a step that is more than 0",
            )
        })
    }

    pub fn todo(words: &str) -> Self {
        Self::new(Code::Todo, format!("this part is still to do: {words}"))
            .hint("put the steps that do it in place of the `todo`")
    }

    pub fn draft() -> Self {
        Self::new(Code::Todo, "this block is not finished")
            .hint("finish it in the drawing, or correct its YAML and remove the line `draft: true`")
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub fn blame(mut self, operand: usize) -> Self {
        self.0.culprit = Some(operand);
        self
    }

    pub fn at(self, span: Span) -> Diagnostic {
        self.0.code.error(span, self.0.message).hint_if(self.0.hint)
    }

    pub fn code(&self) -> Code {
        self.0.code
    }
}
