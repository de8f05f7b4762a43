// Keeps an explorer's example in the page's address, and in each entry of the history.
import { isExample } from "./address.js";
import { InputError } from "./state.js";

/** @param {import("./explorer.js").Explorer} explorer */
export function keepInHistory(explorer) {
  const { panel } = explorer;
  const untouched = explorer.address;
  let saved = untouched;

  /** An entry whose address is an anchor has no room there for the example. */
  const remember = () => history.replaceState({ example: explorer.address }, "");

  /** @param {string} address */
  function open(address) {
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
  }

  function arrive() {
    const address = location.hash.slice(1);
    const remembered = history.state?.example;
    if (isExample(address)) {
      open(address);
      panel.root.scrollIntoView({ block: "nearest" });
    } else if (typeof remembered === "string") {
      if (remembered !== explorer.address) open(remembered);
    } else {
      carryOver();
    }
  }

  function carryOver() {
    const isBare = !isExample(location.hash) && !history.state?.example;
    if (isBare && explorer.address !== untouched) remember();
  }

  function save() {
    if (explorer.address === saved) return;
    saved = explorer.address;
    history.replaceState(null, "", `#${saved}`);
  }

  arrive();
  addEventListener("popstate", arrive);
  // A link to the anchor that is already in the address empties the entry, and Firefox is silent.
  addEventListener("beforeunload", carryOver);
  // Browsers ration changes of address, so it is written when a gesture ends.
  for (const type of ["click", "change", "keyup", "lostpointercapture"]) {
    panel.root.addEventListener(type, save);
  }
  // A ready-made example gets an entry of its own, so that Back returns to the reader's.
  panel.root.addEventListener(
    "click",
    ({ target }) => {
      if (!(target instanceof HTMLElement && target.dataset.preset)) return;
      remember();
      history.pushState(null, "", `#${target.dataset.preset}`);
      saved = "";
    },
    { capture: true },
  );
}
