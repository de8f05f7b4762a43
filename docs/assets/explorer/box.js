// The box of data: reads what is in it, and asks the reader when there is more than one way.
import { counted, firstFew } from "./format.js";
import { MOST_CHARACTERS, TOO_LONG } from "./paste/lines.js";
import { account, doubtAmong, nameOf, readPaste } from "./paste/paste.js";
import { InputError } from "./state.js";

/** @import { Reading } from "./paste/column.js" */

export class Box {
  /** @param {import("./explorer.js").Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    const panel = explorer.panel;
    this.panel = panel;
    const field = panel.field("numbers");

    panel.part("read").addEventListener("click", () => this.apply());
    field.addEventListener("input", () => {
      panel.hush();
      panel.part("choices").replaceChildren();
    });
    // A browser takes seconds to lay out a huge text, so it never enters the box.
    field.addEventListener("paste", (event) => {
      if ((event.clipboardData?.getData("text").length ?? 0) <= MOST_CHARACTERS) return;
      event.preventDefault();
      panel.attempt("report", () => {
        throw new InputError(TOO_LONG);
      });
    });
  }

  /** Afterwards the box lists the explorer's data, unless its text was refused or is in doubt. */
  apply() {
    const { panel } = this;
    panel.part("choices").replaceChildren();
    panel.attempt("report", () => {
      const readings = readPaste(panel.field("numbers").value);
      const [first] = readings;
      const doubt = doubtAmong(readings);
      const buttons = readings.map((reading) => this.#button(reading));
      if (doubt) {
        panel.part("choices").append(...buttons);
        throw new InputError(`${doubt} Choose what to use, or edit the text.`);
      }
      this.#use(first, readings.length > 1 ? buttons : [], buttons[0]);
    });
  }

  /**
   * @param {Reading} reading
   * @param {Element[]} offered The choices stay, so that the reader can try another.
   * @param {Element} chosen
   */
  #use(reading, offered, chosen) {
    if (reading.fault) throw new InputError(reading.fault);
    this.explorer.setData(reading.y);
    for (const button of offered) button.ariaPressed = String(button === chosen);
    this.panel.part("choices").replaceChildren(...offered);
    this.panel.say("report", account(reading));
  }

  /** @param {Reading} reading */
  #button(reading) {
    const { y, fault } = reading;
    const button = document.createElement("button");
    const name = document.createElement("strong");
    name.textContent = nameOf(reading);
    button.append(name, ` ${fault ?? `${counted(y.length, "number")}: ${firstFew(y, 5)}`}`);
    button.addEventListener("click", () => {
      const offered = [...this.panel.part("choices").children];
      this.panel.attempt("report", () => this.#use(reading, offered, button));
      button.focus();
    });
    return button;
  }
}
