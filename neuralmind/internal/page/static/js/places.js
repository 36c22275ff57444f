// Shows files and symbols in lists, as links to their place on the map.

import { el } from "./dom.js";
import { reveal } from "./map/map.js";
import { link } from "./state.js";

/** @typedef {{ id: string, path: string, label: string, kind: string, lines: number[], test?: boolean }} Place */

/**
 * A place as search, query and impact spell it.
 * @typedef {{ id: string, source_file: string, label: string, kind: string, lines: number[] }} Hit
 */

/**
 * Makes a link that reveals a node. It has an address, so it also opens in a new tab.
 * @param {string} id a node's id or a file's path
 * @param {string} className
 * @param {...import("./dom.js").Child} children
 */
export function mapLink(id, className, ...children) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    reveal(id);
  };
  return el("a", { class: className, href: link({ tab: "map", selected: id }), onclick }, ...children);
}

/**
 * Makes a letter that tells a kind of node at a glance.
 * @param {string} kind
 */
export function kindMark(kind) {
  const letter = { file: "≡", group: "○", section: "§", function: "ƒ" }[kind] ?? kind.charAt(0);
  return el("span", { class: "kind-mark", "data-kind": kind, title: kind, "aria-hidden": true }, letter);
}

/**
 * Makes the inside of a row: a mark, a name and, fainter, where it is.
 * @param {string} kind
 * @param {import("./dom.js").Child} name
 * @param {string} detail
 */
export function placeText(kind, name, detail) {
  return [kindMark(kind), el("span", { class: "place-name truncate" }, name), el("span", { class: "place-detail truncate", title: detail }, detail)];
}

/**
 * Makes a row of a list of places.
 * @param {{ id: string, kind: string, label: string }} place
 * @param {string} detail
 */
export function placeRow({ id, kind, label }, detail) {
  return el("li", {}, mapLink(id, "place", ...placeText(kind, label, detail)));
}

/** @param {string} path */
export function fileName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * Writes "path:3-9", or "path:3" for one line.
 * @param {string} path
 * @param {number[]} lines
 */
export function located(path, [first, last]) {
  return first === last ? `${path}:${first}` : `${path}:${first}-${last}`;
}
