import { get, post } from "../api.js";
import { el } from "../dom.js";
import { lines } from "./form.js";
import { day, deletion, inWords, limit } from "./shelf.js";

/** @import { Form } from "./form.js" */
/** @import { Entry, Shelf } from "./shelf.js" */
/** @typedef {{ id: string, type: string, content: string, title?: string, created: string, confidence: number, files?: string[], tags?: string[], supersedes?: string }} Lesson */

const types = ["PATTERN", "GOTCHA", "WORKING_SOLUTION", "DECISION", "FAILURE", "PREFERENCE", "EPISODE"];

/** @type {Record<string, string>} */
const outcomes = { duplicate: "That lesson was already known.", superseded: "Replaced the earlier wording." };

/** @type {Shelf} */
export const lessons = {
  noun: "lesson",
  title: "Lessons",
  purpose: "What earlier sessions found out. Agents are reminded of a lesson when it bears on their work.",
  howFilled: ["Agents keep lessons as they work, with the remember tool. You can add one here, or with ", el("code", {}, "neuralmind remember"), "."],
  command: "neuralmind lessons list",
  load: async () => (await get("lessons/list", { limit })).map(entry),
  add: editor("Add a lesson", {}),
};

/**
 * @param {Lesson} lesson
 * @returns {Entry}
 */
function entry(lesson) {
  return {
    text: lesson.content,
    category: inWords(lesson.type),
    places: lesson.files,
    details: [day(lesson.created), lesson.supersedes && "corrected", lesson.tags?.join(", "), lesson.id],
    actions: { Correct: editor("Correct the lesson", lesson), Delete: deletion("lesson", lesson.id, lesson.content) },
  };
}

/**
 * @param {string} title
 * @param {Partial<Lesson>} old
 * @returns {Form}
 */
function editor(title, old) {
  return {
    title,
    explanation: old.id && "Agents will be told only the new wording. The old one stays on record until the lesson is deleted.",
    fields: [
      { name: "text", label: "Lesson", value: old.content, rows: 4 },
      { name: "type", label: "Type", value: old.type, choices: Object.fromEntries(types.map((type) => [type, inWords(type)])) },
      { name: "files", label: "Files", hint: "one to a line", value: old.files?.join("\n"), rows: 2, optional: !old.files },
    ],
    confirm: "Save",
    async run({ text, type, files }) {
      const saved = await post("remember", { text, type, files: lines(files), supersedes: old.id, title: old.title, tags: old.tags, confidence: old.confidence });
      return outcomes[saved.status] ?? "Kept the lesson.";
    },
  };
}
