// A plot in a card, with a read-out for pointer and keys, and the same figures as a table.

import { el, fill } from "../dom.js";
import { Plot } from "./plot.js";
import { shortDate, whole } from "./scale.js";

/** @import { Data } from "./plot.js" */

/**
 * @param {string} title
 * @param {string} unit
 * @param {Data} data
 */
export function chart(title, unit, data) {
  const legend = el("div", { class: "legend", "aria-live": "polite" });
  const drawing = el("div", { class: "drawing", tabindex: 0, role: "img", "aria-label": `${title}, ${unit}. The arrow keys read out each day.` });
  const figures = el("div", { class: "figures", tabindex: 0, role: "group", "aria-label": title, hidden: true }, table(data));
  const toggle = el("button", { class: "button quiet small", "aria-pressed": false }, "Table");
  toggle.addEventListener("click", () => {
    [drawing.hidden, figures.hidden] = [figures.hidden, drawing.hidden];
    toggle.ariaPressed = String(drawing.hidden);
  });
  readOut(data, drawing, legend);
  return el("figure", { class: "card chart" },
    el("figcaption", {}, el("h2", {}, title), el("span", { class: "muted" }, unit), toggle), legend, drawing, figures);
}

/**
 * Keeps a plot as wide as the drawing, and the figures of the day that is pointed at in the legend.
 * @param {Data} data
 * @param {HTMLElement} drawing
 * @param {HTMLElement} legend
 */
function readOut(data, drawing, legend) {
  const today = data.dates.length - 1;
  /** @type {Plot | undefined} */
  let plot;
  /** @type {number | null} */
  let day = null;
  /** @param {number | null} wanted */
  const point = (wanted) => {
    day = wanted === null ? null : Math.max(0, Math.min(today, wanted));
    plot?.mark(day);
    fill(legend, keys(data, day));
  };
  new ResizeObserver(() => {
    plot = new Plot(data, drawing.clientWidth);
    fill(drawing, plot.element);
    plot.mark(day);
  }).observe(drawing);
  drawing.addEventListener("pointermove", (event) => point(plot?.dayAt(event.clientX) ?? null));
  drawing.addEventListener("pointerleave", () => point(null));
  drawing.addEventListener("focus", () => point(day ?? today));
  drawing.addEventListener("blur", () => point(null));
  drawing.addEventListener("keydown", (event) => {
    const from = day ?? today;
    const wanted = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: today }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    point(wanted);
  });
  point(null);
}

/**
 * @param {Data} data
 * @param {number | null} day
 */
function keys({ dates, series }, day) {
  return [
    ...series.map(({ name, tone, values }) => el("span", { class: "key" }, el("i", { class: tone }), `${name} `, day !== null && el("b", {}, figure(values[day])))),
    day !== null && el("time", { datetime: dates[day] }, shortDate(dates[day])),
  ];
}

/** @param {Data} data */
function table({ dates, series }) {
  const rows = dates.map((date, day) => el("tr", {}, el("th", { scope: "row" }, shortDate(date)), series.map(({ values }) => el("td", {}, figure(values[day])))));
  const names = ["Day", ...series.map(({ name }) => name)];
  return el("table", {}, el("thead", {}, el("tr", {}, names.map((name) => el("th", { scope: "col" }, name)))), el("tbody", {}, rows.reverse()));
}

/** @param {number | null} value */
function figure(value) {
  return value === null ? "none" : whole(value);
}
