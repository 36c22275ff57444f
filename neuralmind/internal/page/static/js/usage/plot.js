// Draws days as stacked bars or as lines, in SVG.

import { svg } from "../dom.js";
import { compact, shortDate, ticksFor } from "./scale.js";

/** @typedef {{ name: string, tone: string, values: (number | null)[] }} Series a day with nothing to measure is null */
/** @typedef {{ dates: string[], series: Series[], shape: "bars" | "lines" }} Data */

const height = 190;
const margin = { top: 8, right: 18, bottom: 24, left: 46 };
const dateWidth = 64;
const widestBar = 36;

export class Plot {
  #data;
  #width;
  #ticks;
  /** The width of one day. */
  #band;
  #cursor;

  /**
   * @param {Data} data
   * @param {number} width
   */
  constructor(data, width) {
    this.#data = data;
    this.#width = width;
    this.#band = Math.max(1, width - margin.left - margin.right) / data.dates.length;
    const { series, dates, shape } = data;
    this.#ticks = ticksFor(shape === "bars" ? dates.map((_, day) => total(series, day)) : series.flatMap(({ values }) => values.map(Number)));
    this.#cursor = svg("rect", { class: "cursor", y: margin.top, width: this.#band, height: height - margin.top - margin.bottom, visibility: "hidden" });
    this.element = svg("svg", { width, height, "aria-hidden": true },
      this.#cursor, this.#valueAxis(), this.#dateAxis(), shape === "bars" ? this.#bars() : series.map((one) => this.#line(one)));
  }

  /** @param {number} clientX */
  dayAt(clientX) {
    return Math.floor((clientX - this.element.getBoundingClientRect().left - margin.left) / this.#band);
  }

  /** @param {number | null} day */
  mark(day) {
    this.#cursor.setAttribute("visibility", day === null ? "hidden" : "visible");
    this.#cursor.setAttribute("x", String(this.#x(day ?? 0) - this.#band / 2));
  }

  /** @param {number} day */
  #x(day) {
    return margin.left + (day + 0.5) * this.#band;
  }

  /** @param {number} value */
  #y(value) {
    const [low, high] = [Math.min(...this.#ticks), Math.max(...this.#ticks)];
    return margin.top + ((high - value) / (high - low)) * (height - margin.top - margin.bottom);
  }

  #valueAxis() {
    return this.#ticks.flatMap((tick) => {
      const y = Math.round(this.#y(tick)) + 0.5;
      return [
        svg("line", { class: tick === 0 ? "zero" : "grid", x1: margin.left, x2: this.#width - margin.right, y1: y, y2: y }),
        svg("text", { class: "value", x: margin.left - 8, y }, compact(tick)),
      ];
    });
  }

  /** Labels today, and as many days before it as fit. */
  #dateAxis() {
    const { dates } = this.#data;
    const every = Math.ceil(dateWidth / this.#band);
    return dates.map((date, day) => (dates.length - 1 - day) % every === 0 && svg("text", { class: "date", x: this.#x(day), y: height - 6 }, shortDate(date)));
  }

  #bars() {
    const { series } = this.#data;
    const width = Math.min(widestBar, this.#band * 0.7);
    return series.flatMap(({ tone, values }, level) => values.map((value, day) => {
      if (!value) return null;
      const base = total(series.slice(0, level), day);
      const [from, to] = [this.#y(base), this.#y(base + value)];
      const box = { x: this.#x(day) - width / 2, y: Math.min(from, to), width, height: Math.max(1, Math.abs(to - from)) };
      return svg("rect", { class: `bar ${value < 0 ? "loss" : tone}`, rx: 1.5, ...box });
    }));
  }

  /**
   * A line breaks at days with no value, so each value also gets a dot.
   * @param {Series} series
   */
  #line({ tone, values }) {
    const steps = values.map((value, day) => (value === null ? "" : `${(values[day - 1] ?? null) === null ? "M" : "L"}${this.#x(day)},${this.#y(value)}`));
    const r = Math.min(3, Math.max(1.5, this.#band / 5));
    const dots = values.map((value, day) => value !== null && svg("circle", { cx: this.#x(day), cy: this.#y(value), r }));
    return svg("g", { class: `line ${tone}` }, svg("path", { d: steps.join("") }), dots);
  }
}

/**
 * @param {Series[]} series
 * @param {number} day
 */
function total(series, day) {
  return series.reduce((sum, { values }) => sum + (values[day] ?? 0), 0);
}
