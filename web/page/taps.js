// Makes a tap or a key do only what was meant.

/** A second tap this soon, on the same spot, was aimed at what was there before the first. */
export const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 28;
/** Pressing one of these again is always meant. */
const STEPPING_KEYS = /^(Arrow|Home|End)/;

let last = { time: -Infinity, x: 0, y: 0 };
let hasKeyboard = false;

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  // A label passes its click on to its field, and that is no second tap.
  const isPassedOn = event.target instanceof HTMLInputElement && event.timeStamp - last.time < 5;
  if (!event.isTrusted || isPassedOn) return;
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const isSecond =
    time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!(event.target instanceof Element && event.target.closest("[data-repeats]"))) {
    last = { time, x, y };
  }
}

/** From now on a double tap counts once, except on a control that is marked `data-repeats`. */
export function watchTaps() {
  document.addEventListener("click", dropSecondTap, { capture: true });
  document.addEventListener("keydown", () => (hasKeyboard = true), { capture: true });
  document.addEventListener("pointerdown", () => (hasKeyboard = false), { capture: true });
}

/** Resolves when any tap counts again. */
export function settled() {
  const left = last.time + DOUBLE_TAP_MS - performance.now();
  return new Promise((resolve) => setTimeout(resolve, Math.max(0, left)));
}

/** Whether the person last used a key, and so needs the focus to be somewhere useful. */
export const isUsingKeys = () => hasKeyboard;

/**
 * Listens for keys, in either letter case, that are not meant for a field, a dialog or the browser.
 * @param {AbortSignal} signal
 * @param {Record<string, () => unknown>} actions
 */
export function onKeys(signal, actions) {
  let previous = { key: "", time: -Infinity };
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isTyping =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select");
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || isModified || document.querySelector("dialog[open]")) return;
    if (!Object.hasOwn(actions, key)) return;
    event.preventDefault();
    const isDouble = key === previous.key && event.timeStamp - previous.time < DOUBLE_TAP_MS;
    previous = { key, time: event.timeStamp };
    if (STEPPING_KEYS.test(key) || !(isDouble || event.repeat)) actions[key]();
  };
  document.addEventListener("keydown", pressed, { signal });
}

/**
 * Moves the focus to the next of the elements that `selector` finds, or to the one before.
 * @param {Element} within
 * @param {string} selector
 * @param {number} step 1 or -1.
 */
export function stepFocus(within, selector, step) {
  const all = [...within.querySelectorAll(selector)];
  const now = all.findIndex((element) => element === document.activeElement);
  const next = all.at(now < 0 ? Math.min(step, 0) : (now + step) % all.length);
  if (next instanceof HTMLElement) next.focus();
}
