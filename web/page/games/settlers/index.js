// The table of Imperial Settlers, with the Marketplace.

import { h } from "board/dom.js";
import { cardFace, cardNamed, cardsOf, illustrated, titleOf } from "board/games/settlers/cards.js";
import { drawEmpire } from "board/games/settlers/empire.js";
import { cardList, options, roundFields, wholeTable } from "board/games/settlers/fields.js";
import {
  FACTIONS,
  STANDS,
  clear,
  empireOf,
  openStands,
  read,
  tidy,
} from "board/games/settlers/position.js";
import { extras } from "board/games/settlers/rival.js";
import { capital, counted, range, titled } from "board/words.js";

/** What each step asks. @type {Record<string, string>} */
const PROMPTS = {
  "give-up": "Choose a location or foundation to build over",
  guard: "Choose the location to defend",
  samurai: "Choose a location for the samurai",
  "free-samurai": "Choose a location for the samurai",
  raid: "Choose the location to raze",
  hire: "Send more workers?",
  market: "Trade at a stand, or leave",
  option: "Choose what to gain",
  repeat: "Choose a location to produce again",
  loot: "Choose whom to take from",
  draw: "Choose the deck to draw from",
  pick: "Choose the card to give back",
  keep: "Choose the card to discard",
  discard: "Choose a card to discard",
  pay: "Choose what to pay",
  target: "Choose the target",
  select: "Choose the rival's card",
  bank: "Choose the card to store",
  take: "Choose the good to take",
  sift: "Choose the deck to draw from",
  sell: "Sell goods for points?",
  again: "Use it a second time?",
  swap: "Pay with gold, and keep a resource?",
};
/** The set-up draws the Entry, and then a faction for each place but the last. */
const SET_UP_ROLLS = FACTIONS.length;

/** @param {SettlersTable} table @param {string} stand */
function terms(table, stand) {
  const pays = table.number(`market.${stand}_pays`);
  const gives = table.number(`market.${stand}_gives`);
  const paid = {
    inn: `${counted(pays, "resource")} or gold`,
    wrestling: `${pays} ${table.rules["market.wrestling_cost"]}`,
  };
  const got = { barter: counted(gives, "resource"), merchant: `${gives} gold` };
  const isAssumed =
    stand === "wrestling" && !("market.wrestling_cost" in table.showing.setting.changes);
  const price = /** @type {Record<string, string>} */ (paid)[stand] ?? counted(pays, "resource");
  const gain = /** @type {Record<string, string>} */ (got)[stand] ?? counted(gives, "point");
  return illustrated(`${price}${isAssumed ? " (assumed)" : ""} → ${gain}`);
}

/** @param {SettlersTable} table */
function marketplace(table) {
  const { round, phase } = table.position;
  const edit = (/** @type {SettlersPosition} */ draft) => roundFields(table, draft);
  const stand = (/** @type {string} */ name) =>
    table.spot(
      {
        label: capital(name),
        class: "stand",
        moves: [{ verb: name }],
        asks: true,
        at: "/stands",
        edit,
      },
      h("b", "", capital(name)),
      h("span", "", terms(table, name)),
    );
  const stands = openStands(table.position);
  const entry = table.spot(
    { label: "The Marketplace", class: "stand entry", moves: [{ verb: "visit" }], edit },
    h("b", "", "Marketplace"),
    h(
      "span",
      "",
      illustrated(`visit for ${counted(table.number("market.entry_workers"), "worker")}`),
    ),
  );
  return h(
    "div",
    "market",
    table.spot(
      { label: "The round", class: "round", at: "/pending", edit },
      h("b", "", `Round ${round} of ${table.number("rounds")}`),
      titled(String(phase)),
    ),
    stands.length > 0 && [entry, stands.map(stand)],
  );
}

/** The cards of a draft, or those just drawn to choose from. @param {SettlersTable} table */
function faceUp(table) {
  const { offer, pending } = table.position;
  const isDrawn = Array.isArray(pending?.drawn);
  const names = [(isDrawn ? pending?.drawn : offer) ?? []].flat().map(String);
  if (!names.length) return null;
  const edit = (/** @type {SettlersPosition} */ draft) =>
    cardList(table, "The draft", draft.offer ?? [], () => cardsOf(table, ["common"]));
  const card = (/** @type {string} */ name, /** @type {number} */ index) =>
    table.spot(
      {
        label: `${titleOf(table, name)}, face up`,
        class: "holder",
        moves: [{ verb: "choose", card: name }],
        at: `/offer/${index}`,
        edit: isDrawn ? undefined : edit,
      },
      cardFace(table, name),
    );
  return h(
    "section",
    "draft",
    h("span", "caption", isDrawn ? "Drawn" : "The draft"),
    h("div", "cards", names.map(card)),
  );
}

/** The cards that the open move or the set-up has drawn so far. @param {SettlersTable} table @param {Draw} draw */
function entered(table, draw) {
  const cards = draw.entered.filter(({ name }) => cardNamed(table, name));
  if (!cards.length && draw.during !== null) return null;
  const faces = cards.map(({ name }) => h("div", "holder", cardFace(table, name)));
  return h(
    "section",
    "draft",
    h("span", "caption", draw.during === null ? "Setting up" : "Drawn so far"),
    h("div", "cards", faces),
  );
}

/** @type {Drawing<SettlersPosition>} */
export const drawing = {
  read,
  tidy,
  clear,
  wholeTable,
  extras,
  options,
  question: "marketplace",

  draw(table) {
    const { position, draw } = table;
    if (draw?.during === null) return h("div", "settlers", entered(table, draw));
    const seats = position.rivals.length + 1;
    // At a real table, the empire whose turn is to be tapped in comes first.
    const first =
      table.showing.isFollowed && position.phase === "action" ? position.to_move : table.seat;
    const clockwise = range(seats).map((steps) => (first + steps) % seats);
    const empires = clockwise.map((seat) => drawEmpire(table, seat));
    return h(
      "div",
      "settlers",
      marketplace(table),
      (draw && entered(table, draw)) || faceUp(table),
      empires,
      h("small", "legend", "* That name is a translation or unchecked, so your card's may differ."),
    );
  },

  prompt({ position }) {
    if (position.pending) return PROMPTS[position.pending.step] ?? "Choose how to go on";
    if (position.phase.startsWith("draft")) return "Take a card from the draft";
    const isHidden = !Array.isArray(empireOf(position, position.to_move).hand);
    return isHidden ? "Tap what they did" : "Tap a card, workers or the market";
  },

  ask(table, draw) {
    const rolls = draw.entered.map(({ kind }) => kind);
    if (draw.during !== null || rolls.length >= SET_UP_ROLLS)
      return { title: `Which card came from ${draw.source}?` };
    if (!rolls.length)
      return {
        title: "Which tile of the Marketplace is turned over, as the Entry?",
        names: STANDS,
      };
    // Each roll swaps a faction from those that are left into the next place.
    const places = [...FACTIONS];
    rolls.slice(1).forEach((roll, place) => {
      [places[place], places[place + roll]] = [places[place + roll], places[place]];
    });
    const seat = rolls.length - 1;
    const player = table.names[seat];
    const title = player ? `The faction of: ${player}` : "Tap either: these stay in the box";
    return { title, names: places.slice(seat) };
  },

  face(name, table) {
    return cardNamed(table, name) && cardFace(table, name);
  },
};
