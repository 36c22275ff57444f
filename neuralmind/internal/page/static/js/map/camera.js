// Pans and zooms the canvas, and animates it.

/** @import cytoscape from "../../vendor/cytoscape/cytoscape.js" */
/** @import { Box } from "./arrange.js" */

const duration = 320;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** What the toolbar and the legend cover, and a little air. */
const inset = { x: 20, y: 56 };
const closestFit = 1.55;

/**
 * Returns the shape of the room for the map, in coarse steps, so that like windows get the same layout.
 * @param {HTMLElement} stage
 */
export function stageAspect(stage) {
  const aspect = (stage.clientWidth - 2 * inset.x) / Math.max(1, stage.clientHeight - 2 * inset.y);
  return Math.max(0.6, Math.min(Math.round(aspect * 5) / 5, 2));
}

/** One animation at a time: a new one takes over from wherever the last has got to. */
export class Tween {
  #frame = 0;

  /**
   * @param {(mix: (from: number, to: number) => number) => void} draw
   * @param {boolean} animated
   */
  run(draw, animated) {
    this.stop();
    const start = performance.now();
    const step = () => {
      const time = animated && !reducedMotion.matches ? Math.min(1, (performance.now() - start) / duration) : 1;
      const eased = 1 - (1 - time) ** 3;
      draw((from, to) => from + (to - from) * eased);
      if (time < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }
}

export class Camera {
  #cy;
  #tween = new Tween();
  /** @type {Box | null} what to keep in view when the stage is resized, until the user moves the view */
  #subject = null;

  /** @param {cytoscape.Core} cy */
  constructor(cy) {
    this.#cy = cy;
    cy.on("dragpan scrollzoom pinchzoom", () => {
      this.#subject = null;
      this.#tween.stop();
    });
  }

  /**
   * Fills the stage with a box.
   * @param {Box} box
   * @param {boolean} animated
   */
  frame(box, animated) {
    this.#subject = box;
    const zoom = Math.min((this.#cy.width() - 2 * inset.x) / box.w, (this.#cy.height() - 2 * inset.y) / box.h, closestFit);
    this.#moveTo(box, zoom, animated);
  }

  /**
   * Pans to a box, if its centre is off the stage.
   * @param {Box} box
   */
  bringIntoView(box) {
    const { x1, y1, x2, y2 } = this.#cy.extent();
    if (box.x > x1 + inset.x && box.x < x2 - inset.x && box.y > y1 + inset.y && box.y < y2 - inset.y) return;
    const { w, h } = this.#cy.extent();
    this.#subject = { ...box, w: w - 2 * inset.x, h: h - 2 * inset.y };
    this.#moveTo(box, this.#cy.zoom(), true);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#subject = null;
    this.#moveTo(this.#centre(), this.#cy.zoom() * factor, true);
  }

  resize() {
    this.#cy.resize();
    if (this.#subject) this.frame(this.#subject, true);
  }

  /**
   * @param {Box} box
   * @returns {Box}
   */
  toScreen({ x, y, w, h }) {
    const zoom = this.#cy.zoom(), pan = this.#cy.pan();
    return { x: x * zoom + pan.x, y: y * zoom + pan.y, w: w * zoom, h: h * zoom };
  }

  #centre() {
    const { x1, y1, w, h } = this.#cy.extent();
    return { x: x1 + w / 2, y: y1 + h / 2 };
  }

  /**
   * @param {{ x: number, y: number }} centre
   * @param {number} wantedZoom
   * @param {boolean} animated
   */
  #moveTo(centre, wantedZoom, animated) {
    const cy = this.#cy;
    const zoom = Math.max(cy.minZoom(), Math.min(wantedZoom, cy.maxZoom()));
    const pan = { x: cy.width() / 2 - centre.x * zoom, y: cy.height() / 2 - centre.y * zoom };
    const from = { zoom: cy.zoom(), ...cy.pan() };
    this.#tween.run((mix) => cy.viewport({ zoom: mix(from.zoom, zoom), pan: { x: mix(from.x, pan.x), y: mix(from.y, pan.y) } }), animated);
  }
}
