// @ts-check
// One worker and the jobs that wait for it, which it takes quickest first.

import { startFailure } from "./engine.js";
import { EngineWorker } from "./engine-worker.js";

/**
 * @typedef {"quick" | "search" | "study"} Pace
 * @typedef {{address: string, body: Blob, pace: Pace, signal?: AbortSignal}} Job
 * @typedef {{reply: Record<string, unknown>, unread?: boolean}} Answer
 */

const PACES = ["quick", "search", "study"];
const BROKEN_OFF = { kind: "busy", error: "The browser broke this off." };

/** @type {(one: Job, other: Job) => number} */
const byPace = (one, other) => PACES.indexOf(one.pace) - PACES.indexOf(other.pace);

export class Lane {
  #limits;
  /** @type {{worker: EngineWorker, started: Promise<object | null>} | null} */
  #engine = null;
  /** @type {Map<Job, (answer: Answer) => void>} */
  #jobs = new Map();
  /** @type {{job: Job, makeWay: () => void} | null} */
  #inHand = null;
  #isWorking = false;
  #isPaused = false;
  /** Resolves once any worker has started, which may take more than one try. */
  hasStarted = Promise.withResolvers();
  /** Resolves once a worker has started, or has failed to. */
  hasTried = Promise.withResolvers();

  /**
   * Past `mostBytes`, Python gets a MemoryError. WebAssembly never gives memory back, so a worker
   * that has grown past `mostIdleBytes` is replaced. With 0, none is kept while there is no job.
   * @param {{mostBytes: number, mostIdleBytes: number}} limits
   */
  constructor(limits) {
    this.#limits = limits;
  }

  /**
   * A slower job that is in hand makes way, and begins again afterwards.
   * @param {Job} job
   * @returns {Promise<Answer>}
   */
  answer(job) {
    return new Promise((resolve) => {
      this.#jobs.set(job, resolve);
      if (this.#inHand && byPace(job, this.#inHand.job) < 0) this.#inHand.makeWay();
      this.#work();
    });
  }

  /** Start a worker ahead of its first job, if this lane keeps one. */
  standBy() {
    if (this.#limits.mostIdleBytes && !this.#isPaused) this.#start();
  }

  /** End the worker. Its job begins again on `resume`. */
  pause() {
    this.#isPaused = true;
    this.#retire();
  }

  resume() {
    this.#isPaused = false;
    this.#work();
  }

  /** Return how the job in hand stands, by its route, as a list of none or one. */
  progress() {
    const progress = this.#engine?.worker.progress;
    return this.#inHand && progress ? [[this.#inHand.job.address.split("?")[0], progress]] : [];
  }

  async #work() {
    if (this.#isWorking) return;
    this.#isWorking = true;
    while (this.#jobs.size && !this.#isPaused) {
      const { worker, started } = this.#start();
      const refusal = await started;
      if (!refusal && worker !== this.#engine?.worker) continue;
      const [job] = [...this.#jobs.keys()].sort(byPace);
      const answer = refusal ? { reply: { refusal } } : await this.#run(worker, job);
      if (!answer) continue;
      this.#jobs.get(job)?.(answer);
      this.#jobs.delete(job);
    }
    this.#isWorking = false;
    if (!this.#limits.mostIdleBytes) this.#retire();
  }

  /** Return the worker, and what resolves to a refusal if it cannot start. */
  #start() {
    if (!this.#engine) {
      const worker = new EngineWorker();
      this.#engine = { worker, started: this.#launch(worker) };
    }
    return this.#engine;
  }

  /** @param {EngineWorker} worker */
  async #launch(worker) {
    const { crash, ended } = await worker.start(this.#limits.mostBytes);
    if (ended) return null;
    if (crash) this.#retire();
    else this.hasStarted.resolve(null);
    this.hasTried.resolve(null);
    return crash ? startFailure(crash) : null;
  }

  /**
   * Return null if the job must begin again.
   * @param {EngineWorker} worker
   * @param {Job} job
   * @returns {Promise<Answer | null>}
   */
  async #run(worker, job) {
    const { address, body, pace, signal } = job;
    if (signal?.aborted) return { reply: {} };
    // A busy worker reads no messages, and shared memory needs headers that a plain host does not
    // send. But it can try to read a blob, and the page can withdraw that at any time.
    const token = URL.createObjectURL(new Blob());
    const withdraw = () => URL.revokeObjectURL(token);
    signal?.addEventListener("abort", withdraw);
    let madeWay = false;
    const makeWay = () => {
      madeWay = true;
      withdraw();
    };
    this.#inHand = { job, makeWay };
    const {
      json,
      unread,
      bytes = 0,
      crash,
      ended,
    } = await worker.call({ address, body, pace, token });
    this.#inHand = null;
    withdraw();
    if (ended) return null;
    if (!json) {
      this.#retire();
      const error = `The engine failed on this (${crash ?? "no reply"}). The command line, bitsleft, may do better.`;
      return { reply: { refusal: { kind: "busy", error } } };
    }
    if (bytes > (this.#limits.mostIdleBytes || Infinity)) {
      this.#retire();
      this.standBy();
    }
    const reply = JSON.parse(json);
    if (!reply.cancelled || signal?.aborted) return { reply, unread };
    // Blobs go with WebKit's storage process, which a worker takes for a withdrawal.
    return madeWay ? null : { reply: { refusal: BROKEN_OFF }, unread };
  }

  #retire() {
    this.#engine?.worker.end();
    this.#engine = null;
  }
}
