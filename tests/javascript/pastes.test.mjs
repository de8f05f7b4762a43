// Pasted numbers are read at once, shown as a table, or refused with the cause.
// tests/site/test_javascript.py runs these, with the modules laid out as the site has them.
import assert from "node:assert/strict";
import { test } from "node:test";

const explorer = `${process.env.ASSETS}/explorer`;
const { readPaste, readValues } = await import(`${explorer}/paste/paste.js`);
const { EVERY_CELL, Table } = await import(`${explorer}/paste/table.js`);
const { InputError } = await import(`${explorer}/state.js`);

const titled = (text) => JSON.stringify(text.slice(0, 60));
// A paste of −0 is read as the same number as one of 0.
const numbersOf = ({ y }) => y.map((number) => number + 0);

function applied(text) {
  const reading = readPaste(text);
  assert.ok(!(reading instanceof Table));
  return reading;
}

function tableOf(text) {
  const table = readPaste(text);
  assert.ok(table instanceof Table);
  return table;
}

const confirmed = ({ rows }) =>
  readValues(rows.filter((row) => row.isTicked).map(({ value, line }) => ({ text: value, line })));

for (const [text, y] of [
  ["1, 2.5, 30", [1, 2.5, 30]],
  ["1,2,3", [1, 2, 3]],
  ["1.5,2.5", [1.5, 2.5]],
  ["10,20,300", [10, 20, 300]],
  ["100 200 300", [100, 200, 300]],
  ["1;2\t3  4,\u00a05", [1, 2, 3, 4, 5]],
  ["\ufeff1\r\n2\r3\n\n\n4\u20285\u00856\n", [1, 2, 3, 4, 5, 6]],
  ["[1,5]", [1, 5]],
  ["(1, 5)", [1, 5]],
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
  ["\uff11\uff12\n\u200e3", [12, 3]],
  ["−3.3, +4, -0, .5", [-3.3, 4, 0, 0.5]],
  ["1e3 2.5E−2 1e+21", [1000, 0.025, 1e21]],
  ["1.200\n3.4", [1.2, 3.4]],
  ["[1.200, 3.400]", [1.2, 3.4]],
  ["2020\n2021", [2020, 2021]],
  ["9007199254740992 1e23", [2 ** 53, 1e23]],
]) {
  test(`${titled(text)} is read and counted`, () => {
    assert.deepEqual(numbersOf(applied(text)), y);
    assert.equal(applied(text).account, `Read ${y.length} numbers.`);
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
    assert.equal(reading.account, `Read 2 numbers. Left out “${heading}”.`);
  });
}

test("surplus decimals are rounded, and the report says so", () => {
  const { y, account } = applied("1.000000000000000056e-01\n2");
  assert.deepEqual(y, [0.1, 2]);
  assert.ok(account.endsWith("has too many digits, and becomes 0.1."), account);
});

for (const [text, y] of [
  // Totals, merged cells, notes and headings
  ["Month\tSales\nJan\t1850\nFeb\t2310\nMar\t1720\nApr\t2050\n\t7930", [1850, 2310, 1720, 2050]],
  ["Group\tValue\nA\t2000\n\t2100\n\t2200", [2000, 2100, 2200]],
  ["Group\tValue\nA\t1\n\t2\n\t3", [1, 2, 3]],
  ["Score\tNote\n10\t\n20\tlate\n30\t", [10, 20, 30]],
  ["2024\n12\n15\n9", [12, 15, 9]],
  ["A\t12\nB\t16\nAverage\t14", [12, 16]],
  ["12\n16\nAverage 14", [12, 16]],
  ["Report\n\nsales\n7\n9", [7, 9]],
  ["# Exported: 2021-11-05\n7\n9", [7, 9]],
  ["Sales 2024\t7\t9", [7, 9]],
  ["n,2023\nA,1\nB,3", [1, 3]],
  ["2024 sales\n7\n9", [7, 9]],
  ["about 12\n7\n9", [7, 9]],
  ["id age\n1 30", [1, 30]],
  ["1850\n2310\n1720\n5880", [1850, 2310, 1720]],
  ["2024\t12\t15\t9", [12, 15, 9]],
  ["2024\n1850\n2050", [2024, 1850, 2050]],
  ["EUR 1950\n1200", [1200]],
  ["(500)\t600\t(200)", [-500, 600, -200]],
  ["(in USD)\n500\n(200)", [500, -200]],
  ["A\t5\nB\t..\nC\t7", [5, 7]],
  ['A\t10\n"\t20\n"\t30\nB\t40', [10, 20, 30, 40]],
  // As spreadsheets save them
  ['\ufeffn,v\r\n"Lee,\nA",7\r\nB, "1,200.5"\r\nTotal,1207.5\r\n,\r\n', [7, 1200.5]],
  ["sep=;\na;b\n1;1.234,5\n2;4", [1234.5, 4]],
  ["a;b\nx;1.200\ny;950", [1200, 950]],
  ["x,y\n1,5\n2,7", [5, 7]],
  ["date,n\n2024-01-05 10:00,5\n2024-01-06 11:00,7", [5, 7]],
  ["year\tsales\n2020\t4\n2021\n2022\t5", [4, 5]],
  ['"a\t1\nb\t2\n5" pipe\t3', [1, 2, 3]],
  ['"1","2"', [1, 2]],
  // As programs print them
  ["0    7\n1   -9\ndtype: int8", [7, -9]],
  ["0    29.85\n1         \n2        7\ndtype: str", [29.85, 7]],
  ["0    7\n1    NaN\n2    9\ndtype: float64", [7, 9]],
  ["0    1,200.50\n1    3,400.00", [1200.5, 3400]],
  ["   a    b\n0  1  2.5\n1  3  4.5", [2.5, 4.5]],
  ["shape: (2,)\nSeries: 'a' [i64]\n[\n\t7\n\t9\n]", [7, 9]],
  ["| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |", [2, 4]],
  ["[(1, 30), (3, 18)]", [30, 18]],
  ["[1,5; 2,5]", [1.5, 2.5]],
  ["[1, nan, 3]", [1, 3]],
  // As people type them
  ["New York 7\nRome 9", [7, 9]],
  ["Ann Lee 3,5\nBob 4", [3.5, 4]],
  ["Jan: 12\nFeb: 15", [12, 15]],
  ["1.200\n2.500\n950", [1.2, 2.5, 950]],
  ["1,5", [1.5]],
  ["1 000", [1000]],
  ["1 200; 3 400", [1200, 3400]],
  ["900\n1 200", [900, 1200]],
  ["price\n1,5\n1,200", [1.5, 1.2]],
  ["$1,200\n-$900", [1200, -900]],
  ["CHF 1'200.50\nCHF 3", [1200.5, 3]],
  ["1.200\u00a0€\n980\u00a0€", [1200, 980]],
  ["12%\n13.5%", [12, 13.5]],
  ["12 kg\n13kg\n900 g", [12, 13]],
  ["(5)\n6\n9.5-", [-5, 6, -9.5]],
  ["NaN\n1\n#DIV/0!\n2", [1, 2]],
  ["1, x, 3", [1, 3]],
  ["10²\n3\n-inf\n0x10", [3]],
]) {
  test(`${titled(text)} is shown as a table, with its data ticked`, () => {
    assert.deepEqual(numbersOf(confirmed(tableOf(text))), y);
  });
}

test("every row is in the table, under its line, with the reason for no tick", () => {
  const { rows } = tableOf('n\tv\n"A\nB"\t1\n\nC\t2 kg\nD\t3\nSum\t4');
  assert.deepEqual(
    rows.map(({ line, doubt }) => [line, doubt]),
    [
      [1, "not a number"],
      [2, ""],
      [5, "another unit"],
      [6, ""],
      [7, "a summary?"],
    ],
  );
});

test("the reader can choose another column, mark and separator", () => {
  const table = tableOf("id\tv\n1\t1.200\n2\t950");
  assert.deepEqual(table.columnNames, ["1: “id”", "2: “v”"]);
  table.choose(1, "comma");
  assert.deepEqual(confirmed(table).y, [1200, 950]);
  table.choose(0);
  assert.deepEqual(confirmed(table).y, [1, 2]);

  const pairs = tableOf("1,5\n2,7");
  pairs.split("commas");
  pairs.choose(EVERY_CELL);
  assert.deepEqual(confirmed(pairs).y, [1, 5, 2, 7]);
});

for (const [text, cause] of [
  ["9007199254740993", "Line 1: “9007199254740993” has too many digits"],
  ["a\t1\nb\t9,007,199,254,740,993", "Line 2: “9007199254740993” has too many digits"],
  ["0    1\n    ..\n99   3\nLength: 100, dtype: int64", "values that were not printed"],
  ["array([0, 1, ..., 9])", "values that were not printed"],
  ["2024-01-05", "at least one number"],
  ["1e999", "out of range"],
  ["1e-999", "out of range"],
  [" \n[]", "at least one number"],
  ["1 ".repeat(10_001), "at most 10,000"],
  [`${"1\n".repeat(10_001)}word`, "at most 10,000"],
  [`${"a,1,".repeat(51)}\n`.repeat(2), "at most 100 columns"],
  ["1".repeat(1_000_001), "at most 1,000,000 characters"],
  // Work that grew with the square of these lengths would never end.
  ["1 ".repeat(500_000), "at most 10,000"],
  ["1\n".repeat(500_000), "at most 10,000"],
  ["1 x ".repeat(250_000), "at most 10,000"],
  [`${"[".repeat(999_999)}]`, "at least one number"],
  [`[${"[1,2]".repeat(190_000)}]`, "at most 10,000"],
  ["1".repeat(1_000_000), "out of range"],
  [`${"-".repeat(900_000)}x`, "at least one number"],
  [`x${" ".repeat(999_990)}x`, "at least one number"],
  [`x2-${" ".repeat(999_990)}x`, "at least one number"],
  ["a".repeat(1_000_000), "at least one number"],
  ['"'.repeat(999_999), "at least one number"],
]) {
  test(`${titled(text)} is refused with its cause`, () => {
    assert.throws(
      () => confirmed(readPaste(text)),
      (error) => error instanceof InputError && error.message.includes(cause),
    );
  });
}
