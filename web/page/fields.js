// The fields of a form. Each keeps itself up to date, and most take one tap for one thing on the table.

import { button, fill, h } from "board/dom.js";
import { capital, range } from "board/words.js";

/** More than any table has. An impossible position may claim any number. */
const MOST_SHOWN = 30;

/** @param {Child} label @param {...Child} controls */
const row = (label, ...controls) =>
  h("div", "field tapped", h("span", "", label), h("span", "chips", controls));

/** @param {string} name @param {Child} content @param {() => unknown} onclick */
export const chip = (name, content, onclick) =>
  h(
    "button",
    {
      type: "button",
      class: "chip",
      "aria-label": name,
      "data-key": name,
      "data-repeats": true,
      onclick,
    },
    content,
  );

/** @param {string} label @param {number} value @param {(value: number) => unknown} change */
function numberInput(label, value, change) {
  const input = h("input", {
    type: "number",
    min: 0,
    value,
    inputmode: "numeric",
    "aria-label": label,
  });
  input.addEventListener("input", () => change(Math.max(0, Math.round(input.valueAsNumber || 0))));
  input.addEventListener("focus", () => input.select());
  return input;
}

/**
 * A whole number, to type or to tap up and down.
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => unknown} change
 * @param {Child} [picture]
 */
export function stepper(label, value, change, picture) {
  const input = numberInput(label, value, change);
  const stepping = (
    /** @type {string} */ sign,
    /** @type {string} */ name,
    /** @type {number} */ by,
  ) =>
    button(
      sign,
      () => change((input.valueAsNumber = Math.max(0, Math.round(input.valueAsNumber || 0) + by))),
      { "aria-label": `${name}: ${label}`, "data-repeats": true },
    );
  const controls = h("span", "stepper", stepping("−", "Less", -1), input, stepping("+", "More", 1));
  return h("div", "field", h("span", "", picture, label), controls);
}

/**
 * A chip for each of `options`, of which one is pressed.
 * @template {string | number} T
 * @param {string} label
 * @param {T[]} options
 * @param {T} value
 * @param {(option: T) => unknown} change
 * @param {(option: T) => Child} show
 */
function pressable(label, options, value, change, show) {
  const press = (/** @type {T} */ chosen) =>
    all.forEach((one, place) =>
      one.setAttribute("aria-pressed", String(options[place] === chosen)),
    );
  const all = options.map((option) =>
    chip(`${label}: ${option}`, show(option), () => {
      press(option);
      change(option);
    }),
  );
  press(value);
  return { all, press };
}

/**
 * One of a few options.
 * @template {string | number} T
 * @param {string} label
 * @param {T[]} options
 * @param {T} value
 * @param {(option: T) => unknown} change
 * @param {(option: T) => Child} show
 */
export function chips(label, options, value, change, show = (option) => capital(String(option))) {
  return row(label, pressable(label, options, value, change, show).all);
}

/**
 * A number that is usually small: a chip for each of `usual`, and a field for any other.
 * @param {string} label
 * @param {number[]} usual
 * @param {number} value
 * @param {(value: number) => unknown} change
 * @param {Child} [shown] What stands for the label.
 */
export function counter(label, usual, value, change, shown = label) {
  const { all, press } = pressable(
    label,
    usual,
    value,
    (count) => change((input.valueAsNumber = count)),
    String,
  );
  const input = numberInput(label, value, (count) => {
    press(count);
    change(count);
  });
  return row(shown, all, input);
}

/**
 * A heap of pieces. A tap on one of `names` adds it, and a tap on a piece takes it away.
 * @param {string} label
 * @param {Counts} counts It is changed in place.
 * @param {string[]} names
 * @param {(name: string) => Child} picture
 */
export function heapField(label, counts, names, picture) {
  const heap = h("span", "chips heap");
  const change = (/** @type {string} */ name, /** @type {number} */ by) => {
    counts[name] = Math.min(counts[name] ?? 0, MOST_SHOWN) + by;
    if (!counts[name]) delete counts[name];
    draw();
  };
  const pieces = (/** @type {string} */ name) =>
    range(Math.min(counts[name] || 0, MOST_SHOWN)).map(() =>
      chip(`${label}: take away ${name}`, picture(name), () => change(name, -1)),
    );
  const draw = () => fill(heap, Object.keys(counts).map(pieces));
  draw();
  const adders = names.map((name) =>
    chip(`${label}: add ${name}`, ["+", picture(name)], () => change(name, 1)),
  );
  return h("div", "field tapped", h("span", "", label), h("span", "chips", adders), heap);
}

/**
 * @param {string} label
 * @param {string[]} names
 * @param {string} value
 * @param {(name: string) => unknown} change
 * @param {(name: string) => string} show
 */
export function dropdown(label, names, value, change, show = (name) => name) {
  const option = (/** @type {string} */ name) =>
    h("option", { value: name, selected: name === value }, show(name));
  const select = h("select", { "data-key": label, "aria-label": label }, names.map(option));
  select.addEventListener("change", () => change(select.value));
  return h("label", "field", h("span", "", label), select);
}

/** @param {string} label @param {boolean} value @param {(value: boolean) => unknown} change */
export function checkbox(label, value, change) {
  const input = h("input", { type: "checkbox", checked: value, "data-key": label });
  input.addEventListener("change", () => change(input.checked));
  return h("label", "field", h("span", "", label), input);
}
