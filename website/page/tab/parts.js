// @ts-check
// Fetches what a worker starts from. It does so itself, so that ending it leaves nothing behind.

import { download } from "./downloads.js";

/**
 * @typedef {{path: string, bytes: number}} File
 * @typedef {Record<"runtime" | "loader" | "glue" | "answers" | "wanted", File>} Files
 */

/**
 * Return the engine with bytes in the place of its files, and tell the page how that stands.
 * @param {Files & {archives: File[], base: string}} engine
 */
export async function partsOf(engine) {
  /** @param {File} file */
  const fetched = (file) =>
    download(engine.base, file, (done = 0) => {
      postMessage({ arriving: { done, total: done ? 0 : file.bytes } });
    });
  // The library asks for `wanted` when it needs it. Here it comes behind the progress bar.
  const single = [engine.runtime, engine.loader, engine.glue, engine.answers, engine.wanted];
  const all = await Promise.all([...single, ...engine.archives].map(fetched));
  const [runtime, loader, glue, answers, , ...archives] = all;
  postMessage({ arriving: null });
  return { ...engine, runtime, loader, glue, answers, archives };
}
