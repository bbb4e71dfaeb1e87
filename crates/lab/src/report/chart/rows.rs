//! Charts with one labelled row for each item, on a shared horizontal axis.

use plotters::coord::types::RangedCoordf64;

use super::*;

const ROW: i32 = 24;
const AXIS: i32 = 28;
const LABEL_CHARS: usize = 24;
const CAPTION_CHARS: usize = 64;
const MAX_BINS: i64 = 40;
/// However few histograms there are, together they get this much height.
const MIN_HISTOGRAMS_HEIGHT: i32 = 144;
const SLATE: RGBColor = RGBColor(0x56, 0x60, 0x70);

pub(super) enum Line<'a> {
    Heading(&'a String),
    Estimate(&'a String, Interval),
    /// The label of the next line.
    Caption(&'a String),
    /// An estimate that has a caption in place of a label.
    Bar(&'a String, Interval),
}

pub(super) fn estimates(rows: &[(String, Interval)]) -> Vec<Line<'_>> {
    rows.iter().map(|(name, interval)| Line::Estimate(name, *interval)).collect()
}

pub(super) fn panels(sheet: Sheet<'_>, panels: &[Panel], zero: bool) -> Drawn {
    let mut lines = Vec::new();
    for (heading, rows) in panels.iter().filter(|(_, rows)| !rows.is_empty()) {
        lines.push(Line::Heading(heading));
        lines.extend(estimates(rows));
    }
    intervals(sheet, &lines, zero)
}

pub(super) fn captioned(sheet: Sheet<'_>, panels: &[Panel]) -> Drawn {
    let mut lines = Vec::new();
    for (heading, rows) in panels.iter().filter(|(_, rows)| !rows.is_empty()) {
        lines.push(Line::Heading(heading));
        lines.extend(
            rows.iter().flat_map(|(name, range)| [Line::Caption(name), Line::Bar(name, *range)]),
        );
    }
    intervals(sheet, &lines, true)
}

type Frame<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Draws the axis, and a label for each row that has one. Row i lies between -i and -i - 1.
fn frame<'a, 'b>(
    canvas: &'a Canvas<'b>,
    labels: Vec<Option<&String>>,
    row: i32,
    axis: Range<f64>,
    right: i32,
) -> Drawn<Frame<'a, 'b>> {
    let left = label_width(labels.iter().flatten().copied(), LABEL_CHARS);
    let mut builder = ChartBuilder::on(canvas);
    builder.margin_left(left).margin_right(right).x_label_area_size(AXIS);
    let mut chart = builder.build_cartesian_2d(axis, -(labels.len().max(1) as f64)..0.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().x_labels(6).max_light_lines(0).bold_line_style(FAINT).axis_style(FAINT);
    mesh.label_style(("sans-serif", 15).into_font().color(&INK)).x_label_formatter(&tick).draw()?;
    for (place, name) in (0..).zip(labels) {
        let Some(name) = name else { continue };
        write(canvas, &fitted(name, LABEL_CHARS), HPos::Right, (left - 8, row * place + row / 2))?;
    }
    Ok(chart)
}

/// A forest plot. With `zero`, the axis includes zero and marks it.
pub(super) fn intervals(sheet: Sheet<'_>, lines: &[Line<'_>], zero: bool) -> Drawn {
    let canvas = &sheet.canvas(ROW * lines.len().max(1) as i32 + AXIS)?;
    let mut values = if zero { vec![0.0] } else { Vec::new() };
    let mut labels = Vec::new();
    for line in lines {
        match *line {
            Line::Heading(_) | Line::Caption(_) => labels.push(None),
            Line::Estimate(name, interval) | Line::Bar(name, interval) => {
                labels.push(matches!(line, Line::Estimate(..)).then_some(name));
                values.extend([interval.low, interval.value, interval.high]);
            }
        }
    }
    let axis = span(values.into_iter());
    let mut chart = frame(canvas, labels, ROW, axis.clone(), 56)?;
    if zero {
        chart.draw_series([PathElement::new([(0.0, 0.0), (0.0, -(lines.len() as f64))], INK)])?;
    }
    for (place, line) in (0..).zip(lines) {
        let middle = ROW * place + ROW / 2;
        match *line {
            Line::Heading(heading) => {
                let band = [(0, ROW * place + 2), (WIDTH, ROW * (place + 1) - 1)];
                canvas.draw(&Rectangle::new(band, RGBColor(0xf1, 0xf3, 0xf6).filled()))?;
                let bold = ("sans-serif", 16, FontStyle::Bold).into_font().color(&INK);
                let bold = bold.pos(Pos::new(HPos::Left, VPos::Center));
                canvas.draw_text(&fitted(heading, TITLE_CHARS), &bold, (6, middle + 1))?;
            }
            Line::Caption(caption) => {
                canvas.draw(&Rectangle::new(
                    [(0, middle - 7), (WIDTH, middle + 13)],
                    WHITE.filled(),
                ))?;
                write(canvas, &fitted(caption, CAPTION_CHARS), HPos::Left, (6, middle + 4))?;
            }
            Line::Estimate(name, interval) | Line::Bar(name, interval) => {
                let y = -0.5 - f64::from(place);
                let colour = colour_of(name).unwrap_or(SLATE);
                let bar =
                    [interval.low.max(axis.start), interval.high.min(axis.end)].map(|x| (x, y));
                chart.draw_series([PathElement::new(bar, colour.stroke_width(3))])?;
                chart.draw_series([Circle::new((interval.value, y), 4, colour.filled())])?;
                write(canvas, &fixed(interval.value, 1), HPos::Right, (WIDTH - 4, middle))?;
            }
        }
    }
    Ok(())
}

pub(super) fn histograms(sheet: Sheet<'_>, rows: &[(String, BTreeMap<i64, u64>)]) -> Drawn {
    let count = rows.len().max(1) as i32;
    let row_height = ROW.max(MIN_HISTOGRAMS_HEIGHT / count);
    let canvas = &sheet.canvas(row_height * count + AXIS)?;
    let scores = rows.iter().flat_map(|(_, counts)| counts.keys().copied());
    let (least, most) = scores.minmax().into_option().unwrap_or_default();
    let width = (most - least) / MAX_BINS + 1;
    let bins = ((most - least) / width + 1) as usize;
    let edges = (0..=bins as i64).map(|bin| (least + bin * width) as f64 - 0.5).collect_vec();
    let labels = rows.iter().map(|(name, _)| Some(name)).collect();
    let mut chart = frame(canvas, labels, row_height, edges[0]..edges[bins], 16)?;
    for (i, (name, counts)) in rows.iter().enumerate() {
        let mut heights = vec![0.0; bins];
        for (score, &count) in counts {
            heights[((score - least) / width) as usize] += count as f64;
        }
        let floor = -1.0 - i as f64;
        let peak = heights.iter().copied().fold(1.0, f64::max);
        let tops = heights.iter().map(|height| floor + 0.9 * height / peak);
        let steps = edges.windows(2).zip(tops).flat_map(|(x, y)| [(x[0], y), (x[1], y)]);
        let outline = steps.chain([(edges[bins], floor), (edges[0], floor)]).collect_vec();
        chart.draw_series([Polygon::new(outline, colour_of(name).unwrap_or(SLATE).mix(0.7))])?;
    }
    Ok(())
}
