// What the game asks of the person now, with the buttons that the table itself does not give.

import { call, complain, gamePath, link } from "board/api.js";
import { anchor, button, h } from "board/dom.js";
import { changeInWords } from "board/screens/correction.js";
import { playAgain } from "board/screens/new-game.js";
import { choice, choices, menu, scoreSheets, token } from "board/widgets.js";
import { capital } from "board/words.js";

/** @typedef {import("board/table.js").Table<unknown>} Table */
/** @typedef {(action: Action) => unknown} Act */

/** @param {Child} title @param {...Child} rest */
const ask = (title, ...rest) => [h("h2", { "aria-live": "polite", tabindex: -1 }, title), rest];

/**
 * Offers what else the open draw could have given, if a guess is wrong.
 * @param {View} view @param {Table} table @param {Draw} draw @param {Act} act
 */
async function offerOthers(view, table, draw, act) {
  const { position } = table;
  /** @type {OtherOutcome[]} */
  const others = await call(`${gamePath(view.name)}/outcomes`, { position });
  /** @type {(words: string, rules: Changes, then: Action | null) => [string, () => unknown]} */
  const entry = (words, rules, then) => [
    words,
    () => act({ correct: { position, note: `${words}.`, rules, then } }),
  ];
  const entries = [
    ...others.map(({ kind, name, change }) =>
      entry(
        `${capital(name)}, since ${changeInWords(change)}`,
        { [change.key]: change.to },
        { draw: kind },
      ),
    ),
    ...(table.drawing.excuses?.(table, draw) ?? []).map(([words, rules]) =>
      entry(words, rules, null),
    ),
  ];
  const explanation = entries.length
    ? "One of our guesses may be wrong. Your choice goes into My copy, and the game goes on with it."
    : "The model has no other one left. If it is already somewhere on the table by mistake, undo and correct that place. If the model does not know it, take the one that is most like it.";
  await menu("What happened at your table?", entries, explanation);
}

/** @param {View} view @param {Table} table @param {Draw} draw @param {Act} act */
function drawing(view, table, draw, act) {
  const question = table.drawing.ask?.(table, draw);
  const outcome = (/** @type {DrawOutcome} */ { kind, name }) => {
    const shown = question?.names?.[kind] ?? name;
    // A stand may have the name of a card.
    const face = !question?.names && table.drawing.face?.(name, table);
    return choice(shown, face || capital(shown), () => act({ draw: kind }));
  };
  const byChance = () => {
    let left = Math.random();
    const drawn = draw.outcomes.find(({ chance }) => (left -= chance) < 0) ?? draw.outcomes[0];
    act({ draw: drawn.kind });
  };
  const plain = { class: "button plain" };
  return ask(
    question?.title ?? `What came from ${draw.source}?`,
    h("p", "quiet", draw.during ? `After: ${draw.during}` : "Setting up"),
    choices(draw.outcomes.map(outcome)),
    h(
      "div",
      "actions",
      button("Draw for me", byChance, plain),
      button("None of these", () => offerOthers(view, table, draw, act).catch(complain), plain),
    ),
  );
}

/** @param {View} view @param {Child} extras */
function over(view, extras) {
  const { name, names, seat, sheets, wins, setting } = view;
  const winners = names.filter((_, other) => wins[other] > 0);
  let title = "The game is over";
  if (names.length > 1 && winners.length > 1) title = `${winners.join(" and ")} share the win`;
  else if (names.length > 1 && winners.length)
    title = wins[seat] ? "You win" : `${winners[0]} wins`;
  const actions = [
    anchor("Review the game", link("review", name), "button primary"),
    !view.is_followed && button("Play again", () => playAgain(view).catch(complain)),
    extras,
  ];
  return ask(title, scoreSheets(sheets, names, setting.unit), h("div", "actions", actions));
}

/**
 * @param {View} view
 * @param {Table} table It has been drawn.
 * @param {Act} act
 * @param {Child} rivalTurn
 */
export function prompt(view, table, act, rivalTurn) {
  if (view.draw) return drawing(view, table, view.draw, act);
  const extras = view.is_followed && table.drawing.extras?.(table);
  if (view.to_move === null) return over(view, extras);
  const isOwn = view.to_move === view.seat;
  const mover = [token(view.names, view.to_move), !isOwn && `${view.names[view.to_move]}: `];
  if (!isOwn && !view.is_followed) return ask([mover, h("span", "status busy", "playing")]);
  const more = h("div", "actions", extras);
  if (rivalTurn) return ask([mover, "how many hours?"], rivalTurn, more);
  const spare = table
    .unclaimed()
    .map((move) => table.moveButton(move, () => act({ move: move.notation })));
  return ask([mover, table.drawing.prompt?.(table) ?? "Choose a move"], choices(spare), more);
}
