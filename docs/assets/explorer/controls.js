// What each button and field does.
import { Box } from "./box.js";
import { Explorer } from "./explorer.js";
import { followKeyboard, followPointer } from "./gestures.js";
import { readNumber } from "./reading.js";
import { checkDomain } from "./state.js";

// The theme turns the page on these.
const PAGE_KEYS = ["n", "p", ",", "."];

/** @param {HTMLElement} root */
export function start(root) {
  const explorer = new Explorer(root);
  followPointer(explorer);
  followKeyboard(explorer);
  const box = new Box(explorer);
  followControls(explorer, box);
  explorer.panel.part("copy").addEventListener("click", () => copyLink(explorer, box));
  root.addEventListener("keydown", (event) => {
    if (PAGE_KEYS.includes(event.key)) event.stopPropagation();
  });
  root.classList.add("explorer-ready");
  new ResizeObserver(() => {
    const width = explorer.plot.svg.clientWidth;
    if (width > 0 && width !== explorer.plot.width) explorer.draw();
  }).observe(root);
  return explorer;
}

/**
 * @param {Explorer} explorer
 * @param {Box} box
 */
function followControls(explorer, box) {
  const { panel } = explorer;
  /** @type {(element: HTMLElement, type: string, action: () => void) => void} */
  const on = (element, type, action) =>
    element.addEventListener(type, () => panel.attempt("notice", action));

  /** @type {(name: "theta" | "parameter", use: (value: number) => void) => void} */
  function onEntry(name, use) {
    const field = panel.field(name);
    field.addEventListener("input", () =>
      field.style.setProperty("--length", `${field.value.length}`),
    );
    on(field, "change", () => {
      try {
        use(readNumber(field.value));
      } finally {
        explorer.draw(); // puts back the value in force, if this one was refused
      }
    });
  }

  for (const button of panel.buttons("loss")) {
    on(button, "click", () => {
      // Stays in view only if the loss refuses the data, since any change hides it again.
      panel.part("sample").hidden = false;
      panel.part("sample").dataset.preset = button.dataset.sample;
      box.setLoss(button.dataset.loss ?? "");
    });
  }
  for (const button of [...panel.buttons("preset"), panel.part("sample")]) {
    on(button, "click", () => explorer.open(button.dataset.preset ?? ""));
  }
  on(panel.part("slider"), "input", () =>
    explorer.setParameter(readNumber(panel.field("slider").value)),
  );
  onEntry("parameter", (value) => explorer.setParameter(value));
  onEntry("theta", (θ) => {
    checkDomain(explorer.scene.problem.loss, "theta", θ);
    explorer.moveTheta(θ);
    explorer.refit();
  });
  on(panel.part("minimize"), "click", () => explorer.minimize());
  on(panel.part("add"), "click", () => explorer.addPoint(explorer.θ));
  on(panel.part("remove"), "click", () => explorer.removePoint());
}

/**
 * @param {Explorer} explorer
 * @param {Box} box
 */
async function copyLink(explorer, box) {
  const { panel } = explorer;
  const isTyped = panel.hasUnreadText;
  if (isTyped) box.apply();
  const reading = isTyped ? `${panel.part("report").textContent} ` : "";
  if (panel.hasUnreadText) return panel.say("report", `No link was copied. ${reading}`.trim());

  const link = new URL(`#${explorer.address}`, location.href).href;
  let outcome = "Copied a link to this example.";
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    outcome = "The browser would not copy the link, so it is in the address bar.";
    history.replaceState(null, "", link);
  }
  panel.attempt("report", () => panel.say("report", reading + outcome));
}
