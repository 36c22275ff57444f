// The Ask view: the exact context that an agent would get for a question, and why.

import { isAborted, latestOnly, messageOf, post } from "../api.js";
import { copy } from "../clipboard.js";
import { el, emptyState, fill, plural } from "../dom.js";
import { scanDecisions } from "../scan.js";
import { subscribe, update } from "../state.js";
import { hitList } from "./hits.js";

/**
 * The reply of "query --explain".
 * @typedef {object} Answer
 * @property {string} context
 * @property {number} tokens
 * @property {import("./hits.js").Hit[]} hits
 * @property {{ events: { layer: string, summary: string }[] }} trace
 * @property {{ reason: string, remedy?: string }[] | null} diagnostics
 */

const nextSignal = latestOnly();

/** @param {HTMLElement} container */
export function startAsk(container) {
  const question = el("textarea", {
    class: "input", name: "question", rows: 1, required: true, "aria-label": "Question",
    placeholder: "Ask about the code, name a symbol, or paste an error", onkeydown: submitOnEnter,
  });
  const budget = el("input", { class: "input", name: "budget", type: "number", value: 1200, min: 50, max: 100000, required: true });
  const result = el("div", { class: "ask-result" });
  /** @type {string | undefined} */
  let showing;

  /** @param {string} text */
  const show = (text) => {
    showing = question.value = text;
    void ask(result, { question: text, budget: Number(budget.value || budget.defaultValue) });
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    show(question.value.trim());
    update({ question: question.value });
  };
  fill(container, el("div", { class: "ask" },
    el("form", { onsubmit }, question, el("label", {}, "Budget", budget, "tokens"), el("button", { class: "button primary" }, "Ask")), result));
  subscribe(["tab", "question"], (state) => state.tab === "ask" && state.question !== showing && show(state.question));
}

/** @param {KeyboardEvent & { target: HTMLTextAreaElement }} event */
function submitOnEnter(event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form?.requestSubmit();
}

/**
 * @param {HTMLElement} result
 * @param {{ question: string, budget: number }} asked
 */
async function ask(result, asked) {
  const signal = nextSignal();
  result.ariaBusy = "true";
  if (asked.question) await scanDecisions(signal);
  const started = performance.now();
  try {
    fill(result, asked.question
      ? answerView(await post("query", { ...asked, explain: true, no_learn: true }, signal), asked, performance.now() - started)
      : emptyState("See what your agent sees",
        "Ask a question to get the very text that an agent would be given, and why each piece is in it. Nothing is remembered unless you mark a hit right or wrong."));
  } catch (error) {
    if (isAborted(error)) return;
    fill(result, emptyState("That could not be answered", messageOf(error)));
  }
  result.ariaBusy = "false";
}

/**
 * @param {Answer} answer
 * @param {{ question: string, budget: number }} asked
 * @param {number} milliseconds
 */
function answerView({ context, tokens, hits, trace, diagnostics }, asked, milliseconds) {
  const cut = hits.filter(({ shown }) => shown === "nothing").length;
  return [
    el("section", { "aria-label": "Context" },
      el("header", {},
        el("h2", {}, "What the agent gets"),
        el("span", { class: "muted", role: "status" }, `${tokens.toLocaleString("en")} of ${plural(asked.budget, "token")} · ${Math.round(milliseconds)} ms`),
        el("button", { type: "button", class: "button small", onclick: () => copy(context, "context") }, "Copy")),
      diagnostics?.map(({ reason, remedy }) => el("p", { class: "hint" }, remedy ? `${reason}; ${remedy}` : reason)),
      el("pre", { class: "card context" }, withHeadings(context, hits))),
    el("section", { "aria-label": "Hits" },
      el("header", {},
        el("h2", {}, "Why these"),
        el("span", { class: "muted" }, plural(hits.length, "hit"), cut > 0 && `, ${cut} cut by the budget`)),
      hits.length ? hitList(hits, asked) : el("p", { class: "hint" }, "Nothing matched. Try other words, or the name of a symbol or file."),
      el("h3", { class: "eyebrow" }, "Stages"),
      el("dl", { class: "stages" }, trace.events.flatMap(({ layer, summary }) => [el("dt", {}, layer), el("dd", {}, summary)]))),
  ];
}

/**
 * Sets off the lines that start a hit, and changes no character.
 * @param {string} context
 * @param {import("./hits.js").Hit[]} hits
 */
function withHeadings(context, hits) {
  return context.split(/(?<=\n)/).map((line) => {
    const hit = hits.find(({ source_file }) => line.startsWith(`${source_file}:`));
    if (!hit) return line;
    const end = line.indexOf(" ", hit.source_file.length);
    return end < 0 ? line : el("span", {}, el("b", {}, line.slice(0, end)), line.slice(end));
  });
}
