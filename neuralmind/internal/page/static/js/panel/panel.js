// The side panel beside the map: the selection or, without one, an overview.

import { get, isAborted, latestOnly, messageOf } from "../api.js";
import { el, emptyState, fill } from "../dom.js";
import { current, subscribe, update } from "../state.js";
import { showBlast } from "./blast.js";
import { nodeView } from "./node.js";
import { overview } from "./overview.js";

const nextSignal = latestOnly();

/** @param {HTMLElement} container */
export function startPanel(container) {
  let showing = "";
  subscribe(["tab", "selected", "by", "open"], ({ tab, selected, by, open }) => {
    container.hidden = tab !== "map";
    const wanted = container.hidden ? "" : selected || JSON.stringify([by, open]);
    if (wanted && wanted !== showing) void show(container);
    showing = wanted;
  });
}

/** @param {HTMLElement} container */
async function show(container) {
  const signal = nextSignal();
  const { selected, by, open } = current();
  container.ariaBusy = "true";
  void showBlast();
  const content = await (selected
    ? get("show", { symbol: selected, no_learn: true }, signal).then(nodeView)
    : get("map", { by, open, no_learn: true }, signal).then((picture) => overview(picture, open))
  ).catch((error) => (isAborted(error) ? null : failure(selected, error)));
  if (signal.aborted) return;
  // The link that was followed is about to go, and the keyboard's place with it.
  const hadFocus = container.contains(document.activeElement);
  fill(container, content);
  container.ariaBusy = "false";
  container.scrollTop = 0;
  if (hadFocus) container.querySelector("h2")?.focus();
}

/**
 * @param {string} selected
 * @param {unknown} error
 */
function failure(selected, error) {
  const clear = el("button", { type: "button", class: "button", onclick: () => update({ selected: "" }) }, "Clear the selection");
  return selected ? emptyState("This cannot be shown", messageOf(error), clear) : null;
}
