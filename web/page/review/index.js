// Steps through a game, with its mistakes. The replay page, which has no server, is this too.

import { markMoves } from "board/advice.js";
import { complain, link, listen } from "board/api.js";
import { button, centre, fill, h, onKeys } from "board/dom.js";
import { chart, snapshots } from "board/review/chart.js";
import {
  account,
  alternatives,
  gradeTag,
  judge,
  shortCost,
  verdict,
} from "board/review/verdict.js";
import { Table, bringIntoSight, loadDrawing } from "board/table.js";
import { choices, header, progressBar, token } from "board/widgets.js";

class ReviewScreen {
  progress = h("div");
  #board = h("div", "board");
  #prompt = h("div", "prompt");
  #tools = h("div", "tools");
  #chart = h("div");
  #jumps = h("div");
  #lines = h("section", "panel advice");
  #summary = h("div", "summary");
  #log = h("ol", "log steps");
  /** The moves played so far. The table is shown as the next was chosen. */
  #cursor = 0;
  /** A second try at the next move, with the answer hidden. @type {{said: string, isSolved: boolean} | null} */
  #attempt = null;

  /** @param {HTMLElement} root @param {AbortSignal} signal @param {Review} review @param {Drawing<unknown>} drawing @param {Child} top */
  constructor(root, signal, review, drawing, top) {
    this.review = review;
    this.drawing = drawing;
    const side = h(
      "div",
      "side",
      h("section", "panel graph", this.#chart, this.#jumps, this.progress),
      h("section", "panel dock", this.#prompt, this.#tools),
      this.#lines,
      this.#summary,
      h("section", "panel moves", h("h2", "", "Moves"), this.#log),
      h(
        "p",
        "quiet foot",
        review.remarks.join(" "),
        h(
          "span",
          "keys",
          " Keys: ← → Home End step through the game, W goes to the worst mistake.",
        ),
      ),
    );
    fill(root, top, h("main", "desk", this.#board, side));
    onKeys(signal, {
      ArrowLeft: () => this.#go(this.#cursor - 1),
      ArrowRight: () => this.#go(this.#cursor + 1),
      Home: () => this.#go(0),
      End: () => this.#go(Infinity),
      w: () => this.#go(this.review.worst_first[0] ?? this.#cursor),
    });
  }

  /** @param {Review} review */
  show(review) {
    this.review = review;
    const line = (
      /** @type {ReplayedMove} */ { seat, text, mistake },
      /** @type {number} */ index,
    ) =>
      h(
        "li",
        "",
        h(
          "button",
          { onclick: () => this.#go(index), tabindex: -1 },
          token(review.names, seat),
          h("span", "", text),
          mistake && gradeTag(mistake),
        ),
      );
    fill(this.#log, review.steps.map(line));
    if (review.reviewed) this.#showFindings();
    this.#draw();
  }

  #showFindings() {
    const { review } = this;
    const worst = review.worst_first;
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
    const actions = h(
      "div",
      "actions",
      button("Worst mistake", () => this.#go(worst[0])),
      button("Practise", () => this.#tryAgain(worst[0]), {
        class: "button primary",
      }),
    );
    fill(this.#jumps, worst.length > 0 && actions);
    fill(this.#summary, [
      h(
        "section",
        "panel",
        h("h2", "", "Mistakes"),
        worst.length
          ? h("ol", "log mistakes", worst.map(row))
          : h("p", "", "The review found no clear mistake."),
      ),
      review.accounts.length > 0 &&
        h(
          "section",
          "panel",
          h("h2", "", "Luck against skill"),
          review.accounts.map((one) => account(review, one)),
        ),
    ]);
  }

  /** @param {number} cursor */
  #go(cursor) {
    this.#cursor = Math.min(Math.max(cursor, 0), this.review.steps.length);
    this.#attempt = null;
    this.#draw();
  }

  /** @param {number} cursor */
  #tryAgain(cursor) {
    this.#cursor = cursor;
    this.#attempt = { said: "Find a better move.", isSolved: false };
    this.#draw();
    bringIntoSight(this.#board, this.#prompt);
  }

  /** @param {ReplayedMove} step @param {string} notation */
  #answer(step, notation) {
    const { isGood, text } = judge(this.review, step, notation);
    this.#attempt = { said: text, isSolved: isGood };
    this.#draw();
  }

  #draw() {
    const { review } = this;
    const step = review.steps.at(this.#cursor);
    const isHidden = this.#attempt?.isSolved === false;
    // A game between bots is seen from the first seat, and a mistake from the seat that made it.
    const seat = review.seat ?? (step?.mistake ? step.seat : 0);
    const offered = step?.advice?.moves ?? (step ? [step] : []);
    const table = new Table(this.drawing, {
      ...snapshots(review)[this.#cursor],
      setting: review.setting,
      names: review.names,
      seat,
      // The order of the advice would give the answer away.
      moves: offered.toSorted((one, other) => one.notation.localeCompare(other.notation)),
      hidesRivals: isHidden,
      play: step && isHidden ? (notation) => this.#answer(step, notation) : undefined,
    });
    fill(this.#board, this.drawing.draw(table));
    markMoves(this.#board, isHidden ? null : (step?.advice ?? null));
    for (const spot of this.#board.querySelectorAll("[data-moves]")) {
      const meant = spot.getAttribute("data-moves")?.split("\n");
      spot.classList.toggle("played", Boolean(step && meant?.includes(step.notation)));
    }
    fill(
      this.#chart,
      chart(review, this.#cursor, review.seat ?? 0, (cursor) => this.#go(cursor)),
    );
    fill(
      this.#lines,
      step?.advice && !isHidden && [h("h2", "", "The best moves here"), alternatives(review, step)],
    );
    if (step && this.#attempt) this.#drawAttempt(step, table, this.#attempt);
    else this.#drawStep(step);
    [...this.#log.children].forEach((line, index) => {
      line.classList.toggle("current", index === this.#cursor);
      if (index === this.#cursor && line instanceof HTMLElement) centre(this.#log, line);
    });
  }

  /** @param {ReplayedMove | undefined} step */
  #drawStep(step) {
    const { review } = this;
    const last = review.steps.length;
    const { scores } = snapshots(review)[last];
    const score = (/** @type {number} */ points, /** @type {number} */ seat) =>
      h(
        "li",
        "",
        token(review.names, seat),
        review.names[seat],
        h("b", "", `${points} ${review.setting.unit}`),
      );
    fill(
      this.#prompt,
      step
        ? verdict(review, step)
        : [h("h2", "", "After the last move"), h("ul", "scores", scores.map(score))],
      step?.mistake && button("Try again", () => this.#tryAgain(this.#cursor)),
    );
    const stepper = (
      /** @type {string} */ sign,
      /** @type {string} */ label,
      /** @type {number} */ to,
    ) => button(sign, () => this.#go(to), { "aria-label": label });
    fill(
      this.#tools,
      stepper("«", "First move", 0),
      stepper("‹", "Back", this.#cursor - 1),
      h("span", "counter", step ? `move ${this.#cursor + 1} of ${last}` : "the end"),
      stepper("›", "Next", this.#cursor + 1),
      stepper("»", "Last move", last),
    );
  }

  /** @param {ReplayedMove} step @param {Table<unknown>} table @param {{said: string, isSolved: boolean}} attempt */
  #drawAttempt(step, table, { said, isSolved }) {
    const worst = this.review.worst_first;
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
      h("p", "quiet", `Mistake ${place + 1} of ${worst.length}. Played: ${step.text}.`),
      !isSolved && choices(spare),
    );
    fill(
      this.#tools,
      button(isSolved ? "Back to the review" : "Show the answer", () => this.#go(this.#cursor)),
      next !== undefined && button("Next mistake", () => this.#tryAgain(next)),
    );
  }
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {Review} review */
export async function showReplay(root, signal, review) {
  const drawing = await loadDrawing(review.setting, review.setting.game);
  const top = h("header", "top", h("span", "brand", "innsight"), h("h1", "", review.title));
  new ReviewScreen(root, signal, review, drawing, top).show(review);
}

/**
 * The game comes first, and its review when that is ready.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} name A saved game, or a results folder.
 * @param {string} [id] The game in that folder.
 */
export async function showReview(root, signal, name, id) {
  const anchor = (/** @type {string} */ label, /** @type {string} */ href) =>
    h("a", { class: "button plain", href }, label);
  const links =
    id === undefined
      ? anchor("The game", link("game", name))
      : [
          Number(id) > 0 && anchor("‹ Game", link("review", name, Number(id) - 1)),
          anchor("Game ›", link("review", name, Number(id) + 1)),
        ];
  const open = async (/** @type {Review} */ review) => {
    const drawing = await loadDrawing(review.setting, review.setting.game);
    signal.throwIfAborted();
    return new ReviewScreen(root, signal, review, drawing, header(review.title, links));
  };
  /** @type {Promise<ReviewScreen> | undefined} */
  let opening;
  const hear = async (/** @type {AnyMessage} */ { review, progress }) => {
    if (review) opening ??= open(review);
    const screen = await opening;
    if (!screen) return;
    fill(screen.progress, progress && progressBar(progress));
    if (review) screen.show(review);
  };
  fill(
    root,
    header("Review"),
    h("main", "page", progressBar({ what: "Opening", done: 0, total: null })),
  );
  const asked = { name, game_id: id === undefined ? null : Number(id) };
  await listen("review", asked, signal, (message) => hear(message).catch(complain));
}
