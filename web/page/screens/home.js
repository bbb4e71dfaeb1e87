// The first screen: start a game, or go back to one.

import { call, complain, goToGame, link } from "board/api.js";
import { button, fill, h } from "board/dom.js";
import { newGame } from "board/screens/new-game.js";
import { header } from "board/widgets.js";
import { counted } from "board/words.js";

/** @param {GameInfo} game */
function gameCard(game) {
  const start = (/** @type {boolean} */ hasBots) => () => newGame(game, hasBots).catch(complain);
  const copy = h("a", { class: "button", href: link("copy", game.name) }, "My copy");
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
      game.drawn && [button("Follow a real game", start(false)), copy],
    ),
  );
}

/** @param {Lobby} lobby @param {Lobby["files"][number]} file */
function fileRow(lobby, { name, kind, game, moves }) {
  const title = lobby.games.find((known) => known.name === game)?.title ?? "";
  const what = {
    played: `against bots, ${counted(moves ?? 0, "move")}`,
    followed: "a real game",
    position: "a position",
  }[kind];
  const open = () => goToGame("open", { name }).catch(complain);
  return h(
    "li",
    "",
    h("span", "", h("b", "", name), h("small", "", `${title} · ${what}`)),
    kind !== "position" && h("a", { class: "button plain", href: link("review", name) }, "Review"),
    button("Open", open, { "aria-label": `Open ${name}` }),
  );
}

/** @param {string} folder */
function runRow(folder) {
  const id = h("input", {
    type: "number",
    min: 0,
    value: 0,
    required: true,
    "aria-label": "Game number",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.hash = link("review", folder, id.value);
  };
  const name = folder === "." ? "This folder" : folder;
  return h(
    "li",
    "",
    h("span", "", h("b", "", name), h("small", "", "a run; games.csv numbers its games")),
    h("form", { onsubmit }, id, h("button", "button", "Review")),
  );
}

function uploader() {
  const input = h("input", { type: "file", accept: ".toml,.json,.txt", hidden: true });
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
  const rows = [...lobby.files.map((file) => fileRow(lobby, file)), ...lobby.runs.map(runRow)];
  const cards = (/** @type {boolean} */ drawn) =>
    h("div", "games", lobby.games.filter((game) => game.drawn === drawn).map(gameCard));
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
