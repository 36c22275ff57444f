// What the four kinds of memory have in common.

import { post } from "../api.js";

/** @import { Child } from "../dom.js" */
/** @import { Form } from "./form.js" */

/**
 * One thing that is remembered.
 * @typedef {object} Entry
 * @property {string} [title]
 * @property {string} [text]
 * @property {string} category what the menu filters by
 * @property {"stale" | "retired"} [standing] absent while it holds
 * @property {string} [warning] why it no longer holds
 * @property {string[]} [places] paths, or path#symbol
 * @property {number} [strength] from 0 to 1
 * @property {(string | null | undefined | false)[]} details
 * @property {Record<string, Form | false>} actions by their buttons' labels
 */

/**
 * One kind of memory.
 * @typedef {object} Shelf
 * @property {string} noun
 * @property {string} title
 * @property {string} purpose
 * @property {Child[]} howFilled
 * @property {string} command lists what lies beyond the limit
 * @property {() => Promise<Entry[]>} load
 * @property {Form} [add]
 */

/** The most entries that are loaded of one kind. */
export const limit = 5000;

/**
 * The confirmation for deleting a lesson, a decision or a fact.
 * @param {string} noun
 * @param {string} id
 * @param {string} quote
 * @returns {Form}
 */
export function deletion(noun, id, quote) {
  return {
    title: `Delete this ${noun}?`,
    quote,
    explanation: "It is erased from the memory. This cannot be undone.",
    confirm: "Delete",
    destroys: true,
    run: () => post("forget", { ids: [id] }).then(() => `Deleted the ${noun}.`),
  };
}

/** @param {string} time in RFC 3339 */
export function day(time) {
  return new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
}

/**
 * Turns WORKING_SOLUTION into "Working solution".
 * @param {string} constant
 */
export function inWords(constant) {
  return constant.charAt(0) + constant.slice(1).toLowerCase().replaceAll("_", " ");
}
