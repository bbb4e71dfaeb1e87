// Small controls that several screens share.

import { button, h } from "board/dom.js";
import { searchable } from "board/search.js";
import { stepFocus } from "board/taps.js";

/** More choices than this get a search field. */
const FEW = 14;
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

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
  dialog.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    stepFocus(dialog, ".choice, .chip, .actions .button", ARROWS[event.key]);
  });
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
 * Buttons, with a field that narrows them down if they are many.
 * @param {HTMLButtonElement[]} buttons
 */
export function choices(buttons) {
  return buttons.length > FEW ? searchable(buttons) : h("div", "choices", buttons);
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
 * Asks which of some things to do, and does it.
 * @param {string} title
 * @param {[string, () => unknown][]} entries Each with its label.
 * @param {string} [explanation]
 */
export async function menu(title, entries, explanation = "") {
  const chosen = await sheet(title, (close) => [
    h("p", "", explanation),
    h(
      "div",
      "choices menu",
      entries.map(([label]) => choice(label, label, () => close(label))),
    ),
  ]);
  await entries.find(([label]) => label === chosen)?.[1]();
}

/**
 * Whether the person really wants what `yes` says.
 * @param {string} title
 * @param {Child} explanation
 * @param {string} yes
 */
export async function isConfirmed(title, explanation, yes) {
  const answer = await sheet(title, (close) => [
    explanation,
    h(
      "div",
      "actions",
      button("Cancel", () => close()),
      button(yes, () => close(yes), { class: "button primary" }),
    ),
  ]);
  return answer === yes;
}

/**
 * Each seat's score, line by line.
 * @param {ScoreSheet[]} sheets
 * @param {string[]} names
 * @param {string} unit
 */
export function scoreSheets(sheets, names, unit) {
  const line = (/** @type {ScoreLine} */ { label, amount }) =>
    h("li", "part", label, h("span", "", String(amount).replace("-", "−")));
  const lines = sheets.map((sheet, seat) => [
    h(
      "li",
      "",
      token(names, seat),
      names[seat],
      h("b", "", `${totalOf(sheet)} ${unit}${sheet.is_whole ? "" : "?"}`),
    ),
    sheet.lines.length > 1 && sheet.lines.map(line),
    !sheet.is_whole && h("li", "part", "Their hidden cards are not counted."),
  ]);
  return h("ul", "scores", lines);
}

/** @param {ScoreSheet} sheet */
export const totalOf = ({ lines }) => lines.reduce((sum, { amount }) => sum + amount, 0);
