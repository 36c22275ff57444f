// How the canvas looks: a colour for each node, and Cytoscape's style sheet in the current theme.

import { colour, isDark } from "../theme.js";
import { commonKind, isAside, root } from "./picture.js";

/** @import cytoscape from "../../vendor/cytoscape/cytoscape.js" */
/** @import { Picture } from "./picture.js" */

// No amber or red: those mean learned edges and the blast radius.
const palettes = {
  light: ["#6f7be8", "#35a9a0", "#d878a6", "#4d9de0", "#9b78dc", "#6bb06a", "#e08a72", "#48b0cc", "#bd7bcb", "#a3ad52"],
  dark: ["#8590f5", "#48bfb4", "#e58db8", "#62aef0", "#ad8eec", "#7fc47e", "#eb9d86", "#5cc2dd", "#cd90da", "#b5bf68"],
};
const greys = { light: "#bcc2cf", dark: "#535b6d" };

/**
 * A level of groups takes the palette's colours in turn, starting at its parent's. Any other takes its parent's.
 * @param {Picture} picture
 * @returns {Map<string, string>}
 */
export function colourNodes(picture) {
  const scheme = isDark() ? "dark" : "light";
  const palette = palettes[scheme];
  const colours = new Map();
  /** @type {(parent: string, inherited: number) => void} */
  const visit = (parent, inherited) => {
    const children = picture.childrenOf(parent);
    children.forEach((node, rank) => {
      const hue = node.kind === "group" && commonKind(children) === "group" ? inherited + rank : inherited;
      colours.set(node.id, isAside(node) ? greys[scheme] : palette[hue % palette.length]);
      visit(node.id, hue);
    });
  };
  visit(root, 0);
  return colours;
}

/** @returns {cytoscape.StylesheetJson} */
export function styleSheet() {
  const [accent, learned, danger, text] = ["accent", "learned", "danger", "text"].map(colour);
  /** @type {Record<string, Record<string, string | number | number[]>>} */
  const rules = {
    "core": { "active-bg-opacity": 0 },
    "node, edge": { "z-index-compare": "manual", "overlay-opacity": 0 },
    "node": { "width": "data(w)", "height": "data(h)", "background-color": "data(colour)", "z-index": 3 },
    "node.group": { "outline-width": 4, "outline-color": "data(colour)", "outline-opacity": 0.2 },
    "node.file": { "shape": "round-rectangle" },
    "node.faded": { "opacity": 0.35 },
    "node.marked": { "outline-width": 4, "outline-offset": 2, "outline-color": danger, "outline-opacity": "data(heat)" },
    "node.current": { "outline-width": 2, "outline-offset": 3, "outline-color": text, "outline-opacity": 0.9 },
    "node.open": {
      "shape": "round-rectangle", "corner-radius": "28px", "background-opacity": 0.06, "opacity": 1, "outline-width": 0,
      "border-width": 1.5, "border-color": "data(colour)", "border-opacity": 0.4, "z-index": 0, "events": "no",
    },
    "node.open.current": { "border-opacity": 0.9 },
    "node.open.marked": { "border-color": danger },
    "edge": {
      "curve-style": "unbundled-bezier", "control-point-distances": "data(bend)", "control-point-weights": 0.5,
      "width": "mapData(strength, 0, 1, 0.8, 2.8)", "line-color": "data(colour)", "line-opacity": "mapData(strength, 0, 1, 0.38, 0.75)", "z-index": 1,
    },
    "edge.learned": { "line-color": learned, "line-style": "dashed", "line-dash-pattern": [5, 5], "line-opacity": 0.6, "width": "mapData(strength, 0, 1, 0.9, 1.5)" },
    "edge.crossing, edge.faded": { "line-opacity": 0.14, "width": 1 },
    "edge.minor, edge.crossing.faded": { "display": "none" },
    "edge.lit": { "display": "element", "width": "mapData(strength, 0, 1, 1, 2.6)", "line-opacity": "mapData(strength, 0, 1, 0.55, 0.95)", "z-index": 2 },
    "edge.lit.structural": { "line-color": accent, "target-arrow-shape": "triangle", "target-arrow-color": accent, "arrow-scale": 0.7, "target-distance-from-node": 5 },
  };
  return /** @type {cytoscape.StylesheetJson} */ (Object.entries(rules).map(([selector, style]) => ({ selector, style })));
}
