// One game: against bots, or followed at a real table.

import { markMoves } from "board/advice.js";
import { call, complain, gamePath, isAbort, link, listen, messageOf } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { Adviser } from "board/screens/adviser.js";
import { Correction } from "board/screens/correction.js";
import { logLines, newsLines } from "board/screens/log.js";
import { showMore } from "board/screens/more.js";
import { prompt } from "board/screens/prompt.js";
import { Tutor } from "board/screens/tutor.js";
import { Table, bringIntoSight, loadDrawing, markChanges } from "board/table.js";
import { isUsingKeys, onKeys, settled, stepFocus } from "board/taps.js";
import { header, totalOf } from "board/widgets.js";

/** A bot's move is shown no sooner than this, so that the eye can follow. */
const BOT_PACE_MS = 350;
/** After so many in a row, the rest of the bots' moves come at once. */
const BOT_MOVES_SHOWN = 12;
const MOVES = ".legal, .correcting .correctable, .prompt .choice";
const KEYS =
  "Keys: ← → choose a move, Enter plays it, 1 to 4 play the advice, U undo, A advice, T tutor, C correct.";

class GameScreen {
  #board = h("div", "board");
  #prompt = h("div", "prompt");
  #news = h("ol", { class: "log news", "aria-label": "What has just happened" });
  #log = h("ol", "log");
  // The three tools stay where they are, whatever they say.
  #undoButton = button("Undo", () => this.#undo());
  #middleButton = button("Correct", () =>
    this.view.is_followed ? this.#toggleCorrection() : this.#moveBots(true),
  );
  #lastButton = button("More…", () => (this.#correction ? this.#cancelCorrection() : this.#more()));
  #tutor = new Tutor();
  #adviser;
  #bot = new AbortController();
  /** @type {Correction | null} */
  #correction = null;
  /** The work that is on its way to the server, one piece after another. */
  #queue = Promise.resolve();
  #waiting = 0;
  /** The revisions that one tap reached by a correction and a move, so that one Undo takes back both. @type {Set<string>} */
  #doubleSteps = new Set();

  /** @param {HTMLElement} root @param {AbortSignal} signal @param {View} view @param {Drawing<any>} drawing */
  constructor(root, signal, view, drawing) {
    this.root = root;
    this.signal = signal;
    this.view = view;
    this.drawing = drawing;
    this.path = gamePath(view.name);
    const caveat = (view.is_followed && drawing.realCaveat) || "";
    this.#adviser = new Adviser(root, (move) => this.#act({ move }), caveat, this.#tutor.control);
    const tools = h("div", "tools", this.#undoButton, this.#middleButton, this.#lastButton);
    const dock = h("section", "panel dock", tools, this.#adviser.tip, this.#prompt, this.#news);
    const notes = [...view.caveats, `Saved as ${view.name} at every move.`].join(" ");
    const moves = h("section", "panel moves", h("h2", "", "Moves"), this.#log);
    const foot = h("p", "quiet foot", notes, h("span", "keys", ` ${KEYS}`));
    const side = h("div", "side", dock, this.#adviser.panel, moves, foot);
    fill(root, header(view.setting.title), h("main", "desk", this.#board, side));
    signal.addEventListener("abort", () => this.#stopSearches());
    // A phone that has slept has lost its connections.
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), {
      signal,
    });
    onKeys(signal, {
      ArrowRight: () => stepFocus(root, MOVES, 1),
      ArrowLeft: () => stepFocus(root, MOVES, -1),
      u: () => this.#undoButton.click(),
      a: () => this.#adviser.toggle(),
      t: () => this.#tutor.toggle(),
      c: () => this.view.is_followed && this.#middleButton.click(),
      ...Object.fromEntries(
        [1, 2, 3, 4].map((key) => [key, () => this.#adviser.playRank(key - 1)]),
      ),
    });
  }

  /** Opens the list of fields on an empty table. */
  join() {
    const correction = new Correction(this.view);
    correction.listed = this.drawing.read(this.view.position);
    this.drawing.clear?.(correction.listed);
    correction.keep();
  }

  /** @param {View} view */
  show(view) {
    if (this.signal.aborted) return;
    this.view = view;
    this.#correction = Correction.resumed(view) ?? (view.problem && new Correction(view));
    fill(this.#log, logLines(view));
    if (this.#correction) return this.#enqueue(() => this.#recheck());
    this.#draw();
    this.#adviser.consider(view);
    if (this.#isBotsTurn()) this.#moveBots(view.news > BOT_MOVES_SHOWN);
  }

  #isBotsTurn() {
    const { is_followed: isFollowed, to_move: mover, seat } = this.view;
    return !isFollowed && mover !== null && mover !== seat;
  }

  #table() {
    const { view } = this;
    const correction = this.#correction;
    const canCorrect = view.is_followed && !view.draw;
    const shown = correction
      ? {
          position: correction.position,
          problem: correction.checked.problem,
          moves: [],
          isCorrecting: true,
        }
      : { totals: view.sheets.map(totalOf) };
    return new Table(this.drawing, {
      ...view,
      ...shown,
      isFollowed: view.is_followed,
      play: (move) => this.#act({ move }),
      correct: canCorrect
        ? (position, note, sequel) => this.#correct(position, note, sequel)
        : undefined,
      mark: (menu) => markMoves(menu, this.#adviser.advice, Infinity),
    });
  }

  #draw() {
    const hadFocus = this.root.contains(document.activeElement);
    if (this.#correction) this.#drawCorrection(this.#correction);
    else this.#drawGame();
    this.#board.classList.toggle("correcting", this.#correction !== null);
    this.#drawTools();
    markMoves(this.root, this.#adviser.advice);
    bringIntoSight(this.#board, this.#prompt.parentElement ?? this.#prompt);
    const search = this.#prompt.querySelector("input");
    const canType = isUsingKeys() || matchMedia("(pointer: fine)").matches;
    if (search && canType) search.focus({ preventScroll: true });
    else if (hadFocus && isUsingKeys() && document.activeElement === document.body)
      this.#prompt.querySelector("h2")?.focus({ preventScroll: true });
    this.root.dataset.revision = this.view.revision;
  }

  #drawGame() {
    const { view } = this;
    const table = this.#table();
    // A real rival has no use for the moves of the model's stand-in.
    const isRivals = view.is_followed && view.to_move !== view.seat && !view.draw;
    const rivalTurn = isRivals && this.drawing.rivalTurn?.(table);
    if (rivalTurn) table.showing.moves = [];
    fill(this.#board, this.drawing.draw(table));
    if (view.left_at && !view.is_followed) markChanges(this.#board, table, view.left_at);
    const doubts = view.doubts.map((doubt) => h("p", "problem", doubt));
    fill(
      this.#prompt,
      prompt(view, table, (action) => this.#act(action), rivalTurn),
      doubts,
    );
    fill(this.#news, newsLines(view));
    this.#news.scrollTop = this.#isBotsTurn() ? this.#news.scrollHeight : 0;
  }

  /** @param {Correction} correction */
  #drawCorrection(correction) {
    const table = this.#table();
    const keep = () => correction.keep();
    const list = correction.listed && this.drawing.wholeTable?.(table, correction.listed);
    const form =
      list &&
      h("div", { class: "panel fields", onclick: keep, oninput: keep, onchange: keep }, list);
    fill(this.#board, form || this.drawing.draw(table));
    const toggleList = () => {
      if (correction.listed) correction.closeList(table);
      else correction.listed = structuredClone(table.position);
      this.#enqueue(() => this.#recheck());
    };
    fill(this.#prompt, correction.prompt(table, toggleList));
    fill(this.#news);
  }

  #drawTools() {
    const { view } = this;
    const correction = this.#correction;
    const isWrong = Boolean(correction?.checked.problem && !correction.listed);
    this.#undoButton.disabled =
      correction && !view.problem
        ? correction.isEmpty
        : view.undo_point === null && (correction?.isEmpty ?? true);
    this.#middleButton.textContent = view.is_followed
      ? correction
        ? "Done"
        : "Correct"
      : "Skip ahead";
    this.#middleButton.disabled = view.is_followed
      ? Boolean(view.draw) || isWrong
      : !this.#isBotsTurn();
    this.#middleButton.classList.toggle("primary", correction !== null);
    this.#lastButton.textContent = correction ? "Cancel" : "More…";
  }

  #stopSearches() {
    this.#bot.abort();
    this.#adviser.stop();
  }

  /** Does `work` after all that is under way. The screen counts as busy until taps count again. @param {() => Promise<unknown>} work */
  #enqueue(work) {
    this.#waiting += 1;
    this.root.ariaBusy = "true";
    this.#queue = this.#queue.then(async () => {
      await work().catch(async (error) => {
        complain(error);
        if (!this.#correction) await this.#reload();
      });
      this.#waiting -= 1;
      settled().then(() => (this.root.ariaBusy = String(this.#waiting > 0)));
    });
  }

  /** @param {Action} action @param {number | null} undoPoint */
  async #send(action, undoPoint = null) {
    this.#stopSearches();
    /** @type {View} */
    const view = await call(this.path, {
      revision: this.view.revision,
      action,
      undo_point: undoPoint,
    });
    const then = typeof action === "object" && "correct" in action && action.correct.then;
    if (then && typeof then === "object" && "move" in then) this.#doubleSteps.add(view.revision);
    this.#correction?.forget();
    this.show(view);
  }

  /** @param {Action} action */
  #act(action) {
    // Draws are tapped in faster than they are saved. Any other tap was meant for the position before.
    const asked = this.view.draw?.source;
    if (typeof action === "object" && "draw" in action)
      return this.#enqueue(async () => this.view.draw?.source === asked && this.#send(action));
    if (this.#waiting) return;
    this.#enqueue(async () => {
      const isMove = typeof action === "object" && "move" in action;
      const onStop = () => (this.root.ariaBusy = "false");
      if (isMove && !(await this.#tutor.allows(this.view, action.move, this.#prompt, onStop)))
        return this.#draw();
      await this.#send(action);
    });
  }

  #undo() {
    if (this.#tutor.takeBack()) return;
    this.#bot.abort();
    this.#enqueue(async () => {
      const correction = this.#correction;
      if (correction && !correction.isEmpty) {
        correction.undo();
        await this.#recheck();
      } else if (this.view.undo_point !== null) {
        if (this.#doubleSteps.has(this.view.revision)) await this.#send("undo");
        await this.#send("undo", this.view.is_followed ? null : this.view.undo_point);
      }
    });
  }

  async #recheck() {
    this.#adviser.stop();
    this.#correction?.keep();
    await this.#correction?.check();
    this.#draw();
  }

  /**
   * Takes one edit. Outside a correction it is saved at once, unless it is impossible and so opens one.
   * @param {unknown} position
   * @param {string} note
   * @param {Sequel} sequel
   */
  #correct(position, note, { rules = {}, then } = {}) {
    const { revision } = this.view;
    this.#enqueue(async () => {
      if (this.view.revision !== revision) return;
      const correction = this.#correction ?? new Correction(this.view);
      correction.add(position, note, rules);
      if (!this.#correction) await correction.check();
      if (!this.#correction && !correction.checked.problem)
        return this.#send({ correct: { position, note, rules, then: then ?? null } });
      this.#correction = correction;
      await this.#recheck();
    });
  }

  #toggleCorrection() {
    if (this.#waiting) return;
    this.#enqueue(async () => {
      const correction = this.#correction;
      if (correction?.isEmpty) return this.#cancelCorrection();
      correction?.closeList(this.#table());
      this.#correction ??= new Correction(this.view);
      await this.#recheck();
      if (correction && !correction.checked.problem) await this.#send(correction.action);
    });
  }

  #cancelCorrection() {
    this.#correction?.forget();
    this.show(this.view);
  }

  #more() {
    const changeRules = (/** @type {Changes} */ rules) => {
      const { position } = this.#table();
      const note = "Changed a number of the game.";
      if (this.view.draw) this.#act({ correct: { position, note, rules, then: null } });
      else this.#correct(position, note, { rules });
    };
    showMore(this.view, changeRules).catch(complain);
  }

  async #reload() {
    await call(this.path).then((view) => this.show(view), complain);
  }

  #wake() {
    if (this.#waiting || this.#correction || document.querySelector("dialog")) return;
    this.#stopSearches();
    this.#enqueue(() => this.#reload());
  }

  /** Has the bots make their next move or, with `all`, every one up to the person's turn. @param {boolean} all */
  async #moveBots(all) {
    this.#bot.abort();
    const { signal } = (this.#bot = new AbortController());
    if (!all) await new Promise((resolve) => setTimeout(resolve, BOT_PACE_MS));
    try {
      // A move that was asked for before may have been saved, though it was never shown.
      /** @type {View} */
      const view = all ? await call(this.path) : this.view;
      signal.throwIfAborted();
      if (view.to_move === view.seat || view.to_move === null) return this.show(view);
      await listen(`${this.path}/bot`, { revision: view.revision, all }, signal, (message) => {
        if (message.view) this.show(message.view);
      });
    } catch (error) {
      if (isAbort(error)) return;
      const again = button("Try again", () => this.#reload());
      fill(this.#prompt, h("p", "problem", messageOf(error)), again);
    }
  }
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {string} [start] "join" to enter a game that is under way.
 */
export async function showGame(root, signal, name, start) {
  /** @type {View} */
  const view = await call(gamePath(name));
  const drawing = await loadDrawing(view.setting, view.setting.game);
  signal.throwIfAborted();
  const screen = new GameScreen(root, signal, view, drawing);
  if (start === "join") {
    history.replaceState(null, "", link("game", name));
    screen.join();
  }
  screen.show(view);
}
