// The map, as the rest of the page uses it.

import { update } from "../state.js";

/** @param {HTMLElement} container */
export function startMap(container) {
  container.replaceChildren();
}

/**
 * Goes to the map, opens whatever holds a file or symbol, and selects it.
 * @param {string} id a symbol's id or a file's path
 */
export async function reveal(id) {
  update({ tab: "map", selected: id });
}

/**
 * Marks a blast radius and fades the rest; the nearer a mark, the stronger. An empty list clears it.
 * @param {{ id?: string, path: string, depth: number }[]} marks
 */
export function highlight(marks) {
  void marks;
}

/**
 * Sends a ripple from the nodes that hold these files.
 * @param {string[]} paths
 * @param {string} kind the kind of activity, which picks the colour
 */
export function pulse(paths, kind) {
  void [paths, kind];
}
