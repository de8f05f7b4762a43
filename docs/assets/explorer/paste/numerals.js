// One value as people write it: 12, −$1,200.50, 1.234,5 kg.

/** @typedef {"point" | "comma"} Mark The decimal mark. */

/**
 * @typedef {object} Numeral
 * @property {string} unit A currency sign or a unit, or nothing.
 * @property {Partial<Record<Mark, string>>} plain The number under each mark that fits it.
 */

const CODES = Intl.supportedValuesOf("currency").join("|");
const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}|${CODES}|kr\.?|Rs\.?`;
const UNIT = String.raw`[\p{L}\p{Sc}%‰°℃℉][\p{L}\p{Sc}/²³.]{0,11}`;
const NUMERAL = new RegExp(
  String.raw`^([+-]?)(?:(${CURRENCY}) *)?([+-]?)([.,]?\d(?:[\d.,'’ \u202f]*\d)?\.?)` +
    String.raw`([eE][+-]?\d+)?(?: ?(${UNIT}))?$`,
  "u",
);
const GROUPED = {
  point: /^(\d*|[1-9]\d{0,2}([,'’ \u202f])\d{3}(\2\d{3})*|[1-9]\d?(,\d\d)+,\d{3})(?<tail>\.\d*)?$/,
  comma: /^(\d*|[1-9]\d{0,2}([.'’ \u202f])\d{3}(\2\d{3})*)(?<tail>,\d+)?$/,
};
// Accounts write (5) or 5- for −5.
const IN_ACCOUNTS = /^(\p{Sc}?) ?\((.*)\)$|^(.*)-$/u;
const LONGEST = 200;

/** @type {Mark[]} */
const MARKS = ["point", "comma"];

/**
 * @param {string} cell
 * @returns {Numeral | undefined}
 */
export function numeral(cell = "") {
  const text = cell.trim();
  const match = text.length <= LONGEST && NUMERAL.exec(text.replace(IN_ACCOUNTS, "-$1$2$3"));
  if (!match) return;
  const [, outerSign, currency = "", innerSign, digits, exponent = "", unit = ""] = match;
  if (outerSign && innerSign) return;
  /** @type {Numeral["plain"]} */
  const plain = {};
  for (const mark of MARKS) {
    const parts = GROUPED[mark].exec(digits);
    if (!parts) continue;
    const decimals = parts.groups?.tail?.replace(",", ".") ?? "";
    plain[mark] = outerSign + innerSign + parts[1].replace(/\D/g, "") + decimals + exponent;
  }
  if (plain.point || plain.comma) return { unit: `${currency} ${unit}`.trim(), plain };
}

/** @param {string} text */
export const isYear = (text) => /^(19|20)\d\d$/.test(text);
