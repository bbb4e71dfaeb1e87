// An Innkeeper position: reading it, and keeping it whole when a part is corrected.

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
/** The boats that a side has at sea, by its taken berths. */
const AT_SEA = [3, 2, 0];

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

/** The hours at which a player loads. @param {InnTable} table */
export function loadMarks(table) {
  const seats = table.position.rivals.length + 1;
  return table.numbers(`clock.marks.${seats < 3 ? "two" : seats < 4 ? "three" : "four"}_seats`);
}

/** A pier with a crowd has a boat, and each taken berth is a boat fewer at sea. @param {InnPosition} draft @param {InnPosition} before */
function tidyBoats(draft, before) {
  let docked = draft.boats.docked ?? [];
  for (const { key, berths } of PIERS) {
    const crowded = total(draft.piers[key]) > 0;
    if (!crowded && total(before.piers[key]))
      docked = docked.filter((berth) => !berths.includes(berth));
    if (crowded && !berths.some((berth) => docked.includes(berth))) docked = [...docked, berths[0]];
  }
  draft.boats.docked = docked;
  for (const side of SIDES) {
    const taken = side.berths.filter((berth) => docked.includes(berth)).length;
    const due = draft.phase === "production" ? AT_SEA[taken] : 0;
    const atSea = () => side.boats.filter((name) => aboard(draft, name)).length;
    for (const name of side.boats) {
      // Which of several boats with passengers has docked is for the person to say.
      if (atSea() > due && (!due || !total(aboard(draft, name)))) delete draft.boats[name];
      if (atSea() < due) draft.boats[name] ??= {};
    }
  }
}

/** @param {InnPosition} draft @param {InnPosition} before */
export function tidy(draft, before) {
  tidyBoats(draft, before);
  const hours = boards(draft).map((board) => board.hour);
  const isSameClock = boards(before).every((board, seat) => board.hour === hours[seat]);
  if (isSameClock && draft.phase === before.phase && draft.round === before.round) return;
  const furthestBack = Math.min(...hours);
  const first = [draft.turn.to_move, draft.seat, ...hours.keys()].find(
    (seat) => hours[seat] === furthestBack,
  );
  const drawn = draft.phase === "production" ? draft.turn.drawn : undefined;
  draft.turn = {
    to_move: drawn ? draft.turn.to_move : (first ?? 0),
    day_end: draft.turn.day_end,
    drawn,
  };
}
