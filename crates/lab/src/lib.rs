//! What an experiment is, and the commands that all experiments share.
//!
//! This crate knows no subject. A binary's `main` is one call to [`run`] with a list of [`Experiment`]s, which
//! gives their tables sweeping, sharding and checking, their figures drawing, and their claims verifying.

mod cases;
mod claims;
mod cli;
mod context;
mod exit;
mod experiment;
mod factor_cache;
mod figure;
mod machine;
mod plan;
mod progress;
mod reply;
mod request;
mod scan;
mod signals;
mod table;
mod text;
mod verbs;

pub use cases::Cases;
pub use cli::run;
pub use context::Context;
pub use exit::Exit;
pub use experiment::{Command, Experiment, Function, Sequence, Terms};
pub use figure::{Figure, Rows, View};
pub use progress::{Progress, grouped};
pub use reply::Reply;
pub use table::{Estimate, Kernel, PART_ROWS, Preset, Table};
pub use text::{Line, Lines};
