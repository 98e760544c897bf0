// @ts-check
// The requests of api.js, typed by the service's own replies.

/** @import { Refusal, Replies, Setup } from "replies" */
/** @import { Query } from "./address.js" */

import * as api from "./api.js";
import * as backend from "./backend.js";

/**
 * @template Data
 * @typedef {{ data?: Data, earlier?: Data, refusal?: Refusal, pending?: boolean, stale?: boolean }} Reply
 */

/** @type {<R extends keyof Replies>(route: R, query?: Query, slot?: string) => Reply<Replies[R]>} */
export const ask = api.ask;

/** @type {<R extends keyof Replies>(route: R, query?: Query) => Promise<Reply<Replies[R]>>} */
export const inquire = api.inquire;

/** @type {<R extends keyof Replies>(route: R, query?: Query, body?: any) => Promise<Reply<Replies[R]>>} */
export const send = api.send;

/** @type {<Data>(name: string, coming: Promise<Reply<Data>>) => Promise<Reply<Data>>} */
export const errand = api.errand;

/** @type {(...routes: (keyof Replies)[]) => void} */
export const refresh = api.refresh;

/** Ask again for the log in each of its forms, and for any other routes. */
export const refreshLog = (/** @type {(keyof Replies)[]} */ ...others) =>
  refresh("log", "log/record", "log/export", ...others);

/**
 * @typedef {object} Site
 * @property {() => unknown} notices
 * @property {() => unknown} about
 * @property {(query: Query) => Setup} standInSetup
 * @property {() => Promise<File[]>} sharedPictures
 */

/** @type {Site | null} */
export const site = backend.site;

/** Whether the same request may succeed later. */
export const mayPass = (/** @type {Refusal} */ { kind }) =>
  ["busy", "unreachable", "storage"].includes(kind);
