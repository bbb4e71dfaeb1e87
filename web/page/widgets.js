// Small controls that several screens share.

import { button, fill, h } from "board/dom.js";
import { fold } from "board/words.js";

/** More choices than this get a search field. */
const FEW = 14;

/** @param {string} title @param {...Child} tools */
export function header(title, ...tools) {
  document.title = title ? `${title} · innsight` : "innsight";
  const home = h("a", { class: "brand", href: "#/" }, "innsight");
  return h("header", "top", home, h("h1", "", title), h("nav", "", tools));
}

/** A seat's marker: its number among the rivals. @param {string[]} names @param {number} seat */
export function token(names, seat) {
  const own = names.indexOf("You");
  const number = own >= 0 && seat > own ? seat : seat + 1;
  const text = seat === own ? "You" : number;
  return h("span", { class: `token seat-${seat === own ? 0 : number}`, title: names[seat] }, text);
}

/** @param {Progress} progress */
export function progressBar({ what, done, total }) {
  const count = total ? `: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}` : "…";
  return h(
    "label",
    "progress",
    what + count,
    h("progress", total ? { max: total, value: done } : {}),
  );
}

/**
 * A dialog: on a phone, a sheet from the bottom. Escape or a tap beside it closes it.
 * @param {string} title
 * @param {(close: (result?: string) => void) => Child} content
 * @returns {Promise<string>} What `close` was given, or "" if it was dismissed.
 */
export function sheet(title, content) {
  const dialog = h("dialog", { "aria-label": title });
  const close = (result = "") => dialog.close(result);
  const cross = button("✕", () => close(), { class: "button plain", "aria-label": "Close" });
  // The cross comes last, so that the focus starts on the content.
  dialog.append(h("div", "sheet", h("h2", "", title), content(close), cross));
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * Buttons, with a field that narrows them down if they are many. Enter takes the first that is left.
 * @param {HTMLButtonElement[]} buttons
 */
export function choices(buttons) {
  const list = h("div", "choices", buttons);
  if (buttons.length <= FEW) return list;
  const hint = "Search by name, cost or effect";
  const search = h("input", { type: "search", placeholder: hint, "aria-label": hint });
  const matching = () => {
    const words = fold(search.value).split(" ");
    const has = (/** @type {string} */ text) => words.every((word) => text.includes(word));
    const named = buttons.filter((one) => has(fold(one.dataset.key ?? "")));
    return [...new Set([...named, ...buttons.filter((one) => has(fold(one.textContent ?? "")))])];
  };
  search.addEventListener("input", () => fill(list, matching()));
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    matching()[0]?.click();
  });
  return h("div", "searchable", search, list);
}

/**
 * @param {string} name
 * @param {Child} content
 * @param {() => unknown} onclick
 */
export function choice(name, content, onclick) {
  return h("button", { type: "button", class: "choice", "data-key": name, onclick }, content);
}

/**
 * Asks for one of `names`. It resolves to "" if none is chosen.
 * @param {string} title
 * @param {string[]} names
 * @param {(name: string) => Child} show
 */
export function pick(title, names, show) {
  return sheet(title, (close) =>
    choices(names.map((name) => choice(name, show(name), () => close(name)))),
  );
}

/**
 * A whole number, to type or to tap up and down.
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => unknown} change
 * @param {Child} [picture]
 */
export function stepper(label, value, change, picture) {
  const input = h("input", {
    type: "number",
    min: 0,
    value,
    inputmode: "numeric",
    "aria-label": label,
  });
  const typed = () => Math.max(0, Math.round(input.valueAsNumber || 0));
  const step = (/** @type {number} */ by) => {
    input.valueAsNumber = Math.max(0, typed() + by);
    change(typed());
  };
  input.addEventListener("input", () => change(typed()));
  input.addEventListener("focus", () => input.select());
  const less = button("−", () => step(-1), { "aria-label": `Less: ${label}` });
  const more = button("+", () => step(1), { "aria-label": `More: ${label}` });
  return h("div", "field", h("span", "", picture, label), h("span", "stepper", less, input, more));
}

/**
 * A stepper for each of `names`, which keeps `counts` up to date.
 * @param {Counts} counts
 * @param {string[]} names
 * @param {(name: string) => Child} picture
 */
export function tally(counts, names, picture) {
  const change = (/** @type {string} */ name, /** @type {number} */ count) => {
    if (count) counts[name] = count;
    else delete counts[name];
  };
  return names.map((name) =>
    stepper(name, counts[name] ?? 0, (count) => change(name, count), picture(name)),
  );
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
