//! A grid of shaded cells, each with its value written in it.

use super::*;

const ROW: i32 = 26;
const MAX_CELL_WIDTH: i32 = 110;
const LABEL_CHARS: usize = 18;

pub(super) fn draw(
    sheet: Sheet<'_>,
    rows: &[String],
    columns: &[String],
    cells: &[Vec<Option<HeatCell>>],
) -> Drawn {
    let left = label_width(rows.iter(), LABEL_CHARS);
    let width = ((WIDTH - left - 2) / columns.len().max(1) as i32).min(MAX_CELL_WIDTH);
    // Column labels that would overlap are turned upright.
    let header_width = label_width(columns.iter(), LABEL_CHARS);
    let is_upright = header_width - 18 > width;
    let top = if is_upright { header_width } else { ROW };
    let canvas = &sheet.canvas(top + ROW * rows.len() as i32 + 4)?;
    for (j, name) in (0..).zip(columns) {
        let (name, x) = (fitted(name, LABEL_CHARS), left + j * width + width / 2);
        if is_upright {
            let style = label(&INK, HPos::Left).transform(FontTransform::Rotate270);
            canvas.draw_text(&name, &style, (x, top - 6))?;
        } else {
            write(canvas, &name, HPos::Center, (x, top / 2))?;
        }
    }
    for (i, (name, cells)) in (0..).zip(rows.iter().zip(cells)) {
        let y = top + i * ROW;
        write(canvas, &fitted(name, LABEL_CHARS), HPos::Right, (left - 8, y + ROW / 2))?;
        for (j, cell) in (0..).zip(cells) {
            let Some(HeatCell { shade, text }) = cell else { continue };
            let x = left + j * width;
            let colour = if *shade < 0.0 { EMBER } else { OCEAN };
            let fill = colour.mix(0.04 + 0.56 * shade.abs().min(1.0)).filled();
            canvas.draw(&Rectangle::new([(x, y), (x + width - 2, y + ROW - 2)], fill))?;
            if text.chars().count() as f64 * CHAR_WIDTH < f64::from(width) + 4.0 {
                write(canvas, text, HPos::Center, (x + width / 2 - 1, y + ROW / 2 - 1))?;
            }
        }
    }
    Ok(())
}
