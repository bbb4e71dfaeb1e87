//! Charts as SVG. They are narrow, so that their labels can still be read on a phone, and every
//! colour has its label beside it.

mod heat;
mod lines;
mod rows;

use std::collections::BTreeMap;
use std::ops::Range;

use innsight_core::{Error, Result};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::stats::Interval;

const WIDTH: i32 = 440;
const TITLE_LINE: i32 = 20;
const TITLE_CHARS: usize = 50;
/// About the width of one character of a label.
const CHARACTER: f64 = 7.6;
const INK: RGBColor = RGBColor(0x1c, 0x24, 0x30);
const FAINT: RGBColor = RGBColor(0xe0, 0xe4, 0xea);
const OCEAN: RGBColor = RGBColor(0x21, 0x66, 0xac);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

#[derive(Debug, Clone)]
pub struct HeatCell {
    /// From -1 through 0 (white) to 1.
    pub shade: f64,
    pub text: String,
}

/// A heading, and its labelled estimates.
pub type Panel = (String, Vec<(String, Interval)>);

#[derive(Debug, Clone)]
pub enum Plot {
    /// A dot and a bar for each row. With `zero`, the axis shows zero.
    Intervals {
        rows: Vec<(String, Interval)>,
        zero: bool,
    },
    /// The same under headings, on one axis.
    Panels {
        panels: Vec<Panel>,
        zero: bool,
    },
    /// A whole `<svg>` element, in which all text has been through [`escape`].
    Drawing(String),
    /// How often each row made each score.
    Histograms {
        rows: Vec<(String, BTreeMap<i64, u64>)>,
    },
    Heat {
        rows: Vec<String>,
        columns: Vec<String>,
        cells: Vec<Vec<Option<HeatCell>>>,
    },
    /// Series on a logarithmic axis.
    Curves {
        axis: String,
        series: Vec<lines::Curve>,
    },
    /// Each series has a value, or none, at each of the evenly spaced `ticks`. Only ticks that
    /// are numbers are joined by lines; others become panels.
    Lines {
        axis: String,
        ticks: Vec<String>,
        series: Vec<(String, Vec<Option<Interval>>)>,
    },
}

#[derive(Debug, Clone)]
pub struct Chart {
    pub title: String,
    pub note: String,
    plot: Plot,
}

impl Chart {
    pub fn new(title: impl Into<String>, plot: Plot) -> Self {
        let plot = match plot {
            Plot::Lines { ticks, series, .. } if !lines::is_a_scale(&ticks) => {
                Plot::Panels { panels: lines::as_panels(&ticks, &series), zero: false }
            }
            other => other,
        };
        Self { title: title.into(), note: String::new(), plot }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn svg(&self) -> Result<String> {
        match &self.plot {
            Plot::Drawing(svg) => Ok(svg.clone()),
            Plot::Intervals { rows, zero } => self.intervals(rows::lines(rows), *zero),
            Plot::Panels { panels, zero } => self.intervals(rows::under_headings(panels), *zero),
            Plot::Histograms { rows } => self
                .titled(rows::histograms_height(rows.len()), |canvas| {
                    rows::histograms(canvas, rows)
                }),
            Plot::Heat { rows, columns, cells } => self
                .titled(heat::height(rows, columns), |canvas| {
                    heat::draw(canvas, rows, columns, cells)
                }),
            Plot::Curves { axis, series } => {
                self.titled(lines::HEIGHT, |canvas| lines::logarithmic(canvas, axis, series))
            }
            Plot::Lines { axis, ticks, series } => {
                self.titled(lines::HEIGHT, |canvas| lines::draw(canvas, axis, ticks, series))
            }
        }
    }

    fn intervals(&self, lines: Vec<rows::Line<'_>>, zero: bool) -> Result<String> {
        self.titled(rows::height(lines.len()), |canvas| rows::intervals(canvas, &lines, zero))
    }

    /// The title, and under it what `draw` puts on a canvas of that `height`.
    fn titled(&self, height: i32, draw: impl Fn(&Canvas<'_>) -> Drawn) -> Result<String> {
        let title = fitted(&self.title, 2 * TITLE_CHARS);
        let title = textwrap::wrap(&title, TITLE_CHARS);
        let top = TITLE_LINE * title.len() as i32 + 10;
        let mut svg = String::new();
        let mut fill = || {
            let size = (WIDTH as u32, (top + height) as u32);
            let whole = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            whole.fill(&WHITE)?;
            let bold = ("sans-serif", 17, FontStyle::Bold).into_font().color(&INK);
            for (number, line) in (0..).zip(&title) {
                whole.draw_text(line, &bold, (2, 6 + TITLE_LINE * number))?;
            }
            draw(&whole.margin(top, 0, 0, 0))?;
            whole.present()
        };
        fill().map_err(|e| Error::failed(format!("cannot draw a chart: {e}")))?;
        Ok(svg)
    }
}

/// Text as it must stand in SVG or HTML.
pub fn escape(text: &str) -> String {
    minijinja::HtmlEscape(text).to_string()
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
