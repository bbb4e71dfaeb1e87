// The tutor, which stops a mistake before it is played.

import { complain, gamePath, listen } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { gradeTag } from "board/review/verdict.js";
import { recall, remember } from "board/storage.js";
import { sheet } from "board/widgets.js";

export const TUTOR_ON = "tutor-on";
/** Most moves are passed sooner than this, and the screen then stays as it is. */
const UNNOTICED_MS = 400;

/** Whether the person plays the move in spite of `mistake`. @param {string} text @param {Mistake} mistake */
async function insists(text, mistake) {
  const better = h("div", { "aria-live": "polite" });
  const reveal = () =>
    fill(better, h("p", "", "Better: ", h("b", "", mistake.better)), h("p", "quiet", mistake.why));
  fill(better, button("Show the better move", reveal, { class: "button plain" }));
  const answer = await sheet("Are you sure?", (close) => [
    h("p", "", h("b", "", text)),
    h("p", "", gradeTag(mistake), ` It costs ${mistake.cost}.`),
    better,
    h(
      "div",
      "actions",
      button("Play it anyway", () => close("play")),
      button("Take it back", () => close(), { class: "button primary", autofocus: true }),
    ),
  ]);
  return answer === "play";
}

export class Tutor {
  #switch = h("input", { type: "checkbox", role: "switch", checked: recall(TUTOR_ON) !== null });
  control = h(
    "label",
    { title: "It stops you before a mistake" },
    this.#switch,
    h("h2", "", "Tutor"),
  );
  /** The weighing that is under way. @type {AbortController | null} */
  #weighing = null;

  constructor() {
    this.#switch.addEventListener("change", () =>
      remember(TUTOR_ON, this.#switch.checked ? "" : null),
    );
  }

  toggle() {
    this.#switch.click();
  }

  /** Drops the move that is being weighed, and says whether there was one. */
  takeBack() {
    this.#weighing?.abort();
    return this.#weighing !== null;
  }

  /**
   * What is wrong with a move, or null if it may be played, or undefined if it was taken back meanwhile.
   * @param {View} view
   * @param {string} notation
   * @param {HTMLElement} prompt Where it says that it is looking.
   */
  async #weigh(view, notation, prompt) {
    const weighing = (this.#weighing = new AbortController());
    /** @type {Mistake | null | undefined} */
    let found;
    const skip = () => {
      found = null;
      weighing.abort();
    };
    const looking = [
      h("h2", "", h("span", "status busy", "The tutor is looking")),
      button("Play it now", skip),
    ];
    const timer = setTimeout(() => fill(prompt, looking), UNNOTICED_MS);
    const asked = { revision: view.revision, notation };
    await listen(`${gamePath(view.name)}/tutor`, asked, weighing.signal, ({ verdict }) => {
      if (verdict) found = verdict.mistake;
    }).catch(complain);
    clearTimeout(timer);
    this.#weighing = null;
    return found;
  }

  /**
   * Whether the move is to be played.
   * @param {View} view
   * @param {string} notation
   * @param {HTMLElement} prompt
   * @param {() => unknown} onStop Called before the person is asked.
   */
  async allows(view, notation, prompt, onStop) {
    if (!this.#switch.checked || view.to_move !== view.seat) return true;
    const mistake = await this.#weigh(view, notation, prompt);
    if (!mistake) return mistake === null;
    onStop();
    return insists(view.moves.find((move) => move.notation === notation)?.text ?? "", mistake);
  }
}
