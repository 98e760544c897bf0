// @ts-check
// One worker as the page sees it. It may be ended at any moment, and nothing is then left waiting.

import { noteArrival } from "./engine.js";
import { base, release } from "./release.js";
import { stallWatch } from "./stalls.js";

/**
 * @typedef {object} Outcome
 * @property {string} [json] The library's reply.
 * @property {boolean} [unread] Whether that was made without the player's data.
 * @property {number} [bytes] The size of Python's memory.
 * @property {string} [crash] Why the worker can do no more.
 * @property {boolean} [ended] Whether the page ended it first.
 */

export class EngineWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #watch = stallWatch(() => noteArrival({ stalled: true }));
  #downloaded = { done: 0, total: 0 };
  /** @type {PromiseWithResolvers<Outcome>} */
  #gone = Promise.withResolvers();
  /** @type {(outcome: Outcome) => void} */
  #settle = () => {};
  /** @type {unknown} How far the request in hand has come. */
  progress = null;

  constructor() {
    this.#worker.onerror = ({ message }) => this.#gone.resolve({ crash: message ?? "no worker" });
    this.#worker.onmessage = ({ data }) => {
      if (data.progress) this.progress = JSON.parse(data.progress);
      else if ("arriving" in data) this.#count(data.arriving);
      else this.#settle(data);
    };
  }

  /** @param {number} mostBytes */
  async start(mostBytes) {
    this.#watch.heard();
    const outcome = await this.call({ files: { ...release.engine, base }, mostBytes });
    this.#watch.stop();
    noteArrival({ over: true, stalled: false });
    return outcome;
  }

  /** @param {object} message */
  async call(message) {
    /** @type {PromiseWithResolvers<Outcome>} */
    const { promise, resolve } = Promise.withResolvers();
    this.#settle = resolve;
    this.#worker.postMessage(message);
    const outcome = await Promise.race([this.#gone.promise, promise]);
    this.progress = null;
    return outcome;
  }

  end() {
    this.#gone.resolve({ ended: true });
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  /** @param {{done: number, total: number} | null} more Bytes, or null once all have come. */
  #count(more) {
    if (!more) {
      this.#watch.stop();
      return noteArrival({ stalled: false });
    }
    this.#watch.heard();
    this.#downloaded.done += more.done;
    this.#downloaded.total += more.total;
    noteArrival({ ...this.#downloaded, over: false, stalled: false });
  }
}
