// Talks to the server. The addresses are relative, so they carry the secret.

import { fill, h } from "board/dom.js";
import { capital } from "board/words.js";

const TOAST_MS = 8000;
const GONE =
  "The board cannot be reached. Your game is saved, so try again in a moment. If `innsight serve` " +
  "has stopped, start it again and open the address that it prints.";

/** A request that the server has turned down. */
export class Refusal extends Error {
  /** @param {{error: string, field?: string | null}} answer */
  constructor({ error, field }) {
    super(error);
    /** The form's field that is wrong, if one is. */
    this.field = field;
  }
}

/**
 * @param {string} path
 * @param {unknown} body JSON or a file to post. Without one, the request is a GET.
 * @param {AbortSignal} [signal]
 */
async function send(path, body, signal) {
  /** @type {RequestInit} */
  const request = { signal, method: body === undefined ? "GET" : "POST" };
  if (body instanceof Blob) {
    request.body = body;
  } else if (body !== undefined) {
    request.body = JSON.stringify(body);
    request.headers = { "content-type": "application/json" };
  }
  const response = await fetch(`api/${path}`, request).catch((error) => {
    throw signal?.aborted ? error : new Error(GONE);
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(refusal);
}

/**
 * @template T
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<T>}
 */
export async function call(path, body) {
  return (await send(path, body)).json();
}

/**
 * Hears a search to its end. Aborting `signal` stops the search too.
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} signal
 * @param {(message: AnyMessage) => unknown} hear
 */
export async function listen(path, body, signal, hear) {
  const response = await send(path, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reader.read().catch((error) => {
      throw signal.aborted ? error : new Error(GONE);
    });
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      /** @type {AnyMessage} */
      const message = JSON.parse(line);
      if (message.error) throw new Error(message.error);
      hear(message);
    }
  }
}

/** Where the server has the game `name`. @param {string} name */
export const gamePath = (name) => `games/${encodeURIComponent(name)}`;

/** The address of a run's page of charts. @param {string} folder */
export const reportLink = (folder) => `report?name=${encodeURIComponent(folder)}`;

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export const messageOf = (error) => capital(error instanceof Error ? error.message : String(error));

/** Shows what went wrong for a few seconds. @param {unknown} error */
export function complain(error) {
  const toast = document.getElementById("toast");
  if (!toast || isAbort(error)) return;
  const note = h("p", { onclick: () => note.remove() }, messageOf(error));
  fill(toast, note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** The address of a screen. @param {...(string | number)} parts */
export const link = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** Asks for a game, and goes to it. @param {string} path @param {unknown} body @param {...string} rest More of its address. */
export async function goToGame(path, body, ...rest) {
  /** @type {{name: string}} */
  const { name } = await call(path, body);
  location.hash = link("game", name, ...rest);
}
