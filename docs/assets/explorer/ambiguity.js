// Pasted text that could mean two things. Each kind is refused with its cause and a way out.
import { quoted } from "./format.js";
import { InputError } from "./state.js";

const THOUSANDS = /^[+−–-]?\d{1,3}(,\d{3})+(\.\d*)?$/;
const LAKHS = /^[+−–-]?\d\d?(,\d\d)+,\d{3}(\.\d*)?$/;
const DECIMAL_COMMA = /^[+−–-]?(\d*|\d{1,3}(\.\d{3})+),\d+(e[+−–-]?\d+)?$/i;
const SPACED_THOUSANDS = /^[+−–-]?\d{1,3}(\s\d{3})+(\.\d*)?$/;
const ONE_OR_TWO = "Write 1200 or 1.5 for one number, and a comma and a space between two.";

/**
 * @param {string} line
 * @param {boolean} isOnlyLine
 */
export function refuseAmbiguousLine(line, isOnlyLine) {
  // In a list such as [1,5] a comma can only separate.
  const outsideLists = line.replace(/\[[^\s"[\];]*\]/g, " ");
  const runs = (outsideLists.match(/[^\s;"()[\]{}]+/g) ?? []).map((run) => run.replace(/,$/, ""));
  const cells = line.split(/[\t,;"()[\]{}]/).flatMap((cell) => cell.trim() || []);

  refuse(runs, THOUSANDS, `its comma may mark thousands. ${ONE_OR_TWO}`);
  refuse(runs, DECIMAL_COMMA, `it may hold a decimal comma. ${ONE_OR_TWO}`);
  // On their own, 10,20,300 and 100 200 300 are lists. Beside others, each may be one number.
  if (!isOnlyLine || runs.length > 1) {
    refuse(runs, LAKHS, `its commas may mark thousands. ${ONE_OR_TWO}`);
  }
  const isOnlyCell = isOnlyLine && cells.length === 1;
  if (!isOnlyCell || /[^\S ]| 0/.test(cells[0])) {
    refuse(cells, SPACED_THOUSANDS, `its space may mark thousands. ${ONE_OR_TWO}`);
  }
  if (!isOnlyCell) {
    const cause = "in accounts, brackets make a number negative. Write it with its sign.";
    refuse(line.match(/\([^\s(),;]+\)/g) ?? [], /^\([\d.]+\)$/, cause);
  }
  refuse([line], /^\[\d+\]\s+[\d−–-]/, "it seems to start with a row number. Remove that.");
}

/**
 * Several numbers to a line are one sample, unless names or row numbers show them to be a table.
 * @param {number[][]} rows
 * @param {string} heading
 */
export function refuseTable(rows, heading) {
  const width = Math.max(...rows.map((row) => row.length));
  if (rows.length < 2 || width < 2) return;
  const hasNames = /[\t,;]/.test(heading) || heading.split(/\s+/).length === width;
  const [[first]] = rows;
  const hasRowNumbers =
    rows.length > 2 && (first === 0 || first === 1) && rows.every((row, i) => row[0] === first + i);
  if (hasNames || hasRowNumbers) {
    const sign = hasNames ? "named columns" : "row numbers";
    throw new InputError(`This looks like a table with ${sign}. Paste one column of it.`);
  }
}

/** @type {(pieces: string[], pattern: RegExp, cause: string) => void} */
function refuse(pieces, pattern, cause) {
  const piece = pieces.find((text) => pattern.test(text));
  if (piece) throw new InputError(`${quoted(piece)} is ambiguous: ${cause}`);
}
