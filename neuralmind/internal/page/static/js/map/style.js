// How the canvas looks: a colour for each node, and Cytoscape's style sheet in the current theme.

import { colour, isDark } from "../theme.js";
import { isAside, root } from "./picture.js";

/** @import cytoscape from "../../vendor/cytoscape/cytoscape.js" */
/** @import { Picture } from "./picture.js" */

// No amber or red: those mean learned edges and the blast radius.
const palettes = {
  light: ["#6f7be8", "#35a9a0", "#d878a6", "#4d9de0", "#9b78dc", "#6bb06a", "#e08a72", "#48b0cc", "#bd7bcb", "#a3ad52"],
  dark: ["#8590f5", "#48bfb4", "#e58db8", "#62aef0", "#ad8eec", "#7fc47e", "#eb9d86", "#5cc2dd", "#cd90da", "#b5bf68"],
};
const greys = { light: "#bcc2cf", dark: "#535b6d" };

/**
 * Groups take the palette's colours in turn, starting at their parent's. Files and symbols take their parent's.
 * @param {Picture} picture
 * @returns {Map<string, string>}
 */
export function colourNodes(picture) {
  const scheme = isDark() ? "dark" : "light";
  const palette = palettes[scheme];
  const colours = new Map();
  /** @type {(parent: string, inherited: number) => void} */
  const visit = (parent, inherited) => {
    picture.childrenOf(parent).forEach((node, rank) => {
      const hue = node.kind === "group" && !isAside(node) ? inherited + rank : inherited;
      colours.set(node.id, isAside(node) ? greys[scheme] : palette[hue % palette.length]);
      visit(node.id, hue);
    });
  };
  visit(root, 0);
  return colours;
}

/** @returns {cytoscape.StylesheetJson} */
export function styleSheet() {
  const [line, accent, learned, danger, text] = ["muted", "accent", "learned", "danger", "text"].map(colour);
  /** @type {Record<string, Record<string, string | number | number[]>>} */
  const rules = {
    "core": { "active-bg-opacity": 0 },
    "node, edge": { "z-index-compare": "manual", "overlay-opacity": 0 },
    "node": { "width": "data(w)", "height": "data(h)", "background-color": "data(colour)", "z-index": 3 },
    "node.group": { "outline-width": 4, "outline-color": "data(colour)", "outline-opacity": 0.2 },
    "node.file": { "shape": "round-rectangle" },
    "node.faded": { "opacity": 0.28 },
    "node.marked": { "outline-width": 4, "outline-offset": 2, "outline-color": danger, "outline-opacity": "data(heat)" },
    "node.current": { "outline-width": 2, "outline-offset": 4, "outline-color": text, "outline-opacity": 0.9 },
    "node.open": {
      "shape": "round-rectangle", "corner-radius": "28px", "background-opacity": 0.06, "opacity": 1, "outline-width": 0,
      "border-width": 1.5, "border-color": "data(colour)", "border-opacity": 0.4, "z-index": 0, "events": "no",
    },
    "node.open.current": { "border-opacity": 0.9 },
    "node.open.marked": { "border-color": danger },
    "edge": {
      "curve-style": "unbundled-bezier", "control-point-distances": "data(bend)", "control-point-weights": 0.5,
      "width": "mapData(strength, 0, 1, 0.7, 2.6)", "line-color": line, "line-opacity": "mapData(strength, 0, 1, 0.14, 0.4)", "z-index": 1,
    },
    "edge.learned": { "line-color": learned, "line-style": "dashed", "line-dash-pattern": [5, 5], "line-opacity": 0.55, "width": "mapData(strength, 0, 1, 0.9, 1.8)" },
    "edge.leaving, edge.faded": { "line-opacity": 0.09 },
    "edge.minor": { "display": "none" },
    "edge.lit": { "display": "element", "line-opacity": "mapData(strength, 0, 1, 0.4, 0.9)", "z-index": 2 },
    "edge.lit.structural": { "line-color": accent, "target-arrow-shape": "triangle", "target-arrow-color": accent, "arrow-scale": 0.7, "target-distance-from-node": 5 },
  };
  return /** @type {cytoscape.StylesheetJson} */ (Object.entries(rules).map(([selector, style]) => ({ selector, style })));
}
