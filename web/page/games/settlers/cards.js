// Cards and goods, drawn from the ruleset's entries and the server's sentences.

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
  /(\d+ (?:common |faction )?(?:wood|stone|food|gold|worker|raze token|defence token|raze|defence|point|card|location)s?)/;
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

/** @type {WeakMap<Setting, Map<string, SettlersCard>>} */
const catalogues = new WeakMap();

/** Every card, by its key and by its title, both folded. @param {Setting} setting */
function catalogue(setting) {
  const known = catalogues.get(setting);
  if (known) return known;
  const cards = setting.cards.map((text) => ({ ...text, deck: "common", fields: {} }));
  /** @type {Map<string, SettlersCard>} */
  const byName = new Map([
    ...cards.map((card) => /** @type {const} */ ([fold(card.title), card])),
    ...cards.map((card) => /** @type {const} */ ([fold(card.key), card])),
  ]);
  for (const [rule, value] of Object.entries(setting.rules)) {
    const [prefix, deck, key, field] = rule.split(".");
    const card = prefix === "card" && byName.get(fold(key));
    if (card)
      Object.assign(card, {
        deck,
        fields: { ...card.fields, [field]: value === "none" ? "" : String(value) },
      });
  }
  catalogues.set(setting, byName);
  return byName;
}

/** @param {SettlersTable} table @param {string} name Its key or its title. */
export const cardNamed = (table, name) => catalogue(table.showing.setting).get(fold(name));

/** @param {SettlersTable} table @param {string} name */
export const titleOf = (table, name) => cardNamed(table, name)?.title ?? titled(name);

/** The keys of the cards in `decks`. @param {SettlersTable} table @param {(string | undefined)[]} decks */
export const cardsOf = (table, decks) =>
  table.showing.setting.cards
    .map(({ key }) => key)
    .filter((key) => decks.includes(cardNamed(table, key)?.deck));

/** @param {string} colour */
const hue = (colour) =>
  h("span", { class: `hue ${colour}`, title: colour }, COLOUR_LETTERS[colour]);

/** Its name, with what tells it from its twins. A name that may not be the printed one has a star. @param {SettlersCard} card */
function nameOn({ title, title_note: note }) {
  const [name, twin] = title.split(" (");
  return h("b", { title: note }, name, note && "*", twin && h("i", "", ` (${twin}`));
}

/**
 * @param {SettlersTable} table
 * @param {string} name
 * @param {boolean} isBuilt A built card's cost, deal and bonus no longer matter.
 */
export function cardFace(table, name, isBuilt = false) {
  const card = cardNamed(table, name);
  if (!card) return h("span", "card deck-common", h("span", "title", h("b", "", titled(name))));
  const { cost = "", kind, raze, deal, colours: written = "" } = card.fields;
  const colours = written.match(/[a-z]+/g) ?? [];
  const faction = card.deck === "common" ? "" : "faction";
  const tags = [...colours, kind, card.deck, faction, cost ? "" : "free"].join(" ");
  const labelled = (/** @type {string} */ label, /** @type {string} */ goods) =>
    h("span", "", h("i", "", `${label} `), compact(goods));
  const sentences = [card.effect, !isBuilt && card.bonus];
  return h(
    "span",
    {
      class: `card deck-${card.deck} kind-${kind}`,
      "data-name": card.title,
      "data-tags": tags,
      "data-cost": cost,
    },
    h("span", "title", nameOn(card), colours.map(hue)),
    !isBuilt &&
      h("span", "price", cost ? labelled("cost", cost) : h("i", "", "free"), h("i", "kind", kind)),
    h(
      "span",
      "text",
      sentences.map((sentence) => sentence && h("span", "", illustrated(sentence), " ")),
    ),
    h("span", "footer", raze && labelled("raze", raze), !isBuilt && deal && labelled("deal", deal)),
  );
}
