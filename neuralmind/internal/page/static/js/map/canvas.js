// Draws a picture with Cytoscape, and reports what the pointer does to it.

import cytoscape from "../../vendor/cytoscape/cytoscape.js";
import { el } from "../dom.js";
import { enclose, overlaps } from "./arrange.js";
import { Camera, stageAspect, Tween } from "./camera.js";
import { weigh } from "./edges.js";
import { Labels } from "./labels.js";
import { Layout, withLabel } from "./layout.js";
import { isAside, root } from "./picture.js";
import { colourNodes, styleSheet } from "./style.js";

/** @import { Box } from "./arrange.js" */
/** @import { Line } from "./edges.js" */
/** @import { MapEdge, MapNode, Picture } from "./picture.js" */

/**
 * @typedef {object} Gestures each takes a node's id, or "" for the background
 * @property {(id: string) => void} hover
 * @property {(id: string) => void} click
 * @property {(id: string) => void} doubleClick
 * @property {(edge: MapEdge, at: { x: number, y: number }) => void} clickEdge
 */

/**
 * @typedef {object} Emphasis
 * @property {string} current the node with a ring around it
 * @property {Set<string>} nodes what stays bright while the rest fades; nothing fades if it is empty
 * @property {Set<MapEdge>} edges
 * @property {Map<string, number>} depths the blast radius
 */

export class Canvas {
  #cy;
  #stage;
  #layout;
  #labels = new Labels();
  #tween = new Tween();
  /** @type {Map<string, Box>} where the nodes are going */
  #boxes = new Map();
  /** @type {Map<string, Box>} where they are now */
  #shown = new Map();
  /** @type {Picture | null} */
  #picture = null;

  /**
   * @param {HTMLElement} stage
   * @param {Gestures} gestures
   */
  constructor(stage, gestures) {
    const container = el("div", { class: "map-canvas" });
    stage.prepend(container, this.#labels.element);
    this.#stage = stage;
    this.#layout = new Layout(stageAspect(stage));
    this.#cy = cytoscape({
      container, style: styleSheet(), minZoom: 0.1, maxZoom: 3,
      autoungrabify: true, autounselectify: true, boxSelectionEnabled: false,
    });
    this.camera = new Camera(this.#cy);
    this.#cy.on("render", () => this.#placeLabels());
    this.#listen(gestures);
    new ResizeObserver(() => stage.clientWidth > 0 && this.camera.resize()).observe(stage);
  }

  /**
   * Moves from the picture on show to this one. New nodes come out of whatever held them.
   * @param {Picture} picture
   * @param {MapEdge[]} edges those of its edges that the legend lets through
   */
  draw(picture, edges) {
    const before = this.#shown;
    const boxes = this.#layout.place(picture);
    const colours = colourNodes(picture);
    const frames = [...boxes].filter(([id]) => picture.byId.get(id)?.open).map(([, box]) => box);
    this.#picture = picture;
    this.#boxes = boxes;
    this.#cy.batch(() => {
      this.#cy.elements().remove();
      this.#cy.add(picture.nodes.map((node) => nodeElement(node, colours)));
      this.#cy.add(weigh(picture, edges).map((line) => edgeElement(line, boxes, colours, frames)));
      this.#cy.nodes().panify();
    });
    this.#labels.show(picture.nodes.toSorted((a, b) => importance(picture, b) - importance(picture, a)), colours);

    const moves = [...boxes].map(([id, to]) => {
      const holder = picture.trailTo(id).map((node) => before.get(node.id)).findLast(Boolean);
      return { id, to, from: before.get(id) ?? { ...(holder ?? to), w: 1, h: 1 } };
    });
    this.#tween.run((mix) => this.#show(new Map(moves.map(({ id, from, to }) => [
      id, { x: mix(from.x, to.x), y: mix(from.y, to.y), w: mix(from.w, to.w), h: mix(from.h, to.h) },
    ]))), before.size > 0);
  }

  restyle() {
    this.#cy.style(styleSheet());
  }

  /** Resolves when the canvas has next been painted. */
  painted() {
    return this.#cy.promiseOn("render");
  }

  /** @param {Emphasis} emphasis */
  emphasise({ current, nodes, edges, depths }) {
    const fading = nodes.size > 0;
    this.#labels.emphasise(nodes);
    this.#cy.batch(() => {
      for (const node of this.#cy.nodes()) {
        const depth = depths.get(node.data("key"));
        if (depth !== undefined) node.data("heat", 0.9 / Math.max(1, depth));
        node.toggleClass("marked", depth !== undefined);
        node.toggleClass("current", node.data("key") === current);
        node.toggleClass("faded", fading && !nodes.has(node.data("key")));
      }
      for (const edge of this.#cy.edges()) {
        const lit = edges.has(edge.scratch("_edge"));
        edge.toggleClass("lit", lit).toggleClass("faded", fading && !lit);
      }
    });
    this.#placeLabels();
  }

  /**
   * Fills the stage with some nodes, or with the whole map if there are none.
   * @param {MapNode[]} nodes
   * @param {boolean} [animated]
   */
  frame(nodes, animated = true) {
    const subjects = nodes.length > 0 ? nodes : (this.#picture?.childrenOf(root) ?? []);
    this.camera.frame(enclose(subjects.map((node) => withLabel(node, this.#boxes))), animated);
  }

  /** @param {string} id */
  bringIntoView(id) {
    const box = this.#boxes.get(id);
    if (box) this.camera.bringIntoView(box);
  }

  /**
   * Finds the nearest node in a direction, preferring those straight ahead.
   * @param {string} id
   * @param {{ x: number, y: number }} direction
   */
  neighbour(id, direction) {
    const from = this.#boxes.get(id) ?? { x: 0, y: 0 };
    const candidates = [...this.#boxes].flatMap(([other, box]) => {
      const ahead = (box.x - from.x) * direction.x + (box.y - from.y) * direction.y;
      const aside = Math.abs((box.x - from.x) * direction.y - (box.y - from.y) * direction.x);
      return ahead > 0 && !this.#picture?.byId.get(other)?.open ? [{ other, cost: ahead + 2 * aside }] : [];
    });
    return candidates.sort((a, b) => a.cost - b.cost).at(0)?.other;
  }

  /**
   * @param {string} id
   * @param {string} kind of activity
   */
  ripple(id, kind) {
    const box = this.#shown.get(id);
    if (!box) return;
    const { x, y, w, h } = this.camera.toScreen(box);
    const ring = el("div", { class: "map-ripple", "data-kind": kind, "data-open": this.#picture?.byId.get(id)?.open });
    Object.assign(ring.style, { width: `${w}px`, height: `${h}px`, translate: `${x - w / 2}px ${y - h / 2}px` });
    this.#labels.element.before(ring);
    setTimeout(() => ring.remove(), 2000);
  }

  /** @param {Map<string, Box>} boxes */
  #show(boxes) {
    this.#shown = boxes;
    this.#cy.batch(() => {
      for (const [id, { x, y, w, h }] of boxes) this.#cy.getElementById(elementId(id)).position({ x, y }).data({ w, h });
    });
  }

  #placeLabels() {
    const onScreen = new Map([...this.#shown].map(([id, box]) => [id, this.camera.toScreen(box)]));
    const origin = this.#stage.getBoundingClientRect();
    const controls = [...(this.#stage.parentElement?.querySelectorAll(".map-float, .map-hint") ?? [])]
      .map((control) => control.getBoundingClientRect())
      .map(({ x, y, width, height }) => ({ x: x - origin.x + width / 2, y: y - origin.y + height / 2, w: width, h: height }));
    this.#labels.place(onScreen, { w: origin.width, h: origin.height }, controls);
  }

  /** @param {Gestures} gestures */
  #listen(gestures) {
    const cy = this.#cy;
    /** @type {(event: cytoscape.EventObject) => string} a label counts as its node */
    const nodeAt = (event) => event.target.data("key") ?? this.#labels.at(event.renderedPosition) ?? "";
    /** @type {(event: cytoscape.EventObject) => MapEdge | undefined} */
    const edgeAt = (event) => (nodeAt(event) ? undefined : event.target.scratch("_edge"));
    cy.on("mousemove", (event) => {
      this.#stage.classList.toggle("pointing", Boolean(nodeAt(event) || edgeAt(event)));
      gestures.hover(nodeAt(event));
    });
    this.#stage.addEventListener("pointerleave", () => gestures.hover(""));
    let clicked = "";
    cy.on("tap", (event) => {
      // The browser counts clicks at the user's own pace; Cytoscape allows only a quarter of a second.
      if (event.originalEvent.detail === 2) return gestures.doubleClick(clicked);
      const edge = edgeAt(event);
      clicked = nodeAt(event);
      this.#stage.focus({ preventScroll: true, focusVisible: false });
      if (edge) gestures.clickEdge(edge, event.renderedPosition);
      else gestures.click(clicked);
    });
    cy.on("dbltap", (event) => event.originalEvent.type === "touchend" && gestures.doubleClick(clicked));
  }
}

/**
 * Keeps nodes' ids apart from those that Cytoscape makes up for edges.
 * @param {string} id
 */
function elementId(id) {
  return `node:${id}`;
}

/**
 * @param {MapNode} node
 * @param {Map<string, string>} colours
 * @returns {cytoscape.ElementDefinition}
 */
function nodeElement(node, colours) {
  return {
    data: { id: elementId(node.id), key: node.id, colour: colours.get(node.id), w: 1, h: 1, heat: 0 },
    classes: node.open ? "open" : node.kind,
  };
}

/**
 * @param {Line} line
 * @param {Map<string, Box>} boxes
 * @param {Map<string, string>} colours
 * @param {Box[]} frames the open nodes
 * @returns {cytoscape.ElementDefinition}
 */
function edgeElement({ edge, strength, atRest }, boxes, colours, frames) {
  const [from, to] = [edge.source, edge.target].map((id) => /** @type {Box} */ (boxes.get(id)));
  const crossesFrame = frames.some((frame) => overlaps(frame, enclose([from, to])) && !(overlaps(frame, from) && overlaps(frame, to)));
  // The two kinds bend by different amounts, so that both show between the same two nodes.
  const bend = Math.hypot(to.x - from.x, to.y - from.y) * (edge.kind === "learned" ? 0.24 : 0.1);
  return {
    data: { source: elementId(edge.source), target: elementId(edge.target), colour: colours.get(edge.source), strength, bend },
    scratch: { _edge: edge },
    classes: [edge.kind, atRest ? "major" : "minor", crossesFrame ? "crossing" : "inside"],
  };
}

/**
 * Ranks labels: the innermost first, since that is where the user is looking, and then by size.
 * @param {Picture} picture
 * @param {MapNode} node
 */
function importance(picture, node) {
  return 2 * picture.trailTo(node.id).length - Number(isAside(node)) - 1 / (node.size + 1);
}
