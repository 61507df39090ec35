// A room's link, as someone pastes it from a chat.

import { HOME, invite } from "./api.js";

const NAME = String.raw`[\p{L}\d-]+`;
const HOST = String.raw`(?:${NAME}(?:\.${NAME})*|\[[\da-f:]+\])(?::\d+)?`;
// A code has no vowels, and nothing follows it in a path but /tv.
const CODE = String.raw`[b-df-hj-np-tv-z]{4,12}(?![a-z\d]|/(?!tv)[a-z\d])`;
const LINK = new RegExp(String.raw`(https?://)?(${HOST})((?:/[^\s/?#]+)*?/)(${CODE})`, "giu");
const ON_THIS_NETWORK = /^localhost$|^[\d.]+$|^\[|:\d+$|\.(local|lan)$/i;

/**
 * The first room link in some text.
 * @param {string} text
 * @returns {{ home: URL, code: string } | null}
 */
export function findLink(text) {
  for (const [, scheme, host, path, code] of text.matchAll(LINK)) {
    const nearby = ON_THIS_NETWORK.test(host);
    if (!scheme && !nearby && !host.includes(".")) continue;
    try {
      const home = new URL(`${scheme ?? (nearby ? "http://" : "https://")}${host}${path}`);
      return { home, code: code.toUpperCase() };
    } catch {
      // Not an address after all, so look further.
    }
  }
  return null;
}

/**
 * Whether the link is known to lead to this server, under any of its addresses.
 * Another server may well have a room with the same code.
 * @param {{ home: URL, code: string }} link
 */
export async function leadsHere({ home, code }) {
  const isLink = (/** @type {URL} */ site) =>
    site.host === home.host && site.pathname === home.pathname;
  if (isLink(HOME)) return true;
  const found = await invite(code).catch(() => null);
  return Boolean(found && [found.url, ...found.others].some((url) => isLink(new URL(".", url))));
}
