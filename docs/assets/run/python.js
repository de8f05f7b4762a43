// The page's one Python. It lives in a worker, so that any code can be stopped.
import { download } from "./download.js";

/**
 * @typedef {object} Listener
 * @property {(received: number, total: number) => void} onDownload
 * @property {(status: string) => void} onStatus
 * @property {(text: string) => void} onOutput
 * @property {(status: string) => void} onEnd
 */

/** @type {File[] | undefined} Kept, so that a new worker downloads nothing. */
let files;
/** @type {Worker | undefined} */
let worker;
/** @type {{ listener: Listener, downloading: AbortController } | undefined} */
let current;

/**
 * Stops whatever is running, and runs the fences with fresh variables. Only the last may print.
 * @param {string[]} fences
 * @param {Listener} listener
 */
export async function run(fences, listener) {
  stop();
  const downloading = new AbortController();
  const { signal } = downloading;
  current = { listener, downloading };
  if (!worker) listener.onStatus("Starting Python…");
  try {
    files ??= await download((...bytes) => signal.aborted || listener.onDownload(...bytes), signal);
  } catch (error) {
    const cause = error instanceof TypeError ? "the connection failed" : Object(error).message;
    if (!signal.aborted) stop(`Python could not be downloaded: ${cause}.`);
  }
  if (signal.aborted) return;
  if (!worker) listener.onStatus("Starting Python…");
  worker ??= startWorker();
  worker.postMessage({ files, fences });
}

export function stop(status = "Stopped.") {
  if (!current) return;
  current.downloading.abort();
  worker?.terminate();
  worker = undefined;
  end(status);
}

/** @param {string} status */
function end(status) {
  current?.listener.onEnd(status);
  current = undefined;
}

function startWorker() {
  // Only a worker made from a blob is bound by the page's ban on other hosts.
  const source = `import ${JSON.stringify(new URL("worker.js", import.meta.url))};`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const started = new Worker(address, { type: "module" });
  started.onmessage = ({ data: [kind, text] }) => {
    if (started !== worker) return;
    if (kind === "output") current?.listener.onOutput(text);
    if (kind === "status") current?.listener.onStatus(text);
    if (kind === "end") end(text);
    if (kind === "stop") stop(text);
  };
  started.onerror = ({ message }) => {
    if (started === worker) stop(`Python failed: ${message ?? "its script could not be loaded"}.`);
  };
  return started;
}
