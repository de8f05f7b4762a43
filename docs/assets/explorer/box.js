// The box of data. It lists the data that are drawn, until the reader types: then their text stays.
import { keep, kept } from "../drafts.js";
import { MOST_CHARACTERS, readPaste, TOO_LONG } from "./paste/paste.js";
import { Preview } from "./paste/preview.js";
import { Table } from "./paste/table.js";
import { InputError } from "./state.js";

/** @import { Reading } from "./paste/paste.js" */

const CHECK = "Check how this is read, and then confirm.";

export class Box {
  /** @param {import("./explorer.js").Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    const panel = explorer.panel;
    this.panel = panel;
    this.preview = new Preview(panel);
    this.key = `data ${explorer.home}`;
    const field = panel.field("numbers");

    field.value = kept(this.key) ?? field.value;
    panel.markUnread();
    panel.part("read").addEventListener("click", () => this.apply());
    panel.part("confirm").addEventListener("click", () => {
      panel.attempt("report", () => {
        this.#use(this.preview.read());
        panel.part("read").focus();
      });
    });
    panel.part("discard").addEventListener("click", () => {
      panel.listData();
      this.#noteChange();
      field.focus();
    });
    field.addEventListener("input", () => this.#noteChange());
    field.addEventListener("paste", (event) => {
      // A browser takes seconds to lay out a huge text, so it never enters the box.
      if ((event.clipboardData?.getData("text").length ?? 0) > MOST_CHARACTERS) {
        event.preventDefault();
        panel.attempt("report", () => {
          throw new InputError(TOO_LONG);
        });
      } else if (!panel.hasUnreadText && field.selectionStart === field.selectionEnd) {
        field.select();
      }
    });
  }

  /** Afterwards the box lists the explorer's data, unless its text was refused or needs a look. */
  apply() {
    this.panel.attempt("report", () => {
      // An open table is that of this text, and may hold the reader's corrections.
      if (!this.preview.isShown) {
        const found = readPaste(this.panel.field("numbers").value);
        if (!(found instanceof Table)) return this.#use(found);
        this.preview.show(found);
      }
      this.panel.say("report", CHECK);
    });
  }

  /**
   * Numbers that wait in the box come along, since they may suit the new loss and not the old.
   * @param {string} loss
   */
  setLoss(loss) {
    const waiting = this.#waitingNumbers();
    if (waiting) this.#use(waiting, loss);
    else this.explorer.setLoss(loss);
    if (this.preview.isShown) {
      this.panel.hush(["report"]);
      this.panel.say("report", CHECK);
    }
  }

  #waitingNumbers() {
    try {
      const found = this.panel.hasUnreadText && readPaste(this.panel.field("numbers").value);
      return found instanceof Table ? false : found;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }

  /**
   * @param {Reading} reading
   * @param {string} [loss]
   */
  #use({ y, account }, loss) {
    this.explorer.setData(y, loss);
    this.panel.listData();
    this.preview.show();
    keep(this.key);
    this.panel.hush();
    this.panel.say("report", account);
  }

  #noteChange() {
    const { panel } = this;
    keep(this.key, panel.hasUnreadText ? panel.field("numbers").value : undefined);
    panel.markUnread();
    panel.hush(["notice", "report"]);
    this.preview.show();
  }
}
