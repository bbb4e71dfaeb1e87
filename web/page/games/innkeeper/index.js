// The table of Merchants Cove, as the Innkeeper sees it.

import { h } from "board/dom.js";
import { wholeTable } from "board/games/innkeeper/fields.js";
import { clock, harbour } from "board/games/innkeeper/harbour.js";
import { drawInn } from "board/games/innkeeper/inn.js";
import {
  CORRUPTION,
  TOWNSFOLK,
  corruption,
  pawn,
  townsfolk,
} from "board/games/innkeeper/pieces.js";
import {
  BOATS,
  PEOPLE,
  SLOTS,
  boards,
  colourOf,
  loadMarks,
  read,
  withoutMarks,
} from "board/games/innkeeper/position.js";
import { extras, rivalTurn } from "board/games/innkeeper/rival.js";
import { clear, repairs, tidy } from "board/games/innkeeper/tidy.js";
import { rival, town } from "board/games/innkeeper/town.js";
import { capital, range } from "board/words.js";

/** In hours. */
const LONGEST_ACTION = 3;

/** @param {{source: string}} draw */
const isFromBag = ({ source }) => source.includes("bag");

/** The boat that the open draw is for, if it is one of a morning's Arrival. @param {InnTable} table */
function arriving(table) {
  const { draw, position } = table;
  const isMorning = draw && (draw.during === null || position.phase !== "production");
  if (!isMorning || !isFromBag(draw)) return undefined;
  return BOATS[Math.floor(draw.entered.filter(isFromBag).length / table.number("boat.arrival"))];
}

/** Shows a set-up or an Arrival as far as it has been tapped in. @param {InnTable} table @param {Draw} draw */
function showEntered(table, { during, entered }) {
  const { position } = table;
  if (during === null) {
    const cards = entered.filter((drawn) => !isFromBag(drawn));
    position.square = range(SLOTS).map((slot) => cards[SLOTS - 1 - slot]?.name ?? "none");
  } else if (!arriving(table)) {
    return;
  }
  const perBoat = table.number("boat.arrival");
  const passengers = entered.filter(isFromBag).map(({ name }) => name);
  const boats = BOATS.map((name, index) => [
    name,
    passengers.slice(index * perBoat, (index + 1) * perBoat),
  ]);
  const morning = read({ boats: Object.fromEntries(boats) });
  Object.assign(position, { phase: "production", boats: morning.boats, piers: morning.piers });
}

/** @type {Drawing<InnPosition>} */
export const drawing = {
  read,
  tidy,
  repairs,
  clear,
  wholeTable,
  rivalTurn,
  extras,
  realTable: "traders",
  realCaveat:
    "The chance is rough: a rival plays on as a Trader, with only the goods that you enter.",
  question: "bed-colours",

  draw(shown) {
    const nextBoat = arriving(shown);
    const table = shown.draw ? shown.copy() : shown;
    if (table.draw) showEntered(table, table.draw);
    const all = boards(table.position);
    const hasInn = (/** @type {number} */ seat) => all[seat]?.role === "innkeeper";
    const near = [table.seat, ...all.keys()].find(hasInn);
    const others = [...all.keys()].filter((seat) => seat !== near);
    return h(
      "div",
      "cove",
      clock(table),
      harbour(table, nextBoat),
      near !== undefined && drawInn(table, near),
      town(table, near ?? 0),
      h(
        "div",
        "rivals",
        others.map((seat) => rival(table, seat)),
      ),
    );
  },

  prompt(table) {
    const { turn, phase } = table.position;
    if (turn.drawn) return [pawn(turn.drawn), `Put the ${PEOPLE[turn.drawn]} on a boat`];
    if (table.legal([{ verb: "dock" }]).length) return "Dock the full boat at a berth";
    if (phase === "market") return `Market: tap a pier to sell a ${turn.selling} good`;
    if (phase === "accommodation") return "Night: choose the guest from the pier";
    if (turn.step === "discard" || turn.step === "security") return "Discard a corruption card?";
    if (turn.step === "place") return "Put the recruit's bed in a bedroom";
    if (turn.step === "assign") return [townsfolk(turn.recruit), "Give the recruit a post"];
    if (turn.step === "bartender") return "Bartender: tap a Hall";
    if (turn.step === "housekeeper") return "Housekeeper: tap the post to move the beds";
    if (turn.step === "bouncer") return "Bouncer: tap the seats or the Brawl";
    return "Choose an action on the table";
  },

  excuses(table, draw) {
    const { position } = table;
    if (!isFromBag(draw) || arriving(table)) return [];
    const { hour } = boards(position)[position.turn.to_move];
    const ahead = loadMarks(table).filter((mark) => hour < mark && mark <= hour + LONGEST_ACTION);
    const mark = ahead.at(draw.entered.filter(isFromBag).length);
    if (mark === undefined) return [];
    const words = `Nobody was drawn: my clock has no load mark at hour ${mark}`;
    return [[words, withoutMarks(table, [mark])]];
  },

  ask(table, draw) {
    const boat = arriving(table);
    if (boat) return { title: `Arrival: who is on boat ${boat}?` };
    if (isFromBag(draw)) return { title: "Who came out of the bag?" };
    if (draw.during === null)
      return {
        title: `Town Square: which card is in space ${SLOTS - draw.entered.length} from the left?`,
      };
    if (draw.source.includes("Town")) return { title: "Which new card came into the Town Square?" };
    return { title: `Which card came from ${draw.source}?` };
  },

  face(name, _table, isMove) {
    if (CORRUPTION.includes(name)) return [corruption(name), !isMove && capital(name)];
    if (TOWNSFOLK.includes(name)) return townsfolk(name);
    const colour = colourOf(name);
    const isPerson = colour && name.toLowerCase().endsWith(PEOPLE[colour].toLowerCase());
    return isPerson && [pawn(colour), PEOPLE[colour]];
  },
};
