// A review's text and link, to copy. Neither shows a letter of any word.

import { passing, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { actions, button } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { inContrast } from "../parts/tiles.js";

const SHADES = { "🟩": "green", "🟨": "yellow", "⬛": "grey", "⬜": "grey" };

/** Return a square of share text in the page's colours, since not every system has the emoji. */
const square = (text) => (SHADES[text] ? h("span.tile", { class: SHADES[text] }, text) : text);

async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    setPassing({ copied: what, toCopy: null });
  } catch {
    setPassing({ copied: null, toCopy: text });
    const field = document.getElementById("to-copy");
    field?.focus();
    field?.select();
  }
}

export function sharing({ summary }) {
  const text = inContrast() ? summary.replaceAll("🟩", "🟧").replaceAll("🟨", "🟦") : summary;
  const { copied, toCopy } = passing;
  const field = { id: "to-copy", readonly: true, rows: 4, "aria-label": "To copy", value: toCopy };
  return panel(
    "To share",
    {},
    h("pre", summary.split(/([🟩🟨⬛⬜])/u).map(square)),
    actions(
      button("Copy the text", () => copy("text", text), { class: "small" }),
      button("Copy the link", () => copy("link", location.href), { class: "small" }),
    ),
    h(
      "p.note",
      { role: "status" },
      copied && `The ${copied} is copied.`,
      toCopy && "The browser would not copy it. It is selected below, for you to copy.",
    ),
    toCopy && h("textarea", field),
  );
}
