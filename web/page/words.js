// Numbers and names as they are shown.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A name without its letter case or its choice of separator. @param {string} name */
export const fold = (name) =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ");

/** "gravel_pit" as "Gravel Pit". @param {string} name */
export const titled = (name) => fold(name).split(" ").map(capital).join(" ");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** A zero has no sign. @param {number} value */
export function signed(value) {
  const size = Math.abs(value).toFixed(1);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** To one decimal, or to one significant digit if that would hide it. @param {number} value */
export const visible = (value) =>
  Math.abs(value) < 0.05 ? value.toPrecision(1) : value.toFixed(1);

/** Half the width of an interval. @param {Interval} interval */
export const margin = ({ low, high }, scale = 1) => `±${((scale * (high - low)) / 2).toFixed(1)}`;

/** "12.3 ±0.4", or "12.3" if it is exact. @param {Interval} interval */
export function estimate(interval, scale = 1) {
  const value = (scale * interval.value).toFixed(1);
  return interval.low === interval.high ? value : `${value} ${margin(interval, scale)}`;
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
