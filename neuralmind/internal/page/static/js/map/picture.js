// One reply of the map command, indexed for drawing.

/**
 * @typedef {object} MapNode
 * @property {string} id
 * @property {"group" | "file" | "symbol"} kind
 * @property {string} [detail]
 * @property {string} name
 * @property {string} [parent]
 * @property {string} [path]
 * @property {number} [line]
 * @property {number} size
 * @property {number} [files]
 * @property {number} children
 * @property {string} [role]
 * @property {boolean} [open]
 */

/**
 * @typedef {object} MapEdge
 * @property {string} source
 * @property {string} target
 * @property {"structural" | "learned"} kind
 * @property {string} [from]
 * @property {number} count
 * @property {number} strength
 */

/**
 * @typedef {object} Reply
 * @property {string} project
 * @property {string} by
 * @property {number} files
 * @property {number} symbols
 * @property {string[]} [revealed]
 * @property {Record<string, string>} holders
 * @property {MapNode[]} nodes
 * @property {MapNode[]} opened
 * @property {MapEdge[]} edges
 */

/** The parent of the top level. */
export const root = "";

/** Beyond this many nodes, what was opened longest ago closes. */
const nodeBudget = 160;

export class Picture {
  /** @param {Reply} reply */
  constructor(reply) {
    this.reply = reply;
    this.edges = reply.edges;
    /** Every node, open or not, after its parent. */
    this.nodes = [...reply.opened.map((node) => ({ ...node, open: true })), ...reply.nodes];
    this.byId = new Map(this.nodes.map((node) => [node.id, node]));
    this.byParent = Map.groupBy(this.nodes.toSorted(inReadingOrder), (node) => node.parent ?? root);
    this.holders = new Map(Object.entries(reply.holders));
  }

  /** @param {string} id */
  childrenOf(id) {
    return this.byParent.get(id) ?? [];
  }

  /**
   * Returns the nodes from the top level down to this one.
   * @param {string} id
   * @returns {MapNode[]}
   */
  trailTo(id) {
    const node = this.byId.get(id);
    return node ? [...this.trailTo(node.parent ?? root), node] : [];
  }

  /**
   * Returns a node's edges, strongest first.
   * @param {string} id
   */
  edgesOf(id) {
    return this.edges.filter((edge) => edge.source === id || edge.target === id).sort((a, b) => b.strength - a.strength);
  }

  /**
   * Finds the node that stands for a file.
   * @param {string} path
   */
  holderOf(path) {
    const parts = path.split("/");
    const folders = parts.map((_, i) => parts.slice(0, i).map((part) => `${part}/`).join("")).reverse();
    const id = [path, ...folders].map((key) => this.holders.get(key)).find((holder) => holder !== undefined);
    return this.byId.get(id ?? root);
  }

  /**
   * Lists the open nodes, oldest first, without those that take the picture over its budget.
   * @param {string[]} asked the ids that were asked to be open, oldest first
   * @param {string} wanted a node that must stay in sight
   */
  openWithinBudget(asked, wanted) {
    const open = this.reply.opened.map((node) => node.id).sort((a, b) => age(asked, a) - age(asked, b));
    /** @type {Set<string>} */
    let kept = new Set();
    for (const id of [wanted, ...open.toReversed()]) {
      const more = new Set([...kept, ...this.trailTo(id).filter((node) => node.open).map((node) => node.id)]);
      const drawn = [root, ...more].reduce((sum, parent) => sum + this.childrenOf(parent).length, 0);
      if (kept.size === 0 || drawn <= nodeBudget) kept = more;
    }
    return open.filter((id) => kept.has(id));
  }
}

/**
 * What the server opened unasked counts as newest.
 * @param {string[]} asked
 * @param {string} id
 */
function age(asked, id) {
  return asked.includes(id) ? asked.indexOf(id) : asked.length;
}

/**
 * The project's own code first, largest first: an order that opening a node does not change.
 * @param {MapNode} a
 * @param {MapNode} b
 */
function inReadingOrder(a, b) {
  return Number(isAside(a)) - Number(isAside(b)) || bySizeOrLine(a, b) || (a.id < b.id ? -1 : 1);
}

/**
 * @param {MapNode} a
 * @param {MapNode} b
 */
function bySizeOrLine(a, b) {
  return a.kind === "symbol" && b.kind === "symbol" ? (a.line ?? 0) - (b.line ?? 0) : b.size - a.size;
}

/**
 * Tests, docs and leftovers are drawn muted.
 * @param {MapNode} node
 */
export function isAside(node) {
  return Boolean(node.role) || node.detail === "more";
}

/**
 * Returns the kind that most of some siblings are.
 * @param {MapNode[]} siblings
 */
export function commonKind(siblings) {
  return siblings.map((node) => node.kind).sort()[Math.floor(siblings.length / 2)];
}

/**
 * Splits a community's name into a title and what qualifies it. The names come in three
 * shapes: "Routing: Router, Route", "Database/{Schema,Query}" and "Queue + Events + Bus".
 * @param {MapNode} node
 */
export function nameParts(node) {
  const shapes = node.detail === "community" ? [/^(.+?)\/\{(.+?)\}/, /^(.+?): (.+)/, /^(.+?) (\+ .+ \+ .+)/] : [];
  const match = shapes.map((shape) => shape.exec(node.name)).find(Boolean);
  return match ? { title: match[1], subtitle: match[2].replaceAll(/, ?/g, ", ") } : { title: node.name, subtitle: "" };
}

/**
 * @param {MapEdge} edge
 * @param {string} id one of its ends
 */
export function otherEnd(edge, id) {
  return edge.source === id ? edge.target : edge.source;
}
