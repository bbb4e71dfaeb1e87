// What the game asks of the person now, with the buttons that the table itself does not give.

import { link } from "board/api.js";
import { button, h } from "board/dom.js";
import { choice, choices, token } from "board/widgets.js";
import { capital } from "board/words.js";

/** @typedef {import("board/table.js").Table<unknown>} Table */
/** @typedef {(action: Action) => unknown} Act */

/** @param {Child} title @param {...Child} rest */
const ask = (title, ...rest) => [h("h2", { "aria-live": "polite" }, title), rest];

/**
 * A copy of `position` without the part at `pointer`.
 * @param {unknown} position
 * @param {string} pointer
 */
function without(position, pointer) {
  const copy = JSON.parse(JSON.stringify(position));
  const keys = pointer.split("/").slice(1);
  const last = keys.pop() ?? "";
  const parent = keys.reduce((part, key) => part?.[key], copy);
  if (Array.isArray(parent)) parent.splice(Number(last), 1);
  else if (parent) delete parent[last];
  return copy;
}

/** @param {View} view @param {Problem} problem @param {Act} act */
function impossible(view, { at, message }, act) {
  const part = at.split("/").slice(1).join(".");
  const note = `Left out: ${part}.`;
  const leaveOut = () => act({ correct: { position: without(view.position, at), note } });
  return ask(
    "This position is impossible",
    h("p", "problem", `${capital(message)}. `, part && h("small", "", part)),
    h("p", "quiet", "Tap the marked part to correct it, or undo."),
    part && button("Let chance fill it in", leaveOut),
  );
}

/** @param {Table} table @param {Draw} draw @param {Act} act */
function drawing(table, draw, act) {
  const question = table.drawing.ask?.(table, draw);
  const outcome = (/** @type {Draw["outcomes"][number]} */ { kind, name }) => {
    const shown = question?.names?.[kind] ?? name;
    const face = table.drawing.face?.(shown, table);
    return choice(shown, face || capital(shown), () => act({ draw: kind }));
  };
  const byChance = () => {
    let left = Math.random();
    const drawn = draw.outcomes.find(({ chance }) => (left -= chance) < 0) ?? draw.outcomes[0];
    act({ draw: drawn.kind });
  };
  return ask(
    question?.title ?? `What came from ${draw.source}?`,
    h("p", "quiet", draw.during ? `After: ${draw.during}` : "Setting up"),
    choices(draw.outcomes.map(outcome)),
    button("Draw for me", byChance, { class: "button plain" }),
  );
}

/** @param {View} view */
function over({ name, names, seat, scores, wins, setting }) {
  const winners = names.filter((_, other) => wins[other] > 0);
  let title = "The game is over";
  if (names.length > 1 && winners.length > 1) title = `${winners.join(" and ")} share the win`;
  else if (names.length > 1 && winners.length)
    title = wins[seat] ? "You win" : `${winners[0]} wins`;
  const line = (/** @type {number} */ score, /** @type {number} */ other) =>
    h("li", "", token(names, other), names[other], h("b", "", `${score} ${setting.unit}`));
  const review = h("a", { class: "button primary", href: link("review", name) }, "Review the game");
  return ask(title, h("ul", "scores", scores.map(line)), review);
}

/** @param {View} view @param {Table} table @param {Act} act @param {Child} rivalTurn */
export function prompt(view, table, act, rivalTurn) {
  if (view.problem) return impossible(view, view.problem, act);
  if (view.draw) return drawing(table, view.draw, act);
  if (table.showing.isCorrecting) return ask("Tap any part of the table to correct it");
  if (view.to_move === null) return over(view);

  const isOwn = view.to_move === view.seat;
  const mover = [token(view.names, view.to_move), !isOwn && `${view.names[view.to_move]}: `];
  if (!isOwn && !view.is_followed) return ask([mover, h("span", "status busy", "thinking")]);
  if (rivalTurn) return ask([mover, "how many hours?"], rivalTurn);
  const spare = table
    .unclaimed()
    .map((move) => table.moveButton(move, () => act({ move: move.notation })));
  return ask([mover, table.drawing.prompt?.(table) ?? "Choose a move"], choices(spare));
}
