// Opens a review: of a saved game, of a run's game, of one position in a drill, or of a replay page.

import { complain, link, listen } from "board/api.js";
import { anchor, fill, h } from "board/dom.js";
import { ReviewScreen } from "board/review/screen.js";
import { loadDrawing } from "board/table.js";
import { header, progressBar } from "board/widgets.js";

/** @typedef {import("board/review/screen.js").Framing} Framing */

/** @param {HTMLElement} root @param {AbortSignal} signal @param {Review} review @param {Framing} framing */
async function open(root, signal, review, framing) {
  const drawing = await loadDrawing(review.setting, review.setting.game);
  signal.throwIfAborted();
  return new ReviewScreen(root, signal, review, drawing, framing);
}

/** @param {HTMLElement} root @param {Progress} progress */
const showWait = (root, progress = { what: "Opening", done: 0, total: null }) =>
  fill(root, header("Review"), h("main", "page", progressBar(progress)));

/** The page that has no server. @param {HTMLElement} root @param {AbortSignal} signal @param {Review} review */
export async function showReplay(root, signal, review) {
  const top = h("header", "top", h("span", "brand", "innsight"), h("h1", "", review.title));
  (await open(root, signal, review, { top })).show(review);
}

/** @param {Review} review @param {string} name @param {string} [id] @returns {Framing} */
function framingOf({ title, neighbours: [before, after], seat }, name, id) {
  if (id === undefined) return { top: header(title, anchor("The game", link("game", name))) };
  const links = [
    before !== null && anchor("‹ Game", link("review", name, before, seat ?? 0)),
    anchor("All", link("run", name)),
    after !== null && anchor("Game ›", link("review", name, after, seat ?? 0)),
  ];
  return {
    top: header(title, links),
    reviewSeat: (other) => (location.hash = link("review", name, id, other)),
  };
}

/**
 * The game comes first, and its review when that is ready.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} name A saved game, or a results folder.
 * @param {string} [id] The game in that folder.
 * @param {string} [seat] The seat to review in that game.
 */
export async function showReview(root, signal, name, id, seat = "0") {
  /** @type {Promise<ReviewScreen> | undefined} */
  let opening;
  const hear = async (/** @type {AnyMessage} */ { review, progress }) => {
    if (review) opening ??= open(root, signal, review, framingOf(review, name, id));
    const screen = await opening;
    if (!screen) return;
    fill(screen.progress, progress && progressBar(progress));
    if (review) screen.show(review);
  };
  showWait(root);
  const asked = { name, game_id: id === undefined ? null : Number(id), seat: Number(seat) };
  await listen("review", asked, signal, (message) => hear(message).catch(complain));
}

/**
 * One position of a drill.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} game
 * @param {string} shown Its place in the drill, from 0.
 * @param {...string} exercises For each position, a saved game and the index of a move in it.
 */
export async function showDrill(root, signal, game, shown, ...exercises) {
  const [place, count] = [Number(shown), exercises.length / 2];
  const [name, step] = exercises.slice(2 * place);
  showWait(root);
  /** @type {Review | undefined} */
  let reviewed;
  await listen("review", { name }, signal, ({ review, progress }) => {
    if (progress) showWait(root, progress);
    reviewed = review ?? reviewed;
  });
  const mistake = reviewed?.steps[Number(step)]?.mistake;
  if (!reviewed || !mistake) throw new Error("that game has changed; open your lessons again");
  const lessons = link("lessons", game);
  const isLast = place + 1 === count;
  const drill = {
    title: `Position ${place + 1} of ${count}`,
    next: isLast ? lessons : link("drill", game, place + 1, ...exercises),
    nextLabel: isLast ? "Back to the lessons" : "Next position",
  };
  const screen = await open(root, signal, reviewed, {
    top: header(mistake.topic, anchor("Lessons", lessons)),
    drill,
  });
  screen.show(reviewed);
  screen.tryAgain(Number(step));
}
