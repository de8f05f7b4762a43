// What each button and field does, and how the address follows.
import { isExample } from "./address.js";
import { Explorer } from "./explorer.js";
import { quoted } from "./format.js";
import { followKeyboard, followPointer } from "./gestures.js";
import { readNumber, readNumbers } from "./reading.js";
import { checkDomain, InputError } from "./state.js";

/** @param {HTMLElement} root */
export function start(root) {
  const explorer = new Explorer(root);
  followPointer(explorer);
  followKeyboard(explorer);
  followControls(explorer);
  followPasteBox(explorer);
  new ResizeObserver(() => {
    const width = explorer.plot.svg.clientWidth;
    if (width > 0 && width !== explorer.plot.width) explorer.draw();
  }).observe(root);
  return explorer;
}

/** @param {Explorer} explorer */
function followControls(explorer) {
  const { panel } = explorer;
  /** @type {(element: HTMLElement, type: string, action: () => void) => void} */
  const on = (element, type, action) =>
    element.addEventListener(type, () => panel.attempt("notice", action));

  for (const button of panel.buttons("loss")) {
    on(button, "click", () => explorer.setLoss(button.dataset.loss ?? ""));
  }
  for (const button of panel.buttons("preset")) {
    on(button, "click", () => explorer.open(button.dataset.preset ?? ""));
  }
  on(panel.part("slider"), "input", () =>
    explorer.setParameter(readNumber(panel.field("slider").value)),
  );
  on(panel.part("parameter"), "change", () =>
    explorer.setParameter(readNumber(panel.field("parameter").value)),
  );
  on(panel.part("theta"), "change", () => {
    const θ = readNumber(panel.field("theta").value);
    checkDomain(explorer.scene.problem.loss, θ, "θ is");
    explorer.moveTheta(θ);
    explorer.refit();
  });
  on(panel.part("minimize"), "click", () => explorer.minimize());
  on(panel.part("add"), "click", () => explorer.addPoint(explorer.θ));
  on(panel.part("remove"), "click", () => explorer.removePoint());

  panel.part("copy").addEventListener("click", async () => {
    const link = new URL(`#${explorer.address}`, location.href).href;
    let outcome = "Copied a link to this example.";
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      outcome = "The browser would not copy the link, so it is in the address bar.";
      history.replaceState(history.state, "", link);
    }
    panel.attempt("report", () => panel.say("report", outcome));
  });
}

/** @param {Explorer} explorer */
function followPasteBox(explorer) {
  const { panel } = explorer;
  panel.part("read").addEventListener("click", () =>
    panel.attempt("report", () => {
      const { y, heading } = readNumbers(panel.field("numbers").value);
      explorer.setData(y);
      const count = `${y.length.toLocaleString("en")} number${y.length === 1 ? "" : "s"}`;
      const skipped = heading ? `, and skipped the heading ${quoted(heading)}` : "";
      panel.say("report", `Read ${count}${skipped}.`);
    }),
  );
}

/**
 * Opens the example in the page's address, and writes every change back to it.
 * @param {Explorer} explorer
 */
export function keepInAddress(explorer) {
  const { panel } = explorer;
  let saved = explorer.address;

  function open() {
    const address = location.hash.slice(1);
    if (!isExample(address)) return;
    panel.attempt("notice", () => {
      try {
        explorer.open(address);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        explorer.open(explorer.home);
        throw new InputError(
          `This link is damaged, so the default data are shown. ${error.message}`,
        );
      }
    });
    saved = explorer.address;
    panel.root.scrollIntoView({ block: "nearest" });
  }

  function save() {
    if (explorer.address === saved) return;
    saved = explorer.address;
    history.replaceState(history.state, "", `#${saved}`);
  }

  open();
  addEventListener("hashchange", open);
  // Browsers ration changes of address, so it is written when a gesture ends.
  for (const type of ["click", "change", "keyup", "lostpointercapture"]) {
    panel.root.addEventListener(type, save);
  }
}
