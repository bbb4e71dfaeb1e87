// The list of a game's moves, and what is news in it.

import { h } from "board/dom.js";
import { token } from "board/widgets.js";

/** @param {string[]} names @param {Line} line */
function item(names, { seat, text, events }) {
  const content = h(
    "span",
    "",
    text,
    events.map((event) => h("small", "", event)),
  );
  return h("li", seat === null ? "remark" : "", seat !== null && token(names, seat), content);
}

/** Every move, the last first. @param {View} view */
export const logLines = ({ log, names }) => log.map((line) => item(names, line)).reverse();

/**
 * What has happened since the person last chose, in order. At a real table they have entered the
 * moves themselves, so only what followed from the last one is news.
 * @param {View} view
 */
export function newsLines({ log, news, names, seat, draw, is_followed: isFollowed }) {
  const event = (/** @type {string} */ text) => h("li", "event", text);
  if (draw) return draw.events.map(event);
  if (isFollowed) return (log.at(-1)?.events ?? []).map(event);
  return log
    .slice(log.length - news)
    .flatMap((line, place) =>
      place === 0 && line.seat === seat ? line.events.map(event) : item(names, line),
    );
}
