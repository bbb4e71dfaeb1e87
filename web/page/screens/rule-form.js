// The fields for the numbers that had to be guessed.

import { call } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { isConfirmed, sheet } from "board/widgets.js";
import { capital } from "board/words.js";

/** The numbers that are shown before the rest are asked for. */
const FIRST = 10;
/** @type {Record<string, string>} */
const WORDS = { "": "not known", true: "yes", false: "no" };

/** @param {RuleValue} value @returns {string} */
export const written = (value) =>
  Array.isArray(value) ? value.map(written).join(", ") : String(value);

/** What a field holds for a value. @param {RuleValue | undefined} value */
const fieldText = (value) => (value === undefined ? "" : written(value) || "[]");

/** @param {Unknown} rule */
export const nameOf = ({ note, label, key }) => capital(note || label || key);

/** @param {Unknown} rule @param {string} value */
function inputFor({ key, value: shipped, choices }, value) {
  if (choices && !Array.isArray(shipped)) {
    const option = (/** @type {string} */ name) =>
      h("option", { value: name, selected: name === value }, WORDS[name] ?? name);
    return h(
      "select",
      { name: key },
      [...new Set(["", ...choices.map(written), value])].map(option),
    );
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

export class RuleForm {
  #unknowns;
  #values;

  /** @param {Unknown[]} unknowns @param {Rules} values Those that are known. */
  constructor(unknowns, values) {
    this.#unknowns = unknowns;
    this.#values = values;
    const rows = unknowns.map((rule) => this.#row(rule));
    const rest = rows.slice(FIRST);
    this.element = h(
      "div",
      "fields rules",
      rows.slice(0, FIRST),
      rest.length > 0 && h("details", "", h("summary", "", `${rest.length} more`), rest),
    );
  }

  /** @param {Unknown} rule */
  #row(rule) {
    const usual = rule.range ? `, and likely ${rule.range.join(" to ")}` : "";
    const shipped = written(rule.value);
    const guess = `Our guess is ${WORDS[shipped] ?? shipped}${usual}.${rule.where ? ` Where: ${rule.where}.` : ""}`;
    const label = h("span", "", nameOf(rule), h("small", "", guess), h("small", "problem"));
    return h("label", "field", label, inputFor(rule, fieldText(this.#values[rule.key])));
  }

  /** @param {string} key */
  #field(key) {
    return /** @type {HTMLInputElement | null} */ (
      this.element.querySelector(`[name="${CSS.escape(key)}"]`)
    );
  }

  /** Shows `values` in every field. @param {Rules} values */
  reset(values) {
    this.#values = values;
    for (const rule of this.#unknowns) {
      const field = this.#field(rule.key);
      const text = fieldText(values[rule.key]);
      if (field?.value !== text) field?.replaceWith(inputFor(rule, text));
    }
  }

  /** Brings a field into sight, with what is wrong with it, if anything. @param {string} key */
  point(key, problem = "") {
    const field = this.#field(key);
    if (!field) return;
    field.closest("details")?.setAttribute("open", "");
    field.ariaInvalid = String(problem !== "");
    fill(field.closest("label")?.querySelector(".problem") ?? h("p"), problem);
    field.scrollIntoView({ block: "center" });
    field.focus({ preventScroll: true });
  }

  /**
   * The fields that were changed here, as typed, or null if the person takes back an unlikely number.
   * @returns {Promise<Changes | null>}
   */
  async changes() {
    for (const field of this.element.querySelectorAll("[name]")) field.ariaInvalid = "false";
    for (const problem of this.element.querySelectorAll(".problem")) fill(problem);
    const typed = (/** @type {Unknown} */ { key }) => this.#field(key)?.value ?? "";
    const changed = this.#unknowns.filter(
      (rule) => typed(rule) !== fieldText(this.#values[rule.key]),
    );
    const unlikely = changed.filter((rule) => {
      const number = parseFloat(typed(rule));
      return rule.range && (number < rule.range[0] || number > rule.range[1]);
    });
    const doubt = (/** @type {Unknown} */ rule) =>
      h(
        "p",
        "",
        `${nameOf(rule)}: `,
        h("b", "", typed(rule)),
        `. We expected ${rule.range?.join(" to ")}.`,
      );
    if (
      unlikely.length &&
      !(await isConfirmed("Is that right?", unlikely.map(doubt), "Yes, my copy says so"))
    ) {
      this.point(unlikely[0].key);
      return null;
    }
    return Object.fromEntries(changed.map((rule) => [rule.key, typed(rule)]));
  }
}

/**
 * Asks for other numbers in a game that is under way.
 * @param {Setting} setting
 * @returns {Promise<Changes | null>}
 */
export async function askForRules({ game, rules }) {
  /** @type {CopyForm} */
  const { unknowns } = await call(`copy/${encodeURIComponent(game)}`);
  const form = new RuleForm(unknowns, rules);
  const answer = await sheet("Change a number", (close) => {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      close("done");
    };
    const actions = h(
      "div",
      "actions",
      button("Cancel", () => close()),
      h("button", "button primary", "OK"),
    );
    return h(
      "form",
      { onsubmit },
      h("p", "", "The game goes on with your numbers, and My copy keeps them."),
      form.element,
      actions,
    );
  });
  const changes = answer ? await form.changes() : null;
  const given = Object.entries(changes ?? {}).filter(([, value]) => value.trim());
  return given.length ? Object.fromEntries(given) : null;
}
