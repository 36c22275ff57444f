// The side panel beside the map: the selection or, without one, an overview.

import { get, latestOnly, messageOf } from "../api.js";
import { el, emptyState, fill } from "../dom.js";
import { onActivity } from "../log.js";
import { current, subscribe, update } from "../state.js";
import { showBlast } from "./blast.js";
import { nodeView } from "./node.js";
import { overview } from "./overview.js";

const mostRows = 100;
const nextSignal = latestOnly();
/** The file of the selection that is shown. */
let shownPath = "";

/** @param {HTMLElement} container */
export function startPanel(container) {
  let showing = "";
  subscribe(["tab", "selected", "by", "open"], ({ tab, selected, by, open }) => {
    container.hidden = tab !== "map";
    const wanted = container.hidden ? "" : selected || JSON.stringify([by, open]);
    if (wanted && wanted !== showing) void show(container, 0);
    showing = wanted;
  });
  onActivity(({ kind, paths }) => {
    if (showing && (kind === "edit" || kind === "note") && paths?.includes(shownPath)) void show(container, container.scrollTop);
  });
}

/**
 * @param {HTMLElement} container
 * @param {number} scrollTop
 */
async function show(container, scrollTop) {
  const signal = nextSignal();
  container.ariaBusy = "true";
  void showBlast();
  const content = await fetchView(signal).catch(failure);
  if (signal.aborted) return;
  // The link that was followed is about to go, and the keyboard's place with it.
  const hadFocus = container.contains(document.activeElement);
  fill(container, content);
  container.ariaBusy = "false";
  container.scrollTop = scrollTop;
  if (hadFocus) container.querySelector("h2")?.focus({ preventScroll: true });
}

/** @param {AbortSignal} signal */
async function fetchView(signal) {
  const { selected, by, open } = current();
  if (!selected) {
    shownPath = "";
    return overview(await get("map", { by, open, no_learn: true }, signal), open);
  }
  const shown = await get("show", { symbol: selected, limit: mostRows, no_learn: true }, signal);
  shownPath = shown.node.path;
  return nodeView(shown);
}

/**
 * Explains why the selection is missing. The map tells of its own failures.
 * @param {unknown} error
 */
function failure(error) {
  const clear = el("button", { type: "button", class: "button", onclick: () => update({ selected: "" }) }, "Clear the selection");
  return current().selected ? emptyState("This cannot be shown", messageOf(error), clear) : null;
}
