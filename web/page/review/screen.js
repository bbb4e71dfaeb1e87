// Steps through a game, with the mistakes of one seat.

import { markMoves } from "board/advice.js";
import { anchor, button, centre, fill, h } from "board/dom.js";
import { chips } from "board/fields.js";
import { chart, snapshots } from "board/review/chart.js";
import {
  account,
  alternatives,
  gradeTag,
  judge,
  scoreLost,
  shortCost,
  verdict,
} from "board/review/verdict.js";
import { Table, bringIntoSight, markChanges } from "board/table.js";
import { onKeys } from "board/taps.js";
import { choices, scoreSheets, token } from "board/widgets.js";
import { range, signed } from "board/words.js";

const KEYS = " Keys: ← → Home End step through the game, W goes to the worst mistake.";

/**
 * @typedef {object} Framing
 * @property {Child} top
 * @property {(seat: number) => unknown} [reviewSeat] Opens the review of another seat.
 * @property {{title: string, next: string, nextLabel: string}} [drill] It is one position of a drill.
 */

/** @param {string} sign @param {string} label @param {() => unknown} go */
const stepper = (sign, label, go) =>
  button(sign, go, { "aria-label": label, "data-repeats": true });

export class ReviewScreen {
  progress = h("div");
  #board = h("div", "board");
  #prompt = h("div", "prompt");
  #tools = h("div", "tools");
  #chart = h("div");
  #jumps = h("div");
  #lines = h("section", "panel advice");
  #summary = h("div", "summary");
  #log = h("ol", "log steps");
  #remarks = h("span");
  /** The moves played so far. The table is shown as the next was chosen. */
  #cursor = 0;
  /** A second try at the next move, with the answer hidden. @type {{said: string, isSolved: boolean} | null} */
  #attempt = null;
  /** The move of the better line that is on the table, if that line is shown. @type {number | null} */
  #inLine = null;
  #seat;

  /** @param {HTMLElement} root @param {AbortSignal} signal @param {Review} review @param {Drawing<unknown>} drawing @param {Framing} framing */
  constructor(root, signal, review, drawing, framing) {
    this.review = review;
    this.drawing = drawing;
    this.framing = framing;
    this.#seat = review.seat ?? 0;
    const side = h(
      "div",
      "side",
      h("section", "panel dock", this.#tools, this.#prompt),
      h("section", "panel graph", this.#seatChoice(), this.#chart, this.#jumps, this.progress),
      this.#lines,
      this.#summary,
      h(
        "section",
        "panel moves",
        h("div", "head", h("h2", "", "Moves"), h("small", "", `${review.unit} against the best`)),
        this.#log,
      ),
      h("p", "quiet foot", this.#remarks, h("span", "keys", KEYS)),
    );
    fill(root, framing.top, h("main", "desk reviewing", this.#board, side));
    onKeys(signal, {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      Home: () => this.#go(0),
      End: () => this.#go(Infinity),
      w: () => this.#go(this.#worst()[0] ?? this.#cursor),
    });
  }

  /** A person's game is reviewed for the person, and a game between bots for any one seat. */
  #seatChoice() {
    const { names, seat } = this.review;
    const showSeat = (/** @type {number} */ other) => {
      this.#seat = other;
      this.show(this.review);
    };
    const choose = this.framing.reviewSeat ?? (seat === null && showSeat);
    return (
      choose &&
      names.length > 1 &&
      chips("Review", range(names.length), this.#seat, choose, (other) => names[other])
    );
  }

  /** The steps with a mistake of the seat under review, the worst first. */
  #worst() {
    return this.review.worst_first.filter((index) => this.review.steps[index].seat === this.#seat);
  }

  /** @param {Review} review */
  show(review) {
    this.review = review;
    const line = (/** @type {ReplayedMove} */ step, /** @type {number} */ index) => {
      const isOwn = step.seat === this.#seat;
      const lost = isOwn ? scoreLost(step) : null;
      const content = [
        token(review.names, step.seat),
        h("span", "", step.text),
        isOwn && step.mistake && gradeTag(step.mistake),
        lost !== null && h("b", "lost", signed(-lost)),
      ];
      return h("li", "", h("button", { onclick: () => this.#go(index), tabindex: -1 }, content));
    };
    fill(this.#log, review.steps.map(line));
    fill(this.#remarks, review.remarks.join(" "));
    if (review.reviewed) this.#showFindings();
    this.#draw();
  }

  #showFindings() {
    const { review } = this;
    const worst = this.#worst();
    const row = (/** @type {number} */ index) => {
      const { seat, text, mistake } = review.steps[index];
      const content = mistake && [
        token(review.names, seat),
        h("span", "", text),
        gradeTag(mistake),
        h("b", "", shortCost(review, mistake)),
      ];
      return h("li", "", h("button", { onclick: () => this.#go(index) }, content));
    };
    const actions = [
      button("Worst mistake", () => this.#go(worst[0])),
      button("Practise", () => this.tryAgain(worst[0]), { class: "button primary" }),
    ];
    fill(this.#jumps, worst.length > 0 && !this.framing.drill && h("div", "actions", actions));
    const own = review.accounts.find(({ seat }) => seat === this.#seat);
    const mistakes = worst.length
      ? h("ol", "log mistakes", worst.map(row))
      : h("p", "", "The review found no clear mistake.");
    fill(
      this.#summary,
      h("section", "panel", h("h2", "", "Mistakes"), mistakes),
      own && h("section", "panel", h("h2", "", "Luck against skill"), account(review, own)),
    );
  }

  /** @param {number} cursor */
  #go(cursor) {
    this.#cursor = Math.min(Math.max(cursor, 0), this.review.steps.length);
    this.#attempt = null;
    this.#inLine = null;
    this.#draw();
  }

  /** One move on or back: in the better line if that is shown, and otherwise in the game. @param {number} by */
  #step(by) {
    const line = this.review.steps.at(this.#cursor)?.mistake?.line;
    if (this.#inLine === null || !line) return this.#go(this.#cursor + by);
    if (this.#inLine + by < 0) return this.#go(this.#cursor);
    this.#showLine(Math.min(this.#inLine + by, line.length - 1));
  }

  /** @param {number} place */
  #showLine(place) {
    this.#attempt = null;
    this.#inLine = place;
    this.#draw();
  }

  /** @param {number} cursor */
  tryAgain(cursor) {
    this.#cursor = cursor;
    this.#inLine = null;
    this.#attempt = { said: "Find a better move.", isSolved: false };
    this.#draw();
  }

  /** @param {ReplayedMove} step @param {string} notation */
  #answer(step, notation) {
    const { isGood, text } = judge(this.review, step, notation);
    this.#attempt = { said: text, isSolved: isGood };
    this.#draw();
  }

  /** @param {Partial<import("board/table.js").Showing> & Pick<Snapshot, "position" | "scene">} shown */
  #drawTable(shown) {
    const { setting, names } = this.review;
    const table = new Table(this.drawing, {
      setting,
      names,
      seat: this.#seat,
      moves: [],
      ...shown,
    });
    fill(this.#board, this.drawing.draw(table));
    return table;
  }

  #draw() {
    const { review } = this;
    const step = review.steps.at(this.#cursor);
    const isHidden = this.#attempt?.isSolved === false;
    if (step?.mistake && this.#inLine !== null)
      this.#drawLine(step, step.mistake.line, this.#inLine);
    else this.#drawPlayed(step, isHidden);
    fill(
      this.#chart,
      chart(review, this.#cursor, this.#seat, (cursor) => this.#go(cursor)),
    );
    fill(
      this.#lines,
      step?.advice && !isHidden && [h("h2", "", "The best moves here"), alternatives(review, step)],
    );
    [...this.#log.children].forEach((line, index) => {
      line.classList.toggle("current", index === this.#cursor);
      if (index === this.#cursor && line instanceof HTMLElement) centre(this.#log, line);
    });
    const isAtWork = this.#attempt || this.#inLine !== null || step?.mistake;
    if (isAtWork)
      bringIntoSight(
        this.#board,
        this.#prompt.parentElement ?? this.#prompt,
        ".legal, .best, .changed",
      );
  }

  /** @param {ReplayedMove | undefined} step @param {boolean} isHidden */
  #drawPlayed(step, isHidden) {
    const offered = step?.advice?.moves ?? (step ? [step] : []);
    const { position, scene, seen_scores: totals } = snapshots(this.review)[this.#cursor];
    const table = this.#drawTable({
      position,
      scene,
      totals,
      // The order of the advice would give the answer away.
      moves: offered.toSorted((one, other) => one.notation.localeCompare(other.notation)),
      hidesRivals: isHidden,
      play: step && isHidden ? (notation) => this.#answer(step, notation) : undefined,
    });
    markMoves(this.#board, isHidden ? null : (step?.advice ?? null));
    for (const spot of this.#board.querySelectorAll("[data-moves]")) {
      const meant = spot.getAttribute("data-moves")?.split("\n");
      spot.classList.toggle("played", Boolean(step && meant?.includes(step.notation)));
    }
    if (step && this.#attempt) this.#drawAttempt(step, table, this.#attempt);
    else this.#drawStep(step);
  }

  /** @param {ReplayedMove | undefined} step */
  #drawStep(step) {
    const { review } = this;
    const last = review.steps.length;
    const { drill } = this.framing;
    const actions = step?.mistake && [
      step.mistake.line.length > 0 && button("Show the better line", () => this.#showLine(0)),
      drill
        ? anchor(drill.nextLabel, drill.next, "button primary")
        : button("Try again", () => this.tryAgain(this.#cursor)),
    ];
    const end = [
      h("h2", "", "After the last move"),
      scoreSheets(review.sheets, review.names, review.unit),
    ];
    const [title, ...rest] = step ? verdict(review, step) : end;
    fill(this.#prompt, title, h("div", "actions", actions), rest);
    fill(
      this.#tools,
      stepper("«", "First move", () => this.#go(0)),
      stepper("‹", "Back", () => this.#step(-1)),
      h("span", "counter", step ? `move ${this.#cursor + 1} of ${last}` : "the end"),
      stepper("›", "Next", () => this.#step(1)),
      stepper("»", "Last move", () => this.#go(last)),
    );
  }

  /** @param {ReplayedMove} step @param {LineMove[]} line @param {number} place */
  #drawLine(step, line, place) {
    const { seat, text, position, scene } = line[place];
    const table = this.#drawTable({ position, scene, seat: step.seat });
    const before = line[place - 1] ?? snapshots(this.review)[this.#cursor];
    markChanges(this.#board, table, before.position);
    const remark = place
      ? "The game might go on like this. What changed is marked."
      : `In place of: ${step.text}.`;
    fill(this.#prompt, h("h2", "", token(this.review.names, seat), text), h("p", "quiet", remark));
    fill(
      this.#tools,
      stepper("✕", "Back to the game", () => this.#go(this.#cursor)),
      stepper("‹", "Back", () => this.#step(-1)),
      h("span", "counter", `better line, ${place + 1} of ${line.length}`),
      stepper("›", "Next", () => this.#step(1)),
      stepper("»", "End of the line", () => this.#showLine(line.length - 1)),
    );
  }

  /** @param {ReplayedMove} step @param {Table<unknown>} table @param {{said: string, isSolved: boolean}} attempt */
  #drawAttempt(step, table, { said, isSolved }) {
    const { drill } = this.framing;
    const worst = this.#worst();
    const place = worst.indexOf(this.#cursor);
    const next = worst.at(place + 1);
    const spare = table
      .unclaimed()
      .map((move) => table.moveButton(move, () => this.#answer(step, move.notation)));
    fill(
      this.#prompt,
      h(
        "h2",
        { class: isSolved ? "solved" : "", "aria-live": "polite" },
        token(this.review.names, step.seat),
        said,
      ),
      h(
        "p",
        "quiet",
        `${drill?.title ?? `Mistake ${place + 1} of ${worst.length}`}. Played: ${step.text}.`,
      ),
      !isSolved && choices(spare),
    );
    fill(
      this.#tools,
      button(isSolved ? "Why?" : "Show the answer", () => this.#go(this.#cursor)),
      drill
        ? anchor(drill.nextLabel, drill.next, "button")
        : button("Next mistake", () => this.tryAgain(next ?? this.#cursor), {
            disabled: next === undefined,
          }),
    );
  }
}
