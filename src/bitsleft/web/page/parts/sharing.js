// @ts-check
// The sheet that shares a text, and perhaps a link and a picture with it.

import { passing, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { actions, button } from "./controls.js";
import { openSheet, sheet } from "./sheet.js";

/**
 * @typedef {object} Shared
 * @property {string} text
 * @property {string} [link]
 * @property {(canvas: HTMLCanvasElement) => void} [paint]
 * @property {string} [note] What the receiver learns.
 */

/** Not by `toBlob`, which takes a while, and a browser shares only straight after a tap. */
function pictureOf(/** @type {HTMLCanvasElement} */ canvas) {
  const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (c) => c.charCodeAt(0));
  return new File([bytes], "bitsleft.png", { type: "image/png" });
}

/** Hand the player a file. */
export function save(/** @type {File} */ file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
}

/**
 * Copy a text, or else select it for the player to copy. `copyOutcome` says which.
 * @param {string} done
 * @param {string} text
 */
export async function copy(done, text) {
  try {
    await navigator.clipboard.writeText(text);
    setPassing({ copied: done, toCopy: null });
  } catch {
    setPassing({ copied: null, toCopy: text });
    const field = /** @type {HTMLTextAreaElement | null} */ (document.getElementById("to-copy"));
    field?.focus();
    field?.select();
  }
}

export function copyOutcome() {
  const { copied, toCopy } = passing;
  const field = { id: "to-copy", readonly: true, rows: 4, "aria-label": "To copy", value: toCopy };
  const refused = "The browser would not copy it. It is selected below, for you to copy.";
  return [
    h("p.good", { role: "status" }, copied, toCopy && refused),
    toCopy && h("textarea", field),
  ];
}

export function shareButton(/** @type {Shared} */ { paint }) {
  const open = () => {
    const canvas = document.querySelector("canvas");
    if (canvas) paint?.(canvas);
    setPassing({ copied: null, toCopy: null });
    openSheet("share");
  };
  return button("Share", open, { class: "primary share" });
}

export function shareSheet(/** @type {Shared} */ { text, link, paint, note }) {
  const canSend = "share" in navigator;
  // Closing the system's own sheet counts as a failure.
  const send = (/** @type {ShareData} */ data) => navigator.share(data).catch(() => {});
  const sendText = () => send({ text: [text, link].filter(Boolean).join("\n") });
  const sendPicture = () => {
    const canvas = document.querySelector("canvas");
    if (!canvas) return;
    const picture = pictureOf(canvas);
    if (canSend && navigator.canShare({ files: [picture] })) send({ files: [picture] });
    else save(picture);
  };
  return sheet(
    "share",
    "Share",
    h(
      "div.stack.close.sharing",
      paint ? h("canvas", { role: "img", "aria-label": text }) : h("pre", text),
      actions(
        canSend && button("Send…", sendText, { class: "primary" }),
        button("Copy the text", () => copy("The text is copied.", text)),
        link && button("Copy the link", () => copy("The link is copied.", link)),
        paint && button(canSend ? "Send the picture" : "Save the picture", sendPicture),
      ),
      copyOutcome(),
      note && h("p.note", note),
    ),
  );
}
