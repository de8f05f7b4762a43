// All that is worked out once for a problem, and then serves for every θ.
import { extent, fit, scale, stepOf } from "./axis.js";
import { upperEnd } from "./domains.js";
import { Risk } from "./risk.js";
import { minimizers } from "./search.js";
import { domainOf, isAllowed } from "./state.js";

/** @import { Range } from "./axis.js" */
/** @typedef {{ points: [number, number][], range: Range }} Curve */

// With more distinct points than this, the kinks are too small to see or to aim at.
const MOST_KINKS = 100;

/**
 * A view of the data, the minimizers and θ. The current one stays if it still serves.
 * @param {import("./state.js").Problem} problem
 * @param {number} [θ]
 * @param {Range} [current]
 */
export function viewOf(problem, θ = problem.y[0], current = undefined) {
  const classes = domainOf(problem.loss, "y").only;
  if (!classes) return fit([...problem.y, θ], current);
  // A score is not on the scale of the classes, and the best one may lie beyond them.
  const scores = [minimizers(new Risk(problem)).lo, ...classes.map((y) => 2 * y)];
  return fit(
    [...classes, θ, ...scores.filter((x) => isAllowed(problem.loss, "theta", x))],
    current,
  );
}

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

    const distinct = [...new Set(problem.y)].filter((y) => isAllowed(problem.loss, "theta", y));
    /** The values at which a moving θ stops: a kink is one number wide, and easy to miss. */
    this.stops = [this.best.lo, this.best.hi, ...(distinct.length > MOST_KINKS ? [] : distinct)]
      .filter((θ) => view.min <= θ && θ <= view.max)
      .sort((a, b) => a - b);

    const samples = problem.y.length > 1000 ? 80 : 240;
    const along = scale({ min: 0, max: samples }, view.min, view.max);
    const grid = Array.from({ length: samples + 1 }, (_, i) => along(i));
    const θs = [...grid.filter((θ) => isAllowed(problem.loss, "theta", θ)), ...this.stops];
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
    const min = Math.min(...values);
    let max = Math.max(...values.filter((_, i) => this.#setsScale(θs[i])));
    if (this.#isHalfLine) max = Math.min(max, min + 1.5 * (values[values.length - 1] - min));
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
    const slopes = points.filter(([θ]) => this.#setsScale(θ)).map(([, slope]) => slope);
    let { min, max } = extent([0, ...slopes]);
    if (this.#isHalfLine) min = Math.max(min, -4 * max);
    const margin = 0.09 * (max - min || 1);
    return { points, range: { min: min - margin, max: max + margin } };
  }

  /** Towards 0 a risk may grow without bound, and would flatten the rest of the picture. */
  get #isHalfLine() {
    return this.risk.domain.above === 0 && upperEnd(this.risk.domain) === Infinity;
  }

  /**
   * Between two ends it may do so at both, so the last twentieth at each may leave the picture.
   * @param {number} θ
   */
  #setsScale(θ) {
    const { above = -Infinity, below = Infinity } = this.risk.domain;
    return Math.min(θ - above, below - θ) >= (below - above) / 20 || below - above === Infinity;
  }
}
