// The fields that correct an Innkeeper position.

import { fill, h } from "board/dom.js";
import { checkbox, chip, chips, counter, heapField, stepper } from "board/fields.js";
import {
  CORRUPTION,
  TOWNSFOLK,
  corruption,
  pawn,
  piece,
  townsfolk,
} from "board/games/innkeeper/pieces.js";
import {
  BOATS,
  COLOURS,
  CUSTOMERS,
  PIERS,
  POSTS,
  ROOMS,
  SLOTS,
  aboard,
  boards,
  total,
} from "board/games/innkeeper/position.js";
import { capital, range } from "board/words.js";

/** @type {Record<string, string>} */
const PHASES = { production: "Production", market: "Market", accommodation: "Night", over: "Over" };
/** @type {Record<string, string>} */
const FIGURES = {
  staff: "Staff",
  recruit: "Recruit",
  cheap_bed: "Red or green bed",
  dear_bed: "Yellow or blue bed",
  pour_left: "Pour left",
  pour_centre: "Pour centre",
  pour_right: "Pour right",
};
const TRADER_POSTS = ["bartender", "security"];
/** A timepiece can pass the day's end by about so many hours. */
const OVERRUN = 2;

/** @param {InnTable} table @param {InnBoard} board @param {number} seat */
const hourField = (table, board, seat) =>
  counter(
    `Hour: ${table.names[seat]}`,
    range(table.number("clock.hours") + OVERRUN + 1),
    board.hour,
    (hour) => (board.hour = hour),
  );

/** @param {InnTable} table @param {InnPosition} draft */
export function clockFields(table, draft) {
  const { turn } = draft;
  const rounds = range(table.number("rounds") + 1).slice(1);
  const drawn = (/** @type {string} */ colour) =>
    (turn.drawn = colour === "nobody" ? undefined : colour);
  return [
    chips("Round", rounds, draft.round, (round) => (draft.round = round)),
    chips(
      "Phase",
      Object.keys(PHASES),
      draft.phase,
      (phase) => (draft.phase = phase),
      (phase) => PHASES[phase],
    ),
    boards(draft).map((board, seat) => hourField(table, board, seat)),
    chips(
      "To move, among equals",
      range(draft.rivals.length + 1),
      turn.to_move,
      (seat) => (turn.to_move = seat),
      (seat) => table.names[seat],
    ),
    h(
      "details",
      "",
      h("summary", "", "An adventurer to load, or an early end of the day"),
      chips("Drawn, to load", ["nobody", ...COLOURS], turn.drawn ?? "nobody", drawn, (colour) =>
        colour === "nobody" ? "Nobody" : pawn(colour),
      ),
      stepper(
        "The day ends at",
        turn.day_end ?? table.number("clock.hours"),
        (hour) => (turn.day_end = hour),
      ),
    ),
  ];
}

/** @param {InnPosition} draft @param {string} name */
export function boatField(draft, name) {
  draft.boats[name] ??= {};
  return heapField(`Boat ${name}`, aboard(draft, name) ?? {}, COLOURS, pawn);
}

/** @param {InnPosition} draft @param {typeof PIERS[number]} pier */
export const pierField = (draft, { key, title }) =>
  heapField(title, draft.piers[key], COLOURS, pawn);

/** The same, and for a pier with two berths, which are taken. @param {InnPosition} draft @param {typeof PIERS[number]} pier */
export function pierFields(draft, pier) {
  const taken = (/** @type {string} */ name) =>
    checkbox(
      `A boat is at its ${name.split("_")[1]} berth`,
      draft.boats.docked?.includes(name) ?? false,
      (isTaken) => {
        const others = (draft.boats.docked ?? []).filter((other) => other !== name);
        draft.boats.docked = isTaken ? [...others, name] : others;
      },
    );
  return [pierField(draft, pier), pier.berths.length > 1 && pier.berths.map(taken)];
}

/** @param {InnPosition} draft */
export const hallsField = (draft) => heapField("Halls and Lair", draft.halls, COLOURS, pawn);

/**
 * Places for townsfolk. A tap on a card puts it in the marked place, and marks the next empty one.
 * @param {string} label
 * @param {string[]} places
 * @param {(place: number) => string | undefined} get
 * @param {(place: number, card: string) => unknown} set
 */
function townsfolkField(label, places, get, set, marked = 0) {
  const row = h("span", "chips places");
  const mark = (/** @type {number} */ place) => {
    marked = place;
    fill(row, places.map(slot));
  };
  const slot = (/** @type {string} */ name, /** @type {number} */ place) => {
    const one = chip(`${label}: ${name}`, [h("small", "", name), townsfolk(get(place))], () =>
      mark(place),
    );
    one.setAttribute("aria-pressed", String(place === marked));
    return one;
  };
  const put = (/** @type {string} */ card) => {
    set(marked, card);
    const next = places.findIndex(
      (_, place) => place > marked && (get(place) ?? "none") === "none",
    );
    mark(next < 0 || card === "none" ? marked : next);
  };
  const card = (/** @type {string} */ name) =>
    chip(`${label}: put ${name}`, name === "none" ? "Empty" : townsfolk(name), () => put(name));
  mark(marked);
  return h(
    "div",
    "field tapped",
    h("span", "", label),
    row,
    h("span", "chips", [...TOWNSFOLK, "none"].map(card)),
  );
}

/** @param {InnPosition} draft */
export function squareField(draft, marked = 0) {
  const cards = (draft.square = range(SLOTS).map((slot) => draft.square?.[slot] ?? "none"));
  const places = cards.map((_, slot) => `Space ${slot + 1}`);
  return townsfolkField(
    "Town Square",
    places,
    (slot) => cards[slot],
    (slot, card) => (cards[slot] = card),
    marked,
  );
}

/** @param {InnBoard} board @param {string} label @param {string} [marked] */
export function staffField({ staff, beds }, label, marked) {
  const posts = beds ? POSTS : TRADER_POSTS;
  const set = (/** @type {number} */ place, /** @type {string} */ card) =>
    card === "none" ? delete staff[posts[place]] : (staff[posts[place]] = card);
  return townsfolkField(
    label,
    posts.map(capital),
    (place) => staff[posts[place]],
    set,
    Math.max(0, posts.indexOf(marked ?? "")),
  );
}

/** @param {InnBoard} board */
export function bedFields({ beds = [] }) {
  const show = (/** @type {string} */ colour) =>
    colour === "none" ? "None" : piece("bed", colour);
  return ROOMS.map((room, place) =>
    chips(
      `${capital(room)} bed`,
      ["none", ...CUSTOMERS],
      beds[place],
      (colour) => (beds[place] = colour),
      show,
    ),
  );
}

/** @type {Record<"drinks" | "loyal" | "brawl" | "small" | "large", [string, Parameters<typeof piece>[0]]>} */
const HEAPS = {
  drinks: ["Drinks", "drink"],
  loyal: ["Loyal customers", "pawn"],
  brawl: ["Brawl", "pawn"],
  small: ["Small goods", "small"],
  large: ["Large goods", "large"],
};

/** @param {InnBoard} board @param {keyof HEAPS} key */
export function goodsField(board, key) {
  const [label, shape] = HEAPS[key];
  const counts = board[key];
  return (
    counts &&
    heapField(label, counts, key === "brawl" ? COLOURS : CUSTOMERS, (colour) =>
      piece(shape, colour),
    )
  );
}

/** @param {InnBoard} board */
const allGoodsFields = (board) =>
  /** @type {(keyof HEAPS)[]} */ (Object.keys(HEAPS)).map((key) => goodsField(board, key));

/** @param {InnBoard} board */
export function corruptionField(board) {
  if (typeof board.corruption === "number" || Array.isArray(board.corruption))
    board.corruption = {};
  return heapField("Corruption cards", board.corruption, CORRUPTION, corruption);
}

/** @param {InnBoard} board */
export const purseFields = (board) => [
  stepper("Gold", board.gold, (gold) => (board.gold = gold)),
  chips(
    "The figure is on",
    Object.keys(FIGURES),
    board.figure,
    (space) => (board.figure = space),
    (space) => FIGURES[space],
  ),
];

/** @param {InnTable} table @param {InnBoard} board @param {number} seat */
export const goldField = (table, board, seat) =>
  stepper(`Gold: ${table.names[seat]}`, board.gold, (gold) => (board.gold = gold));

/** @param {InnTable} table @param {InnBoard} board @param {number} seat */
const rivalHoldings = (table, board, seat) => [
  goldField(table, board, seat),
  counter(
    `Corruption cards: ${table.names[seat]}`,
    range(8),
    total(board.corruption),
    (cards) => (board.corruption = cards),
  ),
  h(
    "details",
    "",
    h("summary", "", "Goods and staff, for sharper advice"),
    board.beds && bedFields(board),
    allGoodsFields(board),
    staffField(board, `Staff: ${table.names[seat]}`),
  ),
];

/** @param {InnTable} table @param {InnBoard} board @param {number} seat */
export const rivalFields = (table, board, seat) => [
  hourField(table, board, seat),
  rivalHoldings(table, board, seat),
];

/** @param {InnTable} table @param {InnPosition} draft */
export function wholeTable(table, draft) {
  const { inn } = draft;
  const section = (/** @type {string} */ title, /** @type {Child} */ fields) => [
    h("h3", "", title),
    fields,
  ];
  return [
    section("The clock", clockFields(table, draft)),
    section("The harbour", [
      h(
        "p",
        "quiet",
        "Tap + to add an adventurer, and one that is there to take it away. Leave a boat empty if it has docked.",
      ),
      BOATS.map((name) => boatField(draft, name)),
      PIERS.map((pier) => pierField(draft, pier)),
    ]),
    section("The town", [hallsField(draft), squareField(draft)]),
    section("Your inn", [
      purseFields(inn),
      inn.beds && bedFields(inn),
      allGoodsFields(inn),
      corruptionField(inn),
      staffField(inn, "Staff"),
    ]),
    boards(draft).map(
      (board, seat) =>
        seat !== draft.seat && section(table.names[seat], rivalHoldings(table, board, seat)),
    ),
  ];
}
