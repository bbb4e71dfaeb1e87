// What happens at a real table though the model thinks that it cannot.

import { button } from "board/dom.js";
import { cardFace, cardNamed, cardsOf, titleOf } from "board/games/settlers/cards.js";
import { copies, empireOf, readGoods } from "board/games/settlers/position.js";
import { pick } from "board/widgets.js";

const RESOURCES = ["wood", "stone", "food"];

/**
 * Gives `player` whatever it lacks to build `card`: it must have had that.
 * @param {Empire} player
 * @param {SettlersCard} card
 */
function provide(player, { key, deck, fields }) {
  const { location: sites = 0, ...cost } = readGoods(
    (fields.cost ?? "").replace("locations", "location"),
  );
  const { goods, hand, foundations } = player;
  let spareGold = (goods.gold ?? 0) - (cost.gold ?? 0);
  for (const [good, count] of Object.entries(cost)) {
    const lacking = Math.max(0, count - (goods[good] ?? 0));
    const inGold = RESOURCES.includes(good) ? Math.min(lacking, Math.max(0, spareGold)) : 0;
    spareGold -= inGold;
    goods[good] = (goods[good] ?? 0) + lacking - inGold;
  }
  const spare = Array.isArray(foundations) ? foundations.length : foundations;
  if (player.empire.length + spare < sites) player.foundations = sites - player.empire.length;
  if (Array.isArray(hand)) {
    if (!copies(hand, key)) hand.push(key);
    return;
  }
  const pile = deck === "common" ? "common" : "faction";
  if (!copies(player.shown, key))
    hand[pile] = Math.max(hand[pile] ?? 0, (player.shown?.length ?? 0) + 1);
}

/** @param {SettlersTable} table */
async function buildAnyway(table) {
  const draft = structuredClone(table.position);
  const player = empireOf(draft, draft.to_move);
  const key = await pick(
    "Which card was built?",
    cardsOf(table, [player.faction, "common"]),
    (name) => cardFace(table, name),
  );
  const card = cardNamed(table, key);
  if (!card) return;
  provide(player, card);
  const note = `${table.names[draft.to_move]} had what it takes to build ${titleOf(table, key)}.`;
  table.showing.correct?.(draft, note, { then: { move: `build ${key}` } });
}

/** @param {SettlersTable} table */
export function extras(table) {
  const { phase, pending, to_move: mover, seat } = table.position;
  const label =
    mover === seat ? "I built a card that is not marked" : "They built a card that is not listed";
  return (
    phase === "action" &&
    !pending &&
    button(label, () => buildAnyway(table), { class: "button plain" })
  );
}
