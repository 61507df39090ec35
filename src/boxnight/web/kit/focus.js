// Whoever plays by keyboard or screen reader is never left with the focus nowhere.

let byKeyboard = false;
addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

/**
 * If the focus has been lost, puts it on the next thing to do in `stage`.
 * @param {HTMLElement} stage
 * @param {boolean} isNew The whole screen has changed.
 */
export function keepFocus(stage, isNew) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const lost = !focused || focused === stage || !focused.offsetParent;
  if (!lost || !(byKeyboard || isNew) || document.querySelector("dialog[open]")) return;
  // A field would bring up a phone's keyboard.
  const wanted = [...(byKeyboard ? ["input.field"] : []), "button.brass.large", "button.brass"];
  const found = /** @type {HTMLElement[]} */ (
    wanted.flatMap((kind) => [...stage.querySelectorAll(kind)])
  );
  (found.find((el) => el.offsetParent) ?? stage).focus({ preventScroll: true });
}
