// Light or dark, and the colour-blind palette. They belong to the reader, and are in no link.

import { redraw } from "../core/address.js";
import { h } from "../core/dom.js";
import { preferences } from "../core/memory.js";
import { inContrast } from "./tiles.js";

const root = document.documentElement.dataset;
for (const name of ["theme", "palette"]) root[name] = preferences.get(name) ?? "";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", redraw);

function lookButton(label, name, pressed, [off, on]) {
  const onclick = () => {
    root[name] = pressed ? off : on;
    preferences.set(name, root[name]);
    redraw();
  };
  const attributes = { "aria-label": label, title: label, "aria-pressed": pressed, onclick };
  return h("button.icon", { class: name, ...attributes });
}

export function lookButtons() {
  const dark = root.theme === "dark" || (root.theme !== "light" && systemIsDark.matches);
  return h(
    "div.look",
    lookButton("Colour-blind palette", "palette", inContrast(), ["", "contrast"]),
    lookButton("Dark theme", "theme", dark, ["light", "dark"]),
  );
}
