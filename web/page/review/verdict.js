// What the review says: of one move, of a second try, and of the whole game.

import { describeMove } from "board/advice.js";
import { h } from "board/dom.js";
import { token } from "board/widgets.js";
import { capital, percent, signed, visible } from "board/words.js";

/** The signs of chess annotation. @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const ALTERNATIVES = 3;

/** @param {Mistake} mistake */
export const gradeTag = ({ grade }) =>
  h("span", `grade ${grade}`, `${SIGNS[grade] ?? ""} ${capital(grade)}`);

/** @param {Review} review @param {Gap} gap @param {Metric} metric */
const inWords = (review, { score, win }, metric) =>
  metric === "win"
    ? `${visible(100 * win.value)} wins in 100`
    : `${visible(score.value)} ${review.setting.unit}`;

/** The figure that ranks a mistake among the others. @param {Review} review @param {Mistake} mistake */
export function shortCost(review, { loss: { score, win } }) {
  const isByWins = review.accounts.some(({ metric }) => metric === "win") && win.value > 0;
  return isByWins
    ? `−${visible(100 * win.value)}%`
    : `−${visible(score.value)} ${review.setting.unit}`;
}

/**
 * The score that a decision lost against the best move, or null if it was not weighed. It is negative
 * where the best move gives up score to win more often.
 * @param {ReplayedMove} step
 */
export function scoreLost({ advice, mistake, notation }) {
  const played = advice?.moves.find((move) => move.notation === notation);
  if (!played || !advice?.has_score) return null;
  return (mistake?.loss ?? played.behind).score.value;
}

/** @param {Review} review @param {ReplayedMove} step */
function smallLoss({ setting }, step) {
  const lost = scoreLost(step);
  if (lost === null) return null;
  if (step.advice?.moves[0].notation === step.notation)
    return h("p", "solved", "That was the best move.");
  const change = `${Math.abs(lost).toFixed(1)} ${setting.unit} ${lost < 0 ? "more" : "less"}`;
  return h("p", "", `No clear mistake. It brings about ${change} than the move ranked first.`);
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
      h("p", "", gradeTag(mistake), ` It cost ${mistake.cost}.`),
      h("p", "", "Better: ", h("b", "", mistake.better), h("small", "", mistake.why)),
    ],
    !mistake && smallLoss(review, step),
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
  const behind = inWords(review, tried.behind, tried.behind_in);
  return { isGood: false, text: `${tried.text} is ${behind} behind the best. Try another move.` };
}

/** Luck against skill. @param {Review} review @param {Account} account */
export function account(review, { seat, metric, start, mistakes, luck, end }) {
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
