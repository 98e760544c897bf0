// The Group view: who does best in a chat where people share their squares.

import { redraw, setPassing } from "../core/address.js";
import { send } from "../core/api.js";
import { h } from "../core/dom.js";
import { fileButton, nameOf } from "../parts/controls.js";
import { importOutcome, upload } from "../parts/importing.js";
import { panel, table, waiting } from "../parts/panels.js";
import { failure, notes } from "../parts/problems.js";
import { term } from "../parts/terms.js";
import { count, plural, signed } from "../parts/text.js";

export const group = { title: "Group", draw };

/** The reply for the latest chat. A chat is private, so it is in no address and no storage. */
let latest = null;

async function readFile(file) {
  const mine = (latest = { pending: true });
  setPassing({ "log/chat": null });
  const reply = await send("group", { name: nameOf(file) }, file);
  if (latest === mine) latest = { ...reply, file };
  redraw();
}

function draw() {
  const ondrop = (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    readFile(file);
  };
  const { pending, data, refusal, file } = latest ?? {};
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
      data && [standings(data), keeping(data, file)],
    ),
  );
  return { content };
}

function chatForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    readFile(new File([event.target.elements.chat.value], "The pasted text"));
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
      "Give an export from WhatsApp, iMessage, Messenger, Slack, Telegram or Discord, or a form's sheet. Messages copied from Discord, Slack or Telegram can be pasted.",
    ),
  );

function keeping({ players }, file) {
  const onsubmit = (event) => {
    event.preventDefault();
    upload("log/chat", file, { player: event.target.elements.player.value });
  };
  const option = ({ name }) => h("option", { key: name, value: name }, name);
  const names = [h("option", { key: "", value: "" }, "Choose"), players.map(option)];
  return h(
    "form.panel.fields",
    { onsubmit, "aria-label": "Your scores" },
    h("h2", "Keep your scores"),
    h("label", h("b", "Your name"), h("select", { name: "player", required: true }, names)),
    h("button.button", "Add to My games"),
    importOutcome("log/chat", "game"),
  );
}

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
