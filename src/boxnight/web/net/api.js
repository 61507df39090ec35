// The server's routes. Every address is relative to the home page, so any sub-path works.

import { noteVisit, visitTo } from "../kit/memory.js";
import { say } from "../kit/say.js";

export const HOME = new URL("../../", import.meta.url);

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
  throw new Refusal(fault?.error ?? say("unreachable"), response?.status);
}

/** @param {string} path @param {BodyInit} [body] */
async function json(path, body) {
  return (await request(path, body)).json();
}

/** @param {string} game @param {object} rules @returns {Promise<string>} */
export async function openRoom(game, rules) {
  return (await json("rooms", JSON.stringify({ game, rules }))).code;
}

/** The new token, which this device keeps. @param {string} code @param {string} name */
export async function sit(code, name) {
  /** @type {{ token: string }} */
  const { token } = await json(`rooms/${code}/seats`, JSON.stringify({ name }));
  noteVisit(code, { tokens: [...visitTo(code).tokens, token] });
  return token;
}

/**
 * @param {string} typedCode
 * @returns {Promise<{ code: string, game: string, players: string[], summary: any }>}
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

/**
 * @param {Blob} file
 * @param {number} round
 * @returns {Promise<{ rounds: number, frames: { players: string[], summary: any, play: any }[] }>}
 */
export function replay(file, round) {
  return json(`replay?round=${round}`, file);
}

/** @param {string} path */
export function go(path) {
  location.href = new URL(path, HOME).href;
}
