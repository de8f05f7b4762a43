// All that is worked out once for a problem, and then serves for every θ.
import { extent, scale, stepOf } from "./axis.js";
import { Risk } from "./risk.js";
import { minimizers } from "./search.js";
import { isAllowed } from "./state.js";

/** @import { Range } from "./axis.js" */
/** @typedef {{ points: [number, number][], range: Range }} Curve */

// With more distinct points than this, the kinks are too small to see or to aim at.
const MOST_KINKS = 100;

export class Scene {
  /**
   * @param {import("./state.js").Problem} problem
   * @param {Range} view
   */
  constructor(problem, view) {
    this.problem = problem;
    this.view = view;
    this.step = stepOf(view);
    this.risk = new Risk(problem);
    this.best = minimizers(this.risk);

    const distinct = [...new Set(problem.y)];
    /** The values at which a moving θ stops: a kink is one number wide, and easy to miss. */
    this.stops = [this.best.lo, this.best.hi, ...(distinct.length > MOST_KINKS ? [] : distinct)]
      .filter((θ) => view.min <= θ && θ <= view.max)
      .sort((a, b) => a - b);

    const samples = problem.y.length > 1000 ? 80 : 240;
    const along = scale({ min: 0, max: samples }, view.min, view.max);
    const grid = Array.from({ length: samples + 1 }, (_, i) => along(i));
    const θs = [...grid.filter((θ) => isAllowed(problem.loss, θ)), ...this.stops];
    θs.sort((a, b) => a - b);
    this.riskCurve = this.#riskCurve(θs);
    this.slopeCurve = this.#slopeCurve(θs);
  }

  /**
   * @param {number[]} θs
   * @returns {Curve}
   */
  #riskCurve(θs) {
    const values = θs.map((θ) => this.risk.value(θ));
    let { min, max } = extent(values);
    // Towards 0 a risk may grow without bound, and would flatten the rest of the picture.
    if (this.risk.loss.positive) max = Math.min(max, min + 1.5 * (values[values.length - 1] - min));
    const height = max - min || max || 1;
    return {
      points: θs.map((θ, i) => [θ, values[i]]),
      range: { min: min - 0.2 * height, max: min + height },
    };
  }

  /**
   * @param {number[]} θs
   * @returns {Curve}
   */
  #slopeCurve(θs) {
    /** @type {[number, number][]} */
    const points = [];
    for (const θ of θs) {
      if (this.stops.includes(θ)) points.push([θ, this.risk.roughSlope(θ, -1)]);
      points.push([θ, this.risk.roughSlope(θ, 1)]);
    }
    let { min, max } = extent(points.map(([, slope]) => slope));
    if (this.risk.loss.positive) min = Math.max(min, -4 * max);
    const margin = 0.09 * (max - min || 1);
    return { points, range: { min: min - margin, max: max + margin } };
  }
}
