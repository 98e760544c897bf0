// @ts-check
// A sheet, which lies over the page until it is closed.

import { h } from "../core/dom.js";

const dialog = (/** @type {string} */ id) =>
  /** @type {HTMLDialogElement | null} */ (document.getElementById(id));

// A sheet belongs to the view that opened it.
addEventListener("popstate", () => {
  for (const open of document.querySelectorAll("dialog")) open.close();
});

export const openSheet = (/** @type {string} */ id) => dialog(id)?.showModal();

/**
 * @param {string} id
 * @param {string} title
 * @param {unknown[]} content
 */
export function sheet(id, title, ...content) {
  const close = () => dialog(id)?.close();
  // The content fills the dialog, so a click on the dialog itself is on its backdrop.
  const onclick = (/** @type {MouseEvent} */ { target }) => {
    if (target === dialog(id)) close();
  };
  const closer = h("button.icon.close", { "aria-label": "Close", onclick: close });
  return h(
    "dialog.sheet",
    { id, "aria-label": title, onclick },
    h("div", h("header", h("h2", title), closer), content),
  );
}
