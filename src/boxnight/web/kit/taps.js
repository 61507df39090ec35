// A tap counts only on what the player has had time to see. So a control takes no tap for a moment
// after it was tapped, or after it has come to lie where a finger or another control just was.

const SETTLE_MS = 500;
const CONTROLS = "button, a[href], summary, .segment, .tick-box";
const FINGER_PX = 12;

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */
/** @typedef {{ box: Box, until: number }} Aim */
/** @typedef {{ el: HTMLElement, id: unknown, box: Box, until: number }} Place */

/** @type {Place[]} */
let places = [];
/** Where a finger may be heading. At first that is anywhere, since a tap opened this page.
 * @type {Aim[]} */
let aims = [{ box: around(0, 0, Infinity), until: SETTLE_MS }];
let timer = 0;
let lastKey = { key: "", at: 0, twice: false };

export function guardTaps() {
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "open"] };
  new MutationObserver(() => survey()).observe(document.body, changes);
  for (const type of ["scroll", "resize"]) addEventListener(type, () => survey(true), true);

  let blindTap = false;
  let blindKey = false;
  /** @type {Aim | null} */
  let pressed = null;
  /** @param {PointerEvent} event */
  const land = (event) => {
    // Touch screens pass a tap that finds nothing on to the nearest control.
    const point = around(event.clientX, event.clientY, 0);
    const under = places.filter(({ box }) => overlap(box, point));
    // A second tap that finds no control would select a word, or close the sheet just opened.
    const again = pressed && performance.now() < pressed.until && overlap(pressed.box, point);
    const stray = Boolean(again) && !(event.target instanceof HTMLInputElement);
    blindTap = under.length ? under.every(({ el }) => isSettling(el)) : stray;
    blindKey = false;
    const box = around(event.clientX, event.clientY, FINGER_PX);
    const aim = { box, until: performance.now() + SETTLE_MS };
    aims.push(aim);
    if (under.length) pressed = aim;
    if (blindTap) event.stopPropagation();
  };
  /** Enter, held or pressed twice, is a double tap too. @param {KeyboardEvent} event */
  const press = ({ key, repeat, target }) => {
    const twice = key === lastKey.key && performance.now() < lastKey.at + SETTLE_MS;
    const onControl = places.some(({ el }) => el === target && (repeat || isSettling(el)));
    blindKey = twice && onControl;
    lastKey = { key, at: performance.now(), twice };
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    const el = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    const place = places.find((each) => each.el === el);
    if (el?.hasAttribute("data-repeats") && !isSettling(el)) return;
    if (event.detail ? blindTap : blindKey) return cancel(event);
    if (!place || place.el.hasAttribute("aria-disabled")) return;
    place.until = performance.now() + SETTLE_MS;
    survey();
  };
  document.addEventListener("pointerdown", land, true);
  document.addEventListener("mousedown", (event) => blindTap && cancel(event), true);
  document.addEventListener("keydown", press, true);
  document.addEventListener("click", click, true);
}

/** Whether the key now pressed was also pressed a moment ago. */
export function pressedTwice() {
  return lastKey.twice;
}

/** Notes where the controls lie. @param {boolean} carried The player has moved the page. */
function survey(carried = false) {
  const now = performance.now();
  const inReach = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const before = new Set(places);
  const arrivals = [];
  places = [];
  for (const el of /** @type {NodeListOf<HTMLElement>} */ (inReach.querySelectorAll(CONTROLS))) {
    const box = el.getBoundingClientRect();
    if (!box.width) continue;
    const id = (el.dataset.id ?? el.textContent) || el;
    const middle = around(box.x + box.width / 2, box.y + box.height / 2, 0);
    const same = [...before].find((old) =>
      carried ? old.el === el : old.id === id && overlap(old.box, middle),
    );
    const place = { el, id, box, until: same?.until ?? 0 };
    places.push(place);
    if (same) before.delete(same);
    else arrivals.push(place);
  }
  const vacated = [...before].map(({ box }) => ({ box, until: now + SETTLE_MS }));
  aims = [...aims.filter(({ until }) => until > now), ...vacated];
  for (const place of arrivals) {
    const aimed = aims.filter(({ box }) => overlap(box, place.box));
    place.until = Math.max(0, ...aimed.map(({ until }) => until));
  }
  for (const { el, until } of places) el.toggleAttribute("data-settling", until > now);

  const soonest = Math.min(...places.map(({ until }) => until).filter((until) => until > now));
  clearTimeout(timer);
  // In a frame, so that taps which queued up during a stall are dealt with first.
  if (soonest < Infinity)
    timer = setTimeout(() => requestAnimationFrame(() => survey()), soonest - now);
}

/** @param {Element} el */
function isSettling(el) {
  return el.hasAttribute("data-settling");
}

/** @param {Event} event */
function cancel(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {number} x @param {number} y @param {number} reach @returns {Box} */
function around(x, y, reach) {
  return { left: x - reach, right: x + reach, top: y - reach, bottom: y + reach };
}

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
