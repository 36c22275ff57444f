// The Memory view: lessons, decisions, facts and learned links.

import { messageOf } from "../api.js";
import { el, fill } from "../dom.js";
import { onActivity } from "../log.js";
import { current, update } from "../state.js";
import { decisions } from "./decisions.js";
import { facts } from "./facts.js";
import { showForm } from "./form.js";
import { lessons } from "./lessons.js";
import { links } from "./links.js";
import { List } from "./list.js";

/** @import { Form } from "./form.js" */
/** @import { Entry } from "./shelf.js" */

/** How long learning must pause, in milliseconds, before the lists are fetched again. */
const quietSpell = 500;

// The buttons outlive each showing, so that they keep the focus and their counts.
const shelves = [lessons, decisions, facts, links].map((shelf) => {
  const id = `${shelf.noun}s`;
  return { ...shelf, id, button: el("button", { onclick: () => update({ shelf: id, filter: "" }) }, shelf.title) };
});
const body = el("div");
const page = el("div", { class: "page" },
  el("header", { class: "view-heading" },
    el("h1", {}, "Memory"),
    el("div", { class: "segmented", role: "group", "aria-label": "Kind of memory" }, shelves.map(({ button }) => button))),
  body);

let chosen = shelves[0];
/** @type {List} */
let list;
let reloads = 0;
let reloadTimer = 0;

onActivity(({ kind }) => {
  if (current().tab !== "memory" || (kind !== "note" && kind !== "link")) return;
  clearTimeout(reloadTimer);
  reloadTimer = setTimeout(reload, quietSpell);
});

/**
 * Shows the shelf that the address names, as it is now.
 * @param {HTMLElement} container
 */
export function showMemory(container) {
  if (!page.isConnected) container.append(page);
  chosen = shelves.find(({ id }) => id === current().shelf) ?? shelves[0];
  for (const shelf of shelves) shelf.button.ariaPressed = String(shelf === chosen);
  /** @param {Form} form */
  const act = (form) => showForm(form, reload);
  const { add, purpose } = chosen;
  list = new List(chosen, act);
  fill(body,
    el("div", { class: "shelf-purpose" },
      el("p", { class: "muted" }, purpose),
      add && el("button", { class: "button primary", onclick: () => act(add) }, add.title)),
    list.element);
  reload();
}

/** Fetches every shelf, since each shows its count. An answer that a later reload overtook is dropped. */
function reload() {
  const round = ++reloads;
  shelves.forEach(async (shelf) => {
    try {
      const entries = await shelf.load();
      if (round !== reloads) return;
      fill(shelf.button, shelf.title, " ", counts(entries));
      if (shelf === chosen) list.show(entries);
    } catch (error) {
      if (round === reloads && shelf === chosen) list.fail(messageOf(error));
    }
  });
}

/** @param {Entry[]} entries */
function counts(entries) {
  const stale = entries.filter((entry) => entry.standing === "stale").length;
  return [el("span", { class: "count" }, entries.length.toLocaleString("en")), stale > 0 && el("span", { class: "count stale" }, ` · ${stale} stale`)];
}
