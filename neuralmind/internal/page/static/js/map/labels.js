// Names are text laid over the canvas, so they keep their size at any zoom. Each takes the first
// free spot around its node, the most important first; one that finds none waits for a closer zoom.

import { el, fill } from "../dom.js";
import { overlaps } from "./arrange.js";
import { isAside, nameParts } from "./picture.js";

/** @import { Box } from "./arrange.js" */
/** @import { MapNode } from "./picture.js" */
/** @typedef {{ node: MapNode, element: HTMLElement, full: Size, short: Size }} Label */
/** @typedef {{ w: number, h: number }} Size */

// These agree with .map-label in map.css.
const fonts = { group: "600 13px Inter", leaf: "500 12px Inter", subtitle: "400 11px Inter" };
const maxWidth = 180;
const titleHeight = 18;
const subtitleHeight = 14;
const framePadding = { w: 24, h: 8 };

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** Resolves once labels can be measured in the font that they will be set in. */
export function fontReady() {
  return document.fonts.load(fonts.group).catch(() => []);
}

/**
 * @param {string} text
 * @param {string} font
 */
function textWidth(text, font) {
  ruler.font = `${font}, system-ui, sans-serif`;
  return Math.min(maxWidth, Math.ceil(ruler.measureText(text).width) + 2);
}

/**
 * Measures a closed node's label.
 * @param {MapNode} node
 * @returns {Size}
 */
export function labelSize(node) {
  const { subtitle } = captions(node);
  const title = titleSize(node);
  return subtitle ? { w: Math.max(title.w, textWidth(subtitle, fonts.subtitle)), h: title.h + subtitleHeight } : title;
}

/** @param {MapNode} node */
function titleSize(node) {
  return { w: textWidth(captions(node).title, node.kind === "group" ? fonts.group : fonts.leaf), h: titleHeight };
}

/**
 * A subtitle is cut to the names that fit.
 * @param {MapNode} node
 */
function captions(node) {
  const { title, subtitle } = nameParts(node);
  const names = subtitle.split(", ");
  while (names.length > 1 && names.join(", ").length > 22) names.pop();
  return { title, subtitle: names.join(", ") };
}

export class Labels {
  element = el("div", { class: "map-labels", "aria-hidden": true });
  /** @type {Label[]} */
  #labels = [];
  /** @type {Map<string, Box>} where each label that found a spot is, on the screen */
  #placed = new Map();
  /** @type {Set<string>} */
  #lit = new Set();

  /**
   * @param {MapNode[]} nodes most important first
   * @param {Map<string, string>} colours
   */
  show(nodes, colours) {
    this.#labels = nodes.map((node) => {
      const { title, subtitle } = captions(node);
      const element = el("div", { class: `map-label ${node.kind}` }, el("b", {}, title), !node.open && el("small", {}, subtitle));
      element.classList.toggle("aside", isAside(node));
      element.classList.toggle("open", node.open === true);
      element.style.setProperty("--colour", colours.get(node.id) ?? "");
      const short = titleSize(node);
      const framed = { w: short.w + framePadding.w, h: short.h + framePadding.h };
      return node.open ? { node, element, full: framed, short: framed } : { node, element, full: labelSize(node), short };
    });
    fill(this.element, this.#labels.map((label) => label.element));
  }

  /**
   * Puts some labels first and fades the rest, or none if the set is empty.
   * @param {Set<string>} lit
   */
  emphasise(lit) {
    this.#lit = lit;
    for (const { node, element } of this.#labels) element.classList.toggle("faded", lit.size > 0 && !node.open && !lit.has(node.id));
  }

  /**
   * @param {Map<string, Box>} boxes the nodes, on the screen
   * @param {Size} stage
   * @param {Box[]} controls what floats over the stage
   */
  place(boxes, stage, controls) {
    /** @type {(label: Label) => Box} */
    const boxOf = (label) => /** @type {Box} */ (boxes.get(label.node.id));
    /** @type {(label: Label) => number} */
    const urgency = ({ node }) => Number(node.open || this.#lit.has(node.id));
    const screen = { ...stage, x: stage.w / 2, y: stage.h / 2 };
    const inSight = this.#labels.filter((label) => overlaps(boxOf(label), screen)).sort((a, b) => urgency(b) - urgency(a));
    const dots = inSight.filter((label) => !label.node.open).map(boxOf);
    /** @type {(spot: Box, owner: Label) => boolean} */
    const isFree = (spot, owner) => contains(screen, spot)
      && !controls.some((control) => overlaps(control, spot))
      && (owner.node.open || !dots.some((dot) => dot !== boxOf(owner) && overlaps(dot, spot)))
      && ![...this.#placed].some(([id, other]) => id !== owner.node.id && overlaps(other, { ...spot, w: spot.w + 6 }));

    // Every title gets its chance before any subtitle does.
    this.#placed.clear();
    for (const label of inSight) {
      const spot = spotsAround(label.node, boxOf(label), label.short).find((candidate) => isFree(candidate, label));
      if (spot) this.#placed.set(label.node.id, spot);
    }
    for (const label of inSight.filter(({ node, full, short }) => this.#placed.has(node.id) && full.h > short.h)) {
      const spot = spotsAround(label.node, boxOf(label), label.full).find((candidate) => isFree(candidate, label));
      if (spot) this.#placed.set(label.node.id, spot);
    }
    for (const label of this.#labels) put(label.element, this.#placed.get(label.node.id));
  }

  /**
   * Returns the id of the node whose label is at a point of the screen.
   * @param {{ x: number, y: number }} point
   */
  at(point) {
    return [...this.#placed].find(([, box]) => overlaps(box, { ...point, w: 0, h: 0 }))?.[0];
  }
}

/**
 * Lists where a label may go: on a frame's top edge, or below, above or beside a dot.
 * @param {MapNode} node
 * @param {Box} box
 * @param {Size} size
 * @returns {Box[]}
 */
function spotsAround(node, { x, y, w, h }, size) {
  if (node.open) return [{ ...size, x, y: y - h / 2 }, { ...size, x, y: y + h / 2 }];
  const dx = (w + size.w) / 2 + 4, dy = (h + size.h) / 2 + 3;
  return [[0, dy], [0, -dy], [dx, 0], [-dx, 0]].map(([right, down]) => ({ ...size, x: x + right, y: y + down }));
}

/**
 * @param {Box} outer
 * @param {Box} inner
 */
function contains(outer, inner) {
  return 2 * Math.abs(outer.x - inner.x) <= outer.w - inner.w && 2 * Math.abs(outer.y - inner.y) <= outer.h - inner.h;
}

/**
 * @param {HTMLElement} element
 * @param {Box | undefined} spot
 */
function put(element, spot) {
  element.hidden = !spot;
  if (!spot) return;
  element.classList.toggle("short", spot.h === titleHeight);
  element.style.width = `${spot.w}px`;
  element.style.translate = `${Math.round(spot.x - spot.w / 2)}px ${Math.round(spot.y - spot.h / 2)}px`;
}
