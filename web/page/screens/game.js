// One game: against bots, or followed at a real table.

import { markMoves } from "board/advice.js";
import { call, complain, goToGame, isAbort, link, listen, messageOf } from "board/api.js";
import { button, fill, h, onKeys } from "board/dom.js";
import { Adviser } from "board/screens/adviser.js";
import { playOnFrom } from "board/screens/new-game.js";
import { prompt } from "board/screens/prompt.js";
import { Table, bringIntoSight, loadDrawing } from "board/table.js";
import { choice, header, sheet, token } from "board/widgets.js";

/** A bot's move is shown no sooner than this, so that the eye can follow. */
const BOT_PACE_MS = 350;
const KEYS =
  "Keys: ← → choose a move, Enter plays it, 1 to 4 play the advice, U undo, A advice, C correct.";

/** @param {View} view */
function logLines({ log, names }) {
  const line = (/** @type {Line} */ { seat, text, events }) =>
    h(
      "li",
      seat === null ? "remark" : "",
      seat !== null && token(names, seat),
      h(
        "span",
        "",
        text,
        events.map((event) => h("small", "", event)),
      ),
    );
  return log.map(line).reverse();
}

class GameScreen {
  #board = h("div", "board");
  #prompt = h("div", "prompt");
  #tools = h("div", "tools");
  #log = h("ol", "log");
  #adviser;
  #bot = new AbortController();
  #isCorrecting = false;
  /** The change that is on its way. Taps on a draw queue up behind it, so that none is lost. */
  #saving = Promise.resolve();
  #waiting = 0;

  /** @param {HTMLElement} root @param {AbortSignal} signal @param {View} view @param {Drawing<unknown>} drawing */
  constructor(root, signal, view, drawing) {
    this.root = root;
    this.signal = signal;
    this.view = view;
    this.drawing = drawing;
    this.path = `games/${encodeURIComponent(view.name)}`;
    const caveat = (view.is_followed && drawing.realCaveat) || "";
    this.#adviser = new Adviser(root, (notation) => this.#act({ move: notation }), caveat);
    const dock = h("section", "panel dock", this.#prompt, this.#adviser.tip, this.#tools);
    const notes = [...view.caveats, `Saved as ${view.name} at every move.`].join(" ");
    const moves = h("section", "panel moves", h("h2", "", "Moves"), this.#log);
    const foot = h("p", "quiet foot", notes, h("span", "keys", ` ${KEYS}`));
    const main = h(
      "main",
      "desk",
      this.#board,
      h("div", "side", dock, this.#adviser.panel, moves, foot),
    );
    fill(root, header(view.setting.title), main);
    signal.addEventListener("abort", () => this.#stopSearches());
    onKeys(signal, {
      ArrowRight: () => this.#focusMove(1),
      ArrowLeft: () => this.#focusMove(-1),
      u: () => this.view.can_undo && this.#act("undo"),
      a: () => this.#adviser.toggle(),
      c: () => this.view.is_followed && this.#toggleCorrecting(),
      ...Object.fromEntries(
        [1, 2, 3, 4].map((key) => [key, () => this.#adviser.playRank(key - 1)]),
      ),
    });
  }

  /** @param {View} view */
  show(view) {
    if (this.signal.aborted) return;
    this.view = view;
    this.#draw();
    bringIntoSight(this.#board, this.#prompt);
    fill(this.#log, logLines(view));
    this.#adviser.consider(view);
    if (!view.is_followed && view.to_move !== null && view.to_move !== view.seat) this.#moveBot();
  }

  #draw() {
    const { view } = this;
    const act = (/** @type {Action} */ action) => this.#act(action);
    const canCorrect = view.is_followed && !view.draw;
    const isCorrecting = canCorrect && (this.#isCorrecting || view.problem !== null);
    const table = new Table(this.drawing, {
      ...view,
      isFollowed: view.is_followed,
      isCorrecting,
      play: (move) => act({ move }),
      correct: canCorrect ? (position, note) => act({ correct: { position, note } }) : undefined,
      mark: (menu) => markMoves(menu, this.#adviser.advice, Infinity),
    });
    // A real rival has no use for the moves of the model's stand-in.
    const isRivals = view.is_followed && view.to_move !== view.seat && !view.draw;
    const rivalTurn = isRivals && this.drawing.rivalTurn?.(table);
    if (rivalTurn) table.showing.moves = [];
    this.#board.classList.toggle("correcting", isCorrecting);
    fill(this.#board, this.drawing.draw(table));
    const doubts = view.doubts.map((doubt) => h("p", "problem", doubt));
    fill(this.#prompt, prompt(view, table, act, rivalTurn), doubts);
    const pressed = {
      "aria-pressed": String(isCorrecting),
      disabled: !canCorrect || !!view.problem,
    };
    fill(
      this.#tools,
      button("Undo", () => act("undo"), { disabled: !view.can_undo }),
      view.is_followed && button("Correct", () => this.#toggleCorrecting(), pressed),
      button("More…", () => this.#more()),
    );
    markMoves(this.root, this.#adviser.advice);
    this.root.dataset.revision = view.revision;
  }

  #stopSearches() {
    this.#bot.abort();
    this.#adviser.stop();
  }

  /** @param {Action} action */
  #act(action) {
    // A second tap on a move was meant for the position before, and is dropped.
    const canQueue = action === "undo" || "draw" in action;
    if (this.#waiting && !canQueue) return;
    this.#waiting += 1;
    this.root.ariaBusy = "true";
    this.#saving = this.#saving.then(async () => {
      this.#stopSearches();
      try {
        this.show(await call(this.path, { revision: this.view.revision, action }));
      } catch (error) {
        complain(error);
        await this.#reload();
      }
      this.#waiting -= 1;
      this.root.ariaBusy = String(this.#waiting > 0);
    });
  }

  async #reload() {
    await call(this.path).then((view) => this.show(view), complain);
  }

  async #moveBot() {
    const { signal } = (this.#bot = new AbortController());
    // The pause comes first, so that the page is never behind the file when Undo is tapped.
    await new Promise((resolve) => setTimeout(resolve, BOT_PACE_MS));
    try {
      await listen(`${this.path}/bot`, { revision: this.view.revision }, signal, ({ view }) => {
        if (view) this.show(view);
      });
    } catch (error) {
      if (isAbort(error)) return;
      const again = button("Try again", () => this.#reload());
      fill(this.#prompt, h("p", "problem", messageOf(error)), again);
    }
  }

  #toggleCorrecting() {
    this.#isCorrecting = !this.#isCorrecting;
    this.#draw();
  }

  /** @param {number} step */
  #focusMove(step) {
    const selector = ".legal, .correcting .correctable, .prompt .choice";
    const all = [...this.root.querySelectorAll(selector)];
    const now = all.findIndex((element) => element === document.activeElement);
    const next = all.at(now < 0 ? Math.min(step, 0) : (now + step) % all.length);
    if (next instanceof HTMLElement) next.focus();
  }

  async #download() {
    const text = await call(`${this.path}/position`);
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    h("a", { href, download: `${this.view.setting.game}-position.toml` }).click();
    URL.revokeObjectURL(href);
  }

  async #more() {
    const { view } = this;
    const isWhole = !view.draw && !view.problem;
    const goesOn = isWhole && view.to_move !== null;
    const analyse = async () => goToGame("games", await playOnFrom(view, false));
    const playOn = async () => {
      const request = await playOnFrom(view, true);
      if (request) await goToGame("games", request);
    };
    /** @type {[string, boolean, () => Promise<unknown>][]} */
    const entries = [
      ["Review the moves so far", true, async () => (location.hash = link("review", view.name))],
      ["Save the position to a file", isWhole, () => this.#download()],
      ["Play on from here against bots", goesOn && view.is_followed, playOn],
      ["Change this position, in a copy", goesOn && !view.is_followed, analyse],
    ];
    const open = entries.filter(([, isOpen]) => isOpen);
    const chosen = await sheet(view.name, (close) =>
      h(
        "div",
        "choices menu",
        open.map(([label]) => choice(label, label, () => close(label))),
      ),
    );
    open
      .find(([label]) => label === chosen)?.[2]()
      .catch(complain);
  }
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} name */
export async function showGame(root, signal, name) {
  /** @type {View} */
  const view = await call(`games/${encodeURIComponent(name)}`);
  const drawing = await loadDrawing(view.setting, view.setting.game);
  signal.throwIfAborted();
  new GameScreen(root, signal, view, drawing).show(view);
}
