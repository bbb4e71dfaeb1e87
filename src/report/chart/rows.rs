//! Charts with one labelled row for each item, on a shared horizontal axis.

use plotters::coord::types::RangedCoordf64;

use super::*;

const ROW: i32 = 24;
const AXIS: i32 = 28;
const LABEL_CHARS: usize = 28;

pub(super) fn height(rows: usize) -> i32 {
    ROW * rows.max(1) as i32 + AXIS
}

type Frame<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Draws the axis and the labels. Row i lies between -i and -i - 1.
fn frame<'a, 'b>(
    canvas: &'a Canvas<'b>,
    labels: Vec<&String>,
    axis: Range<f64>,
    right: i32,
) -> Result<Frame<'a, 'b>, DrawingAreaErrorKind<std::io::Error>> {
    let left = label_width(labels.iter().copied(), LABEL_CHARS);
    let mut builder = ChartBuilder::on(canvas);
    builder.margin_left(left).margin_right(right).x_label_area_size(AXIS);
    let mut chart = builder.build_cartesian_2d(axis, -(labels.len().max(1) as f64)..0.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().x_labels(6).max_light_lines(0).bold_line_style(FAINT).axis_style(FAINT);
    mesh.label_style(("sans-serif", 15).into_font().color(&INK)).x_label_formatter(&tick).draw()?;
    for (i, name) in labels.into_iter().enumerate() {
        canvas.draw_text(
            &fitted(name, LABEL_CHARS),
            &label(&INK, HPos::Right),
            (left - 8, ROW * i as i32 + ROW / 2),
        )?;
    }
    Ok(chart)
}

pub(super) fn intervals(canvas: &Canvas<'_>, rows: &[(String, Interval)], zero: bool) -> Drawn {
    let axis =
        span(rows.iter().flat_map(|(_, i)| [i.low, i.value, i.high]).chain(zero.then_some(0.0)));
    let mut chart = frame(canvas, rows.iter().map(|(name, _)| name).collect(), axis.clone(), 56)?;
    if zero {
        chart.draw_series([PathElement::new([(0.0, 0.0), (0.0, -(rows.len() as f64))], INK)])?;
    }
    for (i, (name, interval)) in rows.iter().enumerate() {
        let (y, colour) = (-0.5 - i as f64, colour_of(name).unwrap_or(RGBColor(0x56, 0x60, 0x70)));
        let bar = [interval.low.max(axis.start), interval.high.min(axis.end)].map(|x| (x, y));
        chart.draw_series([PathElement::new(bar, colour.stroke_width(3))])?;
        chart.draw_series([Circle::new((interval.value, y), 4, colour.filled())])?;
        canvas.draw_text(
            &format!("{:.1}", interval.value),
            &label(&INK, HPos::Right),
            (WIDTH - 4, ROW * i as i32 + ROW / 2),
        )?;
    }
    Ok(())
}

pub(super) fn histograms(canvas: &Canvas<'_>, rows: &[(String, BTreeMap<i64, u64>)]) -> Drawn {
    let scores = || rows.iter().flat_map(|(_, counts)| counts.keys().copied());
    let (least, most) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0));
    let width = (most - least) / 40 + 1;
    let edge = |bin: i64| (least + bin * width) as f64 - 0.5;
    let bins = (most - least) / width + 1;
    let mut chart =
        frame(canvas, rows.iter().map(|(name, _)| name).collect(), edge(0)..edge(bins), 16)?;
    for (i, (name, counts)) in rows.iter().enumerate() {
        let mut heights = vec![0.0; bins as usize];
        counts.iter().for_each(|(score, &count)| {
            heights[((score - least) / width) as usize] += count as f64
        });
        let (floor, peak) = (-1.0 - i as f64, heights.iter().copied().fold(1.0, f64::max));
        let top = heights.iter().zip(0..).flat_map(|(height, bin)| {
            [bin, bin + 1].map(|at| (edge(at), floor + 0.9 * height / peak))
        });
        let outline: Vec<_> = top.chain([(edge(bins), floor), (edge(0), floor)]).collect();
        chart.draw_series([Polygon::new(
            outline,
            colour_of(name).unwrap_or(RGBColor(0x56, 0x60, 0x70)).mix(0.7),
        )])?;
    }
    Ok(())
}
