// Picking one of a few values.

import { h, refill } from "./dom.js";

/** @typedef {{ value: any, label: string, note?: string, isName?: boolean }} Option */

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
        h("b", { dir: "auto", translate: option.isName && "no" }, option.label),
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
    options.map((option) =>
      h(
        "option",
        { selected: option.value === value, translate: option.isName && "no" },
        option.label,
      ),
    ),
  );
  return h("label", "dropdown", h("span", {}, label), select);
}

/**
 * A choice that the server holds. Its control is left alone while it shows the right value, or one
 * that is on its way, so that an open list stays open and "12" can be typed into it.
 * @param {(value: any) => unknown} send
 * @param {() => void} redraw
 */
export function keptChoice(send, redraw) {
  const el = h("div");
  /** @type {unknown} */
  let shown;
  let [sending, corrections] = [0, 0];
  const pick = async (/** @type {unknown} */ value) => {
    shown = value;
    sending++;
    await send(value);
    sending--;
    redraw();
  };
  /** @param {typeof segments | typeof dropdown} control @param {string} label
   * @param {Option[]} options @param {unknown} value */
  const draw = (control, label, options, value) => {
    if (!sending && shown !== value) [shown, corrections] = [value, corrections + 1];
    refill(el, [label, options, corrections], () => control(label, options, shown, pick));
    return el;
  };
  return { draw };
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
