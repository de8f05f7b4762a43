// One value as people write it: 12, −$1,200.50, 1.234,5 kg.

/** @typedef {"point" | "comma"} Mark The decimal mark. */

/**
 * @typedef {object} Numeral
 * @property {string} digits With their marks, as written.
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
const MISSING = /^(#?n\/?a|<na>|nan|nat|null|none|missing|-+|—|\?|#[a-z/0]+[!?])$/i;
const INFINITE = /^[+-]?(inf(inity)?|∞)$/i;
const LONGEST = 200;

/** @type {Mark[]} */
export const MARKS = ["point", "comma"];

/**
 * @param {string} text
 * @returns {Numeral | undefined}
 */
export function numeral(text) {
  const match = text.length <= LONGEST && NUMERAL.exec(text);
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
  if (plain.point || plain.comma) return { digits, unit: `${currency} ${unit}`.trim(), plain };
}

/** @param {string} text */
export const isMissing = (text) => MISSING.test(text);

/** @param {string} text */
export const isYear = (text) => /^(19|20)\d\d$/.test(text);

/**
 * Whether this is (5) or 5-, which accounts write for −5.
 * @param {string} text
 */
export function hasAccountantsMinus(text) {
  const inside =
    /^(\p{Sc}?) ?\((.*)\)$/u.exec(text)?.slice(1).join("") ?? /^(.*)-$/.exec(text)?.[1];
  return inside !== undefined && numeral(inside.trim()) !== undefined;
}

/**
 * Whether a cell is meant as a value, usable or not. Such a cell is never taken for a heading.
 * @param {string} text
 */
export const isValue = (text) =>
  numeral(text) !== undefined ||
  isMissing(text) ||
  INFINITE.test(text) ||
  hasAccountantsMinus(text);

/** @param {string} text */
export const isWording = (text) =>
  !isValue(text) && (!/\d/.test(text) || /^[^\d]*\p{L}/u.test(text.slice(0, LONGEST)));
