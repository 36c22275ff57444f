// The map as a tree that a keyboard and a screen reader can walk.

import { el, fill } from "../dom.js";
import { isAside, nameParts, root } from "./picture.js";

/** @import { MapNode, Picture } from "./picture.js" */

/**
 * @typedef {object} Actions each takes a node's id
 * @property {(id: string) => void} hover
 * @property {(id: string) => void} point
 * @property {(id: string) => void} select
 * @property {(id: string) => void} toggle
 */

export class Outline {
  element = el("div", { id: "outline", role: "tree", "aria-label": "Outline of the map" });
  /** @type {{ node: MapNode, element: HTMLElement }[]} */
  #rows = [];
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.element.addEventListener("pointerleave", () => actions.hover(""));
  }

  /**
   * @param {Picture} picture
   * @param {Map<string, string>} colours
   * @param {string} current
   */
  show(picture, colours, current) {
    const hadFocus = this.element.contains(document.activeElement);
    /** @type {(parent: string, level: number) => { node: MapNode, element: HTMLElement }[]} */
    const rowsUnder = (parent, level) => picture.childrenOf(parent).flatMap((node) => [
      { node, element: this.#row(node, level, colours.get(node.id) ?? "") },
      ...rowsUnder(node.id, level + 1),
    ]);
    this.#rows = rowsUnder(root, 1);
    fill(this.element, this.#rows.map((row) => row.element));
    this.mark(current, hadFocus);
  }

  /**
   * Makes a node's row the selected one, and the tree's stop for Tab.
   * @param {string} current
   * @param {boolean} [focus]
   */
  mark(current, focus = this.element.contains(document.activeElement)) {
    const marked = this.#rows.find(({ node }) => node.id === current);
    const stop = marked ?? this.#rows.at(0);
    for (const row of this.#rows) {
      row.element.ariaSelected = String(row === marked);
      row.element.tabIndex = row === stop ? 0 : -1;
    }
    marked?.element.scrollIntoView({ block: "nearest" });
    if (focus) stop?.element.focus({ preventScroll: true });
  }

  /** @param {Map<string, number>} depths the blast radius */
  markDepths(depths) {
    for (const { node, element } of this.#rows) element.classList.toggle("marked", depths.has(node.id));
  }

  /**
   * @param {MapNode} node
   * @param {number} level
   * @param {string} colour
   */
  #row(node, level, colour) {
    const { hover, select, toggle } = this.#actions;
    const { title, subtitle } = nameParts(node);
    const opens = node.children > 0;
    const twisty = el("span", { class: "twisty" });
    const row = el("div", {
      role: "treeitem", class: isAside(node) ? "aside" : null, title: node.name, "data-id": node.id, "data-kind": node.kind,
      "aria-level": level, "aria-expanded": opens ? node.open === true : null,
      onpointermove: () => hover(node.id),
      onclick: (/** @type {MouseEvent} */ event) => (opens && event.target === twisty ? toggle : select)(node.id),
      ondblclick: (/** @type {MouseEvent} */ event) => event.target !== twisty && toggle(node.id),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event, node),
    },
    twisty,
    el("span", { class: `swatch ${node.kind}` }),
    el("span", { class: "name truncate" }, title, subtitle && el("small", {}, ` ${subtitle}`)),
    node.kind === "group" && el("span", { class: "count" }, (node.files ?? 0).toLocaleString("en")));
    row.style.setProperty("--level", String(level - 1));
    row.style.setProperty("--colour", colour);
    return row;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {MapNode} node
   */
  #onKey(event, node) {
    const { point, select, toggle } = this.#actions;
    const index = this.#rows.findIndex((row) => row.node === node);
    /** @type {(to: number) => void} */
    const moveTo = (to) => point((this.#rows[to]?.node ?? node).id);
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ArrowDown: () => moveTo(index + 1),
      ArrowUp: () => moveTo(index - 1),
      Home: () => moveTo(0),
      End: () => moveTo(this.#rows.length - 1),
      ArrowRight: () => (node.open ? moveTo(index + 1) : toggle(node.id)),
      ArrowLeft: () => (node.open ? toggle(node.id) : point(node.parent ?? node.id)),
      Enter: () => (node.children > 0 ? toggle : select)(node.id),
      " ": () => select(node.id),
    };
    const action = keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
