//! Series of estimates with their intervals, each labelled at its end.

use std::time::Duration;

use super::*;

const HEIGHT: i32 = 260;
/// With more curves than this, a chart is taller.
const FEW_CURVES: usize = 6;
const TALL: i32 = 460;
const AXIS: i32 = 46;
const LEFT: i32 = 48;
const LABEL_HEIGHT: i32 = 15;
const LABEL_CHARS: usize = 16;
/// None of these is one of the game's four colours.
const PALETTE: [RGBColor; 10] = [
    INK,
    EMBER,
    RGBColor(0x0b, 0x84, 0x84),
    RGBColor(0x7a, 0x4b, 0xb0),
    RGBColor(0xb5, 0x3d, 0x8a),
    RGBColor(0x70, 0x7a, 0x8a),
    RGBColor(0x8c, 0x56, 0x2b),
    RGBColor(0x3f, 0x9f, 0xd8),
    RGBColor(0x7d, 0x8f, 0x1f),
    RGBColor(0xe0, 0x7a, 0xa8),
];

/// Whether the ticks are numbers, such as "1,000" or "round 2", so that a line between them means
/// something.
fn is_a_scale(ticks: &[String]) -> bool {
    let mut wordings = ticks.iter().map(|tick| tick.replace(|c| "0123456789,.-+ ".contains(c), ""));
    wordings.all_equal() && ticks.iter().all(|tick| tick.contains(|c: char| c.is_ascii_digit()))
}

/// One panel for each tick or, for a lone series, one row for each.
fn as_panels(ticks: &[String], series: &[Series]) -> Vec<Panel> {
    if let [(name, points)] = series {
        let rows =
            ticks.iter().zip(points).filter_map(|(tick, &point)| Some((tick.clone(), point?)));
        return vec![(name.clone(), rows.collect())];
    }
    let panels = ticks.iter().enumerate().map(|(i, tick)| {
        let rows =
            series.iter().filter_map(|(name, points)| Some((name.clone(), (*points.get(i)?)?)));
        (tick.clone(), rows.collect())
    });
    panels.collect()
}

pub(super) fn evenly_spaced(
    sheet: Sheet<'_>,
    axis: &str,
    ticks: &[String],
    series: &[Series],
) -> Drawn {
    if !is_a_scale(ticks) {
        return rows::panels(sheet, &as_panels(ticks, series), false);
    }
    let mut curves: Vec<Curve> = Vec::new();
    for (index, (name, points)) in series.iter().enumerate() {
        // Each series stands a little to the side, so that equal values do not hide each other.
        let dodge = 0.04 * (index as f64 - (series.len() - 1) as f64 / 2.0).clamp(-6.0, 6.0);
        let placed = (0..)
            .zip(points)
            .filter_map(|(x, &y)| Some((Interval::around(f64::from(x) + dodge, 0.0), y?)));
        curves.push((name.clone(), placed.collect()));
    }
    let ticks = (0..).map(f64::from).zip(ticks.iter().cloned()).collect_vec();
    plot(sheet, axis, -0.3..ticks.len() as f64 - 0.7, &ticks, &curves)
}

/// Curves on a logarithmic axis of seconds, with a tick at each power of ten.
pub(super) fn by_time(sheet: Sheet<'_>, series: &[Curve]) -> Drawn {
    let log = |Interval { value, low, high }| Interval {
        value: f64::log10(value),
        low: f64::log10(low),
        high: f64::log10(high),
    };
    let mut curves: Vec<Curve> = Vec::new();
    for (name, points) in series {
        let placed = points.iter().map(|&(x, estimate)| (log(x), estimate));
        curves.push((name.clone(), placed.filter(|(x, _)| x.value.is_finite()).collect()));
    }
    let places = curves.iter().flat_map(|(_, points)| points).map(|&(x, _)| x.value);
    let (low, high) = places.minmax().into_option().unwrap_or_default();
    let first = low.floor();
    let last = high.ceil().max(first + 1.0);
    let ticks = (first as i32..=last as i32)
        .map(|power| {
            (f64::from(power), format!("{:?}", Duration::from_secs_f64(10f64.powi(power))))
        })
        .collect_vec();
    plot(sheet, "processor time a move", first - 0.15..last + 0.15, &ticks, &curves)
}

fn plot(
    sheet: Sheet<'_>,
    axis: &str,
    places: Range<f64>,
    ticks: &[(f64, String)],
    curves: &[Curve],
) -> Drawn {
    let height = if curves.len() > FEW_CURVES { TALL } else { HEIGHT };
    let canvas = &sheet.canvas(height)?;
    let estimates = curves.iter().flat_map(|(_, points)| points);
    let values = span(estimates.flat_map(|(_, i)| [i.low, i.value, i.high]));
    let right = label_width(curves.iter().map(|(name, _)| name), LABEL_CHARS);
    let mut builder = ChartBuilder::on(canvas);
    builder.margin_top(6).margin_right(right).margin_bottom(AXIS).y_label_area_size(LEFT);
    let mut chart = builder.build_cartesian_2d(places.clone(), values.clone())?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().y_labels(6).max_light_lines(0).bold_line_style(FAINT).axis_style(FAINT);
    mesh.label_style(("sans-serif", 15).into_font().color(&INK)).y_label_formatter(&tick).draw()?;
    let tick_width = label_width(ticks.iter().map(|(_, name)| name), LABEL_CHARS) - 8;
    let max_ticks = ((WIDTH - right - LEFT) / tick_width + 1) as usize;
    for (place, name) in ticks.iter().step_by(ticks.len().div_ceil(max_ticks).max(1)) {
        let (x, _) = chart.backend_coord(&(*place, values.start));
        write(canvas, name, HPos::Center, (x, height - AXIS + 14))?;
    }
    write(canvas, axis, HPos::Center, ((LEFT + WIDTH - right) / 2, height - 12))?;

    let (_, top) = canvas.get_base_pixel();
    let mut ends = Vec::new();
    for ((name, points), &own) in curves.iter().zip(PALETTE.iter().cycle()) {
        let colour = colour_of(name).unwrap_or(own);
        let stroke = colour.stroke_width(2);
        chart.draw_series(LineSeries::new(
            points.iter().map(|&(x, i)| (x.value, i.value)),
            stroke,
        ))?;
        for &(Interval { value: x, low, high }, estimate) in points {
            if low < high {
                let ends = [low.max(places.start), high.min(places.end)];
                chart.draw_series([PathElement::new(ends.map(|x| (x, estimate.value)), stroke)])?;
            }
            let bar = [(x, estimate.low.max(values.start)), (x, estimate.high.min(values.end))];
            chart.draw_series([PathElement::new(bar, stroke)])?;
            chart.draw_series([Circle::new((x, estimate.value), 3, colour.filled())])?;
        }
        if let Some(&(x, estimate)) = points.last() {
            ends.push((chart.backend_coord(&(x.value, estimate.value)).1 - top, name, colour));
        }
    }
    // Labels are pushed apart downwards, from a start that leaves room for all below.
    ends.sort_by_key(|&(y, ..)| y);
    let mut floor = -LABEL_HEIGHT / 2;
    for (below, (y, name, colour)) in (0..ends.len() as i32).rev().zip(ends) {
        floor = y.min(height - 10 - below * LABEL_HEIGHT).max(floor + LABEL_HEIGHT);
        let at = (WIDTH - right + 6, floor);
        canvas.draw_text(&fitted(name, LABEL_CHARS), &label(&colour, HPos::Left), at)?;
    }
    Ok(())
}
