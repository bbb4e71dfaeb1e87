// An Innkeeper position, and how to read it.

import { fold } from "board/words.js";

export const CUSTOMERS = ["red", "green", "yellow", "blue"];
export const COLOURS = [...CUSTOMERS, "rogue"];
/** @type {Record<string, string>} */
export const PEOPLE = {
  red: "Warrior",
  green: "Bard",
  yellow: "Noble",
  blue: "Wizard",
  rogue: "Rogue",
};
/** @type {Record<string, string>} */
export const LETTERS = { red: "R", green: "G", yellow: "Y", blue: "B", rogue: "X" };
export const ROOMS = ["left", "centre", "right"];
/** The places of the Town Square. */
export const SLOTS = 4;
export const POSTS = ["bartender", "housekeeper", "bouncer", "security"];
export const SIDES = [
  { boats: ["L1", "L2", "L3"], berths: ["bazaar", "plaza_left"] },
  { boats: ["R1", "R2", "R3"], berths: ["plaza_right", "black_market"] },
];
export const BOATS = SIDES.flatMap((side) => side.boats);
export const PIERS = [
  { key: "bazaar", title: "Bazaar", berths: ["bazaar"] },
  { key: "plaza", title: "Grand Plaza", berths: ["plaza_left", "plaza_right"] },
  { key: "black_market", title: "Black Market", berths: ["black_market"] },
];

/** The colour that a name mentions: "green Bard", "Bards", "G". @param {string} name */
export function colourOf(name) {
  const words = fold(name)
    .split(" ")
    .map((word) => word.replace(/s$/, ""));
  const isIn = (/** @type {string} */ word) => words.includes(word.toLowerCase());
  return COLOURS.find((colour) => [colour, PEOPLE[colour], LETTERS[colour]].some(isIn));
}

/** @param {Counts | number | undefined} counts */
export const total = (counts) =>
  typeof counts === "number" ? counts : Object.values(counts ?? {}).reduce((a, b) => a + b, 0);

/** A crowd as a file may have it: counts, a list, or letters. @param {unknown} written */
function crowd(written) {
  /** @type {Counts} */
  const counts = {};
  const listed =
    typeof written === "string" && !colourOf(written) ? [...written.replace(/\W/g, "")] : written;
  const isList = Array.isArray(listed) || typeof listed === "string";
  const pairs = isList ? [listed].flat().map((name) => [name, 1]) : Object.entries(listed ?? {});
  for (const [name, count] of pairs) {
    const colour = colourOf(String(name)) ?? String(name);
    counts[colour] = (counts[colour] ?? 0) + Number(count);
  }
  return counts;
}

/** @param {Partial<InnBoard> | undefined} written @param {boolean} isOwn @returns {InnBoard} */
function readBoard(written = {}, isOwn) {
  const showsInn = ["beds", "drinks", "loyal", "brawl"].some((key) => key in written);
  const role = written.role ?? (isOwn || showsInn ? "innkeeper" : "trader");
  const board = { hour: 0, gold: 0, figure: "staff", staff: {}, corruption: 0, ...written, role };
  if (role === "trader") return { ...board, small: crowd(board.small), large: crowd(board.large) };
  const beds = Array.isArray(board.beds) ? board.beds.map(String) : ROOMS.map(() => "none");
  return {
    ...board,
    beds,
    drinks: crowd(board.drinks),
    loyal: crowd(board.loyal),
    brawl: crowd(board.brawl),
  };
}

/** @param {Partial<InnPosition> & {bag?: unknown}} written @returns {InnPosition} */
export function read(written) {
  const rest = structuredClone(written);
  // The bag follows from the rest, and would contradict a correction.
  delete rest.bag;
  const boats = { ...rest.boats };
  for (const name of BOATS.filter((boat) => boat in boats)) boats[name] = crowd(boats[name]);
  const piers = { ...rest.piers };
  for (const { key } of PIERS) piers[key] = crowd(piers[key]);
  const seat = Number(rest.seat ?? 0);
  return {
    round: 1,
    phase: "production",
    discards: {},
    ...rest,
    seat,
    turn: { to_move: seat, ...rest.turn },
    boats,
    piers,
    halls: crowd(rest.halls),
    inn: readBoard(rest.inn, true),
    rivals: [rest.rivals ?? []].flat().map((rival) => readBoard(rival, false)),
  };
}

/** Every board, in seat order. @param {InnPosition} position */
export const boards = ({ rivals, seat, inn }) => rivals.toSpliced(seat, 0, inn);

/** Where a seat's board is in the position. @param {InnPosition} position @param {number} seat */
export const pointer = (position, seat) =>
  seat === position.seat ? "/inn" : `/rivals/${seat - Number(seat > position.seat)}`;

/** Who is on a boat, or undefined if it has left the sea. @param {InnPosition} position @param {string} name */
export const aboard = (position, name) => /** @type {Counts | undefined} */ (position.boats[name]);

/** @param {InnPosition} position */
export const isAnyAtSea = (position) => BOATS.some((name) => aboard(position, name));

/** The rule that gives the hours at which a player loads. @param {InnTable} table */
export function marksRule(table) {
  const seats = table.position.rivals.length + 1;
  return `clock.marks.${seats < 3 ? "two" : seats < 4 ? "three" : "four"}_seats`;
}

/** @param {InnTable} table */
export const loadMarks = (table) => table.numbers(marksRule(table));

/** The rules of a clock that has none of these marks. @param {InnTable} table @param {number[]} hours */
export const withoutMarks = (table, hours) => ({
  [marksRule(table)]: `[${loadMarks(table).filter((mark) => !hours.includes(mark))}]`,
});

/** Whether the seat to move is in the middle of its turn. @param {InnPosition} position @param {InnTable} table */
export function isMidTurn(position, table) {
  const { step, recruit, drawn } = position.turn;
  const isFull = (/** @type {string} */ name) =>
    total(aboard(position, name)) >= table.number("boat.places");
  return Boolean(step || recruit || drawn) || BOATS.some(isFull);
}
