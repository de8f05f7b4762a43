// Cuts lines into rows of cells, and tells the headings from the body.
import Papa from "../../papaparse/papaparse.js";
import { faultAt } from "./lines.js";
import { isValue, isWording, isYear } from "./numerals.js";

/** @import { Cell } from "./lines.js" */
/** @typedef {{ above: Cell[][], body: Cell[][] }} Grid */

export const SPACES = " ";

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

/** @type {(lines: Cell[], delimiter: string) => Grid} */
export const gridOf = (lines, delimiter) =>
  delimiter === SPACES ? aligned(lines) : delimited(lines, delimiter);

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
  /** @param {Grid} grid */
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

/** @type {(rows: Cell[][], isHeading: (row: Cell[], index: number) => boolean) => Grid} */
function parted(rows, isHeading) {
  const first = rows.findIndex((row, i) => !isHeading(row, i));
  const start = first < 0 ? rows.length : first;
  return { above: rows.slice(0, start), body: rows.slice(start) };
}
