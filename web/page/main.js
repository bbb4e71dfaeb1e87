// Shows the screen that the address names, or the one game that a replay page holds.

import { isAbort, messageOf } from "board/api.js";
import { anchor, button, fill, h } from "board/dom.js";
import { showDrill, showReplay, showReview } from "board/review/index.js";
import { showCopy } from "board/screens/copy.js";
import { showGame } from "board/screens/game.js";
import { showHome } from "board/screens/home.js";
import { showLessons } from "board/screens/lessons.js";
import { showRun } from "board/screens/run.js";
import { watchTaps } from "board/taps.js";
import { header } from "board/widgets.js";

/** @type {Record<string, (root: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>>} */
const SCREENS = {
  game: showGame,
  review: showReview,
  drill: showDrill,
  lessons: showLessons,
  run: showRun,
  copy: showCopy,
};

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  document.querySelector("dialog")?.remove();
  // Each screen has its own root, so a slow one cannot draw over the next.
  const root = h("div");
  fill(screen, root);
  scrollTo(0, 0);
  try {
    const [, name, ...parts] = location.hash.split("/").map(decodeURIComponent);
    const show = Object.hasOwn(SCREENS, name) ? SCREENS[name] : showHome;
    await show(root, leaving.signal, ...parts);
  } catch (error) {
    if (isAbort(error)) return;
    const back = h("div", "actions", button("Try again", route), anchor("Back to the start", "#/"));
    const trouble = h("p", { class: "problem", role: "alert" }, messageOf(error));
    fill(root, header(""), h("main", "page", trouble, back));
  }
}

watchTaps();
const replay = document.getElementById("replay");
if (replay) {
  await showReplay(screen, leaving.signal, JSON.parse(replay.textContent ?? ""));
} else {
  addEventListener("hashchange", route);
  await route();
}
