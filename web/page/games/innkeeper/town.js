// The Town Square, the Halls, and the other players in brief.

import { h } from "board/dom.js";
import { hallsField, rivalFields, squareField } from "board/games/innkeeper/fields.js";
import { figureOn } from "board/games/innkeeper/inn.js";
import { cost, heap, pawn, piece, townsfolk } from "board/games/innkeeper/pieces.js";
import {
  COLOURS,
  SLOTS,
  boards,
  colourOf,
  pointer,
  total,
} from "board/games/innkeeper/position.js";
import { token } from "board/widgets.js";
import { counted, range } from "board/words.js";

/** @param {InnTable} table @param {number} seat Whose figure to show. */
function square(table, seat) {
  const cards = range(SLOTS).map((slot) => table.position.square?.[slot] ?? "none");
  const slot = (/** @type {string} */ card, /** @type {number} */ index) =>
    table.spot(
      {
        label: `Town Square ${index + 1}`,
        class: "slot",
        moves: [{ verb: "recruit", slot: index + 1 }],
        at: `/square/${index}`,
        edit: (draft) => squareField(draft, index),
      },
      h("small", "place", index + 1),
      townsfolk(card),
      cost(table.numbers("town.hours")[index], table.numbers("town.corruption")[index]),
    );
  const title = h(
    "span",
    "caption",
    "Town Square: recruit",
    figureOn(boards(table.position)[seat], "recruit"),
  );
  return h("div", "square", title, h("div", "slots", cards.map(slot)));
}

/** @param {InnTable} table */
function halls(table) {
  const hall = (/** @type {string} */ colour) =>
    table.spot(
      {
        label: colour === "rogue" ? "The Lair" : `The ${colour} Hall`,
        class: "hall",
        moves: [{ verb: "sponsor", colour }],
        at: `/halls/${colour}`,
        edit: hallsField,
      },
      pawn(colour),
      h("b", "", table.position.halls[colour] ?? "–"),
    );
  return h(
    "div",
    "halls",
    h("span", "caption", "Halls and Lair"),
    h("div", "slots", COLOURS.map(hall)),
  );
}

/** @param {InnTable} table @param {number} seat */
export const town = (table, seat) => h("div", "town", square(table, seat), halls(table));

/** @param {InnTable} table @param {number} seat */
export function rival(table, seat) {
  const { position } = table;
  const board = boards(position)[seat];
  const group = (/** @type {string} */ title, /** @type {Child[]} */ pieces) =>
    pieces.length > 0 && h("span", "row", h("small", "", title), pieces);
  const bed = (/** @type {string} */ colour) =>
    colourOf(colour) ? piece("bed", colour) : h("span", "bit vacant");
  const cards = total(board.corruption);
  const isToMove = position.turn.to_move === seat && position.phase !== "over";
  return table.spot(
    {
      label: table.names[seat] ?? "Rival",
      class: isToMove ? "rival to-move" : "rival",
      at: pointer(position, seat),
      edit: (draft) => rivalFields(table, boards(draft)[seat], seat),
    },
    h(
      "span",
      "purse",
      token(table.names, seat),
      h("span", "name", table.names[seat]),
      h("b", "gold", `${board.gold} gold`),
    ),
    h(
      "span",
      "holdings",
      group("beds", (board.beds ?? []).map(bed)),
      group("drinks", heap("drink", board.drinks)),
      group("loyal", heap("pawn", board.loyal)),
      group("Brawl", heap("pawn", board.brawl)),
      group("small", heap("small", board.small)),
      group("large", heap("large", board.large)),
      Object.entries(board.staff).map(([post, card]) =>
        group(post, [townsfolk(card, Boolean(board.beds))]),
      ),
      cards > 0 && h("small", "", counted(cards, "corruption card")),
    ),
  );
}
