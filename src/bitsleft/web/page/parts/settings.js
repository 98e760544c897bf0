// The controls that choose a view's game, and the footer that says which it is.

import { get, go, passing, redraw } from "../core/address.js";
import { ask, errand, inquire } from "../core/api.js";
import { site } from "../core/backend.js";
import { h } from "../core/dom.js";
import { LISTS, PRIOR, RULES } from "../core/memory.js";
import { DAY_FIELD, PLAIN_TEXT, button, menu } from "./controls.js";
import { ownListButtons, ownListOutcome } from "./own-list.js";
import { waiting } from "./panels.js";
import { failure, problem, prose } from "./problems.js";
import { term } from "./terms.js";
import { MODES, count, dayName, writeFor } from "./text.js";

const LIST_NAMES = { nyt: "New York Times", original: "Original" };
const PRIOR_NAMES = {
  daily: "The daily game",
  answers: "Answer list only",
  frequency: "Common words",
  blind: "No answer list",
  uniform: "Any word",
};
// Before the name of a list of the player's own, in the menu. No such name has a slash.
const OWN = "own/";
const without = (names) => Object.fromEntries(names.map((name) => [name, null]));
const NO_GAME = without([
  "clue",
  "pending",
  "guess",
  "date",
  "played-on",
  "game",
  "opener",
  "branch",
  "via",
]);

let unfolded = false;

/** Return the setup of a game. While another is on its way, it is the last one, and not `ready`. */
export function askSetup(options, slot) {
  const { data, earlier, refusal } = ask("setup", options, slot);
  const setup = data ?? earlier ?? (refusal ? null : site?.standInSetup(options));
  writeFor(setup);
  return { setup: setup && { ...setup, ready: Boolean(data) }, refusal };
}

/** Return what stands in for a view that has no setup. */
export function withoutSetup(refusal, change = go) {
  const reset = button("Reset the settings", () => change(without([...LISTS, ...PRIOR, ...RULES])));
  return { content: refusal ? problem(refusal, reset) : waiting("Loading the words…") };
}

const numbers = (list) => Object.fromEntries(list.map((number) => [number, String(number)]));
const named = (names, titles) => Object.fromEntries(names.map((n) => [n, titles[n] ?? n]));
const control = (name, input, key = input.attributes["aria-label"]) =>
  h("div.control", { key }, h("span", name), input);

/** Other words end the game in hand, so they are loaded before they are chosen. */
async function changeWords(lists, change) {
  const { data } = await errand("lists", inquire("setup", lists));
  if (data) change({ ...NO_GAME, ...without([...LISTS, ...PRIOR]), ...lists });
}

const CONTROLS = {
  mode({ settings, boards, usual }, change) {
    const set = (mode) => change({ mode: mode !== usual.mode && mode, branch: null });
    return boards === 1 && control(term("mode", "Mode"), menu("Mode", MODES, settings.mode, set));
  },
  lists({ settings, lists, own_lists: own, usual }, change) {
    const set = (words) => {
      if (words.startsWith(OWN)) return changeWords({ list: words.slice(OWN.length) }, change);
      change({
        ...without([...LISTS, ...PRIOR, "branch"]),
        ...((settings.length !== usual.length || settings.language || get("list")) && NO_GAME),
        words: words !== usual.words && lists.includes(words) && words,
      });
    };
    const titles = named([usual.words, ...lists], LIST_NAMES);
    for (const name of own) titles[OWN + name] = name;
    const chosen = get("list") ? OWN + get("list") : settings.words;
    return control(term("lists", "Lists"), menu("Lists", titles, chosen, set));
  },
  file(_, change) {
    const use = (lists) => changeWords(lists, change);
    return control("Your own list", ownListButtons(use), "file");
  },
  prior({ settings, boards, priors, usual }, change) {
    const suited = priors.filter((prior) => prior !== "daily" || boards === 1);
    const own = settings.words === usual.words && !priors.includes(usual.prior);
    const titles = named(own ? [...suited, usual.prior] : suited, PRIOR_NAMES);
    const ours = usual.prior === "daily" && boards > 1 ? "blind" : usual.prior;
    const isUsual = (prior) => settings.words === usual.words && prior === ours;
    const set = (prior) => change({ ...without(PRIOR), prior: !isUsual(prior) && prior });
    return control(term("prior", "Prior"), menu("Prior", titles, settings.prior, set));
  },
  boards({ boards }, change) {
    const set = (number) =>
      change({ ...NO_GAME, ...without(PRIOR), boards: number, "max-guesses": null });
    return control("Boards", menu("Boards", numbers([1, 2, 3, 4, 8, 16, 32]), boards, set));
  },
  limit({ settings, boards }, change) {
    const titles = { ...numbers([4, 5, 6, 7, 8].map((n) => n + boards - 1)), none: "None" };
    const set = (limit) => change({ "max-guesses": limit, "played-on": null });
    return control("Guess limit", menu("Guess limit", titles, settings.max_guesses ?? "none", set));
  },
  letters({ settings, usual }, change) {
    // Not the language in force, which another length brings with it unasked.
    const language = get("language") ?? usual.language;
    const set = (length) =>
      changeWords(
        { language, length: (language || Number(length) !== usual.length) && length },
        change,
      );
    const titles = numbers([3, 4, 5, 6, 7, 8, 9, 10]);
    // A menu that is made anew shows the length in force again, after one was refused.
    const key = `Letters ${Boolean(passing.lists?.refusal)}`;
    return control("Letters", menu("Letters", titles, settings.length, set), key);
  },
  language({ settings }, change) {
    const onchange = ({ target }) => {
      const language = target.value.trim();
      target.value = settings.language ?? "";
      // What is typed next is a guess.
      if (target === document.activeElement) document.querySelector("main").focus();
      changeWords({ language, length: get("length"), list: get("list") }, change);
    };
    const field = { ...PLAIN_TEXT, size: 4, placeholder: "en", value: settings.language ?? "" };
    return control("Language", h("input", { ...field, "aria-label": "Language", onchange }));
  },
  day({ settings }) {
    // A year is typed digit by digit, and each makes a date.
    const onchange = ({ target }) =>
      target.checkValidity() && go({ date: target.value }, { replace: true });
    const field = { ...DAY_FIELD, required: true, value: get("date") ?? settings.date, onchange };
    return (
      settings.date && control(term("day", "Day"), h("input", { ...field, "aria-label": "Day" }))
    );
  },
};

/** Return the controls that are named in `main`, and behind a button those in `more`. */
export function settingsBar(setup, { main, more, summary, change = go }) {
  const fold = () => {
    unfolded = !unfolded;
    redraw();
  };
  const { words } = setup.settings;
  const { pending, refusal } = passing.lists ?? {};
  const names = unfolded ? [...main, ...more] : main;
  return h(
    "section.settings",
    { "aria-label": "Settings", class: unfolded && "unfolded" },
    h("span.summary", [summary, LIST_NAMES[words] ?? words].filter(Boolean).join(" · ")),
    button(unfolded ? "Fewer settings" : "More settings", fold, {
      class: "quiet",
      "aria-expanded": unfolded,
    }),
    h(
      "div.controls",
      names.map((name) => CONTROLS[name](setup, change)),
    ),
    pending && waiting("Loading the words…"),
    refusal && failure(refusal),
    ownListOutcome(),
  );
}

/** Return the footer's lines about a game's settings. */
export function inForce(settings) {
  const { words, guesses, answers, prior, date, mode, max_guesses: limit, notes } = settings;
  return [
    h(
      "p",
      `Lists: ${LIST_NAMES[words] ?? words} (${count(guesses)} guesses, ${count(answers)} answers). `,
      `Prior: ${PRIOR_NAMES[prior] ?? prior}${date ? `, on ${dayName(date)}` : ""}. `,
      `${MODES[mode]} mode, ${limit ? `${limit} guesses` : "no limit"}.`,
    ),
    notes.map((note) => h("p", prose(note))),
  ];
}
