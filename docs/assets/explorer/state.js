// What an explorer shows, and the rules that it must obey however it was entered.
import { inFull } from "./format.js";
import { LOSSES } from "./losses.js";

/**
 * @typedef {object} Problem
 * @property {string} loss A key of LOSSES.
 * @property {number} parameter τ or δ. A loss that has neither ignores it.
 * @property {number[]} y
 */

/** A fault in what the reader entered, with a message meant for them. */
export class InputError extends Error {}

export const MOST_POINTS = 10_000;
export const TOO_MANY = "The explorer takes at most 10,000 numbers.";

/**
 * Within these sizes no risk or slope overflows.
 * @param {number} x
 */
export const hasWorkableSize = (x) => 1e-50 <= Math.abs(x) && Math.abs(x) <= 1e50;

/**
 * Whether a number can serve as θ or as a data point.
 * @type {(loss: string, x: number) => boolean}
 */
export const isAllowed = (loss, x) =>
  (x === 0 || hasWorkableSize(x)) && (x > 0 || !LOSSES[loss].positive);

/**
 * Throws an InputError unless the risk of this problem is defined.
 * @param {Problem} problem
 */
export function checkProblem({ loss, parameter, y }) {
  if (y.length === 0) throw new InputError("The data need at least one number.");
  if (y.length > MOST_POINTS) throw new InputError(TOO_MANY);
  for (const value of y) checkDomain(loss, value, "the data hold");
  const wanted = LOSSES[loss].parameter;
  if (wanted && !wanted.allows(parameter)) {
    throw new InputError(`${wanted.symbol} must be ${wanted.rule}, not ${inFull(parameter)}.`);
  }
}

/**
 * @param {string} loss
 * @param {number} value
 * @param {string} subject The words that lead up to the value in a message.
 */
export function checkDomain(loss, value, subject) {
  if (LOSSES[loss].positive && value <= 0) {
    throw new InputError(
      `The ${loss} loss needs numbers above 0, but ${subject} ${inFull(value)}.`,
    );
  }
}
