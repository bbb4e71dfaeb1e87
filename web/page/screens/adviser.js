// The advice panel of a game, which listens to one search at a time.

import { depth, describeMove, headline, isForWin, markMoves } from "board/advice.js";
import { gamePath, isAbort, listen, messageOf } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { recall, remember } from "board/storage.js";
import { DOUBLE_TAP_MS } from "board/taps.js";
import { range } from "board/words.js";

const SHOWN = 4;
const MORE = "All moves, and the method";
export const ADVICE_OFF = "advice-off";

export class Adviser {
  /** @type {Advice | null} */
  advice = null;
  /** The best move in one line, for a screen too narrow to keep the panel in sight. */
  tip = h("button", { class: "tip", hidden: true, onclick: () => this.playRank(0) });
  #search = new AbortController();
  #status = h("span", "status");
  #gauge = h("div", { class: "gauge", hidden: true });
  #rows = h("div", "lines");
  #note = h("p", "quiet");
  #method = h("p", { class: "quiet", hidden: true });
  #more = button(MORE, () => this.#showAll(), { class: "button plain", hidden: true });
  #switch = h("input", { type: "checkbox", role: "switch", onchange: () => this.#switched() });
  #showsAll = false;
  /** When another move last took each rank. @type {number[]} */
  #changedAt = [];
  /** @type {View | null} */
  #view = null;
  #root;
  #play;
  #caveat;

  /**
   * @param {HTMLElement} root Where the moves are that get marks.
   * @param {(notation: string) => unknown} play
   * @param {string} caveat
   * @param {Child} beside Another switch, to stand beside its own.
   */
  constructor(root, play, caveat, beside) {
    this.#caveat = caveat;
    this.#root = root;
    this.#play = play;
    this.#switch.checked = recall(ADVICE_OFF) === null;
    const title = h("label", "", this.#switch, h("h2", "", "Advice"));
    const head = h("div", "head", title, this.#status, beside);
    this.panel = h(
      "section",
      "panel advice",
      head,
      this.#gauge,
      this.#rows,
      this.#note,
      this.#method,
      this.#more,
    );
  }

  toggle() {
    this.#switch.click();
  }

  /** @param {number} rank From 0. */
  playRank(rank) {
    const move = this.advice?.moves[rank];
    // A line that has only just changed was not the one that the person saw.
    const isSettled = performance.now() - (this.#changedAt[rank] ?? -Infinity) > DOUBLE_TAP_MS;
    if (move && isSettled) this.#play(move.notation);
  }

  stop() {
    this.#search.abort();
    this.#status.classList.remove("busy");
    this.#hear(null);
  }

  /** Starts anew on `view`, if the person has a decision there. @param {View} view */
  async consider(view) {
    this.stop();
    this.#view = view;
    const isDue = view.to_move === view.seat && view.moves.length > 0;
    this.#note.textContent = this.#switch.checked ? "It shows when it is your move." : "";
    if (!isDue || !this.#switch.checked) return;
    const search = (this.#search = new AbortController());
    this.#note.textContent = "";
    this.#status.classList.add("busy");
    try {
      const path = `${gamePath(view.name)}/advice`;
      await listen(path, { revision: view.revision }, search.signal, ({ advice, method }) => {
        if (advice) this.#hear(advice);
        if (method) this.#method.textContent = method;
      });
    } catch (error) {
      if (!isAbort(error)) this.#note.textContent = messageOf(error);
    }
    if (!search.signal.aborted) this.#status.classList.remove("busy");
  }

  #switched() {
    remember(ADVICE_OFF, this.#switch.checked ? null : "");
    this.#switch.blur();
    if (this.#view) this.consider(this.#view);
  }

  #showAll() {
    this.#showsAll = !this.#showsAll;
    this.#more.textContent = this.#showsAll ? "Less" : MORE;
    this.#hear(this.advice);
  }

  /** @param {Advice | null} advice */
  #hear(advice) {
    if (!advice) this.#changedAt = [];
    this.advice?.moves.forEach(({ notation }, rank) => {
      if (advice && advice.moves[rank]?.notation !== notation)
        this.#changedAt[rank] = performance.now();
    });
    this.advice = advice;
    markMoves(this.#root, advice);
    this.tip.hidden = !this.#switch.checked;
    this.tip.disabled = !advice;
    fill(this.tip);
    this.#gauge.hidden = !advice || !isForWin(advice);
    this.#more.hidden = !advice;
    this.#method.hidden = !advice || !this.#showsAll;
    this.#status.textContent = advice ? depth(advice) : "";
    if (!advice || !this.#view) return fill(this.#rows);

    const { unit } = this.#view.setting;
    const [best] = advice.moves;
    const key = isForWin(advice) ? `Your chance to win, and your final ${unit}.` : "";
    this.#note.textContent = [key, this.#caveat, ...advice.caveats].join(" ").trim();
    this.#gauge.style.setProperty("--share", String(best.win.value));
    fill(this.tip, h("b", "", headline(advice, best)), best.text);
    // The buttons stay while their content changes, so that a tap that has begun is not lost.
    const count = Math.min(advice.moves.length, this.#showsAll ? Infinity : SHOWN);
    if (this.#rows.children.length !== count) {
      const row = (/** @type {number} */ rank) =>
        h("button", { class: "line", onclick: () => this.playRank(rank) });
      fill(this.#rows, range(count).map(row));
    }
    [...this.#rows.children].forEach((row, rank) => {
      fill(row, describeMove(advice, advice.moves[rank], unit));
    });
  }
}
