//! From a question about pairs to a job, and from the job's outcome to the pairs.

mod candidates;
mod pictures;
mod planner;
mod report;
mod sift;
mod sort;

pub use candidates::Query;
pub(crate) use planner::Planner;
pub use report::{Pair, Stats};
pub(crate) use report::{Report, Submission};
