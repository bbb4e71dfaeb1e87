// The chance to win over the game, or the scores where there is no such chance.

import { h, svg } from "board/dom.js";
import { token } from "board/widgets.js";
import { percent } from "board/words.js";

const WIDTH = 400;
const HEIGHT = 120;
/** Room for the scale on the left. */
const SCALE = 34;
/** Room for the name of a round. */
const LABEL = 48;
/** Room for the dots at the edges. */
const PAD = 8;

/** The table before each move, and after the last. @param {Review} review @returns {Snapshot[]} */
export function snapshots({
  opening,
  opening_position: position,
  opening_prospects: prospects,
  steps,
}) {
  return [{ scene: opening, position, prospects, scores: [] }, ...steps];
}

/**
 * What each seat can expect at a decision that was weighed. The mover's figure is that of
 * `best`, which looks further ahead than `prospects` do, and the others share the rest of the win.
 * @param {Estimate[]} prospects
 * @param {number} mover
 * @param {Ranked} best
 * @param {boolean} byWin
 */
function expected(prospects, mover, best, byWin) {
  if (!byWin) return [Math.round(best.score.value)];
  const weights = prospects.map(({ win }, seat) => (seat === mover ? 0 : win + Number.EPSILON));
  const total = weights.reduce((sum, weight) => sum + weight);
  const own = best.win.value;
  return weights.map((weight, seat) => (seat === mover ? own : ((1 - own) * weight) / total));
}

/**
 * @param {Review} review
 * @param {number} cursor The moves played so far.
 * @param {number} seat The seat under review, whose line is filled.
 * @param {(cursor: number) => unknown} go
 */
export function chart(review, cursor, seat, go) {
  const { names, steps } = review;
  const all = snapshots(review);
  const byWin = names.length > 1 && review.opening_prospects.length > 0;
  const values = all.map(({ prospects, scores }, index) => {
    if (!review.opening_prospects.length) return scores;
    const step = steps.at(index);
    if (!step) return prospects.map(({ win, score }) => (byWin ? win : Math.round(score)));
    if (step.advice) return expected(prospects, step.seat, step.advice.moves[0], byWin);
    // A mistake shows at once, and not only at the next decision that is weighed.
    const last = steps[index - 1];
    const played = last?.mistake && last.advice?.moves.find((mv) => mv.notation === last.notation);
    return played ? expected(prospects, last.seat, played, byWin) : [];
  });
  if (!values.some((row) => row.length)) return null;
  const low = byWin ? 0 : Math.min(0, ...values.flat());
  const high = byWin ? 1 : Math.max(1, ...values.flat());
  const x = (/** @type {number} */ index) =>
    SCALE + ((WIDTH - SCALE - PAD) * index) / Math.max(1, steps.length);
  const y = (/** @type {number} */ value) =>
    HEIGHT - PAD - ((HEIGHT - 2 * PAD) * (value - low)) / (high - low);
  const at = (/** @type {number} */ index) =>
    values.slice(0, index + 1).findLast((row) => row.length) ??
    values.find((row) => row.length) ??
    [];
  const colour = (/** @type {number} */ other) => token(names, other).classList[1];
  const points = (/** @type {number} */ other) =>
    values.map((_, index) => `${x(index)},${y(at(index)[other])}`).join(" ");
  const upright = (/** @type {number} */ index, /** @type {string} */ className) =>
    svg("line", { class: className, x1: x(index), x2: x(index), y1: 0, y2: HEIGHT });
  // Between two, one's chance is the other's turned over.
  const drawn = byWin && names.length === 2 ? [seat] : names.map((_, other) => other);

  const whose =
    names[seat] === "You" ? "Your chance to win" : `The chance of ${names[seat]} to win`;
  const tick = (/** @type {number} */ value) => [
    svg("line", { class: "rule", x1: SCALE, x2: WIDTH, y1: y(value), y2: y(value) }),
    svg(
      "text",
      { x: SCALE - 4, y: y(value) + 3, "text-anchor": "end" },
      byWin ? percent(value) : Math.round(value),
    ),
  ];
  const title = byWin
    ? drawn.length === 1
      ? whose
      : "Each player's chance to win"
    : `${review.opening_prospects.length ? "Expected score" : "Score so far"}, in ${review.setting.unit}`;
  const picture = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    svg("polygon", {
      class: colour(seat),
      points: `${x(0)},${y(low)} ${points(seat)} ${x(steps.length)},${y(low)}`,
    }),
    [low, (low + high) / 2, high].map(tick),
    steps.map(({ round }, index) =>
      round === steps[index - 1]?.round || !round
        ? null
        : [
            upright(index, "rule"),
            x(index) + LABEL < WIDTH &&
              svg("text", { x: x(index) + 3, y: PAD + 11 }, `round ${round}`),
          ],
    ),
    drawn.map((other) => svg("polyline", { class: colour(other), points: points(other) })),
    upright(cursor, "cursor"),
    steps.map(({ mistake, seat: mover }, index) => {
      return (
        mistake &&
        mover === seat &&
        svg("circle", { class: mistake.grade, cx: x(index), cy: y(at(index)[seat]), r: 4 })
      );
    }),
  );
  picture.addEventListener("click", (event) => {
    const box = picture.getBoundingClientRect();
    const { clientX } = /** @type {MouseEvent} */ (event);
    const across = ((clientX - box.left) / box.width) * WIDTH;
    go(Math.round(((across - SCALE) / (WIDTH - SCALE - PAD)) * steps.length));
  });
  const entry = (/** @type {string} */ name, /** @type {number} */ other) => {
    const value = at(cursor)[other];
    return h(
      "span",
      "",
      token(names, other),
      name !== "You" && name,
      h("b", "", byWin ? percent(value) : value),
    );
  };
  return [h("h2", "", title), picture, h("div", "legend", names.map(entry))];
}
