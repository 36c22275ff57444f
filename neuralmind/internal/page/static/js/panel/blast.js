// The blast radius: what depends on the selection, listed by distance and marked on the map.

import { get, isAborted, latestOnly, messageOf } from "../api.js";
import { el, fill, plural } from "../dom.js";
import { highlight } from "../map/map.js";
import { fileName, placeRow } from "../places.js";
import { current } from "../state.js";
import { hint, section, shortList } from "./section.js";

/** @typedef {import("../places.js").Hit & { hop: number, line: number, test: boolean }} Dependent */

const depths = [1, 2, 3];
const mostRows = 200;
const nextSignal = latestOnly();
let depth = 0;

const buttons = [0, ...depths].map((steps) => el("button", { type: "button", onclick: () => setDepth(steps) }, steps ? plural(steps, "step") : "Off"));
const results = el("div", { class: "blast-results", "aria-live": "polite" });

/** There is one, which moves from selection to selection. */
export const blastSection = section("Blast radius", null, el("div", { class: "segmented", role: "group", "aria-label": "Depth" }, buttons), results);

/** @param {number} steps */
function setDepth(steps) {
  depth = steps;
  return showBlast();
}

/** Brings the list and the map's marks in line with the selection. */
export async function showBlast() {
  const signal = nextSignal();
  const { selected } = current();
  buttons.forEach((button, steps) => (button.ariaPressed = String(steps === depth)));
  highlight([]);
  fill(results, depth > 0 && hint("Tracing…"));
  if (!selected || !depth) return;
  try {
    /** @type {{ dependents: Dependent[] }} */
    const reply = await get("impact", { symbol: selected, depth, no_learn: true }, signal);
    // A place comes once for each relation by which it depends, the nearest first.
    const dependents = [...Map.groupBy(reply.dependents, ({ id }) => id).values()].flatMap((ways) => ways.slice(0, 1));
    highlight(dependents.map(({ id, source_file, hop }) => ({ id, path: source_file, depth: hop })));
    fill(results, hint(summary(dependents)), depths.flatMap((hop) => ring(dependents, hop)));
  } catch (error) {
    if (!isAborted(error)) fill(results, hint(messageOf(error)));
  }
}

/** @param {Dependent[]} dependents */
function summary(dependents) {
  if (!dependents.length) return "Nothing is proven to depend on it.";
  const files = new Set(dependents.map(({ source_file }) => source_file));
  const tests = dependents.filter(({ test }) => test).length;
  return `A change could reach ${plural(dependents.length, "place")} in ${plural(files.size, "file")}, ${tests || "none"} of them in tests.`;
}

/**
 * @param {Dependent[]} dependents
 * @param {number} hop
 */
function ring(dependents, hop) {
  const reached = dependents.filter((dependent) => dependent.hop === hop).sort((a, b) => Number(a.test) - Number(b.test));
  if (!reached.length) return [];
  const rows = reached.slice(0, mostRows).map((place) => placeRow(place, `${fileName(place.source_file)}:${place.line}`));
  return [el("h4", {}, hop === 1 ? "Directly" : `${hop} steps away`), shortList(rows, reached.length)];
}
