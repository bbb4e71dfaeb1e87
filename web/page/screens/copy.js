// "My copy": the numbers on one's own boards, and what they do to the main question.

import { Refusal, call, isAbort, listen, messageOf, reportLink } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { dropdown } from "board/fields.js";
import { RuleForm, nameOf, written } from "board/screens/rule-form.js";
import { loadDrawing } from "board/table.js";
import { header, progressBar } from "board/widgets.js";
import { counted } from "board/words.js";

/** By the divisor of the question's games. @type {Record<string, string>} */
const EFFORTS = { 4: "Quick: a quarter of the games", 1: "In full" };

/** @param {Finding} finding */
const answerOf = ({ answer, warnings, folder }) => [
  answer.map((paragraph) => h("p", "", paragraph)),
  warnings.map((warning) => h("p", "quiet", warning)),
  h("a", { href: reportLink(folder), target: "_blank" }, "The full report"),
];

class CopyScreen {
  #status = h("div", { "aria-live": "polite" });
  #progress = h("div", "results");
  #results = h("div", "results");
  #effort = "4";
  #running = new AbortController();

  /** @param {HTMLElement} root @param {AbortSignal} signal @param {string} path @param {CopyForm} copy @param {string} [question] */
  constructor(root, signal, path, copy, question) {
    this.path = path;
    this.copy = copy;
    this.question = question;
    this.form = new RuleForm(copy.unknowns, copy.own);
    signal.addEventListener("abort", () => this.#running.abort());
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#save();
    };
    const run = async () => (await this.#save()) && this.#run();
    const form = h(
      "form",
      { class: "panel", onsubmit },
      h(
        "p",
        "",
        "Some numbers of the model are guesses. Type those that your own boards show, and leave the rest empty. The ones that matter most come first.",
      ),
      this.form.element,
      question &&
        dropdown(
          "Run",
          ["4", "1"],
          this.#effort,
          (effort) => (this.#effort = effort),
          (effort) => EFFORTS[effort],
        ),
      h(
        "div",
        "actions",
        h("button", "button", "Save"),
        question && button("Save, and see what changes", run, { class: "button primary" }),
      ),
      this.#status,
      this.#progress,
    );
    fill(root, header(`My copy of ${copy.title}`), h("main", "page", form, this.#results));
  }

  /** @param {unknown} error */
  #report(error) {
    if (isAbort(error)) return;
    const field = error instanceof Refusal && error.field;
    if (field) this.form.point(field, `${messageOf(error)}.`);
    fill(
      this.#status,
      h("p", "problem", field ? "Nothing was saved. Correct the marked number." : messageOf(error)),
    );
  }

  /** Says whether the numbers are saved. */
  async #save() {
    // Only what was changed here is sent, so that the numbers saved in another window stay.
    const values = await this.form.changes();
    if (!values) return false;
    const before = JSON.stringify(this.copy.own);
    try {
      this.copy = await call(this.path, { values });
    } catch (error) {
      this.#report(error);
      return false;
    }
    const { own, unknowns, file } = this.copy;
    this.form.reset(own);
    const known = counted(unknowns.filter(({ key }) => key in own).length, "number");
    fill(this.#status, h("p", "", `Saved ${known} in ${file}. New games use them.`));
    if (JSON.stringify(own) === before) return true;
    // What was found, or is being found, is for other numbers.
    fill(this.#results);
    if (this.#progress.children.length) this.#run();
    return true;
  }

  async #run() {
    this.#running.abort();
    const running = (this.#running = new AbortController());
    const bar = h("div", "", progressBar({ what: "Starting", done: 0, total: null }));
    fill(
      this.#progress,
      bar,
      h(
        "div",
        "actions",
        button("Stop", () => running.abort()),
      ),
    );
    fill(this.#results);
    const asked = { experiment: this.question, one_in: Number(this.#effort) };
    await listen(`${this.path}/run`, asked, running.signal, ({ progress, comparison }) => {
      if (progress) fill(bar, progressBar(progress));
      if (comparison) this.#show(comparison);
    }).catch((error) => this.#report(error));
    if (bar.isConnected) fill(this.#progress);
  }

  /** @param {Comparison} comparison */
  #show({ changes, look_up: lookUp, own: found, shipped }) {
    const { unknowns, own } = this.copy;
    const changed = unknowns.filter(
      ({ key, value }) => key in own && written(own[key]) !== written(value),
    );
    const line = (/** @type {Unknown} */ rule) =>
      h("li", "", `${nameOf(rule)}: ${written(rule.value)} → `, h("b", "", written(own[rule.key])));
    const next = unknowns.find(({ key }) => key === lookUp);
    fill(
      this.#results,
      h(
        "section",
        "panel",
        h("h2", "", "What changed"),
        changed.length
          ? h("ul", "", changed.map(line))
          : h("p", "", "Your numbers are the ones that we guessed."),
        changes.map((sentence) => h("p", "", sentence)),
        next && [
          h(
            "p",
            "",
            "Next, look up ",
            h("b", "", next.label || next.note),
            next.where ? `. Where: ${next.where}.` : ".",
          ),
          h(
            "div",
            "actions",
            button("Enter it", () => this.form.point(next.key)),
          ),
        ],
      ),
      h("section", "panel", h("h2", "", "The advice with your numbers"), answerOf(found)),
      h(
        "details",
        "panel",
        h("summary", "", "The advice with our guesses"),
        h("div", "results", answerOf(shipped)),
      ),
    );
    this.#results.scrollIntoView({ behavior: "smooth" });
  }
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} game */
export async function showCopy(root, signal, game) {
  const path = `copy/${encodeURIComponent(game)}`;
  /** @type {CopyForm} */
  const copy = await call(path);
  const { question } = await loadDrawing(copy, game);
  new CopyScreen(root, signal, path, copy, question);
}
