// Reads the numbers that a reader types or pastes. What could mean two things is refused.
import { quoted } from "./format.js";
import { hasWorkableSize, InputError, MOST_POINTS, TOO_MANY } from "./state.js";

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const MINUS = /[−–]/g;
const LINE_END = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
const WORD = /[^\s\u0085,;"()[\]{}]+/g;
const MISSING = /^(#?n\/?a|nan|null|none|inf|infinity)$/i;

/** @param {string} text */
export function readNumber(text) {
  const plain = text.trim().replace(MINUS, "-");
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
 * @returns {{ y: number[], heading: string | undefined, columns: number }}
 */
export function readNumbers(text) {
  refuseTooMany(text);
  const lines = text
    .split(LINE_END)
    .map((line, index) => ({ line: line.trim(), index, words: line.match(WORD) ?? [] }))
    .filter(({ words }) => words.length > 0);
  const heading = lines.length > 1 && isHeading(lines[0].words) ? lines.shift() : undefined;

  const y = lines.flatMap(({ line, index, words }) => {
    try {
      refuseAmbiguity(line.replace(MINUS, "-"), lines.length > 1);
      return words.map(readNumber);
    } catch (error) {
      if (error instanceof InputError) error.message = `Line ${index + 1}: ${error.message}`;
      throw error;
    }
  });

  const isTable = lines.length > 1 && lines.every(({ words }) => words.length > 1);
  const columns =
    isTable && y.length === lines.length * lines[0].words.length ? y.length / lines.length : 1;
  if (heading && columns > 1) {
    throw new InputError(`This is a table with ${columns} columns. Paste the one that you want.`);
  }
  return { y, heading: heading?.line, columns };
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

/**
 * @param {string} line
 * @param {boolean} hasOthers Whether more lines hold numbers.
 */
function refuseAmbiguity(line, hasOthers) {
  /** @type {(pieces: string[], pattern: RegExp, doubt: string) => void} */
  const refuse = (pieces, pattern, doubt) => {
    const piece = pieces.find((text) => pattern.test(text));
    if (piece) throw new InputError(`${quoted(piece)} is ambiguous: ${doubt}`);
  };
  const fix = "Write 1200 or 1.5 for one number, and a comma and a space between two.";

  // In a list such as [1,5] a comma can only separate.
  const runs = line.replace(/\[[^\s"[\];]*\]/g, " ").match(/[^\s;"()[\]{}]+/g) ?? [];
  const pieces = runs.map((run) => run.replace(/,$/, ""));
  const grouped =
    hasOthers || pieces.length > 1
      ? /^[+-]?\d{1,3}(,\d\d|,\d{3})*,\d{3}(\.\d*)?$/ // also 12,34,567, as in India
      : /^[+-]?\d{1,3}(,\d{3})+(\.\d*)?$/;
  refuse(pieces, grouped, `its comma may mark thousands. ${fix}`);
  refuse(
    pieces,
    /^[+-]?(\d+|\d{1,3}(\.\d{3})+),\d+(e[+-]?\d+)?$/i,
    `it may hold a decimal comma. ${fix}`,
  );

  // Alone, 100 200 300 is a list. Beside other separators, or as 1 000, it may be one number.
  const cells = line.split(/[\t,;"()[\]{}]/).map((cell) => cell.trim());
  const alone = !hasOthers && cells.filter(Boolean).length === 1;
  const suspects = cells.filter((cell) => !alone || /[^\S ]| 0/.test(cell));
  refuse(suspects, /^[+-]?\d{1,3}(\s\d{3})+(\.\d*)?$/, `its space may mark thousands. ${fix}`);

  if (hasOthers || cells.filter(Boolean).length > 1) {
    refuse(
      line.match(/\([^\s(),;]+\)/g) ?? [],
      /^\([\d.]+\)$/,
      "in accounts, brackets make a number negative. Write it with its sign.",
    );
  }
  refuse([line], /^\[\d+\]\s+[-\d]/, "it seems to start with a row number. Remove that.");
}
