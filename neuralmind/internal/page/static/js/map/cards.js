// What the map says in words: a node's edges, an edge's ends, and why there is nothing to draw.

import { ApiError, messageOf, post } from "../api.js";
import { el, emptyState, plural, toast } from "../dom.js";
import { otherEnd } from "./picture.js";

/** @import { MapEdge, MapNode, Picture } from "./picture.js" */

/**
 * Describes a node and lists the picture's edges at it, structural first, each a button that follows it.
 * @param {Picture} picture
 * @param {MapNode} node
 * @param {MapEdge[]} edges
 * @param {{ follow: (id: string) => void, toggle: (id: string) => void }} actions
 */
export function nodeCard(picture, node, edges, { follow, toggle }) {
  const rows = edges.toSorted((a, b) => b.kind.localeCompare(a.kind)).map((edge) => {
    const id = otherEnd(edge, node.id);
    const verb = edge.kind === "learned" ? "changes with" : edge.source === node.id ? "uses" : "used by";
    return el("button", { class: `map-edge ${edge.kind}`, "data-id": id, title: nameOf(picture, id), onclick: () => follow(id) },
      el("span", { class: "verb" }, verb), " ",
      el("span", { class: "truncate" }, nameOf(picture, id)), " ",
      el("span", { class: "count" }, edge.count.toLocaleString("en")));
  });
  return [
    el("header", {},
      el("div", { class: "truncate" }, el("h3", { class: "truncate", title: node.name }, node.name), el("small", {}, contents(node))),
      node.children > 0 && el("button", { class: "button small", onclick: () => toggle(node.id) }, node.open ? "Close" : "Open")),
    !node.open && el("div", { class: "map-edges" }, el("small", {}, rows.length > 0 ? "Strongest edges" : "No edges on this map"), rows),
  ];
}

/** @param {MapNode} node */
function contents(node) {
  const files = node.kind === "group" ? (node.files ?? 0) : 1;
  const counts = node.kind === "symbol" ? [node.detail] : [node.kind === "group" && plural(files, "file"), plural(node.size - files, "symbol")];
  return [...counts, node.role].filter(Boolean).join(" · ");
}

/**
 * Says what an edge stands for, with a button for each end.
 * @param {Picture} picture
 * @param {MapEdge} edge
 * @param {(id: string) => void} follow
 */
export function edgeCard(picture, edge, follow) {
  /** @type {(id: string) => HTMLElement} */
  const end = (id) => el("button", { class: "button small", onclick: () => follow(id) }, el("span", { class: "truncate" }, nameOf(picture, id)));
  const learned = edge.kind === "learned";
  const evidence = learned
    ? `${plural(edge.count, "pair")} of files, learned from ${edge.from === "history" ? "commits" : "sessions"}`
    : `${plural(edge.count, "edge")} in the code`;
  return [el("div", {}, end(edge.source), learned ? "changes with" : "uses", end(edge.target)), el("small", {}, evidence)];
}

/**
 * @param {Picture} picture
 * @param {string} id
 */
function nameOf(picture, id) {
  return picture.byId.get(id)?.name ?? id;
}

/**
 * Explains why the map could not be had.
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failure(error, retry) {
  if (error instanceof ApiError && error.code === "index_not_built") {
    return emptyState("No index yet", "NeuralMind reads the project once, and then keeps up as files change.", buildButton("Build the index"));
  }
  return emptyState("The map could not be drawn", messageOf(error), el("button", { class: "button", onclick: retry }, "Try again"));
}

export function nothingIndexed() {
  return emptyState("Nothing to draw", "The index holds no files. Add some code, or check what the project ignores.", buildButton("Build again"));
}

/**
 * Builds the index and reloads, since every part of the page was without it.
 * @param {string} label
 */
function buildButton(label) {
  const button = el("button", { class: "button primary" }, label);
  button.addEventListener("click", async () => {
    button.disabled = true;
    button.textContent = "Building…";
    await post("build").then(() => location.reload(), (error) => toast(messageOf(error)));
    button.disabled = false;
    button.textContent = label;
  });
  return button;
}
