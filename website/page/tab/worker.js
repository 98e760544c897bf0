// One lane's worker. Its first message names the engine's files, and each later one a request.

import { DownloadError } from "./downloads.js";
import { CacheFolder, DataFolder, FOLDERS } from "./folders.js";
import { partsOf } from "./parts.js";
import { startPython } from "./python.js";

const CACHE_SAVED_EVERY_MS = 1000;
const OFFLINE = {
  kind: "unreachable",
  error: "These words must be downloaded the first time that they are used. Check your connection.",
};

let engine = null;

onmessage = async ({ data: message }) => {
  try {
    if (message.files) await start(message);
    const json = message.address && (await answer(message));
    postMessage({ json, unread: engine.data.isUnread, bytes: engine.memory.buffer.byteLength });
  } catch (error) {
    if (!(error instanceof DownloadError)) console.error(error);
    const cause = engine?.memory.isFull ? "it needs more memory than a tab has" : String(error);
    postMessage({ crash: cause.trim().split("\n").at(-1) || "unknown" });
  }
};

async function start({ files, mostBytes }) {
  const parts = await partsOf(files);
  const python = await startPython(parts, mostBytes);
  const data = new DataFolder(python.FS, FOLDERS.BITSLEFT_DATA);
  const cache = new CacheFolder(python.FS, FOLDERS.BITSLEFT_CACHE, parts.version);
  // Were blobs unreadable here, every request would seem to be withdrawn.
  const canPoll = isReadable(URL.createObjectURL(new Blob()));
  engine = { ...python, data, cache, canPoll };
  await cache.load();
}

/** Return the JSON of a reply. What it stores is in the database by then. */
async function answer(request) {
  const { tab, data, cache, lateFiles } = engine;
  const { pace } = request;
  const body = { size: request.body.size, read_into: (buffer) => readInto(buffer, request.body) };
  // The quick lane may have computed something since this one began.
  if (pace !== "quick") await cache.load();
  for (;;) {
    await data.load();
    let reply;
    try {
      reply = tab.answer(request.address, body, pace, watcher(request.token));
    } catch (error) {
      if (!lateFiles.missed) throw error;
    }
    await cache.save();
    try {
      if (lateFiles.missed) await lateFiles.fetchMissed();
      else if (await data.save()) return reply;
    } catch (error) {
      const refusal = error instanceof DownloadError ? OFFLINE : unstored(error);
      return JSON.stringify({ refusal });
    }
  }
}

function readInto(buffer, file) {
  let content;
  try {
    content = new FileReaderSync().readAsArrayBuffer(file);
  } catch {
    return false;
  }
  const view = buffer.getBuffer();
  view.data.set(new Uint8Array(content));
  view.release();
  return true;
}

/** Return what a long request calls with its progress, to hear whether it is still wanted. */
function watcher(token) {
  let savedAt = performance.now();
  return (progress) => {
    postMessage({ progress });
    if (performance.now() - savedAt > CACHE_SAVED_EVERY_MS) {
      engine.cache.save();
      savedAt = performance.now();
    }
    return !engine.canPoll || isReadable(token);
  };
}

function isReadable(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function unstored(error) {
  const cause =
    error?.name === "QuotaExceededError"
      ? "this browser's storage is full. Free some space"
      : "this browser does not let the page store anything. Allow site data for it";
  return { kind: "storage", error: `Nothing was changed, as ${cause}, and try again.` };
}
