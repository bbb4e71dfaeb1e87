// A Settlers position: reading it, and keeping it whole when a part is corrected.

import { fold } from "board/words.js";

export const FACTIONS = ["barbarians", "japanese", "romans", "egyptians"];
export const STANDS = ["barter", "inn", "wrestling", "merchant"];
export const SUPPLY = ["workers", "wood", "stone", "food", "gold", "raze", "defence"];

/** @param {unknown} written */
const list = (written) => [written ?? []].flat().map(String);

/** Goods as counts, or as "2 wood + 1 worker". @param {unknown} written @returns {Counts} */
export function readGoods(written) {
  const terms =
    typeof written === "string"
      ? [...written.matchAll(/(\d+) *([a-z]+)/gi)].map(([, count, good]) => [good, count])
      : Object.entries(written ?? {});
  const known = (/** @type {string} */ name) =>
    SUPPLY.find((good) => fold(name).startsWith(good.replace(/s$/, ""))) ?? name;
  return Object.fromEntries(terms.map(([name, count]) => [known(name), Number(count)]));
}

/** @param {Partial<Empire>} written @returns {Empire} */
function readEmpire(written) {
  return {
    points: 0,
    foundations: 0,
    ...written,
    hand: typeof written.hand === "object" ? written.hand : list(written.hand),
    goods: readGoods(written.goods),
    empire: list(written.empire),
    used: list(written.used),
    guarded: list(written.guarded),
    deals: list(written.deals),
    discards: list(written.discards),
  };
}

/** @param {Partial<SettlersPosition>} written @returns {SettlersPosition} */
export function read(written) {
  const copy = structuredClone(written);
  const seat = Number(copy.seat ?? 0);
  return {
    round: 1,
    phase: "action",
    to_move: seat,
    ...copy,
    ...readEmpire(copy),
    seat,
    common_discards: list(copy.common_discards),
    rivals: [copy.rivals ?? []].flat().map(readEmpire),
  };
}

/** How many seats `seat` is clockwise of `from`. @param {SettlersPosition} position @param {number} from @param {number} seat */
export function stepsFrom(position, from, seat) {
  const seats = position.rivals.length + 1;
  return (seat - from + seats) % seats;
}

/** @param {SettlersPosition} position @param {number} seat @returns {Empire} */
export const empireOf = (position, seat) =>
  [position, ...position.rivals][stepsFrom(position, position.seat, seat)] ?? position;

/** Where a seat's keys are in the position. @param {SettlersPosition} position @param {number} seat */
export const pointer = (position, seat) =>
  seat === position.seat ? "" : `/rivals/${stepsFrom(position, position.seat, seat) - 1}`;

/** @param {string[] | undefined} names @param {string} name */
export const copies = (names, name) =>
  list(names).filter((other) => fold(other) === fold(name)).length;

/** @param {SettlersPosition} position */
export const openStands = ({ stands }) =>
  STANDS.filter((stand) => stands === "all" || list(stands).includes(stand));

/** @param {SettlersPosition} draft @param {SettlersPosition} before */
export function tidy(draft, before) {
  [draft, ...draft.rivals].forEach((player, index) => {
    const stands = (/** @type {string} */ name) => copies(player.empire, name) > 0;
    player.used = player.used.filter(stands);
    player.guarded = player.guarded.filter(stands);
    player.blocked &&= player.blocked.filter(stands);
    // What was known of a hand may no longer be true of it.
    const { hand, faction } = [before, ...before.rivals][index];
    if (JSON.stringify([hand, faction]) !== JSON.stringify([player.hand, player.faction]))
      delete player.shown;
  });
  if (draft.phase !== before.phase || draft.to_move !== before.to_move) delete draft.pending;
  if (draft.round !== before.round && draft.first === before.first) delete draft.first;
  if (!draft.phase.startsWith("draft")) delete draft.offer;
}

/** Empties a dealt table. @param {SettlersPosition} draft */
export function clear(draft) {
  Object.assign(draft, { round: 2, phase: "action", first: 1, to_move: draft.seat, hand: [] });
  for (const rival of draft.rivals) rival.hand = {};
}
