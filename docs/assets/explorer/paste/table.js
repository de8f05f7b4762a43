// A paste with several columns. Each is offered, and none is chosen for the reader.
import Papa from "../../papaparse/papaparse.js";
import { counted, quoted } from "../format.js";
import { amended, faulty, readColumn } from "./column.js";
import { about, faultAt } from "./lines.js";
import { isValue, isWording, isYear, numeral } from "./numerals.js";

/** @import { Reading } from "./column.js" */
/** @import { Cell } from "./lines.js" */

const MOST_COLUMNS = 100;
const SPACES = " ";

/**
 * The delimiters that may part the columns: one, none, or for “Item 1,5” two.
 * @param {Cell[]} lines
 */
export function delimitersOf(lines) {
  const texts = lines
    .map(({ text }) => text.replace(/"[^"]*"/g, "0").trim())
    .filter((text) => /\d/.test(text));
  /** @param {(text: string) => boolean} test */
  const mostly = (test) => 2 * texts.filter(test).length > texts.length;
  const found = ["\t", "|", ";", ",", SPACES].find((mark) => mostly((text) => text.includes(mark)));
  if (found !== ",") return found ? [found] : [];
  /** @param {RegExp} gap */
  const endsInNumberAfter = (gap) =>
    mostly((text) => gap.test(text) && isValue(text.slice(text.lastIndexOf(" ") + 1)));
  if (endsInNumberAfter(/[^, ] {2,}[^, ]\S*$/)) return [SPACES];
  return endsInNumberAfter(/[^, ] [^, ]\S*$/) ? [SPACES, ","] : [","];
}

/**
 * @param {Cell[]} lines
 * @param {string} delimiter
 * @returns {Reading[]}
 */
export function readTable(lines, delimiter) {
  const { above, body } = delimiter === SPACES ? aligned(lines) : delimited(lines, delimiter);
  if (body.length === 0) return readColumn(lines.slice(0, 1));
  const width = Math.max(...body.map(filledWidth));
  const names = above.findLast((row) => row.length >= width && filledWidth(row) > 1);
  // An unquoted comma inside a cell, or a gap between spaces, would shift the cells after it.
  const expected = delimiter === "," && above.find((row) => row.length > 1 && !names)?.length;
  const long = expected && body.find((row) => filledWidth(row) > expected);
  if (long) return [faulty(unevenness(long, expected))];

  const isPositional = delimiter !== SPACES && (delimiter !== "," || names !== undefined);
  const mayUseCommas = delimiter === ";" || body.flat().some(({ text }) => hasDecimalComma(text));
  const rows = isPositional
    ? body.map((row) => padded(row, width))
    : body.map((row) => row.slice(0, width));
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
 * @param {Cell[]} lines
 * @param {string} delimiter
 */
function delimited(lines, delimiter) {
  const text = lines.map(({ text }) => text.replace(/(^|[,;]) +"/g, '$1"')).join("\n");
  const { data, errors } = Papa.parse(text, { delimiter, newline: "\n" });
  let next = 0;
  const rows = data.map((row, index) => {
    const start = lines[next];
    if (errors[0]?.row === index) throw faultAt(start, "has a quote that does not end its cell.");
    next += row.join("").split("\n").length;
    const cells = row.map((cell) => ({ text: cell.trim(), line: start.line }));
    return delimiter === "|" && !cells[0].text ? cells.slice(1) : cells;
  });
  return parted(rows, (row) => !row.some(({ text }) => isValue(text)));
}

/**
 * Columns lined up with spaces. If names hold spaces too, only the wider gaps part them.
 * @param {Cell[]} lines
 */
function aligned(lines) {
  const [narrow, wide] = [/[ \t]+/, /[ \t]{2,}/].map((gap) => {
    const rows = lines.map(({ text, line }) =>
      text
        .trim()
        .split(gap)
        .map((text) => ({ text: text.replace(/^"(.*)"$|[,;]$/, "$1"), line })),
    );
    return parted(rows, (row, i) => isTitle(row, rows[i + 1] ?? []));
  });
  /** @param {{ body: Cell[][] }} table */
  const isEven = ({ body }) => body.every((row) => row.length > 1 && row.length === body[0].length);
  return !isEven(narrow) && wide.body.length > 0 && isEven(wide) ? wide : narrow;
}

/**
 * “Sales 2024” is a title, unless the next line is like it. So are 0 1 2 and years, from pandas.
 * @param {Cell[]} row
 * @param {Cell[]} next
 */
function isTitle(row, next) {
  if (row.length + 1 === next.length && row.every(({ text }, i) => text === `${i}` || isYear(text)))
    return true;
  const values = row.filter(({ text }) => isValue(text));
  const isDated = values.every(({ text }) => isYear(text.replace(/[()]/g, "")));
  const isUnlike = isWording(row[0].text) && next.length > 0 && isValue(next[0].text);
  return values.length === 0 || (isDated && isUnlike);
}

/** @type {(rows: Cell[][], isHeading: (row: Cell[], index: number) => boolean) => { above: Cell[][], body: Cell[][] }} */
function parted(rows, isHeading) {
  const first = rows.findIndex((row, i) => !isHeading(row, i));
  const start = first < 0 ? rows.length : first;
  return { above: rows.slice(0, start), body: rows.slice(start) };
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
