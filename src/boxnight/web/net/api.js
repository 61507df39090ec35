// The server's routes. Every address is relative to the home page, so any sub-path works.

import { handOver, noteVisit, visitTo } from "../kit/device/memory.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/say.js";

export const HOME = new URL("../../", import.meta.url);
const LEAVING_MS = 20_000;

export class Refusal extends Error {
  /** @param {string} why @param {number} status */
  constructor(why, status = 0) {
    super(why);
    this.status = status;
  }
}

/** @param {string} path @param {BodyInit} [body] */
async function request(path, body) {
  const sending = body === undefined ? {} : { method: "POST", body };
  const response = await fetch(new URL(`api/${path}`, HOME), sending).catch(() => null);
  if (response?.ok) return response;
  const fault = await response?.json().catch(() => null);
  throw new Refusal(
    fault?.error ?? say(response?.status === 413 ? "tooBig" : "unreachable"),
    response?.status,
  );
}

/** @param {string} path @param {BodyInit} [body] */
async function json(path, body) {
  return (await request(path, body)).json();
}

/** @param {string} game @param {object} rules @returns {Promise<string>} */
export async function openRoom(game, rules) {
  return (await json("rooms", JSON.stringify({ game, rules }))).code;
}

/** The new token, which this device keeps.
 * @param {string} code @param {string} name @param {number} [was] Who they have been here. */
export async function sit(code, name, was) {
  /** @type {{ token: string }} */
  const { token } = await json(`rooms/${code}/seats`, JSON.stringify({ name, was }));
  noteVisit(code, { tokens: [...visitTo(code).tokens, token] });
  return token;
}

/**
 * @param {string} typedCode
 * @returns {Promise<{ code: string, game: string, games: number, players: string[], summary: any }>}
 */
export function glance(typedCode) {
  return json(`rooms/${encodeURIComponent(typedCode)}`);
}

/**
 * @typedef {object} Invite
 * @property {string} url
 * @property {"this-computer" | "this-wifi" | "anywhere"} reach
 * @property {string[]} others
 * @property {number} port
 * @property {string} qr
 */

/** @param {string} code @returns {Promise<Invite>} */
export function invite(code) {
  return json(`rooms/${code}/invite?page=${encodeURIComponent(HOME.href)}`);
}

/** @param {string} code @param {number} game */
export async function record(code, game) {
  return (await request(`rooms/${code}/record?game=${game}`)).text();
}

/** @typedef {{ players: string[], removed: number[], summary: any }} Frame */

/**
 * @param {Blob} file
 * @param {number} round
 * @returns {Promise<Frame & { rounds: number, frames: (Frame & { play: any })[] }>} At its end.
 */
export function replay(file, round) {
  return json(`replay?round=${round}`, file);
}

/** Settles only if this page is still here a good while later. @param {string} path */
export function go(path) {
  const [url, state] = [new URL(path, HOME), handOver()];
  if (state && url.href.startsWith(HOME.href)) {
    history.pushState(state, "", url);
    location.reload();
  } else {
    location.assign(url);
  }
  return new Promise((done) => setTimeout(done, LEAVING_MS));
}

/** A link to another of our pages, which hands over what could not be stored.
 * @param {string} path @param {object} props @param {import("../kit/dom.js").Child[]} children */
export function link(path, props, ...children) {
  const onclick = (/** @type {Event} */ event) => {
    if (!handOver()) return;
    event.preventDefault();
    go(path);
  };
  return h("a", { ...props, href: new URL(path, HOME), onclick }, ...children);
}
