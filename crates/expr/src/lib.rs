//! Exact numbers, ranges and expressions.
//!
//! Integers are unbounded up to [`MAX_BITS`], with a machine-word fast path. The crate knows arithmetic and
//! logic only: every other function is handed to it in a [`Library`].

mod arithmetic;
mod batch;
mod compile;
mod domain;
mod error;
mod exact;
mod library;
mod parse;
mod tree;
mod value;

pub use batch::{Batch, Evaluated, Lane};
pub use compile::{Program, Variable};
pub use domain::{Domain, MAX_POINTS, number, range, split_assignment};
pub use error::{ExprError, nearest};
pub use library::{Function, Library};
pub use value::{MAX_BITS, Type, Value};
