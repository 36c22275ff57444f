// One shelf's entries, filtered and a page at a time.

import { el, emptyState, fill, plural } from "../dom.js";
import { mapLink } from "../places.js";
import { current, update } from "../state.js";
import { limit } from "./shelf.js";

/** @import { Form } from "./form.js" */
/** @import { Entry, Shelf } from "./shelf.js" */

const pageSize = 20;

export class List {
  /** @type {Entry[]} */
  #entries = [];
  #loaded = "";
  #page = 0;
  #shelf;
  #act;
  #filter = el("input", { type: "search", class: "input", value: current().filter, oninput: () => this.#narrow() });
  #category = el("select", { class: "input", "aria-label": "Show only", onchange: () => this.#narrow() });
  #tools = el("div", { class: "shelf-tools", hidden: true }, this.#filter, this.#category);
  #results = el("div", { class: "shelf-results", tabindex: -1 }, el("p", { class: "empty muted" }, "Loading…"));
  element = el("div", {}, this.#tools, this.#results);

  /**
   * @param {Shelf} shelf
   * @param {(form: Form) => unknown} act
   */
  constructor(shelf, act) {
    this.#shelf = shelf;
    this.#act = act;
    this.#filter.placeholder = this.#filter.ariaLabel = `Filter ${shelf.noun}s`;
  }

  /** @param {Entry[]} entries */
  show(entries) {
    if (this.#loaded === JSON.stringify(entries)) return; // drawing again would only disturb the focus
    this.#loaded = JSON.stringify(entries);
    const chosen = this.#category.value;
    const categories = [...new Set(entries.map((entry) => entry.category))].sort();
    fill(this.#category, el("option", { value: "" }, "All"), categories.map((name) => el("option", { selected: name === chosen }, name)));
    this.#entries = entries;
    this.#tools.hidden = entries.length === 0;
    this.#draw();
  }

  /** @param {string} reason */
  fail(reason) {
    this.#loaded = "";
    fill(this.#results, emptyState(`The ${this.#shelf.noun}s could not be read`, reason));
  }

  #narrow() {
    update({ filter: this.#filter.value }, { replace: true });
    this.#page = 0;
    this.#draw();
  }

  #draw() {
    const hadFocus = this.#results.contains(document.activeElement);
    fill(this.#results, this.#contents());
    if (hadFocus) this.#results.focus({ preventScroll: true });
  }

  #contents() {
    const { noun, howFilled, command } = this.#shelf;
    if (this.#entries.length === 0) return [emptyState(`No ${noun}s yet`, howFilled)];
    const found = this.#entries.filter(matcher(this.#filter.value, this.#category.value));
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(found.length / pageSize) - 1));
    const rows = found.slice(this.#page * pageSize, (this.#page + 1) * pageSize).map((entry) => row(entry, this.#act));
    return [
      rows.length > 0 ? el("ul", { class: "card entries" }, rows) : emptyState(`No ${noun} matches`, "Try fewer words, or part of a file's path."),
      found.length > pageSize && this.#pager(found.length),
      this.#entries.length === limit && el("p", { class: "muted" }, `These are the first ${plural(limit, noun)}. `, el("code", {}, command), " has the rest."),
    ];
  }

  /** @param {number} count */
  #pager(count) {
    const first = this.#page * pageSize;
    const last = Math.min(count, first + pageSize);
    /** @param {number} step */
    const turn = (step) => {
      this.#page += step;
      this.#draw();
      this.element.scrollIntoView();
    };
    return el("nav", { class: "pager", "aria-label": "Pages" },
      el("span", { class: "muted" }, `${first + 1}–${last} of ${plural(count, this.#shelf.noun)}`),
      el("button", { class: "button", disabled: first === 0, onclick: () => turn(-1) }, "Previous"),
      el("button", { class: "button", disabled: last === count, onclick: () => turn(1) }, "Next"));
  }
}

/**
 * @param {string} filter
 * @param {string} category
 * @returns {(entry: Entry) => boolean}
 */
function matcher(filter, category) {
  const words = filter.toLowerCase().split(/\s+/);
  return (entry) => {
    const text = [entry.title, entry.text, entry.category, entry.warning, entry.places, entry.details].flat().filter(Boolean).join("\n").toLowerCase();
    return (!category || entry.category === category) && words.every((word) => text.includes(word));
  };
}

/**
 * @param {Entry} entry
 * @param {(form: Form) => unknown} act
 */
function row({ title, text, category, standing, warning, places = [], strength, details, actions }, act) {
  const buttons = Object.entries(actions).map(([label, form]) => form && el("button", { class: "button quiet small", onclick: () => act(form) }, label));
  return el("li", { class: `entry ${standing ?? ""}` },
    el("div", { class: "entry-body" },
      title && el("h3", {}, title),
      text && el("p", {}, text),
      warning && el("p", { class: "entry-warning" }, warning),
      places.length > 0 && el("div", { class: "entry-places" }, places.map((place) => mapLink(place.split("#")[0], "mono", place))),
      el("div", { class: "entry-details" },
        el("span", { class: "badge" }, category),
        strength !== undefined && el("meter", { value: strength, "aria-label": "Strength", title: `Strength ${strength.toFixed(2)}` }),
        details.filter(Boolean).join(" · "))),
    el("div", { class: "entry-actions" }, buttons));
}
