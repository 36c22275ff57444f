// The side panel without a selection: the group that was opened last or else the project, at a glance.

import { el, plural } from "../dom.js";
import { mapLink, placeText } from "../places.js";
import { link } from "../state.js";
import { hint, section, shortList } from "./section.js";

/** @import { MapEdge, MapNode, Reply } from "../map/picture.js" */

/**
 * @param {Reply} picture
 * @param {string[]} open
 */
export function overview(picture, open) {
  const group = open.map((id) => picture.opened.find((node) => node.id === id && node.kind === "group")).findLast(Boolean);
  return group ? groupView(picture, group, open) : projectView(picture, open);
}

/**
 * @param {Reply} picture
 * @param {string[]} open
 */
function projectView({ project, files, symbols, nodes, edges }, open) {
  const { structural, learned } = byKind(edges);
  return [
    heading("project", project.split("/").at(-1) ?? "", files, symbols),
    ranking("Most depended on", nodes, structural.map(({ target, count }) => [target, count]), "use", open),
    ranking("Most often changed with others", nodes, learned.flatMap(bothEnds), "link", open),
    section("Finding your way", null,
      hint("Open a group to see its files, and a file to see its symbols. Select one for its source, callers and blast radius."),
      hint("Press ", el("kbd", {}, "/"), " to search, and ", el("kbd", {}, "?"), " for all the keys.")),
  ];
}

/**
 * @param {Reply} picture
 * @param {MapNode} group
 * @param {string[]} open
 */
function groupView({ nodes, opened, edges }, group, open) {
  // A node comes after its parent.
  const inside = new Set([group.id]);
  for (const { id, parent } of [...opened, ...nodes]) if (parent && inside.has(parent)) inside.add(id);
  const members = nodes.filter(({ id }) => inside.has(id));
  const others = nodes.filter(({ id }) => !inside.has(id));
  const { structural, learned } = byKind(edges.filter(({ source, target }) => inside.has(source) !== inside.has(target)));
  const files = group.files ?? 0;
  return [
    heading(group.detail === "more" ? "group" : (group.detail ?? "group"), group.name, files, group.size - files),
    ranking("Ways in", members, structural.map(({ target, count }) => [target, count]), "use", open),
    ranking("Used by", others, structural.map(({ source, count }) => [source, count]), "use", open),
    ranking("Uses", others, structural.map(({ target, count }) => [target, count]), "use", open),
    ranking("Changes with", others, learned.flatMap(bothEnds), "link", open),
  ];
}

/** @param {MapEdge[]} edges */
function byKind(edges) {
  return { structural: edges.filter(({ kind }) => kind === "structural"), learned: edges.filter(({ kind }) => kind === "learned") };
}

/**
 * @param {MapEdge} edge
 * @returns {[string, number][]}
 */
function bothEnds({ source, target, count }) {
  return [[source, count], [target, count]];
}

/**
 * @param {string} kind
 * @param {string} name
 * @param {number} files
 * @param {number} symbols
 */
function heading(kind, name, files, symbols) {
  const figures = Object.entries({ Files: files, Symbols: symbols });
  return el("header", { class: "panel-heading" },
    el("div", { class: "panel-kind eyebrow" }, kind),
    el("h2", { tabindex: -1 }, name),
    el("dl", { class: "panel-figures" }, figures.map(([label, count]) => el("div", {}, el("dt", {}, label), el("dd", {}, count.toLocaleString("en"))))));
}

/**
 * Lists nodes by the sum of their counts, if any has one.
 * @param {string} title
 * @param {MapNode[]} nodes
 * @param {[id: string, count: number][]} counts
 * @param {string} noun
 * @param {string[]} open
 */
function ranking(title, nodes, counts, noun, open) {
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const [id, count] of counts) sums.set(id, (sums.get(id) ?? 0) + count);
  const sum = (/** @type {MapNode} */ node) => sums.get(node.id) ?? 0;
  const rows = nodes.filter(sum).sort((a, b) => sum(b) - sum(a)).map((node) => {
    const text = placeText(node.kind === "symbol" ? (node.detail ?? "") : node.kind, node.name, plural(sum(node), noun));
    return el("li", {}, node.kind === "group" ? el("a", { class: "place", href: link({ open: [...open, node.id] }) }, text) : mapLink(node.id, "place", ...text));
  });
  return rows.length ? section(title, null, shortList(rows)) : null;
}
