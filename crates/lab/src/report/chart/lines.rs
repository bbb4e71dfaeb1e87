//! Series of estimates with their intervals, each labelled at its end.

use super::*;
use crate::report::phrases::fixed;

pub(super) const HEIGHT: i32 = 260;
const AXIS: i32 = 46;
const LEFT: i32 = 48;
const LABEL_HEIGHT: i32 = 15;
const LABEL_CHARS: usize = 16;
/// None of these is one of the game's four colours.
const PALETTE: [RGBColor; 6] = [
    INK,
    RGBColor(0xd9, 0x6b, 0x1e),
    RGBColor(0x0b, 0x84, 0x84),
    RGBColor(0x7a, 0x4b, 0xb0),
    RGBColor(0xb5, 0x3d, 0x8a),
    RGBColor(0x70, 0x7a, 0x8a),
];

/// Whether the ticks are numbers, such as "1,000" or "round 2", so that a line between them means
/// something.
pub(super) fn is_a_scale(ticks: &[String]) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || ",.-+ ".contains(c);
    let wording = |tick: &String| tick.replace(is_numeral, "");
    let is_alike = |tick: &String| {
        tick.contains(|c: char| c.is_ascii_digit()) && wording(tick) == wording(&ticks[0])
    };
    ticks.iter().all(is_alike)
}

pub(super) fn as_panels(
    ticks: &[String],
    series: &[(String, Vec<Option<Interval>>)],
) -> Vec<Panel> {
    let at = |tick: usize, points: &[Option<Interval>]| points.get(tick).copied().flatten();
    if let [(name, points)] = series {
        let row = |(place, tick): (usize, &String)| Some((tick.clone(), at(place, points)?));
        return vec![(name.clone(), ticks.iter().enumerate().filter_map(row).collect())];
    }
    let panel = |(place, tick): (usize, &String)| {
        let rows =
            series.iter().filter_map(|(name, points)| Some((name.clone(), at(place, points)?)));
        (tick.clone(), rows.collect())
    };
    ticks.iter().enumerate().map(panel).collect()
}

/// A name, and estimates at places on the horizontal axis.
pub type Curve = (String, Vec<(f64, Interval)>);

/// Series at evenly spaced `ticks`.
pub(super) fn draw(
    canvas: &Canvas<'_>,
    axis: &str,
    ticks: &[String],
    series: &[(String, Vec<Option<Interval>>)],
) -> Drawn {
    let curve = |(index, (name, points)): (usize, &(String, Vec<Option<Interval>>))| {
        // Each series stands a little to the side, so that equal values do not hide each other.
        let aside = 0.04 * (index as f64 - (series.len() - 1) as f64 / 2.0).clamp(-6.0, 6.0);
        let placed =
            (0..).zip(points).filter_map(|(x, point)| Some((f64::from(x) + aside, (*point)?)));
        (name.clone(), placed.collect())
    };
    let curves: Vec<Curve> = series.iter().enumerate().map(curve).collect();
    let ticks: Vec<(f64, String)> = (0..).map(f64::from).zip(ticks.iter().cloned()).collect();
    plot(canvas, axis, -0.3..ticks.len() as f64 - 0.7, &ticks, &curves)
}

/// Series on a logarithmic axis, with a tick at each power of ten.
pub(super) fn logarithmic(canvas: &Canvas<'_>, axis: &str, series: &[Curve]) -> Drawn {
    let curve = |(name, points): &Curve| {
        let placed = points.iter().map(|&(x, estimate)| (x.log10(), estimate));
        (name.clone(), placed.filter(|(x, _)| x.is_finite()).collect())
    };
    let curves: Vec<Curve> = series.iter().map(curve).collect();
    let places = || curves.iter().flat_map(|(_, points)| points).map(|&(x, _)| x);
    let first = places().reduce(f64::min).unwrap_or(0.0).floor();
    let last = places().reduce(f64::max).unwrap_or(0.0).ceil().max(first + 1.0);
    let power = |power: i32| (f64::from(power), fixed(10f64.powi(power), (-power).max(0) as usize));
    let ticks: Vec<(f64, String)> = (first as i32..=last as i32).map(power).collect();
    plot(canvas, axis, first - 0.15..last + 0.15, &ticks, &curves)
}

fn plot(
    canvas: &Canvas<'_>,
    axis: &str,
    places: Range<f64>,
    ticks: &[(f64, String)],
    curves: &[Curve],
) -> Drawn {
    let estimates = curves.iter().flat_map(|(_, points)| points);
    let values = span(estimates.flat_map(|(_, i)| [i.low, i.value, i.high]));
    let right = label_width(curves.iter().map(|(name, _)| name), LABEL_CHARS);
    let mut builder = ChartBuilder::on(canvas);
    builder.margin_top(6).margin_right(right).margin_bottom(AXIS).y_label_area_size(LEFT);
    let mut chart = builder.build_cartesian_2d(places, values.clone())?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().y_labels(6).max_light_lines(0).bold_line_style(FAINT).axis_style(FAINT);
    mesh.label_style(("sans-serif", 15).into_font().color(&INK)).y_label_formatter(&tick).draw()?;
    let room = (WIDTH - right - LEFT)
        / (label_width(ticks.iter().map(|(_, name)| name), LABEL_CHARS) - 8)
        + 1;
    for (place, name) in ticks.iter().step_by(ticks.len().div_ceil(room as usize).max(1)) {
        let (x, _) = chart.backend_coord(&(*place, values.start));
        canvas.draw_text(name, &label(&INK, HPos::Center), (x, HEIGHT - AXIS + 14))?;
    }
    canvas.draw_text(
        axis,
        &label(&INK, HPos::Center),
        ((LEFT + WIDTH - right) / 2, HEIGHT - 12),
    )?;

    let (_, top) = canvas.get_base_pixel();
    let mut ends = Vec::new();
    for ((name, points), &own) in curves.iter().zip(PALETTE.iter().cycle()) {
        let colour = colour_of(name).unwrap_or(own);
        let stroke = colour.stroke_width(2);
        chart.draw_series(LineSeries::new(points.iter().map(|&(x, i)| (x, i.value)), stroke))?;
        for &(x, estimate) in points {
            let bar = [(x, estimate.low.max(values.start)), (x, estimate.high.min(values.end))];
            chart.draw_series([PathElement::new(bar, stroke)])?;
            chart.draw_series([Circle::new((x, estimate.value), 3, colour.filled())])?;
        }
        if let Some(&(x, estimate)) = points.last() {
            ends.push((chart.backend_coord(&(x, estimate.value)).1 - top, name, colour));
        }
    }
    // Labels are pushed apart downwards, from a start that leaves room for all below.
    ends.sort_by_key(|&(y, ..)| y);
    let mut floor = -LABEL_HEIGHT / 2;
    for (below, (y, name, colour)) in (0..ends.len() as i32).rev().zip(ends) {
        floor = y.min(HEIGHT - 10 - below * LABEL_HEIGHT).max(floor + LABEL_HEIGHT);
        let at = (WIDTH - right + 6, floor);
        canvas.draw_text(&fitted(name, LABEL_CHARS), &label(&colour, HPos::Left), at)?;
    }
    Ok(())
}
