// The kinds of decision that have cost the person most, each with a drill.

import { link, listen } from "board/api.js";
import { anchor, fill, h } from "board/dom.js";
import { header, progressBar } from "board/widgets.js";
import { counted, visible } from "board/words.js";

/** @param {Lesson} lesson @param {number} place @param {string} game @param {string | null} unit */
function lessonPanel({ topic, mistakes, cost, exercises }, place, game, unit) {
  const lost = unit
    ? `${visible(cost.score)} ${unit}`
    : `${visible(100 * cost.win)} points of winning chance`;
  const drill = link(
    "drill",
    game,
    0,
    ...exercises.flatMap((exercise) => [exercise.game, exercise.step]),
  );
  return h(
    "section",
    "panel lesson",
    h("h2", "", `${place + 1}. ${topic}`),
    h("p", "", `${counted(mistakes, "mistake")} cost you ${lost} a game.`),
    h("p", "quiet", `The worst was: ${exercises[0].played}. Better: ${exercises[0].better}.`),
    h(
      "div",
      "actions",
      anchor(`Practise ${counted(exercises.length, "position")}`, drill, "button primary"),
    ),
  );
}

/** @param {Lessons} found @param {string} game */
function content({ games, decisions, lessons, unit, left_out: leftOut }, game) {
  const seen = `${counted(decisions, "decision")} in ${counted(games, "game")}`;
  return [
    h("p", "lead", lessons.length ? "What costs you most" : "No clear mistake was found."),
    lessons.map((lesson, place) => lessonPanel(lesson, place, game, unit)),
    h(
      "p",
      "quiet",
      `This rests on your ${seen}. It counts only the mistakes that games to the end have confirmed.`,
    ),
    leftOut.map((reason) => h("p", "problem", `Left out: ${reason}.`)),
  ];
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} game */
export async function showLessons(root, signal, game) {
  const patience = h(
    "p",
    "quiet",
    "Each game is reviewed once. After that, this page opens at once.",
  );
  const page = h("main", "page", progressBar({ what: "Opening your games", done: 0, total: null }));
  fill(root, header("Your lessons"), page);
  await listen(`lessons/${encodeURIComponent(game)}`, {}, signal, ({ progress, lessons }) => {
    if (progress) fill(page, progressBar(progress), patience);
    if (lessons) fill(root, header(lessons.title), h("main", "page", content(lessons, game)));
  });
}
