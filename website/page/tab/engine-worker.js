// @ts-check
// One worker as the page sees it. It may be ended at any moment, and nothing is then left waiting.

import { engineParts } from "./engine.js";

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
  #downloads = new AbortController();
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
      else this.#settle(data);
    };
  }

  /**
   * Throws if the engine cannot be downloaded.
   * @param {number} mostBytes
   * @returns {Promise<Outcome>}
   */
  start(mostBytes) {
    const starting = engineParts(this.#downloads.signal).then((parts) =>
      this.call({ parts, mostBytes }, [parts.runtime, parts.glue, ...parts.archives]),
    );
    return Promise.race([this.#gone.promise, starting]);
  }

  /**
   * @param {object} message
   * @param {Transferable[]} handedOver
   */
  async call(message, handedOver = []) {
    /** @type {PromiseWithResolvers<Outcome>} */
    const { promise, resolve } = Promise.withResolvers();
    this.#settle = resolve;
    this.#worker.postMessage(message, handedOver);
    const outcome = await Promise.race([this.#gone.promise, promise]);
    this.progress = null;
    return outcome;
  }

  end() {
    this.#gone.resolve({ ended: true });
    this.#worker.terminate();
    this.#downloads.abort();
  }
}
