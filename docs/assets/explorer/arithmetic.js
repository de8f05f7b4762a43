// Arithmetic that is fast on floats, and exact as soon as one operand is a fraction.

/** @typedef {{ top: bigint, bottom: bigint }} Fraction The bottom is positive. Never reduced. */
/** @typedef {number | Fraction} Real */

/**
 * A float means the decimal that it prints as, so 0.28 is 28/100.
 * @param {Real} x
 * @returns {Fraction}
 */
export function exact(x) {
  if (typeof x !== "number") return x;
  if (Number.isSafeInteger(x)) return { top: BigInt(x), bottom: 1n };
  const [mantissa, exponent] = x.toExponential().split("e");
  const [whole, decimals = ""] = mantissa.split(".");
  const power = BigInt(Number(exponent) - decimals.length);
  const digits = BigInt(whole + decimals);
  return power < 0n
    ? { top: digits, bottom: 10n ** -power }
    : { top: digits * 10n ** power, bottom: 1n };
}

/**
 * The nearest float, give or take its last digit.
 * @param {Fraction} x
 */
export function rounded({ top, bottom }) {
  const shift = 72 + 4 * (bottom.toString(16).length - top.toString(16).length);
  const half = Math.trunc(shift / 2); // 2 ** shift itself may overflow
  return Number((top << BigInt(shift)) / bottom) / 2 ** half / 2 ** (shift - half);
}

/** @type {(a: Real, b: Real) => Real} */
export const minus = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a - b : add(exact(a), negate(exact(b)));

/** @type {(a: Real, b: Real) => Real} */
export const times = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a * b : multiply(exact(a), exact(b));

/** @type {(a: Real, positive: Real) => Real} */
export const over = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a / b : multiply(exact(a), invert(exact(b)));

/** @type {(a: Real, b: Real) => boolean} */
export const less = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a < b : precedes(exact(a), exact(b));

/**
 * For a fraction, eˣ to about 60 digits beyond those of x. Only e⁰ is rational, and it is exact.
 * @param {Real} x
 * @returns {Real}
 */
export function exp(x) {
  if (typeof x === "number") return Math.exp(x);
  if (x.top < 0n) return invert(exact(exp(negate(x))));
  const one = x.bottom << 220n;
  let total = 0n;
  for (let term = one, k = 1n; term > 0n; term = (term * x.top) / (x.bottom * k++)) total += term;
  return { top: total, bottom: one };
}

/**
 * Adds like denominators first and the rest in pairs, which keeps the integers short.
 * @param {Fraction[]} terms
 */
export function sum(terms) {
  /** @type {Map<bigint, bigint>} */
  const tops = new Map();
  for (const { top, bottom } of terms) tops.set(bottom, top + (tops.get(bottom) ?? 0n));
  const queue = Array.from(tops, ([bottom, top]) => ({ top, bottom }));
  for (let i = 0; i + 1 < queue.length; i += 2) queue.push(add(queue[i], queue[i + 1]));
  return queue[queue.length - 1];
}

/** @type {(a: Fraction, b: Fraction) => Fraction} */
const add = (a, b) => ({ top: a.top * b.bottom + b.top * a.bottom, bottom: a.bottom * b.bottom });

/** @type {(a: Fraction, b: Fraction) => Fraction} */
const multiply = (a, b) => ({ top: a.top * b.top, bottom: a.bottom * b.bottom });

/** @type {(a: Fraction) => Fraction} */
const negate = ({ top, bottom }) => ({ top: -top, bottom });

/** @type {(positive: Fraction) => Fraction} */
const invert = ({ top, bottom }) => ({ top: bottom, bottom: top });

/** @type {(a: Fraction, b: Fraction) => boolean} */
const precedes = (a, b) => a.top * b.bottom < b.top * a.bottom;
