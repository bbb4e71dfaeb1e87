//! Charts as SVG. They are narrow, so that their labels can still be read on a phone, and every
//! colour has its label beside it.

mod heat;
mod lines;
mod rows;

use std::collections::BTreeMap;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::stats::Interval;
use crate::{Error, Result};

const WIDTH: i32 = 480;
const TITLE_HEIGHT: i32 = 30;
/// About the width of one character of a label.
const CHARACTER: f64 = 7.6;
const INK: RGBColor = RGBColor(0x1c, 0x24, 0x30);
const FAINT: RGBColor = RGBColor(0xe0, 0xe4, 0xea);
const OCEAN: RGBColor = RGBColor(0x21, 0x66, 0xac);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

#[derive(Debug, Clone)]
pub(crate) struct HeatCell {
    /// From -1 through 0 (white) to 1.
    pub(crate) shade: f64,
    pub(crate) text: String,
}

#[derive(Debug, Clone)]
pub(crate) enum Plot {
    /// A dot and a bar for each row. With `zero`, the axis shows zero.
    Intervals {
        rows: Vec<(String, Interval)>,
        zero: bool,
    },
    /// How often each row made each score.
    Histograms {
        rows: Vec<(String, BTreeMap<i64, u64>)>,
    },
    Heat {
        rows: Vec<String>,
        columns: Vec<String>,
        cells: Vec<Vec<Option<HeatCell>>>,
    },
    /// Each series has a value, or none, at each of the evenly spaced `ticks`.
    Lines {
        axis: String,
        ticks: Vec<String>,
        series: Vec<(String, Vec<Option<Interval>>)>,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) note: String,
    plot: Plot,
}

impl Chart {
    pub(crate) fn new(title: impl Into<String>, plot: Plot) -> Self {
        Self { title: title.into(), note: String::new(), plot }
    }

    pub(crate) fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn svg(&self) -> Result<String> {
        let height = match &self.plot {
            Plot::Intervals { rows, .. } => rows::height(rows.len()),
            Plot::Histograms { rows } => rows::height(rows.len()),
            Plot::Heat { rows, columns, .. } => heat::height(rows, columns),
            Plot::Lines { .. } => lines::HEIGHT,
        };
        let mut svg = String::new();
        let mut draw = || {
            let whole =
                SVGBackend::with_string(&mut svg, (WIDTH as u32, (TITLE_HEIGHT + height) as u32))
                    .into_drawing_area();
            whole.fill(&WHITE)?;
            let bold = ("sans-serif", 17, FontStyle::Bold).into_font().color(&INK);
            whole.draw_text(&fitted(&self.title, 55), &bold, (2, 6))?;
            let canvas = whole.margin(TITLE_HEIGHT, 0, 0, 0);
            match &self.plot {
                Plot::Intervals { rows, zero } => rows::intervals(&canvas, rows, *zero)?,
                Plot::Histograms { rows } => rows::histograms(&canvas, rows)?,
                Plot::Heat { rows, columns, cells } => heat::draw(&canvas, rows, columns, cells)?,
                Plot::Lines { axis, ticks, series } => lines::draw(&canvas, axis, ticks, series)?,
            }
            whole.present()
        };
        draw().map_err(|e| Error::Failed(format!("cannot draw a chart: {e}")))?;
        Ok(svg)
    }
}

fn label(colour: &RGBColor, anchor: HPos) -> TextStyle<'_> {
    ("sans-serif", 16).into_font().color(colour).pos(Pos::new(anchor, VPos::Center))
}

/// `text` in at most `most` characters. Names often differ only at their ends, so the middle goes.
fn fitted(text: &str, most: usize) -> String {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() <= most {
        return text.into();
    }
    let tail = most * 2 / 3;
    chars[..most - tail - 1].iter().chain(&['…']).chain(&chars[chars.len() - tail..]).collect()
}

/// The width that the longest of `labels` needs, once fitted into `most` characters.
fn label_width<'a>(labels: impl Iterator<Item = &'a String>, most: usize) -> i32 {
    (labels.map(|label| label.chars().count().min(most)).max().unwrap_or(0) as f64 * CHARACTER)
        as i32
        + 14
}

/// The game's own colour for a label that starts with its name.
fn colour_of(label: &str) -> Option<RGBColor> {
    match label.split([' ', ',']).next()? {
        "red" => Some(RGBColor(0xc8, 0x37, 0x2d)),
        "green" => Some(RGBColor(0x24, 0x80, 0x3f)),
        "yellow" => Some(RGBColor(0xb8, 0x8a, 0x00)),
        "blue" => Some(OCEAN),
        _ => None,
    }
}

/// An axis that holds every finite value, with a little room at the ends.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values
        .filter(|x| x.is_finite())
        .fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
    if low > high {
        return 0.0..1.0;
    }
    let room =
        if high - low > 1e-9 * high.abs() { 0.05 * (high - low) } else { 1.0 + 1e-3 * high.abs() };
    low - room..high + room
}

fn tick(value: &f64) -> String {
    format!("{}", (value * 1e4).round() / 1e4 + 0.0)
}
