// Values in a run, along a line or down the page. A comma or a space may join digits or part them.

import { amended, readColumn } from "./column.js";
import { about, refuseTooMany } from "./lines.js";
import { isValue, numeral } from "./numerals.js";

/** @import { Reading } from "./column.js" */
/** @import { Cell } from "./lines.js" */

const QUOTED = /(?<![^\s,;|])(?:"([^"]*)"|'([^']*)')/;
// From the surest separator to the least sure.
const SEPARATORS = [/[\t;|]|,(?= |$)/, /(?<=[\p{L}\p{Sc}%]) (?=[-+.\d])/u, / +/, /,/];
const INNER_SEPARATOR = /(?<![^-+\d])[, ]\d|\d[, ]\d/;

/** @typedef {Cell & { isQuoted?: boolean }} Piece */

/**
 * Cuts a line no further than it must, so that $1,200.50 and 12 kg stay whole.
 * @param {Cell} line
 * @returns {Piece[]}
 */
export function piecesOf({ text, line }) {
  refuseTooMany(text);
  /** @type {(text: string, level: number) => string[]} */
  const cut = (text, level) =>
    level === SEPARATORS.length || (level > 0 && isValue(text))
      ? [text]
      : text
          .split(SEPARATORS[level])
          .flatMap((part) => (part.trim() ? cut(part.trim(), level + 1) : []));
  // Splitting leaves the two groups of QUOTED between the stretches that lie outside quotes.
  return text.split(QUOTED).flatMap((part, i) => {
    if (i % 3 > 0) return part ? [{ text: part.trim(), line, isQuoted: true }] : [];
    return cut(part.trim().replace(i ? /^,/ : /^$/, ""), 0).map((text) => ({ text, line }));
  });
}

/** @param {Piece} piece */
export const maySplit = ({ text, isQuoted }) =>
  !isQuoted && INNER_SEPARATOR.test(text) && !numeral(text)?.unit;

/** @type {(pieces: Piece[], separator?: RegExp) => Piece[]} */
export const splitUp = (pieces, separator = /[, ]/) =>
  pieces.flatMap((piece) =>
    maySplit(piece)
      ? piece.text.split(separator).flatMap((text) => (text ? { ...piece, text } : []))
      : piece,
  );

/**
 * The pieces as they stand, and then the readings that take them apart.
 * @param {Piece[]} pieces
 * @param {import("./column.js").Setting} setting
 * @param {() => Reading[]} [apart]
 * @returns {Reading[]}
 */
export function readRun(pieces, setting, apart = () => readApart(pieces)) {
  const whole = readColumn(pieces, setting);
  const unsure = pieces.find(maySplit);
  if (!unsure) return whole;

  const mark = unsure.text.includes(",") ? "comma" : "space";
  const doubt = about(unsure, `is ambiguous: its ${mark} may lie within a number or between two.`);
  // Both marks in one number, as in 1,200.50, settle it, unless the lines count 1, 2, 3.
  const isSettled =
    pieces.some(({ text }) => /,\d{3}\.\d|\d[.\u202f]\d{3},\d/.test(text)) && !countUp(pieces);
  const others = apart().filter(({ fault }) => !fault);
  if (others.length === 0) return whole;
  return [
    ...whole
      .filter(({ fault }) => !fault)
      .map((reading) =>
        amended(reading, {
          label: [`${mark}s within numbers`],
          doubt: isSettled ? undefined : doubt,
        }),
      ),
    ...others.map((reading) => amended(reading, { doubt })),
  ];
}

/** @param {Piece[]} pieces */
export const readApart = (pieces) =>
  readColumn(splitUp(pieces)).map((reading) => amended(reading, { label: ["every number"] }));

/** @param {Piece[]} pieces */
const countUp = (pieces) =>
  pieces.length > 1 && pieces.every(({ text }, i) => text.startsWith(`${i + 1},`));
