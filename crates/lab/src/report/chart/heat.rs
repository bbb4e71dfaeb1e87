//! A grid of shaded cells, each with its value written in it.

use super::*;

const ROW: i32 = 26;
const LABEL_CHARS: usize = 18;
const EMBER: RGBColor = RGBColor(0xd9, 0x6b, 0x1e);

/// The width of the row labels and of a cell, and whether the column labels must be turned.
fn measure(rows: &[String], columns: &[String]) -> (i32, i32, bool) {
    let left = label_width(rows.iter(), LABEL_CHARS);
    let cell = ((WIDTH - left - 2) / columns.len().max(1) as i32).min(110);
    (left, cell, label_width(columns.iter(), LABEL_CHARS) - 18 > cell)
}

fn header_height(rows: &[String], columns: &[String]) -> i32 {
    if measure(rows, columns).2 { label_width(columns.iter(), LABEL_CHARS) } else { ROW }
}

pub(super) fn height(rows: &[String], columns: &[String]) -> i32 {
    header_height(rows, columns) + ROW * rows.len() as i32 + 4
}

pub(super) fn draw(
    canvas: &Canvas<'_>,
    rows: &[String],
    columns: &[String],
    cells: &[Vec<Option<HeatCell>>],
) -> Drawn {
    let ((left, width, turned), top) = (measure(rows, columns), header_height(rows, columns));
    for (j, name) in (0..).zip(columns) {
        let (name, x) = (fitted(name, LABEL_CHARS), left + j * width + width / 2);
        if turned {
            canvas.draw_text(
                &name,
                &label(&INK, HPos::Left).transform(FontTransform::Rotate270),
                (x, top - 6),
            )?;
        } else {
            canvas.draw_text(&name, &label(&INK, HPos::Center), (x, top / 2))?;
        }
    }
    for (i, (name, cells)) in (0..).zip(rows.iter().zip(cells)) {
        let y = top + i * ROW;
        canvas.draw_text(
            &fitted(name, LABEL_CHARS),
            &label(&INK, HPos::Right),
            (left - 8, y + ROW / 2),
        )?;
        for (j, cell) in (0..).zip(cells).filter_map(|(j, cell)| Some((j, cell.as_ref()?))) {
            let (x, strength) = (left + j * width, cell.shade.abs().min(1.0));
            let fill = if cell.shade < 0.0 { EMBER } else { OCEAN }.mix(0.04 + 0.56 * strength);
            canvas.draw(&Rectangle::new([(x, y), (x + width - 2, y + ROW - 2)], fill.filled()))?;
            if cell.text.chars().count() as f64 * CHARACTER < f64::from(width) + 4.0 {
                canvas.draw_text(
                    &cell.text,
                    &label(&INK, HPos::Center),
                    (x + width / 2 - 1, y + ROW / 2 - 1),
                )?;
            }
        }
    }
    Ok(())
}
