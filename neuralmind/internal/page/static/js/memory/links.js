import { get, post } from "../api.js";
import { el } from "../dom.js";
import { limit } from "./shelf.js";

/** @import { Entry, Shelf } from "./shelf.js" */

/** @type {Shelf} */
export const links = {
  noun: "link",
  title: "Links",
  purpose: "Files that agents worked on together. A link grows with use, fades without it, and lifts its files in search.",
  howFilled: ["Links form by themselves as an agent edits files, once ", el("code", {}, "neuralmind init"), " has connected it. What changes together in git's history is on the map already."],
  command: "neuralmind synapse list",
  load: async () => (await get("synapse/list", { limit })).links.map(entry),
};

/**
 * @param {{ file: string, other: string, strength: number, reason: string }} link
 * @returns {Entry}
 */
function entry({ file, other, strength, reason }) {
  return {
    category: strength >= 0.5 ? "Strong" : "Weak",
    places: [file, other],
    strength,
    details: [reason],
    actions: {
      Delete: {
        title: "Delete this link?",
        quote: `${file}\n${other}`,
        explanation: "What was learned about the pair is erased. New work can link them again.",
        confirm: "Delete",
        destroys: true,
        run: () => post("synapse/forget", { file, other }).then(() => "Deleted the link."),
      },
    },
  };
}
