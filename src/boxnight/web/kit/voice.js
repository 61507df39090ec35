// Passing words: for the eye as a toast, and for screen readers.

import { button, h } from "./dom.js";

const spoken = h("div", { class: "unseen", "aria-live": "polite" });
const toasts = h("div", { class: "toasts", role: "alert" });

export const voiceRegions = h("div", {}, spoken, toasts);

/** @param {string} text */
export function announce(text) {
  const line = h("p", {}, text);
  spoken.append(line);
  setTimeout(() => line.remove(), 5000);
}

/** @param {string} text @param {{ label: string, act: () => unknown }} [deed] */
export function toast(text, deed) {
  // An open dialog covers the page, and hides it from screen readers too.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? voiceRegions).append(toasts);
  const line = h("p", "toast", text);
  if (deed) {
    const act = () => {
      line.remove();
      deed.act();
    };
    line.append(button(deed.label, act, "button small brass"));
  }
  toasts.replaceChildren(line);
  setTimeout(() => line.remove(), deed ? 10_000 : 5000);
}

/** Takes back what a toast offers, once the screen that it was about has gone. */
export function withdrawOffer() {
  toasts.querySelector("button")?.parentElement?.remove();
}

/** A refusal has a status. Anything else is our own fault, and goes on to the console.
 * @param {any} error */
export function complain(error) {
  toast(error.message);
  if (!("status" in error)) throw error;
}
