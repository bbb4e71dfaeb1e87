// The Innkeeper's pieces. Each colour carries its letter.

import { h, icon } from "board/dom.js";
import { COLOURS, CUSTOMERS, LETTERS, PEOPLE, colourOf } from "board/games/innkeeper/position.js";
import { capital, range } from "board/words.js";

const SHAPES = {
  pawn: "M12 0a4.6 4.6 0 0 1 3.4 7.7C20 9 21.5 14 21.5 22a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2C2.5 14 4 9 8.6 7.7A4.6 4.6 0 0 1 12 0z",
  bed: "M0 3h3v5h19a2 2 0 0 1 2 2v13h-3v-3H3v3H0z",
  drink:
    "M3 4h15v3h3a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-3v2a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2zm15 5.5v7h3.5v-7z",
  small: "M4 7h16v16H4z",
  large: "M1 6l3-4h16l3 4v17H1z",
};
/** More than any table has. An impossible position may claim any number. */
const MOST_DRAWN = 30;

export const TOWNSFOLK = [
  ...["discard", "small", "large"].flatMap((ability) =>
    CUSTOMERS.map((colour) => `${colour} ${ability}`),
  ),
  "load",
];
export const CORRUPTION = [
  "plain",
  ...["single", "double"].flatMap((size) => CUSTOMERS.map((colour) => `${colour} ${size}`)),
];

/** @param {keyof SHAPES} shape @param {string} name */
export function piece(shape, name) {
  const colour = colourOf(name) ?? "unknown";
  const label = shape === "pawn" ? (PEOPLE[colour] ?? "adventurer") : `${colour} ${shape}`;
  const attributes = { class: `bit ${shape} ${colour}`, role: "img", "aria-label": label };
  return h("span", attributes, icon(SHAPES[shape]), h("b", "", LETTERS[colour] ?? "?"));
}

/** @param {string} colour */
export const pawn = (colour) => piece("pawn", colour);

/** @param {number} count @param {() => Child} draw */
export const times = (count, draw) =>
  range(Math.max(0, Math.min(count || 0, MOST_DRAWN))).map(draw);

/** One piece for each that `counts` has. @param {keyof SHAPES} shape @param {Counts} counts */
export function heap(shape, counts = {}) {
  const names = Object.keys(counts).sort((a, b) => COLOURS.indexOf(a) - COLOURS.indexOf(b));
  return names.flatMap((name) => times(counts[name], () => piece(shape, name)));
}

/** Free places. @param {number} count */
export const places = (count) => times(count, () => h("span", "bit vacant"));

export const blot = () =>
  h("span", { class: "blot", role: "img", "aria-label": "corruption" }, "!");

/** @param {string} colour */
const crest = (colour) => h("span", `crest ${colour}`, LETTERS[colour]);

/** @param {number} hours @param {number} cards */
export const cost = (hours, cards = 0) => h("span", "cost", `${hours} h`, times(cards, blot));

/** What a townsfolk's card says that it does. @param {string} name @param {boolean} isForInn Whether its goods become drinks and beds. */
function abilityOf(name, isForInn) {
  if (!colourOf(name)) return "Load";
  const goods = name.includes("large") ? ["Large good", "Bed"] : ["Small good", "Drink"];
  return name.includes("discard") ? "Discard" : goods[Number(isForInn)];
}

/** "the yellow Drink card". @param {string} name */
export const townsfolkName = (name) =>
  ["the", colourOf(name), abilityOf(name, true), "card"].filter(Boolean).join(" ");

/** @param {string | undefined} name @param {boolean} isForInn */
export function townsfolk(name, isForInn = true) {
  const words = String(name ?? "none");
  if (words === "none") return h("span", "folk none");
  const colour = colourOf(words);
  const icons = colour ? [crest(colour), words.includes("large") && blot()] : pawn("?");
  return h("span", `folk ${colour ?? ""}`, h("span", "icons", icons), abilityOf(words, isForInn));
}

/** @param {string} name */
export function corruption(name) {
  const colour = colourOf(name);
  const blots = times(name.includes("double") ? 2 : 1, blot);
  return h("span", { class: "vice", title: capital(name) }, blots, colour && crest(colour));
}
