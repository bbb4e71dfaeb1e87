// One inn: its bedrooms below their piers, its seats, shelf, Brawl and staff.

import { h } from "board/dom.js";
import {
  bedFields,
  corruptionField,
  goodsField,
  purseFields,
  staffField,
} from "board/games/innkeeper/fields.js";
import {
  corruption,
  cost,
  heap,
  pawn,
  piece,
  places,
  times,
  townsfolk,
} from "board/games/innkeeper/pieces.js";
import {
  CUSTOMERS,
  POSTS,
  ROOMS,
  boards,
  colourOf,
  pointer,
  total,
} from "board/games/innkeeper/position.js";
import { token } from "board/widgets.js";
import { capital, counted } from "board/words.js";

/** @param {string} post @returns {MovePattern[]} */
const postMoves = (post) => (post === "housekeeper" ? [{ post }, { verb: "arrange" }] : [{ post }]);

/** @param {string} colour */
const tileOf = (colour) => (["red", "green"].includes(colour) ? "cheap" : "dear");

/** The Innkeeper's figure, which bars the space that it stands on. @param {InnBoard} board @param {string} space */
export const figureOn = (board, space) =>
  board.figure === space &&
  h("span", { class: "figure-here", title: "The figure stands here" }, "here");

/** The parts of one seat's inn, which claim moves only when it is that seat's turn. */
class Inn {
  /** @param {InnTable} table @param {number} seat */
  constructor(table, seat) {
    this.table = table;
    this.seat = seat;
    this.board = boards(table.position)[seat];
  }

  /**
   * @param {{label: string, class: string, moves?: MovePattern[], key?: string, edit?: (board: InnBoard) => Child}} part
   * @param {...Child} children
   */
  spot({ moves, key, edit, ...rest }, ...children) {
    const { position } = this.table;
    return this.table.spot(
      {
        ...rest,
        moves: position.turn.to_move === this.seat && moves,
        at: key && `${pointer(position, this.seat)}/${key}`,
        edit: edit && ((draft) => edit(boards(draft)[this.seat])),
      },
      children,
    );
  }

  /** @param {string} colour */
  pay(colour) {
    const multipliers = this.table.numbers("loyal.pay");
    const multiplier = multipliers[this.board.loyal?.[colour] ?? 0] ?? multipliers.at(-1) ?? 1;
    return this.table.number(`bed.price.${colour}`) * multiplier;
  }

  /** @param {string} room @param {number} index */
  bedroom(room, index) {
    const { table, board } = this;
    const bed = colourOf(board.beds?.[index] ?? "none");
    const title = h("span", "caption", `${capital(room)} bedroom`);
    const isToMove = table.position.turn.to_move === this.seat && !table.showing.isCorrecting;
    if (!bed && isToMove && table.legal([{ verb: "bed", room }]).length) {
      const tile = (/** @type {string} */ colour) =>
        this.spot(
          {
            label: `bed ${colour} ${room}`,
            class: "bed-choice",
            moves: [{ verb: "bed", colour, room }],
          },
          piece("bed", colour),
          cost(table.number(`bed.hours.${tileOf(colour)}`)),
        );
      return h("div", "spot bedroom", title, h("span", "bed-choices", CUSTOMERS.map(tile)));
    }
    const guest = table.position.turn.to_move === this.seat && table.position.turn.guests?.[index];
    return this.spot(
      {
        label: `${capital(room)} bedroom`,
        class: "bedroom",
        moves: [{ verb: "place", room }],
        key: `beds/${index}`,
        edit: bedFields,
      },
      title,
      h("span", "row", bed && piece("bed", bed), guest && guest !== "none" && pawn(guest)),
      h("small", "", bed ? `pays ${this.pay(bed)}` : "no bed"),
    );
  }

  /** @param {string} room */
  tap(room) {
    const { table } = this;
    return this.spot(
      { label: `Pour ${room}`, class: "space", moves: [{ verb: "pour", room }] },
      "Pour",
      cost(table.number(`drink.hours.${room}`), table.number(`drink.corruption.${room}`)),
      figureOn(this.board, `pour_${room}`),
    );
  }

  seats() {
    const bench = (/** @type {string} */ colour) => {
      const loyal = this.board.loyal?.[colour] ?? 0;
      const free = this.table.number(`loyal.seats.${colour}`) - loyal;
      const letter = h("span", `crest ${colour}`, colour[0].toUpperCase());
      return h(
        "span",
        `bench ${colour}`,
        letter,
        times(loyal, () => pawn(colour)),
        places(free),
      );
    };
    return this.spot(
      {
        label: "Loyal customers",
        class: "area seats",
        moves: [{ verb: "seat" }],
        key: "loyal",
        edit: (board) => goodsField(board, "loyal"),
      },
      h("span", "caption", "Loyal customers"),
      h("span", "benches", CUSTOMERS.map(bench)),
    );
  }

  shelf() {
    return this.spot(
      {
        label: "Drinks",
        class: "area",
        key: "drinks",
        edit: (board) => goodsField(board, "drinks"),
      },
      h("span", "caption", "Drinks"),
      h("span", "row", heap("drink", this.board.drinks)),
    );
  }

  brawl() {
    return this.spot(
      {
        label: "The Brawl",
        class: "area",
        moves: [{ verb: "eject" }],
        key: "brawl",
        edit: (board) => goodsField(board, "brawl"),
      },
      h("span", "caption", "Brawl"),
      h("span", "row", heap("pawn", this.board.brawl)),
    );
  }

  hand() {
    const cards = this.board.corruption;
    const isCovered = typeof cards === "number" || Array.isArray(cards);
    const count = Array.isArray(cards) ? cards.length : total(cards);
    const faces = isCovered
      ? count > 0 && counted(count, "card")
      : Object.entries(cards).map(([name, copies]) =>
          h("span", "stack", corruption(name), copies > 1 && `×${copies}`),
        );
    return this.spot(
      {
        label: "Corruption cards",
        class: "area",
        moves: [{ verb: "discard" }],
        key: "corruption",
        edit: corruptionField,
      },
      h("span", "caption", "Corruption"),
      h("span", "row", faces),
    );
  }

  /** @param {string} post */
  post(post) {
    const edit = (/** @type {InnBoard} */ board) => staffField(board, "Staff", post);
    return this.spot(
      { label: capital(post), class: "post", moves: postMoves(post), key: `staff/${post}`, edit },
      h("span", "caption", capital(post)),
      townsfolk(this.board.staff[post]),
    );
  }

  purse() {
    const { board, table } = this;
    const barred = { cheap_bed: "red or green", dear_bed: "yellow or blue" }[board.figure];
    return this.spot(
      { label: "Gold and figure", class: "purse", key: "gold", edit: purseFields },
      token(table.names, this.seat),
      h("span", "name", table.names[this.seat] === "You" ? "Your inn" : table.names[this.seat]),
      barred && h("small", "", `no ${barred} bed next`),
      h("b", "gold", `${board.gold} gold`),
    );
  }
}

/** @param {InnTable} table @param {number} seat */
export function drawInn(table, seat) {
  const inn = new Inn(table, seat);
  const activate = inn.spot(
    { label: "Activate staff", class: "space", moves: [{ verb: "staff" }] },
    "Activate staff",
    cost(table.number("staff.hours")),
    figureOn(inn.board, "staff"),
  );
  return h(
    "div",
    "inn",
    inn.purse(),
    h(
      "div",
      "thirds",
      ROOMS.map((room, index) => inn.bedroom(room, index)),
      ROOMS.map((room) => inn.tap(room)),
    ),
    h("div", "parlour", inn.seats(), inn.shelf(), inn.brawl(), inn.hand()),
    h(
      "div",
      "staff",
      POSTS.map((post) => inn.post(post)),
      activate,
    ),
  );
}
