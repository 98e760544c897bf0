// What answers the page's requests on the site: the library itself, in workers. This file takes
// the place of the served page's own.

import { lanes, progress } from "../tab/lanes.js";
import { about, notices } from "../tab/notices.js";
import { keepOffline } from "../tab/offline.js";
import { preparedReply } from "../tab/openings.js";
import { sharedPictures } from "../tab/shared-pictures.js";
import { standInSetup } from "../tab/stand-in.js";
import { vetted } from "../tab/unread-data.js";

export const site = { notices, about, standInSetup, sharedPictures };

export async function replyTo(address, { method, body, signal }) {
  if (address === "progress") return { data: progress() };
  const prepared = await preparedReply(address, lanes.quick.hasTried.promise);
  if (prepared) return prepared;
  const job = { address, body: new Blob(body ? [body] : []), signal };
  const replyAt = async (pace) =>
    vetted({ address, method }, await lanes[pace].answer({ ...job, pace }));
  const quick = await replyAt("quick");
  const reply = quick.pace ? await replyAt(quick.pace) : quick;
  // Otherwise a browser that is short of space may clear the log.
  if (method && reply.data && address.startsWith("log/")) navigator.storage?.persist?.();
  return reply;
}

// The board is drawn first, and its prepared advice asked for.
setTimeout(() => lanes.quick.standBy());

lanes.quick.hasStarted.promise.then(async () => {
  // The word frequencies are read once on a device, before a clue has to wait for them.
  await lanes.quick.answer({ address: "setup", body: new Blob(), pace: "quick" });
  lanes.search.standBy();
  keepOffline();
});
