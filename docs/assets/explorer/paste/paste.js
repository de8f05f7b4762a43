// A paste with one reading gives its numbers. Any other gives a table for the reader to check.
import { counted, inFull, quoted } from "../format.js";
import { isNumber, readNumber } from "../reading.js";
import { InputError, MOST_POINTS, TOO_MANY } from "../state.js";
import { rowsOfList } from "./code.js";
import { isYear, numeral } from "./numerals.js";
import { endsInItsSum, Table } from "./table.js";

/** @typedef {{ y: number[], account: string }} Reading */
/** @typedef {{ text: string, line: number }} Value */

export const MOST_CHARACTERS = 1_000_000;
export const TOO_LONG = "The explorer takes a paste of at most 1,000,000 characters.";

const SHORTENED = /(?<![^\s,[])(\.\.\.|(?<!,)\.\.|…|⋮)(?![^\s,\]])|^# .{0,12}\d more rows/m;
// Words, in which a number is a year or part of a name such as x1.
const HEADING = /^\[?\p{L}([^\d\t;|,]|, |(?<=\p{L})\d|(19|20)\d\d(?!\d))*$/u;
const NOT_A_HEADING = /^(nan?|n\/a|null|none|missing|inf(inity)?)$/i;

/**
 * @param {string} paste
 * @returns {Reading | Table}
 */
export function readPaste(paste) {
  if (paste.length > MOST_CHARACTERS) throw new InputError(TOO_LONG);
  const text = plainCharacters(paste);
  // In a spreadsheet, dots mark a missing value.
  const dots = !text.includes("\t") && SHORTENED.exec(text)?.[0];
  if (dots) {
    throw new InputError(
      `${quoted(dots)} stands for values that were not printed. Paste the data in full.`,
    );
  }
  const rows = rowsOfList(text.trim());
  if (!rows) return readPlain(text) ?? new Table(text);
  const cells = rows.flat();
  const isFlat = rows.length === 1 || rows.length === cells.length;
  if (isFlat && cells.every(isNumber)) return readValues(cells.map((text) => ({ text, line: 0 })));
  return new Table(rows.map((row) => row.join("\t")).join("\n"));
}

/**
 * One line of bare numbers, or one on each line, perhaps under a heading.
 * @param {string} text
 */
function readPlain(text) {
  const lines = text
    .split("\n")
    .map((text, index) => ({ text: text.trim(), line: index + 1, isIndented: text[0] === "\t" }))
    .filter(({ text }) => text);
  const top = lines[0]?.text ?? "";
  const hasHeading =
    lines.length > 1 &&
    top.length < 200 &&
    HEADING.test(top) &&
    !NOT_A_HEADING.test(top) &&
    !numeral(top);
  const body = lines.slice(hasHeading ? 1 : 0);
  const isRow = body.length === 1 && !(hasHeading && top.includes(" "));
  const values = body.flatMap(({ text, line }) =>
    (isRow ? piecesOf(text) : [text.replace(/[,;]$/, "")]).map((text) => ({ text, line })),
  );
  const texts = values.map(({ text }) => text);
  const mayHaveThousands = (/** @type {string} */ text) => numeral(text)?.plain.comma;
  const isFromSheet = !isRow || body[0].text.includes("\t");
  const isInDoubt =
    !texts.every(isNumber) ||
    body.some(({ isIndented }) => isIndented !== body[0].isIndented) ||
    texts.some((text) => /^0\d/.test(text)) ||
    (texts.some((text) => text.includes(".")) && texts.every(mayHaveThousands)) ||
    (isFromSheet && !hasHeading && isYear(texts[0]) && !texts.every(isYear)) ||
    (isFromSheet && texts.length > 3 && endsInItsSum(texts));
  return isInDoubt ? undefined : readValues(values, hasHeading ? [quoted(top)] : []);
}

/**
 * A piece that may be one number, such as 1,5 or 1 200, stays whole. 10,20,300 and 100 200 are lists.
 * @param {string} line
 */
function piecesOf(line) {
  const pieces = line.split(/[\t;]|,(?= |$)/).map((piece) => piece.trim());
  return pieces
    .flatMap((piece) => (pieces.length > 1 && numeral(piece) ? piece : piece.split(" ")))
    .flatMap((piece) => (numeral(piece) && !/,\d\d,/.test(piece) ? piece : piece.split(",")))
    .filter(Boolean);
}

/** The cause of a refusal, which knows its line. */
export class LineError extends InputError {
  /**
   * @param {number} line
   * @param {string} cause
   */
  constructor(line, cause) {
    super(line ? `Line ${line}: ${cause}` : cause);
    this.line = line;
  }
}

/**
 * @param {Value[]} values
 * @param {string[]} leftOut
 * @returns {Reading}
 */
export function readValues(values, leftOut = []) {
  if (values.length === 0) throw new InputError("The data need at least one number.");
  if (values.length > MOST_POINTS) throw new InputError(TOO_MANY);
  const account = [`Read ${counted(values.length, "number")}.`];
  const y = values.map(({ text, line }) => {
    try {
      const number = readNumber(text);
      if (digitsOf(text) === digitsOf(String(number))) return number;
      const rounding = `${quoted(text)} has too many digits, and becomes ${inFull(number)}`;
      // Printed floats often have surplus decimals. A whole number means every digit.
      if (!/[.e]/i.test(text)) throw new InputError(`${rounding}. Use the package for it.`);
      account[1] ??= `${rounding}.`;
      return number;
    } catch (error) {
      throw error instanceof InputError ? new LineError(line, error.message) : error;
    }
  });
  if (leftOut.length > 0) account.push(`Left out ${leftOut.join(", ")}.`);
  return { y, account: account.join(" ") };
}

/** @param {string} number */
const digitsOf = (number) => /[1-9](\d*[1-9])?/.exec(number.replace(/e.*|\D/gi, ""))?.[0];

/**
 * Not Unicode's own normal form, which would turn 10² into 102.
 * @param {string} text
 */
const plainCharacters = (text) =>
  text
    .replace(/\r\n|[\v\f\r\u0085\u2028\u2029]/g, "\n")
    .replace(/\p{Cf}|^```\w*$/gmu, "")
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[−–]/g, "-")
    .replace(/[│┆]/g, "|")
    .replace(/(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))|([^\P{Zs} ])/gu, (_, other) =>
      other ? " " : "\u202f",
    );
