// The Map tab: one picture shown as a canvas and an outline, and what is in hand on it.

import { el, fill, plural } from "../dom.js";
import { current, update } from "../state.js";
import { Canvas } from "./canvas.js";
import { edgeCard, nodeCard } from "./cards.js";
import { breadcrumbs, groupingSwitch, iconButton, legend, projectName } from "./controls.js";
import { Outline } from "./outline.js";
import { root } from "./picture.js";
import { colourNodes } from "./style.js";

/** @import { MapEdge, MapNode, Picture } from "./picture.js" */
/** @typedef {{ id?: string, path: string, depth: number }} Mark */

const zoomStep = 1.4;
/** How many of a node's edges light up. Its card lists the rest too. */
const mostLit = 16;

export class MapView {
  /** @type {Picture | null} */
  picture = null;
  /** @type {Canvas | null} */
  canvas = null;
  /** The node in hand. Unlike the page's selection, it may be a group. */
  cursor = "";
  stage = el("div", { class: "map-stage", tabindex: 0, role: "application", "aria-label": "Map. Arrow keys move, Enter opens." });

  #hovered = "";
  /** @type {MapEdge | null} */
  #pickedEdge = null;
  /** @type {Mark[]} */
  #marks = [];
  /** @type {Set<string>} */
  #hiddenKinds = new Set();
  #container;
  #heading = el("div", { class: "truncate" });
  #crumbs = el("nav", { class: "map-crumbs", "aria-label": "Open groups" });
  #card = el("section", { id: "map-card", tabindex: -1, "aria-label": "Edges of the node in hand" });
  #edgeCard = el("div", { class: "map-edge-card map-float", hidden: true });
  #hint = el("p", { class: "map-hint", "aria-live": "polite" });
  #notice = el("div", { class: "map-notice" }, el("p", { class: "empty muted" }, "Drawing the map…"));
  #actions = {
    hover: this.#hover.bind(this), point: this.point.bind(this), select: this.select.bind(this),
    toggle: this.toggle.bind(this), follow: this.#follow.bind(this),
  };
  #outline = new Outline(this.#actions);

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
    const side = el("div", { class: "map-side" }, el("header", {}, this.#heading, groupingSwitch()), this.#outline.element, this.#card);
    const top = el("div", { class: "map-top map-float" }, iconButton("outline", "Show or hide the outline", () => this.toggleOutline()), this.#crumbs);
    const zoom = el("div", { class: "map-zoom map-float" },
      iconButton("zoomOut", "Zoom out", () => this.zoom(-1)),
      iconButton("zoomIn", "Zoom in", () => this.zoom(1)),
      iconButton("fit", "Fit the whole map", () => this.canvas?.frame([])));
    const bottom = el("div", { class: "map-bottom" }, legend(this.#hiddenKinds, () => this.redraw()), this.#hint, zoom);
    fill(container, side, el("div", { class: "map-main" }, this.stage, top, bottom, this.#edgeCard), this.#notice);
    container.classList.toggle("no-outline", innerWidth < 1200);
  }

  /** @param {HTMLElement} message shown in place of the map */
  showNotice(message) {
    this.#notice.hidden = false;
    fill(this.#notice, message);
  }

  /**
   * Shows a picture, and turns the camera to what was opened or closed.
   * @param {Picture} picture
   * @param {string} wanted a node to take in hand, if any
   */
  show(picture, wanted) {
    const previous = this.picture;
    this.picture = picture;
    this.#notice.hidden = true;
    this.#hovered = "";
    this.canvas ??= this.#makeCanvas();
    const trail = [...(previous?.trailTo(this.cursor) ?? []).map((node) => node.id), wanted];
    this.cursor = trail.findLast((id) => picture.byId.has(id)) ?? "";
    document.title = `${projectName(picture)} · NeuralMind`;
    fill(this.#heading, el("h2", { class: "truncate" }, projectName(picture)),
      el("small", {}, `${plural(picture.reply.files, "file")} · ${plural(picture.reply.symbols, "symbol")}`));
    this.redraw();
    const subject = wanted ? this.#innermostOpen() : changedContainer(previous, picture, current().open);
    if (subject !== null) this.canvas.frame(picture.trailTo(subject).slice(-1), previous !== null);
  }

  redraw() {
    if (!this.picture) return;
    this.canvas?.draw(this.picture, this.#visible(this.picture.edges));
    this.#outline.show(this.picture, colourNodes(this.picture), this.cursor);
    this.#describe();
  }

  /**
   * Takes a node in hand, or lets go with "".
   * @param {string} id
   */
  point(id) {
    this.cursor = id;
    this.#hovered = "";
    this.#outline.mark(id);
    this.#describe();
    if (!this.picture?.byId.get(id)?.open) this.canvas?.bringIntoView(id);
  }

  /**
   * Takes a node in hand and makes it the page's selection, which a group cannot be.
   * @param {string} id
   */
  select(id) {
    const node = this.picture?.byId.get(id);
    update({ selected: node && node.kind !== "group" ? id : "" });
    this.point(id);
  }

  /** @param {string} id */
  toggle(id) {
    const node = this.picture?.byId.get(id);
    if (!node?.children) return;
    this.cursor = id;
    update(node.open ? this.#closing(id) : { open: [...current().open.filter((other) => other !== id), id] });
  }

  /** Closes the open node around the one in hand. */
  closeInnermost() {
    this.toggle(this.#innermostOpen());
  }

  toggleOutline() {
    this.#container.classList.toggle("no-outline");
  }

  /** @param {number} steps in, or out if negative */
  zoom(steps) {
    this.canvas?.camera.zoomBy(zoomStep ** steps);
  }

  /** @param {Mark[]} marks */
  highlight(marks) {
    this.#marks = marks;
    this.#describe();
    const marked = [...this.#depths().keys()].flatMap((id) => this.picture?.byId.get(id) ?? []);
    if (marked.length > 0) this.canvas?.frame([...marked, ...(this.picture?.trailTo(this.#innermostOpen()).slice(-1) ?? [])]);
  }

  #makeCanvas() {
    const canvas = new Canvas(this.stage, {
      hover: this.#actions.hover, click: this.#actions.select,
      doubleClick: this.#actions.toggle, clickEdge: this.#pickEdge.bind(this),
    });
    canvas.painted().then(() => performance.mark("map-drawn"));
    return canvas;
  }

  /** @param {string} id */
  #hover(id) {
    if (id === this.#hovered) return;
    this.#hovered = id;
    this.#emphasise();
  }

  /** @param {string} id the far end of an edge */
  #follow(id) {
    this.select(id);
    // The button that was pressed has gone, and focus must not go with it.
    (this.#card.checkVisibility() ? this.#card : this.stage).focus();
  }

  /**
   * @param {MapEdge} edge
   * @param {{ x: number, y: number }} at
   */
  #pickEdge(edge, at) {
    if (!this.picture) return;
    const card = this.#edgeCard;
    this.#pickedEdge = edge;
    fill(card, edgeCard(this.picture, edge, this.#actions.follow));
    card.hidden = false;
    const left = Math.max(8, Math.min(at.x - card.offsetWidth / 2, this.stage.clientWidth - card.offsetWidth - 8));
    card.style.translate = `${left}px ${Math.max(8, at.y - card.offsetHeight - 12)}px`;
    this.#emphasise();
  }

  /** Brings the breadcrumbs, the card, the hint and the emphasis in line with the node in hand. */
  #describe() {
    const picture = this.picture;
    if (!picture) return;
    const node = picture.byId.get(this.cursor);
    this.#pickedEdge = null;
    this.#edgeCard.hidden = true;
    fill(this.#crumbs, breadcrumbs(picture, this.#innermostOpen(), (id) => this.#backTo(id)));
    fill(this.#card, node ? nodeCard(picture, node, this.#visible(picture.edgesOf(node.id)), this.#actions) : []);
    fill(this.#hint, hint(picture, node, this.#marks));
    this.#outline.markDepths(this.#depths());
    this.#emphasise();
  }

  /** The pointer comes first, then a picked edge, the blast radius and the node in hand. */
  #emphasise() {
    const depths = this.#depths();
    const id = this.#hovered || (this.#pickedEdge || depths.size > 0 ? "" : this.cursor);
    const node = this.picture?.byId.get(id);
    const around = node && !node.open ? this.#visible(this.picture?.edgesOf(id) ?? []).slice(0, mostLit) : null;
    const edges = around ?? (this.#pickedEdge ? [this.#pickedEdge] : []);
    const bright = around?.length ? [id] : [...depths.keys()];
    const nodes = new Set([...bright, ...edges.flatMap((edge) => [edge.source, edge.target])]);
    if (nodes.size > 0) nodes.add(this.cursor);
    this.canvas?.emphasise({ current: this.cursor, nodes, edges: new Set(edges), depths });
  }

  /** Returns, for each node that holds part of the blast radius, the least depth in it. */
  #depths() {
    /** @type {Map<string, number>} */
    const depths = new Map();
    for (const { id, path, depth } of this.#marks) {
      const node = this.picture?.byId.get(id ?? path) ?? this.picture?.holderOf(path);
      if (node) depths.set(node.id, Math.min(depth, depths.get(node.id) ?? depth));
    }
    return depths;
  }

  /** @param {MapEdge[]} edges */
  #visible(edges) {
    return edges.filter((edge) => !this.#hiddenKinds.has(edge.kind));
  }

  /** Returns the open node that holds the one in hand, or else the one opened last. */
  #innermostOpen() {
    return this.picture?.trailTo(this.cursor).findLast((node) => node.open)?.id ?? current().open.at(-1) ?? root;
  }

  /**
   * Returns what stays open and selected when a node closes.
   * @param {string} closing
   */
  #closing(closing) {
    const { open, selected } = current();
    /** @type {(id: string) => boolean} */
    const isOutside = (id) => closing !== root && !this.picture?.trailTo(id).some((node) => node.id === closing);
    return { open: open.filter(isOutside), selected: selected === closing || isOutside(selected) ? selected : "" };
  }

  /** @param {string} id an open node, to be left open with nothing open inside it */
  #backTo(id) {
    const { open, selected } = this.#closing(id);
    update({ open: id === root ? open : [...open, id], selected });
    this.point(id);
    this.canvas?.frame(this.picture?.trailTo(id).slice(-1) ?? []);
  }
}

/**
 * Finds where to look after a change: at what opened last, or around what closed. With null, the camera stays.
 * @param {Picture | null} before
 * @param {Picture} after
 * @param {string[]} open oldest first
 */
function changedContainer(before, after, open) {
  const opened = open.findLast((id) => !before?.byId.get(id)?.open);
  if (opened !== undefined) return opened;
  if (before?.reply.by !== after.reply.by) return root;
  const closed = before.nodes.find((node) => node.open && !after.byId.get(node.id)?.open);
  return closed ? (closed.parent ?? root) : null;
}

/**
 * @param {Picture} picture
 * @param {MapNode | undefined} node the one in hand
 * @param {Mark[]} marks
 */
function hint(picture, node, marks) {
  if (marks.length > 0) return `Blast radius: ${plural(new Set(marks.map((mark) => mark.path)).size, "file")}. Nearer rings are stronger.`;
  if (node?.children) return `Double-click or Enter ${node.open ? "closes" : "opens"} ${node.name}`;
  if (node) return node.name;
  if (picture.edges.length === 0) return "No edges between these. Double-click to look inside.";
  if (picture.reply.by !== current().by) return "No communities yet, so this is by folder";
  return picture.reply.opened.length === 0 ? "Double-click to look inside" : "";
}
