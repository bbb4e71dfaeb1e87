// What else can be done with a game.

import { call, gamePath, goToGame, link } from "board/api.js";
import { playOnFrom } from "board/screens/new-game.js";
import { askForRules } from "board/screens/rule-form.js";
import { h } from "board/dom.js";
import { menu } from "board/widgets.js";

/** @param {View} view */
async function download({ name, setting }) {
  const text = await call(`${gamePath(name)}/position`);
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  h("a", { href, download: `${setting.game}-position.toml` }).click();
  URL.revokeObjectURL(href);
}

/** @param {View} view @param {boolean} hasBots */
async function playOn(view, hasBots) {
  const request = await playOnFrom(view, hasBots);
  if (request) await goToGame("games", request);
}

/** @param {View} view @param {(rules: Changes) => unknown} changeRules */
export function showMore(view, changeRules) {
  const isWhole = !view.draw && !view.problem;
  const goesOn = isWhole && view.to_move !== null;
  const change = async () => {
    const rules = await askForRules(view.setting);
    if (rules) changeRules(rules);
  };
  /** @type {[string, () => unknown, boolean][]} */
  const entries = [
    ["Review the moves so far", () => (location.hash = link("review", view.name)), !view.problem],
    ["Change a number that we had to guess", change, view.is_followed && view.setting.drawn],
    ["Save the position to a file", () => download(view), isWhole],
    ["Play on from here against bots", () => playOn(view, true), goesOn && view.is_followed],
    ["Change this position, in a copy", () => playOn(view, false), goesOn && !view.is_followed],
  ];
  return menu(
    view.name,
    entries.filter(([, , isOpen]) => isOpen).map(([label, job]) => [label, job]),
  );
}
