// Every page loads this file. Only a page that holds an explorer loads the rest.
const roots = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".explorer")]);

if (roots.length > 0) {
  const [{ start }, { keepInHistory }] = await Promise.all([
    import("./controls.js"),
    import("./history.js"),
  ]);
  // A page has one address, so only its first explorer keeps its state there.
  const [first] = roots.map(start);
  keepInHistory(first);
}
