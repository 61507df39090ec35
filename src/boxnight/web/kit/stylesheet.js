import { h } from "./dom.js";

/** Resolves once the sheet is in force, after those of index.html. @param {URL} url */
export function addStylesheet(url) {
  return new Promise((onload, onerror) => {
    document.body.append(h("link", { rel: "stylesheet", href: url, onload, onerror }));
  });
}
