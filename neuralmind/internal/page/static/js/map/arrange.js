// Places boxes in a plane. Nothing here is random: the same boxes and links give the same places.

/** @typedef {{ x: number, y: number, w: number, h: number }} Box centred on x, y */
/** @typedef {{ a: number, b: number, weight: number }} Link between two boxes, by index */

const goldenAngle = Math.PI * (3 - Math.sqrt(5));
const steps = 200;
const rounds = 4;
/** The share of the area that the boxes cover, once there are enough to crowd it. */
const fullDensity = 0.52;
const crowd = 24;

/**
 * Moves the boxes so that linked ones are near each other and all spread evenly.
 * @param {Box[]} boxes
 * @param {Link[]} links
 * @param {number} aspect the width of the whole over its height
 */
export function arrange(boxes, links, aspect) {
  boxes.forEach((box, i) => {
    box.x = Math.sqrt(i) * Math.cos(i * goldenAngle);
    box.y = Math.sqrt(i) * Math.sin(i * goldenAngle);
  });
  const springs = normalised(links, boxes.length);
  for (let step = 0; step < steps; step++) attract(boxes, springs, 0.5 * (1 - step / steps));

  const density = fullDensity * Math.sqrt(Math.min(1, boxes.length / crowd));
  const area = boxes.reduce((sum, box) => sum + box.w * box.h, 0) / density;
  const field = { w: Math.sqrt(area * aspect), h: Math.sqrt(area / aspect) };
  spreadByRank(boxes, "x", field.w);
  spreadByRank(boxes, "y", field.h);
  for (let round = 0; round < rounds; round++) {
    untangle(boxes, springs);
    for (let step = 0; step < steps / rounds; step++) jostle(boxes, field, 1.25 / Math.sqrt(density));
  }
  separate(boxes);
}

/**
 * Weighs each link against the others at its ends, or a hub would pull everything into one knot.
 * @param {Link[]} links
 * @param {number} count
 */
function normalised(links, count) {
  const totals = new Array(count).fill(0);
  for (const { a, b, weight } of links) {
    totals[a] += weight;
    totals[b] += weight;
  }
  return links.map(({ a, b, weight }) => ({ a, b, weight: weight / Math.sqrt(totals[a] * totals[b]) }));
}

/**
 * One step of a force layout, with the boxes taken as points.
 * @param {Box[]} boxes
 * @param {Link[]} springs
 * @param {number} reach how far a point may move
 */
function attract(boxes, springs, reach) {
  const forces = boxes.map((box) => ({ x: -0.6 * box.x, y: -0.6 * box.y }));
  /** @type {(a: number, b: number, pull: (distance: number) => number) => void} */
  const act = (a, b, pull) => {
    const dx = boxes[b].x - boxes[a].x, dy = boxes[b].y - boxes[a].y;
    const factor = pull(Math.hypot(dx, dy) + 0.01);
    forces[a].x += dx * factor;
    forces[a].y += dy * factor;
    forces[b].x -= dx * factor;
    forces[b].y -= dy * factor;
  };
  boxes.forEach((_, a) => {
    for (let b = 0; b < a; b++) act(a, b, (distance) => -1 / distance ** 2);
  });
  for (const { a, b, weight } of springs) act(a, b, (distance) => 2 * weight * distance);
  forces.forEach(({ x, y }, i) => {
    const scale = Math.min(0.2, reach / (Math.hypot(x, y) + 0.01));
    boxes[i].x += x * scale;
    boxes[i].y += y * scale;
  });
}

/**
 * Keeps the boxes' order along an axis and evens out the gaps.
 * @param {Box[]} boxes
 * @param {"x" | "y"} axis
 * @param {number} length
 */
function spreadByRank(boxes, axis, length) {
  boxes.toSorted((a, b) => a[axis] - b[axis]).forEach((box, rank) => {
    box[axis] = ((rank + 0.5) / boxes.length - 0.5) * length * 0.8;
  });
}

/**
 * Swaps any two boxes whose links are shorter for it.
 * @param {Box[]} boxes
 * @param {Link[]} springs
 */
function untangle(boxes, springs) {
  const springsOf = new Map(boxes.map((box, i) => [box, springs.filter(({ a, b }) => a === i || b === i)]));
  /** @type {(box: Box) => number} */
  const tension = (box) => (springsOf.get(box) ?? []).reduce(
    (sum, { a, b, weight }) => sum + weight * ((boxes[a].x - boxes[b].x) ** 2 + (boxes[a].y - boxes[b].y) ** 2), 0);
  eachPair(boxes, (a, b) => {
    const before = tension(a) + tension(b);
    swap(a, b);
    if (tension(a) + tension(b) >= before) swap(a, b);
  });
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function swap(a, b) {
  [a.x, a.y, b.x, b.y] = [b.x, b.y, a.x, a.y];
}

/**
 * One step in which close boxes repel each other, inside a field with rounded corners.
 * @param {Box[]} boxes
 * @param {{ w: number, h: number }} field
 * @param {number} spacing how far a box repels, in box sizes
 */
function jostle(boxes, field, spacing) {
  eachPair(boxes, (a, b) => {
    const w = (a.w + b.w) / 2, h = (a.h + b.h) / 2;
    const u = (b.x - a.x) / w, v = (b.y - a.y) / h;
    const distance = Math.hypot(u, v) + 0.001;
    const push = (0.12 * Math.max(0, spacing - distance) ** 2) / distance;
    moveApart(a, b, u * w * push, v * h * push);
  });
  for (const box of boxes) {
    const u = (2 * Math.abs(box.x)) / Math.max(field.w - box.w, box.w), v = (2 * Math.abs(box.y)) / Math.max(field.h - box.h, box.h);
    const outside = Math.max(1, Math.cbrt(u ** 3 + v ** 3));
    box.x /= outside;
    box.y /= outside;
  }
}

/**
 * Grows one box where it stands. The others give way outwards, and so keep their bearings from it.
 * @param {Box[]} boxes
 * @param {Box} grown
 * @param {{ w: number, h: number }} size
 */
export function grow(boxes, grown, size) {
  for (const box of boxes) {
    if (box === grown) continue;
    const dx = box.x - grown.x, dy = box.y - grown.y;
    /** @type {(around: { w: number, h: number }) => number} 1 when the two just touch */
    const clearance = (around) => Math.max((2 * Math.abs(dx)) / (around.w + box.w), (2 * Math.abs(dy)) / (around.h + box.h));
    const stretch = Math.sqrt(Math.max(1, 1 + 1 / clearance(size) ** 2 - 1 / clearance(grown) ** 2));
    box.x = grown.x + dx * stretch;
    box.y = grown.y + dy * stretch;
  }
  grown.w = size.w;
  grown.h = size.h;
}

/**
 * Pushes overlapping boxes apart by the shortest way.
 * @param {Box[]} boxes
 */
export function separate(boxes) {
  for (let step = 0, moved = true; moved && step < steps; step++) {
    moved = false;
    eachPair(boxes, (a, b) => {
      if (!overlaps(a, b)) return;
      moved = true;
      const x = (a.w + b.w) / 2 - Math.abs(b.x - a.x) + 1, y = (a.h + b.h) / 2 - Math.abs(b.y - a.y) + 1;
      if (x < y) moveApart(a, b, b.x < a.x ? -x : x, 0);
      else moveApart(a, b, 0, b.y < a.y ? -y : y);
    });
  }
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlaps(a, b) {
  return 2 * Math.abs(a.x - b.x) < a.w + b.w && 2 * Math.abs(a.y - b.y) < a.h + b.h;
}

/**
 * Returns the smallest box around some boxes.
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function enclose(boxes) {
  const left = Math.min(...boxes.map((box) => box.x - box.w / 2)), right = Math.max(...boxes.map((box) => box.x + box.w / 2));
  const top = Math.min(...boxes.map((box) => box.y - box.h / 2)), bottom = Math.max(...boxes.map((box) => box.y + box.h / 2));
  return { x: (left + right) / 2, y: (top + bottom) / 2, w: right - left, h: bottom - top };
}

/**
 * Adds to the distance from a to b. The smaller box moves more.
 * @param {Box} a
 * @param {Box} b
 * @param {number} dx
 * @param {number} dy
 */
function moveApart(a, b, dx, dy) {
  const share = (a.w * a.h) / (a.w * a.h + b.w * b.h);
  a.x -= dx * (1 - share);
  a.y -= dy * (1 - share);
  b.x += dx * share;
  b.y += dy * share;
}

/**
 * @param {Box[]} boxes
 * @param {(a: Box, b: Box) => void} visit
 */
function eachPair(boxes, visit) {
  for (let i = 0; i < boxes.length; i++) {
    for (let j = 0; j < i; j++) visit(boxes[i], boxes[j]);
  }
}
