// The fields that correct a Settlers position, and those that choose the factions of a new game.

import { fill, h } from "board/dom.js";
import { checkbox, chip, chips, counter, stepper } from "board/fields.js";
import { cardFace, cardNamed, cardsOf, goodIcon, titleOf } from "board/games/settlers/cards.js";
import { FACTIONS, STANDS, SUPPLY, empireOf, openStands } from "board/games/settlers/position.js";
import { searchable } from "board/search.js";
import { choice } from "board/widgets.js";
import { capital, range, titled } from "board/words.js";

const PHASES = ["draft-1", "draft-2", "action", "over"];
const USUAL_COUNTS = range(7);
const BY_CHANCE = "any";

/** "Your", or "Rival 1's". @param {string} name */
const its = (name) => (name === "You" ? "Your" : `${name}'s`);

/**
 * A list of cards to add to and take from.
 * @param {SettlersTable} table
 * @param {string} label
 * @param {string[]} names It is changed in place.
 * @param {() => string[]} candidates
 */
export function cardList(table, label, names, candidates) {
  const held = h("span", "chips heap");
  const edit = (
    /** @type {number} */ place,
    /** @type {number} */ taken,
    /** @type {string[]} */ added,
  ) => {
    names.splice(place, taken, ...added);
    draw();
  };
  const remover = (/** @type {string} */ name, /** @type {number} */ place) => {
    const one = chip(
      `${label}: take away ${titleOf(table, name)}`,
      `${titleOf(table, name)} ✕`,
      () => edit(place, 1, []),
    );
    // The next card moves into its place.
    delete one.dataset.repeats;
    return one;
  };
  const draw = () => fill(held, names.map(remover));
  const adders = () =>
    [...new Set(candidates())].map((name) =>
      choice(name, cardFace(table, name), () => edit(names.length, 0, [name])),
    );
  draw();
  return h(
    "div",
    "field tapped",
    h("span", "", label),
    searchable(adders, `Add to: ${label}`),
    held,
  );
}

/** @param {SettlersTable} table @param {SettlersPosition} draft */
export function roundFields(table, draft) {
  const seats = range(draft.rivals.length + 1);
  const name = (/** @type {number} */ seat) => table.names[seat];
  const stand = (/** @type {string} */ key) =>
    checkbox(`The ${capital(key)} stand is open`, openStands(draft).includes(key), (isOpen) => {
      draft.stands = STANDS.filter((other) =>
        other === key ? isOpen : openStands(draft).includes(other),
      );
    });
  return [
    chips(
      "Round",
      range(table.number("rounds") + 1).slice(1),
      draft.round,
      (round) => (draft.round = round),
    ),
    chips(
      "Phase",
      [...new Set([...PHASES, draft.phase])],
      draft.phase,
      (phase) => (draft.phase = phase),
      titled,
    ),
    chips("First player", seats, draft.first ?? 0, (seat) => (draft.first = seat), name),
    chips("To move", seats, draft.to_move, (seat) => (draft.to_move = seat), name),
    STANDS.map(stand),
    h(
      "details",
      "",
      h("summary", "", "The discards, for sharper advice"),
      cardList(table, "Common discards", draft.common_discards, () => cardsOf(table, ["common"])),
    ),
  ];
}

/** @param {SettlersTable} table @param {Empire} player @param {string} whose It sets the labels apart. */
export function playerFields(table, player, whose) {
  const good = (/** @type {string} */ name) =>
    counter(
      `${its(whose)} ${name}`,
      USUAL_COUNTS,
      player.goods[name] ?? 0,
      (count) => (player.goods[name] = count),
      [goodIcon(name), capital(name)],
    );
  return [
    chips(
      `${its(whose)} faction`,
      FACTIONS,
      player.faction ?? "",
      (faction) => (player.faction = faction),
    ),
    stepper(
      `${its(whose)} points on the track`,
      player.points,
      (points) => (player.points = points),
    ),
    SUPPLY.map(good),
    checkbox("Has passed", player.passed ?? false, (passed) => (player.passed = passed)),
    checkbox(
      "Has visited the Marketplace",
      player.visited ?? false,
      (visited) => (player.visited = visited),
    ),
  ];
}

/** @param {SettlersTable} table @param {Empire} player @param {string} whose */
export function empireFields(table, player, whose) {
  const { foundations } = player;
  const count = Array.isArray(foundations) ? foundations.length : foundations;
  const own = () => cardsOf(table, [player.faction]);
  const actions = () =>
    player.empire.filter((name) => cardNamed(table, name)?.fields.kind === "action");
  return [
    cardList(table, `${its(whose)} locations`, player.empire, () =>
      cardsOf(table, [player.faction, "common"]),
    ),
    cardList(table, `${its(whose)} deals`, player.deals, own),
    counter(
      `${its(whose)} foundations`,
      USUAL_COUNTS,
      count,
      (number) => (player.foundations = number),
    ),
    h(
      "details",
      "",
      h("summary", "", "Used, guarded and discarded cards"),
      cardList(table, `${its(whose)} locations used this round`, player.used, actions),
      cardList(table, `${its(whose)} guarded locations`, player.guarded, () => player.empire),
      cardList(table, `${its(whose)} faction discards`, player.discards, own),
    ),
  ];
}

/** @param {SettlersTable} table @param {Empire} player @param {string} whose */
export function handFields(table, player, whose) {
  const { hand } = player;
  if (Array.isArray(hand))
    return cardList(table, `${its(whose)} hand`, hand, () =>
      cardsOf(table, [player.faction, "common"]),
    );
  return ["common", "faction"].map((deck) =>
    counter(
      `${its(whose)} ${deck} cards in hand`,
      USUAL_COUNTS,
      hand[deck] ?? 0,
      (count) => (hand[deck] = count),
    ),
  );
}

/** @param {SettlersTable} table @param {SettlersPosition} draft */
export function wholeTable(table, draft) {
  const seats = range(draft.rivals.length + 1).map(
    (steps) => (draft.seat + steps) % (draft.rivals.length + 1),
  );
  const player = (/** @type {number} */ seat) => [
    h("h3", "", table.names[seat]),
    [playerFields, handFields, empireFields].map((fields) =>
      fields(table, empireOf(draft, seat), table.names[seat]),
    ),
  ];
  return [h("h3", "", "The round"), roundFields(table, draft), seats.map(player)];
}

/** The choice of one's own faction. @param {Rules} rules */
export function options(rules) {
  const choose = (/** @type {string} */ faction) =>
    faction === BY_CHANCE ? delete rules["factions.lead"] : (rules["factions.lead"] = faction);
  return chips(
    "Your faction",
    [BY_CHANCE, ...FACTIONS],
    String(rules["factions.lead"] ?? BY_CHANCE),
    choose,
  );
}
