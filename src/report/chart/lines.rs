//! Series of estimates with their intervals, each labelled at its end.

use super::*;

pub(super) const HEIGHT: i32 = 260;
const AXIS: i32 = 46;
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

pub(super) fn draw(
    canvas: &Canvas<'_>,
    axis: &str,
    ticks: &[String],
    series: &[(String, Vec<Option<Interval>>)],
) -> Drawn {
    let values = span(
        series
            .iter()
            .flat_map(|(_, points)| points.iter().flatten())
            .flat_map(|i| [i.low, i.value, i.high]),
    );
    let right = label_width(series.iter().map(|(name, _)| name), LABEL_CHARS);
    let mut builder = ChartBuilder::on(canvas);
    builder.margin_top(6).margin_right(right).margin_bottom(AXIS).y_label_area_size(48);
    let mut chart = builder.build_cartesian_2d(-0.3..ticks.len() as f64 - 0.7, values.clone())?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().y_labels(6).max_light_lines(0).bold_line_style(FAINT).axis_style(FAINT);
    mesh.label_style(("sans-serif", 15).into_font().color(&INK)).y_label_formatter(&tick).draw()?;
    let room = (WIDTH - right - 48) as usize / label_width(ticks.iter(), LABEL_CHARS) as usize;
    for (i, name) in ticks.iter().enumerate().step_by(ticks.len().div_ceil(room.max(1)).max(1)) {
        let (x, _) = chart.backend_coord(&(i as f64, values.start));
        canvas.draw_text(name, &label(&INK, HPos::Center), (x, HEIGHT - AXIS + 14))?;
    }
    canvas.draw_text(axis, &label(&INK, HPos::Center), ((48 + WIDTH - right) / 2, HEIGHT - 12))?;

    let top = canvas.get_base_pixel().1;
    let mut ends = Vec::new();
    for (index, (name, points)) in series.iter().enumerate() {
        let colour = colour_of(name).unwrap_or(PALETTE[index % PALETTE.len()]);
        // Each series stands a little to the side, so that equal values do not hide each other.
        let aside = 0.04 * (index as f64 - (series.len() - 1) as f64 / 2.0).clamp(-6.0, 6.0);
        let points: Vec<(f64, Interval)> = points
            .iter()
            .enumerate()
            .filter_map(|(i, point)| Some((i as f64 + aside, (*point)?)))
            .collect();
        chart.draw_series(LineSeries::new(
            points.iter().map(|(x, i)| (*x, i.value)),
            colour.stroke_width(2),
        ))?;
        chart.draw_series(points.iter().map(|(x, i)| {
            PathElement::new(
                [(*x, i.low.max(values.start)), (*x, i.high.min(values.end))],
                colour.stroke_width(2),
            )
        }))?;
        chart.draw_series(
            points.iter().map(|(x, i)| Circle::new((*x, i.value), 3, colour.filled())),
        )?;
        ends.extend(
            points.last().map(|(x, i)| (chart.backend_coord(&(*x, i.value)).1 - top, name, colour)),
        );
    }
    ends.sort_by_key(|&(y, ..)| y);
    let mut floor = 0;
    for (y, name, colour) in ends {
        floor = y.max(floor + 15);
        canvas.draw_text(
            &fitted(name, LABEL_CHARS),
            &label(&colour, HPos::Left),
            (WIDTH - right + 6, floor),
        )?;
    }
    Ok(())
}
