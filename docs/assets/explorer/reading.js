// Reads one plain number, from a field or a link. Published links depend on what it accepts.
import { quoted } from "./format.js";
import { hasWorkableSize, InputError } from "./state.js";

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** @param {string} text */
export const isNumber = (text) => NUMBER.test(text);

/** @param {string} text */
export function readNumber(text) {
  const plain = text.trim().replace(/[−–]/g, "-");
  if (plain === "") throw new InputError("A number is missing.");
  if (!NUMBER.test(plain)) throw new InputError(`${quoted(text)} is not a number.`);
  if (!/^[^e]*[1-9]/i.test(plain)) return 0;
  if (!hasWorkableSize(Number(plain))) {
    throw new InputError(`${quoted(text)} is out of range: sizes run from 1e−50 to 1e50.`);
  }
  return Number(plain);
}
