// Advice: as a ranked list, and as marks on the moves of the table.

import { h } from "board/dom.js";
import { capital, counted, estimate, margin, percent } from "board/words.js";

/** The moves that get a mark on the table. */
const MARKED = 3;
/** A chance to win whose interval is wider than this is shown faintly. */
const ROUGH = 0.2;

/** @param {Advice} advice */
export const isForWin = (advice) => advice.metric === "win";

/** @param {Advice} advice */
const isExact = (advice) => advice.method === "solved";

/** @param {Advice} advice @param {Ranked} move */
export const headline = (advice, move) =>
  isForWin(advice) ? percent(move.win.value) : move.score.value.toFixed(0);

/**
 * Marks the best moves, in place, so that a tap that has begun is not lost.
 * @param {Element} within
 * @param {Advice | null} advice
 */
export function markMoves(within, advice, count = MARKED) {
  for (const element of within.querySelectorAll("[data-moves]")) {
    const meant = element.getAttribute("data-moves")?.split("\n") ?? [];
    const rank = advice?.moves.slice(0, count).findIndex((move) => meant.includes(move.notation));
    const isMarked = advice && rank !== undefined && rank >= 0;
    element.classList.toggle("best", rank === 0);
    if (isMarked) element.setAttribute("data-advice", headline(advice, advice.moves[rank]));
    else element.removeAttribute("data-advice");
  }
}

/** How far the search has come. @param {Advice} advice */
export function depth(advice) {
  const playouts = advice.moves.reduce((sum, move) => sum + move.playouts, 0);
  return isExact(advice) ? "exact" : counted(playouts, "playout");
}

/**
 * The content of one line of the list.
 * @param {Advice} advice
 * @param {Ranked} move
 * @param {string} unit
 */
export function describeMove(advice, move, unit) {
  const isSure = move.win.low === move.win.high;
  const spread = isForWin(advice) ? !isSure && margin(move.win, 100) : unit;
  const isRough = isForWin(advice) && move.win.high - move.win.low > ROUGH;
  const isTooClose = move.close && move !== advice.moves[0];
  const versus = move === advice.moves[0] ? "Against the second" : "Against the first";
  // The second's cause is the first's, turned round.
  const cause = move !== advice.moves[1] && move.cause;
  const why = [cause && `${versus}: ${cause}.`, (!cause || isExact(advice)) && move.facts];
  return [
    h(
      "span",
      isRough ? "figure rough" : "figure",
      h("b", "", headline(advice, move)),
      h("small", "", spread),
    ),
    h(
      "span",
      "said",
      h("span", "move", move.text.replace(/(\d) h\b/g, "$1\u00a0h")),
      h(
        "small",
        "",
        advice.has_score && h("b", "", `${estimate(move.score)} ${unit}`),
        isTooClose && h("span", "tag", isExact(advice) ? "as good" : "too close to call"),
      ),
      why.map((words) => words && h("small", "", capital(words))),
    ),
  ];
}
