// Reads the numbers that a reader types or pastes.
import { refuseAmbiguousLine, refuseTable } from "./ambiguity.js";
import { quoted } from "./format.js";
import { hasWorkableSize, InputError, MOST_POINTS, TOO_MANY } from "./state.js";

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const LINE_END = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
const WORD = /[^\s\u0085,;"()[\]{}]+/g;
const MISSING = /^(#?n\/?a|nan|null|none|[+−-]?inf(inity)?|#\S+[!?])$/i;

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

/**
 * @param {string} text
 * @returns {{ y: number[], heading: string | undefined }}
 */
export function readNumbers(text) {
  refuseTooMany(text);
  const lines = text
    .split(LINE_END)
    .map((line, index) => ({ line: line.trim(), index, words: line.match(WORD) ?? [] }))
    .filter(({ words }) => words.length > 0);
  const heading = lines.length > 1 && isHeading(lines[0].words) ? lines.shift() : undefined;

  const rows = lines.map(({ line, index, words }) => {
    try {
      refuseAmbiguousLine(line, lines.length === 1);
      return words.map(readNumber);
    } catch (error) {
      if (error instanceof InputError) error.message = `Line ${index + 1}: ${error.message}`;
      throw error;
    }
  });
  refuseTable(rows, heading?.line ?? "");
  return { y: rows.flat(), heading: heading?.line };
}

/**
 * Stops at the first number too many, however long the text.
 * @param {string} text
 */
function refuseTooMany(text) {
  let count = 0;
  for (const [word] of text.matchAll(WORD)) {
    if (startsLikeNumber(word) && ++count > MOST_POINTS) throw new InputError(TOO_MANY);
  }
}

/** @param {string} word */
const startsLikeNumber = (word) => /^\P{L}{0,3}\d/u.test(word);

/** @param {string[]} words */
const isHeading = (words) =>
  words.some((word) => /\p{L}/u.test(word)) &&
  !words.some((word) => startsLikeNumber(word) || MISSING.test(word));
