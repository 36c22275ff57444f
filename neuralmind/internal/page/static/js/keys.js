// Single-key shortcuts, and the dialog that lists them.

import { el } from "./dom.js";

/** @type {{ keys: string[], description: string }[]} */
const listed = [];

/**
 * Lists keys in the help. With an action, it also binds them everywhere but in text fields and dialogs.
 * @param {string[]} keys as KeyboardEvent.key names them
 * @param {string} description
 * @param {(key: string) => unknown} [action]
 */
export function shortcut(keys, description, action) {
  listed.push({ keys, description });
  if (!action) return;
  addEventListener("keydown", (event) => {
    if (!keys.includes(event.key) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    action(event.key);
  });
}

export function showShortcuts() {
  const rows = listed.flatMap(({ keys, description }) => [
    el("dt", {}, keys.map((key) => el("kbd", {}, key))),
    el("dd", {}, description),
  ]);
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { class: "shortcuts", "aria-label": "Keyboard shortcuts", onclose: () => dialog.remove() },
    el("h2", {}, "Keyboard shortcuts"),
    el("dl", {}, rows),
    el("button", { class: "button", onclick: () => dialog.close() }, "Close"));
  document.body.append(dialog);
  dialog.showModal();
}
