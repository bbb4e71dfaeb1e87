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

/** @param {number} value */
export const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

/** Half the width of an interval. @param {Interval} interval */
export const margin = ({ low, high }, scale = 1) => `±${((scale * (high - low)) / 2).toFixed(1)}`;

/** "12.3 ±0.4", or "12.3" if it is exact. @param {Interval} interval */
export function estimate(interval, scale = 1) {
  const value = (scale * interval.value).toFixed(1);
  return interval.low === interval.high ? value : `${value} ${margin(interval, scale)}`;
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
