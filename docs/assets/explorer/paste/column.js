// The ways to read a run of cells as one sample.
import { counted, quoted } from "../format.js";
import { readNumber } from "../reading.js";
import { InputError, MOST_POINTS, TOO_MANY } from "../state.js";
import { about, faultAt, SHORTENED } from "./lines.js";
import { hasAccountantsMinus, isMissing, isYear, MARKS, numeral } from "./numerals.js";

/** @import { Cell } from "./lines.js" */
/** @import { Mark, Numeral } from "./numerals.js" */

/**
 * @typedef {object} Reading
 * @property {number[]} y
 * @property {string[]} label What tells it from the other readings of the paste.
 * @property {string[]} notes What was assumed or left out, in sentences.
 * @property {Cell[]} [leftOut] Headings and other lines that hold no data.
 * @property {string} [doubt] Why the reader must confirm it.
 * @property {string} [fault] Why it cannot be used.
 */

/**
 * @typedef {object} Setting What the rest of the paste says about a column.
 * @property {Cell} [heading] The cell above it.
 * @property {boolean} [mayStartWithYear] A year at its top may be its heading.
 * @property {boolean} [mayUseCommas] 1.200 may be twelve hundred.
 */

/**
 * At least one reading, though it may be only a fault.
 * @param {Cell[]} cells
 * @param {Setting} setting
 * @returns {Reading[]}
 */
export function readColumn(cells, setting = {}) {
  try {
    const filled = cells.filter(({ text }) => text !== "");
    const empty = cells.length - filled.length;
    const notes = empty ? [`Left out ${counted(empty, "empty cell")}.`] : [];
    return withFirstCell(filled, setting).map((reading) => amended(reading, { notes }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [faulty(error.message)];
  }
}

/** @type {(fault: string) => Reading} */
export const faulty = (fault) => ({ y: [], label: [], notes: [], fault });

/** @type {(reading: Reading, more: Partial<Reading>) => Reading} */
export const amended = (reading, { label = [], notes = [], leftOut = [], doubt }) => ({
  ...reading,
  label: [...label, ...reading.label],
  notes: [...notes, ...reading.notes],
  leftOut: [...leftOut, ...(reading.leftOut ?? [])],
  doubt: doubt ?? reading.doubt,
});

/**
 * Whether the top of a column is a heading or a value is never guessed.
 * @param {Cell[]} cells
 * @param {Setting} setting
 */
function withFirstCell(cells, setting) {
  if (cells.length > MOST_POINTS + 1) throw new InputError(TOO_MANY);
  const [first, ...rest] = cells;
  const { heading, mayStartWithYear } = setting;
  const unsure = "may be a heading or a value.";
  const top = numeral(first?.text ?? "");
  const standsOut =
    top !== undefined &&
    rest.length > 0 &&
    ((top.unit && rest.every(({ text }) => !numeral(text)?.unit)) ||
      (mayStartWithYear && isYear(first.text) && !rest.some(({ text }) => isYear(text))));

  /** @type {(cell: Cell, values: Cell[], leftOut: Cell[]) => Reading[]} */
  const without = (cell, values, leftOut) =>
    withoutMissing(values, setting).map((reading) =>
      amended(reading, {
        label: [`without ${quoted(cell.text)}`],
        leftOut,
        doubt: about(cell, unsure),
      }),
    );

  if (standsOut) {
    const bare = { ...first, text: first.text.replace(top.unit, "").replace(/ +/, "").trim() };
    const more = { label: [`with ${quoted(first.text)}`], doubt: about(first, unsure) };
    return [
      ...withoutMissing([bare, ...rest], setting).map((reading) => amended(reading, more)),
      ...without(first, rest, [first]),
    ];
  }
  const numbers = heading?.text.match(/(?<![\p{L}\d.])\d[\d.]*/gu) ?? [];
  if (heading && !numbers.every(isYear)) return without(heading, cells, []);
  return withoutMissing(cells, setting);
}

/**
 * @param {Cell[]} cells
 * @param {Setting} setting
 */
function withoutMissing(cells, setting) {
  const missing = cells.filter(({ text }) => isMissing(text));
  if (missing.length === 0) return underEachMark(cells, setting);
  if (missing.length === cells.length) throw faultAt(missing[0], "is not a number.");
  const count = counted(missing.length, "missing value");
  const more = {
    label: [`without ${count}`],
    notes: [`Left out ${count}.`],
    doubt: about(missing[0], "is not a number."),
  };
  const present = cells.filter(({ text }) => !isMissing(text));
  return underEachMark(present, setting).map((reading) => amended(reading, more));
}

/**
 * One reading for each decimal mark that fits the whole column and gives other numbers.
 * @param {Cell[]} cells
 * @param {Setting} setting
 * @returns {Reading[]}
 */
function underEachMark(cells, { mayUseCommas }) {
  if (cells.length === 0) throw new InputError("The data need at least one number.");
  if (cells.length > MOST_POINTS) throw new InputError(TOO_MANY);
  const numerals = cells.map(numeralIn);
  const { unit } = numerals[0];
  const other = cells[numerals.findIndex((numeral) => numeral.unit !== unit)];
  if (other) {
    throw faultAt(other, `and ${quoted(cells[0].text)} differ in their unit. Use one for all.`);
  }

  const misfits = MARKS.map((mark) => cells[numerals.findIndex(({ plain }) => !plain[mark])]);
  const marks = MARKS.filter((_, i) => !misfits[i]);
  if (marks.length === 0) {
    throw faultAt(misfits[0], `and ${quoted(misfits[1].text)} differ in their decimal mark.`);
  }
  const readings = marks.map((mark) => underMark(cells, numerals, mark));
  const disputed = cells[numerals.findIndex(({ plain }) => plain.point !== plain.comma)];
  const hasCommas = numerals.some(({ digits }) => digits.includes(","));
  const isPoint = /^(US)?[$£¥₹]$/.test(unit) || !(hasCommas || mayUseCommas || unit === "€");
  if (marks.length === 1 || !disputed || isPoint) return [readings[0]];
  const doubt = about(disputed, "is ambiguous: its mark may set off thousands or decimals.");
  return readings.map((reading, i) => amended(reading, { label: [`decimal ${marks[i]}`], doubt }));
}

/**
 * @param {Cell[]} cells
 * @param {Numeral[]} numerals
 * @param {Mark} mark
 * @returns {Reading}
 */
function underMark(cells, numerals, mark) {
  const y = numerals.map(({ plain }, i) => {
    try {
      return readNumber(plain[mark] ?? "");
    } catch (error) {
      if (error instanceof InputError && cells[i].line) {
        error.message = `Line ${cells[i].line}: ${error.message}`;
      }
      throw error;
    }
  });
  const notes = [];
  const reworded = numerals.findIndex(({ digits }) =>
    (mark === "point" ? /[^\d.]/ : /\D/).test(digits),
  );
  if (reworded >= 0) notes.push(`Took ${quoted(cells[reworded].text)} as ${y[reworded]}.`);
  if (numerals[0].unit) notes.push(`Left out the unit ${quoted(numerals[0].unit)}.`);
  return { y, label: [], notes };
}

/** @param {Cell} cell */
function numeralIn(cell) {
  const found = numeral(cell.text);
  if (found) return found;
  if (hasAccountantsMinus(cell.text)) {
    const sign = cell.text.endsWith("-") ? "a minus at the end makes" : "brackets make";
    const cause = `in accounts, ${sign} a number negative. Write its sign in front.`;
    throw faultAt(cell, `is ambiguous: ${cause}`);
  }
  throw faultAt(cell, /^(\.\.\.?|…)$/.test(cell.text) ? SHORTENED : "is not a number.");
}
