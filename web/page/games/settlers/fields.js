// The fields that correct a Settlers position.

import { button, fill, h } from "board/dom.js";
import { cardFace, cardNamed, catalogue, goodIcon } from "board/games/settlers/cards.js";
import { FACTIONS, STANDS, SUPPLY, openStands } from "board/games/settlers/position.js";
import { checkbox, dropdown, pick, stepper, tally } from "board/widgets.js";
import { capital, range, titled } from "board/words.js";

const PHASES = ["draft-1", "draft-2", "action", "over"];

/** The names of the cards in `decks`. @param {SettlersTable} table @param {(string | undefined)[]} decks */
export function cardsOf(table, decks) {
  const all = [...catalogue(table.rules).values()];
  return all
    .filter(({ deck, fields }) => decks.includes(deck) && fields.copies !== "0")
    .map(({ name }) => name);
}

/**
 * A list of cards to add to and take from.
 * @param {SettlersTable} table
 * @param {string} label
 * @param {string[]} names It is changed in place.
 * @param {() => string[]} candidates
 */
export function cardList(table, label, names, candidates) {
  const row = h("div", "actions");
  const add = async () => {
    const name = await pick(`${label}: add a card`, [...new Set(candidates())], (card) =>
      cardFace(table.rules, card),
    );
    if (name) names.push(name);
    draw();
  };
  const remove = (/** @type {string} */ name, /** @type {number} */ index) =>
    button(
      `${titled(name)} ✕`,
      () => {
        names.splice(index, 1);
        draw();
      },
      { "aria-label": `Remove ${titled(name)}` },
    );
  const draw = () =>
    fill(
      row,
      names.map(remove),
      button("Add…", add, { class: "button plain", "aria-label": `Add to ${label}` }),
    );
  draw();
  return [h("h3", "", label), row];
}

/** @param {SettlersTable} table @param {SettlersPosition} draft */
export function roundFields(table, draft) {
  const seats = range(draft.rivals.length + 1).map(String);
  const name = (/** @type {string} */ seat) => table.names[Number(seat)];
  const stand = (/** @type {string} */ key) =>
    checkbox(`The ${capital(key)} stand is open`, openStands(draft).includes(key), (isOpen) => {
      draft.stands = STANDS.filter((other) =>
        other === key ? isOpen : openStands(draft).includes(other),
      );
    });
  return [
    stepper("Round", draft.round, (round) => (draft.round = round)),
    dropdown(
      "Phase",
      [...new Set([...PHASES, draft.phase])],
      draft.phase,
      (phase) => (draft.phase = phase),
      titled,
    ),
    dropdown(
      "First player",
      seats,
      String(draft.first ?? 0),
      (seat) => (draft.first = Number(seat)),
      name,
    ),
    dropdown(
      "To move",
      seats,
      String(draft.to_move),
      (seat) => (draft.to_move = Number(seat)),
      name,
    ),
    STANDS.map(stand),
    cardList(table, "Common discards", draft.common_discards, () => cardsOf(table, ["common"])),
  ];
}

/** @param {SettlersTable} table @param {Empire} player */
export function playerFields(table, player) {
  const change = (/** @type {string} */ faction) => {
    const isCommon = (/** @type {string} */ name) =>
      cardNamed(table.rules, name)?.deck === "common";
    player.faction = faction;
    player.empire = player.empire.filter(isCommon);
    if (Array.isArray(player.hand)) player.hand = player.hand.filter(isCommon);
  };
  return [
    stepper(
      "Points, without locations",
      player.points,
      (points) => (player.points = points),
      goodIcon("point"),
    ),
    tally(player.goods, SUPPLY, goodIcon),
    checkbox("Has passed", player.passed ?? false, (passed) => (player.passed = passed)),
    checkbox(
      "Has visited the Marketplace",
      player.visited ?? false,
      (visited) => (player.visited = visited),
    ),
    dropdown("Faction", FACTIONS, player.faction ?? "", change, capital),
  ];
}

/** @param {SettlersTable} table @param {Empire} player */
export function empireFields(table, player) {
  const { foundations } = player;
  const count = Array.isArray(foundations) ? foundations.length : foundations;
  const own = () => cardsOf(table, [player.faction]);
  return [
    cardList(table, "Locations", player.empire, () => cardsOf(table, [player.faction, "common"])),
    cardList(table, "Used this round", player.used, () => player.empire),
    cardList(table, "Guarded", player.guarded, () => player.empire),
    cardList(table, "Deals", player.deals, own),
    cardList(table, "Faction discards", player.discards, own),
    stepper("Foundations", count, (number) => (player.foundations = number)),
  ];
}

/** @param {SettlersTable} table @param {Empire} player */
export function handFields(table, player) {
  const { hand } = player;
  if (Array.isArray(hand))
    return cardList(table, "Hand", hand, () => cardsOf(table, [player.faction, "common"]));
  return ["common", "faction"].map((deck) =>
    stepper(`${capital(deck)} cards`, hand[deck] ?? 0, (count) => (hand[deck] = count)),
  );
}
