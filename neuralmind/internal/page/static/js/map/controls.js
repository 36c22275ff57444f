// The controls around the canvas: grouping, breadcrumbs, legend and zoom.

import { el, svg } from "../dom.js";
import { subscribe, update } from "../state.js";
import { nameParts, root } from "./picture.js";

/** @import { Picture } from "./picture.js" */

export function groupingSwitch() {
  const choices = Object.entries({ community: "Communities", folder: "Folders" }).map(([by, label]) => {
    const button = el("button", { "data-by": by }, label);
    button.addEventListener("click", () => button.ariaPressed === "true" || update({ by, open: [] }));
    subscribe(["by"], (state) => (button.ariaPressed = String(state.by === by)));
    return button;
  });
  return el("div", { class: "segmented", role: "group", "aria-label": "Group files by" }, choices);
}

/**
 * Lists the way down to an open node. Each step closes what is below it.
 * @param {Picture} picture
 * @param {string} id
 * @param {(id: string) => void} backTo
 */
export function breadcrumbs(picture, id, backTo) {
  const steps = [{ id: root, title: projectName(picture) }, ...picture.trailTo(id).map((node) => ({ id: node.id, ...nameParts(node) }))];
  return steps.map((step) => el("button", { class: "truncate", onclick: () => backTo(step.id) }, step.title));
}

/** @param {Picture} picture */
export function projectName(picture) {
  return picture.reply.project.split("/").at(-1) || picture.reply.project;
}

/**
 * @param {Set<string>} hidden the kinds of edge that are switched off, which the legend edits
 * @param {() => void} changed
 */
export function legend(hidden, changed) {
  const kinds = [
    ["structural", "Structure", "Calls, imports and inheritance"],
    ["learned", "Learned", "Files that are committed or worked on together"],
  ];
  const toggles = kinds.map(([kind, label, title]) => {
    const button = el("button", { class: kind, title, "aria-pressed": true }, el("span", { class: "line" }), label);
    button.addEventListener("click", () => {
      if (!hidden.delete(kind)) hidden.add(kind);
      button.ariaPressed = String(!hidden.has(kind));
      changed();
    });
    return button;
  });
  const aside = el("span", { class: "key" }, el("span", { class: "swatch" }), "Tests and docs");
  return el("div", { class: "map-legend map-float", role: "group", "aria-label": "Legend" }, toggles, aside);
}

const icons = {
  zoomIn: "M8 3.5v9M3.5 8h9",
  zoomOut: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  outline: "M2 3h12v10H2zM6 3v10",
};

/**
 * @param {keyof typeof icons} icon
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(icon, label, action) {
  return el("button", { class: "button quiet icon", "aria-label": label, title: label, onclick: action },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: icons[icon] })));
}
