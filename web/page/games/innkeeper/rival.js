// A real rival's turn. Whatever merchant it plays, the inn feels only its hours, loads, recruits and gold.

import { button, h } from "board/dom.js";
import { stepper } from "board/fields.js";
import { goldField } from "board/games/innkeeper/fields.js";
import { TOWNSFOLK, pawn, townsfolk, townsfolkName } from "board/games/innkeeper/pieces.js";
import {
  COLOURS,
  PEOPLE,
  SLOTS,
  boards,
  isAnyAtSea,
  isMidTurn,
  loadMarks,
  withoutMarks,
} from "board/games/innkeeper/position.js";
import { choice, choices, pick } from "board/widgets.js";
import { counted, range } from "board/words.js";

const LONGEST_TURN = 4;
const NOBODY = "nobody";
const NO_MARK = "no mark";
const ANOTHER = "another";
const RIVALS_GOLD = "The rivals' gold";
const PLAIN = { class: "button plain" };

/**
 * A colour, or one of the `refusals`, or "" if the question is dismissed.
 * @param {string} name
 * @param {Record<string, string>} refusals Each with its words.
 */
const askWhoWasDrawn = (name, refusals = {}) =>
  pick(
    `Whom did ${name === "You" ? "you" : name} draw from the bag?`,
    [...COLOURS, ...Object.keys(refusals)],
    (answer) =>
      refusals[answer] ? h("span", "wide", refusals[answer]) : [pawn(answer), PEOPLE[answer]],
  );

/**
 * Asks for the first load that was really made at one of `marks`. Null if the question is dismissed.
 * @param {string} name
 * @param {number[]} marks
 */
async function firstLoad(name, marks) {
  /** The marks that the person's clock does not have. @type {number[]} */
  const missing = [];
  for (const [place, mark] of marks.entries()) {
    const refusals = {
      [NOBODY]: "Nobody, this time",
      [NO_MARK]: `Nobody: my clock has no load mark at hour ${mark}`,
    };
    const answer = await askWhoWasDrawn(name, refusals);
    if (!answer) return null;
    if (answer === NO_MARK) missing.push(mark);
    else if (answer !== NOBODY) return { drawn: answer, more: marks.length - place - 1, missing };
  }
  return { drawn: undefined, more: 0, missing };
}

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
  const canLoad = isAnyAtSea(draft);
  const load = await firstLoad(
    table.names[seat],
    loadMarks(table).filter((mark) => canLoad && from < mark && mark <= to),
  );
  if (!load) return;
  // The sort is stable, so the rival stays ahead of those whose hour it has just reached.
  const order = (draft.turn.order ?? [...all.keys()]).toSorted((a, b) => all[a].hour - all[b].hour);
  const isDayOver = all[order[0]].hour >= dayEnd && !load.drawn;
  if (isDayOver && table.rules["clock.late_order"] === "first") {
    const isOnTime = (/** @type {number} */ other) => Number(all[other].hour <= dayEnd);
    order.sort((a, b) => isOnTime(a) - isOnTime(b));
  }
  draft.turn = { to_move: order[0], order, day_end: draft.turn.day_end };
  if (load.drawn) {
    Object.assign(draft.turn, { to_move: seat, drawn: load.drawn, loads: load.more });
  } else if (isDayOver && canLoad) {
    Object.assign(draft.turn, {
      drawn: await askWhoWasDrawn(table.names[order[0]]),
      overtime: true,
    });
    if (!draft.turn.drawn) return;
  } else if (isDayOver) {
    draft.phase = "market";
  }
  const rules = load.missing.length ? withoutMarks(table, load.missing) : {};
  table.showing.correct?.(draft, `${table.names[seat]} takes ${counted(hours, "hour")}.`, {
    rules,
  });
}

/** The townsfolk of which the deck still has one. @param {InnTable} table */
function stillInDeck(table) {
  const { square = [], gone = [] } = table.position;
  const seen = [
    ...square,
    ...gone,
    ...boards(table.position).flatMap(({ staff }) => Object.values(staff)),
  ];
  const inAll = (/** @type {string} */ card) =>
    // The rules count the Load cards by colour too, though the cards show none.
    table.number(`town.cards.${card.split(" ").at(-1)}`) *
    (card === "load" ? COLOURS.length - 1 : 1);
  return TOWNSFOLK.filter((card) => seen.filter((other) => other === card).length < inAll(card));
}

/** @param {InnTable} table */
async function askForNewCard(table) {
  const title = "Which card came into the Town Square?";
  const left = stillInDeck(table);
  const offered = left.length < TOWNSFOLK.length ? [...left, ANOTHER] : left;
  const card = await pick(title, offered, (name) =>
    name === ANOTHER ? "Another card" : townsfolk(name),
  );
  return card === ANOTHER
    ? pick(title, [...TOWNSFOLK, "none"], (name) =>
        name === "none" ? "None was left" : townsfolk(name),
      )
    : card;
}

/** @param {InnTable} table @param {number} seat */
async function recruit(table, seat) {
  const draft = structuredClone(table.position);
  const cards = draft.square ?? [];
  const slots = range(SLOTS)
    .filter((slot) => cards[slot] !== "none")
    .map(String);
  const slot = await pick(`Which card did ${table.names[seat]} take?`, slots, (place) =>
    townsfolk(cards[Number(place)]),
  );
  const newest = slot && (await askForNewCard(table));
  if (!newest) return;
  const taken = cards[Number(slot)];
  if (taken === "load" && draft.phase === "production" && isAnyAtSea(draft)) {
    const drawn = await askWhoWasDrawn(table.names[seat], {
      [NOBODY]: "Nobody, or that is entered already",
    });
    if (!drawn) return;
    if (drawn !== NOBODY) Object.assign(draft.turn, { to_move: seat, drawn });
  }
  draft.square = [newest, ...cards.toSpliced(Number(slot), 1)];
  draft.gone = [...(draft.gone ?? []), taken];
  table.showing.correct?.(draft, `${table.names[seat]} recruits ${townsfolkName(taken)}.`);
}

/** The seats of the rivals who are no Innkeepers. @param {InnPosition} position */
const merchants = (position) =>
  [...boards(position).keys()].filter(
    (seat) => seat !== position.seat && boards(position)[seat].role === "trader",
  );

/** Whether a Market has passed since the rivals' gold was last entered. @param {InnTable} table */
function isGoldStale({ showing: { log = [] } }) {
  const morning = log.findLastIndex(({ events }) =>
    events.some((event) => /^Round \d+ begins/.test(event)),
  );
  const isAboutGold = (/** @type {Line} */ { seat, text }) =>
    seat === null && /gold|whole table|Corrected: Rival/.test(text);
  return morning >= 0 && !log.slice(morning).some(isAboutGold);
}

/** Their icons and corruption are their own affair, so a final score stands for them all. @param {InnTable} table */
function askForFinalScores(table) {
  const fields = (/** @type {InnPosition} */ draft) =>
    merchants(draft).map((seat) => {
      const board = Object.assign(boards(draft)[seat], { corruption: 0, staff: {} });
      return stepper(`Final gold: ${table.names[seat]}`, board.gold, (gold) => (board.gold = gold));
    });
  return table.edit("The rivals' final gold", fields, true);
}

/** @param {InnTable} table */
export function extras(table) {
  const { position, names } = table;
  const rivals = merchants(position);
  if (!rivals.length) return null;
  if (position.phase === "over")
    return button("Enter the rivals' final gold", () => askForFinalScores(table));
  const gold = (/** @type {InnPosition} */ draft) =>
    rivals.map((seat) => goldField(table, boards(draft)[seat], seat));
  const isStale = isGoldStale(table);
  const took = async () => {
    const seat =
      rivals.length > 1
        ? await pick("Who took it?", rivals.map(String), (one) => names[Number(one)])
        : String(rivals[0]);
    if (seat) await recruit(table, Number(seat));
  };
  return [
    !isMidTurn(position, table) && button("A rival took a townsfolk", took, PLAIN),
    button(
      isStale ? "Enter the rivals' new gold" : "Rivals' gold",
      () => table.edit(RIVALS_GOLD, gold, true),
      isStale ? { class: "button due" } : PLAIN,
    ),
  ];
}

/** @param {InnTable} table */
export function rivalTurn(table) {
  const { position } = table;
  const actions = table.legal([{ verb: "staff" }, { verb: "wait" }, { verb: "recruit" }]);
  if (boards(position)[position.turn.to_move]?.role !== "trader" || !actions.length) return null;
  const hours = (/** @type {number} */ count) =>
    choice(`${count} h`, h("b", "", `${count} h`), () => spend(table, count));
  return choices(range(LONGEST_TURN).map((index) => hours(index + 1)));
}
