// The parts that the side panel is made of.

import { el } from "../dom.js";

const firstRows = 6;

/**
 * @param {string} title
 * @param {number | null} count
 * @param {...import("../dom.js").Child} children
 */
export function section(title, count, ...children) {
  return el("section", { class: "panel-section", "aria-label": title },
    el("h3", { class: "eyebrow" }, title, count !== null && el("span", { class: "badge" }, count.toLocaleString("en"))), ...children);
}

/**
 * Lists the first few rows, and the others on request.
 * @param {HTMLElement[]} rows
 * @param {number} [total] how many there are, if not all were fetched
 */
export function shortList(rows, total = rows.length) {
  const unlisted = total > rows.length ? [el("li", { class: "hint" }, `${(total - rows.length).toLocaleString("en")} more are not listed.`)] : [];
  if (rows.length <= firstRows + 1) return el("ul", { class: "places" }, rows, unlisted);
  const rest = rows.slice(firstRows);
  const onclick = () => {
    more.replaceWith(...rest, ...unlisted);
    rest[0]?.querySelector("a")?.focus();
  };
  const more = el("li", {}, el("button", { type: "button", class: "button quiet small", onclick }, `Show ${rest.length} more`));
  return el("ul", { class: "places" }, rows.slice(0, firstRows), more);
}

/** @param {...import("../dom.js").Child} children */
export function hint(...children) {
  return el("p", { class: "hint" }, ...children);
}
