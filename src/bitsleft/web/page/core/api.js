// A view asks for what it needs each time that it is drawn. A request that the newest drawing did
// not ask for is cancelled, which stops its search.

import { passing, queryWith, redraw, setPassing } from "./address.js";
import { replyTo } from "./backend.js";

const REPLIES_KEPT = 40;
const POLL_MS = 700;

const replies = new Map();
const running = new Map();
const latest = new Map();
const polled = new Set();
let wanted = new Set();

/**
 * Return {data}, {refusal} or {pending, earlier}. `earlier` is the last data that was shown under
 * the same `slot`, for a view to keep in place meanwhile. A `stale` reply is being asked again.
 */
export function ask(route, parameters = {}, slot = route) {
  const address = route + queryWith(parameters);
  wanted.add(address);
  const reply = replies.get(address);
  if ((!reply || reply.stale) && !running.has(address)) request(address);
  if (!reply) return { pending: true, earlier: latest.get(slot) };
  latest.set(slot, reply.data);
  return reply;
}

/** Run one drawing, then drop what it did not ask for. */
export function whileAsking(drawing) {
  wanted = new Set();
  drawing();
  for (const address of running.keys()) if (!wanted.has(address)) cancel(address);
  for (const [address, { refusal, stale }] of replies) {
    if (!wanted.has(address) && (refusal || stale || replies.size > REPLIES_KEPT)) {
      replies.delete(address);
    }
  }
}

/** Ask again for what these routes said, or for everything, since what is stored has changed. */
export function refresh(...routes) {
  const isMeant = (address) => !routes.length || routes.includes(address.split("?")[0]);
  for (const address of running.keys()) if (isMeant(address)) cancel(address);
  for (const [address, reply] of replies) if (isMeant(address)) reply.stale = true;
  redraw();
}

/** Refresh a route with no parameters in a moment. A view calls this for as long as it waits. */
export function poll(route) {
  if (polled.has(route) || running.has(route)) return;
  polled.add(route);
  setTimeout(() => polled.delete(route) && refresh(route), POLL_MS);
}

export function retry() {
  for (const [address, reply] of replies) if (reply.refusal) replies.delete(address);
  redraw();
}

/** Ask once, outside any drawing. Return {data} or {refusal}. */
export const inquire = (route, parameters = {}) => replyTo(route + queryWith(parameters), {});

/** Store something, or hand over a file. Return {data} or {refusal}. */
export const send = (route, parameters = {}, body = null) =>
  replyTo(route + queryWith(parameters), { method: "POST", body });

/** Show how a request stands as `passing[name]`, unless the player has moved on. Return its reply. */
export async function errand(name, coming) {
  const here = passing;
  setPassing({ [name]: { pending: true } });
  const reply = (here[name] = await coming);
  redraw();
  return reply;
}

function cancel(address) {
  running.get(address).abort();
  running.delete(address);
}

async function request(address) {
  const controller = new AbortController();
  running.set(address, controller);
  const reply = await replyTo(address, { signal: controller.signal });
  if (controller.signal.aborted) return;
  running.delete(address);
  replies.set(address, reply);
  redraw();
}
