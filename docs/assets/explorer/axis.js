// The stretch of the number line in view, and round numbers along it.

/** @typedef {{ min: number, max: number }} Range */

/** @type {(values: number[]) => Range} */
export const extent = (values) => ({ min: Math.min(...values), max: Math.max(...values) });

/**
 * A view of all the values with room at both ends. The current one stays if it still serves.
 * @param {number[]} values
 * @param {Range} [current]
 * @returns {Range}
 */
export function fit(values, current) {
  const { min, max } = extent(values);
  if (current) {
    const width = current.max - current.min;
    const hasRoom = Math.min(min - current.min, current.max - max) >= 0.03 * width;
    if (hasRoom && (min === max || max - min >= 0.3 * width)) return current;
  }
  // Floats hold too few digits to draw a view much narrower than this.
  const spread = min === max ? 4 * Math.abs(max) || 4 : Math.max(max - min, 1e-11 * Math.abs(max));
  return { min: min - 0.16 * spread, max: max + 0.16 * spread };
}

/**
 * The finest step of 1, 2 or 5 times a power of ten that cuts a range into at most `parts`.
 * @param {Range} range
 */
export function stepOf({ min, max }, parts = 200) {
  const least = (max - min) / parts;
  const power = Math.floor(Math.log10(least));
  return Math.min(...[1, 2, 5, 10].map((n) => Number(`${n}e${power}`)).filter((x) => x >= least));
}

/** @type {(x: number, step: number) => number} */
export const snap = (x, step) => Number((Math.round(x / step) * step).toPrecision(15));

/** @type {(x: number, range: Range) => number} */
export const clamp = (x, { min, max }) => Math.min(Math.max(x, min), max);

/**
 * @param {Range} range
 * @param {number} parts
 */
export function ticks(range, parts) {
  const step = stepOf(range, parts);
  const first = Math.ceil(range.min / step);
  const length = Math.floor(range.max / step) - first + 1;
  return Array.from({ length }, (_, i) => snap((first + i) * step, step));
}

/**
 * How many significant digits tell apart the numbers in a range.
 * @param {Range} range
 */
export function digitsFor({ min, max }) {
  const size = Math.max(-min, max);
  return clamp(4 + Math.floor(Math.log10(size / (max - min))), { min: 4, max: 16 });
}

/**
 * The linear map that takes a range to `from` … `to`.
 * @type {(range: Range, from: number, to: number) => (x: number) => number}
 */
export const scale = (range, from, to) => (x) =>
  from + ((x - range.min) / (range.max - range.min)) * (to - from);
