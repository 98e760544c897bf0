// The Group view: who does best in a chat where people share their squares.

import { redraw, setPassing } from "../core/address.js";
import { send } from "../core/api.js";
import { h } from "../core/dom.js";
import { fileButton, nameOf } from "../parts/controls.js";
import { importOutcome, upload } from "../parts/importing.js";
import { panel, waiting } from "../parts/panels.js";
import { failure } from "../parts/problems.js";
import { standings } from "./standings.js";

export const group = { title: "Group", paste, drop: readFile, draw };

function paste(text) {
  readFile(new File([text], "The pasted text"));
}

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
  const { pending, data, refusal, file } = latest ?? {};
  const content = h(
    "div.columns",
    h(
      "div.stack",
      !latest && welcome(),
      pending && waiting("Reading the chat…"),
      refusal && failure(refusal),
      data && [standings(data), keeping(data, file)],
    ),
    chatForm(),
  );
  return { content };
}

function chatForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    paste(event.target.elements.chat.value);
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
    h(
      "p.note",
      "Give an export from WhatsApp, iMessage, Messenger, Slack, Telegram or Discord, or a form's sheet. Messages copied from Discord, Slack or Telegram can be pasted. The chat is read on this device, and is not kept.",
    ),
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
    importOutcome("log/chat"),
  );
}
