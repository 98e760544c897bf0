// The form of a game to review, with that game's own day and mode.

import { get, open, pick, redraw } from "../core/address.js";
import { ask, retry } from "../core/api.js";
import { h } from "../core/dom.js";
import { preferences } from "../core/memory.js";
import { DAY_FIELD, PLAIN_TEXT, actions, button, menu } from "../parts/controls.js";
import { term } from "../parts/terms.js";
import { MODES } from "../parts/text.js";
import { MARKING, addressOf, openReview, wordsOf } from "./link.js";

const SQUARES = /[🟩🟨🟧🟦🟪⬛⬜]|_square:/u;

/** What is typed and not yet sent. It outlives the form, which a change of settings redraws. */
let draft = { basis: null, values: {} };

const blankAddress = () => addressOf({ guesses: [] }, { ...pick(MARKING), "max-guesses": null });

export function startAfresh() {
  draft.basis = null;
  open(blankAddress());
}

export function form({ guesses, answer, share }, setup) {
  const given = {
    played: guesses.join(" "),
    answer: answer === guesses.at(-1) ? "" : answer,
    share,
  };
  const sent = { ...given, date: get("date") ?? "", mode: get("mode") ?? "" };
  const basis = JSON.stringify(sent);
  if (draft.basis !== basis) draft = { basis, values: { ...sent } };
  const { values } = draft;
  const type = (name, text) => {
    values[name] = text;
    // Other words or squares are another game, to which the old answer does not belong.
    if (["played", "share"].includes(name) && values.answer === sent.answer) values.answer = "";
    if (name === "share") values.date = values.mode = "";
    redraw();
  };
  const heading = values.share.trim()
    ? ask("recognise", { ...setup.options, share: values.share })
    : {};
  const date = values.date || heading.data?.date || "";
  const mode = values.mode || heading.data?.mode || preferences.get("mode") || setup.settings.mode;
  const onsubmit = (event) => {
    event.preventDefault();
    const game = {
      guesses: wordsOf(values.played),
      answer: values.answer.trim(),
      share: values.share.trim(),
    };
    // What the share text has not yet told is filled in when the review opens.
    const own = { date: values.date, mode: heading.pending ? values.mode : mode };
    draft.basis = null;
    openReview(game, { ...pick(MARKING), ...own });
    retry();
  };
  // Share text lands in its own field, wherever it is pasted.
  const onpaste = (event) => {
    const text = event.clipboardData.getData("text");
    if (!SQUARES.test(text)) return;
    event.preventDefault();
    type("share", text);
  };
  const bound = (name, value = values[name]) => ({
    name,
    value,
    oninput: (event) => type(name, event.target.value),
  });
  const field = (label, note, control) => h("label", h("b", label), " ", h("small", note), control);
  return h(
    "form.panel.fields",
    { onsubmit, onpaste, "aria-label": "Your game" },
    h("h2", "Your game"),
    field("Words played", "in order", h("input", { ...PLAIN_TEXT, ...bound("played") })),
    field("Answer", "if you know it", h("input", { ...PLAIN_TEXT, ...bound("answer") })),
    field(
      "Share text",
      "optional",
      h("textarea", { rows: values.share ? 6 : 2, ...bound("share") }),
    ),
    h(
      "div.two",
      setup.settings.words === "nyt" &&
        h(
          "div",
          h("b", term("day", "Day")),
          " ",
          h("small", "if not today"),
          h("input", { ...DAY_FIELD, "aria-label": "Day", ...bound("date", date) }),
        ),
      h(
        "div",
        h("b", term("mode", "Mode")),
        menu("Mode", MODES, mode, (text) => type("mode", text)),
      ),
    ),
    actions(h("button.button.primary", "Review"), button("Clear", startAfresh)),
  );
}
