// What a reader has typed on a page outlasts a reload and Back, for as long as the tab is open.

/**
 * @param {string} name
 * @param {string} [text] Without it, the draft is forgotten.
 */
export function keep(name, text) {
  withStorage(name, (key) =>
    text === undefined ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, text),
  );
}

/** @param {string} name */
export const kept = (name) => withStorage(name, (key) => sessionStorage.getItem(key) ?? undefined);

/** @type {<Result>(name: string, use: (key: string) => Result) => Result | undefined} */
function withStorage(name, use) {
  try {
    return use(`${location.pathname} ${name}`);
  } catch {
    // The reader has turned storage off.
  }
}
