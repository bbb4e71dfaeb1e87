"use strict";
// Names come from users, so text only ever enters the page through textContent.
const game = JSON.parse(document.getElementById("game").textContent);
const part = (id) => document.getElementById(id);
const INKS = ["#2166ac", "#c8372d", "#24803f", "#7a4bb0", "#8a6500"];
const DASHES = ["", "7 3", "2 3", "9 3 2 3", "4 4"];
const STROKES = ["───", "─ ─", "···", "─·─", "- -"];
const last = game.steps.length;
let now = 0;

function add(parent, tag, className, text) {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  child.textContent = text ?? "";
  return child;
}

function shape(tag, attributes, text) {
  const child = part("chart").appendChild(document.createElementNS(part("chart").namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text ?? "";
  return child;
}

function drawTable(scene) {
  part("table").replaceChildren();
  for (const panel of scene) {
    const row = add(part("table"), "div", panel.title ? "panel titled" : "panel");
    add(row, "b", "", panel.title);
    const groups = add(row, "div", "groups");
    for (const group of panel.groups) {
      const box = add(groups, "div", "group");
      if (group.label) add(box, "small", "", group.label);
      const pieces = add(box, "div", "pieces " + group.frame);
      for (const piece of group.pieces) {
        add(pieces, "span", piece.shape + " " + piece.tint, piece.text === "." ? "" : piece.text);
      }
    }
  }
}

function verdict(mistake) {
  const { value, low, high } = mistake.cost;
  const interval = mistake.exact ? "exactly" : `${low.toFixed(1)} to ${high.toFixed(1)}`;
  return `Costs ${value.toFixed(1)} ${game.unit} (${interval}). Better: ${mistake.better}`;
}

const x = (move) => 40 + (470 * move) / Math.max(last, 1);

function drawChart() {
  const all = game.steps.flatMap((step) => step.scores);
  const [low, high] = [all.reduce((a, b) => Math.min(a, b), 0), all.reduce((a, b) => Math.max(a, b), 1)];
  const y = (score) => 165 - (155 * (score - low)) / (high - low);
  for (const score of new Set([0, Math.round(high / 2), high])) {
    shape("line", { x1: 40, x2: 510, y1: y(score), y2: y(score), stroke: "#e0e4ea" });
    shape("text", { x: 34, y: y(score) + 4, "text-anchor": "end", fill: "#566070" }, score);
  }
  game.steps.forEach((step, i) => {
    if (step.round && step.round !== game.steps[i - 1]?.round) {
      shape("text", { x: x(i), y: 184, fill: "#566070" }, (i ? "" : "round ") + step.round);
    }
  });
  game.names.forEach((name, seat) => {
    const points = game.steps.map((step, i) => x(i + 1) + "," + y(step.scores[seat])).join(" ");
    shape("polyline", { points, fill: "none", stroke: INKS[seat], "stroke-width": 2, "stroke-dasharray": DASHES[seat] });
    add(part("legend"), "span", "", `${STROKES[seat]} ${name}: ${game.scores[seat]}`).style.color = INKS[seat];
  });
  return shape("line", { y1: 5, y2: 170, stroke: "#1c2430" });
}

part("scores").hidden = game.scores.length === 0;
const cursor = part("scores").hidden ? null : drawChart();

function show(move) {
  now = Math.max(0, Math.min(last, move));
  const step = game.steps[now - 1];
  drawTable(step ? step.scene : game.opening);
  part("move").replaceChildren();
  add(part("move"), "b", "", step ? `${game.names[step.seat]}: ${step.text}` : "The table at the start");
  if (step?.mistake) add(part("move"), "div", "mistake", verdict(step.mistake));
  for (const event of step?.events ?? []) add(part("move"), "div", "", event);
  part("counter").textContent = `move ${now} of ${last}`;
  part("slider").value = now;
  for (const end of ["x1", "x2"]) cursor?.setAttribute(end, x(now));
}

const mistakes = game.steps.filter((step) => step.mistake).sort((a, b) => b.mistake.cost.value - a.mistake.cost.value);
part("review").hidden = !game.reviewed;
for (const step of mistakes.slice(0, 10)) {
  const text = `Move ${step.number}, ${game.names[step.seat]}: ${step.text}. ${verdict(step.mistake)}`;
  add(part("mistakes"), "li", "", text).onclick = () => {
    show(step.number);
    window.scrollTo(0, 0);
  };
}
if (mistakes.length === 0) add(part("review"), "p", "", "The review found no clear mistake.");

part("slider").max = last;
part("slider").oninput = (event) => show(Number(event.target.value));
part("first").onclick = () => show(0);
part("back").onclick = () => show(now - 1);
part("next").onclick = () => show(now + 1);
part("last").onclick = () => show(last);
part("chart").onclick = (event) => {
  const box = part("chart").getBoundingClientRect();
  show(Math.round(((((event.clientX - box.left) * 520) / box.width - 40) * last) / 470));
};
document.onkeydown = (event) => {
  const target = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  show(target);
};
show(Number(location.hash.slice(1)) || 0);
