// Finds a card among many buttons: by its name, its cost, its colour or its kind.

import { fill, h } from "board/dom.js";
import { stepFocus } from "board/taps.js";

const HINT = "Name, cost, colour or kind";
const NOT_OFFERED = "Nothing here fits that. A card that is used up or too dear is not listed.";

/** "Mamma's Baths, 1w" as mammas, baths, 1, w. @param {string} text */
const wordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/\d+|\p{L}+/gu) ?? [];

/**
 * What a button can be found by. A card's face says so in `data-name`, `data-tags` and `data-cost`.
 * @param {HTMLButtonElement} button
 */
function describe(button) {
  const {
    name,
    tags = "",
    cost,
  } = /** @type {HTMLElement | null} */ (button.querySelector("[data-name]"))?.dataset ?? {};
  const key = button.dataset.key ?? "";
  const title = wordsOf(name ?? key);
  return {
    button,
    title: title.join(" "),
    /** The words on it that are meant to be searched for. */
    words: [...title, ...wordsOf(`${tags} ${key}`)],
    text: wordsOf(button.textContent ?? ""),
    cost:
      cost === undefined
        ? null
        : cost
            .split("+")
            .map(wordsOf)
            .filter((term) => term.length),
  };
}

/** @typedef {ReturnType<typeof describe>} Item */

/** A number and the word after it are a part of a cost. @param {string[]} typed */
function parse(typed) {
  const isNumber = (/** @type {string | undefined} */ word) => /^\d/.test(word ?? "");
  const terms = typed.flatMap((word, at) =>
    isNumber(typed[at - 1]) && !isNumber(word) ? [[typed[at - 1], word]] : [],
  );
  const words = typed.filter(
    (word, at) => !isNumber(word) && !isNumber(typed[at - 1]) && word !== "and",
  );
  return { terms, words };
}

/** Whether each of `typed` starts one of `words`. @param {string[]} words @param {string[]} typed */
const hasAll = (words, typed) =>
  typed.every((start) => words.some((word) => word.startsWith(start)));

/** @param {Item} item @param {string[][]} terms */
const costs = ({ cost }, terms) =>
  terms.every(([count, good]) =>
    cost?.some((own) => own[0] === count && (own[1].startsWith(good) || good.startsWith(own[1]))),
  );

/**
 * The items that `query` means. Each looser reading is tried only if the stricter ones find nothing.
 * @param {Item[]} items
 * @param {string} query
 */
function matching(items, query) {
  const typed = wordsOf(query);
  const { terms, words } = parse(typed);
  const phrase = typed.join(" ");
  const isNamed = (/** @type {Item} */ item) => item.title.startsWith(phrase);
  const fits = (/** @type {Item} */ item) => hasAll(item.words, words) && costs(item, terms);
  /** @type {((item: Item) => boolean)[]} */
  const readings = [
    (item) =>
      isNamed(item) || (fits(item) && (!terms.length || item.cost?.length === terms.length)),
    fits,
    (item) => hasAll([...item.words, ...item.text], typed),
  ];
  const found = readings.map((reading) => items.filter(reading)).find((some) => some.length) ?? [];
  const rank = (/** @type {Item} */ item) =>
    [item.title === phrase, isNamed(item), hasAll(item.title.split(" "), words), true].indexOf(
      true,
    );
  return found.toSorted((one, other) => rank(one) - rank(other));
}

/**
 * Buttons under a field that narrows them down. Enter takes the first that is left.
 * @param {HTMLButtonElement[] | (() => HTMLButtonElement[])} buttons Given as a function, they are
 *   made at each search, and shown only while something is typed.
 * @param {string} label
 */
export function searchable(buttons, label = HINT) {
  const search = h("input", {
    type: "search",
    placeholder: HINT,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": label,
    "data-key": label,
  });
  const list = h("div", "choices");
  const known = Array.isArray(buttons) ? buttons.map(describe) : [];
  const show = () => {
    if (!search.value.trim())
      return fill(
        list,
        known.map(({ button }) => button),
      );
    const found = matching(Array.isArray(buttons) ? known : buttons().map(describe), search.value);
    fill(
      list,
      found.length
        ? found.map(({ button }) => button)
        : h("p", "quiet", Array.isArray(buttons) ? NOT_OFFERED : "No card fits that."),
    );
  };
  const element = h("div", "searchable", search, list);
  search.addEventListener("input", () => {
    show();
    if (!Array.isArray(buttons)) element.scrollIntoView({ block: "nearest" });
  });
  search.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") stepFocus(list, "button", 1);
    else if (event.key !== "Enter") return;
    else if (search.value.trim()) list.querySelector("button")?.click();
    event.preventDefault();
    event.stopPropagation();
  });
  // The next card is looked for at once, so the field is emptied and keeps the focus.
  list.addEventListener("click", (event) => {
    if (!search.value || !(event.target instanceof Element && event.target.closest("button")))
      return;
    search.value = "";
    show();
    search.focus({ preventScroll: true });
  });
  show();
  return element;
}
