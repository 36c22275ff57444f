import { get, post } from "../api.js";
import { el } from "../dom.js";
import { lines } from "./form.js";
import { day, deletion } from "./shelf.js";

/** @import { Form } from "./form.js" */
/** @import { Entry, Shelf } from "./shelf.js" */

/**
 * @typedef {object} Decision
 * @property {string} id
 * @property {string} title
 * @property {string} rationale
 * @property {"ACTIVE" | "STALE" | "INVALIDATED"} status
 * @property {string} [stale_reason]
 * @property {string} commit_sha
 * @property {string} created_at
 * @property {string | null} author
 * @property {string[]} files_affected
 * @property {string[]} [symbols]
 * @property {string[]} rejected_alternatives
 * @property {string[]} evidence
 */

/** In the order in which they are listed: the stale ones want attention. */
const statuses = /** @type {const} */ ({
  STALE: { category: "Stale", standing: "stale" },
  ACTIVE: { category: "Active" },
  INVALIDATED: { category: "Retired", standing: "retired" },
});

/** A decision's evidence also logs each change of its status. */
const statusChange = /^(Marked STALE|Invalidated|Restored)\b/;

/** @type {Shelf} */
export const decisions = {
  noun: "decision",
  title: "Decisions",
  purpose: "Why the code is as it is. A decision goes stale when a commit changes the code that it is about.",
  howFilled: ["Agents record decisions as they make them. You can add one here, or with ", el("code", {}, "neuralmind decisions record"), "."],
  command: "neuralmind decisions list",
  async load() {
    /** @type {Decision[]} */
    const all = await get("decisions/list");
    return Object.keys(statuses).flatMap((status) => all.filter((decision) => decision.status === status)).map(entry);
  },
  add: {
    title: "Add a decision",
    fields: [
      { name: "title", label: "What was decided" },
      { name: "rationale", label: "Why", rows: 4 },
      { name: "files", label: "Code", hint: "one FILE or FILE#SYMBOL to a line", rows: 2, optional: true },
    ],
    confirm: "Save",
    run: (values) => post("decisions/record", { ...values, files: lines(values.files) }).then(() => "Recorded the decision."),
  },
};

/**
 * @param {Decision} decision
 * @returns {Entry}
 */
function entry(decision) {
  const { id, title, rationale, status, symbols = [] } = decision;
  const wholeFiles = decision.files_affected.filter((path) => !symbols.some((symbol) => symbol.startsWith(`${path}#`)));
  const paragraphs = [
    rationale !== title && rationale,
    ...decision.rejected_alternatives.map((text) => `Rejected: ${text}`),
    ...decision.evidence.filter((text) => !statusChange.test(text)).map((text) => `Evidence: ${text}`),
  ];
  return {
    ...statuses[status],
    title,
    text: paragraphs.filter(Boolean).join("\n"),
    warning: decision.stale_reason,
    places: [...wholeFiles, ...symbols],
    details: [day(decision.created_at), decision.author, decision.commit_sha && `commit ${decision.commit_sha.slice(0, 7)}`],
    actions: {
      "Still holds": status !== "ACTIVE" && restoration(decision),
      Correct: amendment(decision),
      Retire: status !== "INVALIDATED" && retirement(decision),
      Delete: deletion("decision", id, title),
    },
  };
}

/** @type {(decision: Decision) => Form} */
const amendment = ({ id, title, rationale }) => ({
  title: "Correct the decision",
  quote: title,
  fields: [{ name: "rationale", label: "Why", value: rationale, rows: 5 }],
  confirm: "Save",
  run: (values) => post("decisions/amend", { id, ...values }).then(() => "Corrected the decision."),
});

/** @type {(decision: Decision) => Form} */
const restoration = ({ id, title }) => ({
  title: "Does it still hold?",
  quote: title,
  explanation: "It becomes active again, and is about the code as it is now.",
  confirm: "It still holds",
  run: () => post("decisions/restore", { id }).then(() => "The decision is active again."),
});

/** @type {(decision: Decision) => Form} */
const retirement = ({ id, title }) => ({
  title: "Retire this decision?",
  quote: title,
  explanation: "It stays on record, marked as no longer holding.",
  fields: [{ name: "reason", label: "Why it no longer holds", optional: true }],
  confirm: "Retire",
  run: (values) => post("decisions/invalidate", { id, ...values }).then(() => "Retired the decision."),
});
