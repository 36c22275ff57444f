// Chooses the edges to draw at rest. All of them at once would be a tangle; the rest show around the node in hand.

/** @import { MapEdge, Picture } from "./picture.js" */
/** @typedef {{ edge: MapEdge, strength: number, atRest: boolean }} Line */

/** How many of its strongest edges each node keeps, and how many a level has at most. */
const limits = {
  structural: { each: 2, all: 70 },
  learned: { each: 1, all: 10 },
  leaving: { each: 1, all: 12 },
};

/**
 * Judges each edge among those of its own level, where those between whole groups would drown it.
 * An edge is leaving if it crosses the frame of an open node.
 * @param {Picture} picture
 * @param {MapEdge[]} edges
 * @returns {Line[]}
 */
export function weigh(picture, edges) {
  /** @type {(id: string) => string | undefined} */
  const parentOf = (id) => picture.byId.get(id)?.parent;
  /** @type {(edge: MapEdge) => boolean} */
  const isLeaving = (edge) => parentOf(edge.source) !== parentOf(edge.target);
  const strongestFirst = edges.toSorted((a, b) => b.strength - a.strength);
  const levels = Map.groupBy(strongestFirst, (edge) => (isLeaving(edge) ? "leaving" : `${edge.kind} ${parentOf(edge.source)}`));
  return [...levels.values()].flatMap((level) => {
    const chosen = backbone(level, limits[isLeaving(level[0]) ? "leaving" : level[0].kind]);
    return level.map((edge) => ({ edge, strength: edge.strength / level[0].strength, atRest: chosen.has(edge) }));
  });
}

/**
 * @param {MapEdge[]} edges strongest first
 * @param {{ each: number, all: number }} limit
 */
function backbone(edges, limit) {
  const seen = new Map();
  const chosen = edges.filter(({ source, target }) => {
    const counts = [source, target].map((end) => seen.get(end) ?? 0);
    seen.set(source, counts[0] + 1).set(target, counts[1] + 1);
    return Math.min(...counts) < limit.each;
  });
  return new Set(chosen.slice(0, limit.all));
}
