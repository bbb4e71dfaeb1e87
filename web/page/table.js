// What a game's drawing is given: the position, and the means to make its parts tappable.

import { button, h } from "board/dom.js";
import { sceneDrawing } from "board/scene.js";
import { choice, choices, sheet } from "board/widgets.js";
import { fold } from "board/words.js";

/** So few moves are all about the part that was tapped, and need no pictures. */
const PLAIN_MENU = 3;

/**
 * @typedef {object} Showing
 * @property {Setting} setting
 * @property {string[]} names
 * @property {number} seat Whose side of the table it is seen from.
 * @property {Record<string, unknown>} position
 * @property {Scene} scene
 * @property {Offer[]} moves
 * @property {Draw | null} [draw]
 * @property {Problem | null} [problem]
 * @property {boolean} [isFollowed] Whether it is a real game.
 * @property {boolean} [isCorrecting] Whether a tap corrects a part even if it is a move.
 * @property {boolean} [hidesRivals] Whether to cover rivals' cards that the position shows.
 * @property {number[]} [totals] Each seat's score, as far as it can be seen.
 * @property {Line[]} [log]
 * @property {(notation: string) => unknown} [play]
 * @property {(position: unknown, note: string, sequel?: Sequel) => unknown} [correct]
 * @property {(within: Element) => void} [mark] Puts the advice on the moves of a menu.
 */

/**
 * @template P
 * @typedef {object} Spot
 * @property {string} label Its name, for a screen reader and for the title of its menu.
 * @property {string} [class]
 * @property {MovePattern[] | false} [moves] The moves that a tap on it may mean.
 * @property {boolean} [asks] Whether even a single move is offered in a menu first.
 * @property {string} [at] Its place in the position, as a JSON pointer.
 * @property {(draft: P) => Child} [edit] The fields that correct it.
 */

/**
 * @param {{drawn: boolean}} game
 * @param {string} name
 * @returns {Promise<Drawing<any>>}
 */
export async function loadDrawing({ drawn }, name) {
  return drawn ? (await import(`board/games/${name}/index.js`)).drawing : sceneDrawing;
}

/**
 * Scrolls to what can be tapped or is wrong, unless some of it shows already.
 * @param {HTMLElement} board
 * @param {HTMLElement} dock On a phone it covers the foot of the screen.
 */
export function bringIntoSight(board, dock, selector = ".legal, .wrong, .next") {
  const cover = dock.getBoundingClientRect();
  const isBelow = cover.left < board.getBoundingClientRect().right;
  const floor = isBelow ? Math.min(cover.top, innerHeight) : innerHeight;
  const boxes = [...board.querySelectorAll(selector)].map((spot) => spot.getBoundingClientRect());
  if (!boxes.length || boxes.some(({ top, bottom }) => top >= 0 && bottom <= floor)) return;
  scrollBy({ top: boxes[0].top - floor / 3, behavior: "smooth" });
}

/**
 * Marks the parts of `board` that look otherwise than they did at the position `before`.
 * @param {HTMLElement} board
 * @param {Table<any>} table What `board` shows.
 * @param {Record<string, unknown>} before
 */
export function markChanges(board, { drawing, showing }, before) {
  const looks = (/** @type {Record<string, unknown>} */ position) => {
    const { setting, names, seat, scene } = showing;
    const still = new Table(drawing, { setting, names, seat, scene, position, moves: [] });
    const spots = h("div", "", drawing.draw(still)).querySelectorAll(".spot[data-key]");
    return new Map([...spots].map((spot) => [spot.getAttribute("data-key"), spot.textContent]));
  };
  const [then, now] = [before, showing.position].map(looks);
  for (const spot of board.querySelectorAll(".spot[data-key]")) {
    const key = spot.getAttribute("data-key");
    spot.classList.toggle("changed", now.get(key) !== then.get(key) && now.has(key));
  }
}

/** Whether one JSON pointer lies within the other. @param {string} one @param {string} other */
function overlap(one, other) {
  return `${one}/`.startsWith(`${other}/`) || `${other}/`.startsWith(`${one}/`);
}

/** @param {Offer} move @param {MovePattern} pattern */
function matches({ parts }, pattern) {
  return Object.entries(pattern).every(
    ([key, value]) => fold(parts[key] ?? "") === fold(`${value}`),
  );
}

/** @template P */
export class Table {
  /** The moves that some part of the drawing stands for. @type {Set<Offer>} */
  #claimed = new Set();
  /** The first part that was drawn as impossible. @type {string | undefined} */
  wrongPart;

  /** @param {Drawing<P>} drawing @param {Showing} showing */
  constructor(drawing, showing) {
    this.drawing = drawing;
    this.showing = showing;
    this.position = drawing.read(showing.position);
    this.rules = showing.setting.rules;
    this.names = showing.names;
    this.seat = showing.seat;
    this.draw = showing.draw ?? null;
  }

  /** The same table, with a position that may be changed for show. */
  copy() {
    return new Table(this.drawing, this.showing);
  }

  /** @param {string} key */
  number(key) {
    return Number(this.rules[key] ?? 0);
  }

  /** @param {string} key */
  numbers(key) {
    return [this.rules[key] ?? []].flat().map(Number);
  }

  /** @param {Spot<P>["moves"]} wanted */
  legal(wanted) {
    if (!wanted) return [];
    return this.showing.moves.filter((move) => wanted.some((pattern) => matches(move, pattern)));
  }

  /** The moves that need a button of their own. Ask after drawing. */
  unclaimed() {
    return this.showing.moves.filter((move) => !this.#claimed.has(move));
  }

  /**
   * One part of the table. It is a button if it can be played or corrected.
   * @param {Spot<P>} spot
   * @param {...Child} children
   */
  spot(spot, ...children) {
    const { play, correct, problem, isCorrecting } = this.showing;
    const moves = isCorrecting ? [] : this.legal(spot.moves);
    moves.forEach((move) => this.#claimed.add(move));
    const edit = correct && spot.edit;
    const isMove = Boolean(play) && moves.length > 0;
    const element = h(isMove || edit ? "button" : "div", `spot ${spot.class ?? ""}`, children);
    element.dataset.key = spot.label;
    if (moves.length) element.dataset.moves = moves.map((move) => move.notation).join("\n");
    if (isMove) {
      const isDirect = moves.length === 1 && !spot.asks;
      element.classList.add("legal");
      element.title = isDirect ? moves[0].text : spot.label;
      element.ariaLabel = element.title;
      element.onclick = () =>
        isDirect ? play?.(moves[0].notation) : this.#menu(spot.label, moves);
    } else if (edit) {
      element.classList.add("correctable");
      element.title = `Correct: ${spot.label}`;
      element.tabIndex = isCorrecting ? 0 : -1;
      element.onclick = () => this.edit(spot.label, edit);
    }
    if (problem?.at && spot.at && overlap(problem.at, spot.at)) {
      element.classList.add("wrong");
      element.title = problem.message;
      this.wrongPart ??= spot.label;
    }
    return element;
  }

  /** @param {Offer} move @param {() => unknown} onclick */
  moveButton(move, onclick, hasFace = true) {
    const { card } = move.parts;
    const face = hasFace && card && this.drawing.face?.(card, this, true);
    const element = choice(move.notation, [face, h("span", "", move.text)], onclick);
    element.dataset.moves = move.notation;
    return element;
  }

  /** @param {string} title @param {Offer[]} moves */
  async #menu(title, moves) {
    const notation = await sheet(title, (close) => {
      const list = choices(
        moves.map((move) =>
          this.moveButton(move, () => close(move.notation), moves.length > PLAIN_MENU),
        ),
      );
      this.showing.mark?.(list);
      return list;
    });
    if (notation) this.showing.play?.(notation);
  }

  /** @param {string} title @param {(draft: P) => Child} fields @param {boolean} isAsked Whether even an unchanged answer is noted. */
  async edit(title, fields, isAsked = false) {
    const draft = structuredClone(this.position);
    const result = await sheet(title, (close) => {
      const onsubmit = (/** @type {Event} */ event) => {
        event.preventDefault();
        close("done");
      };
      const done = h("button", "button primary", "OK");
      const actions = h(
        "div",
        "actions",
        button("Cancel", () => close()),
        done,
      );
      return h("form", { onsubmit }, h("div", "fields", fields(draft)), actions);
    });
    const isUnchanged = JSON.stringify(draft) === JSON.stringify(this.position);
    if (!result || (isUnchanged && !isAsked)) return;
    this.drawing.tidy?.(draft, this.position, this);
    this.showing.correct?.(draft, `Corrected: ${title}.`);
  }
}
