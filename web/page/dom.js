// Builds elements. Text only ever becomes a text node, so names stay text.

/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === null || child === undefined || child === false) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string | Attributes} attributes A text is the class. `--name` sets a CSS variable.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  const pairs = typeof attributes === "string" ? { class: attributes || null } : attributes;
  for (const [name, value] of Object.entries(pairs)) {
    if (value === null || value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = "", ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {string | Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A shape in a box of 24 by 24, in the colour of the text.
 * @param {string} path
 */
export function icon(path, className = "icon") {
  const box = { class: className, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", box, svg("path", { d: path }));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  const usual = { type: "button", class: "button", "data-key": label };
  return h("button", { ...usual, onclick, ...attributes }, label);
}

/** A link that looks like a button. @param {string} label @param {string} href */
export const anchor = (label, href, className = "button plain") =>
  h("a", { class: className, href }, label);

/**
 * Replaces the content. The focus stays on the element with the same `data-key`, and so does what
 * is being typed into a search.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  const again = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  if (
    again instanceof HTMLInputElement &&
    focused instanceof HTMLInputElement &&
    again.type === "search"
  ) {
    again.value = focused.value;
    again.dispatchEvent(new Event("input"));
  }
}

/**
 * Scrolls a list, and not the page, until `item` is in its middle.
 * @param {HTMLElement} list
 * @param {HTMLElement} item
 */
export function centre(list, item) {
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}
