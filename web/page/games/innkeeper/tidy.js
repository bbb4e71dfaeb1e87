// Keeps an Innkeeper position whole when a part of it is corrected. Nothing that was entered is dropped.

import { PIERS, SIDES, aboard, boards, isMidTurn, total } from "board/games/innkeeper/position.js";

/** The boats that a side has at sea, by its taken berths. */
const AT_SEA = [3, 2, 0];

/** @typedef {typeof SIDES[number]} Side */

/** @param {Side} side @param {string[]} docked */
const dueAtSea = ({ berths }, docked) =>
  AT_SEA[berths.filter((berth) => docked.includes(berth)).length];

/** The boats of a side that have passengers. @param {InnPosition} position @param {Side} side */
const manned = (position, { boats }) => boats.filter((name) => total(aboard(position, name)) > 0);

/** The berths that the piers' crowds show to be taken. @param {InnPosition} draft @param {InnPosition} before @param {number} places */
function takenBerths(draft, before, places) {
  const misfit = (/** @type {string[]} */ docked) =>
    SIDES.reduce(
      (sum, side) => sum + Math.abs(dueAtSea(side, docked) - manned(draft, side).length),
      0,
    );
  let docked = draft.boats.docked ?? [];
  // The Plaza comes last, since its boat goes on the side that the other piers leave for it.
  for (const { key, berths } of PIERS.toSorted((a, b) => a.berths.length - b.berths.length)) {
    const [boats, boatsBefore] = [draft, before].map(({ piers }) =>
      Math.ceil(total(piers[key]) / places),
    );
    const taken = berths.filter((berth) => docked.includes(berth)).length;
    if (taken === boats || (taken > boats && boats === boatsBefore)) continue;
    const others = docked.filter((berth) => !berths.includes(berth));
    const ways = boats === 1 ? berths.map((berth) => [berth]) : [boats ? berths : []];
    [docked] = ways.map((way) => [...others, ...way]).sort((a, b) => misfit(a) - misfit(b));
  }
  return docked;
}

/** @param {InnPosition} draft @param {InnPosition} before @param {InnTable} table */
function tidyBoats(draft, before, table) {
  if (draft.phase !== "production") return (draft.boats = {});
  const docked = (draft.boats.docked = takenBerths(draft, before, table.number("boat.places")));
  for (const side of SIDES) {
    // Which of the boats with passengers has docked is for the person to say.
    let room = dueAtSea(side, docked) - manned(draft, side).length;
    const empty = side.boats.filter((name) => !total(aboard(draft, name)));
    for (const name of empty.toSorted(
      (a, b) => Number(b in draft.boats) - Number(a in draft.boats),
    )) {
      if (room-- > 0) draft.boats[name] = {};
      else delete draft.boats[name];
    }
  }
}

/** @param {InnPosition} draft @param {InnPosition} before @param {InnTable} table */
function tidyTurn(draft, before, table) {
  if (draft.phase !== before.phase) {
    const { to_move: mover, drawn } = draft.turn;
    draft.turn = draft.phase === "production" ? { to_move: mover, drawn } : { to_move: draft.seat };
  }
  const { turn } = draft;
  const hours = boards(draft).map((board) => board.hour);
  const isSameClock = boards(before).every((board, seat) => board.hour === hours[seat]);
  if (draft.phase !== "production" || turn.overtime) {
    if (!isSameClock) delete turn.order;
    return;
  }
  // The sort is stable, so timepieces on one hour stay stacked as they were. A new mover goes on top.
  const stack = turn.order ?? [...hours.keys()];
  const isNewMover = !turn.order || turn.to_move !== before.turn.to_move;
  turn.order = [...new Set(isNewMover ? [turn.to_move, ...stack] : stack)].sort(
    (a, b) => hours[a] - hours[b],
  );
  if (!isMidTurn(draft, table)) [turn.to_move] = turn.order;
}

/** @param {InnPosition} draft @param {InnPosition} before @param {InnTable} table */
export function tidy(draft, before, table) {
  tidyBoats(draft, before, table);
  tidyTurn(draft, before, table);
  if (draft.square?.every((card) => card === "none")) delete draft.square;
}

/**
 * Where a side has too many boats at sea for its taken berths: which of them have left.
 * @param {InnTable} table
 * @returns {[string, (draft: InnPosition) => unknown][]}
 */
export function repairs({ position }) {
  /** @type {(words: string, boats: string[]) => [string, (draft: InnPosition) => unknown]} */
  const leaving = (words, boats) => [
    words,
    (draft) => boats.forEach((name) => delete draft.boats[name]),
  ];
  return SIDES.flatMap((side) => {
    const due = dueAtSea(side, position.boats.docked ?? []);
    const boats = manned(position, side);
    if (boats.length <= due) return [];
    if (!due)
      return [
        leaving(`${boats.join(" and ")} ${boats.length > 1 ? "have" : "has"} left the sea`, boats),
      ];
    return boats.map((name) => leaving(`Boat ${name} has docked`, [name]));
  });
}

/** Empties a dealt table. @param {InnPosition} draft */
export function clear(draft) {
  draft.round = 2;
  draft.square = draft.square?.map(() => "none");
  draft.turn = { to_move: draft.seat };
  for (const name of SIDES.flatMap((side) => side.boats)) draft.boats[name] = {};
}
