// Lays a picture out, level by level. Siblings are placed as if all were closed, with room for their
// labels; an open one then grows in place. So opening and closing never reshuffle the map.

import { arrange, enclose, grow, separate } from "./arrange.js";
import { labelSize } from "./labels.js";
import { commonKind, isAside, root } from "./picture.js";

/** @import { Box, Link } from "./arrange.js" */
/** @import { MapNode, Picture } from "./picture.js" */

/** The least and greatest diameter among siblings, by the kind that most of them are. */
const diameters = { group: [14, 84], file: [9, 38] };
/** @type {Record<string, number | undefined>} A symbol has no size of its own, so its kind gives it one. */
const symbolDiameters = { class: 22, struct: 22, interface: 22, enum: 22, module: 22, field: 8, variable: 8, constant: 8 };
const functionDiameter = 14;
const labelMargin = 6;
const framePadding = 26;
const frameMargin = 22;

export class Layout {
  /**
   * Where each set of siblings was first placed. Their edges change as other nodes open; their places should not.
   * @type {Map<string, { x: number, y: number }[]>}
   */
  #remembered = new Map();
  #aspect;

  /** @param {number} aspect the stage's width over its height */
  constructor(aspect) {
    this.#aspect = aspect;
  }

  /**
   * Returns the box of every node under a parent, around the origin: a dot if closed, a frame if open.
   * @param {Picture} picture
   * @param {string} [parent]
   * @returns {Map<string, Box>}
   */
  place(picture, parent = root) {
    const siblings = picture.childrenOf(parent);
    const dots = siblings.map((node) => diameter(node, siblings));
    const slots = this.#closedSlots(picture, siblings, dots);
    const contents = siblings.map((node, i) => (node.open ? this.#open(picture, node, slots, slots[i]) : null));
    separate(slots);

    const boxes = new Map();
    const centre = enclose(slots);
    siblings.forEach((node, i) => {
      const x = slots[i].x - centre.x, y = slots[i].y - centre.y;
      if (node.open) boxes.set(node.id, { x, y, w: slots[i].w - 2 * frameMargin, h: slots[i].h - 2 * frameMargin });
      else boxes.set(node.id, { x, y: y - labelSize(node).h / 2, w: dots[i], h: dots[i] });
      for (const [id, box] of contents[i] ?? []) boxes.set(id, { ...box, x: box.x + x, y: box.y + y });
    });
    return boxes;
  }

  /**
   * @param {Picture} picture
   * @param {MapNode[]} siblings
   * @param {number[]} dots
   */
  #closedSlots(picture, siblings, dots) {
    const slots = siblings.map((node, i) => {
      const label = labelSize(node);
      return { x: 0, y: 0, w: Math.max(dots[i], label.w) + 2 * labelMargin, h: dots[i] + label.h + 2 * labelMargin };
    });
    const key = JSON.stringify(siblings.map((node) => node.id));
    const places = this.#remembered.get(key);
    if (places) return slots.map((slot, i) => ({ ...slot, ...places[i] }));
    arrange(slots, linksAmong(picture, siblings), this.#aspect);
    this.#remembered.set(key, slots.map(({ x, y }) => ({ x, y })));
    return slots;
  }

  /**
   * Lays out what is inside a node, and makes room for it.
   * @param {Picture} picture
   * @param {MapNode} node
   * @param {Box[]} slots
   * @param {Box} slot
   */
  #open(picture, node, slots, slot) {
    const contents = this.place(picture, node.id);
    const inside = enclose([{ ...slot, x: 0, y: 0 }, ...picture.childrenOf(node.id).map((child) => withLabel(child, contents))]);
    const border = 2 * (framePadding + frameMargin);
    grow(slots, slot, { w: inside.w + border, h: inside.h + border });
    return contents;
  }
}

/**
 * Returns the room that a node takes with its label.
 * @param {MapNode} node
 * @param {Map<string, Box>} boxes
 * @returns {Box}
 */
export function withLabel(node, boxes) {
  const box = /** @type {Box} */ (boxes.get(node.id));
  if (node.open) return { ...box, h: box.h + frameMargin };
  const label = labelSize(node);
  return { x: box.x, y: box.y + label.h / 2, w: Math.max(box.w, label.w), h: box.h + label.h };
}

/**
 * Area follows size, against the largest sibling of the project's own code.
 * @param {MapNode} node
 * @param {MapNode[]} siblings in reading order
 */
function diameter(node, siblings) {
  if (node.kind === "symbol") return symbolDiameters[node.detail ?? ""] ?? functionDiameter;
  const [least, greatest] = commonKind(siblings) === "group" ? diameters.group : diameters.file;
  const share = Math.min(node.size / Math.max(siblings[0].size, 4), isAside(node) ? 0.4 : 1);
  return least + (greatest - least) * Math.sqrt(share);
}

/**
 * Lifts each edge to the siblings that hold its ends.
 * @param {Picture} picture
 * @param {MapNode[]} siblings
 * @returns {Link[]}
 */
function linksAmong(picture, siblings) {
  const depth = picture.trailTo(siblings[0].id).length - 1;
  /** @type {(id: string) => number} */
  const holder = (id) => siblings.indexOf(picture.trailTo(id)[depth]);
  return picture.edges
    .map((edge) => ({ a: holder(edge.source), b: holder(edge.target), weight: edge.kind === "learned" ? edge.strength / 2 : edge.strength }))
    .filter(({ a, b }) => a >= 0 && b >= 0 && a !== b);
}
