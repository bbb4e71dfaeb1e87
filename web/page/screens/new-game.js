// The form that starts a game.

import { call, goToGame } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { checkbox, chips, dropdown } from "board/fields.js";
import { ADVICE_OFF } from "board/screens/adviser.js";
import { TUTOR_ON } from "board/screens/tutor.js";
import { recall, remember } from "board/storage.js";
import { loadDrawing } from "board/table.js";
import { pick, sheet } from "board/widgets.js";
import { capital, range } from "board/words.js";

const STARTS = { set_up: "At the set-up", join: "Under way" };
const HELPS = { advice: "Advice", tutor: "Tutor", none: "None" };
const HELPS_EXPLAINED = {
  advice: "The best moves are marked as you play.",
  tutor: "You choose by yourself, and are stopped before a mistake.",
  none: "You can review the game afterwards.",
};
const PLACES = ["first", "second", "third", "fourth", "fifth"];

/** @param {BotInfo} bot */
const botTitle = ({ name, elo }) => (elo === null ? `${name} (unrated)` : `${name} (${elo})`);

/** The rival of the last game, or else the second level, or else the search. @param {GameInfo} game */
function usualBot({ name, bots }) {
  const names = bots.map((bot) => bot.name);
  const wanted = [recall(`rival-${name}`), bots[1]?.elo === null ? "mcts" : bots[1]?.name];
  return wanted.find((bot) => bot && names.includes(bot)) ?? names[0];
}

class NewGameForm {
  element = h("div", "fields");
  seats = 2;
  seat = 0;
  /** @type {keyof STARTS} */
  start = "set_up";
  /** @type {keyof HELPS} */
  help = recall(ADVICE_OFF) === null ? "advice" : recall(TUTOR_ON) === null ? "none" : "tutor";
  /** What the game's own options have set. @type {Rules} */
  rules = {};

  /** @param {GameInfo} game @param {Drawing<unknown>} drawing @param {boolean} hasBots */
  constructor(game, drawing, hasBots) {
    this.game = game;
    this.drawing = drawing;
    this.hasBots = hasBots;
    this.table = game.tables.find(({ name }) => name === drawing.realTable) ?? game.tables[0];
    this.bots = PLACES.map(() => usualBot(game));
    this.usesCopy = Object.keys(game.my_copy).length > 0;
    this.#update({});
  }

  /** @param {Partial<NewGameForm>} change */
  #update(change) {
    Object.assign(this, change);
    this.seats = Math.min(Math.max(this.seats, this.table.least), this.table.most);
    this.seat = Math.min(this.seat, this.seats - 1);
    const { my_copy: copy, copy_problem: problem } = this.game;
    fill(
      this.element,
      this.#tableFields(),
      this.hasBots ? this.#botFields() : this.#startField(),
      Object.keys(copy).length > 0 &&
        checkbox(
          "Use the numbers of my copy",
          this.usesCopy,
          (usesCopy) => (this.usesCopy = usesCopy),
        ),
      problem &&
        h(
          "p",
          "problem",
          `This game will use our guesses, since your copy's numbers cannot be read. ${problem}`,
        ),
    );
  }

  #tableFields() {
    const { table, seats, seat } = this;
    const { tables } = this.game;
    const sizes = range(table.most + 1).slice(table.least);
    const choose = (/** @type {string} */ name) =>
      this.#update({ table: tables.find((other) => other.name === name) });
    return [
      tables.length > 1 && [
        chips(
          "Table",
          tables.map(({ name }) => name),
          table.name,
          choose,
        ),
        h("p", "quiet explained", `${capital(table.about)}.`),
      ],
      sizes.length > 1 && chips("Players", sizes, seats, (count) => this.#update({ seats: count })),
      seats > 1 &&
        chips(
          "You start",
          range(seats),
          seat,
          (place) => this.#update({ seat: place }),
          (place) => PLACES[place],
        ),
    ];
  }

  #startField() {
    const starts = /** @type {(keyof STARTS)[]} */ (Object.keys(STARTS));
    return chips(
      "The game is",
      starts,
      this.start,
      (start) => (this.start = start),
      (start) => STARTS[start],
    );
  }

  #botFields() {
    const known = this.game.bots;
    const info = (/** @type {string} */ name) => known.find((bot) => bot.name === name) ?? known[0];
    const rival = (/** @type {number} */ place) => [
      dropdown(
        `Rival ${place + 1}`,
        known.map(({ name }) => name),
        this.bots[place],
        (name) => this.#update({ bots: this.bots.with(place, name) }),
        (name) => botTitle(info(name)),
      ),
      h("p", "quiet explained", capital(info(this.bots[place]).about)),
    ];
    const helps = /** @type {(keyof HELPS)[]} */ (Object.keys(HELPS));
    return [
      this.drawing.options?.(this.rules),
      range(this.seats - 1).map(rival),
      chips(
        "Help",
        helps,
        this.help,
        (help) => this.#update({ help }),
        (help) => HELPS[help],
      ),
      h("p", "quiet explained", HELPS_EXPLAINED[this.help]),
    ];
  }

  async submit() {
    const { game, hasBots, seats } = this;
    if (hasBots) {
      remember(`rival-${game.name}`, this.bots[0]);
      remember(ADVICE_OFF, this.help === "advice" ? null : "");
      remember(TUTOR_ON, this.help === "tutor" ? "" : null);
    }
    const isJoined = !hasBots && this.start === "join";
    const request = {
      game: game.name,
      rules: { ...(this.usesCopy && game.my_copy), ...this.rules },
      table: this.table.name,
      seats,
      seat: this.seat,
      start: hasBots || isJoined ? { deal: null } : "set_up",
      bots: hasBots ? this.bots.slice(0, seats - 1) : null,
    };
    await goToGame("games", request, ...(isJoined ? ["join"] : []));
  }
}

/**
 * @param {GameInfo} game
 * @param {boolean} hasBots False for a real game.
 */
export async function newGame(game, hasBots) {
  const form = new NewGameForm(game, await loadDrawing(game, game.name), hasBots);
  const answer = await sheet(`${hasBots ? "Play" : "Follow"} ${game.title}`, (close) => [
    form.element,
    h(
      "div",
      "actions",
      button("Start", () => close("start"), { class: "button primary", autofocus: true }),
    ),
  ]);
  if (answer) await form.submit();
}

/** The game of `view`, and the request for a new one at the same table. @param {View} view */
async function sameTable({ setting, position, names, seat }) {
  /** @type {Lobby} */
  const { games } = await call("lobby");
  const game = games.find(({ name }) => name === setting.game) ?? games[0];
  const table = position.table ?? game.tables[0].name;
  return {
    game,
    request: { game: game.name, rules: setting.changes, table, seats: names.length, seat },
  };
}

/** Deals a new game against the same rivals. @param {View} view */
export async function playAgain(view) {
  const { game, request } = await sameTable(view);
  const bots = view.names.toSpliced(view.seat, 1).map((name) => name.replace(/#\d+$/, ""));
  // A game from a file may have bots that the board does not offer.
  if (!bots.every((bot) => game.bots.some(({ name }) => name === bot))) return newGame(game, true);
  await goToGame("games", { ...request, start: { deal: null }, bots });
}

/**
 * The request for a new game at the position of `view`, or null if the person thinks better of it.
 * @param {View} view
 * @param {boolean} hasBots
 */
export async function playOnFrom(view, hasBots) {
  const { game, request } = await sameTable(view);
  const titles = new Map(game.bots.map((bot) => [bot.name, botTitle(bot)]));
  const rivals = range(view.names.length - 1);
  const isAsked = hasBots && rivals.length > 0;
  const bot =
    isAsked && (await pick("Against whom?", [...titles.keys()], (name) => titles.get(name)));
  if (isAsked && !bot) return null;
  return {
    ...request,
    start: { position: view.position },
    bots: hasBots ? rivals.map(() => bot) : null,
  };
}
