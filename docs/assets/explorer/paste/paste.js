// Every way to read a paste. Unless the first is free of doubt, the reader chooses among them.
import { counted, quoted } from "../format.js";
import { InputError } from "../state.js";
import { isList, readList } from "./code.js";
import { amended, readColumn } from "./column.js";
import { delimitersOf } from "./grid.js";
import { about, faultAt, linesOf, MOST_HEADINGS, SERIES_FOOTER } from "./lines.js";
import { isValue, isWording } from "./numerals.js";
import { maySplit, piecesOf, readApart, readRun, splitUp } from "./runs.js";
import { readTable } from "./table.js";

/** @import { Reading } from "./column.js" */
/** @import { Cell } from "./lines.js" */

/**
 * Throws an InputError if no reading can be used.
 * @param {string} text
 * @returns {Reading[]}
 */
export function readPaste(text) {
  const { lines, leftOut, delimiter } = linesOf(text);
  const isSeries = leftOut.some(({ text }) => SERIES_FOOTER.test(text.trim()));
  const read = isSeries ? readSeries : readLines;
  const readings = delimiter && lines.length > 0 ? readTable(lines, delimiter) : read(lines);
  if (readings.every(({ fault }) => fault)) throw new InputError(readings[0].fault);
  return leaving(leftOut, readings);
}

/**
 * Why the reader must choose, if they must.
 * @param {Reading[]} readings
 */
export const doubtAmong = (readings) => readings.find(({ fault }) => !fault)?.doubt;

/** @param {Reading} reading */
export const nameOf = ({ label }) => label.join(", ").replace(/^./, (first) => first.toUpperCase());

/**
 * What was read and what was left out, in words.
 * @param {Reading} reading
 */
export function account({ y, notes, leftOut = [] }) {
  const lines = leftOut.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const named = lines.slice(0, 4).map(({ text }) => quoted(text.trim()));
  if (lines.length > 4) named.push(counted(lines.length - 4, "more line"));
  const skipped = named.length ? [`Left out ${new Intl.ListFormat("en-GB").format(named)}.`] : [];
  return [`Read ${counted(y.length, "number")}.`, ...notes, ...skipped].join(" ");
}

/**
 * Under the footer of a pandas Series, what stands before the last wide gap is the index.
 * @param {Cell[]} lines
 */
function readSeries(lines) {
  const rows = lines.map(({ text }) => text.trim().split(/\s{2,}/));
  const values = lines.map(({ line }, i) => ({ text: rows[i].at(-1) ?? "", line }));
  const indexed = lines.filter((_, i) => rows[i].length > 1);
  // The values are aligned, so a line that stops short of that gap ends in its index.
  const gap = Math.max(...indexed.map(({ text }) => text.lastIndexOf("  ")));
  const blank = lines.find(({ text }, i) => text.length <= gap && isValue(values[i].text));
  if (blank) throw faultAt(blank, "is an index with no value. Remove the line, or fill it in.");
  const notes = indexed.length > 0 ? ["Used the values, not the index."] : [];
  return readLines(values).map((reading) => amended(reading, { notes }));
}

/**
 * @param {Cell[]} lines
 * @returns {Reading[]}
 */
function readLines(lines) {
  if (lines.length === 0) return readColumn([]);
  const cells = lines.map(asOneCell);
  const top = cells.slice(0, MOST_HEADINGS + 1);
  const start = top.findIndex(({ text }, i) => !isWording(text) || isList(lines.slice(i)));
  if (start < 0) return lines.length === 1 ? readLine(lines[0]) : readTables(lines, cells);

  const [above, body] = [cells.slice(0, start), cells.slice(start)];
  const heading = above.at(-1);
  if (isList(lines.slice(start))) return leaving(above, readList(lines.slice(start)));
  const hasNames = /[\t;|]|,\S/.test(heading?.text ?? "") && !heading?.isQuoted;
  if (hasNames && body.some((cell) => maySplit(cell) || !isValue(cell.text))) {
    return readTables(lines, body);
  }
  if (body.length === 1 && !(heading && isValue(body[0].text))) {
    return leaving(above, readLine(lines[start], heading));
  }
  if (!body.every(({ text }) => isValue(text))) return readTables(lines, body, above);

  // A heading of one word stands over one column.
  if (heading && /^[^\s,]+$/.test(heading.text))
    return leaving(above, readColumn(body, { heading }));
  const apart = () => {
    const columns = readEachWay(body, delimitersOf(body));
    return columns.some(({ fault }) => !fault) ? columns : readApart(body);
  };
  return leaving(above, readRun(body, { heading }, apart));
}

/**
 * Lines that are not all single values: a table, or else loose numbers or a column with a fault.
 * @param {Cell[]} lines
 * @param {Cell[]} body
 * @param {Cell[]} above
 */
function readTables(lines, body, above = []) {
  const delimiters = delimitersOf(lines);
  if (delimiters.length > 0) return readEachWay(lines, delimiters);
  const crowded = body.find(({ text }) => !isValue(text));
  const loose = readApart(body.flatMap(piecesOf));
  if (!crowded || loose[0].fault) return readColumn(body);
  const doubt = about(crowded, "holds several numbers, and most lines hold one.");
  return leaving(above, loose).map((reading) => amended(reading, { doubt }));
}

/** @type {(lines: Cell[], delimiters: string[]) => Reading[]} */
const readEachWay = (lines, delimiters) =>
  delimiters.flatMap((mark) => {
    const label = delimiters.length > 1 ? [`parted by ${mark === "," ? "commas" : "spaces"}`] : [];
    return readTable(lines, mark).map((reading) => amended(reading, { label }));
  });

/**
 * @param {Cell} line
 * @param {Cell} [heading]
 */
function readLine({ text, line }, heading) {
  const [start = "", name = ""] = /^ *(\p{L}[^\t;,:=]{0,80})[\t;,:=]/u.exec(text) ?? [];
  const label = name && isWording(name.trim()) ? [{ text: name, line }] : [];
  const rest = label.length > 0 ? text.slice(start.length) : text;
  const pieces = piecesOf({ text: rest.replaceAll("\u202f", " "), line });
  // On their own, 100 200 300 and 10,20,300 are lists.
  const isPlainList = pieces.length === 1 && /^[^,]*$|,\d\d,/.test(rest) && !/ 0|\u202f/.test(rest);
  const values = isPlainList ? splitUp(pieces) : pieces;
  return leaving(label, readRun(values, { heading: label[0] ?? heading }));
}

/**
 * @param {Cell} line
 * @returns {import("./runs.js").Piece}
 */
function asOneCell({ text, line }) {
  const bare = text.trim().replace(/(?<![,;])[,;]+$/, "");
  const inside = /^"([^"]*)"$/.exec(bare)?.[1];
  return { text: inside?.trim() ?? bare, line, isQuoted: inside !== undefined };
}

/** @type {(lines: Cell[], readings: Reading[]) => Reading[]} */
const leaving = (lines, readings) =>
  readings.map((reading) => amended(reading, { leftOut: lines }));
