// Shows the table of a paste, a page at a time, and lets the reader change how it is read.
import { counted, quoted } from "../format.js";
import { LineError, readValues } from "./paste.js";
import { EVERY_CELL, SEPARATORS } from "./table.js";

/** @import { Row, Separator, Table } from "./table.js" */

const PAGE = 20;
const LEFT_OUT = "left out";

export class Preview {
  /** @type {Table | undefined} */
  #table;

  /** @param {import("../panel.js").Panel} panel */
  constructor(panel) {
    this.panel = panel;
    /** @type {(name: string, change: (table: Table, value: string) => void) => void} */
    const on = (name, change) =>
      panel.part(name).addEventListener("change", () => {
        const table = this.#table;
        if (table) panel.attempt("report", () => change(table, panel.field(name).value));
        this.show(table);
      });
    on("separator", (table, value) => table.split(/** @type {Separator} */ (value)));
    on("column", (table, value) => table.choose(Number(value)));
    on("mark", (table, value) => table.choose(table.column, value === "comma" ? value : "point"));
    panel.part("page").addEventListener("change", () => this.#showRows());
    panel.part("page").addEventListener("focus", () => this.#listPages());
  }

  /** @param {Table} [table] */
  show(table) {
    const { panel } = this;
    this.#table = table;
    panel.part("preview").hidden = !table;
    if (!table) return panel.part("rows").replaceChildren();
    const columns = table.columnNames.map((name, i) => new Option(name, `${i}`));
    if (table.width > 1) columns.push(new Option("every cell", `${EVERY_CELL}`));
    const separators = Object.keys(SEPARATORS).map((name) => new Option(name));
    this.#offer("separator", separators, table.separator);
    this.#offer("column", columns, `${table.column}`);
    panel.field("mark").value = table.mark;
    this.#listPages("0");
    this.#showRows();
  }

  /** The ticked values. A fault brings its row into view. */
  read() {
    const rows = this.#rows;
    try {
      const ticked = rows.filter((row) => row.isTicked);
      const values = ticked.map(({ value, line }) => ({ text: value, line }));
      return readValues(values, this.#leftOut());
    } catch (error) {
      const at = error instanceof LineError ? rows.findIndex((row) => row.line === error.line) : 0;
      this.#listPages(`${at - (at % PAGE)}`);
      this.#showRows();
      throw error;
    }
  }

  get isShown() {
    return this.#table !== undefined;
  }

  get #rows() {
    return this.#table?.rows ?? [];
  }

  /** @type {(name: string, options: HTMLOptionElement[], chosen: string) => void} */
  #offer(name, options, chosen) {
    this.panel.part(name).replaceChildren(...options);
    this.panel.field(name).value = chosen;
  }

  /** Each page is named by its first row. The rows that are left out have pages of their own too. */
  #listPages(chosen = this.panel.field("page").value) {
    /** @type {(count: number, kind: string) => HTMLOptionElement[]} */
    const pages = (count, kind) =>
      Array.from({ length: Math.ceil(count / PAGE) }, (_, page) => {
        const range = `${page * PAGE + 1} to ${Math.min((page + 1) * PAGE, count)} of ${count}`;
        return new Option(`${range} ${kind}`, `${page * PAGE} ${kind}`.trim());
      });
    const unticked = this.#rows.filter((row) => !row.isTicked).length;
    this.#offer("page", [...pages(unticked, LEFT_OUT), ...pages(this.#rows.length, "")], chosen);
    this.panel.part("paging").hidden = this.#rows.length <= PAGE;
  }

  #showRows() {
    const page = this.panel.field("page").value;
    const rows = this.#rows.filter((row) => !(page.endsWith(LEFT_OUT) && row.isTicked));
    const start = Number.parseInt(page, 10);
    const shown = rows.slice(start, start + PAGE);
    const width = Math.max(...shown.map(({ cells }) => cells.length));
    /** @type {HTMLTableCellElement} */ (this.panel.part("pasted")).colSpan = width;
    this.panel.part("rows").replaceChildren(...shown.map((row) => this.#line(row)));
    this.#tally();
  }

  /** @param {Row} row */
  #line(row) {
    const tick = Object.assign(document.createElement("input"), {
      type: "checkbox",
      checked: row.isTicked,
      ariaLabel: `Use line ${row.line}`,
    });
    const field = Object.assign(document.createElement("input"), {
      value: row.value,
      ariaLabel: `Value of line ${row.line}`,
      autocomplete: "off",
    });
    const line = document.createElement("tr");
    line.addEventListener("input", ({ target }) => {
      if (target === field) tick.checked = field.value.trim() !== "";
      Object.assign(row, { value: field.value, isTicked: tick.checked });
      this.#tally();
    });
    const label = document.createElement("label");
    label.append(tick, `${row.line}`);
    const doubt = Object.assign(document.createElement("small"), { textContent: row.doubt });
    line.insertCell().append(label);
    line.insertCell().append(field, doubt);
    for (const [i, text] of row.cells.slice(0, 100).entries()) {
      const cell = Object.assign(line.insertCell(), { textContent: text.slice(0, 200) });
      cell.classList.toggle("chosen", i === Math.max(this.#table?.column ?? 0, 0));
    }
    return line;
  }

  #tally() {
    const ticked = this.#rows.filter((row) => row.isTicked).length;
    const leftOut = this.#leftOut();
    const rest = leftOut.length > 0 ? ` Left out ${leftOut.join(", ")}.` : "";
    this.panel.say("tally", `${counted(ticked, "row")} ticked.${rest}`);
  }

  #leftOut() {
    const rows = this.#rows.filter((row) => !row.isTicked);
    const named = rows.slice(0, 4).map(({ cells }) => quoted(cells.join(" ").trim()));
    return rows.length > 4 ? [...named, `and ${counted(rows.length - 4, "more row")}`] : named;
  }
}
