// A plain text box for code. Tab leaves it, as it leaves any other.
const MOST_ROWS = 30;

/**
 * @param {() => void} onChange
 * @param {() => void} onRun
 */
export function createEditor(onChange, onRun) {
  const box = document.createElement("textarea");
  const attributes = {
    "aria-label": "Python code",
    "aria-keyshortcuts": "Control+Enter Meta+Enter",
    wrap: "off",
    // A tablet would capitalize names and curl quotation marks.
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  };
  for (const [name, value] of Object.entries(attributes)) box.setAttribute(name, value);

  box.addEventListener("input", onChange);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      onRun();
      // Unlike setting the value, this command can be undone.
    } else if (document.execCommand("insertText", false, `\n${nextIndent(box)}`)) {
      event.preventDefault();
    }
  });
  return box;
}

/** @param {HTMLTextAreaElement} box */
export function fitHeight(box) {
  box.rows = Math.min(box.value.split("\n").length + 1, MOST_ROWS);
}

/** @param {HTMLTextAreaElement} box */
function nextIndent({ value, selectionStart }) {
  const before = value.slice(0, selectionStart);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  return " ".repeat(line.search(/[^ ]|$/) + (line.endsWith(":") ? 4 : 0));
}
