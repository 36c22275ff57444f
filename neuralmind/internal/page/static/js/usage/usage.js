// The Usage view: how much was asked, how quickly it was answered, and what that saved.

import { get, isAborted, latestOnly, messageOf } from "../api.js";
import { el, emptyState, fill, plural } from "../dom.js";
import { current, update } from "../state.js";
import { chart } from "./chart.js";
import { compact, whole } from "./scale.js";

/** @typedef {{ tokens_used: number, tokens_baseline: number, tokens_saved: number }} Spending */
/** @typedef {{ p50_latency_ms: number, p95_latency_ms: number }} Latency */
/** @typedef {Spending & Latency & { query: number, search: number, wakeup: number, recall: number }} Day */

/**
 * @typedef {object} Counts
 * @property {number} days
 * @property {Record<string, Day>} per_day
 * @property {Latency & { count: number, n_unanswered: number }} queries
 * @property {{ n_prompts: number, n_injected: number }} recall
 */

/** @typedef {Spending & Counts} Metrics */
/** @typedef {{ total_tokens_saved: number, baseline_disclosure: string }} Savings */

const periods = ["7", "30", "90"];
const nextSignal = latestOnly();

const buttons = periods.map((days) => el("button", { onclick: () => update({ days }) }, `${days} days`));
const body = el("div", { class: "usage" }, el("p", { class: "empty muted" }, "Loading…"));
const page = el("div", { class: "page" },
  el("header", { class: "view-heading" }, el("h1", {}, "Usage"), el("div", { class: "segmented", role: "group", "aria-label": "Period" }, buttons)),
  body);

/**
 * Shows the period that the address names, as it is now.
 * @param {HTMLElement} container
 */
export async function showUsage(container) {
  if (!page.isConnected) container.append(page);
  const days = periods.includes(current().days) ? current().days : "30";
  buttons.forEach((button, i) => (button.ariaPressed = String(periods[i] === days)));
  const signal = nextSignal();
  try {
    const [metrics, savings] = await Promise.all([get("metrics", { days }, signal), get("savings", {}, signal)]);
    fill(body, report(metrics, savings));
  } catch (error) {
    if (!isAborted(error)) fill(body, emptyState("Usage could not be read", messageOf(error)));
  }
}

/**
 * @param {Metrics} metrics
 * @param {Savings} savings
 */
function report(metrics, savings) {
  if (!Object.values(metrics.per_day).some((day) => day.query + day.search + day.wakeup + day.recall > 0)) {
    return emptyState(`Nothing was asked in the last ${metrics.days} days`,
      ["Queries, searches and prompts are counted here, whether they come from an agent or from ", el("code", {}, "neuralmind query"), "."]);
  }
  return [headlines(metrics), ...charts(metrics), baseline(savings)];
}

/** @param {Metrics} metrics */
function headlines({ queries, recall, tokens_used: used, tokens_baseline: baseline, tokens_saved: saved }) {
  /** @type {(name: string, value: string, detail: string) => HTMLElement} */
  const headline = (name, value, detail) => el("div", { class: "card" }, el("dt", { class: "eyebrow" }, name), el("dd", { class: "big" }, value), el("dd", { class: "muted" }, detail));
  const timed = queries.count > 0;
  return el("dl", { class: "headlines" },
    headline("Queries", whole(queries.count), `${whole(queries.n_unanswered)} unanswered`),
    headline("Prompts given context", whole(recall.n_injected), `of ${plural(recall.n_prompts, "prompt")}`),
    headline("Median query", timed ? `${whole(queries.p50_latency_ms)} ms` : "–", timed ? `95% within ${whole(queries.p95_latency_ms)} ms` : "none to time"),
    headline("Tokens saved, estimated", compact(saved), `${compact(used)} used in place of ${compact(baseline)}`));
}

/** @param {Metrics} metrics */
function charts({ per_day: byDate }) {
  const dates = Object.keys(byDate).sort();
  /** @type {(name: string, tone: string, pick: (day: Day) => number | null) => import("./plot.js").Series} */
  const series = (name, tone, pick) => ({ name, tone, values: dates.map((date) => pick(byDate[date])) });
  const use = [
    series("Queries", "strong", (day) => day.query),
    series("Searches", "medium", (day) => day.search),
    series("Prompts", "faint", (day) => day.recall),
    series("Wakeups", "plain", (day) => day.wakeup),
  ];
  // A latency of 0 means that nothing was timed.
  const latency = [
    series("p50", "strong", (day) => day.p50_latency_ms || null),
    series("p95", "medium", (day) => day.p95_latency_ms || null),
  ];
  return [
    chart("Use", "per day, in UTC", { dates, shape: "bars", series: use }),
    chart("Latency", "milliseconds", { dates, shape: "lines", series: latency }),
    chart("Savings", "tokens, estimated", { dates, shape: "bars", series: [series("Saved", "gain", (day) => day.tokens_saved)] }),
  ];
}

/** @param {Savings} savings */
function baseline({ baseline_disclosure: disclosure, total_tokens_saved: saved }) {
  return el("p", { class: "baseline muted" },
    el("b", {}, "How savings are estimated. "),
    `${disclosure} Everything that was handed over is charged, so a day can end below zero. Over all time, the balance is ${whole(saved)} tokens; `,
    el("code", {}, "neuralmind savings --cost"), " gives it in dollars.");
}
