import { h } from "./dom.js";

/** Resolves once the sheet is in force, or has failed. @param {URL} url */
export function addStylesheet(url) {
  return new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href: url, onload: done, onerror: done }));
  });
}
