// Mouse, touch and keyboard on the plot.
import { clamp, scale, snap, stepOf } from "./axis.js";
import { nearest } from "./domains.js";
import { DATA } from "./plot.js";
import { domainOf } from "./state.js";

/** @import { Explorer } from "./explorer.js" */

// How near, in pixels, a pointer must come.
const STOP_REACH = 6;
const POINT_REACH = { mouse: 12, finger: 22 };
const SLIP = 3;

/** @param {Explorer} explorer */
export function followPointer(explorer) {
  const { plot } = explorer;
  const { svg } = plot;
  /** @type {{ x: number, target: Target, moved: boolean } | undefined} */
  let press;

  /** @typedef {number | "theta" | "line"} Target A number is the index of a data point. */

  /** @param {PointerEvent} event */
  function locate(event) {
    const box = svg.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /**
   * @param {PointerEvent} event
   * @returns {Target}
   */
  function targetOf(event) {
    const [x, y] = locate(event);
    if (y < DATA.top) return "theta";
    const distances = plot.dots.map(([dotX, dotY]) => Math.hypot(dotX - x, dotY - y));
    const least = Math.min(...distances);
    const reach = event.pointerType === "mouse" ? POINT_REACH.mouse : POINT_REACH.finger;
    return least <= reach ? distances.indexOf(least) : "line";
  }

  /**
   * The nearest of `stops` within reach of a pixel, or else a round number.
   * @param {number} x
   * @param {number[]} stops
   */
  function valueAt(x, stops = []) {
    const { view, step } = explorer.scene;
    const value = scale({ min: 0, max: plot.width }, view.min, view.max)(x);
    const [closest] = stops.toSorted((a, b) => Math.abs(a - value) - Math.abs(b - value));
    const reach = (STOP_REACH / plot.width) * (view.max - view.min);
    return Math.abs(closest - value) <= reach ? closest : snap(value, step);
  }

  /** @param {number} x */
  const moveTheta = (x) =>
    explorer.moveTheta(valueAt(clamp(x, { min: 0, max: plot.width }), explorer.scene.stops));

  svg.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    event.preventDefault();
    press = { x: locate(event)[0], target: targetOf(event), moved: false };
    svg.setPointerCapture(event.pointerId);
    if (typeof press.target === "number") explorer.choose(press.target);
    // A finger may only be starting to scroll the page.
    if (press.target === "theta" && event.pointerType === "mouse") moveTheta(press.x);
  });

  svg.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (!press) {
      const target = targetOf(event);
      svg.dataset.target = typeof target === "number" ? "point" : target;
      return;
    }
    const [x] = locate(event);
    press.moved ||= Math.abs(x - press.x) > SLIP;
    if (!press.moved) return;
    if (press.target === "theta") moveTheta(x);
    else if (press.target !== "line") explorer.movePoint(valueAt(x));
  });

  svg.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    if (press.target === "theta") moveTheta(locate(event)[0]);
    else if (press.target === "line" && !press.moved) explorer.addPoint(valueAt(press.x));
    plot.part(press.target === "theta" ? "theta" : "point").focus({ preventScroll: true });
  });

  // The view holds still under a drag, and catches up afterwards.
  svg.addEventListener("lostpointercapture", (event) => {
    if (event.target !== svg) return;
    if (press?.target !== "theta") explorer.refit();
    press = undefined;
  });
}

/** @param {Explorer} explorer */
export function followKeyboard(explorer) {
  /**
   * One step from a value, or ten with Shift. Steps shrink towards an end that cannot be reached,
   * such as 0 under a loss of ratios.
   * @type {(role: "theta" | "y", from: number, direction: number, event: KeyboardEvent) => number}
   */
  function stride(role, from, direction, { shiftKey }) {
    const domain = domainOf(explorer.scene.problem.loss, role);
    if (domain.only) return domain.only[direction > 0 ? 1 : 0];
    const { above = -Infinity, below = Infinity } = domain;
    let x = from;
    for (let steps = shiftKey ? 10 : 1; steps > 0; steps--) {
      const room = Math.min(x - above, below - x, 20 * explorer.scene.step);
      const step = Math.min(explorer.scene.step, stepOf({ min: 0, max: room }, 20));
      x = snap(x + direction * step, step);
    }
    return nearest(domain, x);
  }

  /** @type {(direction: number) => Action} */
  const stepTheta = (direction) => (event) => {
    const { θ, scene } = explorer;
    const stopsAhead = scene.stops.filter((stop) => direction * (stop - θ) > 0);
    const next = (direction > 0 ? Math.min : Math.max)(
      stride("theta", θ, direction, event),
      ...stopsAhead,
    );
    explorer.moveTheta(next);
    explorer.refit();
  };

  /** @type {(direction: number) => Action} */
  const stepPoint = (direction) => (event) => {
    explorer.movePoint(stride("y", explorer.scene.problem.y[explorer.chosen], direction, event));
    explorer.refit();
  };

  /** @type {(direction: number) => Action} */
  const chooseNeighbour = (direction) => () => {
    const { y } = explorer.scene.problem;
    const order = [...y.keys()].sort((a, b) => y[a] - y[b]);
    explorer.choose(order[(order.indexOf(explorer.chosen) + direction + y.length) % y.length]);
  };

  onKeys(explorer.plot.part("theta"), {
    ArrowLeft: stepTheta(-1),
    ArrowDown: stepTheta(-1),
    ArrowRight: stepTheta(1),
    ArrowUp: stepTheta(1),
  });
  onKeys(explorer.plot.part("point"), {
    ArrowLeft: stepPoint(-1),
    ArrowRight: stepPoint(1),
    ArrowDown: chooseNeighbour(-1),
    ArrowUp: chooseNeighbour(1),
    Backspace: () => explorer.removePoint(),
    Delete: () => explorer.removePoint(),
  });
}

/** @typedef {(event: KeyboardEvent) => void} Action */

/**
 * @param {SVGElement} handle
 * @param {Record<string, Action>} actions
 */
function onKeys(handle, actions) {
  handle.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action(event);
  });
}
