// The scratchpad: a pane for each starter and one for a link's code, of which one is shown.
import { keep, kept } from "../drafts.js";
import { Example, fencesOf } from "./example.js";
import { isCode, LinkError, readLink, writeLink } from "./link.js";
import { stop } from "./python.js";

/** @param {Element} root */
export function start(root) {
  const starters = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".starter")]);
  const blank = /** @type {Element} */ (starters[0].querySelector(".runnable")).cloneNode(true);
  const choices = element("div", "run-choices");
  choices.setAttribute("role", "group");
  choices.setAttribute("aria-label", "Starters");
  const notice = element("p", "run-notice");
  notice.setAttribute("role", "alert");
  root.prepend(choices, notice);

  /** @type {Map<HTMLElement, HTMLElement>} each pane, by its button */
  const panes = new Map();

  /**
   * @param {HTMLElement} pane
   * @param {string} title
   * @param {Example} example
   */
  function add(pane, title, example) {
    const button = element("button", "", title);
    button.onclick = () => choose(button);
    choices.append(button);
    panes.set(button, pane);
    example.isAlwaysOpen = true;
    example.showEditor(true);
    const copy = element("button", "", "Copy link");
    copy.onclick = () => copyLink(example);
    example.part("edit").before(copy);
    return button;
  }

  /** @param {HTMLElement} chosen */
  function choose(chosen) {
    stop(); // Its Stop button is about to be hidden.
    notice.textContent = "";
    keep("chosen", chosen.textContent ?? "");
    for (const [button, pane] of panes) {
      button.setAttribute("aria-pressed", String(button === chosen));
      pane.hidden = button !== chosen;
    }
  }

  /** @type {Map<string, HTMLElement>} the button of each link's code */
  const shared = new Map();

  /** @param {string} code */
  function addShared(code) {
    const runnable = /** @type {Element} */ (blank.cloneNode(true));
    runnable.querySelector(".run-controls ~ .highlight")?.remove();
    runnable.querySelector("pre")?.replaceWith(element("pre", "", element("code", "", code)));
    const pane = element("div", "starter", element("p", "", SHARED), runnable);
    root.append(pane);
    const title = shared.size === 0 ? "From the link" : `From link ${shared.size + 1}`;
    const button = add(pane, title, new Example(runnable, code));
    shared.set(code, button);
    return button;
  }

  function openLink() {
    const address = location.hash.slice(1);
    if (!isCode(address)) return;
    try {
      // A text box would make this change itself, and so seem edited.
      const code = readLink(address).replace(/\r\n?/g, "\n");
      choose(shared.get(code) ?? addShared(code));
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      notice.textContent = error.message;
    }
  }

  const [first] = starters.map((pane) => {
    const runnable = /** @type {Element} */ (pane.querySelector(".runnable"));
    const title = pane.querySelector("strong")?.textContent ?? "";
    return add(pane, title, new Example(runnable, fencesOf(runnable)[0]));
  });
  const lastChosen = kept("chosen");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const again = () => [...panes.keys()].find((button) => button.textContent === lastChosen);
  choose(again() ?? first);
  openLink();
  // The address still holds a link after the reader has moved on from its code.
  const returnedTo = visit?.type !== "navigate" && again();
  if (returnedTo && !notice.textContent) choose(returnedTo);
  addEventListener("hashchange", openLink);
}

const SHARED = "This code came from a link, not from this site. Read it before you run it.";

/** @param {Example} example */
async function copyLink(example) {
  const url = new URL(location.pathname, location.href);
  try {
    url.hash = writeLink(example.code);
    await navigator.clipboard.writeText(url.href);
    example.say("Link copied.");
  } catch (error) {
    if (error instanceof LinkError) return example.say(error.message);
    history.replaceState(null, "", url);
    example.say("The link is in the address bar: copy it from there.");
  }
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
