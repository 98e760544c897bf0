// Has the service worker keep the site, and hears from it of a newer version.

import { redraw } from "../core/address.js";
import { release } from "./release.js";

/** `kept` is null until it is known whether the site will work offline. */
export const standing = { kept: null, outdated: false };

function learn(news) {
  Object.assign(standing, news);
  redraw();
}

export async function keepOffline() {
  try {
    const { serviceWorker } = navigator;
    const report = () => serviceWorker.controller?.postMessage(release.version);
    serviceWorker.oncontrollerchange = report;
    serviceWorker.onmessage = ({ data }) => learn(data);
    report();
    const registration = await serviceWorker.register("service-worker.js");
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state === "redundant" && !registration.active) learn({ kept: false });
    });
    // A phone keeps a page open for days. Offline, there is simply no news.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
  } catch {
    learn({ kept: standing.kept ?? false });
  }
}
