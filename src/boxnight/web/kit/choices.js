// Picking one of a few values.

import { h } from "./dom.js";

/** @typedef {{ value: any, label: string, note?: string }} Option */

let groups = 0;

/** @param {string} label @param {Option[]} options @param {unknown} value
 * @param {(value: any) => void} pick */
export function segments(label, options, value, pick) {
  const name = `group-${groups++}`;
  const segment = (/** @type {Option} */ option) =>
    h(
      "label",
      "segment",
      h("input", {
        type: "radio",
        name,
        checked: option.value === value,
        "data-id": `${label} ${option.value}`,
        onchange: () => pick(option.value),
      }),
      h(
        "span",
        {},
        h("b", { dir: "auto" }, option.label),
        option.note && h("small", {}, option.note),
      ),
    );
  return h("fieldset", {}, h("legend", "label", label), h("div", "segments", options.map(segment)));
}

/** @param {string} label @param {Option[]} options @param {unknown} value
 * @param {(value: any) => void} pick */
export function dropdown(label, options, value, pick) {
  const select = h(
    "select",
    { class: "field", "data-id": label, onchange: () => pick(options[select.selectedIndex].value) },
    options.map((option) => h("option", { selected: option.value === value }, option.label)),
  );
  return h("label", "dropdown", h("span", {}, label), select);
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => void} pick */
export function tickBox(label, on, pick) {
  const input = h("input", {
    type: "checkbox",
    checked: on,
    "data-id": label,
    onchange: () => pick(input.checked),
  });
  return h("label", "tick-box", input, h("span", {}, label));
}
