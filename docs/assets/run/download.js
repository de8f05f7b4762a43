// Fetches the files that the build has listed: Pyodide, the libraries and the package's wheel.
const SITE = new URL("../..", import.meta.url);

/** @typedef {{ address: string, size: number, sha256: string }} Entry */

/**
 * @param {(received: number, total: number) => void} onProgress in bytes
 * @param {AbortSignal} signal
 * @returns {Promise<File[]>}
 */
export async function download(onProgress, signal) {
  const list = await fetch(new URL("assets/python/files.json", SITE), {
    cache: "no-cache",
    signal,
  });
  if (list.status === 404) throw new Error("this copy of the site was built without it");
  if (!list.ok) throw new Error(`the server answered ${list.status}`);
  /** @type {Entry[]} */
  const entries = await list.json();
  const total = entries.reduce((sum, entry) => sum + entry.size, 0);
  let received = 0;
  onProgress(received, total);

  /** @param {Entry} entry */
  async function fetchFile({ address, size, sha256 }) {
    // The hash keeps the browser from using its copy of an earlier build's file.
    const response = await fetch(new URL(`${address}?${sha256}`, SITE), { signal });
    if (!response.ok || !response.body) throw new Error(`${address} is missing`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      received += read.value.length;
      onProgress(received, total);
    }
    const file = new File(chunks, address.slice(address.lastIndexOf("/") + 1));
    if (file.size !== size) throw new Error(`${address} arrived damaged`);
    return file;
  }

  return Promise.all(entries.map(fetchFile));
}
