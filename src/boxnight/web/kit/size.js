// Tells the stylesheets how much room there is. Older TVs have no container queries, and media
// queries know neither of an iPhone's keyboard nor of larger text.

import { h, set } from "./dom.js";

const measurer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const vars = { w: `${contentRect.width / 100}px`, h: `${contentRect.height / 100}px` };
    set(/** @type {HTMLElement} */ (target), { vars });
  }
});

/** Keeps --w and --h at a hundredth of `el`, whose stylesheet must give it `contain: size`.
 * @param {HTMLElement} el */
export function measured(el) {
  measurer.observe(el);
  return el;
}

/** Keeps the root's --seen at the height that can be seen, and its `data-…` at the shape. */
export function measureWindow() {
  const root = document.documentElement;
  const measure = () => {
    const rem = Number.parseFloat(getComputedStyle(root).fontSize);
    // iPhones lay the keyboard over the page.
    const seen = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
    const [wide, high] = [innerWidth / rem, seen / rem];
    const sideways = wide > 1.2 * high && wide >= 33;
    set(root, {
      vars: { seen: `${Math.round(seen)}px` },
      "data-narrow": wide < 19,
      "data-roomy": wide >= 38.75,
      "data-short": high < 29.5,
      "data-sideways": sideways,
      "data-tv": sideways && innerWidth >= 900 && root.classList.contains("big-screen"),
    });
  };
  // It is a rem wide, so it changes with the size of text.
  const ruler = document.body.appendChild(h("div", "ruler"));
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(ruler);
  new MutationObserver(measure).observe(root, { attributeFilter: ["class"] });
  for (const each of [window, visualViewport]) each?.addEventListener("resize", measure);
  measure();
}
