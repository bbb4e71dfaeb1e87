// The first screen: start a game, or go back to one.

import { call, complain, gamePath, goToGame, link } from "board/api.js";
import { anchor, button, fill, h } from "board/dom.js";
import { newGame } from "board/screens/new-game.js";
import { header, isConfirmed } from "board/widgets.js";
import { capital } from "board/words.js";

/** @param {GameInfo} game @param {FileInfo[]} files */
function gameCard(game, files) {
  const start = (/** @type {boolean} */ hasBots) => () => newGame(game, hasBots).catch(complain);
  const hasGames = files.some((file) => file.game === game.name && file.progress?.decisions);
  return h(
    "section",
    {
      class: `panel game ${game.drawn ? `cover-${game.name}` : "minor"}`,
      "aria-label": game.title,
    },
    h("h2", "", game.title),
    h(
      "div",
      "actions",
      button("Play against bots", start(true), game.drawn ? { class: "button primary" } : {}),
      game.drawn && [
        button("Follow a real game", start(false)),
        anchor("My copy", link("copy", game.name), "button"),
      ],
      hasGames && anchor("What costs me most?", link("lessons", game.name), "button"),
    ),
    game.copy_problem &&
      h("p", "problem", `Your copy's numbers cannot be read. ${game.copy_problem}`),
  );
}

/** "Won 212 to 180". @param {GameProgress} progress */
function standing({ is_over: isOver, round, scores, win, rivals }) {
  if (!isOver) return round ? `In round ${round}` : "Under way";
  if (win === null || !rivals.length) return `Finished with ${scores[0]}`;
  return `${win === 1 ? "Won" : win > 0 ? "Drew" : "Lost"} ${scores[0]} to ${Math.max(...scores.slice(1))}`;
}

/** @param {FileInfo} file */
function summary({ kind, progress }) {
  if (!progress) return kind === "position" ? "A position" : "A game that cannot be opened";
  const side = progress.faction ? ` as the ${capital(progress.faction)}` : "";
  const company = progress.rivals.length ? `against ${progress.rivals.join(" and ")}` : "alone";
  return `${standing(progress)}${side}, ${kind === "followed" ? "at a real table" : company}`;
}

/** @param {Lobby} lobby @param {FileInfo} file @param {() => unknown} refresh */
function fileRow(lobby, file, refresh) {
  const { name, game, changed, progress } = file;
  const title = lobby.games.find((known) => known.name === game)?.title ?? "";
  const date =
    changed &&
    new Date(1000 * changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const open = () => goToGame("open", { name }).catch(complain);
  const remove = async () => {
    const warning = h("p", "", `${summary(file)}. The file ${name} is deleted for good.`);
    if (!(await isConfirmed("Remove this game?", warning, "Remove it"))) return;
    await call(`${gamePath(name)}/remove`, {}).then(refresh, complain);
  };
  return h(
    "li",
    "",
    h(
      "span",
      "",
      h("b", "", summary(file)),
      h("small", "", [title, date, name].filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      "actions",
      progress &&
        button("Remove", remove, { class: "button plain", "aria-label": `Remove ${name}` }),
      progress && anchor("Review", link("review", name)),
      button("Open", open, { "aria-label": `Open ${name}` }),
    ),
  );
}

/** @param {string} folder */
function runRow(folder) {
  const name = h(
    "span",
    "",
    h("b", "", folder === "." ? "This folder" : folder),
    h("small", "", "Games between bots"),
  );
  return h("li", "", name, anchor("Its games", link("run", folder), "button"));
}

function uploader() {
  // It names no endings, since an iPhone greys out those that it does not know.
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file) await goToGame(`upload/${encodeURIComponent(file.name)}`, file).catch(complain);
    input.value = "";
  });
  return [input, button("Open a file…", () => input.click())];
}

/** @param {HTMLElement} root */
export async function showHome(root) {
  /** @type {Lobby} */
  const lobby = await call("lobby");
  const files = lobby.files.map((file) => fileRow(lobby, file, () => showHome(root)));
  const rows = [...files, ...lobby.runs.map(runRow)];
  const cards = (/** @type {boolean} */ drawn) =>
    h(
      "div",
      "games",
      lobby.games.filter((game) => game.drawn === drawn).map((game) => gameCard(game, lobby.files)),
    );
  fill(
    root,
    header(""),
    h(
      "main",
      "page",
      h(
        "p",
        "lead",
        "Play against bots, get advice at a real table, and learn from your mistakes.",
      ),
      cards(true),
      h(
        "section",
        "panel",
        h("div", "head", h("h2", "", "Your games"), uploader()),
        rows.length ? h("ul", "files", rows) : h("p", "", "None yet. Each is saved at every move."),
        h("p", "quiet", lobby.folder),
      ),
      cards(false),
      h("p", "quiet", "The games belong to their publishers. The drawings are innsight's own."),
    ),
  );
}
