// The Group view: who does best in a chat where people share their squares.

import { redraw } from "../core/address.js";
import { send } from "../core/api.js";
import { h } from "../core/dom.js";
import { fileButton, nameOf } from "../parts/controls.js";
import { panel, table, waiting } from "../parts/panels.js";
import { failure, notes } from "../parts/problems.js";
import { term } from "../parts/terms.js";
import { count, plural, signed } from "../parts/text.js";

export const group = { title: "Group", draw };

/** The reply for the latest chat. A chat is private, so it is in no address and no storage. */
let latest = null;

async function read(name, content) {
  const mine = (latest = { pending: true });
  redraw();
  const reply = await send("group", { name }, content);
  if (latest === mine) latest = reply;
  redraw();
}

const readFile = (file) => read(nameOf(file), file);

function draw() {
  const ondrop = (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    readFile(file);
  };
  const { pending, data, refusal } = latest ?? {};
  const content = h(
    "div.columns",
    { ondragover: (event) => event.preventDefault(), ondrop },
    chatForm(),
    h(
      "div.stack",
      { class: latest && "first-on-phone" },
      !latest && welcome(),
      pending && waiting("Reading the chat…"),
      refusal && failure(refusal),
      data && standings(data),
    ),
  );
  return { content };
}

function chatForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    read("The pasted text", event.target.elements.chat.value);
  };
  return h(
    "form.panel.fields",
    { onsubmit, "aria-label": "Your chat" },
    h("h2", "Your chat"),
    h(
      "div.drop",
      h("span.with-keys", "Drop the exported chat here, or"),
      fileButton("Choose a file", readFile, { class: "primary" }),
    ),
    h("label", h("b", "Or paste it"), h("textarea", { name: "chat", rows: 3, required: true })),
    h("button.button", "Show the table"),
    h("p.note", "The chat is read on this device, and is not kept."),
  );
}

const welcome = () =>
  panel(
    "Who is really ahead?",
    {},
    h(
      "p",
      "Export a chat where people post their squares. Each player is set against the others on the same puzzles, so skipping a hard day gains nothing.",
    ),
    h(
      "p.note",
      "WhatsApp: choose Export chat, without media. Telegram: export the chat as JSON from the desktop app. Discord: copy the messages and paste them.",
    ),
  );

function standings({ players, puzzles, verdict, fewest_puzzles: fewest, ...more }) {
  const row = ({ name, games, mean, lost, advantage, standard_error: error, compared }) =>
    h(
      "tr",
      h(
        "th.player",
        { scope: "row" },
        h("bdi", name),
        compared < fewest && h("small", compared ? " too few to judge" : " nobody to compare with"),
      ),
      [count(games), mean.toFixed(2), count(lost)].map((text) => h("td", text)),
      h("td.strong", advantage == null ? "–" : signed(advantage)),
      h("td.faint", compared < fewest ? "–" : error.toFixed(2)),
    );
  const columns = [
    "Player",
    "Games",
    term("mean", "Mean"),
    "Lost",
    term("advantage", "Ahead by"),
    term("margin", "±"),
  ];
  return panel(
    "The table",
    {
      aside: h("small", `${plural(players.length, "player")}, ${plural(puzzles, "puzzle")}`),
      reveal: true,
    },
    h("p", verdict),
    h("div.standings", table(columns, players.map(row))),
    h(
      "p.note",
      "A lost game counts as 7. Scores mix skill with luck, and squares alone cannot tell them apart.",
    ),
    notes(more.notes),
  );
}
