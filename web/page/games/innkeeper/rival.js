// A real rival's turn. Whatever merchant it plays, the inn feels only its hours, loads and gold.

import { button, h } from "board/dom.js";
import { TOWNSFOLK, pawn, townsfolk } from "board/games/innkeeper/pieces.js";
import { COLOURS, PEOPLE, boards, isAnyAtSea, loadMarks } from "board/games/innkeeper/position.js";
import { SLOTS } from "board/games/innkeeper/town.js";
import { choice, choices, pick, stepper } from "board/widgets.js";
import { counted, range } from "board/words.js";

const LONGEST_TURN = 4;

/** @param {string} name */
const askWhoWasDrawn = (name) =>
  pick(`Whom did ${name} draw from the bag?`, COLOURS, (colour) => [pawn(colour), PEOPLE[colour]]);

/**
 * Moves the rival's timepiece, and finds the next decision as the rules do.
 * @param {InnTable} table
 * @param {number} hours
 */
async function spend(table, hours) {
  const draft = structuredClone(table.position);
  const { to_move: seat, day_end: dayEnd = Infinity } = draft.turn;
  const all = boards(draft);
  const from = all[seat].hour;
  const to = (all[seat].hour += hours);
  // The sort is stable, so the rival stays ahead of those whose hour it has just reached.
  const order = (draft.turn.order ?? [...all.keys()]).toSorted((a, b) => all[a].hour - all[b].hour);
  const canLoad = isAnyAtSea(draft);
  const loads = canLoad ? loadMarks(table).filter((mark) => from < mark && mark <= to).length : 0;
  const isDayOver = all[order[0]].hour >= dayEnd;
  if (isDayOver && !loads && table.rules["clock.late_order"] === "first") {
    const isOnTime = (/** @type {number} */ other) => Number(all[other].hour <= dayEnd);
    order.sort((a, b) => isOnTime(a) - isOnTime(b));
  }
  const turn = (draft.turn = /** @type {InnTurn} */ ({
    to_move: loads ? seat : order[0],
    order,
    day_end: draft.turn.day_end,
  }));
  if (loads || (isDayOver && canLoad)) {
    const mover = table.names[turn.to_move];
    turn.drawn = await askWhoWasDrawn(mover === "You" ? "you" : mover);
    if (!turn.drawn) return;
    if (loads) turn.loads = loads - 1;
    else turn.overtime = true;
  } else if (isDayOver) {
    draft.phase = "market";
  }
  table.showing.correct?.(draft, `${table.names[seat]} takes ${counted(hours, "hour")}.`);
}

/** @param {InnTable} table */
async function recruit(table) {
  const draft = structuredClone(table.position);
  const cards = draft.square ?? [];
  const slot = await pick("Which card was taken?", range(SLOTS).map(String), (index) =>
    townsfolk(cards[Number(index)]),
  );
  const newest =
    slot && (await pick("Which card came in its place?", TOWNSFOLK, (card) => townsfolk(card)));
  if (!newest) return;
  draft.square = [newest, ...cards.toSpliced(Number(slot), 1)];
  table.showing.correct?.(
    draft,
    `${table.names[draft.turn.to_move]} recruits ${cards[Number(slot)]}.`,
  );
}

/** @param {InnTable} table */
export function rivalTurn(table) {
  const { position } = table;
  const seat = position.turn.to_move;
  const board = boards(position)[seat];
  const actions = table.legal([{ verb: "staff" }, { verb: "wait" }, { verb: "recruit" }]);
  if (board?.role !== "trader" || !actions.length) return null;
  const hours = (/** @type {number} */ count) =>
    choice(`${count} h`, h("b", "", `${count} h`), () => spend(table, count));
  const gold = (/** @type {InnPosition} */ draft) =>
    boards(draft).map(
      (other, at) =>
        at !== draft.seat && stepper(table.names[at], other.gold, (sum) => (other.gold = sum)),
    );
  return [
    choices(range(LONGEST_TURN).map((index) => hours(index + 1))),
    h(
      "div",
      "actions",
      button(`Gold: ${board.gold}`, () => table.edit("The rivals' gold", gold), {
        class: "button plain",
      }),
      button("Took a townsfolk", () => recruit(table), { class: "button plain" }),
    ),
  ];
}
