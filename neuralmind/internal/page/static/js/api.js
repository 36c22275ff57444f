// Calls the server. A route is a command, and its reply is that command's --json.

/** @typedef {Record<string, string | number | boolean | string[] | undefined>} Parameters */

/** A refusal from the server or, with status 0, no answer at all. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {string} code
   */
  constructor(message, status, code) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Emits "lost" when the server does not answer and "found" when it does. */
export const connection = new EventTarget();

/** @type {Map<string, Promise<any>>} Parts of the page that react to one change often ask the same thing. */
const justAsked = new Map();

/**
 * Runs a command that only reads: get("lessons/list", { limit: 5 }). A list repeats its parameter.
 * @param {string} route
 * @param {Parameters} [parameters]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function get(route, parameters = {}, signal) {
  const url = urlOf(route, parameters);
  queueMicrotask(() => justAsked.delete(url));
  const shared = justAsked.get(url);
  if (shared) return join(shared, url, signal);
  const reply = request(url, { signal });
  justAsked.set(url, reply);
  return reply;
}

/**
 * Starts a request that get is about to make.
 * @param {string} route
 * @param {Parameters} parameters
 */
export function prefetch(route, parameters) {
  const url = urlOf(route, parameters);
  const reply = request(url, {});
  reply.catch(() => null); // Whoever joins it reports the failure.
  justAsked.set(url, reply);
}

/**
 * @param {string} route
 * @param {Parameters} parameters
 */
function urlOf(route, parameters) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(parameters)) {
    for (const value of [values ?? []].flat()) query.append(name, String(value));
  }
  return `api/${route}?${query}`;
}

/**
 * Waits for another caller's request, and asks anew if that caller gives up.
 * @param {Promise<any>} shared
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
async function join(shared, url, signal) {
  const reply = await shared.catch((error) => (isAborted(error) ? request(url, { signal }) : Promise.reject(error)));
  signal?.throwIfAborted();
  return structuredClone(reply);
}

/**
 * Runs any command, with its parameters in the body.
 * @param {string} route
 * @param {Parameters} [parameters]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function post(route, parameters = {}, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(`api/${route}`, { method: "POST", headers, body: JSON.stringify(parameters), signal });
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options) {
  const response = await fetch(url, options).catch((error) => {
    if (isAborted(error)) throw error;
    connection.dispatchEvent(new Event("lost"));
    throw new ApiError("The server does not answer. Is neuralmind serve still running?", 0, "unreachable");
  });
  connection.dispatchEvent(new Event("found"));
  if (response.ok) return response.status === 204 ? null : response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new ApiError(refusal.error ?? response.statusText, response.status, refusal.code ?? "");
}

/**
 * Returns a function that gives a fresh signal and aborts the one before, so that only the latest request answers.
 * @returns {() => AbortSignal}
 */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** @param {unknown} error */
export function isAborted(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
