//! Charts as SVG. They are narrow, so that their labels can still be read on a phone, and every
//! colour has its label beside it.

mod heat;
mod lines;
mod rows;

use std::collections::BTreeMap;
use std::ops::Range;

use innsight_core::{Error, Result};
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::phrases::fixed;
use crate::experiment::findings::ArmFindings;
use crate::stats::Interval;

const WIDTH: i32 = 440;
const TITLE_LINE: i32 = 20;
const TITLE_CHARS: usize = 50;
/// About the width of one character of a label.
const CHAR_WIDTH: f64 = 7.6;
const INK: RGBColor = RGBColor(0x1c, 0x24, 0x30);
const FAINT: RGBColor = RGBColor(0xe0, 0xe4, 0xea);
const OCEAN: RGBColor = RGBColor(0x21, 0x66, 0xac);
const EMBER: RGBColor = RGBColor(0xd9, 0x6b, 0x1e);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

#[derive(Debug, Clone)]
pub struct HeatCell {
    /// From -1 through 0 (white) to 1.
    pub shade: f64,
    pub text: String,
}

impl HeatCell {
    /// A share in percent, which is white at one half.
    pub(super) fn of_share(share: f64) -> Self {
        Self { shade: 2.0 * share - 1.0, text: fixed(100.0 * share, 0) }
    }
}

/// A heading, and its labelled estimates.
pub type Panel = (String, Vec<(String, Interval)>);
/// A name, and an estimate or none at each tick.
pub type Series = (String, Vec<Option<Interval>>);
/// A name, and points with an interval on each axis.
pub type Curve = (String, Vec<(Interval, Interval)>);

#[derive(Debug, Clone)]
pub enum Plot {
    /// A dot and a bar for each row. With `zero`, the axis shows zero.
    Intervals { rows: Vec<(String, Interval)>, zero: bool },
    /// The same under headings, on one axis.
    Panels { panels: Vec<Panel>, zero: bool },
    /// The same, with each row's label on a line above it, where a whole phrase fits.
    Captioned(Vec<Panel>),
    /// A whole `<svg>` element, in which all text has been through [`escape`].
    Drawing(String),
    /// How often each row made each score.
    Histograms { rows: Vec<(String, BTreeMap<i64, u64>)> },
    /// A heat map, with its `cells` row by row.
    Heat { rows: Vec<String>, columns: Vec<String>, cells: Vec<Vec<Option<HeatCell>>> },
    /// Curves over the seconds that a move takes, on a logarithmic axis.
    ByTime(Vec<Curve>),
    /// Series at evenly spaced `ticks`. Only ticks that are numbers are joined by lines; others
    /// become panels.
    Lines { axis: String, ticks: Vec<String>, series: Vec<Series> },
}

impl Plot {
    /// A heat map with a row and a column for each of `bots`.
    pub(super) fn bot_by_bot(
        arm: &ArmFindings,
        bots: &[usize],
        cell: impl Fn(usize, usize) -> Option<HeatCell>,
    ) -> Self {
        let names = bots.iter().map(|&bot| arm.name(bot).to_string()).collect_vec();
        let cells = bots.iter().map(|&a| bots.iter().map(|&b| cell(a, b)).collect()).collect();
        Self::Heat { rows: names.clone(), columns: names, cells }
    }
}

#[derive(Debug, Clone)]
pub struct Chart {
    pub title: String,
    pub note: String,
    plot: Plot,
}

impl Chart {
    pub fn new(title: impl Into<String>, plot: Plot) -> Self {
        Self { title: title.into(), note: String::new(), plot }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn svg(&self) -> Result<String> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(|e| Error::failed(format!("cannot draw a chart: {e}")))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let sheet = Sheet { svg, title: &self.title };
        match &self.plot {
            Plot::Drawing(drawing) => {
                sheet.svg.push_str(drawing);
                Ok(())
            }
            Plot::Intervals { rows, zero } => rows::intervals(sheet, &rows::estimates(rows), *zero),
            Plot::Panels { panels, zero } => rows::panels(sheet, panels, *zero),
            Plot::Captioned(panels) => rows::captioned(sheet, panels),
            Plot::Histograms { rows } => rows::histograms(sheet, rows),
            Plot::Heat { rows, columns, cells } => heat::draw(sheet, rows, columns, cells),
            Plot::ByTime(series) => lines::by_time(sheet, series),
            Plot::Lines { axis, ticks, series } => lines::evenly_spaced(sheet, axis, ticks, series),
        }
    }
}

/// A chart whose height is not yet known.
struct Sheet<'a> {
    svg: &'a mut String,
    title: &'a str,
}

impl<'a> Sheet<'a> {
    /// Draws the title, and returns a canvas of `height` below it. Dropping that ends the SVG.
    fn canvas(self, height: i32) -> Drawn<Canvas<'a>> {
        let title = fitted(self.title, 2 * TITLE_CHARS);
        let title = textwrap::wrap(&title, TITLE_CHARS);
        let top = TITLE_LINE * title.len() as i32 + 10;
        let size = (WIDTH as u32, (top + height) as u32);
        let whole = SVGBackend::with_string(self.svg, size).into_drawing_area();
        whole.fill(&WHITE)?;
        let bold = ("sans-serif", 17, FontStyle::Bold).into_font().color(&INK);
        for (number, line) in (0..).zip(&title) {
            whole.draw_text(line, &bold, (2, 6 + TITLE_LINE * number))?;
        }
        Ok(whole.margin(top, 0, 0, 0))
    }
}

/// Text as it must stand in SVG or HTML.
pub fn escape(text: &str) -> String {
    minijinja::HtmlEscape(text).to_string()
}

fn label(colour: &RGBColor, anchor: HPos) -> TextStyle<'_> {
    ("sans-serif", 16).into_font().color(colour).pos(Pos::new(anchor, VPos::Center))
}

/// Writes a label in ink, with its `anchor` at the point `at`.
fn write(canvas: &Canvas<'_>, text: &str, anchor: HPos, at: (i32, i32)) -> Drawn {
    canvas.draw_text(text, &label(&INK, anchor), at)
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
    let chars = labels.map(|label| label.chars().count().min(most)).max().unwrap_or(0);
    (chars as f64 * CHAR_WIDTH) as i32 + 14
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
    let Some((low, high)) = values.filter(|x| x.is_finite()).minmax().into_option() else {
        return 0.0..1.0;
    };
    let room =
        if high - low > 1e-9 * high.abs() { 0.05 * (high - low) } else { 1.0 + 1e-3 * high.abs() };
    low - room..high + room
}

/// A number on an axis, without rounding noise. Adding zero turns -0 into 0.
fn tick(value: &f64) -> String {
    format!("{}", (value * 1e4).round() / 1e4 + 0.0)
}
