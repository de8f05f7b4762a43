// A loss is its formula and its slopes. Nothing here knows where a risk is least.
import { exp, less, minus, over, times } from "./arithmetic.js";
import { snap } from "./axis.js";

/** @import { Real } from "./arithmetic.js" */
/** @typedef {-1 | 1} Side Left or right. */

/**
 * @typedef {object} Parameter
 * @property {string} key Its name in an address.
 * @property {string} symbol
 * @property {string} rule The values allowed, in words.
 * @property {(value: number) => boolean} allows
 * @property {(step: number) => { min: number, max: number, step: number, initial: number }} slider
 *   Given a fine step along the axis of the data.
 */

/**
 * @typedef {object} Loss
 * @property {(θ: number, y: number, parameter: number) => number} value
 * @property {(θ: Real, y: Real, side: Side, parameter: Real) => Real} slope
 * @property {Parameter} [parameter]
 * @property {number} [reach] How far θ may go from 0, if its exponential would overflow.
 */

/**
 * Whether a prediction just to this side of θ is above y.
 * @type {(θ: Real, y: Real, side: Side) => boolean}
 */
const above = (θ, y, side) => (side < 0 ? less(y, θ) : !less(θ, y));

/** @type {(u: Real, δ: Real) => Real} */
const clip = (u, δ) => (less(δ, u) ? δ : less(u, minus(0, δ)) ? minus(0, δ) : u);

/**
 * r − 1 − log r for r = a/b, which keeps its digits when a is close to b.
 * @type {(a: number, b: number) => number}
 */
function logGap(a, b) {
  const u = (a - b) / b;
  return Math.abs(u) < 1e-4 ? u * u * (1 / 2 - u / 3) : u - Math.log(a / b);
}

/** @type {Parameter} */
const CLOSED_LEVEL = {
  key: "tau",
  symbol: "τ",
  rule: "from 0 to 1",
  allows: (τ) => 0 <= τ && τ <= 1,
  slider: () => ({ min: 0, max: 1, step: 0.01, initial: 0.75 }),
};

/** @type {Parameter} */
const OPEN_LEVEL = {
  ...CLOSED_LEVEL,
  rule: "strictly between 0 and 1",
  allows: (τ) => 0 < τ && τ < 1,
  slider: () => ({ min: 0.01, max: 0.99, step: 0.01, initial: 0.75 }),
};

/** @type {Parameter} */
const THRESHOLD = {
  key: "delta",
  symbol: "δ",
  rule: "above 0",
  allows: (δ) => δ > 0,
  slider: (step) => ({
    min: step,
    max: snap(100 * step, step),
    step,
    initial: snap(10 * step, step),
  }),
};

/** @type {Record<string, Loss>} */
export const LOSSES = {
  square: {
    value: (θ, y) => (θ - y) ** 2,
    slope: (θ, y) => times(2, minus(θ, y)),
  },
  absolute: {
    value: (θ, y) => Math.abs(θ - y),
    slope: (θ, y, side) => (above(θ, y, side) ? 1 : -1),
  },
  tilted: {
    parameter: CLOSED_LEVEL,
    value: (θ, y, τ) => (θ >= y ? 1 - τ : τ) * Math.abs(θ - y),
    slope: (θ, y, side, τ) => minus(above(θ, y, side) ? 1 : 0, τ),
  },
  fractional: {
    value: (θ, y) => Math.max(θ / y, y / θ) - 1,
    slope: (θ, y, side) => (above(θ, y, side) ? over(1, y) : over(minus(0, y), times(θ, θ))),
  },
  percentage: {
    value: (θ, y) => Math.abs(θ - y) / y,
    slope: (θ, y, side) => over(above(θ, y, side) ? 1 : -1, y),
  },
  expectile: {
    parameter: OPEN_LEVEL,
    value: (θ, y, τ) => (θ >= y ? 1 - τ : τ) * (θ - y) ** 2,
    slope: (θ, y, side, τ) => times(above(θ, y, side) ? minus(1, τ) : τ, times(2, minus(θ, y))),
  },
  huber: {
    parameter: THRESHOLD,
    value: (θ, y, δ) => (Math.abs(θ - y) <= δ ? (θ - y) ** 2 / 2 : δ * (Math.abs(θ - y) - δ / 2)),
    slope: (θ, y, _side, δ) => clip(minus(θ, y), δ),
  },
  poisson: {
    value: (θ, y) => (y > 0 ? y * logGap(θ, y) : θ),
    slope: (θ, y) => over(minus(θ, y), θ),
  },
  gamma: {
    value: (θ, y) => logGap(y, θ),
    slope: (θ, y) => over(minus(θ, y), times(θ, θ)),
  },
  logloss: {
    value: (θ, y) => -(y === 1 ? Math.log(θ) : Math.log1p(-θ)),
    slope: (θ, y) => over(minus(θ, y), times(θ, minus(1, θ))),
  },
  hinge: {
    value: (θ, y) => Math.max(0, 1 - y * θ),
    slope: (θ, y, side) => over(minus(above(θ, y, side) ? 1 : -1, y), 2),
  },
  logistic: {
    reach: 100,
    value: (θ, y) => Math.log1p(Math.exp(-y * θ)),
    slope: (θ, y) => over(minus(0, y), minus(exp(times(y, θ)), -1)),
  },
  exponential: {
    reach: 100,
    value: (θ, y) => Math.exp(-y * θ),
    slope: (θ, y) => over(minus(0, y), exp(times(y, θ))),
  },
};
