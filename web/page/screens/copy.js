// "My copy": the numbers on one's own boards, and what they do to the main question.

import { call, isAbort, listen, messageOf } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { loadDrawing } from "board/table.js";
import { dropdown, header, progressBar } from "board/widgets.js";
import { capital, counted, estimate, signed } from "board/words.js";

/** The numbers that are shown before the rest are asked for. */
const FIRST = 10;
const EFFORTS = { 200: "A glance", 2000: "Quick", 0: "In full" };

/** @param {RuleValue} value @returns {string} */
const written = (value) => (Array.isArray(value) ? value.map(written).join(", ") : String(value));

/** What a field holds for the person's own value. @param {RuleValue | undefined} own */
const fieldText = (own) => (own === undefined ? "" : written(own) || "[]");

/** @param {Unknown} rule @param {RuleValue | undefined} own */
function inputFor({ key, value: shipped, choices }, own) {
  const value = fieldText(own);
  if (choices && !Array.isArray(shipped)) {
    const names = new Set(["", ...choices.map(written), value]);
    const words = /** @type {Record<string, string>} */ ({
      "": "not known",
      true: "yes",
      false: "no",
    });
    const option = (/** @type {string} */ name) =>
      h("option", { value: name, selected: name === value }, words[name] ?? name);
    return h("select", { name: key }, [...names].map(option));
  }
  const inputmode = typeof shipped === "number" ? "numeric" : "text";
  return h("input", {
    name: key,
    value,
    inputmode,
    placeholder: written(shipped),
    autocomplete: "off",
  });
}

/** @param {Unknown} rule @param {RuleValue | undefined} own */
function ruleRow(rule, own) {
  const usual = rule.range ? `, likely ${rule.range.join(" to ")}` : "";
  const guess = `${capital(rule.provenance)}: ${written(rule.value)}${usual}.${rule.where ? ` Where: ${rule.where}.` : ""}`;
  const label = h("span", "", capital(rule.note || rule.key), h("small", "", guess));
  return h("label", "field", label, inputFor(rule, own));
}

/** @param {Comparison} comparison */
function changesTable({ unit, shipped, own }) {
  const row = (/** @type {Finding["rows"][number]} */ mine) => {
    const theirs = shipped.rows.find(({ arm, bot }) => arm === mine.arm && bot === mine.bot);
    if (!theirs) return null;
    const isClear = mine.score.low > theirs.score.high || mine.score.high < theirs.score.low;
    const change = h(isClear ? "b" : "span", "", signed(mine.score.value - theirs.score.value));
    const cells = [estimate(theirs.score), estimate(mine.score), change];
    const name = h("th", "", mine.bot, h("small", "", mine.arm));
    return h(
      "tr",
      "",
      name,
      cells.map((cell) => h("td", "", cell)),
    );
  };
  const titles = [`Mean ${unit}`, "Shipped", "Yours", "Change"];
  const head = h(
    "tr",
    "",
    titles.map((title) => h("th", "", title)),
  );
  const table = h("table", "", h("thead", "", head), h("tbody", "", own.rows.map(row)));
  return h("div", "scrolls", table);
}

/** @param {Comparison} comparison @param {CopyForm} copy */
function outcome(comparison, { unknowns, own }) {
  const finding = (
    /** @type {string} */ title,
    /** @type {Finding} */ { answer, warnings, folder },
  ) =>
    h(
      "section",
      "panel",
      h("h2", "", title),
      answer.map((paragraph) => h("p", "", paragraph)),
      warnings.map((warning) => h("p", "quiet", warning)),
      h("p", "quiet", `The full report is ${folder}/report.html.`),
    );
  const changed = unknowns.filter(
    ({ key, value }) => key in own && written(own[key]) !== written(value),
  );
  const line = (/** @type {Unknown} */ { note, key, value }) =>
    h("li", "", `${capital(note || key)}: ${written(value)} → `, h("b", "", written(own[key])));
  return [
    finding("With your numbers", comparison.own),
    h(
      "section",
      "panel",
      h("h2", "", "What changed"),
      changed.length
        ? h("ul", "", changed.map(line))
        : h("p", "", "Your numbers are the shipped ones."),
      changesTable(comparison),
      h("p", "quiet", "Intervals are 95%. A change is bold where the two do not overlap."),
    ),
    finding("With the shipped numbers", comparison.shipped),
  ];
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} game */
export async function showCopy(root, signal, game) {
  const path = `copy/${encodeURIComponent(game)}`;
  /** @type {CopyForm} */
  let copy = await call(path);
  const { question } = await loadDrawing(copy, game);
  const status = h("div", { "aria-live": "polite" });
  const results = h("div", "results");
  let games = "2000";
  let running = new AbortController();
  signal.addEventListener("abort", () => running.abort());

  async function save() {
    // Only what was changed here is sent, so that the numbers saved in another window stay.
    const fields = [...new FormData(form)];
    const changed = fields.filter(([key, value]) => String(value) !== fieldText(copy.own[key]));
    copy = await call(path, { values: Object.fromEntries(changed) });
    for (const rule of copy.unknowns)
      form.querySelector(`[name="${rule.key}"]`)?.replaceWith(inputFor(rule, copy.own[rule.key]));
    const known = copy.unknowns.filter(({ key }) => key in copy.own).length;
    fill(
      status,
      h("p", "", `Saved ${counted(known, "number")} in ${copy.file}. New games use them.`),
    );
  }

  async function saveAndRun() {
    running.abort();
    running = new AbortController();
    await save();
    const saved = [...status.children];
    const bar = h("div", "", progressBar({ what: "Starting", done: 0, total: null }));
    const stop = button("Stop", () => running.abort());
    fill(status, bar, stop);
    fill(results);
    try {
      const asked = { experiment: question, games: Number(games) || null };
      await listen(`${path}/run`, asked, running.signal, ({ progress, comparison }) => {
        if (progress) fill(bar, progressBar(progress));
        if (comparison) fill(results, outcome(comparison, copy));
      });
      results.scrollIntoView({ behavior: "smooth" });
    } finally {
      if (stop.isConnected) fill(status, saved);
    }
  }

  /** @param {() => Promise<void>} job */
  const reporting = (job) => async () => {
    const marked = (/** @type {string} */ message) => {
      for (const field of form.querySelectorAll("[name]")) {
        const isWrong = message.includes(`\`${field.getAttribute("name")}\``);
        field.ariaInvalid = String(isWrong);
        if (isWrong) field.closest("details")?.setAttribute("open", "");
      }
    };
    marked("");
    try {
      await job();
    } catch (error) {
      if (isAbort(error)) return;
      marked(messageOf(error));
      fill(status, h("p", "problem", messageOf(error)));
    }
  };

  const rows = copy.unknowns.map((rule) => ruleRow(rule, copy.own[rule.key]));
  const rest = rows.slice(FIRST);
  const form = h(
    "form",
    { class: "panel fields", onsubmit: (event) => event.preventDefault() },
    h(
      "p",
      "",
      "Some numbers of the model are guesses. Type those that your own boards show, and leave the rest empty. The ones that matter most come first.",
    ),
    rows.slice(0, FIRST),
    rest.length > 0 && h("details", "", h("summary", "", `${rest.length} more`), rest),
  );
  const effort = (/** @type {string} */ count) =>
    EFFORTS[/** @type {keyof EFFORTS} */ (Number(count))] +
    (Number(count) ? `: ${count} games a strategy` : "");
  const controls = h(
    "section",
    "panel",
    question && dropdown("Run", ["200", "2000", "0"], games, (count) => (games = count), effort),
    h(
      "div",
      "actions",
      button("Save", reporting(save)),
      question &&
        button("Save, and see what changes", reporting(saveAndRun), { class: "button primary" }),
    ),
    status,
  );
  fill(root, header(`My copy of ${copy.title}`), h("main", "page", form, controls, results));
}
