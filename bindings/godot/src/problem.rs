//! What went wrong, on its way to Godot's error log.

use godot::prelude::*;

/// A sentence that names the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(pub String);

pub type Result<T> = std::result::Result<T, Problem>;

impl From<hitmask::Error> for Problem {
    fn from(error: hitmask::Error) -> Self {
        Self(error.message().into())
    }
}

impl From<std::collections::TryReserveError> for Problem {
    fn from(error: std::collections::TryReserveError) -> Self {
        hitmask::Error::from(error).into()
    }
}

impl Problem {
    /// `subject` is the method or the node that it is about.
    pub fn log(&self, subject: impl std::fmt::Display) {
        godot_error!("hitmask: {subject}: {}", self.0);
    }
}

/// Returns a problem with this message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::problem::Problem(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;

/// Scripts have no exceptions, so a method that fails logs why and returns null, false, zero or an empty array.
pub fn or_log<T: Default>(method: &str, work: impl FnOnce() -> Result<T>) -> T {
    work().unwrap_or_else(|problem| {
        problem.log(format_args!("{method}()"));
        T::default()
    })
}

/// A script's integer as the library's.
pub fn count(value: i64, name: &str) -> Result<u32> {
    u32::try_from(value).map_err(|_| Problem(format!("{name} is {value}; it must be from 0 to {}", u32::MAX)))
}

/// The problem of something that is tried on every tick, which would otherwise flood the log.
#[derive(Default)]
pub struct Lasting(Option<Problem>);

impl Lasting {
    /// Logs the first failure after a success.
    pub fn note<S: std::fmt::Display>(&mut self, outcome: Result<()>, subject: impl FnOnce() -> S) {
        if let (None, Err(problem)) = (&self.0, &outcome) {
            problem.log(subject());
        }
        self.0 = outcome.err();
    }

    pub fn get(&self) -> Option<&Problem> {
        self.0.as_ref()
    }
}
