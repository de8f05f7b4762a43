// Numbers and pasted text as a reader sees them.

/** @param {number} x */
export const inFull = (x) => String(x).replace("+", "").replaceAll("-", "−");

/**
 * @param {number} x
 * @param {number} digits How many significant digits to keep.
 */
export function brief(x, digits = 4) {
  const kept = Number(x.toPrecision(digits));
  const unwieldy = kept !== 0 && (Math.abs(kept) < 1e-4 || Math.abs(kept) >= 10 ** (digits + 2));
  return (unwieldy ? kept.toExponential() : String(kept)).replace("+", "").replaceAll("-", "−");
}

/** @param {string} text */
export const quoted = (text) => `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(numbers: number[], most: number) => string} */
export const firstFew = (numbers, most) =>
  numbers.slice(0, most).map(inFull).join(", ") + (numbers.length > most ? ", …" : "");
