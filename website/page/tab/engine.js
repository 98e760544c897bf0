// How a worker's start stands, and why it failed.

import { redraw } from "../core/address.js";

const REDRAW_MS = 150;

/** How the first visit's download stands. `done` is null unless something has to be fetched. */
export const arrival = { done: null, total: 0, over: false, stalled: false };

let drawnAt = 0;

export function noteArrival(changes) {
  const isNews = ["over", "stalled"].some((name) => name in changes && changes[name] !== arrival[name]);
  Object.assign(arrival, changes);
  if (!isNews && performance.now() - drawnAt < REDRAW_MS) return;
  drawnAt = performance.now();
  redraw();
}

/** Return the refusal for a crash that kept a worker from starting. */
export function startFailure(crash) {
  if (crash.startsWith("DownloadError")) {
    const text = "The engine could not be downloaded. Check your connection, or reload the page.";
    return { kind: "unreachable", error: text };
  }
  const text =
    !self.WebAssembly || crash.startsWith("CompileError")
      ? "This browser cannot run the engine. It needs iOS 17.5, or another browser from mid-2024 or later, with WebAssembly allowed, which Lockdown Mode prevents."
      : `The engine did not start (${crash}). Try again, or reload the page.`;
  return { kind: "unreachable", error: text };
}
