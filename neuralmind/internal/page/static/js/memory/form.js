// The dialog in which every change to the memory is entered or confirmed.

import { messageOf } from "../api.js";
import { el, fill, toast } from "../dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [value]
 * @property {string} [hint]
 * @property {boolean} [optional]
 * @property {number} [rows] makes it a box for several lines
 * @property {Record<string, string>} [choices] makes it a menu of labels by value
 */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {string} [quote] what it acts on
 * @property {string} [explanation]
 * @property {Field[]} [fields]
 * @property {string} confirm the label of its button
 * @property {boolean} [destroys]
 * @property {(values: Record<string, string>) => Promise<string>} run makes the change, and says what happened
 */

/**
 * Shows a form until it is cancelled or its change is made. A refusal leaves what was typed in place.
 * @param {Form} form
 * @param {() => unknown} changed
 */
export function showForm(form, changed) {
  const problem = el("p", { class: "form-problem", role: "alert" });
  const confirm = el("button", { class: `button primary${form.destroys ? " destroys" : ""}` }, form.confirm);
  const cancel = el("button", { type: "button", class: "button", autofocus: form.destroys }, "Cancel");
  const body = el("form", {},
    el("h2", {}, form.title),
    form.quote && el("blockquote", {}, form.quote),
    form.explanation && el("p", { class: "muted" }, form.explanation),
    form.fields?.map(labelled),
    problem,
    el("div", { class: "form-buttons" }, cancel, confirm));
  const dialog = el("dialog", { class: "form", "aria-label": form.title }, body);

  body.addEventListener("submit", async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      toast(await form.run(Object.fromEntries([...new FormData(body)].map(([name, value]) => [name, String(value).trim()]))));
      dialog.close();
      changed();
    } catch (error) {
      fill(problem, messageOf(error));
      confirm.disabled = false;
    }
  });
  body.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) confirm.click();
  });
  cancel.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {Field} field */
function labelled(field) {
  const note = [field.optional && "optional", field.hint].filter(Boolean).join("; ");
  return el("label", {}, el("span", {}, field.label, " ", el("small", { class: "muted" }, note)), control(field));
}

/** @param {Field} field */
function control({ name, value, optional, rows, choices }) {
  const common = { name, class: "input", required: !optional };
  if (choices) {
    return el("select", common, Object.entries(choices).map(([choice, label]) => el("option", { value: choice, selected: choice === value }, label)));
  }
  return rows ? el("textarea", { ...common, rows }, value) : el("input", { ...common, value, autocomplete: "off" });
}

/**
 * Reads a box that holds one value to a line.
 * @param {string} text
 */
export function lines(text) {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}
