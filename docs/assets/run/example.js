// One example on a page: its buttons, its editor and its output.
import { keep, kept } from "../drafts.js";
import { createEditor, fitHeight } from "./editor.js";
import * as python from "./python.js";

/** @param {ParentNode} page */
export function start(page) {
  /** @type {Example[]} */
  const examples = [];
  for (const root of page.querySelectorAll(".runnable")) {
    const fences = fencesOf(root);
    const above = [...examples];
    // A reader's change to an earlier example counts in those that build on it.
    const edited = (/** @type {string} */ code) =>
      above.findLast((example) => example.original === code)?.code ?? code;
    const example = new Example(root, fences.pop() ?? "", fences, edited);
    for (const { editor } of above) editor.addEventListener("input", () => example.markOutput());
    examples.push(example);
  }
}

/**
 * @param {Element} root
 * @returns {string[]} the earlier fences of its session, and then its own code
 */
export const fencesOf = (root) => JSON.parse(root.getAttribute("data-fences") ?? "");

export class Example {
  #running = false;
  /** The fences that the output on show came from. */
  #source;
  isAlwaysOpen = false;

  /**
   * @param {Element} root
   * @param {string} original
   * @param {string[]} earlier
   * @param {(code: string) => string} edited
   */
  constructor(root, original, earlier = [], edited = (code) => code) {
    this.root = root;
    this.original = original;
    this.published = [...earlier, original];
    this.#source = this.published;
    this.fences = () => [...earlier.map(edited), this.code];
    this.listing = /** @type {Element} */ (root.querySelector("code"));
    this.highlighted = [...this.listing.childNodes];

    this.editor = createEditor(
      () => this.#showChange(),
      () => this.run(),
    );
    this.editor.value = original;
    this.editor.hidden = true;
    this.progress = Object.assign(document.createElement("progress"), { hidden: true });
    this.progress.setAttribute("aria-label", "Download of Python");
    this.output = Object.assign(document.createElement("pre"), { hidden: true, tabIndex: 0 });
    this.output.className = "run-output";
    this.output.setAttribute("role", "group");
    this.output.setAttribute("aria-label", "Output");

    const controls = /** @type {Element} */ (root.querySelector(".run-controls"));
    controls.before(this.editor);
    controls.append(this.progress);
    controls.after(this.output);
    this.#onPress("run", () => (this.#running ? python.stop() : this.run()));
    this.#onPress("edit", () => (this.editor.hidden ? this.#edit() : this.#reset()));
    this.#onPress("undo", () => this.#undoReset());
    for (const button of controls.querySelectorAll("button")) button.disabled = false;
    // The theme's keys n and p would leave the page, and the reader's code with it.
    root.addEventListener("keydown", (event) => event.stopPropagation());

    const draft = kept(original);
    if (draft !== undefined) this.code = draft;
    this.#offerUndo(kept(`reset ${original}`));
    this.markOutput();
  }

  /**
   * A press changes what its button does, so the second click of a double click must not count.
   * @param {string} name
   * @param {() => void} action
   */
  #onPress(name, action) {
    this.part(name).onclick = ({ detail }) => detail > 1 || action();
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`[data-part="${name}"]`));
  }

  get code() {
    return this.editor.value;
  }

  set code(code) {
    this.editor.value = code;
    this.editor.dispatchEvent(new Event("input"));
  }

  get isChanged() {
    return this.code !== this.original;
  }

  /** @param {string} status */
  say(status) {
    // A screen reader would repeat it.
    if (this.part("status").textContent !== status) this.part("status").textContent = status;
  }

  /** @param {boolean} shown */
  showEditor(shown) {
    this.editor.hidden = !shown;
    fitHeight(this.editor);
    this.part("edit").textContent = shown ? "Reset" : "Edit";
  }

  run() {
    python.stop();
    const printed = new Text();
    this.output.replaceChildren(printed);
    this.output.hidden = false;
    this.#setRunning(true);
    this.#source = this.fences();
    this.markOutput();
    python.run(this.#source, {
      onDownload: (received, total) => {
        this.say(`Downloading Python: ${Math.round(total / 1e6)} MB…`);
        Object.assign(this.progress, { hidden: false, max: total, value: received });
      },
      onStatus: (status) => {
        this.progress.hidden = true;
        this.say(status);
      },
      onOutput: (text) => printed.appendData(text),
      onEnd: (status) => {
        this.#setRunning(false);
        this.progress.hidden = true;
        printed.data = printed.data.replace(/\n$/, "");
        if (printed.data === "") printed.remove();
        this.say(status);
        if (status.endsWith("error.")) this.output.scrollTop = this.output.scrollHeight;
        this.markOutput();
      },
    });
  }

  /** Says so if the output belongs to other code than is shown, here or above. */
  markOutput() {
    const fences = this.fences();
    const changed = fences.findLastIndex((code, i) => code !== this.#source[i]);
    const wasStale = this.root.classList.contains("stale");
    this.root.classList.toggle("stale", changed >= 0);
    if (this.#running || (changed < 0 && !wasStale)) return;
    const isOwn = changed === fences.length - 1;
    const advice = isOwn ? "Changed. Run it" : "An earlier example has changed. Run this one";
    this.say(changed < 0 ? "" : `${advice} for the new output.`);
  }

  #reset() {
    if (this.#running) python.stop();
    this.output.hidden = true;
    this.#source = this.published;
    if (this.isChanged) this.#offerUndo(this.code);
    this.say("");
    this.code = this.original;
    this.showEditor(this.isAlwaysOpen);
  }

  /** @param {string | undefined} erased */
  #offerUndo(erased) {
    this.erased = erased;
    keep(`reset ${this.original}`, erased);
    this.part("undo").hidden = erased === undefined;
  }

  /** What was typed since then takes the place of the erased code, so nothing is lost. */
  #undoReset() {
    const erased = this.erased ?? this.code;
    this.#offerUndo(this.isChanged ? this.code : undefined);
    this.code = erased;
    this.editor.focus();
  }

  #edit() {
    this.showEditor(true);
    this.editor.setSelectionRange(0, 0);
    this.editor.focus();
  }

  /** @param {boolean} running */
  #setRunning(running) {
    this.#running = running;
    this.part("run").textContent = running ? "Stop" : "Run";
  }

  /** The listing follows the editor, since it is what gets printed. */
  #showChange() {
    keep(this.original, this.isChanged ? this.code : undefined);
    this.listing.replaceChildren(...(this.isChanged ? [this.code] : this.highlighted));
    this.showEditor(true);
    this.markOutput();
  }
}
