// @ts-check
// What the page does when the player's data cannot be read, which must never look like having none.
//
// iOS ends WebKit's storage process under a tab in the background. The database is then lost to
// that page and to all its workers, and only a reload brings it back.

import { redraw } from "../core/address.js";

/** @import { Answer } from "./lane.js" */

/** Requests that are worth answering from the site's own past answers, unless they name a list. */
const ADVICE =
  /^(setup|trail|legal|suggest|explain|coach|caution|read|recognise|review|outlook|plan|play|move|.*openers?)(\?|$)/;
const OWN_LIST = /[?&]list=/;
const UNREAD = {
  kind: "unreachable",
  error: "This browser cannot read what you have stored just now. Nothing was changed.",
};

/** `isUnread` is whether the last read failed. */
export const storage = { isUnread: false };

let wasRead = false;
// A reload that has not helped is not repeated until the player has been away.
let isReloaded = performance
  .getEntriesByType("navigation")
  .some((entry) => "type" in entry && entry.type === "reload");
document.addEventListener("visibilitychange", () => {
  if (document.hidden) isReloaded = false;
});

/**
 * Return a worker's reply, or what must take its place if the data was `unread`.
 * @param {{address: string, method?: string}} request
 * @param {Answer} answer
 * @returns {object | Promise<never>}
 */
export function vetted({ address, method }, { reply, unread }) {
  // No worker has tried to read.
  if (unread === undefined) return reply;
  wasRead ||= !unread;
  // After a change that failed the page stays, since the player must hear of that.
  if (unread && wasRead && !isReloaded && !method) {
    location.reload();
    return new Promise(() => {});
  }
  if (storage.isUnread !== unread) {
    storage.isUnread = unread;
    redraw();
  }
  const stands = !unread || (ADVICE.test(address) && !OWN_LIST.test(address));
  return stands ? reply : { refusal: UNREAD };
}
