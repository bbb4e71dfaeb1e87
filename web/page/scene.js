// The drawing for a game that has none of its own: the scene that the terminal shows too.

import { h } from "board/dom.js";

/** @param {Scene[number]["groups"][number]} group */
function drawGroup({ label, frame, pieces }) {
  const drawn = pieces.map(({ text, shape, tint }) => h("span", `piece ${shape} ${tint}`, text));
  return h("div", `group ${frame}`, label && h("span", "caption", label), drawn);
}

/** @type {Drawing<unknown>} */
export const sceneDrawing = {
  read: (position) => position,
  draw: (table) =>
    h(
      "div",
      "scene",
      table.showing.scene.map(({ title, groups }) =>
        h("section", "", h("h3", "", title), groups.map(drawGroup)),
      ),
    ),
};
