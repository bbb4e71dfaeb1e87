// What the review says: of one move, of a second try, and of the whole game.

import { describeMove } from "board/advice.js";
import { h } from "board/dom.js";
import { token } from "board/widgets.js";
import { capital, estimate, percent, signed } from "board/words.js";

/** The signs of chess annotation. @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const ALTERNATIVES = 3;
/** A gap of fewer wins in 100 than this is told in score. */
const LEAST_WINS = 0.1;

/** @param {Mistake} mistake */
export const gradeTag = ({ grade }) =>
  h("span", `grade ${grade}`, `${SIGNS[grade] ?? ""} ${capital(grade)}`);

/** @param {Review} review */
const isContest = (review) => review.names.length > 1;

/** @param {Review} review @param {Mistake} mistake */
export function shortCost(review, { metric, cost, win_cost: win }) {
  return metric === "win"
    ? `${signed(-100 * win.value)}%`
    : `${signed(-cost.value)} ${review.setting.unit}`;
}

/** @param {Review} review @param {Mistake} mistake */
function fullCost(review, { metric, cost, win_cost: win }) {
  const score = `${estimate(cost)} ${review.setting.unit}`;
  if (metric === "score") return `It cost ${score}.`;
  return `It cost ${estimate(win, 100)} wins in 100${cost.value > 0 ? `, and ${score}` : ""}.`;
}

/** The best moves of a step, and the one that was played. @param {Review} review @param {ReplayedMove} step */
export function alternatives(review, { advice, notation }) {
  if (!advice) return null;
  const line = (/** @type {Ranked} */ move) =>
    h(
      "div",
      move.notation === notation ? "line played" : "line",
      describeMove(advice, move, review.setting.unit),
    );
  const shown = advice.moves.filter(
    (move, rank) => rank < ALTERNATIVES || move.notation === notation,
  );
  return h("div", "lines", shown.map(line));
}

/** @param {Review} review @param {ReplayedMove} step */
export function verdict(review, step) {
  const { mistake } = step;
  return [
    h("h2", "", token(review.names, step.seat), step.text),
    mistake && [
      h("p", "", gradeTag(mistake), ` ${fullCost(review, mistake)}`),
      h(
        "p",
        "",
        "Better: ",
        h("b", "", mistake.better),
        mistake.why && h("small", "", `For ${mistake.why}.`),
      ),
    ],
    step.forced && h("p", "quiet", "There was no other move."),
    step.events.map((event) => h("p", "quiet event", event)),
  ];
}

/**
 * What a second try at `step` was worth.
 * @param {Review} review
 * @param {ReplayedMove} step
 * @param {string} notation
 */
export function judge(review, step, notation) {
  const moves = step.advice?.moves ?? [];
  const [best] = moves;
  const tried = moves.find((move) => move.notation === notation) ?? best;
  if (tried === best) return { isGood: true, text: `Yes. ${tried.text} is the best move.` };
  if (notation === step.notation)
    return { isGood: false, text: "That is what was played. Try another move." };
  if (tried.close)
    return {
      isGood: true,
      text: `Good. ${tried.text} is not significantly worse than the best move.`,
    };
  const wins = 100 * (best.win.value - tried.win.value);
  const behind =
    isContest(review) && wins >= LEAST_WINS
      ? `${wins.toFixed(1)} wins in 100`
      : `${(best.score.value - tried.score.value).toFixed(1)} ${review.setting.unit}`;
  return { isGood: false, text: `${tried.text} is ${behind} behind the best. Try another move.` };
}

/** Luck against skill. @param {Review} review @param {Account} account */
export function account(review, { seat, start, mistakes, luck, end }) {
  const metric = isContest(review) ? "win" : "score";
  const level = (/** @type {Estimate} */ { win, score }) =>
    metric === "win" ? percent(win) : `${score.toFixed(0)} ${review.setting.unit}`;
  const largest = Math.max(Math.abs(mistakes[metric]), Math.abs(luck[metric]), Number.EPSILON);
  const row = (/** @type {string} */ name, /** @type {number} */ value) => [
    h("span", "", name),
    h("span", { class: value < 0 ? "bar loss" : "bar gain", "--share": Math.abs(value) / largest }),
    h("b", "", metric === "win" ? `${signed(100 * value)}%` : signed(value)),
  ];
  return [
    h(
      "h3",
      "",
      token(review.names, seat),
      `${review.names[seat]}: from ${level(start)} to ${level(end)}`,
    ),
    h(
      "div",
      "account",
      row("Clear mistakes", -mistakes[metric]),
      row("Luck, rivals and slips", luck[metric]),
    ),
  ];
}
