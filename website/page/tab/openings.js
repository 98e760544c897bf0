// Replies for an empty board, which the build prepared with the same code. They need no engine.

import { DATA, isForbidden, transact } from "./database.js";
import { download } from "./downloads.js";
import { base, release } from "./release.js";

const byDay = new Map();

/** Return the day of the current puzzle, such as 2026-03-31. */
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Return {data}, or null if the engine must answer, or has `tried` to start before these come. */
export async function preparedReply(address, tried) {
  const [route, text] = address.split(/\?(.*)/s);
  const query = new URLSearchParams(text);
  query.sort();
  const data = (await Promise.race([repliesOf(today()), tried]))?.[`${route}?${query}`];
  if (!data) return null;
  // Past answers of the player's own change the advice, and lists change the setup.
  const names = await transact(DATA, "readonly", (store) => store.getAllKeys()).catch((error) =>
    isForbidden(error) ? [] : null,
  );
  if (!names) return null;
  const matters = (name) => name === "history.json" || (route === "setup" && name !== "log.json");
  return names.some(matters) ? null : { data };
}

function repliesOf(day) {
  const file = release.openings[day];
  const read = async () => new Response(await download(base, file)).json();
  if (!byDay.has(day)) byDay.set(day, file ? read().catch(() => ({})) : {});
  return byDay.get(day);
}
