// Every page loads this file. Only a page that holds an explorer loads the rest.
const roots = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".explorer")]);

if (roots.length > 0) {
  const { keepInAddress, start } = await import("./controls.js");
  // A page has one address, so only its first explorer keeps its state there.
  const [first] = roots.map(start);
  keepInAddress(first);
}
