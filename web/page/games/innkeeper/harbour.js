// The clock, the boats beside their berths, and the piers.

import { h } from "board/dom.js";
import { boatField, clockFields, pierFields } from "board/games/innkeeper/fields.js";
import { blot, heap, places } from "board/games/innkeeper/pieces.js";
import {
  COLOURS,
  PIERS,
  SIDES,
  aboard,
  boards,
  loadMarks,
  total,
} from "board/games/innkeeper/position.js";
import { token } from "board/widgets.js";
import { capital, range } from "board/words.js";

/** The longest that a clock can be drawn. */
const MOST_HOURS = 24;

/** @param {InnTable} table */
export function clock(table) {
  const { round, phase, turn } = table.position;
  const hours = boards(table.position).map((board) => board.hour);
  const dayEnd = turn.day_end ?? table.number("clock.hours");
  const marks = loadMarks(table);
  const cell = (/** @type {number} */ hour) =>
    h(
      "span",
      `hour${hour >= dayEnd ? " night" : ""}${marks.includes(hour) ? " mark" : ""}`,
      h("small", "", hour),
      (turn.order ?? [...hours.keys()])
        .filter((seat) => hours[seat] === hour)
        .map((seat) => token(table.names, seat)),
    );
  const last = Math.min(Math.max(table.number("clock.hours"), ...hours), MOST_HOURS);
  return table.spot(
    { label: "The clock", class: "clock", at: "/turn", edit: (draft) => clockFields(table, draft) },
    h(
      "span",
      "caption",
      h("b", "", `Round ${round} of ${table.number("rounds")} · ${capital(String(phase))}`),
      h("span", "key", h("span", "load", "load an adventurer"), blot(), "corruption"),
    ),
    h("span", "hours", range(last + 1).map(cell)),
  );
}

/** @param {InnTable} table @param {string} name @param {boolean} isNext Whether the open draw is for it. */
function boat(table, name, isNext) {
  const crowd = aboard(table.position, name);
  if (!crowd) return h("div", "boat gone");
  return table.spot(
    {
      label: `Boat ${name}`,
      class: isNext ? "boat next" : "boat",
      moves: [{ verb: "load", boat: name }],
      at: `/boats/${name}`,
      edit: (draft) => boatField(draft, name),
    },
    h("span", "deck", heap("pawn", crowd), places(table.number("boat.places") - total(crowd))),
    h("span", "hull", name),
  );
}

/** @param {InnTable} table @param {string} name */
function berth(table, name) {
  const { phase, boats } = table.position;
  const isTaken = phase !== "production" || boats.docked?.includes(name);
  return table.spot(
    {
      label: `Berth ${name}`,
      class: isTaken ? "berth taken" : "berth",
      moves: [{ verb: "dock", berth: name }],
    },
    isTaken ? h("span", "hull", "docked") : "berth",
  );
}

/** @param {InnTable} table @param {typeof PIERS[number]} pier @param {number} index */
function drawPier(table, pier, index) {
  const { piers, phase, turn } = table.position;
  const crowd = piers[pier.key];
  const next = PIERS.findIndex(
    ({ key }, other) => other >= (turn.guests?.length ?? 0) && total(piers[key]) > 0,
  );
  const isHosting =
    phase === "accommodation" && next === index && table.legal([{ verb: "guest" }]).length > 1;
  const home = turn.selling?.startsWith("large") ? "bazaar" : "plaza";
  const sale =
    pier.key === "black_market" ? [{ verb: "smuggle" }] : pier.key === home && [{ verb: "sell" }];
  const title = h("span", "caption", pier.title);
  if (isHosting && !table.showing.isCorrecting) {
    const group = (/** @type {string} */ colour) =>
      crowd[colour] > 0 &&
      table.spot(
        { label: `Guest ${colour}`, class: "row", moves: [{ verb: "guest", colour }] },
        heap("pawn", { [colour]: crowd[colour] }),
      );
    return h("div", "spot pier", title, h("span", "row", COLOURS.map(group)));
  }
  return table.spot(
    {
      label: pier.title,
      class: "pier",
      moves: sale,
      at: `/piers/${pier.key}`,
      edit: (draft) => pierFields(draft, pier),
    },
    title,
    h("span", "row", heap("pawn", crowd)),
  );
}

/** @param {InnTable} table @param {string} [nextBoat] */
export function harbour(table, nextBoat) {
  const side = (/** @type {typeof SIDES[number]} */ { boats }) =>
    h(
      "div",
      "fleet",
      boats.map((name) => boat(table, name, name === nextBoat)),
    );
  const berths = PIERS.map((pier) =>
    h(
      "div",
      "berths",
      pier.berths.map((name) => berth(table, name)),
    ),
  );
  return [
    h("div", "sea", h("div", "fleets", SIDES.map(side)), h("div", "thirds", berths)),
    h(
      "div",
      "thirds piers",
      PIERS.map((pier, index) => drawPier(table, pier, index)),
    ),
  ];
}
