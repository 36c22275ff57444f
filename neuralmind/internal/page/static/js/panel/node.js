// The side panel for a symbol or a file.

import { messageOf, post } from "../api.js";
import { copy } from "../clipboard.js";
import { el, plural, toast } from "../dom.js";
import { fileName, located, mapLink, placeRow, placeText } from "../places.js";
import { update } from "../state.js";
import { blastSection } from "./blast.js";
import { hint, section, shortList } from "./section.js";
import { sourceView } from "./source.js";

/** @typedef {import("../places.js").Place} Place */
/** @typedef {Place & { relation: string, at?: number[] }} Neighbor */
/** @typedef {{ id: string, path: string, source: string, reason: string }} Association */
/** @typedef {{ category?: string, title?: string, text: string, status?: string }} Note */
/**
 * @template T
 * @typedef {{ items: T[] | null, total: number }} List
 */

/**
 * The reply of "show".
 * @typedef {object} Shown
 * @property {Place} node
 * @property {{ language?: string, signature?: string, lines: number[], text: string }} [source]
 * @property {List<Neighbor>} callers
 * @property {List<Neighbor>} callees
 * @property {List<Neighbor>} possible
 * @property {List<Place>} members
 * @property {List<Association>} changes_with
 * @property {List<Note>} decisions
 * @property {List<Note>} lessons
 */

/** @param {Shown} shown */
export function nodeView(shown) {
  const isFile = shown.node.kind === "file";
  return [
    heading(shown),
    listSection("Decisions", shown.decisions, noteRow),
    listSection("Lessons", shown.lessons, noteRow),
    sourceSection(shown),
    blastSection,
    listSection(isFile ? "Used by" : "Callers", shown.callers, neighborRow) ?? section(isFile ? "Used by" : "Callers", 0, hint("Nothing is proven to use it.")),
    listSection(isFile ? "Uses" : "Callees", shown.callees, neighborRow),
    listSection("Possible callers", shown.possible, neighborRow, "They call something of this name, which is not proven to be this."),
    listSection("Changes with", shown.changes_with, partnerRow),
    listSection("Contains", shown.members, (member) => placeRow(member, `line ${member.lines[0]}`)),
  ];
}

/** @param {Shown} shown */
function heading({ node, source }) {
  const isFile = node.kind === "file";
  return el("header", { class: "panel-heading" },
    el("div", { class: "panel-kind" },
      el("span", { class: "eyebrow" }, node.kind), node.test && el("span", { class: "badge" }, "test"),
      el("button", { type: "button", class: "button quiet small", "aria-label": "Clear the selection", onclick: () => update({ selected: "" }) }, "✕")),
    el("h2", { tabindex: -1 }, node.label),
    isFile ? el("span", { class: "panel-path" }, node.path) : mapLink(node.path, "panel-path", located(node.path, node.lines)),
    source?.signature && el("code", { class: "signature" }, source.signature),
    el("div", { class: "panel-actions" },
      el("button", { type: "button", class: "button small", onclick: () => openInEditor(node) }, "Open in editor"),
      el("button", { type: "button", class: "button small", onclick: () => copy(location.href, "link") }, "Copy link")));
}

/** @param {Place} node */
async function openInEditor({ path, lines }) {
  try {
    await post("open", { path, line: lines[0] });
    toast(`Opening ${fileName(path)} in your editor.`);
  } catch (error) {
    toast(messageOf(error));
  }
}

/** @param {Shown} shown */
function sourceSection({ node, source }) {
  if (!source?.text) return null;
  const [first = 1, last = 1] = source.lines;
  const unshown = (node.lines[1] ?? last) - last;
  return section("Source", null, sourceView(source.text, first, source.language ?? ""), unshown > 0 && hint(`${plural(unshown, "more line")} in the editor.`));
}

/**
 * @template T
 * @param {string} title
 * @param {List<T>} list
 * @param {(item: T) => HTMLElement} row
 * @param {string} [explanation]
 */
function listSection(title, { items, total }, row, explanation) {
  return items?.length ? section(title, total, explanation && hint(explanation), shortList(items.map(row), total)) : null;
}

/** @param {Neighbor} neighbor */
function neighborRow(neighbor) {
  const { relation, path } = neighbor;
  const where = neighbor.kind === "file" ? path : fileName(path);
  return placeRow(neighbor, relation === "calls" ? where : `${relation} · ${where}`);
}

/** @param {Association} partner */
function partnerRow({ id, path, source, reason }) {
  return el("li", { class: "partner" },
    mapLink(id || path, "place", ...placeText("file", fileName(path), source === "history" ? "from commits" : "from sessions")), hint(reason));
}

/** @param {Note} note */
function noteRow({ category, title, text, status }) {
  const stale = status === "STALE";
  return el("li", { class: stale ? "panel-note stale" : "panel-note" },
    title && el("strong", {}, title),
    el("p", {}, text),
    category && el("span", { class: "badge" }, category.toLowerCase().replaceAll("_", " ")),
    stale && el("span", { class: "badge stale" }, "stale: the code has changed since"));
}
