// Lists as Python, NumPy, R and their like write and print them.
import { numeral } from "./numerals.js";

const NAMING = /^(Out\[\d+\]:\s*|[\w.]{1,80} *(=|<-) *)/;
const CALL = /\b(?:\w{1,12}\.)?(?:(?:as)?array|tensor|matrix|Series|Index|list|tuple|c)\(/gi;
const SCALAR = /\b(?:(?:np\.|numpy\.)?(?:float|u?int)\d*|Decimal)\(['"]?([^()'"]*)['"]?\)/g;
const OPTION =
  /, *(?:dtype|name|index|shape|device|requires_grad) ?= ?(?:\([^()]*\)|\[[^[\]]*\]|[^,()]*)/g;
const R_POSITION = /^ *\[\d+\] +(?=\S)/gm;

/**
 * The entries of each innermost list, if the text is a list.
 * @param {string} text
 */
export function rowsOfList(text) {
  const code = (/^\[1\] /.test(text) ? `[${text.replace(R_POSITION, "")}]` : text)
    .replace(NAMING, "")
    .replace(SCALAR, "$1")
    .replace(/,\n/g, ", ")
    .replace(OPTION, "")
    .replace(CALL, "[")
    .replace(/(?<=\d)L\b/g, "");
  // Round brackets may be an accountant's, as in (5) and (1,200.50).
  const isTuple = /^\(([^()]*|\(.*\),?)\)$/s.test(code) && !numeral(code);
  if (!isTuple && !(/^[[{]/.test(code) && /[\])}];?$/.test(code))) return;
  return code
    .split(/[[\](){}]/)
    .map((row) => row.match(entryOf(row))?.map((entry) => entry.replace(/['"]/g, "")) ?? [])
    .filter((row) => row.length > 0);
}

/**
 * Between quotes or semicolons, a comma may lie within a number.
 * @param {string} row
 */
const entryOf = (row) => (row.includes(";") ? /[^\s;]+/g : /"[^"]*"|'[^']*'|[^\s,]+/g);
