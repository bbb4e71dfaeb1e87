// The games of a results folder.

import { call, link, reportLink } from "board/api.js";
import { anchor, fill, h } from "board/dom.js";
import { header } from "board/widgets.js";
import { counted } from "board/words.js";

/** @param {string} folder @param {ListedResult} game */
function gameRow(folder, { id, arm, bots, scores }) {
  const result = bots.map((bot, seat) => `${bot} ${scores[seat]}`).join(" · ");
  const words = h("span", "", h("b", "", result), h("small", "", `Game ${id} · ${arm}`));
  return h(
    "li",
    "",
    words,
    h(
      "a",
      { class: "button", href: link("review", folder, id), "aria-label": `Review game ${id}` },
      "Review",
    ),
  );
}

/** @param {string} folder */
function byNumber(folder) {
  const id = h("input", {
    type: "number",
    min: 0,
    required: true,
    placeholder: "Number",
    "aria-label": "Game number",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.hash = link("review", folder, id.value);
  };
  return h("form", { class: "actions", onsubmit }, id, h("button", "button", "Go to that game"));
}

/** @param {HTMLElement} root @param {AbortSignal} _signal @param {string} name @param {string} [shown] The page, from 0. */
export async function showRun(root, _signal, name, shown = "0") {
  const page = Number(shown);
  /** @type {RunPage} */
  const run = await call("run", { name, page });
  const report =
    run.has_report &&
    h("a", { class: "button", href: reportLink(name), target: "_blank" }, "Its report");
  const pages = run.pages > 1 && [
    h(
      "div",
      "head",
      page > 0 ? anchor("‹ Earlier", link("run", name, page - 1)) : h("span"),
      h("span", "quiet", `Page ${page + 1} of ${run.pages.toLocaleString("en")}`),
      page + 1 < run.pages ? anchor("Later ›", link("run", name, page + 1)) : h("span"),
    ),
    byNumber(name),
  ];
  const title = `${counted(run.games_played, "game")} of ${run.title}`;
  const panel = h(
    "section",
    "panel",
    h("div", "head", h("h2", "", title), report),
    h("p", "", run.question),
    pages,
    h(
      "ul",
      "files",
      run.games.map((game) => gameRow(name, game)),
    ),
  );
  fill(root, header(name === "." ? "This folder" : name), h("main", "page", panel));
}
