// Draws the page from its address: the masthead, and one view with its settings.

import { amend, anchor, get, queryWith, whenChanged } from "./core/address.js";
import { refresh, whileAsking } from "./core/api.js";
import { site } from "./core/backend.js";
import { draw, h } from "./core/dom.js";
import { thisTab } from "./core/memory.js";
import { explore } from "./explore/view.js";
import { games } from "./games/view.js";
import { group } from "./group/view.js";
import { lookButtons } from "./parts/look.js";
import { inForce } from "./parts/settings.js";
import { meanings } from "./parts/terms.js";
import { review, takeShared } from "./review/view.js";
import { solve } from "./solve/view.js";

/**
 * Each view has a `title`, the parameters that it takes from the preferences at its `start`, and
 * `draw`, which returns its `content` and perhaps a `bar` of controls and the `settings` in force.
 */
const VIEWS = { solve, review, games, group, explore };

const ICON = new URL("icon.svg", import.meta.url).href;

const current = () => (Object.hasOwn(VIEWS, get("view")) ? get("view") : "solve");
const startOf = (name) => queryWith({ view: name !== "solve" && name, ...VIEWS[name].start?.() });

function page() {
  const name = current();
  const { title } = VIEWS[name];
  const { bar, content, settings } = VIEWS[name].draw();
  document.title = `${title} · bitsleft`;
  // A turn of a reviewed game is only visited, and must not displace the game in hand.
  if (!get("via")) thisTab.set(`view ${name}`, location.search);
  return [
    masthead(name),
    site?.notices(),
    bar,
    h(
      "main",
      { class: name, tabindex: -1 },
      h("h1.unseen", title),
      h("div.view", { key: name }, content),
      meanings(),
    ),
    (settings || site) &&
      h("footer", settings && !settings.provisional && inForce(settings), site?.about()),
  ];
}

function masthead(shown) {
  const tab = ([name, { title }]) => {
    const target = anchor(thisTab.get(`view ${name}`) ?? startOf(name));
    return h("a", { ...target, "aria-current": name === shown ? "page" : null }, title);
  };
  const logo = h("img", { src: ICON, alt: "" });
  return h(
    "header.masthead",
    h(
      "a.brand",
      { ...anchor(startOf("solve")), "aria-label": "bitsleft" },
      logo,
      "bits",
      h("em", "left"),
    ),
    h("nav", { "aria-label": "Views" }, Object.entries(VIEWS).map(tab)),
    lookButtons(),
  );
}

// Removing a focused field fires its events, which may ask for a drawing inside this one.
let drawing = false;
function drawPage() {
  if (drawing) return queueMicrotask(drawPage);
  drawing = true;
  try {
    whileAsking(() => draw(document.getElementById("page"), page()));
  } finally {
    drawing = false;
  }
}

// A phone keeps a page open for days, and the terminal may store things meanwhile.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) refresh("setup", "history", "log");
});

if (get("shared")) takeShared(get("shared"));
// Any fuller address is a link, and says all that it needs.
if (!queryWith({ view: null }, location.search)) amend(startOf(current()));
whenChanged(drawPage);
drawPage();
