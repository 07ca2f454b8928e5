//! Theme, font, colours and binning over plotters.
//!
//! A figure is described as a [`Sheet`] of plain data, which tests can inspect, and then rendered to bytes.
//! This crate knows no table and no mathematics, and needs no font on the machine.

mod bins;
mod pen;
mod raster;
mod render;
mod scale;
mod sheet;
pub mod theme;

pub use bins::{Bins, Grid};
pub use plotters;
pub use raster::{Cell, ColorBar, Raster};
pub use render::{Format, PlotError};
pub use scale::{Scale, readable, span};
pub use sheet::{Anchor, Key, Mark, Panel, Sheet};
