// The search box: a combobox that completes names, and falls back on searching the text.

import { get, isAborted, latestOnly, messageOf } from "./api.js";
import { el, fill, plural } from "./dom.js";
import { shortcut } from "./keys.js";
import { reveal } from "./map/map.js";
import { placeText } from "./places.js";
import { update } from "./state.js";

const pauseMs = 90;
const mostHits = 10;

/** @typedef {{ content: Node[], choose: () => unknown }} Choice */

/** @param {HTMLElement} container */
export function startSearch(container) {
  const box = new SearchBox();
  fill(container, box.input, el("kbd", { "aria-hidden": true }, "/"), box.popup);
  shortcut(["/"], "Search for a symbol or file", () => {
    box.input.focus();
    box.input.select();
  });
}

class SearchBox {
  input = el("input", {
    class: "input", type: "text", role: "combobox", placeholder: "Search symbols and files", autocomplete: "off", spellcheck: "false",
    "aria-label": "Search symbols and files", "aria-autocomplete": "list", "aria-controls": "search-results", "aria-expanded": false,
    oninput: () => this.#typed(), onfocus: () => this.#typed(), onblur: () => this.#close(), onkeydown: (event) => this.#pressed(event),
  });
  #list = el("ul", { id: "search-results", role: "listbox", "aria-label": "Matches" });
  #status = el("p", { class: "search-status", role: "status" });
  // A press on the popup must not take the focus, which would close it before the click.
  popup = el("div", { class: "search-popup", hidden: true, onmousedown: (event) => event.preventDefault() }, this.#list, this.#status);

  /** @type {Choice[]} */
  #choices = [];
  #active = 0;
  #nextSignal = latestOnly();
  #timer = 0;
  // While a search is pending the choices are for older text, so Enter waits for the new ones.
  #pending = false;
  #enterWaits = false;

  #typed() {
    const text = this.input.value.trim();
    if (!text) return this.#close();
    const signal = this.#cancel();
    this.#pending = true;
    this.#timer = setTimeout(() => this.#search(text, signal), pauseMs);
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#pending = this.#enterWaits = false;
    return this.#nextSignal();
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  async #search(text, signal) {
    try {
      const { hits, status } = await find(text, signal);
      this.#show([...hits.map((hit) => hitChoice(hit, text)), askChoice(text)], status);
    } catch (error) {
      if (isAborted(error)) return;
      this.#show([], messageOf(error));
    }
    this.#pending = false;
    if (this.#enterWaits) this.#choose(0);
  }

  /**
   * @param {Choice[]} choices
   * @param {string} status
   */
  #show(choices, status) {
    this.#choices = choices;
    fill(this.#list, choices.map(({ content }, i) => el("li", {
      id: `search-result-${i}`, class: "place", role: "option", onclick: () => this.#choose(i), onmousemove: () => this.#activate(i),
    }, content)));
    fill(this.#status, status);
    this.popup.hidden = false;
    this.input.ariaExpanded = "true";
    this.#activate(0);
  }

  /** @param {number} index wraps round at both ends */
  #activate(index) {
    const options = [...this.#list.children];
    this.#active = (index + options.length) % options.length;
    options.forEach((option, i) => (option.ariaSelected = String(i === this.#active)));
    this.input.setAttribute("aria-activedescendant", options[this.#active]?.id ?? "");
    options[this.#active]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  #choose(index) {
    const choice = this.#choices[index];
    if (!choice) return;
    this.#close();
    this.input.blur();
    choice.choose();
  }

  #close() {
    this.#cancel();
    this.#choices = [];
    this.#list.replaceChildren();
    this.popup.hidden = true;
    this.input.ariaExpanded = "false";
    this.input.removeAttribute("aria-activedescendant");
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.isComposing) return;
    switch (event.key) {
      case "ArrowDown":
      case "ArrowUp":
        if (this.popup.hidden) this.#typed();
        else this.#activate(this.#active + (event.key === "ArrowDown" ? 1 : -1));
        break;
      case "Enter":
        if (this.#pending) this.#enterWaits = true;
        else this.#choose(this.#active);
        break;
      case "Escape":
        if (this.popup.hidden) this.input.blur();
        this.#close();
        break;
      default:
        return;
    }
    event.preventDefault();
  }
}

/**
 * Neither search is remembered or counted.
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<{ hits: import("./places.js").Hit[], status: string }>}
 */
async function find(text, signal) {
  const parameters = { text, n: mostHits, no_learn: true };
  const named = await get("search", { ...parameters, mode: "names" }, signal);
  if (named.length) return { hits: named, status: named.length < mostHits ? plural(named.length, "name") : "The closest names" };
  const hits = await get("search", parameters, signal);
  return { hits, status: hits.length ? "No name is like that. These match by their text." : "Nothing matches. Try fewer letters, or other words." };
}

/**
 * @param {import("./places.js").Hit} hit
 * @param {string} typed
 * @returns {Choice}
 */
function hitChoice(hit, typed) {
  const where = hit.kind === "file" ? hit.source_file : `${hit.source_file}:${hit.lines[0]}`;
  return { content: placeText(hit.kind, emphasised(hit.label, typed), where), choose: () => reveal(hit.id) };
}

/**
 * @param {string} question
 * @returns {Choice}
 */
function askChoice(question) {
  return { content: placeText("?", `Ask “${question}”`, "see what an agent would get"), choose: () => update({ tab: "ask", question }) };
}

/**
 * @param {string} label
 * @param {string} typed
 */
function emphasised(label, typed) {
  const start = label.toLowerCase().lastIndexOf(typed.toLowerCase());
  const end = start + typed.length;
  return start < 0 ? label : el("span", {}, label.slice(0, start), el("mark", {}, label.slice(start, end)), label.slice(end));
}
