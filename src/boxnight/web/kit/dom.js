// Builds elements. Text only ever becomes text nodes, so what players type cannot become markup.

import { plain, splitNames } from "./say.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, unknown>} Props */

/** The words last given to each element, which a browser's translator may since have changed.
 * @type {WeakMap<Element, Record<string, string>>} */
const given = new WeakMap();
const WORDED = ["aria-label", "placeholder"];

/**
 * `on…` props are listeners, `vars` are CSS variables, and the rest are attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | string} props A string is a class.
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return dress(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | string} props
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @template {HTMLElement | SVGElement} El
 * @param {El} el
 * @param {Props | string} props
 * @param {Child[]} children
 */
function dress(el, props, children) {
  set(el, typeof props === "string" ? { class: props } : props);
  fill(el, ...children);
  return el;
}

/** @param {HTMLElement | SVGElement} el @param {Props} props */
export function set(el, props) {
  for (const [name, value] of Object.entries(props)) {
    if (name === "vars") {
      for (const [key, each] of Object.entries(value ?? {})) el.style.setProperty(`--${key}`, each);
    } else if (name.startsWith("on")) {
      el.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      el.removeAttribute(name);
    } else if (WORDED.includes(name)) {
      if (isNews(el, name, String(value)) || !el.hasAttribute(name))
        el.setAttribute(name, plain(String(value)));
    } else {
      const text = value === true && !name.startsWith("aria-") ? "" : String(value);
      if (el.getAttribute(name) !== text) el.setAttribute(name, text);
    }
  }
}

/** @param {Element} el @param {Child[]} children */
export function fill(el, ...children) {
  const leaves = /** @type {Leaf[]} */ (children.flat(3));
  const shown = leaves.filter((leaf) => leaf || leaf === 0);
  el.replaceChildren(...shown.map((leaf) => (leaf instanceof Node ? leaf : words(String(leaf)))));
  delete given.get(el)?.text;
}

/** Names are marked so that a browser does not translate them. @param {string} text */
function words(text) {
  const parts = splitNames(text);
  if (parts.length === 1) return text;
  const marked = parts.map((part, index) =>
    index % 2 ? h("bdi", { translate: "no" }, part) : part,
  );
  return h("span", {}, marked);
}

/** @param {Element} el @param {string} part @param {string} text */
function isNews(el, part, text) {
  const before = given.get(el);
  if (before?.[part] === text) return false;
  given.set(el, { ...before, [part]: text });
  return true;
}

/** @param {Element} el @param {string} text */
export function write(el, text) {
  if (isNews(el, "text", text)) el.replaceChildren(words(text));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds `el` only when `facts` change. Focus stays on the control with the same `data-id`.
 * @param {Element} el
 * @param {unknown} facts
 * @param {() => Child} build
 */
export function refill(el, facts, build) {
  const key = JSON.stringify(facts) ?? "";
  if (drawnFrom.get(el) === key) return;
  drawnFrom.set(el, key);
  const focused = el.contains(document.activeElement) ? document.activeElement : null;
  fill(el, build());
  if (!focused) return;
  const controls = [...el.querySelectorAll("button, input, select, summary")];
  const id = focused.getAttribute("data-id");
  const heir = controls.find((control) => control.getAttribute("data-id") === id) ?? controls[0];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * A button that keeps its focus while it cannot be used: see `enable`.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Props | string} props
 */
export function button(label, onclick, props = "button") {
  const el = h("button", props, label);
  el.type = "button";
  el.dataset.id ??= el.getAttribute("aria-label") ?? el.textContent ?? "";
  const act = oneAtATime(onclick);
  el.addEventListener("click", () => isEnabled(el) && act());
  return el;
}

/** On a slow line, a second tap must not do again what is still on its way.
 * @param {() => unknown} deed */
function oneAtATime(deed) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await deed();
    } finally {
      busy = false;
    }
  };
}

/** @param {HTMLElement} el @param {boolean} enabled */
export function enable(el, enabled) {
  set(el, { "aria-disabled": enabled ? null : true });
}

/** @param {Element} el */
function isEnabled(el) {
  return !el.hasAttribute("aria-disabled");
}

/**
 * A button that acts as the finger lands. Browsers send no click while other fingers are down.
 * @param {Child} label
 * @param {() => void} act
 * @param {Props | string} props
 */
export function quickButton(label, act, props) {
  let touched = false;
  const el = h("button", props, label);
  el.type = "button";
  el.addEventListener("pointerdown", (event) => {
    touched = event.pointerType === "touch";
    if (touched) el.click();
  });
  el.addEventListener("click", ({ detail }) => isEnabled(el) && !(touched && detail) && act());
  return el;
}

/** @param {() => unknown} submit @param {Props | string} props @param {Child[]} children */
export function form(submit, props, ...children) {
  const el = h("form", props, ...children);
  const act = oneAtATime(submit);
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  return el;
}

/** @param {number} count */
export function range(count, first = 0) {
  return Array.from({ length: count }, (_, index) => first + index);
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {Element} el @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
export function animate(el, frames, timing) {
  return prefersStillness() ? null : el.animate(frames, timing);
}
