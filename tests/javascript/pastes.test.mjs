// Pasted numbers are read rightly, offered as a choice, or refused with the cause.
// tests/site/test_javascript.py runs these, with the modules laid out as the site has them.
import assert from "node:assert/strict";
import { test } from "node:test";

const explorer = `${process.env.ASSETS}/explorer`;
const { account, doubtAmong, nameOf, readPaste } = await import(`${explorer}/paste/paste.js`);
const { InputError } = await import(`${explorer}/state.js`);

const titled = (text) => JSON.stringify(text.slice(0, 60));
// A paste of −0 is read as the same number as one of 0.
const numbersOf = ({ y }) => y.map((number) => number + 0);

/** The reading that the explorer applies without a question. */
function applied(text) {
  const readings = readPaste(text);
  assert.equal(doubtAmong(readings), undefined);
  if (readings[0].fault) throw new InputError(readings[0].fault);
  return readings[0];
}

function assertRefused(text, cause) {
  assert.throws(
    () => applied(text),
    (error) => error instanceof InputError && error.message.includes(cause),
  );
}

for (const [text, y] of [
  ["1, 2.5, 30", [1, 2.5, 30]],
  ["1,2,3", [1, 2, 3]],
  ["1.5,2.5", [1.5, 2.5]],
  ["10,20,300", [10, 20, 300]],
  ["100 200 300", [100, 200, 300]],
  ["1;2\t3  4,\u00a05", [1, 2, 3, 4, 5]],
  ["\ufeff1\r\n2\r3\n\n\n4\u20285\u00856\n", [1, 2, 3, 4, 5, 6]],
  ["[1,5]", [1, 5]],
  ["[100,200,300]", [100, 200, 300]],
  ["[[1.],\n [2.]]", [1, 2]],
  ["[100 200\n 300]", [100, 200, 300]],
  ["array([1., 2.])", [1, 2]],
  ["Out[3]: array([ 1. ,  2.5,\n        3. ], dtype=float32)", [1, 2.5, 3]],
  ["[np.float64(1.5), np.int64(2), Decimal('0.1')]", [1.5, 2, 0.1]],
  ["pd.Series([4, 5], index=[7, 8], name='x')", [4, 5]],
  ["['1.5', '2']", [1.5, 2]],
  ["[\n  1,\n  2\n]", [1, 2]],
  ["x <- c(1, 2L)", [1, 2]],
  ["c(1,200)", [1, 200]],
  ["[1] 400 700 800\n[4] 900", [400, 700, 800, 900]],
  ["```csv\n1,\n2,\n```", [1, 2]],
  ["sep=;\n1\n2", [1, 2]],
  ["\uff11\uff12\n\u200e3", [12, 3]],
  ['"1","2"', [1, 2]],
  ["−3.3, +4, -0, .5", [-3.3, 4, 0, 0.5]],
  ["1e3 2.5E−2 1e+21", [1000, 0.025, 1e21]],
  ["1.200\n3.400", [1.2, 3.4]],
]) {
  test(`${titled(text)} is read and counted`, () => {
    assert.deepEqual(numbersOf(applied(text)), y);
    assert.equal(account(applied(text)), `Read ${y.length} numbers.`);
  });
}

for (const heading of [
  "duration",
  "Length (days)",
  "x1",
  "Größe, cm",
  "Sales 2024",
  "Price (2024)",
  "[kg]",
  "Total",
]) {
  test(`the heading ${heading} is skipped and named`, () => {
    const reading = applied(`\n${heading}\n7\n9\n`);
    assert.deepEqual(reading.y, [7, 9]);
    assert.equal(account(reading), `Read 2 numbers. Left out “${heading}”.`);
  });
}

for (const [text, y, ending] of [
  ["Report\n\nsales\n7\n9", [7, 9], "Left out “Report” and “sales”."],
  ["Rows: 2\n\nsales\n7\n9", [7, 9], "Left out “Rows: 2” and “sales”."],
  ["# Exported: 2021-11-05\n7\n9", [7, 9], "Left out “# Exported: 2021-11-05”."],
  ["7\n9\nName: age, dtype: int64", [7, 9], "Left out “Name: age, dtype: int64”."],
  ["0    7\n1   -9\ndtype: int8", [7, -9], "not the index. Left out “dtype: int8”."],
  ["New York  2020    7\n          2021    9\nName: n, dtype: int8", [7, 9], "int8”."],
  ["7\n9\nTotal 16", [7, 9], "Left out “Total 16”."],
  ["Sales 2024\t7\t9", [7, 9], "Left out “Sales 2024”."],
  ["Scores\n1, 2, 3", [1, 2, 3], "Left out “Scores”."],
  ["shape: (2,)\nSeries: 'a' [i64]\n[\n\t7\n\t9\n]", [7, 9], "“Series: 'a' [i64]”."],
  ["$1,200\n-$900", [1200, -900], "Took “$1,200” as 1200. Left out the unit “$”."],
  ["US$12\nUS$13", [12, 13], "Left out the unit “US$”."],
  ["CHF 1'200.50\nCHF 3", [1200.5, 3], "Left out the unit “CHF”."],
  ["12 kg\n13kg", [12, 13], "Left out the unit “kg”."],
  ["12 kg 13 kg, 14 kg", [12, 13, 14], "Left out the unit “kg”."],
  ["2 million\n3.5 million", [2, 3.5], "Left out the unit “million”."],
  ["12%\n13.5%", [12, 13.5], "Left out the unit “%”."],
  ["1,200.50\n980", [1200.5, 980], "Took “1,200.50” as 1200.5."],
  ["1,200.50\n3,400.75", [1200.5, 3400.75], "Took “1,200.50” as 1200.5."],
  ['"1,234,567"\n"1,200"', [1234567, 1200], "Took “1,234,567” as 1234567."],
  ["1.200,50\u00a0€\n980\u00a0€", [1200.5, 980], "as 1200.5. Left out the unit “€”."],
  ["1\u202f200\n900", [1200, 900], "as 1200."],
  ["price\n1,5\n1,200", [1.5, 1.2], "Took “1,5” as 1.5. Left out “price”."],
]) {
  test(`the report on ${titled(text)} says what was assumed or left out`, () => {
    const report = account(applied(text));
    assert.deepEqual(applied(text).y, y);
    assert.ok(report.startsWith(`Read ${y.length} numbers.`), report);
    assert.ok(report.endsWith(ending), report);
  });
}

for (const [text, doubt, choice, y] of [
  ["1    30\n3    18\n4    22\n5    41", "2 columns", "Column 2", [30, 18, 22, 41]],
  ["0 7\n1 9\nName: x, dtype: int64", "2 columns", "Column 2", [7, 9]],
  ["0    7\n1    NaN\n2    9\ndtype: float64", "NaN", "Without 1 missing value", [7, 9]],
  ["1 200,5\n3 400,25", "comma", "Parted by commas, column 2", [5, 25]],
  ["Sales 2024\n0    7\n1    9", "2 columns", "Column 2", [7, 9]],
  ["New York    7\nRome        9", "2 columns", "Column 2", [7, 9]],
  ["0    1,200.50\n1    3,400.00", "2 columns", "Column 2", [1200.5, 3400]],
  ["   a    b\n0  1  2.5\n1  3  4.5", "3 columns", "Column “b”", [2.5, 4.5]],
  ["     0    1\n0  1.5  2.5\n1  3.5  4.5", "3 columns", "Column 2", [1.5, 3.5]],
  ["1\t30\n3\t18", "2 columns", "Column 1", [1, 3]],
  ["\t5\n1\t6\n2\t7", "2 columns", "Column 2", [5, 6, 7]],
  ["4 5\n6 7\n8 9", "2 columns", "Every number", [4, 5, 6, 7, 8, 9]],
  ["[(1, 30), (3, 18)]", "2 columns", "Column 2", [30, 18]],
  ["x,y\n1,5\n2,7", "2 columns", "Column “y”", [5, 7]],
  ["year\tsales\n2020\t4\n2021\n2022\t5", "2 columns", "Column “sales”", [4, 5]],
  ['n,v\n"Lee,\nA",7\nB, "1,200.5"\nTotal,1207.5', "2 columns", "Column “v”", [7, 1200.5]],
  ["sep=;\na;b\n1.234,5;2\n3;4", "2 columns", "Column “a”", [1234.5, 3]],
  ["a;b\n1.200;2,5\n3.400;1", "2 columns", "Column “a”, decimal comma", [1200, 3400]],
  ["| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |", "2 columns", "Column “b”", [2, 4]],
  ["n,2023\nA,1\nB,3", "2 columns", "Column 2, without “2023”", [1, 3]],
  ["n,v\nA,about 7\nB,3", "2 columns", "Column “v”, without “about 7”", [3]],
  ["1,200.50\n2,400.75", "within a number or between two", "Column 2", [200.5, 400.75]],
  ["2\n1,5\n3", "Line 2: “1,5” is ambiguous", "Commas within numbers", [2, 1.5, 3]],
  ["1,5", "“1,5” is ambiguous", "Every number", [1, 5]],
  ["[1,5; 2,5]", "“1,5” is ambiguous", "Commas within numbers", [1.5, 2.5]],
  ["12,34,567\n8", "is ambiguous", "Commas within numbers", [1234567, 8]],
  ["900\n1 200", "its space may lie", "Spaces within numbers", [900, 1200]],
  ["1 000", "its space may lie", "Spaces within numbers", [1000]],
  ["100\u00a0200\u00a0300", "its space may lie", "Every number", [100, 200, 300]],
  ["price\n900\n1,200", "thousands or decimals", "Decimal point", [900, 1200]],
  ['"1,200","7"', "thousands or decimals", "Decimal comma", [1.2, 7]],
  ["1.200 €\n980 €", "thousands or decimals", "Decimal comma", [1200, 980]],
  ["US$12\n13\n14", "a heading or a value", "With “US$12”", [12, 13, 14]],
  ["2024 sales\n7\n9", "a heading or a value", "Without “2024 sales”", [7, 9]],
  ["about 12\n7\n9", "a heading or a value", "Without “about 12”", [7, 9]],
  ["NaN\n1\n#DIV/0!\n2", "“NaN” is not a number", "Without 2 missing values", [1, 2]],
  ["1 2 3\n4 5", "Line 2: “4 5” has 2 cells", "Every number", [1, 2, 3, 4, 5]],
  ["1 2\n3\n4", "Line 1: “1 2” holds several", "Every number", [1, 2, 3, 4]],
]) {
  test(`the reader chooses how to read ${titled(text)}`, () => {
    const readings = readPaste(text);
    assert.ok(doubtAmong(readings).includes(doubt), doubtAmong(readings));
    const chosen = readings.filter((reading) => nameOf(reading) === choice);
    assert.deepEqual(chosen.map(numbersOf), [y]);
    assert.ok(!chosen[0].fault);
    assert.ok(account(chosen[0]).startsWith(`Read ${y.length} number`));
  });
}

for (const [text, cause] of [
  ["(5)", "brackets make a number negative"],
  ["(5)\n(6)", "brackets make a number negative"],
  ["7\n(9.5)", "Line 2: “(9.5)” is ambiguous: in accounts"],
  ["($1,200.50)\n$3", "brackets make a number negative"],
  ["7\n9.5-", "a minus at the end"],
  ["12 kg\n13 g", "differ in their unit"],
  ["900\n12k", "differ in their unit"],
  ["price\n1.5\n2,5", "differ in their decimal mark"],
  ["0    1\n    ..\n99   3\nLength: 100, dtype: int64", "values that were not printed"],
  ["0    a\n1    b\ndtype: object", "“a” is not a number"],
  ["0     \n1    5\n2    7\ndtype: str", "Line 1: “0” is an index with no value"],
  ["0    29.85\n1         \n2        7\ndtype: str", "Line 2: “1” is an index with no value"],
  ["a  2020    5\n   2021     \ndtype: str", "Line 2: “2021” is an index with no value"],
  ["array([0, 1, ..., 9])", "values that were not printed"],
  ["name,v\nAnn,1,200.5\nBob,3", "Line 2: “Ann 1 200.5” has 3 cells"],
  ['a,b\n"x,1\ny,2', 'Line 2: “"x,1” has a quote'],
  ["1\ntwo\n3", "Line 2: “two” is not a number"],
  ["1, x, 3", "Line 1: “x” is not a number"],
  ["-inf\n1\n2", "“-inf” is not a number"],
  ["10²\n3", "“10²” is not a number"],
  ["0x10 1", "“0x10” is not a number"],
  ["2024-01-05", "is not a number"],
  ["1e999", "out of range"],
  ["1e-999", "out of range"],
  [" \n[]", "at least one number"],
  ["1 ".repeat(10_001), "at most 10,000"],
  [`${"1\n".repeat(10_001)}word`, "at most 10,000"],
  [`${"a,1,".repeat(51)}\n`.repeat(2), "at most 100 columns"],
]) {
  test(`${titled(text)} is refused with its cause`, () => assertRefused(text, cause));
}
