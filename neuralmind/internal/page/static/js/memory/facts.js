import { get, post } from "../api.js";
import { el } from "../dom.js";
import { day, deletion, limit } from "./shelf.js";

/** @import { Field, Form } from "./form.js" */
/** @import { Entry, Shelf } from "./shelf.js" */
/** @typedef {{ id: string, subject: string, predicate: string, object: string, proof?: string, occurred_at?: string, valid_from: string, valid_to?: string, outcome?: string }} Fact */

/** @type {Shelf} */
export const facts = {
  noun: "fact",
  title: "Facts",
  purpose: "Short statements about the project, each with the time for which it was believed.",
  howFilled: ["A fact is a statement such as “checkout uses Stripe”. Add one here, or with ", el("code", {}, "neuralmind facts add"), "."],
  command: "neuralmind facts query --all",
  load: async () => (await get("facts/query", { all: true, limit })).facts.map(entry),
  add: {
    title: "Add a fact",
    fields: fields({}),
    confirm: "Save",
    run: async (values) => ((await add(values)).outcome === "unchanged" ? "That fact was already known." : "Kept the fact."),
  },
};

/**
 * @param {Fact} fact
 * @returns {Entry}
 */
function entry(fact) {
  const { id, valid_from: from, valid_to: to } = fact;
  const statement = `${fact.subject} ${fact.predicate} ${fact.object}`;
  return {
    title: statement,
    text: fact.proof && `Proof: ${fact.proof}`,
    category: to ? "Retired" : "Believed",
    standing: to ? "retired" : undefined,
    details: [to ? `${day(from)} to ${day(to)}` : `since ${day(from)}`, fact.occurred_at && `occurred ${fact.occurred_at}`],
    actions: { Correct: !to && correction(fact), Retire: !to && retirement(id, statement), Delete: deletion("fact", id, statement) },
  };
}

/** @type {(old: Fact) => Form} */
const correction = (old) => ({
  title: "Correct the fact",
  explanation: "The old statement stays on record, as no longer believed.",
  fields: fields(old),
  confirm: "Save",
  async run(values) {
    // Adding comes first, so that a refusal leaves the old fact believed.
    const added = await add(values);
    await post("facts/invalidate", { id: old.id });
    if (added.id === old.id) await add(values); // only its proof was changed
    return "Corrected the fact.";
  },
});

/** @type {(id: string, quote: string) => Form} */
const retirement = (id, quote) => ({
  title: "Retire this fact?",
  quote,
  explanation: "It stays on record, as no longer believed.",
  confirm: "Retire",
  run: () => post("facts/invalidate", { id }).then(() => "Retired the fact."),
});

/**
 * @param {Record<string, string>} values
 * @returns {Promise<Fact>}
 */
async function add(values) {
  return (await post("facts/add", values)).facts[0];
}

/**
 * @param {Partial<Fact>} old
 * @returns {Field[]}
 */
function fields(old) {
  return [
    { name: "subject", label: "Subject", hint: "such as checkout", value: old.subject },
    { name: "predicate", label: "Predicate", hint: "such as uses", value: old.predicate },
    { name: "object", label: "Object", hint: "such as Stripe", value: old.object },
    { name: "proof", label: "How it is known", value: old.proof, optional: true },
    { name: "occurred_at", label: "When it was so", hint: "a year, a month or a day", value: old.occurred_at, optional: true },
  ];
}
