// The lines of a paste, less what programs and people put around their data.
import { quoted } from "../format.js";
import { InputError, MOST_POINTS, TOO_MANY } from "../state.js";
import { isValue, isWording } from "./numerals.js";

/** @typedef {{ text: string, line?: number }} Cell A line, or a piece of one. */

export const MOST_CHARACTERS = 1_000_000;
export const TOO_LONG = "The explorer takes a paste of at most 1,000,000 characters.";
export const SHORTENED = "stands for values that were not printed. Paste the data in full.";
export const MOST_HEADINGS = 20;
export const SERIES_FOOTER = /^((Name|Length|Freq): .*, )?dtype: \S+$/;

const LINE_END = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
const BLANK = /^[\s,;"|]*$/;
const DECORATION = /^(```\w*|~~~|Out\[\d+\]:|(?=.*--)[|+][-=:|+ ]*|={3,}|[─-╿]+)$/;
const REMARK = /^(# |>>> |\[\d+ rows x \d+ columns\]$)/;
const ELLIPSIS = /^((\.{2,3}|…|⋮)(\s+|$))+$|^# .{0,12}\d more rows/;
const TOTAL = /^[\s,;"|]*((grand |sub)?totals?|sum):?"?(\s*[,;|\t]|\s+[^\p{L}\s])/iu;

/**
 * @param {string} text
 * @returns {{ lines: Cell[], leftOut: Cell[], delimiter: string | undefined }}
 */
export function linesOf(text) {
  if (text.length > MOST_CHARACTERS) throw new InputError(TOO_LONG);
  const all = plainCharacters(text)
    .split(LINE_END)
    .map((text, index) => ({ text: text.trimEnd(), line: index + 1 }));
  const preamble = preambleLength(all);
  const filled = all.filter(({ text }) => !BLANK.test(text) && !DECORATION.test(text.trim()));
  if (filled.length > MOST_POINTS + 2 * MOST_HEADINGS) throw new InputError(TOO_MANY);

  const dots = filled.find(({ text }) => text.length < 2000 && ELLIPSIS.test(text.trim()));
  if (dots) throw faultAt(dots, SHORTENED);

  const delimiter = /^"?sep=(.)/i.exec(filled[0]?.text ?? "")?.[1];
  if (delimiter) filled.shift();
  const firstNumber = filled.findIndex(({ text }) => /\d/.test(text));
  /** @type {(line: Required<Cell>, index: number) => boolean} */
  const isAside = ({ text, line }, index) =>
    line <= preamble ||
    SERIES_FOOTER.test(text.trim()) ||
    (REMARK.test(text.trim()) && !/^# [,;\t]/.test(text)) ||
    (index > firstNumber && TOTAL.test(text) && followsData(filled[index - 1]));
  const leftOut = filled.filter(isAside);
  return { lines: filled.filter((line, index) => !isAside(line, index)), leftOut, delimiter };
}

/**
 * Stops at the first number too many, however long the text. A number may have several parts.
 * @param {string} text
 */
export function refuseTooMany(text) {
  let parts = 0;
  for (const _ of text.matchAll(/[^\s,;()[\]]+|[([]/g)) {
    if (++parts > 5 * MOST_POINTS) throw new InputError(TOO_MANY);
  }
}

/** @type {(cell: Cell, complaint: string) => string} */
export const about = ({ text, line }, complaint) =>
  `${line ? `Line ${line}: ` : ""}${quoted(text.trim())} ${complaint}`;

/** @type {(cell: Cell, complaint: string) => InputError} */
export const faultAt = (cell, complaint) => new InputError(about(cell, complaint));

/** @param {Cell | undefined} line */
const followsData = (line) => line?.text.split(/[\s,;|"]+/).some(isValue) ?? false;

/**
 * Not Unicode's own normal form, which would turn 10² into 102.
 * @param {string} text
 */
const plainCharacters = (text) =>
  text
    .replace(/\p{Cf}/gu, "")
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[−–]/g, "-")
    .replace(/[│┆]/g, "|")
    .replace(/(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))|([^\P{Zs} ])/gu, (_, other) =>
      other ? " " : "\u202f",
    );

/**
 * How many lines of titles and export details stand above a blank line and the true heading.
 * @param {Cell[]} lines
 */
function preambleLength(lines) {
  const top = lines.slice(0, MOST_HEADINGS).map(({ text }) => text.trim());
  const words = top.map((text) => text.split(/[\s,;|"]+/).filter(Boolean));
  const heading = words.findIndex(
    (line, i) => line.length > 0 && words[i - 1]?.length === 0 && line.every(isWording),
  );
  const above = words.slice(0, Math.max(heading, 0));
  return above.every(([first]) => !first || isWording(first)) ? above.length : 0;
}
