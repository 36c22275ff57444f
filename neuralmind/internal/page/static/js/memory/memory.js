// The Memory view: lessons, decisions, facts and learned links.

import { messageOf } from "../api.js";
import { el, fill } from "../dom.js";
import { current, update } from "../state.js";
import { decisions } from "./decisions.js";
import { facts } from "./facts.js";
import { showForm } from "./form.js";
import { lessons } from "./lessons.js";
import { links } from "./links.js";
import { List } from "./list.js";

/** @import { Form } from "./form.js" */
/** @import { Entry, Shelf } from "./shelf.js" */

const shelves = [lessons, decisions, facts, links];

// The buttons outlive each showing, so that they keep the focus and their counts.
const buttons = new Map(shelves.map((shelf) => [
  shelf,
  el("button", { onclick: () => update({ shelf: `${shelf.noun}s`, filter: "" }) }, shelf.title),
]));
const body = el("div");
const page = el("div", { class: "page" },
  el("header", { class: "view-heading" },
    el("h1", {}, "Memory"),
    el("div", { class: "segmented", role: "group", "aria-label": "Kind of memory" }, [...buttons.values()])),
  body);

/**
 * Shows the shelf that the address names, as it is now.
 * @param {HTMLElement} container
 */
export function showMemory(container) {
  const shelf = shelves.find(({ noun }) => `${noun}s` === current().shelf) ?? lessons;
  /** @param {Form} form */
  const act = (form) => showForm(form, () => load(shelf, list));
  const list = new List(shelf, act);
  const { add } = shelf;
  for (const [each, button] of buttons) button.ariaPressed = String(each === shelf);
  fill(body,
    el("div", { class: "shelf-purpose" },
      el("p", { class: "muted" }, shelf.purpose),
      add && el("button", { class: "button primary", onclick: () => act(add) }, add.title)),
    list.element);
  load(shelf, list);
  if (page.isConnected) return;
  container.append(page);
  // A shelf that cannot be counted says why once it is chosen.
  Promise.allSettled(shelves.filter((other) => other !== shelf).map(async (other) => label(other, await other.load())));
}

/**
 * @param {Shelf} shelf
 * @param {List} list
 */
async function load(shelf, list) {
  try {
    const entries = await shelf.load();
    label(shelf, entries);
    list.show(entries);
  } catch (error) {
    list.fail(messageOf(error));
  }
}

/**
 * @param {Shelf} shelf
 * @param {Entry[]} entries
 */
function label(shelf, entries) {
  const stale = entries.filter((entry) => entry.standing === "stale").length;
  const button = buttons.get(shelf);
  if (!button) return;
  fill(button, shelf.title, " ", el("span", { class: "count" }, entries.length.toLocaleString("en")), stale > 0 && el("span", { class: "count stale" }, ` · ${stale} stale`));
}
