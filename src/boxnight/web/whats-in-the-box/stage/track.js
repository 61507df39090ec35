// The marble's track: a wooden ring round the box, with a hole for each No that is left.

import { h, range, set, svg, write } from "../../kit/dom.js";
import { say } from "../../kit/say.js";

const SWEEP = 312; // degrees, from the top hole clockwise to 0
const RADIUS = 87;
const MOST_HOLES = 25;

export class Track {
  #marble = h("b");
  #arm = h("div", "marble-arm", h("span", "marble", this.#marble));
  #holes;

  /** @param {number} length */
  constructor(length) {
    this.length = length;
    const every = length > MOST_HOLES ? 5 : 1;
    const places = range(length + 1).filter((place) => place % every === 0);
    this.#holes = places.map((place) => {
      const radians = (this.#angle(place) * Math.PI) / 180;
      const [x, y] = [RADIUS * Math.sin(radians), -RADIUS * Math.cos(radians)];
      const props = {
        class: "hole",
        "data-fifth": place % (5 * every) === 0,
        transform: `translate(${x} ${y})`,
      };
      return {
        place,
        el: svg("g", props, svg("circle", { r: 8.2 }), svg("text", { y: 3.6 }, place)),
      };
    });
    const holes = svg(
      "svg",
      { viewBox: "-100 -100 200 200" },
      this.#holes.map(({ el }) => el),
    );
    this.el = h(
      "div",
      { class: "track wood", role: "img" },
      h("div", "track-felt felt"),
      holes,
      this.#arm,
    );
  }

  /** @param {number} marble */
  show(marble) {
    set(this.el, { "aria-label": say("box.marbleAt", { n: marble }), "data-low": marble <= 3 });
    set(this.#arm, { vars: { angle: `${this.#angle(marble)}deg` } });
    write(this.#marble, `${marble}`);
    for (const { place, el } of this.#holes) el.classList.toggle("passed", place > marble);
  }

  /** @param {number} place */
  #angle(place) {
    return SWEEP / 2 - (SWEEP * place) / this.length;
  }
}
