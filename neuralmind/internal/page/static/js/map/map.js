// Keeps the map in step with the view in the URL, and offers it to the rest of the page.

import { get, isAborted, latestOnly, messageOf } from "../api.js";
import { toast } from "../dom.js";
import { shortcut } from "../keys.js";
import { current, subscribe, update } from "../state.js";
import { theme } from "../theme.js";
import { failure, nothingIndexed } from "./cards.js";
import { fontReady } from "./labels.js";
import { Picture } from "./picture.js";
import { mapParameters } from "./request.js";
import { MapView } from "./view.js";

/** @import { Mark } from "./view.js" */

/** How long activity must pause, in milliseconds, before the map is fetched again. */
const quietSpell = 3000;
const redrawingKinds = ["edit", "link", "build"];

/** @type {MapView} */
let view;
/** The grouping and open nodes that are drawn, or on their way. */
let loaded = "";
/** The selection that the map last went to. */
let shownSelection = "";
let refreshTimer = 0;
const nextSignal = latestOnly();

/** @param {HTMLElement} container */
export function startMap(container) {
  view = new MapView(container);
  bindKeys();
  theme.addEventListener("change", () => {
    view.canvas?.restyle();
    view.redraw();
  });
  subscribe(["tab", "by", "open", "selected"], sync);
}

/**
 * Goes to the map, opens whatever holds a file or symbol, and selects it.
 * @param {string} id a symbol's id or a file's path
 */
export function reveal(id) {
  if (id === current().selected) view.point(id);
  update({ tab: "map", selected: id });
}

/**
 * Marks a blast radius and fades the rest; the nearer a mark, the stronger. An empty list clears it.
 * @param {Mark[]} marks
 */
export function highlight(marks) {
  view.highlight(marks);
}

/**
 * Sends a ripple from the nodes that hold these files.
 * @param {string[]} paths
 * @param {string} kind the kind of activity, which picks the colour
 */
export function pulse(paths, kind) {
  for (const node of new Set(paths.map((path) => view.picture?.holderOf(path)))) {
    if (node) view.canvas?.ripple(node.id, kind);
  }
  if (!redrawingKinds.includes(kind)) return;
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(refresh, quietSpell);
}

/** Fetches the map again, now or when its tab is next shown. */
function refresh() {
  loaded = "";
  sync();
}

/** The selection is always on the map: one that is not is fetched with whatever holds it. */
function sync() {
  const { tab, selected } = current();
  if (tab !== "map") return;
  const isNew = selected !== shownSelection;
  if (loaded !== viewKey(current()) || (isNew && (view.stage.ariaBusy || (selected && !view.picture?.byId.has(selected))))) {
    load();
  } else if (isNew) {
    shownSelection = selected;
    view.point(selected);
  }
}

/** @param {{ by: string, open: string[] }} state */
function viewKey({ by, open }) {
  return JSON.stringify([by, open]);
}

async function load() {
  const signal = nextSignal();
  loaded = viewKey(current());
  view.stage.ariaBusy = "true";
  try {
    const [reply] = await Promise.all([get("map", mapParameters(), signal), fontReady()]);
    if (signal.aborted) return;
    view.stage.ariaBusy = null;
    present(new Picture(reply));
  } catch (error) {
    if (isAborted(error)) return;
    view.stage.ariaBusy = null;
    loaded = "";
    if (view.picture) toast(messageOf(error));
    else view.showNotice(failure(error, refresh));
  }
}

/**
 * Shows a picture, and corrects the URL to what is really open, and from a selected path to its id.
 * @param {Picture} picture
 */
function present(picture) {
  const { tab, by, open, selected } = current();
  loaded = "";
  if (tab !== "map") return; // A hidden stage has no size to draw for.
  const revealed = picture.reply.revealed?.[0] ?? "";
  const kept = picture.openWithinBudget(open, revealed);
  if (kept.length < picture.reply.opened.length) return update({ open: kept }, { replace: true });

  const wanted = selected !== shownSelection || picture.reply.by !== view.picture?.reply.by ? revealed : "";
  shownSelection = revealed || selected;
  loaded = viewKey({ by, open: kept });
  update({ open: kept, selected: shownSelection }, { replace: true });
  if (picture.nodes.length === 0) view.showNotice(nothingIndexed());
  else view.show(picture, wanted);
}

function bindKeys() {
  /** @type {(action: (key: string) => void) => (key: string) => void} */
  const onMap = (action) => (key) => current().tab === "map" && action(key);
  shortcut(["←", "↑", "→", "↓"], "Move through the map or its outline");
  shortcut(["Enter"], "Open or close a group or file");
  shortcut(["Space"], "Select a file or symbol");
  shortcut(["Escape"], "Clear the selection on the map");
  shortcut(["Backspace"], "Close the group or file around you", onMap(() => view.closeInnermost()));
  shortcut(["+", "=", "-"], "Zoom in or out", onMap((key) => view.zoom(key === "-" ? -1 : 1)));
  shortcut(["f"], "Fit the whole map", onMap(() => view.canvas?.frame([])));
  shortcut(["o"], "Show or hide the outline", onMap(() => view.toggleOutline()));
  view.stage.addEventListener("keydown", onStageKey);
}

/** @param {KeyboardEvent} event */
function onStageKey(event) {
  /** @type {(x: number, y: number) => void} */
  const move = (x, y) => view.point(view.canvas?.neighbour(view.cursor, { x, y }) ?? view.cursor);
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => move(-1, 0),
    ArrowRight: () => move(1, 0),
    ArrowUp: () => move(0, -1),
    ArrowDown: () => move(0, 1),
    Enter: () => (view.picture?.byId.get(view.cursor)?.children ? view.toggle(view.cursor) : view.select(view.cursor)),
    " ": () => view.select(view.cursor),
    Escape: () => view.select(""),
  };
  const action = keys[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}
