// The hits behind an answer, each with why it ranks where it does, and a way to say that it is right or wrong.

import { messageOf, post } from "../api.js";
import { el, fill } from "../dom.js";
import { kindMark, located, mapLink } from "../places.js";
import { contributions, signalBars } from "./signals.js";

/**
 * @typedef {object} Explanation
 * @property {"source" | "signature" | "nothing"} shown
 * @property {string[]} [reasons]
 * @property {Record<string, number>} [signals]
 * @property {Record<string, number>} [points]
 */
/** @typedef {import("../places.js").Hit & Explanation} Hit */

const shownAs = { source: "source", signature: "signature only", nothing: "cut" };

/**
 * @param {Hit[]} hits
 * @param {{ question: string, budget: number }} asked
 */
export function hitList(hits, asked) {
  const sums = hits.map((hit) => contributions(hit.points ?? {}));
  const scale = Math.max(1, ...sums.flat().map(({ points }) => Math.abs(points)));
  return el("ol", { class: "hits" }, hits.map((hit, i) => el("li", {},
    el("details", { class: "card hit", open: i === 0, "data-shown": hit.shown },
      el("summary", {},
        kindMark(hit.kind),
        el("span", { class: "place-name truncate" }, hit.label),
        el("span", { class: "place-detail truncate" }, located(hit.source_file, hit.lines)),
        el("span", { class: hit.shown === "source" ? "badge accent" : "badge" }, shownAs[hit.shown])),
      Boolean(hit.signals?.exact) && el("p", { class: "hint" }, "The question is its exact name, which comes before any points."),
      signalBars(sums[i] ?? [], scale),
      hit.reasons?.map((reason) => el("p", { class: "hint reason" }, reason)),
      el("div", { class: "hit-actions" }, mapLink(hit.id, "", "Show on the map"), verdictButtons(hit, asked))))));
}

/**
 * @param {Hit} hit
 * @param {{ question: string, budget: number }} asked
 */
function verdictButtons(hit, asked) {
  /** @param {"good" | "bad"} verdict */
  const give = async (verdict) => {
    fill(status, "Saving…");
    try {
      // A verdict is about the last question remembered, and looking at this answer remembered nothing.
      await post("query", asked);
      /** @type {{ query?: string, files: string[] }} */
      const { query, files } = await post("feedback", { verdict, node: hit.id });
      fill(status, files.length ? `It will rank ${verdict === "good" ? "higher" : "lower"} for questions like “${query}”.` : "Nothing was changed.");
    } catch (error) {
      fill(status, messageOf(error), buttons);
    }
  };
  const buttons = [
    el("button", { type: "button", class: "button small", "aria-label": `${hit.label} is right`, onclick: () => give("good") }, "Right"),
    el("button", { type: "button", class: "button small", "aria-label": `${hit.label} is wrong`, onclick: () => give("bad") }, "Wrong"),
  ];
  const status = el("span", { class: "verdict", role: "status" }, buttons);
  return status;
}
