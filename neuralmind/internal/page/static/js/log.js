// The live log: what agents read, edit and ask, and what is learned from it. Folded, it shows the latest entry.

import { el, fill, plural } from "./dom.js";
import { shortcut } from "./keys.js";
import { pulse } from "./map/map.js";
import { mapLink } from "./places.js";

/** @typedef {{ id: string, time: string, kind: string, source?: string, paths: string[] | null, text: string, tokens?: number }} Activity */

const mostEntries = 80;
const mostPaths = 3;
const retryMs = 3000;
const glowMs = 1800;
// The server first replays the past, which must not pulse.
const newWithinMs = 10_000;

/** @type {Record<string, [mark: string, label: string]>} */
const kinds = {
  read: ["○", "Read"], edit: ["●", "Edit"], question: ["?", "Question"], note: ["≡", "Note"],
  link: ["↔", "Linked"], lift: ["↑", "Lifted"], lower: ["↓", "Lowered"], build: ["□", "Indexed"],
};

/** @type {((activity: Activity) => unknown)[]} */
const listeners = [];

/**
 * Calls listener with each activity as it happens.
 * @param {(activity: Activity) => unknown} listener
 */
export function onActivity(listener) {
  listeners.push(listener);
}

/** @param {HTMLElement} container */
export function startLog(container) {
  const light = el("span", { class: "log-connection", role: "status" });
  const list = el("ol", { id: "log-entries" }, el("li", { class: "log-empty" },
    "No activity yet. Run ", el("code", {}, "neuralmind install-hooks"), " and work with your agent, or try ", el("code", {}, "neuralmind query"), "."));
  const toggle = el("button", { type: "button", class: "button quiet small", "aria-controls": list.id, "aria-expanded": false, onclick: fold }, "Log");
  function fold() {
    toggle.ariaExpanded = String(container.classList.toggle("open"));
    list.scrollTop = 0;
  }
  fill(container, light, list, toggle);
  shortcut(["l"], "Open or fold the live log", fold);
  follow(light, (activity) => add(list, activity));
}

/**
 * @param {HTMLElement} light
 * @param {(activity: Activity) => void} tell
 */
function follow(light, tell) {
  /** @param {string} state */
  const say = (state) => {
    light.dataset.state = state;
    if (light.textContent !== state) fill(light, state);
  };
  const connect = () => {
    const events = new EventSource("api/events");
    events.onopen = () => say("Live");
    events.onmessage = ({ data }) => tell(JSON.parse(data));
    events.onerror = () => {
      say("Reconnecting");
      // The browser tries again by itself, except after a refusal.
      if (events.readyState === EventSource.CLOSED) setTimeout(connect, retryMs);
    };
  };
  say("Connecting");
  connect();
}

/**
 * Puts an activity in its place by time, unless a reconnection has only repeated it.
 * @param {HTMLElement} list
 * @param {Activity} activity
 */
function add(list, activity) {
  list.querySelector(".log-empty")?.remove();
  const entries = [...list.querySelectorAll("li")];
  if (entries.some(({ dataset }) => dataset.id === activity.id)) return;
  const time = Date.parse(activity.time);
  const row = list.insertBefore(entry(activity), entries.find(({ dataset }) => Number(dataset.time) <= time) ?? null);
  list.children[mostEntries]?.remove();
  if (Date.now() - time > newWithinMs) return;
  row.animate({ backgroundColor: ["var(--accent-soft)", "transparent"] }, glowMs);
  pulse(activity.paths ?? [], activity.kind);
  for (const listener of listeners) listener(activity);
}

/** @param {Activity} activity */
function entry({ id, time, kind, source, paths, text, tokens }) {
  const [mark, label] = kinds[kind] ?? ["·", kind];
  const files = paths ?? [];
  const saysMore = kind !== "read" && kind !== "edit";
  return el("li", { "data-id": id, "data-time": Date.parse(time), "data-kind": kind },
    el("time", { datetime: time }, clock(new Date(time))),
    el("span", { class: "log-kind" }, el("span", { "aria-hidden": true }, mark), label),
    saysMore && el("span", { class: "truncate", title: text }, text),
    files.slice(0, mostPaths).map((path) => mapLink(path, "log-path truncate", path)),
    files.length > mostPaths && el("span", { class: "muted" }, `+${files.length - mostPaths}`),
    el("span", { class: "log-source" }, [tokens && plural(tokens, "token"), source].filter(Boolean).join(" · ")));
}

/** @param {Date} time */
function clock(time) {
  const isToday = time.toDateString() === new Date().toDateString();
  return isToday ? time.toLocaleTimeString("en-GB") : time.toLocaleDateString("en", { month: "short", day: "numeric" });
}
