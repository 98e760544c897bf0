// What answers the page's requests on the site: the library itself, in workers. This file takes
// the place of the served page's own.

import { lanes, progress } from "../tab/lanes.js";
import { about, notices } from "../tab/notices.js";
import { keepOffline } from "../tab/offline.js";
import { preparedReply } from "../tab/openings.js";
import { standInSetup } from "../tab/stand-in.js";

export const site = { notices, about, standInSetup };

export async function replyTo(address, { method, body, signal }) {
  if (address === "progress") return { data: progress() };
  const prepared = await preparedReply(address, lanes.quick.hasStarted);
  if (prepared) return prepared;
  const job = { address, body: new Blob(body ? [body] : []), signal };
  const quick = await lanes.quick.answer(job);
  const reply = quick.pace ? await lanes[quick.pace].answer(job) : quick;
  // Otherwise a browser that is short of space may clear the log.
  if (method && reply.data && address.startsWith("log/")) navigator.storage?.persist?.();
  return reply;
}

// The board is drawn first, and its prepared advice asked for.
setTimeout(() => lanes.quick.start());

lanes.quick.hasStarted.then(async () => {
  // The word frequencies are read once on a device, before a clue has to wait for them. The worker
  // that did so has grown by half.
  await lanes.quick.answer({ address: "setup", body: new Blob(), mostIdleBytes: 55e6 });
  lanes.search.start();
  keepOffline();
});
