// The parts that a worker starts from. They are fetched and compiled once, for all of them.

import { redraw } from "../core/address.js";
import { DownloadError, download } from "./downloads.js";
import { base, release } from "./release.js";

const REDRAW_MS = 150;

/** How the first visit's download stands. `done` is null unless something has to be fetched. */
export const arrival = { done: null, total: 0, over: false };

let parts = null;
let drawnAt = 0;

export function engineParts() {
  parts ??= gather().catch((error) => {
    parts = null;
    throw error;
  });
  return parts;
}

/** Return the refusal for an error that kept a worker from starting. */
export function startFailure(error) {
  if (error instanceof DownloadError) {
    const text = "The engine could not be downloaded. Check your connection, or reload the page.";
    return { kind: "unreachable", error: text };
  }
  const text = `The engine cannot start in this browser (${error.message}). It needs one from mid-2024 or later, with WebAssembly allowed.`;
  return { kind: "unreachable", error: text };
}

async function gather() {
  Object.assign(arrival, { done: null, total: 0, over: false });
  const { runtime, loader, glue, archives, answers, wanted } = release.engine;
  const typed = async (file, type) => new Blob([await fetchPart(file)], { type });
  const script = async (file) => URL.createObjectURL(await typed(file, "text/javascript"));
  const compiled = async (file) =>
    WebAssembly.compileStreaming(new Response(await typed(file, "application/wasm")));
  const coming = Object.entries({
    runtime: compiled(runtime),
    loader: script(loader),
    glue: script(glue),
    archives: Promise.all(archives.map(fetchPart)),
    answers: fetchPart(answers),
    // A worker asks for this when it needs it. Here it comes behind the progress bar.
    wanted: fetchPart(wanted),
  });
  const come = await Promise.all(coming.map(async ([name, part]) => [name, await part]));
  return { ...release.engine, ...Object.fromEntries(come), base };
}

function fetchPart(file) {
  return download(base, file, (bytes) => {
    if (bytes === 0) arrival.total += file.bytes;
    arrival.done += bytes;
    if (performance.now() - drawnAt < REDRAW_MS) return;
    drawnAt = performance.now();
    redraw();
  });
}
