// A sheet of paper laid over the table.

import { button, form, h } from "./dom.js";
import { icon } from "./icons.js";
import { say } from "./say.js";

/** @import { Child } from "./dom.js" */

/** @param {string} title @param {Child[]} children */
export function openSheet(title, ...children) {
  const body = h("div", { class: "sheet-body", tabindex: 0 }, ...children);
  const close = () => dialog.close();
  const dismiss = button(icon("close"), close, { class: "round", "aria-label": say("close") });
  const dialog = h(
    "dialog",
    { class: "sheet paper", "aria-label": title, onclose: () => dialog.remove() },
    h("div", "sheet-head", h("h2", {}, title), dismiss),
    body,
  );
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, body, close };
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** For play that will not wait. A sheet that is being typed into stays. */
export function giveWay() {
  if (!document.querySelector("dialog input.field")) closeSheets();
}

/** @param {string} title @param {string} text @param {string} yes @param {() => void} deed */
export function confirmThen(title, text, yes, deed) {
  const agree = () => {
    close();
    deed();
  };
  const { close } = openSheet(
    title,
    h("p", {}, text),
    h(
      "div",
      "row",
      button(say("cancel"), () => close()),
      button(yes, agree, { class: "button brass", autofocus: true }),
    ),
  );
}

/**
 * One line of text and a button.
 * @param {{ label: string, action: string, value?: string, maxlength: number, hint?: string }} ask
 * @param {(text: string) => unknown} submit
 */
export function lineForm({ label, action, value, maxlength, hint }, submit) {
  const input = h("input", {
    class: "field",
    value,
    maxlength,
    placeholder: hint,
    required: true,
    autofocus: true,
    autocomplete: "off",
    dir: "auto",
  });
  input.setSelectionRange(maxlength, maxlength);
  return form(
    () => submit(input.value.trim()),
    "line-form",
    h("label", {}, h("span", "label", label), input),
    h("button", "button brass", action),
  );
}

/**
 * The sheet stays open until `submit` succeeds.
 * @param {string} title
 * @param {Parameters<typeof lineForm>[0]} ask
 * @param {(text: string) => Promise<boolean>} submit
 */
export function promptThen(title, ask, submit) {
  const sheet = openSheet(
    title,
    lineForm(ask, async (text) => (await submit(text)) && sheet.close()),
  );
  return sheet;
}
