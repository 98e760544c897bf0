// @ts-check
// Light or dark, and the colour-blind palette. They belong to the reader, and are in no link.

import { redraw } from "../core/address.js";
import { preferences } from "../core/memory.js";
import { toggle } from "./controls.js";
import { inContrast } from "./tiles.js";

const root = document.documentElement.dataset;
for (const name of ["theme", "palette"]) root[name] = preferences.get(name) ?? "";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", redraw);

/**
 * @param {string} name
 * @param {string} off
 * @param {string} on
 */
const setter = (name, off, on) => (/** @type {boolean} */ isOn) => {
  root[name] = isOn ? on : off;
  preferences.set(name, root[name]);
  redraw();
};

export function lookSwitches() {
  const dark = root.theme === "dark" || (root.theme !== "light" && systemIsDark.matches);
  return [
    toggle("Dark theme", dark, setter("theme", "light", "dark")),
    toggle("Colour-blind palette", inContrast(), setter("palette", "", "contrast")),
  ];
}
