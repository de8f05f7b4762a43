// A paste cut into rows and cells. The rules here only make the first choices, which the reader
// sees and can change.
import Papa from "../../papaparse/papaparse.js";
import { quoted } from "../format.js";
import { InputError, MOST_POINTS, TOO_MANY } from "../state.js";
import { isYear, numeral } from "./numerals.js";

/** @import { Mark } from "./numerals.js" */

/**
 * @typedef {object} Row
 * @property {number} line
 * @property {string[]} cells
 * @property {string} value The chosen cell as a plain number, or nothing.
 * @property {boolean} isTicked
 * @property {string} doubt Why it was not ticked at first.
 */

/** Each is made a tab first, unless Papa Parse can split at it. */
export const SEPARATORS = {
  tabs: "\t",
  bars: "|",
  semicolons: ";",
  "wide gaps": / {2,}/g,
  commas: ",",
  spaces: /(?<=\d) +|(?<=\S) +(?=[-+(.\p{Sc}]{0,3}\d)/gu,
  "line ends": "\0",
};
/** @typedef {keyof typeof SEPARATORS} Separator */

export const EVERY_CELL = -1;
const MOST_COLUMNS = 100;
// Headings and blank rows come on top of the numbers.
const MOST_ROWS = 2 * MOST_POINTS;
const SUMMARY = /^\W*((grand |sub)?totals?|sum(me)?|gesamt|average|avg|mean|median|all)\W*$/i;

export class Table {
  /** @type {{ line: number, cells: string[] }[]} */
  grid = [];
  /** @type {Row[]} */
  rows = [];
  /** @type {Separator} */
  separator = "line ends";
  /** @type {Mark} */
  mark = "point";
  column = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.split(firstSeparator(text));
  }

  get width() {
    return Math.max(...this.grid.map(({ cells }) => cells.length));
  }

  /** @param {Separator} separator */
  split(separator) {
    this.grid = gridOf(this.text, SEPARATORS[separator]);
    this.separator = separator;
    const numeric = this.grid.filter(({ cells }) => cells.some(numeral));
    const counts = Array.from(
      { length: Math.min(this.width, MOST_COLUMNS) },
      (_, column) => numeric.filter(({ cells }) => numeral(cells[column])).length,
    );
    // The first columns tend to be an index or a date.
    const last = counts.findLastIndex((count) => 2 * count >= Math.max(...counts));
    const isOneRow = numeric.length === 1 && numeric[0].cells.filter(numeral).length > 1;
    this.choose(isOneRow ? EVERY_CELL : last);
  }

  /**
   * @param {number} column
   * @param {Mark} [mark]
   */
  choose(column, mark) {
    const grid =
      column === EVERY_CELL
        ? this.grid.flatMap(({ line, cells }) =>
            cells.filter((cell) => cell.trim()).map((cell) => ({ line, cells: [cell] })),
          )
        : this.grid;
    if (grid.length > MOST_ROWS) throw new InputError(TOO_MANY);
    const place = Math.max(column, 0);
    const numerals = grid.map(({ cells }) => numeral(cells[place]));
    const fitting = (/** @type {Mark} */ mark) => numerals.filter((n) => n?.plain[mark]).length;
    const unit = commonest(numerals.flatMap((found) => found?.unit ?? []));
    const isEuropean = this.separator === "semicolons" || unit === "€";
    const lead = fitting("comma") - fitting("point");
    this.mark = mark ?? (lead > 0 || (lead === 0 && isEuropean) ? "comma" : "point");
    this.column = column;

    const rows = grid.map(({ line, cells }, i) => {
      const value = numerals[i]?.plain[this.mark] ?? "";
      const doubt = !value ? "not a number" : numerals[i]?.unit !== unit ? "another unit" : "";
      return { line, cells, value, doubt };
    });
    const numbers = rows.filter(({ doubt }) => !doubt);
    for (const row of numbers) {
      if (row.cells.some((cell) => cell.length < 50 && SUMMARY.test(cell)))
        row.doubt = "a summary?";
    }
    const [first, last] = [numbers[0], numbers[numbers.length - 1]];
    // Under a merged cell, the row above has no label either.
    const isBare =
      last?.cells.length === 1 || (!last?.cells[0].trim() && numbers.at(-2)?.cells[0].trim());
    if (numbers.length > 2 && isBare && endsInItsSum(numbers.map(({ value }) => value)))
      last.doubt = "a total?";
    const isYearly = numbers.findLastIndex(({ value }) => isYear(value)) === 0;
    if (numbers.length > 1 && first === rows[0] && isYearly) first.doubt = "a heading?";
    this.rows = rows.map((row) => ({ ...row, isTicked: !row.doubt }));
  }

  /** By its heading if the first full row has one. */
  get columnNames() {
    const { width } = this;
    const top = this.grid.find(({ cells }) => cells.length === width)?.cells ?? [];
    return top
      .slice(0, MOST_COLUMNS)
      .map((cell, i) =>
        cell.trim() && !numeral(cell) ? `${i + 1}: ${quoted(cell.trim())}` : `${i + 1}`,
      );
  }
}

/**
 * @param {string} text
 * @param {string | RegExp} separator
 */
function gridOf(text, separator) {
  const [tabbed, delimiter] =
    typeof separator === "string" ? [text, separator] : [text.replace(separator, "\t"), "\t"];
  const options = { delimiter, newline: "\n" };
  const quotedCells = Papa.parse(tabbed.replace(/([,;]) "/g, '$1"'), options);
  // A stray quote or a ditto mark would swallow the rows after it.
  const isDitto = (/** @type {string} */ cell) => cell[0] === delimiter || cell[0] === "\n";
  const { data } =
    quotedCells.errors.length || quotedCells.data.flat().some(isDitto)
      ? Papa.parse(tabbed, { ...options, fastMode: true })
      : quotedCells;
  let next = 1;
  const grid = data
    .map((cells) => {
      const line = next;
      next += cells.join("").split("\n").length;
      return { line, cells };
    })
    .filter(({ cells }) => cells.some((cell) => cell.trim()));
  if (grid.length === 0) throw new InputError("The data need at least one number.");
  if (grid.length > MOST_ROWS) throw new InputError(TOO_MANY);
  if (grid.filter(({ cells }) => cells.length > MOST_COLUMNS).length > 1) {
    throw new InputError(`The explorer takes at most ${MOST_COLUMNS} columns.`);
  }
  return grid;
}

/**
 * @param {string} text
 * @returns {Separator}
 */
function firstSeparator(text) {
  const lines = text.trim().split("\n", 200);
  const data = lines.filter((line) => /\d/.test(line)).map((line) => line.trim());
  const bare = data.map((line) => line.replace(/"[^"]*"/g, "0.5"));
  /** @type {(test: (line: string) => unknown) => boolean} */
  const mostly = (test) => 2 * bare.filter(test).length > bare.length;
  if (text.includes("\t")) return "tabs";
  if (mostly((line) => line.includes("|"))) return "bars";
  if (mostly((line) => line.includes(";"))) return "semicolons";
  if (/\p{L}\w{0,9}"?,"?\p{L}/u.test(lines[0])) return "commas";
  if (mostly(numeral)) return "line ends";
  if (mostly((line) => line.includes("  ") && !line.includes(", "))) return "wide gaps";
  const endsInNumber = mostly((line) => numeral(/[^,] (\S{1,50})$/.exec(line)?.[1]));
  return mostly((line) => line.includes(",")) && !endsInNumber ? "commas" : "spaces";
}

/** @param {string[]} numbers */
export function endsInItsSum(numbers) {
  const sum = numbers.reduce((sum, number) => sum + Number(number), 0);
  return Math.abs(sum / Number(numbers.at(-1)) - 2) < 1e-9;
}

/** @param {string[]} items */
function commonest(items) {
  const counts = new Map(items.map((item) => [item, 0]));
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0].length - b[0].length)[0]?.[0];
}
