// Which worker takes each pace of request, so that quick advice never waits behind a search.

import { Lane } from "./lane.js";

function laneForEachPace() {
  const lane = (mostIdleBytes) => new Lane({ mostBytes: 640e6, mostIdleBytes });
  // The next search is soon wanted, and the next study seldom.
  return { quick: lane(120e6), search: lane(120e6), study: lane(0) };
}

// A phone closes a tab that takes much over 500 MB. In WebKit the page and one worker take 220
// besides Python's memory, and each further worker 120.
function oneLane() {
  const lane = new Lane({ mostBytes: 260e6, mostIdleBytes: 180e6 });
  return { quick: lane, search: lane, study: lane };
}

// A browser that does not say how much memory there is may be a phone's.
export const lanes = navigator.deviceMemory >= 8 ? laneForEachPace() : oneLane();
const distinct = [...new Set(Object.values(lanes))];

function pause() {
  for (const lane of distinct) lane.pause();
}

function resume() {
  for (const lane of distinct) lane.resume();
  lanes.quick.standBy();
}

/** End every worker and every download, and begin again what was in hand. */
export function startAgain() {
  pause();
  resume();
}

// WebKit keeps the pages that a tab has left, for Back, and their workers with them.
addEventListener("pagehide", () => {
  pause();
  addEventListener("pageshow", resume, { once: true });
});

/** Return how the long requests stand, by route. */
export const progress = () => Object.fromEntries(distinct.flatMap((lane) => lane.progress()));
