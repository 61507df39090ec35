// The box itself: five walls and a hinged lid. It is open when it has the class "open".

import { h } from "../../kit/dom.js";

export function box() {
  const walls = ["floor", "back", "left", "right"].map((wall) => h("i", `wall wood ${wall}`));
  const front = h("i", "wall wood front", h("b", "plate"));
  const lid = h(
    "span",
    "box-lid",
    ["top", "lip", "lip-side"].map((part) => h("i", `wall wood ${part}`)),
  );
  return h("div", { class: "box", "aria-hidden": true }, h("span", "box-body", walls, front, lid));
}
