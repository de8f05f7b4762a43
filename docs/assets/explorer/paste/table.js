// A paste with several columns. Each is offered, and none is chosen for the reader.
import { counted, quoted } from "../format.js";
import { amended, faulty, readColumn } from "./column.js";
import { gridOf, SPACES } from "./grid.js";
import { about } from "./lines.js";
import { isValue, numeral } from "./numerals.js";

/** @import { Reading } from "./column.js" */
/** @import { Cell } from "./lines.js" */

const MOST_COLUMNS = 100;

/**
 * @param {Cell[]} lines
 * @param {string} delimiter
 * @returns {Reading[]}
 */
export function readTable(lines, delimiter) {
  const { above, body } = gridOf(lines, delimiter);
  if (body.length === 0) return readColumn(lines.slice(0, 1));
  const width = Math.max(...body.map(filledWidth));
  const hasNames = above.some((row) => row.length >= width && filledWidth(row) > 1);
  const start = above.find((row) => row.length > 1);
  // An unquoted comma inside a cell would shift the cells after it.
  if (delimiter === "," && start && !hasNames) {
    const long = body.find((row) => filledWidth(row) > start.length);
    if (long) return [faulty(unevenness(long, start.length))];
  }

  // A short row ends in empty cells only if nothing else could have made it short.
  const isPositional = delimiter === "," ? hasNames : delimiter !== SPACES;
  const rows = body.map((row) =>
    isPositional && width <= MOST_COLUMNS ? padded(row, width) : row.slice(0, width),
  );
  const mayUseCommas = delimiter === ";" || body.flat().some(({ text }) => hasDecimalComma(text));
  const leftOut = above.map(rejoined);
  return readRows(rows, fitting(above, width, delimiter), mayUseCommas).map((reading) =>
    amended(reading, { leftOut }),
  );
}

/**
 * Each column that holds a number, and all the cells together if they may be one sample.
 * @param {Cell[][]} rows
 * @param {Cell[][]} headings
 * @returns {Reading[]}
 */
export function readRows(rows, headings = [], mayUseCommas = false) {
  const width = rows[0].length;
  const cells = rows.flat().filter(({ text }) => text);
  const isSample =
    cells.every(({ text }) => isValue(text)) && (!headings.length || rows.length === 1);
  const uneven = rows.find((row) => row.length !== width);
  const obstacle = uneven
    ? unevenness(uneven, width)
    : width > MOST_COLUMNS && `The explorer takes at most ${MOST_COLUMNS} columns.`;
  const together = isSample ? readColumn(cells, { mayUseCommas }) : [];
  /** @param {string} doubt */
  const all = (doubt) =>
    together.map((reading) => amended(reading, { label: ["every number"], doubt }));
  if (obstacle) return isSample ? all(obstacle) : [faulty(obstacle)];

  const fullest = Math.max(...headings.map(countFilled));
  const names = headings.find((row) => countFilled(row) === fullest) ?? [];
  const columns = rows[0]
    .map((_, i) => ({
      heading: headings.at(-1)?.[i],
      place: i + 1,
      cells: rows.map((row) => row[i]),
    }))
    .filter(({ cells }) => cells.some(({ text }) => text));
  if (columns.length === 1) return readColumn(columns[0].cells, { ...columns[0], mayUseCommas });

  const doubt = `The paste has ${counted(columns.length, "column")}.`;
  const readings = columns
    .filter(({ cells }) => cells.some(({ text }) => numeral(text)))
    .flatMap(({ heading, place, cells }) => {
      const name = `column ${names[place - 1]?.text ? quoted(names[place - 1].text) : place}`;
      const more = { label: [name], notes: [`Used ${name}.`], doubt };
      const setting = { heading, mayUseCommas, mayStartWithYear: !heading };
      return readColumn(cells, setting).map((reading) => amended(reading, more));
    });
  return readings.length > 0 ? [...readings, ...all(doubt)] : readColumn(cells.slice(-1));
}

/**
 * The rows that have a heading for each column. pandas and R print none above the row labels.
 * @type {(above: Cell[][], width: number, delimiter: string) => Cell[][]}
 */
function fitting(above, width, delimiter) {
  return above
    .filter((row) => !row.some(({ text }) => isValue(text)))
    .map((row) => (row.length === width - 1 && width > 2 ? [{ text: "" }, ...row] : row))
    .filter((row) => row.length === width || (row.length > width && delimiter !== SPACES));
}

/** @param {Cell[]} row */
const countFilled = (row) => row.filter(({ text }) => text).length;

/** @param {Cell[]} row */
const filledWidth = (row) => row.findLastIndex(({ text }) => text) + 1;

/** @type {(row: Cell[], width: number) => Cell[]} */
const padded = (row, width) => Array.from({ length: width }, (_, i) => row[i] ?? { text: "" });

/** @param {string} text */
const hasDecimalComma = (text) => text.includes(",") && numeral(text)?.plain.comma !== undefined;

/** @type {(row: Cell[]) => Cell} */
const rejoined = (row) => ({ text: row.map(({ text }) => text).join(" "), line: row[0].line });

/** @type {(row: Cell[], width: number) => string} */
const unevenness = (row, width) =>
  about(rejoined(row), `has ${counted(row.length, "cell")} where the table starts with ${width}.`);
