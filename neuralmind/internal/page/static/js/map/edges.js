// Chooses the edges to draw at rest. All of them at once would be a tangle; the rest show around the node in hand.

/** @import { MapEdge, Picture } from "./picture.js" */

/** How many of its strongest edges each node keeps. */
const kept = { structural: 2, learned: 1 };
/** The most learned edges at rest, which stand out more than structural ones. */
const learnedAtRest = 12;

/**
 * @param {Picture} picture
 * @param {MapEdge[]} edges
 * @returns {Set<MapEdge>}
 */
export function backbone(picture, edges) {
  const ranked = edges.toSorted((a, b) => Number(isLeaving(picture, a)) - Number(isLeaving(picture, b)) || b.strength - a.strength);
  const seen = { structural: new Map(), learned: new Map() };
  const chosen = ranked.filter(({ source, target, kind }) => {
    const counts = [source, target].map((end) => seen[kind].get(end) ?? 0);
    seen[kind].set(source, counts[0] + 1).set(target, counts[1] + 1);
    return Math.min(...counts) < kept[kind];
  });
  const learned = chosen.filter((edge) => edge.kind === "learned").slice(0, learnedAtRest);
  return new Set([...chosen.filter((edge) => edge.kind === "structural"), ...learned]);
}

/**
 * Tells whether an edge crosses the frame of an open node.
 * @param {Picture} picture
 * @param {MapEdge} edge
 */
export function isLeaving(picture, edge) {
  return picture.byId.get(edge.source)?.parent !== picture.byId.get(edge.target)?.parent;
}
