// A worker for each pace of request, so that quick advice never waits behind a search.

import { redraw } from "../core/address.js";
import { arrival, engineParts, startFailure } from "./engine.js";

// WebAssembly never gives memory back, so a worker that has grown past this is replaced.
const MOST_IDLE_BYTES = 120e6;

class Lane {
  #pace;
  #worker = null;
  #started = null;
  #turn = Promise.resolve();
  #onStart;
  /** Resolves once any worker has started, which may take more than one try. */
  hasStarted = new Promise((resolve) => (this.#onStart = resolve));
  #waiting = 0;
  #settle = null;
  /** The route of the request in hand, and how far it has come. */
  inHand = null;

  constructor(pace) {
    this.#pace = pace;
  }

  /** Return the reply to a job, once those before it have theirs. */
  answer(job) {
    this.#waiting++;
    const done = () => {
      // The next search is soon wanted, and the next study seldom.
      if (--this.#waiting === 0 && this.#pace === "study") this.#retire();
    };
    return (this.#turn = this.#turn.then(() => this.#run(job)).finally(done));
  }

  /** Start a worker, unless there is one. Return {}, or a {refusal} if it could not start. */
  start() {
    this.#started ??= this.#launch()
      .catch((error) => {
        this.#retire();
        return { refusal: startFailure(error) };
      })
      .finally(() => {
        arrival.over = true;
        redraw();
      });
    return this.#started;
  }

  async #launch() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const failed = new Promise((_, reject) => {
      this.#worker.onerror = ({ message }) => reject(new Error(message ?? "no worker"));
    });
    this.#worker.onmessage = ({ data }) => {
      if (data.progress) this.inHand.progress = JSON.parse(data.progress);
      else this.#settle(data);
    };
    const starting = engineParts().then((parts) => this.#call({ parts, pace: this.#pace }));
    const { crash } = await Promise.race([starting, failed]);
    if (crash) throw new Error(crash);
    this.#onStart();
    return {};
  }

  async #run({ address, body, signal, mostIdleBytes = MOST_IDLE_BYTES }) {
    if (signal?.aborted) return {};
    const { refusal } = await this.start();
    if (refusal || signal?.aborted) return { refusal };
    // A busy worker reads no messages, and shared memory needs headers that a plain host does not
    // send. But it can try to read a blob, and the page can withdraw that at any time.
    const token = URL.createObjectURL(new Blob());
    const withdraw = () => URL.revokeObjectURL(token);
    signal?.addEventListener("abort", withdraw);
    this.inHand = { route: address.split("?")[0] };
    const {
      reply,
      bytes,
      crash = !reply && "no reply",
    } = await this.#call({ address, body, token });
    this.inHand = null;
    withdraw();
    if (crash || bytes > mostIdleBytes) this.#retire();
    if (!crash && this.#pace !== "study") this.start();
    if (!crash) return JSON.parse(reply);
    const error = `The engine failed on this (${crash}). The command line, bitsleft, may do better.`;
    return { refusal: { kind: "busy", error } };
  }

  #call(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve) => (this.#settle = resolve));
  }

  #retire() {
    this.#worker?.terminate();
    this.#worker = this.#started = null;
  }
}

export const lanes = {
  quick: new Lane("quick"),
  search: new Lane("search"),
  study: new Lane("study"),
};

/** Return how the long requests stand, by route. */
export function progress() {
  const known = [lanes.search, lanes.study].map((lane) => lane.inHand).filter((it) => it?.progress);
  return Object.fromEntries(known.map(({ route, progress }) => [route, progress]));
}
