// The parts that a worker starts from. Each reads them anew, so that the page holds none.

import { redraw } from "../core/address.js";
import { DownloadError, download } from "./downloads.js";
import { base, release } from "./release.js";
import { stallWatch } from "./stalls.js";

const REDRAW_MS = 150;

/** How the first visit's download stands. `done` is null unless something has to be fetched. */
export const arrival = { done: null, total: 0, over: false, stalled: false };

let drawnAt = 0;

/** Return the parts, as buffers that one worker may have for its own. */
export async function engineParts(signal) {
  Object.assign(arrival, { done: null, total: 0, over: false, stalled: false });
  const watch = stallWatch(() => {
    arrival.stalled = true;
    redraw();
  });
  const fetched = (file) => {
    const hear = (bytes) => {
      if (signal.aborted) return;
      watch.heard();
      count(file, bytes);
    };
    return download(base, file, hear, signal);
  };
  const { runtime, loader, glue, archives, answers, wanted } = release.engine;
  // None is a blob, since WebKit loses those with its storage process.
  const coming = Object.entries({
    runtime: fetched(runtime),
    loader: fetched(loader),
    glue: fetched(glue),
    archives: Promise.all(archives.map(fetched)),
    answers: fetched(answers),
    // A worker asks for this when it needs it. Here it comes behind the progress bar.
    wanted: fetched(wanted).then(() => null),
  });
  const named = coming.map(async ([name, part]) => [name, await part]);
  const come = await Promise.all(named).finally(watch.stop);
  return { ...release.engine, ...Object.fromEntries(come), base };
}

/** Note that a worker has started, or has failed to. */
export function arrived() {
  Object.assign(arrival, { over: true, stalled: false });
  redraw();
}

/** Return the refusal for an error that kept a worker from starting. */
export function startFailure(error) {
  if (error instanceof DownloadError) {
    const text = "The engine could not be downloaded. Check your connection, or reload the page.";
    return { kind: "unreachable", error: text };
  }
  const text =
    !self.WebAssembly || error.message.startsWith("CompileError")
      ? "This browser cannot run the engine. It needs iOS 17.5, or another browser from mid-2024 or later, with WebAssembly allowed, which Lockdown Mode prevents."
      : `The engine did not start (${error.message}). Try again, or reload the page.`;
  return { kind: "unreachable", error: text };
}

function count(file, bytes) {
  if (bytes === 0) arrival.total += file.bytes;
  arrival.done += bytes;
  if (!arrival.stalled && performance.now() - drawnAt < REDRAW_MS) return;
  arrival.stalled = false;
  drawnAt = performance.now();
  redraw();
}
