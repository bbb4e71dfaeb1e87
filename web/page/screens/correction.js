// A correction of a real game. It is a draft until it is done, so nothing moves and nothing is lost.

import { call, gamePath } from "board/api.js";
import { button, h } from "board/dom.js";
import { recall, remember } from "board/storage.js";
import { choice } from "board/widgets.js";
import { capital } from "board/words.js";

/** @typedef {import("board/table.js").Table<any>} Table */
/** @typedef {{position: any, note: string, rules: Changes}} Edit */

const WHOLE_TABLE = "Entered the whole table.";

/** "The number of red seats is 4, not 3". @param {RuleChange} change */
export const changeInWords = ({ label, from, to }) => `${label} is ${to}, not ${from}`;

/**
 * A copy of `position` without the part at `pointer`.
 * @param {unknown} position
 * @param {string} pointer
 */
function without(position, pointer) {
  const copy = JSON.parse(JSON.stringify(position));
  const keys = pointer.split("/").slice(1);
  const last = keys.pop() ?? "";
  const parent = keys.reduce((part, key) => part?.[key], copy);
  if (Array.isArray(parent)) parent.splice(Number(last), 1);
  else if (parent) delete parent[last];
  return copy;
}

export class Correction {
  /** Each holds the whole position after it. @type {Edit[]} */
  #edits = [];
  /** What the list of fields has made of the last edit so far, while that list is shown. @type {any} */
  listed = null;
  /** @type {Checked} */
  checked;
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    this.checked = { problem: view.problem, doubts: [], remedies: [] };
  }

  /** The one that was open at `view` when the page was last left, if any. @param {View} view */
  static resumed(view) {
    const kept = JSON.parse(recall(`draft-${view.name}`) ?? "null");
    if (kept?.revision !== view.revision) return null;
    const correction = new Correction(view);
    correction.#edits = kept.edits;
    correction.listed = kept.listed;
    return correction;
  }

  keep() {
    const kept = { revision: this.#view.revision, edits: this.#edits, listed: this.listed };
    remember(`draft-${this.#view.name}`, JSON.stringify(kept));
  }

  forget() {
    remember(`draft-${this.#view.name}`, null);
  }

  get position() {
    return this.#edits.at(-1)?.position ?? this.#view.position;
  }

  /** @returns {Changes} */
  get rules() {
    return Object.assign({}, ...this.#edits.map(({ rules }) => rules));
  }

  get isEmpty() {
    return !this.#edits.length && !this.listed;
  }

  /** @returns {Action} */
  get action() {
    const note = [...new Set(this.#edits.map((edit) => edit.note))].join(" ");
    return { correct: { position: this.position, note, rules: this.rules, then: null } };
  }

  /** @param {unknown} position @param {string} note @param {Changes} rules */
  add(position, note, rules = {}) {
    this.#edits.push({ position, note, rules });
  }

  undo() {
    if (this.listed) this.listed = null;
    else this.#edits.pop();
  }

  /** Makes an edit of what the list of fields holds. @param {Table} table It shows the last edit. */
  closeList(table) {
    if (!this.listed) return;
    table.drawing.tidy?.(this.listed, table.position, table);
    this.add(this.listed, WHOLE_TABLE);
    this.listed = null;
  }

  async check() {
    const draft = { position: this.position, rules: this.rules };
    this.checked = await call(`${gamePath(this.#view.name)}/check`, draft);
  }

  /** The server's seats, by name. @param {string} message */
  #named(message) {
    return message.replace(/\bseat (\d)/gi, (words, seat) => this.#view.names[seat] ?? words);
  }

  /**
   * The ways out of `problem`: first the guesses that may be wrong, since the real table is right.
   * @param {Table} table
   * @param {Problem} problem
   */
  #waysOut(table, { at }) {
    const correct = table.showing.correct ?? (() => {});
    const remedies = this.checked.remedies.map((changes) => {
      const words = changes.map(changeInWords).join("; and ");
      const rules = Object.fromEntries(changes.map(({ key, to }) => [key, to]));
      return choice(words, `In my copy, ${words}`, () =>
        correct(this.position, `${capital(words)}.`, { rules }),
      );
    });
    const repairs = (table.drawing.repairs?.(table) ?? []).map(([words, mend]) =>
      choice(words, words, () => {
        const draft = structuredClone(table.position);
        mend(draft);
        correct(draft, `${words}.`);
      }),
    );
    // A file may have an entry that no part of the drawing stands for.
    const isStray = !table.wrongPart && !repairs.length && !remedies.length && at !== "";
    const leaveOut = () => correct(without(this.position, at), "Left an entry out.");
    return [
      repairs,
      remedies,
      isStray && choice("Leave it out", `Leave “${at.split("/").at(-1)}” out`, leaveOut),
    ];
  }

  /**
   * What it asks of the person.
   * @param {Table} table It has been drawn.
   * @param {() => unknown} toggleList
   */
  prompt(table, toggleList) {
    const { problem, doubts } = this.checked;
    const label = this.listed ? "Show it on the table" : "Show it as a list";
    const toggle = table.drawing.wholeTable && button(label, toggleList, { class: "button plain" });
    if (this.listed) return [h("h2", "", "Enter what you see, then press Done"), toggle];
    if (!problem) {
      const warnings = doubts.map((doubt) => h("p", "problem", this.#named(doubt)));
      return [h("h2", "", "Tap any part to correct it, then press Done"), warnings, toggle];
    }
    const where = table.wrongPart ? `${table.wrongPart}: ` : "";
    const rest = this.checked.remedies.length
      ? "If your table is right, one of our guesses is wrong. Otherwise, correct the marked part."
      : "Correct the marked part, or undo.";
    return [
      h("h2", "", "That does not fit yet"),
      h("p", "problem", capital(`${where}${this.#named(problem.message)}.`)),
      h("p", "quiet", rest),
      h("div", "choices menu", this.#waysOut(table, problem)),
      toggle,
    ];
  }
}
