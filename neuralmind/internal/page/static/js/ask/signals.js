// Explains a hit's rank: the points of its signals, summed by what they mean.

import { el } from "../dom.js";

/** A signal belongs to the first meaning whose pattern it fits. */
const meanings = [
  { signals: /^(words_|span_words)/, label: "Words", says: "The file and these lines use the question's words" },
  { signals: /vector/, label: "Meaning", says: "It reads like the question, whatever the words" },
  { signals: /^(name|defines|span_name|span_named|span_type)$/, label: "Symbol name", says: "A name here is like the question, or is in it" },
  { signals: /^(file_name|folder)/, label: "Path", says: "The file or its folder is named like the question" },
  { signals: /phrase|quoted/, label: "Quotation", says: "The question repeats text that is here" },
  { signals: /traced/, label: "Stack trace", says: "A frame in the question points here" },
  { signals: /^used_by_hits/, label: "Used by hits", says: "Other good matches depend on this file" },
  { signals: /size$|^span_outer/, label: "Substance", says: "A full definition rather than a thin wrapper" },
  { signals: /^history_/, label: "Commits", says: "Commits about this changed it" },
  { signals: /worked_on|recalled|works_with/, label: "Past work", says: "It was worked on, or marked right, after questions like this" },
  { signals: /^rejected/, label: "Marked wrong", says: "It was marked wrong for a question like this" },
  { signals: /^later_in_file/, label: "Same file", says: "A better hit is from the same file" },
  { signals: /^span_declaration/, label: "Declaration", says: "Its body is elsewhere" },
  { signals: /^(wanted|usage)$/, label: "Wanted kind", says: "The question asks for this kind of file" },
  {
    signals: /^(test|span_test|yields_to_code|example|generated|vendored|document|data|other_platform|unpreferred)$/,
    label: "Kind of file", says: "Tests, examples, documents and the like give way to the project's own code",
  },
];

/** @typedef {{ label: string, says: string, points: number, parts: string[] }} Contribution */

/** @param {number} points */
function signed(points) {
  return `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(1)}`;
}

/**
 * Sums a hit's points by meaning, largest first.
 * @param {Record<string, number>} points
 */
export function contributions(points) {
  /** @type {Map<string, Contribution>} */
  const sums = new Map();
  for (const [signal, value] of Object.entries(points)) {
    const { label, says } = meanings.find(({ signals }) => signals.test(signal)) ?? { label: signal, says: "A signal from another stage" };
    const sum = sums.get(label) ?? { label, says, points: 0, parts: [] };
    sum.points += value;
    sum.parts.push(`${signal} ${signed(value)}`);
    sums.set(label, sum);
  }
  return [...sums.values()].sort((a, b) => b.points - a.points);
}

/**
 * @param {Contribution[]} sums
 * @param {number} scale the points of a full bar
 */
export function signalBars(sums, scale) {
  return el("ul", { class: "signals" }, sums.map(({ label, says, points, parts }) => el("li", { title: parts.join("\n") },
    el("span", { class: "truncate" }, label),
    el("progress", { class: points < 0 && "against", max: scale, value: Math.abs(points), "aria-hidden": true }),
    el("span", { class: "signal-points" }, signed(points)),
    el("span", { class: "signal-says" }, says))));
}
