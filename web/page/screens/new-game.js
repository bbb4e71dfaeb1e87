// The form that starts a game.

import { call, goToGame } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { loadDrawing } from "board/table.js";
import { checkbox, dropdown, pick, sheet } from "board/widgets.js";
import { capital, range } from "board/words.js";

/** The bots to offer first: the first of these that the game has. */
const USUAL_BOTS = ["expert", "mcts"];
const STARTS = { set_up: "The set-up: tap what is drawn", deal: "Later on: correct a random deal" };

/**
 * @param {GameInfo} game
 * @param {boolean} hasBots False for a real game.
 */
export async function newGame(game, hasBots) {
  const { realTable } = await loadDrawing(game, game.name);
  const botNames = game.bots.map((bot) => bot.name);
  const usualBot = USUAL_BOTS.find((name) => botNames.includes(name)) ?? botNames[0];
  const hasCopy = Object.keys(game.my_copy).length > 0;
  const form = h("div", "fields");
  const chosen = {
    table: game.tables.find((table) => !hasBots && table.name === realTable) ?? game.tables[0],
    seats: 2,
    seat: 0,
    bots: range(Math.max(...game.tables.map((table) => table.most))).map(() => usualBot),
    start: "set_up",
    usesCopy: hasCopy,
  };

  /** @param {Partial<typeof chosen>} change */
  function update(change) {
    const { table, bots } = Object.assign(chosen, change);
    chosen.seats = Math.min(Math.max(chosen.seats, table.least), table.most);
    chosen.seat = Math.min(chosen.seat, chosen.seats - 1);
    const sizes = range(table.most + 1)
      .slice(table.least)
      .map(String);
    const tableNamed = (/** @type {string} */ name) =>
      game.tables.find((other) => other.name === name);
    const botField = (/** @type {number} */ rival) => [
      dropdown(`Rival ${rival + 1}`, botNames, bots[rival], (name) =>
        update({ bots: bots.with(rival, name) }),
      ),
      h("p", "quiet", capital(game.bots[botNames.indexOf(bots[rival])].about)),
    ];
    fill(
      form,
      game.tables.length > 1 && [
        dropdown(
          "Table",
          game.tables.map(({ name }) => name),
          table.name,
          (name) => update({ table: tableNamed(name) }),
        ),
        h("p", "quiet", capital(table.about)),
      ],
      sizes.length > 1 &&
        dropdown("Players", sizes, String(chosen.seats), (seats) =>
          update({ seats: Number(seats) }),
        ),
      chosen.seats > 1 &&
        dropdown(
          "You start",
          range(chosen.seats).map(String),
          String(chosen.seat),
          (seat) => update({ seat: Number(seat) }),
          (seat) => ["first", "second", "third", "fourth", "fifth"][Number(seat)],
        ),
      hasBots
        ? range(chosen.seats - 1).map(botField)
        : dropdown(
            "Begin at",
            Object.keys(STARTS),
            chosen.start,
            (start) => update({ start }),
            (start) => STARTS[/** @type {keyof STARTS} */ (start)],
          ),
      hasCopy &&
        checkbox("Use the numbers of my copy", chosen.usesCopy, (usesCopy) => update({ usesCopy })),
    );
  }

  update({});
  const title = `${hasBots ? "Play" : "Follow"} ${game.title}`;
  const result = await sheet(title, (close) => [
    form,
    h(
      "div",
      "actions",
      button("Start", () => close("start"), { class: "button primary", autofocus: true }),
    ),
  ]);
  if (!result) return;
  await goToGame("games", {
    game: game.name,
    rules: chosen.usesCopy ? game.my_copy : {},
    table: chosen.table.name,
    seats: chosen.seats,
    seat: chosen.seat,
    start: hasBots || chosen.start === "deal" ? { deal: null } : "set_up",
    bots: hasBots ? chosen.bots.slice(0, chosen.seats - 1) : null,
  });
}

/**
 * The request for a new game at the position of `view`, or null if the person thinks better of it.
 * @param {View} view
 * @param {boolean} hasBots
 */
export async function playOnFrom({ setting, position, names, seat }, hasBots) {
  /** @type {Lobby} */
  const lobby = await call("lobby");
  const game = lobby.games.find(({ name }) => name === setting.game);
  if (!game) return null;
  const rivals = range(names.length - 1);
  const kinds = game.bots.map(({ name }) => name);
  const bot = hasBots && rivals.length ? await pick("Against which bot?", kinds, String) : kinds[0];
  if (!bot) return null;
  return {
    game: game.name,
    rules: setting.changes,
    table: position.table ?? game.tables[0].name,
    seats: names.length,
    seat,
    start: { position },
    bots: hasBots ? rivals.map(() => bot) : null,
  };
}
