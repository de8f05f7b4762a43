// Lists as Python, NumPy, R and their like write and print them.
import { readColumn } from "./column.js";
import { refuseTooMany } from "./lines.js";
import { hasAccountantsMinus } from "./numerals.js";
import { piecesOf, readRun, splitUp } from "./runs.js";
import { readRows } from "./table.js";

/** @import { Cell } from "./lines.js" */

const NAMING = /^(Out\[\d+\]: *|[\w.]{1,80} *(=|<-) *)/;
const CALL = /\b(?:\w{1,12}\.)?(?:(?:as)?array|tensor|matrix|Series|Index|list|tuple|c)\(/gi;
const SCALAR = /\b(?:(?:np\.|numpy\.)?(?:float|u?int)\d*|Decimal)\(['"]?([^()'"]*)['"]?\)/g;
const OPTION =
  /, *(?:dtype|name|index|shape|device|requires_grad) ?= ?(?:\([^()]*\)|\[[^[\]]*\]|[^,()]*)/g;
const R_POSITION = /^ *\[\d+\] +(?=\S)/;

/**
 * Whether a list starts on the first of these lines and ends on the last.
 * @param {Cell[]} lines
 */
export function isList(lines) {
  if (lines.every(({ text }) => R_POSITION.test(text))) return true;
  const start = lines[0].text.trim().replace(NAMING, "").replace(CALL, "[");
  return (
    /^[[({](?!\p{L}[^\d,]*[\])]$)/u.test(start) && /[\])}];?$/.test(lines[lines.length - 1].text)
  );
}

/** @param {Cell[]} lines */
export function readList(lines) {
  const text = lines.map(({ text }) => text.replace(R_POSITION, "").trim()).join("\n");
  refuseTooMany(text);
  const code = text
    .replace(NAMING, "")
    .replace(SCALAR, "$1")
    .replace(/,\n/g, text.includes(", ") ? ", " : ",")
    .replace(OPTION, "")
    .replace(CALL, "[")
    .replace(/(?<=\d)L\b/g, "");
  // Round brackets alone may be an accountant's, as in (5) and (1,200.50).
  const negative = code.match(/\([^()]*\)/g)?.find(hasAccountantsMinus);
  if (negative && !code.startsWith("[")) return readColumn([{ text: negative }]);

  const rows = code
    .split(/[[\](){}]/)
    .map((text) => text.replace(/^,/, ""))
    .map((text) => (/[\s;'"]/.test(text.trim()) ? text : text.replaceAll(",", ";")))
    .map((text) => splitUp(piecesOf({ text: text.replaceAll("\n", ";") }), / /))
    .filter((row) => row.length > 0);
  const isFlat = rows.length < 2 || rows.every((row) => row.length === 1);
  return isFlat ? readRun(rows.flat(), {}) : readRows(rows);
}
