// Tells the stylesheets how much room there is. Older TVs have no container queries, and media
// queries know neither of an iPhone's keyboard nor of larger text.

import { h, set } from "../dom.js";

const SHORT = 29.5; // rem

const measurer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const vars = { w: `${contentRect.width / 100}px`, h: `${contentRect.height / 100}px` };
    set(/** @type {HTMLElement} */ (target), { vars });
  }
});

/** Keeps --w and --h at a hundredth of `el`, whose own size must not depend on them.
 * @param {HTMLElement} el */
export function measured(el) {
  measurer.observe(el);
  return el;
}

/** Keeps the root's --seen at the height that can be seen, and its `data-…` at the shape. */
export function measureWindow() {
  const root = document.documentElement;
  let width = 0;
  let tallest = 0;
  const measure = () => {
    const rem = Number.parseFloat(getComputedStyle(root).fontSize);
    // iPhones lay the keyboard over the page.
    const seen = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
    tallest = root.clientWidth === width ? Math.max(tallest, seen) : seen;
    width = root.clientWidth;
    const [wide, high] = [width / rem, seen / rem];
    const sideways = wide > 1.2 * high && wide >= 33;
    const keyboard = !sideways && high < SHORT && seen < 0.8 * tallest;
    set(root, {
      vars: { seen: `${Math.round(seen)}px` },
      "data-cramped": wide < 19 || (!sideways && tallest / rem < 20),
      "data-roomy": wide >= 38.75,
      "data-keyboard": keyboard,
      "data-short": keyboard || (sideways && high < SHORT),
      "data-sideways": sideways,
      "data-tv": sideways && width >= 900 && root.classList.contains("big-screen"),
    });
  };
  // It is a rem wide, so it changes with the size of text.
  const ruler = document.body.appendChild(h("div", "ruler"));
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(ruler);
  new MutationObserver(measure).observe(root, { attributeFilter: ["class"] });
  for (const each of [window, visualViewport]) each?.addEventListener("resize", measure);
  measure();
}
