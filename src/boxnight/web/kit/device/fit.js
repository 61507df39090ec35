// Makes all that a box holds fit it. The text shrinks first, as far as the stylesheet lets --fit
// take it. Then the box scrolls, and on a TV, which nobody can scroll, it turns its own pages.

import { set } from "../dom.js";

const SCALES = [1, 0.93, 0.86, 0.8, 0.74, 0.68, 0.62, 0.56, 0.5, 0.44];
const PAGE_MS = 6000;

/** @template {HTMLElement} El @param {El} box @param {HTMLElement} scaled What is given --fit. */
export function fitted(box, scaled = box) {
  let frame = 0;
  const fit = () => {
    const fits = SCALES.some((scale) => {
      set(scaled, { vars: { fit: scale } });
      return heightNeeded(box) <= box.clientHeight + 1;
    });
    set(box, { "data-overfull": !fits, tabindex: fits ? null : 0 });
  };
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  };
  new ResizeObserver(soon).observe(box);
  new MutationObserver(soon).observe(box, { childList: true, characterData: true, subtree: true });
  return box;
}

/** Children are measured where they lie, whatever an animation does to them. @param {HTMLElement} box */
function heightNeeded(box) {
  const shown = /** @type {HTMLElement[]} */ ([...box.children]).filter((el) => el.offsetHeight);
  if (!shown.length) return box.scrollHeight;
  const top = Math.min(...shown.map((el) => el.offsetTop));
  const bottom = Math.max(...shown.map((el) => el.offsetTop + el.offsetHeight));
  const { paddingTop, paddingBottom } = getComputedStyle(box);
  return bottom - top + Number.parseFloat(paddingTop) + Number.parseFloat(paddingBottom);
}

setInterval(() => {
  for (const box of document.querySelectorAll("[data-tv] [data-overfull]")) {
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    box.scrollTop = atEnd ? 0 : box.scrollTop + 0.8 * box.clientHeight;
  }
}, PAGE_MS);
