// Cards and goods, drawn from the ruleset's own words.

import { h, icon } from "board/dom.js";
import { fold, titled } from "board/words.js";

/** @type {Record<string, string>} */
const SHAPES = {
  wood: "M2 17L17 2l5 5L7 22z",
  stone: "M2 20l2-10 7-6 8 4 3 12z",
  food: "M12 7c5-3 10 0 9 7-1 6-5 9-9 7-4 2-8-1-9-7-1-7 4-10 9-7zm0-1c0-3 2-5 5-5 0 3-2 5-5 5z",
  gold: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm-3 7h6v6H9z",
  worker: "M12 1a4.5 4.5 0 1 1 0 9 4.5 4.5 0 0 1 0-9zM3 23c0-8 3-12 9-12s9 4 9 12z",
  raze: "M22 2v5L12 17l3 3-2 2-4-4-4 4-3-3 4-4-4-4 2-2 3 3L17 2z",
  defence: "M12 1l10 4c0 9-3 15-10 18C5 20 2 14 2 5z",
  point: "M12 1l3.3 7.4 8 .8-6 5.4L19 22.5l-7-4.1-7 4.1 1.7-7.9-6-5.4 8-.8z",
  card: "M5 1h14v22H5z",
  location: "M12 2l11 10h-3v10H4V12H1z",
};
/** An amount of a good, such as "2 wood" or "1 faction card". */
const AMOUNT =
  /(\d+ (?:common |faction )?(?:wood|stone|food|gold|worker|raze|defence|point|card|location)s?)/;
/** The letters of the colours. Two are needed where their first is shared. @type {Record<string, string>} */
const COLOUR_LETTERS = {
  brown: "Br",
  grey: "Gy",
  red: "R",
  pink: "Pk",
  gold: "Go",
  blue: "Bl",
  black: "Bk",
  purple: "Pu",
};

/** @param {string} name A good, or an amount of one. */
export function goodIcon(name) {
  const good = Object.keys(SHAPES).find((known) => name.includes(known));
  return good && icon(SHAPES[good], `icon good-${good}`);
}

/** Words with a picture in each amount. @param {string} text */
export function illustrated(text) {
  const part = (/** @type {string} */ words, /** @type {number} */ index) => {
    if (index % 2 === 0) return words;
    const [count, ...good] = words.split(" ");
    return h("span", "amount", count, goodIcon(words), good.join(" "));
  };
  return text.split(AMOUNT).map(part);
}

/** Goods as numbers and pictures, with their words for a pointer, a search and a screen reader. @param {string} text */
function compact(text) {
  const term = (/** @type {string} */ words) =>
    h(
      "span",
      { class: "amount", title: words },
      parseInt(words) || "",
      goodIcon(words),
      h("span", "unseen", ` ${words.replace(/^\d+ /, "")} `),
    );
  return text.split(" + ").map(term);
}

/** @type {WeakMap<Rules, Map<string, SettlersCard>>} */
const catalogues = new WeakMap();

/** Every card, by its folded name. @param {Rules} rules */
export function catalogue(rules) {
  const cards = catalogues.get(rules) ?? new Map();
  if (cards.size) return cards;
  for (const [key, value] of Object.entries(rules)) {
    const [prefix, deck, name, field] = key.split(".");
    if (prefix !== "card" || !field) continue;
    if (!cards.has(fold(name))) cards.set(fold(name), { name, deck, fields: {} });
    cards.get(fold(name)).fields[field] = String(value);
  }
  catalogues.set(rules, cards);
  return /** @type {Map<string, SettlersCard>} */ (cards);
}

/** @param {Rules} rules @param {string} name @returns {SettlersCard | undefined} */
export const cardNamed = (rules, name) => catalogue(rules).get(fold(name));

/**
 * @param {Rules} rules
 * @param {string} name
 * @param {boolean} isBuilt A built card's cost, deal and bonus no longer matter.
 */
export function cardFace(rules, name, isBuilt = false) {
  const { deck = "common", fields = {} } = cardNamed(rules, name) ?? {};
  const given = (/** @type {string} */ field) =>
    fields[field] === "none" ? "" : (fields[field] ?? "");
  const colours = given("colours")
    .split("+")
    .map((colour) => colour.trim())
    .filter(Boolean);
  const chip = (/** @type {string} */ colour) =>
    h("span", { class: `hue ${colour}`, title: colour }, COLOUR_LETTERS[colour]);
  const labelled = (/** @type {string} */ label, /** @type {string} */ field, draw = illustrated) =>
    given(field) && h("span", field, label && h("i", "", `${label} `), draw(given(field)));
  const printed = fold(given("printed")) !== fold(name) && given("printed");
  return h(
    "span",
    `card deck-${deck} kind-${given("kind")}`,
    h(
      "span",
      "title",
      h("b", "", titled(name), printed && h("i", "", ` (${printed})`)),
      colours.map(chip),
    ),
    !isBuilt &&
      h("span", "price", h("i", "", "cost "), given("cost") ? compact(given("cost")) : "free"),
    h(
      "span",
      "text",
      labelled("makes", "produces"),
      labelled("", "effect"),
      !isBuilt && labelled("bonus", "bonus"),
    ),
    h(
      "span",
      "footer",
      labelled("raze", "raze", compact),
      !isBuilt && labelled("deal", "deal", compact),
    ),
  );
}
