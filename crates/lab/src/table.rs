//! What a table has to provide in order to be swept.

use crate::Context;
use anyhow::Result;
use ringlab_expr::Value;
use ringlab_store::{Columns, Region, Schema};
use std::ops::RangeInclusive;

/// The most rows in a part of an ordinary table. Readers hold a part in memory at once.
pub const PART_ROWS: u64 = 1 << 22;

/// How much to sweep when no ranges are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    /// Seconds, and enough to draw every figure
    Quick,
    /// What the figures show
    #[default]
    Standard,
    /// About ten times the work of standard
    Large,
}

/// What a region costs, roughly and on the high side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// Rows.
    pub rows: f64,
    /// Bytes on disk.
    pub bytes: f64,
    /// Bytes of memory that parts share, apart from the parts in flight.
    pub memory: f64,
}

/// A table. `sweep` plans its parts, takes its shard, subtracts what is stored, prepares once, and fills in parallel.
pub trait Table: Send + Sync {
    /// Its name and columns.
    fn schema(&self) -> &'static Schema;

    /// The disjoint regions of a preset.
    fn preset(&self, preset: Preset) -> Vec<Region>;

    /// What `request` costs. It refuses the impossible.
    fn estimate(&self, request: &Region) -> Result<Estimate>;

    /// How many rows are worth a part of their own, and how many a part may have; points, in a ragged table.
    fn grain(&self, _request: &Region) -> RangeInclusive<u64> {
        1 << 16..=PART_ROWS
    }

    /// Whether parts can be computed on separate machines without each repeating the work of the others.
    fn can_shard(&self) -> bool {
        true
    }

    /// Sets up what the `missing` parts share.
    fn prepare(&self, missing: &[Region], cx: &Context) -> Result<Box<dyn Kernel>>;

    /// Whether a stored row, axes first, is right by a second method.
    fn recheck(&self, row: &[Value], cx: &Context) -> Result<bool>;
}

/// Computes parts. A closure with the signature of [`Kernel::fill`] is one.
pub trait Kernel: Sync {
    /// Appends the values of `part` in storage order. An unfinished factoring leaves the part as a gap, and
    /// any other error ends the sweep. Long work calls [`Context::keep_going`] now and then.
    fn fill(&self, part: &Region, out: &mut Columns, cx: &Context) -> Result<()>;
}

impl<F: Fn(&Region, &mut Columns, &Context) -> Result<()> + Sync> Kernel for F {
    fn fill(&self, part: &Region, out: &mut Columns, cx: &Context) -> Result<()> {
        self(part, out, cx)
    }
}
