// Runs the site's real backend in a tab that stays open, for the pages of twin_backend.js.

import { replyTo } from "./core/backend-itself.js";

const controllers = new Map();

// A message with no request withdraws the one of its number.
new BroadcastChannel("engine").onmessage = async ({ data: { visitor, number, request } }) => {
  const key = `${visitor} ${number}`;
  if (!request) return controllers.get(key)?.abort();
  const controller = new AbortController();
  controllers.set(key, controller);
  navigator.locks.request(visitor, () => controller.abort());
  const reply = await replyTo(request.address, { ...request, signal: controller.signal });
  controllers.delete(key);
  const back = new BroadcastChannel(visitor);
  back.postMessage({ number, reply });
  back.close();
};
