// One player's goods, locations, deals and hand.

import { h } from "board/dom.js";
import { cardFace, cardNamed, goodIcon, illustrated, titleOf } from "board/games/settlers/cards.js";
import { empireFields, handFields, playerFields } from "board/games/settlers/fields.js";
import { SUPPLY, copies, empireOf, pointer, stepsFrom } from "board/games/settlers/position.js";
import { token } from "board/widgets.js";
import { capital, counted } from "board/words.js";

const KINDS = ["production", "feature", "action"];
/** The moves that a tap on a good may mean. @type {Record<string, MovePattern[]>} */
const GOOD_MOVES = {
  workers: [{ verb: "hire" }, { verb: "samurai" }],
  defence: [{ verb: "guard" }],
};
const HAND_VERBS = ["build", "deal", "raze"];
/** Where the card of a `choose` lies, by the step that is under way. @type {Record<string, string[]>} */
const CHOSEN_FROM = {
  "give-up": ["empire"],
  guard: ["empire"],
  samurai: ["empire"],
  "free-samurai": ["empire"],
  repeat: ["empire"],
  market: ["hand"],
  bank: ["hand"],
  discard: ["hand"],
  target: ["hand", "empire", "deals"],
};

class Player {
  /** @param {SettlersTable} table @param {number} seat */
  constructor(table, seat) {
    const { position } = table;
    this.table = table;
    this.seat = seat;
    this.player = empireOf(position, seat);
    this.isMover = position.to_move === seat && position.phase !== "over";
    this.at = pointer(position, seat);
    this.name = table.names[seat] ?? "Rival";
  }

  /** @param {(table: SettlersTable, player: Empire, whose: string) => Child} fields */
  editor(fields) {
    return (/** @type {SettlersPosition} */ draft) =>
      fields(this.table, empireOf(draft, this.seat), this.name);
  }

  /** The `choose` move for a card, if it means one in this `zone`. @param {string} zone @param {string} name */
  choosing(zone, name) {
    const { step = "", target } = this.table.position.pending ?? {};
    const isTarget = ["raid", "select"].includes(step) && target === this.seat && zone !== "hand";
    return isTarget || (this.isMover && CHOSEN_FROM[step]?.includes(zone))
      ? [{ verb: "choose", card: name }]
      : [];
  }

  banner() {
    const { table, player, seat } = this;
    const steps = stepsFrom(table.position, table.position.to_move, seat);
    const moves = [{ rival: steps }];
    const total = table.showing.totals?.[seat];
    const tags = [
      table.position.first === seat && "first player",
      player.visited && "has visited",
      player.passed && "passed",
    ];
    return table.spot(
      {
        label: this.name,
        class: "banner",
        moves,
        asks: true,
        at: `${this.at}/faction`,
        edit: this.editor(playerFields),
      },
      token(table.names, seat),
      h(
        "b",
        "name",
        capital(String(player.faction ?? "")),
        table.names[seat] !== "You" && ` · ${table.names[seat]}`,
      ),
      tags.map((tag) => tag && h("span", "tag", tag)),
      h(
        "span",
        "score",
        goodIcon("point"),
        total !== undefined && h("b", "", total, " "),
        h(
          "small",
          "",
          total === undefined ? `${player.points} on the track` : `(track ${player.points})`,
        ),
      ),
    );
  }

  supply() {
    const good = (/** @type {string} */ name) => {
      const count = this.player.goods[name] ?? 0;
      const moves =
        this.isMover &&
        (GOOD_MOVES[name] ?? ["give", "bank"].map((verb) => ({ verb, good: name })));
      return this.table.spot(
        {
          label: `${capital(name)}: ${this.table.names[this.seat]}`,
          class: count ? "good" : "good none",
          moves,
          asks: name === "workers",
          at: `${this.at}/goods/${name}`,
          edit: this.editor(playerFields),
        },
        h("b", "", goodIcon(name), count),
        h("small", "", name),
      );
    };
    return h("div", "supply", SUPPLY.map(good));
  }

  /** Whether the seat to move could raze it now. @param {string} name */
  canBeRazed(name) {
    const { table, player, seat } = this;
    const { position } = table;
    if (!table.legal([{ verb: "raid", rival: stepsFrom(position, position.to_move, seat) }]).length)
      return false;
    const isGuarded = copies(player.guarded, name) >= copies(player.empire, name);
    const tokens = table.number("raze.rival") + (isGuarded ? table.number("raze.guarded") : 0);
    return (
      Boolean(cardNamed(table, name)?.fields.raze) &&
      (empireOf(position, position.to_move).goods.raze ?? 0) >= tokens
    );
  }

  /** @param {string} name */
  location(name) {
    const { table, player } = this;
    const count = copies(player.empire, name);
    const uses = copies(player.used, name);
    const most = count * (cardNamed(table, name)?.fields.effect?.endsWith("twice") ? 2 : 1);
    const marks = [
      this.canBeRazed(name) && "can be razed",
      count > 1 && `×${count}`,
      !count && "borrowed",
      uses > 0 && (most > 1 ? `used ${uses} of ${most}` : "used"),
      copies(player.guarded, name) > 0 && "guarded",
      copies(player.blocked, name) > 0 && "blocked",
    ];
    const moves = [
      ...(this.isMover ? [{ verb: "use", card: name }] : []),
      ...this.choosing("empire", name),
    ];
    return table.spot(
      {
        label: `${titleOf(table, name)}: ${this.name}`,
        class: uses > 0 && uses >= most ? "holder spent" : "holder",
        moves,
        at: `${this.at}/empire/${player.empire.indexOf(name)}`,
        edit: this.editor(empireFields),
      },
      cardFace(table, name, true),
      h(
        "span",
        "marks",
        marks.map(
          (mark) => mark && h("span", mark === "can be razed" ? "tag threat" : "tag", mark),
        ),
      ),
    );
  }

  locations() {
    const { table, player } = this;
    const names = new Set([...player.empire, ...(player.borrowed ?? []).map(({ card }) => card)]);
    const row = (/** @type {string} */ name) =>
      KINDS.indexOf(cardNamed(table, name)?.fields.kind ?? "");
    return h(
      "div",
      "cards",
      [...names].sort((a, b) => row(a) - row(b)).map((name) => this.location(name)),
    );
  }

  /** The faction's board, with the deals and foundations. */
  board() {
    const { table, player } = this;
    const edit = this.editor(empireFields);
    const deal = (/** @type {string} */ name) =>
      table.spot(
        {
          label: `Deal of ${titleOf(table, name)}: ${this.name}`,
          class: "slip",
          moves: this.choosing("deals", name),
          at: `${this.at}/deals`,
          edit,
        },
        h("i", "", `deal, ${titleOf(table, name).replace(/ \(deal.*/, "")}: `),
        illustrated(cardNamed(table, name)?.fields.deal ?? ""),
      );
    const foundations = Array.isArray(player.foundations)
      ? player.foundations.length
      : player.foundations;
    const income = String(table.rules[`faction.${player.faction}.produces`] ?? "");
    return h(
      "div",
      "slips",
      table.spot(
        { label: `Locations and deals: ${this.name}`, class: "slip", at: `${this.at}/used`, edit },
        h("i", "", "board "),
        illustrated(income),
      ),
      [...player.deals, ...(player.stolen ?? []), ...(player.shared ?? [])].map(deal),
      foundations > 0 &&
        table.spot(
          {
            label: `Foundations: ${this.name}`,
            class: "slip",
            moves: this.isMover && [{ verb: "foundation" }],
            at: `${this.at}/foundations`,
            edit,
          },
          counted(foundations, "foundation"),
        ),
      Object.entries(player.banked ?? {}).map(([what, count]) =>
        h("span", "slip", `${what} stored on locations: ${count}`),
      ),
    );
  }

  hand() {
    const { table, player, seat } = this;
    const { hand } = player;
    const edit = this.editor(handFields);
    if (!Array.isArray(hand) || (table.showing.hidesRivals && seat !== table.seat)) {
      const size = Array.isArray(hand)
        ? counted(hand.length, "card")
        : `${hand.common ?? 0} common, ${hand.faction ?? 0} faction`;
      const moves = this.isMover && HAND_VERBS.map((verb) => ({ verb }));
      const known = [player.shown ?? []]
        .flat()
        .map((name) => titleOf(table, name))
        .join(", ");
      const invitation = table.legal(moves).length > 0 && h("b", "", ": build, deal or raze one");
      return table.spot(
        {
          label: `Hand: ${table.names[seat]}`,
          class: "slip backs",
          moves,
          asks: true,
          at: `${this.at}/hand`,
          edit,
        },
        goodIcon("card"),
        ` Hand of ${size}${known && `, with ${known}`}`,
        invitation,
      );
    }
    const card = (/** @type {string} */ name) => {
      const plays = this.isMover ? HAND_VERBS.map((verb) => ({ verb, card: name })) : [];
      const chosen = this.choosing("hand", name);
      const count = copies(hand, name);
      return table.spot(
        {
          label: `${titleOf(table, name)}, in hand`,
          class: "holder",
          moves: [...plays, ...chosen],
          asks: !table.legal(chosen).length,
          at: `${this.at}/hand/${hand.indexOf(name)}`,
          edit,
        },
        cardFace(table, name),
        h("span", "marks", count > 1 && h("span", "tag", `×${count}`)),
      );
    };
    const title = table.spot(
      { label: "Hand", class: "caption", edit },
      hand.length ? "Hand" : "No cards in hand",
    );
    return h("div", "hand", title, h("div", "cards", [...new Set(hand)].map(card)));
  }
}

/** @param {SettlersTable} table @param {number} seat */
export function drawEmpire(table, seat) {
  const player = new Player(table, seat);
  const classes = `empire deck-${player.player.faction}${player.isMover ? " to-move" : ""}`;
  return h(
    "section",
    classes,
    player.banner(),
    player.supply(),
    player.board(),
    player.locations(),
    player.hand(),
  );
}
