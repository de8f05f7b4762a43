// One example on a page: its buttons, its editor and its output.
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
    examples.push(new Example(root, fences.pop() ?? "", () => fences.map(edited)));
  }
}

/**
 * @param {Element} root
 * @returns {string[]} the earlier fences of its session, and then its own code
 */
export const fencesOf = (root) => JSON.parse(root.getAttribute("data-fences") ?? "");

export class Example {
  #running = false;
  isAlwaysOpen = false;

  /**
   * @param {Element} root
   * @param {string} original
   * @param {() => string[]} earlier
   */
  constructor(root, original, earlier = () => []) {
    this.root = root;
    this.original = original;
    this.earlier = earlier;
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
    this.part("run").onclick = () => (this.#running ? python.stop() : this.run());
    this.part("edit").onclick = () => (this.editor.hidden ? this.#edit() : this.#reset());
    for (const button of controls.querySelectorAll("button")) button.disabled = false;
    // The theme's keys n and p would leave the page, and the reader's code with it.
    root.addEventListener("keydown", (event) => event.stopPropagation());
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
    this.root.classList.remove("stale");
    this.#setRunning(true);
    python.run([...this.earlier(), this.code], {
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
      },
    });
  }

  #reset() {
    if (this.#running) python.stop();
    this.output.hidden = true;
    this.code = this.original;
    this.showEditor(this.isAlwaysOpen);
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
    const isStale = this.isChanged || !this.output.hidden;
    this.listing.replaceChildren(...(this.isChanged ? [this.code] : this.highlighted));
    this.root.classList.toggle("stale", isStale);
    this.showEditor(true);
    if (!this.#running) this.say(isStale ? "Changed. Run it for the new output." : "");
  }
}
