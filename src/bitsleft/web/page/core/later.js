// @ts-check
// Views whose scripts are fetched when they are first shown, so that the board need not wait.

/** @import { View } from "../main.js" */

import { button } from "../parts/controls.js";
import { waiting } from "../parts/panels.js";
import { failure } from "../parts/problems.js";
import { redraw } from "./address.js";

const UNREACHABLE = { error: "This part of the page could not be loaded. Are you online?" };

/**
 * @param {() => Promise<{ draw: View["draw"] }>} load
 * @returns {View["draw"]}
 */
export function later(load) {
  /** @type {View["draw"] | undefined} */
  let draw;
  // A browser asks for a script that failed only after a reload.
  const failed = () => ({
    content: failure(
      UNREACHABLE,
      button("Reload", () => location.reload()),
    ),
  });
  return () => {
    if (!draw) {
      draw = () => ({ content: waiting("Loading…") });
      load()
        .catch(() => ({ draw: failed }))
        .then((view) => {
          draw = view.draw;
          redraw();
        });
    }
    return draw();
  };
}
